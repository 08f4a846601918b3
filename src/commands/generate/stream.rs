//! The puzzles of a seed, by their indices.

use std::collections::{HashMap, VecDeque};
use std::ops::Range;
use std::sync::atomic::AtomicU64;
use std::sync::{Mutex, MutexGuard, PoisonError};

use crate::puzzle::kind::PuzzleKind;
use crate::runtime::{Engine, GridPlaces, Puzzles, SliceRun};
use crate::solver::{Batch, Verdict, needs_boards};
use crate::support::error::{Error, Result};
use crate::tools::Toolbox;
use crate::tools::generator::{Generator, Target, WAVE};

/// Large grids gain nothing from going together, and each takes a while.
const LARGE_IN_CHUNK: u64 = 8;
/// Fewer would leave the lanes mostly empty.
const FIRST_CHUNK: u64 = 128;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Generate<'a> {
    pub kind: PuzzleKind,
    pub target: &'a Target,
    pub seed: u64,
}

impl Generate<'_> {
    /// Fills `places` with `count` puzzles, from the index `start` on.
    pub fn slice(
        self,
        run: &mut SliceRun<'_>,
        (start, count): (u64, usize),
        places: impl GridPlaces,
    ) -> Result<()> {
        self.target.check(self.kind)?;
        let end = start.checked_add(count as u64).ok_or_else(|| Error::options("start is too large"))?;
        let stream = Stream { source: self, indices: start..end, effort: None };
        run.run(None, &stream, places, |batch, _, _, mut places| {
            (0..batch.len()).for_each(|at| places.set(at, batch.puzzle(at)));
            Ok(())
        })
    }
}

/// What the workers tell of their attempts.
#[derive(Debug, Default)]
pub(super) struct Effort {
    /// All so far, for the progress bar. It depends on how the work is split.
    pub made: AtomicU64,
    /// By the first index of a chunk: how many each of its puzzles needed.
    needed: Mutex<HashMap<u64, VecDeque<u64>>>,
}

impl Effort {
    fn needed(&self) -> MutexGuard<'_, HashMap<u64, VecDeque<u64>>> {
        self.needed.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn take_chunk(&self, first: u64) -> VecDeque<u64> {
        self.needed().remove(&first).unwrap_or_default()
    }
}

pub(super) struct Stream<'a> {
    pub source: Generate<'a>,
    pub indices: Range<u64>,
    pub effort: Option<&'a Effort>,
}

impl Stream<'_> {
    pub const ENDLESS: u64 = u64::MAX;
}

impl Puzzles for Stream<'_> {
    fn kind(&self) -> PuzzleKind {
        self.source.kind
    }

    fn indices(&self) -> Range<u64> {
        self.indices.clone()
    }

    fn load(&self, indices: Range<u64>, batch: &mut Batch, tools: &mut Toolbox) -> Result<()> {
        let Generate { kind, target, seed } = self.source;
        let unread = AtomicU64::new(0);
        let attempts = self.effort.map_or(&unread, |effort| &effort.made);
        let made = Generator::new(kind.shape(), target, seed, tools)?.generate(indices.clone(), attempts)?;
        if let Some(effort) = self.effort {
            effort.needed().insert(indices.start, made.iter().map(|made| made.attempts).collect());
        }
        made.iter().for_each(|made| batch.push(made.puzzle.puzzle(), &made.solution, Verdict::UNIQUE));
        Ok(())
    }

    fn are_at_hand(&self) -> bool {
        false
    }

    fn chunk_size(&self, engine: &Engine, next: u64) -> u64 {
        let Range { start, end } = self.indices();
        let target = self.source.target;
        let first_size = if target.rating.is_some() || target.clues.is_some() {
            // It fills its waves with more attempts at fewer puzzles. With small chunks the yield shows early.
            1
        } else if end == Stream::ENDLESS {
            // A few may be enough.
            FIRST_CHUNK
        } else {
            WAVE as u64
        };
        let most = ((next - start) / 4).clamp(first_size, WAVE as u64);
        let most = if needs_boards(self.source.kind) { most.min(LARGE_IN_CHUNK) } else { most };
        (end - start).div_ceil(engine.threads() as u64).min(most)
    }
}
