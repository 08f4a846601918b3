//! `dedup`: the first of each set of puzzles that are the same, less those that are held out.

use crate::output::Field;
use crate::puzzle::kind::PuzzleKind;
use crate::report::Stats;
use crate::report::units::grouped;
use crate::report::{Fact, ReportData};
use crate::runtime::refuse_pencilmarks;
use crate::runtime::{
    Command, Emitter, Needs, Puzzles, Route, Router, SideInputs, SliceRun, SolvedChunk, Spec,
};
use crate::solver::Goal;
use crate::support::error::{Error, Result};
use crate::table::format::Format;
use crate::tools::Toolbox;
use crate::tools::sameness::{Key, Occurrence, Sameness, Seen};

pub(super) const NAME: &str = "dedup";
const KEPT: &str = "kept";
const DUPLICATES: &str = "duplicates";
const LEAKS: &str = "leaks";
const UNJUDGED: &str = "unjudged";

/// Its side inputs hold the puzzles whose twins are dropped.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Dedup {
    pub by: Sameness,
}

pub(super) fn facts(report: &ReportData) -> Vec<Fact> {
    let [kept, unjudged, duplicates, leaks] =
        [KEPT, UNJUDGED, DUPLICATES, LEAKS].map(|name| grouped(report.count(name)));
    vec![
        ("kept", format!("{kept}, of which {unjudged} could not be judged")),
        ("dropped", format!("{duplicates} as duplicates, {leaks} as leaks from --against")),
    ]
}

/// The default fields of the commands that only pick records.
pub(super) fn own_columns(format: Format) -> &'static [Field] {
    if format.has_named_columns() { &[] } else { &[Field::Puzzle] }
}

/// Sees every key in order.
#[derive(Default)]
pub(super) struct Sieve {
    seen: Seen,
    firsts: u64,
    unjudged: u64,
    duplicates: u64,
    leaks: u64,
}

impl Sieve {
    /// Holds out all that it has seen, and starts counting afresh.
    fn hold_out(mut self) -> Sieve {
        self.seen.hold_out_all();
        Sieve { seen: self.seen, ..Sieve::default() }
    }

    /// The places of those that it keeps.
    pub fn sift(&mut self, keys: &[Option<Key>]) -> Result<Vec<usize>> {
        let mut kept = Vec::new();
        for (place, key) in keys.iter().enumerate() {
            if self.keeps(key.as_deref().map(bytemuck::cast_slice))? {
                kept.push(place);
            }
        }
        Ok(kept)
    }

    /// A puzzle that has no key cannot be judged, and is kept.
    fn keeps(&mut self, key: Option<&[u8]>) -> Result<bool> {
        let (count, is_kept) = match key.map(|key| self.seen.sight(key)).transpose()? {
            None => (&mut self.unjudged, true),
            Some(Occurrence::First) => (&mut self.firsts, true),
            Some(Occurrence::Duplicate) => (&mut self.duplicates, false),
            Some(Occurrence::Leak) => (&mut self.leaks, false),
        };
        *count += 1;
        Ok(is_kept)
    }
}

impl Router for Sieve {
    fn route(&mut self, key: &[u8]) -> Result<Route> {
        let is_kept = self.keeps(Some(key).filter(|key| !key.is_empty()))?;
        Ok(if is_kept { Route::Write(0) } else { Route::Drop })
    }

    fn tally(&self, stats: &mut Stats) {
        stats.add(KEPT, self.firsts + self.unjudged);
        stats.add(DUPLICATES, self.duplicates);
        stats.add(LEAKS, self.leaks);
        stats.add(UNJUDGED, self.unjudged);
    }
}

impl Dedup {
    pub(super) fn goal(self) -> Option<Goal> {
        (self.by == Sameness::Grid).then_some(Goal::UNIQUENESS)
    }

    pub(super) fn key_or_problem(
        self,
        chunk: &SolvedChunk<'_>,
        record: usize,
        tools: &mut Toolbox,
        out: &mut Emitter<'_>,
    ) -> Result<Option<Key>> {
        let is_damaged = chunk.records.flaw(record).is_some();
        let key = if is_damaged { None } else { self.by.key(chunk.batch, record, tools)? };
        if key.is_none() {
            out.problem(chunk.line(record), || format!("cannot be compared: {}", chunk.cause(record)));
        }
        Ok(key)
    }

    fn keys(self, run: &mut SliceRun<'_>, puzzles: &dyn Puzzles) -> Result<Vec<Option<Key>>> {
        run.collect(self.goal(), puzzles, |batch, _, tools, keys| {
            for (index, key) in keys.iter_mut().enumerate() {
                *key = self.by.key(batch, index, tools)?;
            }
            Ok(())
        })
    }

    /// Those of puzzles that are held out from others of this kind.
    pub fn held_out_keys(
        self,
        run: &mut SliceRun<'_>,
        against: &dyn Puzzles,
        kind: PuzzleKind,
    ) -> Result<Vec<Option<Key>>> {
        self.check_kind(kind)?;
        if against.kind() != kind && !against.indices().is_empty() {
            let theirs = against.kind();
            return Err(Error::Options(format!(
                "the puzzles are {kind}, and those to hold out are {theirs}"
            )));
        }
        self.keys(run, against)
    }

    /// The indices to keep.
    pub fn slice(
        self,
        run: &mut SliceRun<'_>,
        puzzles: &dyn Puzzles,
        against: &dyn Puzzles,
    ) -> Result<Vec<usize>> {
        if puzzles.indices().is_empty() {
            return self.check_kind(puzzles.kind()).map(|()| Vec::new());
        }
        let mut sieve = Sieve::default();
        sieve.sift(&self.held_out_keys(run, against, puzzles.kind())?)?;
        sieve.hold_out().sift(&self.keys(run, puzzles)?)
    }
}

impl Command for Dedup {
    fn spec(&self) -> Spec {
        let reason = "it needs the whole set, since a puzzle's twin may lie in any shard. \
            Shard the other jobs, and run dedup once on their joined output";
        Spec { unshardable: Some(reason), ..Spec::named(NAME) }
    }

    fn check_kind(&self, kind: PuzzleKind) -> Result<()> {
        refuse_pencilmarks(NAME, kind).and_then(|()| self.by.check_kind(kind))
    }

    fn default_fields(&self, format: Format) -> &'static [Field] {
        own_columns(format)
    }

    fn needs(&self, for_fields: Needs) -> Needs {
        Needs { goal: for_fields.goal.or(self.goal()), ..for_fields }
    }

    fn rows(&self, chunk: &SolvedChunk<'_>, tools: &mut Toolbox, out: &mut Emitter<'_>) -> Result<()> {
        for record in 0..chunk.len() {
            let key = self.key_or_problem(chunk, record, tools, out)?;
            out.keyed_row(bytemuck::cast_slice(key.as_deref().unwrap_or_default()), &chunk.row(record))?;
        }
        Ok(())
    }

    fn router(&self, side: &mut dyn SideInputs) -> Result<Option<Box<dyn Router>>> {
        let mut sieve = Sieve::default();
        side.read(self, &mut sieve)?;
        Ok(Some(Box::new(sieve.hold_out())))
    }
}
