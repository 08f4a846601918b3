//! What a run's threads share: how many they may be, the pool that helps with slow work, and how far that is.

use std::num::NonZeroUsize;
use std::sync::{Mutex, OnceLock, PoisonError};

use rayon::{ThreadPool, ThreadPoolBuilder};

use super::error::{Error, Result};

pub(crate) const MOST_THREADS: usize = 1024;
const ALWAYS_ALLOWED: usize = 16;
const THREADS_PER_CORE: usize = 4;

/// Some of a run's work.
#[derive(Clone, Copy, Default)]
pub(crate) struct Portion {
    pub records: f64,
    /// Of the whole run. 0 where its size is not known.
    pub share: f64,
}

impl Portion {
    pub fn times(self, factor: f64) -> Portion {
        Portion { records: self.records * factor, share: self.share * factor }
    }
}

#[derive(Default)]
pub(crate) struct Workload {
    /// By default the cores are counted, but only if need be: that takes longer than ten puzzles do.
    asked_threads: OnceLock<usize>,
    most_threads: OnceLock<usize>,
    helpers: OnceLock<Option<ThreadPool>>,
    /// It may be far ahead of the rows that have been written.
    done: Mutex<Portion>,
}

fn cores() -> usize {
    std::thread::available_parallelism().map_or(1, NonZeroUsize::get).min(MOST_THREADS)
}

pub(crate) fn new_pool(threads: usize) -> Result<ThreadPool> {
    let pool = ThreadPoolBuilder::new().num_threads(threads).build();
    pool.map_err(|error| Error::Internal(format!("cannot start a thread: {error}")))
}

impl Workload {
    pub fn new(threads: Option<usize>) -> Workload {
        Workload { asked_threads: threads.map(OnceLock::from).unwrap_or_default(), ..Workload::default() }
    }

    pub fn asked_threads(&self) -> usize {
        *self.asked_threads.get_or_init(cores)
    }

    /// Without counting the cores.
    pub fn known_threads(&self) -> Option<usize> {
        self.asked_threads.get().copied()
    }

    /// How many a run may start. Far more threads than cores would only take turns, and hold up the
    /// chunks behind theirs.
    pub fn threads(&self) -> usize {
        match self.asked_threads() {
            few @ ..=ALWAYS_ALLOWED => few,
            many => {
                many.min(*self.most_threads.get_or_init(|| ALWAYS_ALLOWED.max(THREADS_PER_CORE * cores())))
            }
        }
    }

    /// `None` in a run of one thread. If it cannot start, the work only takes longer.
    pub fn helpers(&self) -> Option<&ThreadPool> {
        self.helpers.get_or_init(|| (self.threads() > 1).then(|| new_pool(self.threads()).ok())?).as_ref()
    }

    pub fn add_done(&self, portion: Portion) {
        let mut done = self.done.lock().unwrap_or_else(PoisonError::into_inner);
        done.records += portion.records;
        done.share += portion.share;
    }

    pub fn done(&self) -> Portion {
        *self.done.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
