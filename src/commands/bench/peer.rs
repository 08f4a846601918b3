//! A solver that is another program.

use std::ffi::{OsStr, OsString};
use std::fs::File;
use std::io;
use std::path::Path;
use std::process::{Command, Stdio};
use std::str::FromStr;

const FILE_MARK: &str = "{}";

#[derive(Clone, Debug)]
pub(crate) struct Peer {
    pub name: String,
    program: OsString,
    arguments: Vec<String>,
}

impl FromStr for Peer {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Peer, Self::Err> {
        const FORM: &str = "write a name and a command, as in 'mine=./solver {}'";
        let (name, command) = text.split_once('=').ok_or(FORM)?;
        let mut words =
            shlex::split(command).ok_or("its command has a quote that is not closed")?.into_iter();
        let name = name.trim().to_owned();
        // Such an `=` belongs to a flag of a command that has no name.
        if name.is_empty() || name.contains(" -") || name.contains(FILE_MARK) {
            return Err(FORM);
        }
        Ok(Peer { name, program: words.next().ok_or(FORM)?.into(), arguments: words.collect() })
    }
}

impl Peer {
    /// This program, run with these arguments and then the file.
    pub(super) fn ours(name: String, mut arguments: Vec<String>) -> io::Result<Peer> {
        arguments.push(FILE_MARK.to_owned());
        Ok(Peer { name, program: std::env::current_exe()?.into(), arguments })
    }

    /// The puzzles go where its arguments say, or else to its standard input.
    pub(super) fn command(&self, puzzles: &Path) -> io::Result<Command> {
        let mut command = Command::new(&self.program);
        for argument in &self.arguments {
            let pieces: Vec<&OsStr> = argument.split(FILE_MARK).map(OsStr::new).collect();
            command.arg(pieces.join(puzzles.as_os_str()));
        }
        let takes_file = self.arguments.iter().any(|argument| argument.contains(FILE_MARK));
        command.stdin(if takes_file { Stdio::null() } else { File::open(puzzles)?.into() });
        Ok(command)
    }
}
