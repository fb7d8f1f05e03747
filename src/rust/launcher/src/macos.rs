//! macOS, by the system's own `sandbox-exec`.

use std::ffi::{OsStr, OsString};
use std::mem::{size_of, size_of_val, zeroed};
use std::process::Command;

use crate::policy::Policy;
use crate::watch::Usage;
use crate::Result;

/// What every process may do. Looking a path up shows that a file is there, but not what
/// is in it. The services are those for users' names and for fonts.
const PROFILE: &str = r#"(version 1)
(deny default)
(allow process-exec process-fork file-read-metadata file-map-executable ipc-posix-sem)
(allow signal process-info* (target same-sandbox))
(allow sysctl-read
  (sysctl-name-prefix "hw.") (sysctl-name-prefix "machdep.cpu.") (sysctl-name-prefix "kern.os")
  (sysctl-name "kern.argmax") (sysctl-name "kern.hostname") (sysctl-name "kern.version")
  (sysctl-name "kern.maxfilesperproc") (sysctl-name "kern.usrstack64")
  (sysctl-name "sysctl.proc_translated"))
(allow mach-lookup
  (global-name "com.apple.system.opendirectoryd.libinfo")
  (global-name "com.apple.fonts") (global-name "com.apple.FontObjectsServer"))
(allow file-read* (literal "/") (literal "/dev/random") (literal "/dev/urandom")
  (literal "/dev/zero"))
(allow file-read* file-write-data (literal "/dev/null") (subpath "/dev/fd"))
"#;

/// A command that runs `program` under the policy. Paths go in as parameters, so that
/// no name can be read as a rule.
pub fn confined(program: &OsStr, policy: &Policy) -> Result<Command> {
    let mut command = Command::new("/usr/bin/sandbox-exec");
    let mut profile = String::from(PROFILE);
    let reading = policy.read.iter().map(|path| (path, "file-read*", ""));
    let listing = policy.list.iter().map(|path| (path, "file-read*", "(vnode-type DIRECTORY)"));
    let writing = policy.write.iter().map(|path| {
        (path, if path.is_dir() { "file-read* file-write*" } else { "file-write-data" }, "")
    });
    for (number, (path, rights, only)) in reading.chain(listing).chain(writing).enumerate() {
        let mut parameter = OsString::from(format!("P{number}="));
        parameter.push(path.canonicalize()?);
        command.arg("-D").arg(parameter);
        profile +=
            &format!("(allow {rights} (require-all (subpath (param \"P{number}\")) {only}))\n");
    }
    profile += "(deny file-write-create (vnode-type SYMLINK))";
    command.arg("-p").arg(profile).arg(program);
    Ok(command)
}

/// What the processes of `group` hold. One that ends meanwhile counts for nothing.
pub fn usage(group: libc::pid_t) -> Usage {
    let mut pids: [libc::pid_t; 4096] = [0; 4096];
    // SAFETY: the size is that of the array.
    unsafe { libc::proc_listpgrppids(group, pids.as_mut_ptr().cast(), size_of_val(&pids) as i32) };
    let mut usage = Usage::default();
    for pid in pids.into_iter().filter(|&pid| pid > 0) {
        // SAFETY: these hold only numbers, and each call is given the kind that it names.
        let (task, resources) = unsafe {
            let (mut task, mut resources): (libc::proc_taskinfo, libc::rusage_info_v0) = zeroed();
            let size = size_of::<libc::proc_taskinfo>() as i32;
            let to_task = std::ptr::addr_of_mut!(task).cast();
            libc::proc_pidinfo(pid, libc::PROC_PIDTASKINFO, 0, to_task, size);
            let to_resources = std::ptr::addr_of_mut!(resources).cast();
            libc::proc_pid_rusage(pid, libc::RUSAGE_INFO_V0, to_resources);
            (task, resources)
        };
        // Unlike the resident size, this counts memory that the system has compressed.
        usage.memory += resources.ri_phys_footprint;
        usage.processes += task.pti_threadnum as u64;
    }
    usage
}
