//! During a run, a first signal to stop cancels it, so that it can print its summary. At any other
//! time, and on SIGBUS, the handler removes the temporary files and ends the process.
//!
//! The handlers are installed directly because they must not restart system calls, or a write to
//! a full pipe would outlast Ctrl-C; the signal crates always ask for restarts.
#![allow(unsafe_code)]

use std::ffi::{CString, c_int};
use std::os::unix::ffi::OsStrExt;
use std::path::Path;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, AtomicI32, Ordering::SeqCst};

use crate::support::cancel::Cancel;

static IS_RUNNING: AtomicBool = AtomicBool::new(false);
static STOP: AtomicBool = AtomicBool::new(false);
static RECEIVED: AtomicI32 = AtomicI32::new(0);
static FAILED: AtomicBool = AtomicBool::new(false);

/// A list that only grows, so that a handler can walk it without a lock.
struct Temporary {
    path: CString,
    next: OnceLock<Box<Temporary>>,
}

static TEMPORARIES: OnceLock<Box<Temporary>> = OnceLock::new();

pub fn remove_on_exit(path: &Path) {
    let mut end = &TEMPORARIES;
    while let Some(entry) = end.get() {
        end = &entry.next;
    }
    if let Ok(path) = CString::new(path.as_os_str().as_bytes()) {
        end.get_or_init(|| Box::new(Temporary { path, next: OnceLock::new() }));
    }
}

fn clean_up() {
    for entry in std::iter::successors(TEMPORARIES.get(), |entry| entry.next.get()) {
        // SAFETY: the path is a C string that is never freed, and `unlink` is signal-safe.
        unsafe { libc::unlink(entry.path.as_ptr()) };
    }
}

/// A shell goes on with its loop after a plain exit, so the process must die of the signal itself.
/// SIGTERM and SIGHUP keep their exit statuses.
fn end_by(signal: c_int) -> ! {
    clean_up();
    if ![libc::SIGTERM, libc::SIGHUP].contains(&signal) {
        set_handler(signal, libc::SIG_DFL);
        // SAFETY: all zeros is a valid signal set, the pointers are to it, and the calls are
        // signal-safe. Within its handler, the signal is blocked.
        unsafe {
            let mut set: libc::sigset_t = std::mem::zeroed();
            libc::sigaddset(&raw mut set, signal);
            libc::pthread_sigmask(libc::SIG_UNBLOCK, &raw const set, std::ptr::null_mut());
            libc::raise(signal);
        }
    }
    // SAFETY: `_exit` is signal-safe, and has no preconditions.
    unsafe { libc::_exit(128 + signal) }
}

/// Ends the process from any thread, even in a handler or without memory.
pub fn fail(message: &'static str) -> ! {
    // Several threads may fail at once. The first speaks, and the others wait for it to exit.
    if FAILED.swap(true, SeqCst) {
        loop {
            // SAFETY: `pause` is signal-safe, and has no preconditions.
            unsafe { libc::pause() };
        }
    }
    clean_up();
    // SAFETY: the pointer and length are those of a static, and both calls are signal-safe.
    unsafe {
        libc::write(libc::STDERR_FILENO, message.as_ptr().cast(), message.len());
        libc::_exit(crate::cli::FAILURE.into())
    }
}

extern "C" fn on_stop(signal: c_int) {
    // `timeout` and Slurm may send one signal twice in a row, so only the third gives up waiting.
    static COUNT: AtomicI32 = AtomicI32::new(0);
    RECEIVED.store(signal, SeqCst);
    STOP.store(true, SeqCst);
    if COUNT.fetch_add(1, SeqCst) >= 2 || !IS_RUNNING.load(SeqCst) {
        end_by(signal);
    }
}

extern "C" fn on_bus_error(_: c_int) {
    fail("sudoku-batch: an input file was truncated, or became unreadable, while it was being read\n");
}

/// Returns the handler that was there before.
fn set_handler(signal: c_int, handler: libc::sighandler_t) -> libc::sighandler_t {
    // SAFETY: all zeros is a valid `sigaction`, with no flags and an empty mask. The handlers in
    // this file use only atomics and signal-safe calls.
    unsafe {
        let (mut action, mut before): (libc::sigaction, libc::sigaction) = std::mem::zeroed();
        action.sa_sigaction = handler;
        libc::sigaction(signal, &raw const action, &raw mut before);
        before.sa_sigaction
    }
}

pub fn install() {
    let address = |handler: extern "C" fn(c_int)| handler as libc::sighandler_t;
    set_handler(libc::SIGTERM, address(on_stop));
    set_handler(libc::SIGBUS, address(on_bus_error));
    // Batch systems send the last three. What `nohup` or a background job ignores must stay ignored.
    for signal in [libc::SIGINT, libc::SIGHUP, libc::SIGXCPU, libc::SIGUSR1, libc::SIGUSR2] {
        if set_handler(signal, libc::SIG_IGN) != libc::SIG_IGN {
            set_handler(signal, address(on_stop));
        }
    }
    // A write past the file size limit then fails like any other.
    set_handler(libc::SIGXFSZ, libc::SIG_IGN);
}

/// From now on a signal cancels, and the caller must call `end_if_signalled`.
pub fn cancel_on_signal() -> Cancel {
    IS_RUNNING.store(true, SeqCst);
    Cancel::also_on(&STOP)
}

pub fn was_signalled() -> bool {
    RECEIVED.load(SeqCst) != 0
}

pub fn end_if_signalled() {
    if was_signalled() {
        end_by(RECEIVED.load(SeqCst));
    }
}
