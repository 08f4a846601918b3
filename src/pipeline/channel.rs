//! Channel operations that give up when the run is cancelled, so that no failure becomes a hang.

use crossbeam_channel::{Receiver, RecvTimeoutError, SendTimeoutError, Sender};

use crate::support::cancel::{Cancel, POLL};
use crate::support::error::{Error, Result};

pub(super) fn send<T>(to: &Sender<T>, mut item: T, cancel: &Cancel) -> Result<()> {
    loop {
        match to.send_timeout(item, POLL) {
            Ok(()) => return Ok(()),
            Err(SendTimeoutError::Timeout(back)) if !cancel.is_set() => item = back,
            Err(_) => return Err(Error::Interrupted),
        }
    }
}

/// `None` once every sender is gone.
pub(super) fn receive<T>(from: &Receiver<T>, cancel: &Cancel) -> Result<Option<T>> {
    while !cancel.is_set() {
        match from.recv_timeout(POLL) {
            Ok(item) => return Ok(Some(item)),
            Err(RecvTimeoutError::Disconnected) => return Ok(None),
            Err(RecvTimeoutError::Timeout) => {}
        }
    }
    Err(Error::Interrupted)
}
