//! What a run's threads share while they are at slow work: how many are busy, and how far they are.

use std::num::NonZeroUsize;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Mutex, OnceLock, PoisonError};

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
    busy: AtomicUsize,
    /// It may be far ahead of the rows that have been written.
    done: Mutex<Portion>,
}

fn cores() -> usize {
    std::thread::available_parallelism().map_or(1, NonZeroUsize::get).min(MOST_THREADS)
}

/// One thread, counted as busy for as long as this lives.
pub(crate) struct Busy<'a>(&'a Workload);

impl Drop for Busy<'_> {
    fn drop(&mut self) {
        self.0.busy.fetch_sub(1, Ordering::Relaxed);
    }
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

    pub fn begin(&self) -> Busy<'_> {
        self.busy.fetch_add(1, Ordering::Relaxed);
        Busy(self)
    }

    /// For a further thread, if the run has one to spare.
    pub fn begin_if_spare(&self) -> Option<Busy<'_>> {
        let one_more = |busy: usize| (busy < self.threads()).then_some(busy + 1);
        self.busy.fetch_update(Ordering::Relaxed, Ordering::Relaxed, one_more).ok().map(|_| Busy(self))
    }

    pub fn has_too_many(&self) -> bool {
        self.busy.load(Ordering::Relaxed) > self.threads()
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
