//! Where the solvers of a race run on one file: it writes their puzzles, and judges each run.

use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::time::Duration;

use tempfile::TempDir;

use super::answers::Answers;
use super::corpus::Corpus;
use super::judge::{Fault, Share, first_fault};
use super::peer::Peer;
use super::process::{self, Core, Ending, Limits};
use super::timing::Timing;
use crate::support::cancel::Cancel;
use crate::support::error::{Error, Result};

/// A peer may print a drawing and some figures for each puzzle, but must not fill the disk.
const MOST_PRINTED_FOR_A_CELL: usize = 64;
const MOST_PRINTED_BESIDES: usize = 16 << 20;
const LONGEST_COMPLAINT: usize = 200;

pub(super) struct Track<'a> {
    pub corpus: &'a Corpus,
    reference: &'a Answers,
    folder: TempDir,
    core: Core,
    cancel: &'a Cancel,
}

pub(super) enum Lap {
    Right(Timing),
    Wrong(Timing, Fault),
    Crashed(Fault),
    /// It had to be stopped.
    Hung(Fault),
}

fn in_temporary_folder(error: io::Error) -> Error {
    Error::output(&format!("a temporary file in {} (see TMPDIR)", std::env::temp_dir().display()), error)
}

impl<'a> Track<'a> {
    pub fn new(corpus: &'a Corpus, reference: &'a Answers, cancel: &'a Cancel) -> Result<Track<'a>> {
        let folder = tempfile::tempdir().map_err(in_temporary_folder)?;
        Ok(Track { corpus, reference, folder, core: Core::current(), cancel })
    }

    pub fn lap(&self, peer: &Peer, share: Share, timeout: Duration) -> Result<Lap> {
        let ending = self.run(peer, share, timeout).map_err(in_temporary_folder)?;
        self.cancel.check()?;
        let read = |name: &str| std::fs::read(self.folder.path().join(name)).map_err(in_temporary_folder);
        let fault = first_fault(&read("output")?, self.corpus, self.reference, share);
        let last = self.corpus.pick(share.sample - 1, share.sample);
        let because =
            |cause: String| Fault { index: fault.as_ref().map_or(last, |fault| fault.index), cause };
        // Many solvers, ours too, exit with 1 if a puzzle has no solution.
        let has_unsolvable = || share.indices(self.corpus).any(|index| self.reference.get(index).1.is_none());
        Ok(match ending {
            Ending::Exited(status, timing)
                if status.success() || status.code() == Some(1) && has_unsolvable() =>
            {
                fault.map_or(Lap::Right(timing), |fault| Lap::Wrong(timing, fault))
            }
            Ending::Exited(status, _) => {
                let errors = read("errors")?;
                let errors = String::from_utf8_lossy(&errors);
                let complaint =
                    errors.trim().lines().last().map(|line| format!(": {line:.LONGEST_COMPLAINT$}"));
                Lap::Crashed(because(format!("it crashed ({status}){}", complaint.unwrap_or_default())))
            }
            Ending::NotStarted(error) => Lap::Crashed(because(format!("it could not be started: {error}"))),
            Ending::TooSlow => Lap::Hung(because(format!("it passed the timeout of {timeout:?}"))),
            Ending::TooMuchOutput => Lap::Hung(because("it printed far more than its answers".to_owned())),
            Ending::Cancelled => return Err(Error::Interrupted),
        })
    }

    fn run(&self, peer: &Peer, share: Share, time: Duration) -> io::Result<Ending> {
        // Each file is made anew, since a peer may have changed it, and emptying one makes ext4 write it out.
        let create = |name: &str| {
            let path = self.folder.path().join(name);
            drop(std::fs::remove_file(&path));
            File::create_new(path)
        };
        let mut lines = Vec::new();
        for index in Share::once(share.sample).indices(self.corpus) {
            writeln!(lines, "{}", self.corpus.held.get(index))?;
        }
        let mut puzzles = BufWriter::with_capacity(1 << 20, create("puzzles.txt")?);
        (0..share.copies).try_for_each(|_| puzzles.write_all(&lines))?;
        drop(puzzles.into_inner()?);

        let cells = share.puzzles() * self.corpus.held.kind().cells();
        let printed = (MOST_PRINTED_BESIDES + MOST_PRINTED_FOR_A_CELL * cells) as u64;
        let command = peer.command(&self.folder.path().join("puzzles.txt"))?;
        let files = [&create("output")?, &create("errors")?];
        process::run(command, files, (self.core, Limits { time, printed }), self.cancel)
    }
}
