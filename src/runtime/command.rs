//! What a command tells the runtime.

use std::fmt::Debug;
use std::io;

use super::emitter::Emitter;
use super::needs::Needs;
use super::router::Router;
use super::schedule::Schedule;
use super::solved::SolvedChunk;
use super::spec::Spec;
use crate::input::{Hints, Profile};
use crate::output::Field;
use crate::puzzle::kind::PuzzleKind;
use crate::report::ReportData;
use crate::support::error::{Error, Result};
use crate::table::columns::Value;
use crate::table::format::Format;
use crate::tools::Toolbox;

/// A command that writes rows, with its options.
pub(crate) trait Command: Debug + Sync {
    fn spec(&self) -> Spec;

    /// Refuses options that cannot work, before any input is read.
    fn check(&self) -> Result<()> {
        Ok(())
    }

    /// Refuses a kind of puzzle that it cannot work on, before any row is written.
    fn check_kind(&self, kind: PuzzleKind) -> Result<()> {
        refuse_pencilmarks(self.spec().name, kind)
    }

    /// For a command that makes its own puzzles: what it must say of its options.
    fn warning(&self) -> Option<String> {
        None
    }

    /// For such a command too: the values of a field that its puzzles can have in practice, if those are known.
    fn reach(&self, _field: Field) -> Option<Vec<Value<'static>>> {
        None
    }

    /// Empty for the input's own columns.
    fn default_fields(&self, format: Format) -> &'static [Field];

    /// Adds what the command itself needs to what its fields do.
    fn needs(&self, for_fields: Needs) -> Needs;

    /// Changes the schedule that suits its fields.
    fn schedule(&self, for_fields: Schedule) -> Schedule {
        for_fields
    }

    /// The fields or columns by which it groups its records. See [`SolvedChunk::with_group`].
    fn groupings(&self) -> Vec<&str> {
        Vec::new()
    }

    /// Adds what its options say about reading.
    fn hints(&self, hints: Hints) -> Hints {
        hints
    }

    /// What its counts show to be wrong, once the run is over.
    fn closing_problems(&self, _report: &ReportData) -> Vec<String> {
        Vec::new()
    }

    /// What else they give cause to say.
    fn closing_warning(&self, _report: &ReportData) -> Option<String> {
        None
    }

    /// Refuses an input that it cannot work on.
    fn inspect(&self, _input: &Profile) -> io::Result<()> {
        Ok(())
    }

    /// Runs on a worker, for each chunk, in any order.
    fn rows(&self, chunk: &SolvedChunk<'_>, tools: &mut Toolbox, out: &mut Emitter<'_>) -> Result<()>;

    /// For a command whose rows depend on the rows before them. It may first read the side inputs.
    fn router(&self, _side: &mut dyn SideInputs) -> Result<Option<Box<dyn Router>>> {
        Ok(None)
    }
}

pub(crate) fn refuse_pencilmarks(job: &str, kind: PuzzleKind) -> Result<()> {
    if kind.has_candidates() {
        Err(Error::Options(format!("{job} does not work on pencilmark puzzles")))
    } else {
        Ok(())
    }
}

/// For a job that rearranges puzzles, which would break their rules.
pub(crate) fn refuse_rules(job: &str, kind: PuzzleKind) -> Result<()> {
    if kind.has_rules() {
        Err(Error::Options(format!("{job} does not work on {kind} puzzles")))
    } else {
        Ok(())
    }
}

/// Inputs that a command learns from, and that are not among its records.
pub(crate) trait SideInputs {
    /// Runs `command` over them, and shows `router` each key. No row is written.
    fn read(&mut self, command: &dyn Command, router: &mut dyn Router) -> Result<()>;
}
