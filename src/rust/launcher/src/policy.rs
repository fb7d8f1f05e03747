//! What a confined process may use.

use std::ffi::OsString;
use std::path::PathBuf;

use crate::Result;

/// The options of `launcher run`. A path covers all that is below it.
#[derive(Clone, Default)]
pub struct Policy {
    /// `--read`: files that can be read and run.
    pub read: Vec<PathBuf>,
    /// `--list`: folders whose names can be read, but not their files.
    pub list: Vec<PathBuf>,
    /// `--write`: what can be changed. A file that is named here cannot be replaced.
    pub write: Vec<PathBuf>,
    /// `--memory`: the bytes that all the processes may hold together.
    pub memory: u64,
    /// `--disk`: the bytes that they may store.
    pub disk: u64,
    /// `--processes`: how many processes and threads there may be.
    pub processes: u64,
    /// `--landlock`: the newest version of Landlock to use, so that tests can try what
    /// older kernels get.
    pub landlock: Option<u64>,
}

impl Policy {
    pub fn parse(words: &[OsString]) -> Result<Self> {
        let mut policy = Self::default();
        for pair in words.chunks(2) {
            let [option, value] = pair else { return Err("An option has no value.".into()) };
            let number = || value.to_string_lossy().parse::<u64>();
            match option.to_str() {
                Some("--read") => policy.read.push(value.into()),
                Some("--list") => policy.list.push(value.into()),
                Some("--write") => policy.write.push(value.into()),
                Some("--memory") => policy.memory = number()?,
                Some("--disk") => policy.disk = number()?,
                Some("--processes") => policy.processes = number()?,
                Some("--landlock") => policy.landlock = Some(number()?),
                _ => return Err(format!("There is no option {option:?}.").into()),
            }
        }
        Ok(policy)
    }
}
