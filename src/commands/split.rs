//! `split`: each record to one of several outputs, by a seeded hash of its class or its group.

use super::dedup::{self, Dedup};
use crate::output::Field;
use crate::puzzle::kind::PuzzleKind;
use crate::report::units::{grouped, percent};
use crate::report::{Fact, ReportData};
use crate::runtime::refuse_pencilmarks;
use crate::runtime::{Command, Emitter, Needs, Puzzles, SliceRun, SolvedChunk, Spec, with_text};
use crate::support::error::{Error, Result};
use crate::support::random::Random;
#[cfg(feature = "python")]
use crate::table::columns::{Kind, Value};
use crate::table::format::Format;
use crate::tools::Toolbox;
use crate::tools::sameness::{Key, Sameness};

pub(super) const NAME: &str = "split";
/// The report has a count for each part: this, and the part's number from 1.
const PART: &str = "part_";

/// Which records never part.
#[derive(Clone, Debug)]
#[cfg_attr(not(feature = "cli"), allow(dead_code))]
pub(crate) enum Together {
    Same(Sameness),
    /// Those with one value of this field or column.
    Group(String),
}

#[derive(Clone, Debug)]
#[cfg_attr(not(feature = "cli"), allow(dead_code))]
pub(crate) struct Split {
    pub parts: Parts,
    pub by: Together,
}

/// Gives each key its part.
#[derive(Clone, Debug)]
pub(crate) struct Parts {
    /// One for each output.
    pub weights: Vec<f64>,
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

/// Stored splits depend on this, so it must not change. A whole number is the same with `.0` behind it, which
/// pandas adds to a column that has a gap.
fn key_of_group(text: &str) -> Key {
    let is_whole = |digits: &&str| digits.parse::<i128>().is_ok();
    text.strip_suffix(".0").filter(is_whole).unwrap_or(text).bytes().map(u32::from).collect()
}

fn group_or_problem(
    chunk: &SolvedChunk<'_>,
    record: usize,
    name: &str,
    out: &mut Emitter<'_>,
) -> Option<Key> {
    let row = chunk.row(record);
    let key = chunk.with_group(0, (record, &row), |value| with_text(value, |text| text.map(key_of_group)));
    if chunk.records.flaw(record).is_some() {
        chunk.complain(record, out);
    } else if key.is_none() {
        out.problem(row.line, || format!("has no value for {name:?}, and so no group"));
    }
    key
}

impl Parts {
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
    pub fn of_puzzles(
        &self,
        run: &mut SliceRun<'_>,
        puzzles: &dyn Puzzles,
        by: Sameness,
    ) -> Result<Vec<usize>> {
        self.check().and_then(|()| check_kind(by, puzzles.kind()))?;
        run.collect(Dedup { by }.goal(), puzzles, |batch, _, tools, parts| {
            for (at, part) in parts.iter_mut().enumerate() {
                *part = self.part(by.key(batch, at, tools)?);
            }
            Ok(())
        })
    }

    /// The part of each of these groups.
    #[cfg(feature = "python")]
    pub fn of_groups(&self, groups: &[String]) -> Result<Vec<usize>> {
        self.check()?;
        let part = |(index, group): (usize, &String)| {
            let key = with_text(Value::User(Kind::Text, group.as_bytes()), |text| text.map(key_of_group));
            let key = key.ok_or_else(|| Error::Options(format!("puzzle {index} has no group")))?;
            Ok(self.part(Some(key)))
        };
        groups.iter().enumerate().map(part).collect()
    }
}

fn check_kind(by: Sameness, kind: PuzzleKind) -> Result<()> {
    refuse_pencilmarks(NAME, kind).and_then(|()| by.check_kind(kind))
}

impl Command for Split {
    fn spec(&self) -> Spec {
        Spec { seed: Some(self.parts.seed), ..Spec::named(NAME) }
    }

    fn check(&self) -> Result<()> {
        self.parts.check()
    }

    fn check_kind(&self, kind: PuzzleKind) -> Result<()> {
        let Together::Same(by) = self.by else { return Ok(()) };
        check_kind(by, kind)
    }

    fn default_fields(&self, format: Format) -> &'static [Field] {
        dedup::own_columns(format)
    }

    fn needs(&self, for_fields: Needs) -> Needs {
        let Together::Same(by) = self.by else { return for_fields };
        Dedup { by }.needs(for_fields)
    }

    fn groupings(&self) -> Vec<&str> {
        if let Together::Group(name) = &self.by { vec![name] } else { Vec::new() }
    }

    fn rows(&self, chunk: &SolvedChunk<'_>, tools: &mut Toolbox, out: &mut Emitter<'_>) -> Result<()> {
        let mut counts = vec![0; self.parts.weights.len()];
        for record in 0..chunk.len() {
            let part = self.parts.part(match &self.by {
                &Together::Same(by) => Dedup { by }.key_or_problem(chunk, record, tools, out)?,
                Together::Group(name) => group_or_problem(chunk, record, name, out),
            });
            counts[part] += 1;
            out.row_to(part..part + 1, &chunk.row(record))?;
        }
        counts.into_iter().zip(1..).for_each(|(count, part)| out.tally(&format!("{PART}{part}"), count));
        Ok(())
    }
}
