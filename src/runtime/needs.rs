//! What the workers must work out. A field is computed only when it is asked for.

use super::engine::USUAL_CHUNK;
use crate::input::Wants;
use crate::output::{Basis, Field};
use crate::solver::Goal;

#[derive(Clone, Copy)]
pub(crate) struct Needs {
    /// `None` if nothing has to be solved.
    pub goal: Option<Goal>,
    pub rating: bool,
    pub canonical: bool,
    /// A shard must then count the records before its part.
    pub index: bool,
    pub wants: Wants,
    /// The most puzzles that a chunk should hold.
    pub chunk: usize,
    /// A worker then takes one chunk at a time, since any more would wait while other workers idle.
    pub is_slow_after_solving: bool,
}

impl Needs {
    pub fn solving(goal: Option<Goal>) -> Needs {
        Needs {
            goal,
            rating: false,
            canonical: false,
            index: false,
            wants: Wants::default(),
            chunk: USUAL_CHUNK,
            is_slow_after_solving: false,
        }
    }

    pub fn for_fields(fields: impl IntoIterator<Item = Field>) -> Needs {
        fields.into_iter().fold(Needs::solving(None), |needs, field| {
            let judged = Needs { goal: Some(needs.goal_or_uniqueness()), ..needs };
            match field.spec().basis {
                // The commands that have the last two work them out themselves.
                Basis::Puzzle | Basis::Place | Basis::Count | Basis::Finding => needs,
                Basis::Index => Needs { index: true, ..needs },
                Basis::Status | Basis::Effort => judged,
                Basis::SmallestSolution => Needs { goal: Some(Goal::ANSWER), ..needs },
                // Each rung ends with a few puzzles alone in the lanes, once for each chunk.
                Basis::Rating => {
                    Needs { rating: true, chunk: 4 * USUAL_CHUNK, is_slow_after_solving: true, ..judged }
                }
                Basis::Canonical => Needs { canonical: true, ..needs },
            }
        })
    }

    pub fn goal_or_uniqueness(&self) -> Goal {
        self.goal.unwrap_or(Goal::UNIQUENESS)
    }
}
