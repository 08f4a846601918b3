//! `solve`: the answer to every puzzle.

use std::time::Duration;

use crate::output::{Basis, Field};
use crate::puzzle::kind::PuzzleKind;
use crate::report::ReportData;
use crate::runtime::{Command, Emitter, Needs, Places, Puzzles, SliceRun, SolvedChunk, Spec};
use crate::solver::{Batch, Goal};
use crate::support::error::Result;
use crate::table::format::Format;
use crate::tools::Toolbox;

const NAME: &str = "solve";

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Solve {
    /// Stop at whichever solution comes first.
    pub any: bool,
    pub timeout: Option<Duration>,
}

impl Command for Solve {
    fn spec(&self) -> Spec {
        let spec = Spec::named(NAME);
        if self.any {
            Spec {
                flag: Some("--any"),
                lacks: &[Basis::Rating, Basis::Difficulty, Basis::Opening, Basis::Explainer, Basis::Trace],
                ..spec
            }
        } else {
            spec
        }
    }

    fn check_kind(&self, _: PuzzleKind) -> Result<()> {
        Ok(())
    }

    fn default_fields(&self, format: Format) -> &'static [Field] {
        if format.has_named_columns() {
            &[Field::Puzzle, Field::Solution, Field::Status]
        } else {
            &[Field::Solution]
        }
    }

    fn needs(&self, for_fields: Needs) -> Needs {
        let goal = if self.any { Goal::solve(true, None) } else { for_fields.goal_or_uniqueness() };
        Needs { goal: Some(Goal { timeout: self.timeout, ..goal }), ..for_fields }
    }

    fn rows(&self, chunk: &SolvedChunk<'_>, _: &mut Toolbox, out: &mut Emitter<'_>) -> Result<()> {
        let is_plain = out.takes_answers();
        let mut record = 0;
        while record < chunk.len() {
            let written = if is_plain { out.answers(chunk.batch, record) } else { 0 };
            if written > 0 {
                record += written;
                continue;
            }
            let row = chunk.row(record);
            if row.solution.is_none() {
                chunk.complain(record, out);
            }
            out.row(&row)?;
            record += 1;
        }
        Ok(())
    }
}

impl Solve {
    /// `store` puts the answers of a batch in their places.
    pub fn slice<P: Places>(
        self,
        run: &mut SliceRun<'_>,
        puzzles: &dyn Puzzles,
        places: P,
        store: impl Fn(&Batch, P) + Sync,
    ) -> Result<ReportData> {
        run.run_and_report(
            (NAME, Goal::solve(self.any, self.timeout)),
            puzzles,
            places,
            |batch, _, _, places| {
                store(batch, places);
                Ok(())
            },
        )
    }
}
