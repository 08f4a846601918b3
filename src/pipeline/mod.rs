//! Chunks go from one reader, through a pool of workers, to one writer that sees them in order.
//!
//! Each chunk's own reply channel enters a bounded queue to the writer before the chunk enters
//! the pool. That one queue gives both the order and the bound on memory: when the writer or one
//! chunk is slow, the queue fills and the reader waits. (The idea is from the `gzp` crate.)

mod channel;
mod crew;
mod relay;
#[cfg(test)]
mod tests;

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::OnceLock;

use crossbeam_channel::{Receiver, RecvTimeoutError, Sender, bounded, unbounded};

use crate::support::cancel::{Cancel, POLL};
use crate::support::error::{Error, Result};
use crate::support::workload::new_pool;
pub(crate) use crew::Crew;
pub(crate) use relay::{Baton, Relay};

/// Chunks in flight for each thread: those in its lanes, and a few to spare on either side.
const CHUNKS_PER_THREAD: usize = 12;
/// How many parts of one chunk may wait for the writer.
const PARTS_PER_CHUNK: usize = 3;

/// One thread's share of a job. It may hold several chunks, but answers them oldest first.
pub(crate) trait Worker {
    type Chunk: Send;
    type Part: Send;
    type Summary: Send;

    fn admit(&mut self, chunk: Self::Chunk, reply: Reply<Self::Part>) -> Result<()>;

    /// Whether it has answered all its chunks.
    fn is_idle(&self) -> bool {
        true
    }

    /// Whether it could use another chunk, though not idle.
    fn has_room(&self) -> bool {
        false
    }

    /// Does a short stretch of work on the chunks it holds.
    fn step(&mut self) -> Result<()> {
        Ok(())
    }

    fn into_summary(self) -> Self::Summary;
}

/// Takes the parts, in order, on the thread that called [`run`].
pub(crate) trait Consumer<Part> {
    fn consume(&mut self, part: Part) -> Result<()>;

    /// Called whenever no part has come for a short while.
    fn wait(&mut self) -> Result<()> {
        Ok(())
    }
}

struct Message<Part> {
    part: Result<Part>,
    is_last: bool,
}

/// The way from one chunk to the writer.
pub(crate) struct Reply<Part> {
    sender: Sender<Message<Part>>,
    cancel: Cancel,
}

impl<Part> Reply<Part> {
    /// Sends an early part of a long answer. Waits if the writer is behind.
    pub fn send(&self, part: Part) -> Result<()> {
        channel::send(&self.sender, Message { part: Ok(part), is_last: false }, &self.cancel)
    }

    pub fn finish(self, part: Part) -> Result<()> {
        channel::send(&self.sender, Message { part: Ok(part), is_last: true }, &self.cancel)
    }

    /// Ends the run once the chunks before this one are written, so that the first error in the
    /// input wins whichever thread meets one first.
    pub fn fail(self, error: Error) -> Result<()> {
        channel::send(&self.sender, Message { part: Err(error), is_last: true }, &self.cancel)
    }
}

/// The reader's way into the pipeline.
pub(crate) struct Feeder<Chunk, Part> {
    order: Sender<Receiver<Message<Part>>>,
    work: Sender<(Chunk, Reply<Part>)>,
    cancel: Cancel,
}

impl<Chunk, Part> Feeder<Chunk, Part> {
    /// Waits until there is room for the chunk.
    pub fn feed(&self, chunk: Chunk) -> Result<()> {
        let (sender, receiver) = bounded(PARTS_PER_CHUNK);
        channel::send(&self.order, receiver, &self.cancel)?;
        channel::send(&self.work, (chunk, Reply { sender, cancel: self.cancel.clone() }), &self.cancel)
    }
}

/// How many chunks can be in flight at once.
pub(crate) fn window(threads: usize) -> usize {
    threads * CHUNKS_PER_THREAD
}

