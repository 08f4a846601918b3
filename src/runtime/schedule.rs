//! How a run's work is dealt out. None of this changes a row.

use super::engine::USUAL_CHUNK;
use super::needs::Needs;
use crate::output::Basis;

#[derive(Clone, Copy)]
pub(crate) struct Schedule {
    /// The most puzzles that a chunk should hold.
    pub chunk: usize,
    /// A worker then takes one chunk at a time, since any more would wait while other workers idle.
    pub is_slow_after_solving: bool,
}

impl Schedule {
    pub const USUAL: Schedule = Schedule { chunk: USUAL_CHUNK, is_slow_after_solving: false };

    pub(super) fn for_fields(needs: &Needs) -> Schedule {
        let has = |basis| needs.written.has(basis) || needs.tested.has(basis);
        if has(Basis::Opening) || has(Basis::Explainer) {
            // Small chunks keep the rows coming, and little is left for one worker at the end.
            Schedule { chunk: 256, is_slow_after_solving: true }
        } else if has(Basis::Rating) {
            // Each rung ends with a few puzzles alone in the lanes, once for each chunk.
            Schedule { chunk: 4 * USUAL_CHUNK, is_slow_after_solving: true }
        } else {
            Schedule { is_slow_after_solving: has(Basis::Trace) || has(Basis::Difficulty), ..Schedule::USUAL }
        }
    }

    pub fn slow_after_solving(self) -> Schedule {
        Schedule { is_slow_after_solving: true, ..self }
    }
}
