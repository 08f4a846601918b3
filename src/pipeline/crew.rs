//! Threads that take heavy work off the reader or the writer, and give its results back in order.
//!
//! They stand apart from the pool, whose workers may all be waiting for that reader or writer.

use std::collections::VecDeque;
use std::io;
use std::panic::{AssertUnwindSafe, catch_unwind};

use crossbeam_channel::{Receiver, RecvTimeoutError, Sender, bounded, unbounded};

use crate::support::cancel::{Cancel, POLL};

/// How many results of one job may wait to be taken.
const RESULTS_PER_JOB: usize = 16;

type Errand = Box<dyn FnOnce() + Send>;

pub(crate) struct Crew<T> {
    size: usize,
    /// One for each thread that has started. Jobs go to them in turn.
    queues: Vec<Sender<Errand>>,
    turn: usize,
    /// One for each job, oldest first.
    results: VecDeque<Receiver<io::Result<T>>>,
}

impl<T: Send + 'static> Crew<T> {
    pub fn new(size: usize) -> Crew<T> {
        Crew { size, queues: Vec::new(), turn: 0, results: VecDeque::new() }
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
        if self.turn == self.queues.len() {
            let (queue, errands) = unbounded::<Errand>();
            let thread =
                std::thread::Builder::new().spawn(|| errands.into_iter().for_each(|errand| errand()));
            thread.map_err(|error| io::Error::other(format!("cannot start a thread: {error}")))?;
            self.queues.push(queue);
        }
        let (sender, results) = bounded(RESULTS_PER_JOB);
        let errand = move || {
            let hand_over =
                |result| sender.send(Ok(result)).map_err(|_| io::Error::other("the run has ended"));
            let outcome = catch_unwind(AssertUnwindSafe(|| job(&hand_over)));
            if let Err(error) = outcome.unwrap_or_else(|_| Err(io::Error::other("a thread panicked"))) {
                drop(sender.send(Err(error)));
            }
        };
        self.queues[self.turn].send(Box::new(errand)).map_err(|_| io::Error::other("a thread has ended"))?;
        self.turn = (self.turn + 1) % self.size;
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
