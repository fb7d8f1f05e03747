//! Sets `cfg(avx512)` if this Rust has AVX-512's intrinsics, which came in 1.89.

use std::env;
use std::process::Command;

fn minor_version() -> Option<u32> {
    let output = Command::new(env::var_os("RUSTC")?).arg("--version").output().ok()?;
    let said = String::from_utf8(output.stdout).ok()?;
    // A wrapper may print lines of its own first.
    let version = said.lines().find_map(|line| line.strip_prefix("rustc 1."))?;
    version.split('.').next()?.parse().ok()
}

fn main() {
    let minor = minor_version().unwrap_or(0);
    println!("cargo:rerun-if-changed=build.rs");
    if minor >= 80 {
        println!("cargo:rustc-check-cfg=cfg(avx512)");
    }
    if minor >= 89 && env::var("CARGO_CFG_TARGET_ARCH").is_ok_and(|arch| arch == "x86_64") {
        println!("cargo:rustc-cfg=avx512");
    }
}
