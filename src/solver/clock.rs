//! A solver's two kinds of time: wall time for latency, and for cost the time in which it ran.
//!
//! Asking how long a thread has run takes a system call. So the wall clock times each stretch of
//! work, and the thread's own clock is asked only after a stretch long enough to hide a pause.

use std::time::Instant;

use super::goal::nanoseconds;

/// More than a round of the lanes takes, and much less than a scheduler's time slice.
const SUSPECT_NS: u64 = 40_000;

/// How long the calling thread has run, where the system tells that precisely.
fn thread_time_ns() -> Option<u64> {
    #[cfg(any(target_os = "linux", target_os = "android", target_os = "freebsd", target_vendor = "apple"))]
    {
        let time = rustix::time::clock_gettime(rustix::time::ClockId::ThreadCPUTime);
        std::time::Duration::try_from(time).ok().map(nanoseconds)
    }
    #[cfg(not(any(
        target_os = "linux",
        target_os = "android",
        target_os = "freebsd",
        target_vendor = "apple"
    )))]
    None
}

/// It must stay on the thread that made it.
pub(super) struct Clock {
    epoch: Instant,
    /// The last reading, in nanoseconds since `epoch`.
    pub now: u64,
    /// Busy time since the last bill.
    unbilled: u64,
    /// Both clocks, when the thread's was last read.
    checked: (u64, Option<u64>),
}

impl Clock {
    pub fn new() -> Clock {
        Clock { checked: (0, thread_time_ns()), epoch: Instant::now(), now: 0, unbilled: 0 }
    }

    /// Moves on to `now`, and gives how long the thread ran meanwhile.
    #[inline(always)]
    fn advance(&mut self, now: u64, thread_time_ns: impl FnOnce() -> Option<u64>) -> u64 {
        let stretch = now.saturating_sub(self.now);
        self.now += stretch;
        if stretch < SUSPECT_NS {
            return stretch;
        }
        let (then, ran_then) = std::mem::replace(&mut self.checked, (self.now, thread_time_ns()));
        let ran = self.checked.1.zip(ran_then).map_or(u64::MAX, |(ran, before)| ran.saturating_sub(before));
        stretch.saturating_sub((self.now - then).saturating_sub(ran))
    }

    fn lap(&mut self) -> u64 {
        self.advance(nanoseconds(self.epoch.elapsed()), thread_time_ns)
    }

    /// The time since the last reading was spent outside the solver.
    pub fn resume(&mut self) {
        self.lap();
    }

    /// The time since the last reading was spent solving. Returns the busy time since the last bill.
    pub fn accrue(&mut self) -> u64 {
        self.unbilled += self.lap();
        self.unbilled
    }

    /// As `accrue`, and starts the count afresh.
    pub fn bill(&mut self) -> u64 {
        self.accrue();
        std::mem::take(&mut self.unbilled)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_pause_counts_as_wall_time_and_not_as_work() {
        let mut clock = Clock { checked: (0, Some(500)), ..Clock::new() };
        assert_eq!(clock.advance(10_000, || unreachable!("a short stretch needs no system call")), 10_000);
        // Of these 3 ms, the thread ran for 12 µs.
        assert_eq!(clock.advance(3_010_000, || Some(22_500)), 12_000);
        assert_eq!(clock.advance(4_010_000, || Some(1_022_500)), 1_000_000);
        assert_eq!((clock.advance(5_010_000, || None), clock.now), (1_000_000, 5_010_000));
    }
}
