//! How long processes have really run, which other work on the machine hardly changes.

use std::time::Duration;

#[cfg(unix)]
fn used_by(who: nix::sys::resource::UsageWho) -> Option<Duration> {
    use nix::sys::time::TimeValLike;

    let usage = nix::sys::resource::getrusage(who).ok()?;
    let microseconds = (usage.user_time() + usage.system_time()).num_microseconds();
    Some(Duration::from_micros(microseconds.try_into().ok()?))
}

pub(super) fn of_this_process() -> Option<Duration> {
    #[cfg(unix)]
    return used_by(nix::sys::resource::UsageWho::RUSAGE_SELF);
    #[cfg(not(unix))]
    None
}

/// Those that have ended and been waited for, with their own such children.
pub(super) fn of_children() -> Option<Duration> {
    #[cfg(unix)]
    return used_by(nix::sys::resource::UsageWho::RUSAGE_CHILDREN);
    #[cfg(not(unix))]
    None
}
