//! Why a run could not start or finish.

use std::io;

use super::simd::Simd;
use super::spool::SpoolError;

pub(crate) type Result<T, E = Error> = std::result::Result<T, E>;

/// Why a run could not start or finish. A bad record is not an error: it gets a
/// [`Status`](crate::Status), and the run goes on.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The options contradict each other, or ask for the impossible.
    #[error("{0}")]
    Options(String),
    /// The processor lacks the instruction set that was asked for.
    #[error("this processor has no {0}; use auto")]
    Simd(Simd),
    /// An input could not be read, or does not hold puzzles.
    #[error("{name}: {source}")]
    #[non_exhaustive]
    Input {
        /// The input's path or name.
        name: String,
        /// The cause.
        source: io::Error,
    },
    /// An output could not be written.
    #[error("cannot write {name}: {source}")]
    #[non_exhaustive]
    Output {
        /// The output's path or name.
        name: String,
        /// The cause.
        source: io::Error,
    },
    /// The run was stopped from outside.
    #[error("interrupted")]
    Interrupted,
    /// A thread could not start, or met a bug.
    #[error("internal error: {0}")]
    Internal(String),
}

impl Error {
    pub(crate) fn input(name: &str, source: io::Error) -> Error {
        let of_input = |source| Error::Input { name: printable(name), source };
        source
            .downcast()
            .unwrap_or_else(|source: io::Error| source.downcast().map_or_else(of_input, Error::spool))
    }

    pub(crate) fn output(name: &str, source: io::Error) -> Error {
        source.downcast().map_or_else(|source| Error::Output { name: printable(name), source }, Error::spool)
    }

    fn spool(SpoolError(source): SpoolError) -> Error {
        let name = printable(&format!("a temporary file in {} (see TMPDIR)", std::env::temp_dir().display()));
        Error::Output { name, source }
    }

    pub(crate) fn options(message: impl Into<String>) -> Error {
        Error::Options(message.into())
    }
}

/// An I/O error for data that makes no sense.
pub(crate) fn bad_data(cause: impl ToString) -> io::Error {
    io::Error::new(io::ErrorKind::InvalidData, printable(&cause.to_string()))
}

/// User text without the characters that could steer a terminal.
pub(crate) fn printable(text: &str) -> String {
    let reorders = |character| matches!(character, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    text.chars().filter(|&character| !character.is_control() && !reorders(character)).collect()
}
