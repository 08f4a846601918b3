//! A flag that tells every thread of a run to stop.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use super::error::{Error, Result};

/// The longest that a waiting thread goes without looking at the flag.
pub(crate) const POLL: Duration = Duration::from_millis(25);

/// Says whether to stop, where that shows only by asking.
pub(crate) type StopQuestion = Arc<dyn Fn() -> bool + Send + Sync>;

#[derive(Clone, Default)]
pub(crate) struct Cancel {
    stopped: Arc<AtomicBool>,
    /// A flag that a signal handler sets.
    signalled: Option<&'static AtomicBool>,
    question: Option<StopQuestion>,
    /// Shared by one thread's tools, if their work has a time limit.
    deadline: Option<Arc<Mutex<Option<Instant>>>>,
}

impl Cancel {
    #[cfg(all(feature = "cli", unix))]
    pub fn also_on(signalled: &'static AtomicBool) -> Cancel {
        Cancel { signalled: Some(signalled), ..Cancel::default() }
    }

    /// For work on the thread that would otherwise be watching for a reason to stop.
    pub fn asking(self, question: Option<StopQuestion>) -> Cancel {
        Cancel { question, ..self }
    }

    /// For work that may be stopped while the rest of its run goes on.
    pub fn apart(self) -> Cancel {
        Cancel { stopped: Arc::default(), ..self }
    }

    /// Its clones then share a deadline, which concerns no other thread.
    pub fn with_own_deadline(self) -> Cancel {
        Cancel { deadline: Some(Arc::default()), ..self }
    }

    pub fn set_deadline(&self, deadline: Option<Instant>) {
        if let Some(Ok(mut shared)) = self.deadline.as_deref().map(Mutex::lock) {
            *shared = deadline;
        }
    }

    pub fn is_past_deadline(&self) -> bool {
        let deadline = self.deadline.as_ref().and_then(|shared| *shared.lock().ok()?);
        deadline.is_some_and(|deadline| Instant::now() > deadline)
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
        let must_stop =
            self.is_set() || self.question.as_ref().is_some_and(|ask| ask()) || self.is_past_deadline();
        if must_stop { Err(Error::Interrupted) } else { Ok(()) }
    }

    /// The same, for a reader. [`Error::input`] knows the error again.
    pub fn check_io(&self) -> std::io::Result<()> {
        self.check().map_err(std::io::Error::other)
    }
}
