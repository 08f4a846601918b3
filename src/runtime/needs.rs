//! What the workers must work out. A field is computed only when it is asked for.

use crate::input::Wants;
use crate::output::{Basis, Field, Fields, Solving};
use crate::puzzle::kind::PuzzleKind;
use crate::solver::Goal;

#[derive(Clone, Copy)]
pub(crate) struct Needs {
    pub kind: PuzzleKind,
    /// `None` if nothing has to be solved.
    pub goal: Option<Goal>,
    /// The fields of the rows.
    pub written: Fields,
    /// Those that pick or group the records.
    pub tested: Fields,
    /// A shard must then count the records before its part.
    pub index: bool,
    pub wants: Wants,
}

impl Needs {
    pub(super) fn for_fields(kind: PuzzleKind, written: Fields, tested: Fields) -> Needs {
        let goal = match written.solving().max(tested.solving()) {
            Solving::Nothing => None,
            Solving::Uniqueness => Some(Goal::UNIQUENESS),
            Solving::Smallest => Some(Goal::ANSWER),
        };
        // A line that is only written can be corrected later, but not one that is tested.
        let tests_line = tested.iter().any(|field| field == Field::Line);
        let index = tests_line || written.has(Basis::Index) || tested.has(Basis::Index);
        Needs { kind, goal, written, tested, index, wants: Wants::default() }
    }

    /// For a command that makes other puzzles of its records, by their indices, and with the same solutions.
    pub fn for_new_puzzles(self) -> Needs {
        Needs { index: true, wants: Wants { keeps_solutions: true, ..self.wants }, ..self }
    }

    pub fn goal_or_uniqueness(&self) -> Goal {
        self.goal.unwrap_or(Goal::UNIQUENESS)
    }
}
