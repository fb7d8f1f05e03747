//! Starts a student's R process, confines it and watches what it takes. It is built on
//! Linux and macOS only, and `R/confine.R` is its one caller.
//!
//! ```text
//! launcher run [OPTION VALUE]... -- PROGRAM [ARGUMENT]...    confines and watches
//! launcher trust -- PROGRAM [ARGUMENT]...                    only watches its parent
//! launcher listen                                            is the probe's socket
//! ```
//!
//! The launcher itself stays outside the confinement, at the head of a process group.
//! The whole group ends when the program does, when the launcher's parent does, or when
//! it passes a limit. The launcher then prints the name of that limit.

#[cfg_attr(target_os = "linux", path = "linux/mod.rs")]
#[cfg_attr(not(target_os = "linux"), path = "macos.rs")]
mod system;

mod policy;
mod watch;

use std::ffi::OsString;
use std::io::{self, Read};
use std::net::{Ipv4Addr, TcpListener};
use std::process::{Command, ExitCode, Stdio};

use policy::Policy;

type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

fn main() -> ExitCode {
    let arguments: Vec<OsString> = std::env::args_os().skip(1).collect();
    let done = match arguments.first().and_then(|verb| verb.to_str()) {
        Some("run") => run(&arguments[1..], true),
        Some("trust") => run(&arguments[1..], false),
        Some("listen") => listen(),
        _ => Err("The first argument must be run, trust or listen.".into()),
    };
    done.map_or_else(
        |error| {
            eprintln!("{error}");
            ExitCode::FAILURE
        },
        |()| ExitCode::SUCCESS,
    )
}

fn run(arguments: &[OsString], confined: bool) -> Result<()> {
    let split = arguments.iter().position(|word| word == "--").ok_or("There is no `--`.")?;
    let (program, words) = arguments[split + 1..].split_first().ok_or("There is no program.")?;
    let policy = confined.then(|| Policy::parse(&arguments[..split])).transpose()?;
    let mut command = match &policy {
        Some(policy) => system::confined(program, policy)?,
        None => Command::new(program),
    };
    watch::watch(command.args(words).stdout(Stdio::null()), policy.as_ref())
}

/// Prints a port that is open on loopback, and keeps it so until the input ends.
fn listen() -> Result<()> {
    let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, 0))?;
    println!("{}", listener.local_addr()?.port());
    io::stdin().read_to_end(&mut Vec::new())?;
    Ok(())
}
