//! Bytes as text, for boards, tables and students' code.

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use extendr_api::prelude::*;
use unicode_normalization::UnicodeNormalization;

use crate::fault::answer;
use crate::values::ToR;

// A byte-order mark decides the encoding, and otherwise the bytes do. The hint makes
// Windows-1252 win where a few accents could as well be another alphabet.
#[extendr]
fn native_decode(bytes: &[u8]) -> Robj {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(bytes, true);
    let (text, _, _) = detector.guess(Some(b"fr"), Utf8Detection::Allow).decode(bytes);
    // R's strings cannot hold a zero, so it becomes another control character.
    answer(|| text.replace('\0', "\x01").as_str().to_r())
}

// Writes each accent as a character of its own, after its letter.
#[extendr]
fn native_decompose(utf8: &[u8]) -> Robj {
    let text: String = String::from_utf8_lossy(utf8).nfd().collect();
    answer(|| text.as_str().to_r())
}

extendr_module! {
    mod text;
    fn native_decode;
    fn native_decompose;
}
