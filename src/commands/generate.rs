//! `generate`: new puzzles that have exactly one solution.
#![cfg_attr(not(feature = "cli"), allow(dead_code))]

use std::ops::Range;
use std::sync::atomic::{AtomicU64, Ordering};

use super::remade;
use crate::output::{Basis, Field, Sink};
use crate::puzzle::kind::PuzzleKind;
use crate::report::units::counted;
use crate::report::{Fact, ReportData};
use crate::runtime::{
    Command, Emitter, Engine, GridPlaces, Needs, Observer, Outcome, Output, Progress, Puzzles, Run, SliceRun,
    SolvedChunk, Spec,
};
use crate::solver::{Batch, Verdict, needs_boards};
use crate::support::error::{Error, Result};
use crate::table::format::Format;
use crate::tools::Toolbox;
use crate::tools::generator::{Generator, Target, WAVE};

pub(super) const NAME: &str = "generate";
pub(super) const SPEC: Spec = Spec { lacks: &[Basis::Place, Basis::Effort], ..Spec::named(NAME) };
/// Large grids gain nothing from going together, and each takes a while.
const LARGE_IN_CHUNK: u64 = 8;
const ATTEMPTS: &str = "attempts";

#[derive(Clone, Copy, Debug)]
pub(crate) struct Generate<'a> {
    pub kind: PuzzleKind,
    pub target: &'a Target,
    pub seed: u64,
}

pub(super) fn facts(report: &ReportData) -> Vec<Fact> {
    let attempts = report.count(ATTEMPTS);
    let for_each = attempts as f64 / report.puzzles.max(1) as f64;
    vec![("yield", format!("1 in {for_each:.1}, from {}", counted(attempts, "attempt")))]
}

impl Command for Generate<'_> {
    fn spec(&self) -> Spec {
        Spec { seed: Some(self.seed), ..SPEC }
    }

    fn check(&self) -> Result<()> {
        self.target.check(self.kind)
    }

    fn warning(&self) -> Option<String> {
        self.target.shortfall(self.kind)
    }

    fn default_fields(&self, format: Format) -> &'static [Field] {
        remade::default_fields(format)
    }

    /// Its puzzles come with their solutions.
    fn needs(&self, for_fields: Needs) -> Needs {
        Needs { goal: None, ..for_fields }
    }

    fn rows(&self, chunk: &SolvedChunk<'_>, _: &mut Toolbox, out: &mut Emitter<'_>) -> Result<()> {
        (0..chunk.len()).try_for_each(|record| out.row(&chunk.row(record)))
    }
}

impl<'a> Generate<'a> {
    fn puzzles(self, indices: Range<u64>) -> Generated<'a> {
        Generated {
            command: self,
            indices,
            attempts_made: AtomicU64::new(0),
            attempts_needed: AtomicU64::new(0),
        }
    }

    /// Writes the run's share of the first `count` puzzles.
    pub fn write(self, run: Run<'_>, count: u64) -> Outcome {
        let Run { engine, shard, outputs, observer } = run;
        let puzzles = self.puzzles(shard.map_or(0..count, |shard| shard.part_of(count)));
        let observer = &mut WithAttempts(observer, &puzzles.attempts_made);
        let outputs = outputs
            .into_iter()
            .map(|Output { request, sink }| Output {
                request,
                sink: Sink { stream: sink.stream, file: sink.file },
            })
            .collect();
        let mut outcome = Run { engine, shard, outputs, observer }.make(&self, &puzzles);
        outcome.report.counts.insert(ATTEMPTS.to_owned(), puzzles.attempts_needed.into_inner());
        outcome
    }

    /// Fills `places` with `count` puzzles, from the index `start` on.
    pub fn slice(
        self,
        run: &mut SliceRun<'_>,
        (start, count): (u64, usize),
        places: impl GridPlaces,
    ) -> Result<()> {
        self.check()?;
        let end = start.checked_add(count as u64).ok_or_else(|| Error::options("start is too large"))?;
        run.run(None, &self.puzzles(start..end), places, |batch, _, _, mut places| {
            (0..batch.len()).for_each(|at| places.set(at, batch.puzzle(at)));
            Ok(())
        })
    }
}

struct Generated<'a> {
    command: Generate<'a>,
    indices: Range<u64>,
    /// All so far, for the progress bar. It depends on how the work is split.
    attempts_made: AtomicU64,
    /// Those up to each puzzle's first success, for the report.
    attempts_needed: AtomicU64,
}

impl Puzzles for Generated<'_> {
    fn kind(&self) -> PuzzleKind {
        self.command.kind
    }

    fn indices(&self) -> Range<u64> {
        self.indices.clone()
    }

    fn load(&self, indices: Range<u64>, batch: &mut Batch, tools: &mut Toolbox) -> Result<()> {
        let made = Generator::new(self.command.kind.shape(), self.command.target, self.command.seed, tools)?
            .generate(indices, &self.attempts_made)?;
        self.attempts_needed.fetch_add(made.iter().map(|made| made.attempts).sum(), Ordering::Relaxed);
        made.iter().for_each(|made| batch.push(made.puzzle.puzzle(), &made.solution, Verdict::UNIQUE));
        Ok(())
    }

    fn are_at_hand(&self) -> bool {
        false
    }

    fn chunk_size(&self, engine: &Engine, next: u64) -> u64 {
        // A choosy target fills its waves with more attempts at fewer puzzles, so the first chunks
        // are small, and the yield shows early.
        let Range { start, end } = self.indices();
        let target = self.command.target;
        let is_choosy = target.rating.is_some() || target.clues.is_some();
        let most = if is_choosy { ((next - start) / 4).clamp(1, WAVE as u64) } else { WAVE as u64 };
        let most = if needs_boards(self.command.kind) { most.min(LARGE_IN_CHUNK) } else { most };
        (end - start).div_ceil(engine.threads() as u64).min(most)
    }
}

/// Adds the count of attempts to the progress that an observer hears.
struct WithAttempts<'a>(&'a mut dyn Observer, &'a AtomicU64);

impl Observer for WithAttempts<'_> {
    fn message(&mut self, text: &str) {
        self.0.message(text);
    }

    fn progress(&mut self, progress: Progress) -> Result<()> {
        self.0.progress(Progress { attempts: self.1.load(Ordering::Relaxed), ..progress })
    }
}
