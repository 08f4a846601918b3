//! What a command tells the runtime.

use std::fmt::Debug;
use std::io;

use super::emitter::Emitter;
use super::needs::Needs;
use super::router::Router;
use super::solved::SolvedChunk;
use crate::input::{Hints, Profile};
use crate::output::{Basis, Field};
use crate::puzzle::kind::PuzzleKind;
use crate::report::ReportData;
use crate::support::error::{Error, Result};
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

    /// Empty for the input's own columns.
    fn default_fields(&self, format: Format) -> &'static [Field];

    /// Adds what the command itself needs to what its fields do.
    fn needs(&self, for_fields: Needs) -> Needs;

    /// The field or column by which it groups its records. See [`SolvedChunk::push_group`].
    fn grouping(&self) -> Option<&str> {
        None
    }

    /// Adds what its options say about reading.
    fn hints(&self, hints: Hints) -> Hints {
        hints
    }

    /// What its counts give cause to say, once the run is over.
    fn closing_warnings(&self, _report: &ReportData) -> Vec<String> {
        Vec::new()
    }

    /// Refuses an input that it cannot work on, or gives a warning about it.
    fn inspect(&self, _input: &Profile) -> io::Result<Option<String>> {
        Ok(None)
    }

    /// Runs on a worker, for each chunk, in any order.
    fn rows(&self, chunk: &SolvedChunk<'_>, tools: &mut Toolbox, out: &mut Emitter<'_>) -> Result<()>;

    /// For a command whose rows depend on the rows before them. It may first read the side inputs.
    fn router(&self, _side: &mut dyn SideInputs) -> Result<Option<Box<dyn Router>>> {
        Ok(None)
    }
}

pub(crate) fn refuse_pencilmarks(job: &str, kind: PuzzleKind) -> Result<()> {
    if kind.is_pencilmarks() {
        Err(Error::Options(format!("{job} does not work on pencilmark puzzles")))
    } else {
        Ok(())
    }
}

/// Inputs that a command learns from, and that are not among its records.
pub(crate) trait SideInputs {
    /// Runs `command` over them, and shows `router` each key. No row is written.
    fn read(&mut self, command: &dyn Command, router: &mut dyn Router) -> Result<()>;
}

#[derive(Clone, Copy)]
pub(crate) struct Spec {
    /// On the command line, and as a report's `kind`.
    pub name: &'static str,
    /// The flag that changes which fields it has, for messages.
    pub flag: Option<&'static str>,
    pub seed: Option<u64>,
    /// Fields that it has and most commands lack.
    pub adds: &'static [Basis],
    /// Fields that it lacks and most commands have.
    pub lacks: &'static [Basis],
    /// Its rows hold other grids than its records, so the input's own grids must not be kept.
    pub changes_grids: bool,
    /// Its stored solutions are a model's.
    pub takes_predictions: bool,
    /// Why it cannot be sharded, if it cannot.
    pub unshardable: Option<&'static str>,
}

impl Spec {
    pub const fn named(name: &'static str) -> Spec {
        Spec {
            name,
            flag: None,
            seed: None,
            adds: &[],
            lacks: &[],
            changes_grids: false,
            takes_predictions: false,
            unshardable: None,
        }
    }

    pub fn has(&self, field: Field) -> bool {
        match field.spec().basis {
            basis @ (Basis::Count | Basis::Finding | Basis::Score) => self.adds.contains(&basis),
            basis @ (Basis::Puzzle
            | Basis::Index
            | Basis::Place
            | Basis::Status
            | Basis::SmallestSolution
            | Basis::Effort
            | Basis::Rating
            | Basis::Canonical
            | Basis::Candidates
            | Basis::Difficulty
            | Basis::Explainer
            | Basis::Trace) => !self.lacks.contains(&basis),
        }
    }
}
