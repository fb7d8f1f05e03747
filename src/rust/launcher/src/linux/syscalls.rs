//! Which system calls a process can make, by seccomp.
//!
//! A call that is not listed fails as if the kernel did not have it. So there are no
//! sockets, no io_uring, no shared memory that outlives a process, and no way to leave the
//! process group. A call that a later kernel adds is refused too.

use std::collections::BTreeMap;

use libc::*;
use seccompiler::SeccompCmpOp::{Eq, MaskedEq, Ne};
use seccompiler::{
    BpfProgram, SeccompAction, SeccompCmpArgLen, SeccompCmpOp, SeccompCondition, SeccompFilter,
    SeccompRule,
};

use crate::Result;

#[rustfmt::skip]
const ALLOWED: &[c_long] = &[
    // Files that are open, and paths that Landlock guards.
    SYS_read, SYS_write, SYS_readv, SYS_writev, SYS_pread64, SYS_pwrite64, SYS_preadv,
    SYS_pwritev, SYS_lseek, SYS_close, SYS_close_range, SYS_dup, SYS_dup3, SYS_pipe2, SYS_flock,
    SYS_fsync, SYS_fdatasync, SYS_ftruncate, SYS_getdents64, SYS_mkdirat, SYS_mknodat,
    SYS_unlinkat, SYS_renameat, SYS_renameat2, SYS_linkat, SYS_symlinkat, SYS_umask,
    SYS_sendto, SYS_recvfrom, SYS_shutdown, SYS_getsockname, SYS_getpeername,
    // Looking a path up, which shows that a file is there but not what is in it.
    SYS_fstat, SYS_newfstatat, SYS_statx, SYS_statfs, SYS_fstatfs, SYS_faccessat, SYS_faccessat2,
    SYS_readlinkat, SYS_getcwd, SYS_chdir, SYS_fchdir,
    // Memory.
    SYS_brk, SYS_mmap, SYS_munmap, SYS_mremap, SYS_mprotect, SYS_madvise, SYS_msync, SYS_mincore,
    SYS_membarrier,
    // Processes and threads.
    SYS_execve, SYS_exit, SYS_exit_group, SYS_wait4, SYS_waitid, SYS_futex, SYS_rseq,
    SYS_set_robust_list, SYS_set_tid_address, SYS_sched_yield, SYS_restart_syscall,
    SYS_rt_sigaction, SYS_rt_sigprocmask, SYS_rt_sigreturn, SYS_rt_sigpending, SYS_rt_sigsuspend,
    SYS_rt_sigtimedwait, SYS_sigaltstack,
    // Time and waiting.
    SYS_clock_gettime, SYS_clock_getres, SYS_clock_nanosleep, SYS_gettimeofday, SYS_nanosleep,
    SYS_times, SYS_getitimer, SYS_setitimer, SYS_timer_create, SYS_timer_settime,
    SYS_timer_delete, SYS_timerfd_create, SYS_timerfd_settime, SYS_ppoll, SYS_pselect6,
    SYS_epoll_create1, SYS_epoll_ctl, SYS_epoll_pwait, SYS_eventfd2,
    // Questions.
    SYS_getpid, SYS_getppid, SYS_gettid, SYS_getpgid, SYS_getsid, SYS_getuid, SYS_geteuid,
    SYS_getresuid, SYS_getgid, SYS_getegid, SYS_getresgid, SYS_getgroups, SYS_getpriority,
    SYS_getrusage, SYS_getrandom, SYS_getcpu, SYS_uname, SYS_sysinfo, SYS_sched_getaffinity,
    SYS_sched_getparam, SYS_sched_getscheduler, SYS_sched_get_priority_max,
    SYS_sched_get_priority_min,
    // A program that gives up its privileges has none to gain.
    SYS_setuid, SYS_setgid, SYS_setresuid, SYS_setresgid,
];

/// Landlock does not guard a file's mode, owner or times. Copying a file sets them, and
/// would fail if these were refused. So they report success, and do nothing.
const IGNORED: &[c_long] = &[SYS_fchmod, SYS_fchmodat, SYS_fchown, SYS_fchownat, SYS_utimensat];

/// The older forms of those calls, which only x86-64 has.
#[cfg(target_arch = "x86_64")]
mod older {
    use libc::*;

