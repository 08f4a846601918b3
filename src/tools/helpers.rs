//! Spreads one chunk's slow jobs over all of a run's threads.
//!
//! A chunk belongs to one worker. But one chunk may be all there is, and take minutes. So once its jobs
//! prove slow, the worker hands the rest to the run's pool of *helpers*, and waits.

use std::cell::Cell;
use std::ops::Range;
use std::time::{Duration, Instant};

use crossbeam_channel::{RecvTimeoutError, bounded};
use rayon::ThreadPool;
use rayon::prelude::*;

use super::toolbox::Toolbox;
use crate::support::cancel::POLL;
use crate::support::error::{Error, Result};

/// Work that is over sooner is not worth another thread and its tools.
const WORTH_HELP: Duration = Duration::from_millis(2);

thread_local! {
    /// A helper keeps them from one job to the next. Its thread ends with its run.
    static TOOLS: Cell<Option<Box<Toolbox>>> = const { Cell::new(None) };
}

type Job<'a, T> = &'a (dyn Fn(usize, &mut Toolbox) -> Result<T> + Sync);

impl Toolbox {
    /// Does the jobs numbered below `count`, and gives their results in order. Together they are this
    /// `fraction` of the chunk, for the progress bar.
    pub fn spread<T: Send>(
        &mut self,
        count: usize,
        fraction: f64,
        work: impl Fn(usize, &mut Toolbox) -> Result<T> + Sync,
    ) -> Result<Vec<T>> {
        let workload = self.workload.clone();
        let each = self.take_portion(fraction).times(1.0 / count.max(1) as f64);
        let job =
            |number: usize, tools: &mut Toolbox| work(number, tools).inspect(|_| workload.add_done(each));
        // The first job may already be a long one, where there are only a few.
        let are_few = count > 1 && count <= workload.threads();
        let began = Instant::now();
        let mut results = Vec::with_capacity(count);
        while results.len() < count {
            let is_slow = are_few || began.elapsed() > WORTH_HELP;
            match is_slow.then(|| workload.helpers()).flatten() {
                Some(pool) => results.extend(self.hand_over(pool, results.len()..count, &job)?),
                None => results.push(job(results.len(), self)?),
            }
        }
        Ok(results)
    }

    fn hand_over<T: Send>(
        &self,
        pool: &ThreadPool,
        numbers: Range<usize>,
        job: Job<'_, T>,
    ) -> Result<Vec<T>> {
        let new_tools = self.for_helpers();
        let do_one = |number: usize| {
            let mut tools = TOOLS.take().unwrap_or_else(|| Box::new(new_tools()));
            let result = job(number, &mut tools);
            TOOLS.set(Some(tools));
            result
        };
        let (sender, outcome) = bounded(1);
        pool.in_place_scope(|scope| {
            scope.spawn(move |_| {
                drop(sender.send(numbers.into_par_iter().with_max_len(1).map(do_one).collect()))
            });
            loop {
                match outcome.recv_timeout(POLL) {
                    Ok(results) => return results,
                    // Only this thread may be able to see Ctrl-C, so it must tell the helpers.
                    Err(RecvTimeoutError::Timeout) => {
                        self.cancel.check().inspect_err(|_| self.cancel.set())?
                    }
                    // A job has panicked, and the scope will pass that on.
                    Err(RecvTimeoutError::Disconnected) => return Err(Error::Interrupted),
                }
            }
        })
    }
}
