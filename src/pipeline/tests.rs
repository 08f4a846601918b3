//! The pipeline keeps order, bounds its memory, and ends, whatever goes wrong.

use std::collections::VecDeque;
use std::sync::atomic::{AtomicUsize, Ordering};

use super::*;
use crate::support::random::Random;

/// Holds up to three chunks, takes a random number of steps over each, and answers in parts.
struct Dawdler {
    held: VecDeque<(usize, Reply<usize>)>,
    random: Random,
    panics_at: Option<usize>,
}

const PARTS: usize = 5;

impl Worker for Dawdler {
    type Chunk = usize;
    type Part = usize;
    type Summary = ();

    fn admit(&mut self, chunk: usize, reply: Reply<usize>) -> Result<()> {
        assert!(Some(chunk) != self.panics_at, "chunk {chunk} is cursed");
        self.held.push_back((chunk, reply));
        Ok(())
    }

    fn is_idle(&self) -> bool {
        self.held.is_empty()
    }

    fn has_room(&self) -> bool {
        self.held.len() < 3
    }

    fn step(&mut self) -> Result<()> {
        let Some((chunk, reply)) = self.held.pop_front_if(|_| self.random.below(20) == 0) else {
            return Ok(());
        };
        (0..PARTS - 1).try_for_each(|part| reply.send(PARTS * chunk + part))?;
        reply.finish(PARTS * chunk + PARTS - 1)
    }

    fn into_summary(self) {}
}

impl<F: FnMut(usize) -> Result<()>> Consumer<usize> for F {
    fn consume(&mut self, part: usize) -> Result<()> {
        self(part)
    }
}

/// Feeds `chunks` chunks, then fails to read if `read_fails`.
fn drive(
    threads: usize,
    chunks: usize,
    read_fails: bool,
    panics_at: Option<usize>,
    mut write: impl FnMut(usize) -> Result<()>,
) -> Result<()> {
    let fed = AtomicUsize::new(0);
    let cancel = Cancel::default();
    let read = |feeder: &Feeder<usize, usize>| {
        (0..chunks).try_for_each(|chunk| feeder.feed(chunk).map(|()| fed.store(chunk, Ordering::SeqCst)))?;
        if read_fails { Err(Error::options("cannot read")) } else { Ok(()) }
    };
    let mut consume = |part: usize| {
        assert!(fed.load(Ordering::SeqCst) <= part / PARTS + window(threads), "the reader ran ahead");
        write(part)
    };
    let new_worker = || Dawdler { held: VecDeque::new(), random: Random::new(1, 0), panics_at };
    run(threads, &cancel, read, new_worker, &mut consume).1
}

const THREADS: [usize; 3] = [1, 2, 7];

#[test]
fn parts_come_in_order_and_a_read_error_comes_after_them() {
    for (threads, read_fails) in THREADS.into_iter().flat_map(|threads| [(threads, false), (threads, true)]) {
        let mut parts = Vec::new();
        let result = drive(threads, 500, read_fails, None, |part| {
            parts.push(part);
            Ok(())
        });
        assert_eq!(result.err().map(|error| error.to_string()), read_fails.then(|| "cannot read".to_owned()));
        assert!(parts.into_iter().eq(0..500 * PARTS));
    }
}

#[test]
fn a_failing_writer_ends_an_endless_run() {
    for threads in THREADS {
        let write = |part| if part < 333 { Ok(()) } else { Err(Error::options("cannot write")) };
        assert_eq!(drive(threads, usize::MAX, false, None, write).unwrap_err().to_string(), "cannot write");
    }
}

#[test]
fn a_panicking_worker_ends_an_endless_run() {
    for threads in THREADS {
        let error = drive(threads, usize::MAX, false, Some(77), |_| Ok(())).unwrap_err();
        assert_eq!(error.to_string(), "internal error: chunk 77 is cursed");
    }
}
