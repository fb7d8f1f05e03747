//! Which files a process can open, by Landlock.

use landlock::{
    path_beneath_rules, Access, AccessFs, LandlockStatus, Ruleset, RulesetAttr, RulesetCreatedAttr,
    RulesetStatus, Scope, ABI,
};

use crate::policy::Policy;
use crate::Result;

/// The first version that keeps signals inside. No later one is needed.
const WITH_SIGNALS: ABI = ABI::V6;

/// What programs read to learn about the computer. `/proc/self` is the first process.
const ABOUT_THE_COMPUTER: [&str; 9] = [
    "/dev/random",
    "/dev/urandom",
    "/dev/zero",
    "/proc/cpuinfo",
    "/proc/meminfo",
    "/proc/self",
    "/proc/stat",
    "/proc/uptime",
    "/sys/devices/system/cpu",
];

/// Confines this process. Returns whether Landlock guards its signals too.
pub fn restrict(policy: &Policy) -> Result<bool> {
    let abi = policy.landlock.map_or(WITH_SIGNALS, |version| ABI::from(version as i32));
    let read = AccessFs::from_read(abi);
    // What cleans the folder up must meet no link, device or socket there.
    let special = AccessFs::MakeSym | AccessFs::MakeChar | AccessFs::MakeBlock | AccessFs::MakeSock;
    let write = AccessFs::from_all(abi) & !special;

    let mut rules = Ruleset::default().handle_access(AccessFs::from_all(abi))?;
    if abi >= WITH_SIGNALS {
        rules = rules.scope(Scope::Signal)?;
    }
    let status = rules
        .create()?
        .add_rules(path_beneath_rules(ABOUT_THE_COMPUTER, read))?
        .add_rules(path_beneath_rules(&policy.read, read))?
        .add_rules(path_beneath_rules(&policy.list, AccessFs::ReadDir))?
        .add_rules(path_beneath_rules(["/dev/null"], write))?
        .add_rules(path_beneath_rules(&policy.write, write))?
        .restrict_self()?;
    match status.landlock {
        LandlockStatus::Available { effective_abi, .. }
            if status.ruleset != RulesetStatus::NotEnforced =>
        {
            Ok(effective_abi.min(abi) >= WITH_SIGNALS)
        }
        _ => Err("Landlock is missing from this Linux kernel, or is turned off.".into()),
    }
}
