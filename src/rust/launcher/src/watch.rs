//! Runs a program, and ends it with all that it started.

use std::fs;
use std::io::{self, ErrorKind, Write};
use std::os::unix::fs::MetadataExt;
use std::os::unix::process::parent_id;
use std::path::PathBuf;
use std::process::Command;
use std::time::Duration;

use crate::policy::Policy;
use crate::{system, Result};

/// A process can pass a limit by what it takes in this time.
const INTERVAL: Duration = Duration::from_millis(50);

/// Every file counts as at least this large, so that there cannot be too many to count.
const SMALLEST_FILE: u64 = 32 * 1024;

/// What the processes of a group hold.
#[derive(Default)]
pub struct Usage {
    pub memory: u64,
    pub processes: u64,
    /// The bytes of files that are open but have no name.
    pub unnamed: u64,
}

pub fn watch(command: &mut Command, policy: Option<&Policy>) -> Result<()> {
    let parent = parent_id();
    // SAFETY: these take no pointers. The first fails if this already leads its group.
    let group = unsafe {
        libc::setpgid(0, 0);
        libc::getpgrp()
    };
    let mut child = command.spawn()?;
    while parent_id() == parent && matches!(child.try_wait(), Ok(None)) {
        if let Some(limit) = policy.and_then(|policy| limit_passed(policy, group)) {
            // The group must end even if nobody reads this.
            let _ = writeln!(io::stdout(), "{limit}");
            break;
        }
        std::thread::sleep(INTERVAL);
    }
    // SAFETY: this takes no pointers. It ends the launcher too.
    unsafe { libc::killpg(group, libc::SIGKILL) };
    Ok(())
}

fn limit_passed(policy: &Policy, group: libc::pid_t) -> Option<&'static str> {
    let usage = system::usage(group);
    if usage.processes > policy.processes {
        Some("processes")
    } else if usage.memory > policy.memory {
        Some("memory")
    } else if !fits(policy.write.clone(), usage.unnamed, policy.disk) {
        Some("disk")
    } else {
        None
    }
}

/// Whether all that is below `paths` fits in the limit. A folder that cannot be read
/// could hide anything.
fn fits(mut paths: Vec<PathBuf>, mut used: u64, limit: u64) -> bool {
    while let Some(path) = paths.pop() {
        let counted = fs::symlink_metadata(&path).and_then(|about| {
            used += (512 * about.blocks()).max(SMALLEST_FILE);
            if about.is_dir() {
                paths.extend(fs::read_dir(&path)?.flatten().map(|entry| entry.path()));
            }
            Ok(())
        });
        if used > limit || counted.is_err_and(|error| error.kind() != ErrorKind::NotFound) {
            return false;
        }
    }
    true
}
