//! What the workers must work out. A field is computed only when it is asked for.

use super::derived::Derivations;
use super::engine::USUAL_CHUNK;
use crate::input::Wants;
use crate::output::{Basis, Field};
use crate::puzzle::kind::PuzzleKind;
use crate::solver::Goal;

const SLOW_CHUNK: usize = 256;

#[derive(Clone, Copy)]
pub(crate) struct Needs {
    pub kind: PuzzleKind,
    /// `None` if nothing has to be solved.
    pub goal: Option<Goal>,
    /// What is worked out for each record, and what the command works out for the grids that it makes.
    pub derived: Derivations,
    pub deferred: Derivations,
    /// A shard must then count the records before its part.
    pub index: bool,
    pub wants: Wants,
    /// The most puzzles that a chunk should hold.
    pub chunk: usize,
    /// A worker then takes one chunk at a time, since any more would wait while other workers idle.
    pub is_slow_after_solving: bool,
}

impl Needs {
    pub fn solving(kind: PuzzleKind, goal: Option<Goal>) -> Needs {
        Needs {
            kind,
            goal,
            derived: Derivations::default(),
            deferred: Derivations::default(),
            index: false,
            wants: Wants::default(),
            chunk: USUAL_CHUNK,
            is_slow_after_solving: false,
        }
    }

    /// `tested` are the fields that pick or group the records.
    pub(super) fn for_fields(kind: PuzzleKind, written: &[Field], tested: &[Field]) -> Needs {
        // A line that is only written can be corrected later, but not one that is tested.
        let derived = Derivations::of(written.iter().copied());
        let index = tested.contains(&Field::Line);
        let needs = Needs { derived, index, ..Needs::solving(kind, None) };
        written.iter().chain(tested).fold(needs, |needs, field| {
            let judged = Needs { goal: Some(needs.goal_or_uniqueness()), ..needs };
            match field.spec().basis {
                // The commands that have the last three work them out themselves.
                Basis::Puzzle
                | Basis::Place
                | Basis::Canonical
                | Basis::Candidates
                | Basis::Count
                | Basis::Finding
                | Basis::Score => needs,
                Basis::Index => Needs { index: true, ..needs },
                Basis::Status | Basis::Effort => judged,
                Basis::SmallestSolution => Needs { goal: Some(Goal::ANSWER), ..needs },
                Basis::Trace => Needs { goal: Some(Goal::ANSWER), is_slow_after_solving: true, ..needs },
                Basis::Difficulty => Needs { is_slow_after_solving: true, ..judged },
                // Small chunks keep the rows coming, and little is left for one worker at the end.
                Basis::Explainer => Needs { chunk: SLOW_CHUNK, is_slow_after_solving: true, ..judged },
                // Each rung ends with a few puzzles alone in the lanes, once for each chunk.
                Basis::Rating if needs.chunk == SLOW_CHUNK => judged,
                Basis::Rating => Needs { chunk: 4 * USUAL_CHUNK, is_slow_after_solving: true, ..judged },
            }
        })
    }

    /// For a command that makes other puzzles of its records, by their indices.
    pub fn for_new_puzzles(self) -> Needs {
        let wants = Wants { keeps_solutions: true, ..self.wants };
        Needs { derived: Derivations::default(), deferred: self.derived, index: true, wants, ..self }
    }

    pub fn goal_or_uniqueness(&self) -> Goal {
        self.goal.unwrap_or(Goal::UNIQUENESS)
    }
}
