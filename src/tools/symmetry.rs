//! Symmetries of a pattern of clues.

use std::ops::RangeInclusive;

use crate::puzzle::shape::Shape;
use crate::support::named_enum::named_enum;

named_enum! {
    /// A symmetry of a puzzle's pattern of clues.
    #[derive(Default)]
    pub enum Symmetry {
        /// No constraint.
        #[default]
        None = "none",
        /// A half turn.
        Rotate180 = "rotate180",
        /// A quarter turn.
        Rotate90 = "rotate90",
        /// Left to right.
        Mirror = "mirror",
        /// About the diagonal from top left to bottom right.
        Diagonal = "diagonal",
    }
}

/// Cells that a symmetry ties together. All of them have clues, or none has.
pub(crate) type Orbit = Vec<usize>;

impl Symmetry {
    pub(crate) fn image(self, shape: Shape, cell: usize) -> usize {
        let side = shape.side();
        let row = cell / side;
        let column = cell % side;
        match self {
            Symmetry::None => cell,
            Symmetry::Rotate180 => shape.cells() - 1 - cell,
            Symmetry::Rotate90 => column * side + side - 1 - row,
            Symmetry::Mirror => row * side + side - 1 - column,
            Symmetry::Diagonal => column * side + row,
        }
    }

    /// In the order of their first cells.
    pub(crate) fn orbits(self, shape: Shape) -> Vec<Orbit> {
        let orbit = |cell: usize| -> Orbit {
            let next = |&from: &usize| Some(self.image(shape, from)).filter(|&image| image != cell);
            std::iter::successors(Some(cell), next).collect()
        };
        (0..shape.cells()).map(orbit).filter(|orbit| orbit.iter().min() == orbit.first()).collect()
    }

    #[inline]
    pub(crate) fn holds_in(self, shape: Shape, givens: &[u8]) -> bool {
        let matches = |cell: usize| (givens[cell] == 0) == (givens[self.image(shape, cell)] == 0);
        self == Symmetry::None || (0..shape.cells()).all(matches)
    }

    /// Why no pattern has one of these numbers of clues, if none has.
    pub(crate) fn refusal(self, shape: Shape, mut clues: RangeInclusive<u16>) -> Option<String> {
        let (multiple, spare, need) = match (self, shape.side().is_multiple_of(2)) {
            (Symmetry::Rotate90, false) => (4, 1, "a multiple of 4, or one more"),
            (Symmetry::Rotate90, true) => (4, 0, "a multiple of 4"),
            (Symmetry::Rotate180 | Symmetry::Mirror, true) => (2, 0, "an even number"),
            _ => return None,
        };
        let is_unmet = clues.all(|clues| clues % multiple > spare);
        is_unmet.then(|| format!("that many clues is impossible with {self}, which needs {need}"))
    }
}
