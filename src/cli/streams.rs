//! The standard streams. A parent process may have set them not to block, and they are waited for
//! all the same.

use std::fs::File;
use std::io::{self, Read, Write};
use std::sync::LazyLock;

use super::signals;
use crate::output::file::close;
use crate::support::cancel::POLL;

/// Standard output as an unbuffered file of our own, where the system has that.
#[cfg(unix)]
fn output_file() -> Option<File> {
    use std::os::fd::AsFd;
    io::stdout().as_fd().try_clone_to_owned().ok().map(File::from)
}

#[cfg(not(unix))]
fn output_file() -> Option<File> {
    None
}

#[derive(Clone, Copy)]
enum Stream {
    Input,
    Output,
    Error,
}

/// Waits a short while for a stream that does not block.
#[cfg(unix)]
fn wait_for(stream: Stream) {
    use rustix::event::{PollFd, PollFlags, poll};
    let (descriptor, wanted) = match stream {
        Stream::Input => (rustix::stdio::stdin(), PollFlags::IN),
        Stream::Output => (rustix::stdio::stdout(), PollFlags::OUT),
        Stream::Error => (rustix::stdio::stderr(), PollFlags::OUT),
    };
    // Whatever comes of it, the caller tries again.
    let _ = poll(&mut [PollFd::new(&descriptor, wanted)], POLL.try_into().ok().as_ref());
}

#[cfg(not(unix))]
fn wait_for(_: Stream) {
    std::thread::sleep(POLL);
}

struct Blocking<S>(S, Stream);

impl<S> Blocking<S> {
    fn retry<T>(&mut self, mut attempt: impl FnMut(&mut S) -> io::Result<T>) -> io::Result<T> {
        loop {
            match attempt(&mut self.0) {
                Err(error) if error.kind() == io::ErrorKind::WouldBlock && !signals::was_signalled() => {
                    wait_for(self.1)
                }
                outcome => return outcome,
            }
        }
    }
}

impl<S: Read> Read for Blocking<S> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.retry(|stream| stream.read(buffer))
    }
}

impl<S: Write> Write for Blocking<S> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.retry(|stream| stream.write(bytes))
    }

    fn flush(&mut self) -> io::Result<()> {
        self.retry(S::flush)
    }
}

pub(super) fn input() -> Box<dyn Read + Send> {
    Box::new(Blocking(io::stdin(), Stream::Input))
}

/// It is never dropped, since that would swallow an error on closing.
static OUTPUT: LazyLock<Option<File>> = LazyLock::new(output_file);

pub(super) fn output() -> Box<dyn Write + Send> {
    match &*OUTPUT {
        Some(file) => Box::new(Blocking(file, Stream::Output)),
        None => Box::new(Blocking(io::stdout(), Stream::Output)),
    }
}

/// Closes one handle on standard output, which is when a network file system reports a full quota.
pub(super) fn close_output() -> io::Result<()> {
    output_file().map_or(Ok(()), close)
}

pub(super) fn error() -> impl Write {
    Blocking(io::stderr(), Stream::Error)
}