/// Runs a job to its end, or to the first error. The summaries cover whatever was done.
///
/// The reader and the writer live outside the pool, where they cannot starve it. After an error
/// in `read`, the chunks before it are still written.
pub(crate) fn run<W: Worker>(
    threads: usize,
    cancel: &Cancel,
    read: impl FnOnce(&Feeder<W::Chunk, W::Part>) -> Result<()> + Send,
    new_worker: impl Fn() -> W + Sync,
    consumer: &mut impl Consumer<W::Part>,
) -> (Vec<W::Summary>, Result<()>) {
    let pool = match new_pool(threads) {
        Ok(pool) => pool,
        Err(error) => return (Vec::new(), Err(error)),
    };
    let (order, ordered) = bounded(window(threads));
    let (work, queue) = unbounded();
    let (summary_sender, summaries) = unbounded();
    let feeder = Feeder { order, work, cancel: cancel.clone() };

    // Whoever fails first stops the rest, whose own errors are then only echoes.
    let failure = OnceLock::new();
    let fail = |error: Error| {
        if !matches!(error, Error::Interrupted) {
            failure.get_or_init(|| error);
        }
        cancel.set();
    };
    let mut reading = Ok(());
    std::thread::scope(|scope| {
        let reading = &mut reading;
        let reader = move || *reading = guarded(|| read(&feeder));
        if let Err(error) = std::thread::Builder::new().spawn_scoped(scope, reader) {
            return fail(Error::Internal(format!("cannot start a thread: {error}")));
        }
        pool.in_place_scope(|pool| {
            pool.spawn_broadcast(|_, _| {
                let outcome = guarded(|| {
                    // A thread that never gets a chunk never pays for a solver.
                    let Some(first) = channel::receive(&queue, cancel)? else { return Ok(()) };
                    let mut worker = new_worker();
                    let outcome = work_through(&mut worker, first, &queue, cancel);
                    drop(summary_sender.send(worker.into_summary()));
                    outcome
                });
                outcome.unwrap_or_else(fail);
            });
            guarded(|| write(&ordered, consumer, cancel)).unwrap_or_else(fail);
        });
    });
    let outcome = match failure.into_inner() {
        Some(error) => Err(error),
        None if cancel.is_set() => Err(Error::Interrupted),
        None => reading,
    };
    (summaries.try_iter().collect(), outcome)
}

/// Turns a panic into an error at once. Rayon would report it only after every thread has ended,
/// which a thread that waits for the panicked one never does.
pub(crate) fn guarded<T>(work: impl FnOnce() -> Result<T>) -> Result<T> {
    catch_unwind(AssertUnwindSafe(work)).unwrap_or_else(|payload| {
        let text = payload.downcast_ref::<String>().map(String::as_str);
        let text = text.or_else(|| payload.downcast_ref::<&str>().copied());
        Err(Error::Internal(text.unwrap_or("a thread panicked").to_owned()))
    })
}

type Work<W> = (<W as Worker>::Chunk, Reply<<W as Worker>::Part>);

fn work_through<W: Worker>(
    worker: &mut W,
    (chunk, reply): Work<W>,
    queue: &Receiver<Work<W>>,
    cancel: &Cancel,
) -> Result<()> {
    worker.admit(chunk, reply)?;
    while !cancel.is_set() {
        // Waiting with chunks in hand would deadlock once the window is full.
        let next = if worker.is_idle() {
            let Some(next) = channel::receive(queue, cancel)? else { return Ok(()) };
            Some(next)
        } else if worker.has_room() {
            queue.try_recv().ok()
        } else {
            None
        };
        if let Some((chunk, reply)) = next {
            worker.admit(chunk, reply)?;
        }
        worker.step()?;
    }
    Err(Error::Interrupted)
}

fn write<Part>(
    ordered: &Receiver<Receiver<Message<Part>>>,
    consumer: &mut impl Consumer<Part>,
    cancel: &Cancel,
) -> Result<()> {
    while let Some(replies) = next(ordered, consumer, cancel)? {
        loop {
            // A chunk is dropped unanswered only by a thread that is reporting its own failure.
            let message = next(&replies, consumer, cancel)?.ok_or(Error::Interrupted)?;
            consumer.consume(message.part?)?;
            if message.is_last {
                break;
            }
        }
    }
    Ok(())
}

fn next<T, Part>(
    from: &Receiver<T>,
    consumer: &mut impl Consumer<Part>,
    cancel: &Cancel,
) -> Result<Option<T>> {
    while !cancel.is_set() {
        match from.recv_timeout(POLL) {
            Ok(item) => return Ok(Some(item)),
            Err(RecvTimeoutError::Disconnected) => return Ok(None),
            Err(RecvTimeoutError::Timeout) => consumer.wait()?,
        }
    }
    Err(Error::Interrupted)
}
