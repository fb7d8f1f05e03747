//! Linux 5.13 and later. Landlock guards the files, and seccomp all the rest.

mod files;
#[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
mod syscalls;

use std::ffi::OsStr;
use std::os::unix::fs::MetadataExt;
use std::os::unix::process::CommandExt;
use std::process::Command;
use std::{fs, io};

use crate::policy::Policy;
use crate::watch::Usage;
use crate::Result;

#[cfg(not(any(target_arch = "x86_64", target_arch = "aarch64")))]
mod syscalls {
    pub fn restrict(_: bool) -> crate::Result<()> {
        Err("Only x86-64 and ARM64 processors are supported.".into())
    }
}

/// A command that runs `program` under the policy.
pub fn confined(program: &OsStr, policy: &Policy) -> Result<Command> {
    let policy = policy.clone();
    let mut command = Command::new(program);
    let enter = move || {
        if let Err(error) = restrict(&policy) {
            eprintln!("{error}");
            std::process::exit(1);
        }
        Ok(())
    };
    // SAFETY: the launcher has one thread, so its copy may allocate and take locks.
    unsafe { command.pre_exec(enter) };
    Ok(command)
}

fn restrict(policy: &Policy) -> Result<()> {
    drop_privileges()?;
    let guards_signals = files::restrict(policy)?;
    syscalls::restrict(guards_signals)
}

/// Leaves root no more powers than any user has, and turns off core dumps.
fn drop_privileges() -> io::Result<()> {
    let header: [u32; 2] = [0x2008_0522, 0]; // Version 3, for this process.
    let no_capabilities = [0u32; 6];
    let no_dump = libc::rlimit { rlim_cur: 0, rlim_max: 0 };
    // SAFETY: each pointer is to a value that has the layout which its call expects.
    let failed = unsafe {
        libc::syscall(libc::SYS_capset, header.as_ptr(), no_capabilities.as_ptr()) != 0
            || libc::setrlimit(libc::RLIMIT_CORE, &no_dump) != 0
            || libc::prctl(libc::PR_SET_PDEATHSIG, libc::SIGKILL as libc::c_ulong) != 0
    };
    if failed {
        return Err(io::Error::last_os_error());
    }
    Ok(())
}

/// What the processes of `group` hold. One that ends meanwhile counts for nothing.
pub fn usage(group: libc::pid_t) -> Usage {
    let entries = |path: &str| fs::read_dir(path).into_iter().flatten().flatten();
    let pids = entries("/proc").filter_map(|entry| entry.file_name().to_str()?.parse().ok());
    let mut usage = Usage::default();
    // SAFETY: this takes no pointers.
    for pid in pids.filter(|&pid| unsafe { libc::getpgid(pid) } == group) {
        // A process chooses its own name, which need not be valid text.
        let status = fs::read(format!("/proc/{pid}/status")).unwrap_or_default();
        let status = String::from_utf8_lossy(&status);
        let field = |name| -> u64 {
            let value = status.lines().find_map(|line| line.strip_prefix(name));
            value.and_then(|text| text.split_whitespace().next()?.parse().ok()).unwrap_or(0)
        };
        usage.memory += 1024 * (field("VmRSS:") + field("VmSwap:"));
        usage.processes += field("Threads:");
        usage.unnamed += entries(&format!("/proc/{pid}/fd"))
            .filter_map(|entry| fs::metadata(entry.path()).ok())
            .filter(|file| file.nlink() == 0)
            .map(|file| 512 * file.blocks())
            .sum::<u64>();
    }
    usage
}
