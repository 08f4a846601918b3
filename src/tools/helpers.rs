//! Spreads one chunk's slow jobs over the threads that the run has to spare.
//!
//! A chunk belongs to one worker. But one chunk may be all there is, and take minutes. So its worker
//! starts *helpers* while fewer threads are busy than the run may use, and a helper leaves once the
//! other workers have slow work of their own.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::{Duration, Instant};

use crossbeam_channel::{RecvTimeoutError, unbounded};

use super::toolbox::Toolbox;
use crate::support::cancel::POLL;
use crate::support::error::Result;

/// Work that is over sooner is not worth a thread and its tools.
const WORTH_HELP: Duration = Duration::from_millis(2);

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
        let next = AtomicUsize::new(0);
        let do_next = |tools: &mut Toolbox| {
            let job = Some(next.fetch_add(1, Ordering::Relaxed)).filter(|&job| job < count)?;
            let result = work(job, tools);
            workload.add_done(each);
            Some(result.map(|value| (job, value)))
        };

        let began = Instant::now();
        let mut done = Vec::with_capacity(count);
        let outcome: Result<()> = std::thread::scope(|scope| {
            let mut lead = || {
                let busy = workload.begin();
                let (sender, from_helpers) = unbounded();
                loop {
                    // The first job may already be a long one, where there are only a few.
                    let is_slow = began.elapsed() > WORTH_HELP || count > 1 && count <= workload.threads();
                    let waiting = count.saturating_sub(next.load(Ordering::Relaxed) + 1);
                    for busy in (0..waiting).take_while(|_| is_slow).map_while(|_| workload.begin_if_spare())
                    {
                        let mut tools = self.for_helper();
                        let sender = sender.clone();
                        let (do_next, workload) = (&do_next, &workload);
                        let help = move || {
                            let _busy = busy;
                            while let Some(result) = do_next(&mut tools) {
                                if sender.send(result).is_err() || workload.has_too_many() {
                                    break;
                                }
                            }
                        };
                        // If it cannot start, the work only takes longer.
                        drop(std::thread::Builder::new().spawn_scoped(scope, help));
                    }
                    let Some(result) = do_next(self) else { break };
                    done.push(result?);
                }
                drop((busy, sender));
                loop {
                    match from_helpers.recv_timeout(POLL) {
                        Ok(result) => done.push(result?),
                        Err(RecvTimeoutError::Timeout) => self.cancel.check()?,
                        Err(RecvTimeoutError::Disconnected) => return Ok(()),
                    }
                }
            };
            // Only this thread may be able to see Ctrl-C, so it must tell the helpers.
            lead().inspect_err(|_| self.cancel.set())
        });
        outcome?;
        done.sort_unstable_by_key(|(job, _)| *job);
        Ok(done.into_iter().map(|(_, value)| value).collect())
    }
}
