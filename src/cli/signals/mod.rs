//! Signals. Where there are none, Ctrl-C simply ends the process, and `-o` keeps its old content.

#[cfg(unix)]
mod unix;

#[cfg(not(unix))]
pub(super) use plain::*;
#[cfg(unix)]
pub(super) use unix::*;

#[cfg(not(unix))]
mod plain {
    pub fn install() {}

    pub fn remove_on_exit(_: &std::path::Path) {}

    pub fn cancel_on_signal() -> crate::support::cancel::Cancel {
        crate::support::cancel::Cancel::default()
    }

    pub fn was_signalled() -> bool {
        false
    }

    pub fn end_if_signalled() {}

    pub fn fail(message: &'static str) -> ! {
        eprint!("{message}");
        std::process::exit(crate::cli::FAILURE.into())
    }
}
