//! How a person could solve a puzzle, step by step.

/// A puzzle's solving trace. Both arrays are in cell order, and have 0 for a given.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Trace {
    /// The step that fills each cell, from 1. One step may fill several.
    pub steps: [u8; 81],
    /// The hardest technique since the step before: 1 for naked singles, 2 for hidden singles, 3 for
    /// locked candidates, 4 for subsets, and 5 for a guess.
    pub techniques: [u8; 81],
}
