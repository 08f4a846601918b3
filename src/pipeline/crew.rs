//! Threads that take heavy work off the reader or the writer, and give its results back in order.
//!
//! A crew has a rayon pool of its own, since the workers may all be waiting for that reader or writer.

use std::collections::VecDeque;
use std::io;
use std::panic::{AssertUnwindSafe, catch_unwind};

use crossbeam_channel::{Receiver, RecvTimeoutError, bounded};
use rayon::ThreadPool;

use crate::support::cancel::{Cancel, POLL};
use crate::support::workload::new_pool;

/// How many results of one job may wait to be taken.
const RESULTS_PER_JOB: usize = 16;

pub(crate) struct Crew<T> {
    size: usize,
    /// Started by the first job.
    pool: Option<ThreadPool>,
    /// One for each job, oldest first.
    results: VecDeque<Receiver<io::Result<T>>>,
}

impl<T: Send + 'static> Crew<T> {
    pub fn new(size: usize) -> Crew<T> {
        Crew { size, pool: None, results: VecDeque::new() }
    }

    /// Whether results should be taken before another job is given, to keep memory bounded.
    pub fn is_full(&self) -> bool {
        self.results.len() > self.size
    }

    /// A job hands each of its results to the function that it is given.
    pub fn give(
        &mut self,
        job: impl FnOnce(&dyn Fn(T) -> io::Result<()>) -> io::Result<()> + Send + 'static,
    ) -> io::Result<()> {
        let pool = self.pool.take().map_or_else(|| new_pool(self.size), Ok).map_err(io::Error::other)?;
        let (sender, results) = bounded(RESULTS_PER_JOB);
        let errand = move || {
            let hand_over =
                |result| sender.send(Ok(result)).map_err(|_| io::Error::other("the run has ended"));
            let outcome = catch_unwind(AssertUnwindSafe(|| job(&hand_over)));
            if let Err(error) = outcome.unwrap_or_else(|_| Err(io::Error::other("a thread panicked"))) {
                drop(sender.send(Err(error)));
            }
        };
        // Jobs start in order, so the oldest runs even while later ones wait to hand over their results.
        self.pool.insert(pool).spawn_fifo(errand);
        self.results.push_back(results);
        Ok(())
    }

    /// Gives `take` the results of the oldest jobs, until there is room for another.
    pub fn make_room(&mut self, take: impl FnMut(T) -> io::Result<()>) -> io::Result<()> {
        self.wait_until(self.size, take)
    }

    /// Gives `take` the results of every job.
    pub fn finish(&mut self, take: impl FnMut(T) -> io::Result<()>) -> io::Result<()> {
        self.wait_until(0, take)
    }

    fn wait_until(&mut self, jobs: usize, mut take: impl FnMut(T) -> io::Result<()>) -> io::Result<()> {
        let done = self.results.len().saturating_sub(jobs);
        self.results.drain(..done).flatten().try_for_each(|result| take(result?))
    }

    /// Waits for the next result. `None` once every job is done.
    pub fn take(&mut self, cancel: &Cancel) -> io::Result<Option<T>> {
        while let Some(results) = self.results.front() {
            match results.recv_timeout(POLL) {
                Ok(result) => return result.map(Some),
                Err(RecvTimeoutError::Timeout) => cancel.check_io()?,
                Err(RecvTimeoutError::Disconnected) => drop(self.results.pop_front()),
            }
        }
        Ok(None)
    }
}
