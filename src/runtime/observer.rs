//! How a front hears of a run while it goes.

use crate::support::cancel::StopQuestion;
use crate::support::error::Result;
use crate::support::workload::Portion;

#[derive(Clone, Copy, Default)]
#[cfg_attr(not(feature = "cli"), allow(dead_code))]
pub(crate) struct Progress {
    pub records: u64,
    /// The share of the job that is done, if that is known.
    pub share: Option<f64>,
    /// The slow work that is done, which may be ahead of the rows.
    pub worked: Portion,
    /// Where puzzles are found by trial: how many attempts have been made.
    pub attempts: u64,
}

impl Progress {
    /// The share that is written, or that is worked out if that is more.
    #[cfg(feature = "cli")]
    pub fn share_with_work(&self) -> Option<f64> {
        let worked = (self.worked.share > 0.0).then_some(self.worked.share.min(1.0));
        self.share.into_iter().chain(worked).reduce(f64::max)
    }
}

/// Hears how a run is going, on the thread that started it.
pub(crate) trait Observer {
    /// One of the first few problems, or a warning.
    fn message(&mut self, _text: &str) {}

    /// Called at least a few times a second. An error stops the run.
    fn progress(&mut self, _progress: Progress) -> Result<()> {
        Ok(())
    }

    /// Stands in for `progress` while its own thread does the work.
    fn stop_question(&self) -> Option<StopQuestion> {
        None
    }
}

impl Observer for () {}
