//! `split`: each record to one of several outputs, by a seeded hash of its class.

use super::dedup::{self, Dedup};
use crate::output::Field;
use crate::puzzle::kind::PuzzleKind;
use crate::report::units::{grouped, percent};
use crate::report::{Fact, ReportData};
use crate::runtime::refuse_pencilmarks;
use crate::runtime::{Command, Emitter, Needs, Puzzles, SliceRun, SolvedChunk, Spec};
use crate::support::error::{Error, Result};
use crate::support::random::Random;
use crate::table::format::Format;
use crate::tools::Toolbox;
use crate::tools::sameness::{Key, Sameness};

pub(super) const NAME: &str = "split";
/// The report has a count for each part: this, and the part's number from 1.
const PART: &str = "part_";

#[derive(Clone, Debug)]
pub(crate) struct Split {
    /// One for each output.
    pub weights: Vec<f64>,
    pub by: Sameness,
    pub seed: u64,
}

pub(super) fn facts(report: &ReportData) -> Vec<Fact> {
    let counts: Vec<u64> =
        (1..).map_while(|part| report.counts.get(&format!("{PART}{part}")).copied()).collect();
    let total = counts.iter().fold(0, |total: u64, &count| total.saturating_add(count));
    let parts: Vec<String> =
        counts.iter().map(|&count| format!("{} ({})", grouped(count), percent(count, total))).collect();
    vec![("parts", if parts.is_empty() { "all empty".to_owned() } else { parts.join(", ") })]
}

impl Split {
    /// Stored splits depend on this, so it must not change.
    fn part(&self, class: Option<Key>) -> usize {
        let Some(class) = class else { return 0 };
        let hash =
            class.iter().fold(self.seed, |hash, &row| Random::of_job(*b"split   ", hash, row.into()).next());
        let mut point = (hash >> 11) as f64 / (1u64 << 53) as f64 * self.weights.iter().sum::<f64>();
        let holds_point = |weight: &f64| {
            point -= weight;
            point < 0.0
        };
        self.weights.iter().position(holds_point).unwrap_or(self.weights.len() - 1)
    }

    /// Each puzzle's part. One that cannot be judged is in the first.
    pub fn slice(&self, run: &mut SliceRun<'_>, puzzles: &dyn Puzzles) -> Result<Vec<usize>> {
        self.check().and_then(|()| self.check_kind(puzzles.kind()))?;
        let classes = Dedup { by: self.by };
        run.collect(classes.goal(), puzzles, |batch, _, tools, parts| {
            for (at, part) in parts.iter_mut().enumerate() {
                *part = self.part(self.by.key(batch, at, tools)?);
            }
            Ok(())
        })
    }
}

impl Command for Split {
    fn spec(&self) -> Spec {
        Spec { seed: Some(self.seed), ..Spec::named(NAME) }
    }

    fn check(&self) -> Result<()> {
        if self.weights.len() < 2 {
            Err(Error::options("a split needs at least two parts"))
        } else if !self.weights.iter().all(|&weight| weight > 0.0)
            || !self.weights.iter().sum::<f64>().is_finite()
        {
            Err(Error::options("each weight must be a number above 0"))
        } else {
            Ok(())
        }
    }

    fn check_kind(&self, kind: PuzzleKind) -> Result<()> {
        refuse_pencilmarks(NAME, kind).and_then(|()| self.by.check_kind(kind))
    }

    fn default_fields(&self, format: Format) -> &'static [Field] {
        dedup::own_columns(format)
    }

    fn needs(&self, for_fields: Needs) -> Needs {
        Dedup { by: self.by }.needs(for_fields)
    }

    fn rows(&self, chunk: &SolvedChunk<'_>, tools: &mut Toolbox, out: &mut Emitter<'_>) -> Result<()> {
        let mut counts = vec![0; self.weights.len()];
        for record in 0..chunk.len() {
            let part = self.part(Dedup { by: self.by }.key_or_problem(chunk, record, tools, out)?);
            counts[part] += 1;
            out.row_to(part..part + 1, &chunk.row(record))?;
        }
        counts.into_iter().zip(1..).for_each(|(count, part)| out.tally(&format!("{PART}{part}"), count));
        Ok(())
    }
}
