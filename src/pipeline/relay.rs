//! A running total that passes from chunk to chunk, such as the number of the next record.
//!
//! The reader does not parse, so it cannot know such totals. Each worker learns its own from the
//! worker before it, which took its chunk earlier and so has been parsing meanwhile.

use crossbeam_channel::{Receiver, Sender, bounded};

use super::channel;
use crate::support::cancel::Cancel;
use crate::support::error::{Error, Result};

pub(crate) struct Relay<T> {
    latest: Receiver<T>,
}

pub(crate) struct Baton<T> {
    from: Receiver<T>,
    to: Sender<T>,
}

impl<T> Relay<T> {
    pub fn new(start: T) -> Relay<T> {
        let (to, latest) = bounded(1);
        drop(to.send(start));
        Relay { latest }
    }

    /// The baton for the next chunk.
    pub fn baton(&mut self) -> Baton<T> {
        let (to, latest) = bounded(1);
        Baton { from: std::mem::replace(&mut self.latest, latest), to }
    }
}

impl<T> Baton<T> {
    /// Returns the total before this chunk, and hands on the total after it.
    pub fn pass(self, cancel: &Cancel, advance: impl FnOnce(&T) -> T) -> Result<T> {
        let before = channel::receive(&self.from, cancel)?.ok_or(Error::Interrupted)?;
        // After the last chunk, nobody is listening.
        drop(self.to.send(advance(&before)));
        Ok(before)
    }
}