    #[rustfmt::skip]
    pub const ALLOWED: &[c_long] = &[
        SYS_creat, SYS_dup2, SYS_pipe, SYS_getdents, SYS_mkdir, SYS_mknod, SYS_rmdir, SYS_unlink,
        SYS_rename, SYS_link, SYS_symlink, SYS_stat, SYS_lstat, SYS_access, SYS_readlink,
        SYS_fork, SYS_vfork, SYS_arch_prctl, SYS_time, SYS_alarm, SYS_pause, SYS_poll, SYS_select,
        SYS_epoll_create, SYS_epoll_wait, SYS_getpgrp, SYS_getrlimit,
    ];
    pub const IGNORED: &[c_long] = &[SYS_chmod, SYS_chown, SYS_lchown, SYS_utime, SYS_utimes];
}

#[cfg(target_arch = "aarch64")]
mod older {
    pub const ALLOWED: &[libc::c_long] = &[];
    pub const IGNORED: &[libc::c_long] = &[];
}

const SIGNALS: [c_long; 3] = [SYS_kill, SYS_tkill, SYS_tgkill];

/// Confines this process. Unless Landlock `guards_signals`, only it can be signalled.
pub fn restrict(guards_signals: bool) -> Result<()> {
    let ignored = || IGNORED.iter().chain(older::IGNORED);
    let always = |call: &c_long| (*call, Vec::new());
    let mut allowed: BTreeMap<_, _> =
        ALLOWED.iter().chain(older::ALLOWED).chain(ignored()).map(always).collect();
    allowed.extend(allowed_in_part()?);
    for call in SIGNALS {
        let own = rule(0, [(Eq, std::process::id() as c_int)])?;
        allowed.insert(call, if guards_signals { Vec::new() } else { vec![own] });
    }
    // The list comes last, because it does not allow another filter.
    apply(ignored().map(always).collect(), SeccompAction::Errno(0), SeccompAction::Allow)?;
    apply(allowed, SeccompAction::Allow, SeccompAction::Errno(ENOSYS as u32))
}

/// The calls that are allowed if one of their rules fits.
fn allowed_in_part() -> Result<Vec<(c_long, Vec<SeccompRule>)>> {
    let bits = |argument, mask: c_int, value| rule(argument, [(MaskedEq(mask as u64), value)]);
    let one_of = |argument, values: &[c_int]| -> Result<Vec<SeccompRule>> {
        values.iter().map(|&value| rule(argument, [(Eq, value)])).collect()
    };
    // Before Linux 6.2, Landlock lets a file be emptied by opening it only to read.
    let opening = |flags| -> Result<Vec<SeccompRule>> {
        [(O_TRUNC, 0), (O_ACCMODE, O_WRONLY), (O_ACCMODE, O_RDWR)]
            .map(|(mask, value)| bits(flags, mask, value))
            .into_iter()
            .collect()
    };
    // These would signal another process, or make it wait.
    const F_SETOWN_EX: c_int = 15;
    let reaches_out = [F_SETOWN, F_SETOWN_EX, F_SETLEASE, F_NOTIFY];
    let harmless = [TCGETS, FIONREAD, FIONBIO, FIOCLEX, FIONCLEX].map(|request| request as c_int);
    Ok(vec![
        #[cfg(target_arch = "x86_64")]
        (SYS_open, opening(1)?),
        (SYS_openat, opening(2)?),
        (SYS_fcntl, vec![rule(1, reaches_out.map(|command| (Ne, command)))?]),
        (SYS_ioctl, one_of(1, &harmless)?),
        (SYS_clone, vec![bits(0, CLONE_NEWUSER | CLONE_PARENT, 0)?]),
        (SYS_prctl, one_of(0, &[PR_SET_NAME, PR_GET_NAME])?),
        // Only a process's own limits.
        (SYS_prlimit64, one_of(0, &[0])?),
        // A pair of streams is like a pipe. A pair of datagram sockets can send anywhere.
        (SYS_socketpair, vec![bits(1, 0xf, SOCK_STREAM)?]),
    ])
}

/// Fits a call whose `argument`, counted from 0, passes all the tests.
fn rule<const N: usize>(argument: u8, tests: [(SeccompCmpOp, c_int); N]) -> Result<SeccompRule> {
    let conditions = tests.into_iter().map(|(test, value)| {
        SeccompCondition::new(argument, SeccompCmpArgLen::Dword, test, value as u64)
    });
    Ok(SeccompRule::new(conditions.collect::<std::result::Result<_, _>>()?)?)
}

/// A call from another processor's set, such as 32-bit x86, ends the process.
fn apply(
    rules: BTreeMap<c_long, Vec<SeccompRule>>,
    listed: SeccompAction,
    otherwise: SeccompAction,
) -> Result<()> {
    let filter = SeccompFilter::new(rules, otherwise, listed, std::env::consts::ARCH.try_into()?)?;
    Ok(seccompiler::apply_filter(&BpfProgram::try_from(filter)?)?)
}
