//! Times one whole process on one core, and ends it if it goes too far.

use std::fs::File;
use std::io;
use std::process::{Command, ExitStatus};
use std::time::{Duration, Instant};

use crossbeam_channel::{RecvTimeoutError, bounded};

use super::family::Family;
use super::processor_time;
use super::timing::Timing;
use crate::support::cancel::{Cancel, POLL};

#[derive(Clone, Copy)]
pub(super) struct Limits {
    pub time: Duration,
    /// Bytes on standard output and standard error together.
    pub printed: u64,
}

pub(super) enum Ending {
    Exited(ExitStatus, Timing),
    NotStarted(io::Error),
    TooSlow,
    TooMuchOutput,
    Cancelled,
}

/// The one that every process gets. Only Linux lets us choose.
#[derive(Clone, Copy)]
pub(super) struct Core(#[cfg_attr(not(target_os = "linux"), allow(dead_code))] Option<usize>);

impl Core {
    pub fn current() -> Core {
        #[cfg(target_os = "linux")]
        return Core(nix::sched::sched_getcpu().ok());
        #[cfg(not(target_os = "linux"))]
        Core(None)
    }

    /// The children of the calling thread then stay on it too.
    fn hold_this_thread(self) -> io::Result<()> {
        #[cfg(target_os = "linux")]
        if let Some(core) = self.0 {
            let mut cores = nix::sched::CpuSet::new();
            cores.set(core)?;
            nix::sched::sched_setaffinity(nix::unistd::Pid::from_raw(0), &cores)?;
        }
        Ok(())
    }
}

/// Nothing that the command started outlives this call. It prints to the two files.
pub(super) fn run(
    mut command: Command,
    [output, errors]: [&File; 2],
    (core, limits): (Core, Limits),
    cancel: &Cancel,
) -> io::Result<Ending> {
    command.stdout(output.try_clone()?).stderr(errors.try_clone()?);
    let family = Family::new(&mut command);
    let (id_sender, id) = bounded(1);
    let (ending_sender, ending) = bounded(1);
    // A thread of its own waits, so that the clock stops at the very end.
    std::thread::Builder::new().spawn(move || {
        let ending = start_and_wait(command, core, move |id| id_sender.send(id).unwrap_or_default());
        ending_sender.send(ending.unwrap_or_else(Ending::NotStarted))
    })?;
    let Ok(child) = id.recv() else { return ending.recv().map_err(io::Error::other) };

    let began = Instant::now();
    let size = |file: &File| file.metadata().map_or(0, |metadata| metadata.len());
    let excess = |time: Duration| {
        let is_flooding = size(output) + size(errors) > limits.printed;
        is_flooding.then_some(Ending::TooMuchOutput).or((time > limits.time).then_some(Ending::TooSlow))
    };
    let outcome = loop {
        match ending.recv_timeout(POLL) {
            Ok(Ending::Exited(status, timing)) => {
                break Ok(excess(timing.wall).unwrap_or(Ending::Exited(status, timing)));
            }
            Err(RecvTimeoutError::Timeout) => {}
            other => break other.map_err(io::Error::other),
        }
        if let Some(reason) = cancel.is_set().then_some(Ending::Cancelled).or_else(|| excess(began.elapsed()))
        {
            family.kill(child);
            drop(ending.recv());
            break Ok(reason);
        }
    };
    family.end(child);
    outcome
}

fn start_and_wait(mut command: Command, core: Core, tell_id: impl FnOnce(u32)) -> io::Result<Ending> {
    core.hold_this_thread()?;
    let used_before = processor_time::of_children();
    let began = Instant::now();
    let mut child = command.spawn()?;
    tell_id(child.id());
    let status = child.wait()?;
    let wall = began.elapsed();
    let processor = processor_time::of_children().zip(used_before).map(|(after, before)| after - before);
    Ok(Ending::Exited(status, Timing { wall, processor }))
}
