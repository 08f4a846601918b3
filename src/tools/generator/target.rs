//! What kind of puzzle to generate, and whether that can be done.

use std::ops::RangeInclusive;

use crate::puzzle::rating::Rating;
use crate::support::error::{Error, Result};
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

impl Symmetry {
    pub(crate) fn image(self, cell: usize) -> usize {
        let (row, column) = (cell / 9, cell % 9);
        match self {
            Symmetry::None => cell,
            Symmetry::Rotate180 => 80 - cell,
            Symmetry::Rotate90 => column * 9 + 8 - row,
            Symmetry::Mirror => row * 9 + 8 - column,
            Symmetry::Diagonal => column * 9 + row,
        }
    }

    /// The clues of all but about one minimal puzzle in a thousand, as counted in 30,000.
    fn usual_clues(self) -> (u8, u8) {
        match self {
            Symmetry::None => (21, 28),
            Symmetry::Diagonal => (23, 32),
            Symmetry::Rotate180 | Symmetry::Mirror => (24, 33),
            Symmetry::Rotate90 => (24, 37),
        }
    }

    /// Even these take tens of thousands of attempts or more, and each clue less is far rarer.
    fn fewest_clues(self) -> u8 {
        match self {
            Symmetry::None | Symmetry::Diagonal | Symmetry::Rotate90 => 20,
            Symmetry::Rotate180 | Symmetry::Mirror => 21,
        }
    }
}

/// What kind of puzzle to generate. By default: any minimal puzzle.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Target {
    /// How many clues. A puzzle is minimal unless it needs more clues to reach this range.
    pub clues: Option<RangeInclusive<u8>>,
    /// The rating that it must have.
    pub rating: Option<Rating>,
    /// With a symmetry, minimal means that no symmetric set of clues can go.
    pub symmetry: Symmetry,
}

impl Target {
    pub(crate) fn clue_range(&self) -> (u8, u8) {
        self.clues.as_ref().map_or((0, 81), |range| (*range.start(), *range.end()))
    }

    /// A warning, if hardly any puzzle will lie at one end of the range of clues.
    pub(crate) fn shortfall(&self) -> Option<String> {
        let ((fewest, most), (low, high)) =
            (self.clues.as_ref().map(|_| self.clue_range())?, self.symmetry.usual_clues());
        // Only a puzzle that falls below the range gets clues back, and so may reach its top.
        let misses_top =
            most > high && fewest < low + if self.symmetry == Symmetry::Rotate90 { 5 } else { 2 };
        let top = if misses_top { high } else { most };
        (fewest < most && low <= most && (fewest < low || misses_top)).then(|| {
            format!(
                "nearly all puzzles will have {} to {top} clues, and not {fewest} to {most}, since they are minimal \
                 unless that is too few; for an even spread, add clues to sparse puzzles with fill",
                low.max(fewest)
            )
        })
    }

    /// Refuses a target that is impossible, or that would take for ever.
    pub(crate) fn check(&self) -> Result<()> {
        let (fewest, most) = self.clue_range();
        let reach = self.symmetry.fewest_clues();
        let most_for_rating = match self.rating {
            None | Some(Rating::Naked) => 81,
            Some(_) => 56,
        };
        let refusal = if fewest > most || most > 81 {
            format!("{fewest}-{most} is not a range of clues within 81 cells")
        } else if most < 17 {
            format!("{most} clues is impossible: no puzzle with fewer than 17 has one solution")
        } else if most < reach {
            format!("{most} clues is out of practical reach of random generation; ask for {reach} or more")
        } else if self.symmetry == Symmetry::Rotate90 && (fewest.max(reach)..=most).all(|clues| clues % 4 > 1)
        {
            "that many clues is impossible with rotate90, which needs a multiple of 4, or one more".to_owned()
        } else if let Some(rating @ (Rating::Trial2 | Rating::Trial3)) = self.rating {
            format!("{rating} is out of practical reach of random generation; ask for trial1 or lower")
        } else if fewest > most_for_rating {
            format!("a rating above naked is out of practical reach with over {most_for_rating} clues")
        } else {
            return Ok(());
        };
        Err(Error::Options(refusal))
    }
}
