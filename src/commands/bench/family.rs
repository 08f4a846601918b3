//! A child process with all that it starts, so that they can be ended together.

use std::process::Command;

/// Made before the child starts.
pub(super) struct Family {
    /// Children that this process was started with, which are no peer's.
    #[cfg(target_os = "linux")]
    strangers: Vec<nix::unistd::Pid>,
}

impl Family {
    pub fn new(command: &mut Command) -> Family {
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(command, 0);
        #[cfg(not(unix))]
        let _ = command;
        Family {
            #[cfg(target_os = "linux")]
            strangers: orphans::adopt_from_now_on(),
        }
    }

    /// Kills the child and its group. Any of them may have ended already.
    pub fn kill(&self, child: u32) {
        #[cfg(unix)]
        {
            use nix::sys::signal::{Signal, killpg};
            let _ = killpg(nix::unistd::Pid::from_raw(child.cast_signed()), Signal::SIGKILL);
        }
        #[cfg(not(unix))]
        let _ = Command::new("taskkill").args(["/F", "/T", "/PID", &child.to_string()]).output();
    }

    /// Once the child has been waited for, ends whatever it has left behind.
    pub fn end(self, child: u32) {
        self.kill(child);
        #[cfg(target_os = "linux")]
        orphans::end_all_but(&self.strangers);
    }
}

/// A process may leave its group. But on Linux it can be made our child once its parent has gone.
#[cfg(target_os = "linux")]
mod orphans {
    use nix::sys::signal::{Signal, kill};
    use nix::sys::wait::waitpid;
    use nix::unistd::Pid;

    /// Gives the children that there are already.
    pub fn adopt_from_now_on() -> Vec<Pid> {
        let _ = nix::sys::prctl::set_child_subreaper(true);
        children()
    }

    pub fn end_all_but(strangers: &[Pid]) {
        let end = |&orphan: &Pid| kill(orphan, Signal::SIGKILL).is_ok() && waitpid(orphan, None).is_ok();
        // Each that ends hands its own children over.
        while children().into_iter().filter(|child| !strangers.contains(child)).filter(end).count() > 0 {}
    }

    fn children() -> Vec<Pid> {
        let child = |entry: std::fs::DirEntry| {
            let process = entry.file_name().to_str()?.parse().ok()?;
            let facts = std::fs::read(entry.path().join("stat")).ok()?;
            // Its name, in brackets, is followed by its state and its parent.
            let facts = String::from_utf8_lossy(&facts);
            let parent: u32 = facts.rsplit_once(')')?.1.split_whitespace().nth(1)?.parse().ok()?;
            (parent == std::process::id()).then(|| Pid::from_raw(process))
        };
        std::fs::read_dir("/proc").into_iter().flatten().flatten().filter_map(child).collect()
    }
}
