//! Times whole processes against each other on one file.
//!
//! Short trials tell each `Runner`'s start-up and its time for a puzzle. The slowest then sets the
//! sample for all. Each repeats that until its start-up no longer counts, and the timed runs take turns.

use std::time::Duration;

use super::judge::{Fault, Share};
use super::peer::Peer;
use super::timing::{self, SHORTEST_RUN, Timing};
use super::track::{Lap, Track};
use crate::report::speeds::Speed;
use crate::support::error::Result;

/// A run should take so many times as long as the start-up.
const START_UPS_IN_A_RUN: u32 = 20;
/// What the slowest gets for the sample, unless its start-up needs more.
const LONG_RUN: Duration = Duration::from_secs(2);
/// Runs are sized to this part of the timeout at most, so that noise does not pass it.
const RUNS_IN_A_TIMEOUT: u32 = 3;
const TRIAL_GROWTH: usize = 8;
const LARGEST_FILE: usize = 128 << 20;

pub(super) struct Runner {
    peer: Peer,
    timeout: Duration,
    pub start_up: Duration,
    share: Share,
    timings: Vec<Timing>,
    /// With one, it is out of the race.
    pub fault: Option<Fault>,
    /// In a trial. It is run again on the sample, which tells the line better.
    earlier_crash: Option<Fault>,
}

impl Runner {
    pub fn new(peer: Peer, timeout: Duration) -> Runner {
        Runner {
            peer,
            timeout,
            start_up: Duration::ZERO,
            share: Share::once(1),
            timings: Vec::new(),
            fault: None,
            earlier_crash: None,
        }
    }

    pub fn name(&self) -> &str {
        &self.peer.name
    }

    pub fn speed(&self) -> Option<Speed> {
        timing::speed(&self.timings, self.share.puzzles() as u64).filter(|_| self.fault.is_none())
    }

    /// How long a run should take, if that is at least `least`.
    fn aim(&self, least: Duration) -> Duration {
        least.max(self.start_up * START_UPS_IN_A_RUN).min(self.timeout / RUNS_IN_A_TIMEOUT)
    }

    fn trial(&mut self, track: &Track<'_>, sample: usize) -> Result<Option<Duration>> {
        match track.lap(&self.peer, Share::once(sample), self.timeout)? {
            Lap::Right(timing) | Lap::Wrong(timing, _) => return Ok(Some(timing.wall)),
            Lap::Crashed(fault) => self.earlier_crash = Some(fault),
            Lap::Hung(fault) => self.fault = Some(fault),
        }
        Ok(None)
    }

    /// Measures its start-up, and gives how many puzzles it has time for. `None` if it has failed.
    fn try_out(&mut self, track: &Track<'_>) -> Result<Option<usize>> {
        let Some(cold) = self.trial(track, 1)? else { return Ok(None) };
        let Some(warm) = self.trial(track, 1)? else { return Ok(None) };
        let for_one = cold.min(warm);
        self.start_up = for_one;
        let allowed = self.aim(LONG_RUN).saturating_sub(for_one);
        let all = track.corpus.lines.len();
        let mut sample = 1;
        let mut for_the_rest = Duration::ZERO;
        while sample < all && for_the_rest * TRIAL_GROWTH as u32 <= allowed {
            // The second trial is small, since the first may have been all solving and no start-up.
            let growth = if sample == 1 { 2 } else { TRIAL_GROWTH };
            sample = all.min(sample * growth);
            let Some(time) = self.trial(track, sample)? else { return Ok(None) };
            for_the_rest = time.saturating_sub(for_one);
        }
        let for_each = for_the_rest.div_f64(sample.max(2) as f64 - 1.0);
        self.start_up = for_one.saturating_sub(for_each);
        Ok(Some(1 + allowed.div_duration_f64(for_each.max(Duration::from_nanos(1))) as usize))
    }

    /// One judged run. `None` if it is out of the race.
    fn run(&mut self, track: &Track<'_>) -> Result<Option<Timing>> {
        if self.fault.is_none() {
            self.fault = match track.lap(&self.peer, self.share, self.timeout)? {
                Lap::Right(timing) if self.earlier_crash.is_none() => return Ok(Some(timing)),
                Lap::Right(_) => self.earlier_crash.take(),
                Lap::Wrong(_, fault) | Lap::Crashed(fault) | Lap::Hung(fault) => Some(fault),
            };
        }
        Ok(None)
    }

    /// Finds how many times over it needs the sample.
    fn warm_up(&mut self, track: &Track<'_>, sample: usize) -> Result<()> {
        let most_copies = (LARGEST_FILE / (sample * (track.corpus.held.get(0).to_string().len() + 1))).max(1);
        let aim = self.aim(SHORTEST_RUN);
        self.share = Share::once(sample);
        while let Some(Timing { wall, .. }) = self.run(track)?
            && wall < aim
            && self.share.copies < most_copies
        {
            // So little work is hard to tell from noise, and is taken for at least an eighth of the run.
            let work = wall.saturating_sub(self.start_up).max(wall / 8);
            let copies = 1.2 * self.share.copies as f64 * aim.div_duration_f64(work);
            self.share.copies = (copies.ceil() as usize).min(most_copies);
        }
        Ok(())
    }
}

/// Gives the size of the sample. `after_round` hears what share of the race is done.
pub(super) fn race(
    track: &Track<'_>,
    runners: &mut [Runner],
    runs: u32,
    mut after_round: impl FnMut(f64) -> Result<()>,
) -> Result<usize> {
    let all = track.corpus.lines.len();
    let affordable = runners.iter_mut().map(|runner| runner.try_out(track)).collect::<Result<Vec<_>>>()?;
    let mut sample = all;
    // By halves, so that noise seldom changes the puzzles from one benchmark to the next.
    while affordable.iter().flatten().any(|&most| sample > most) {
        sample = sample.div_ceil(2);
    }
    for (runner, affordable) in runners.iter_mut().zip(affordable) {
        // One that has the time is judged on the whole file, so that its first bad line is the file's.
        if sample < all && affordable >= Some(all) {
            runner.share = Share::once(all);
            runner.run(track)?;
        }
        runner.warm_up(track, sample)?;
    }
    for round in 1..=runs {
        after_round(f64::from(round) / (f64::from(runs) + 1.0))?;
        for runner in &mut *runners {
            let timing = runner.run(track)?;
            runner.timings.extend(timing);
        }
    }
    Ok(sample)
}
