//! A flag that tells every thread of a run to stop.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use super::error::{Error, Result};

/// The longest that a waiting thread goes without looking at the flag.
pub(crate) const POLL: Duration = Duration::from_millis(25);

#[derive(Clone, Default)]
pub(crate) struct Cancel {
    stopped: Arc<AtomicBool>,
    /// A flag that a signal handler sets.
    signalled: Option<&'static AtomicBool>,
}

impl Cancel {
    #[cfg(all(feature = "cli", unix))]
    pub fn also_on(signalled: &'static AtomicBool) -> Cancel {
        Cancel { signalled: Some(signalled), ..Cancel::default() }
    }

    pub fn set(&self) {
        self.stopped.store(true, Ordering::Relaxed);
    }

    #[inline]
    pub fn is_set(&self) -> bool {
        self.stopped.load(Ordering::Relaxed)
            || self.signalled.is_some_and(|flag| flag.load(Ordering::Relaxed))
    }

    /// For every loop that can run long.
    #[inline]
    pub fn check(&self) -> Result<()> {
        if self.is_set() { Err(Error::Interrupted) } else { Ok(()) }
    }
}
