//! What kind of puzzle to generate, and whether that can be done.

use std::ops::RangeInclusive;

use super::variant;
use crate::puzzle::kind::PuzzleKind;
use crate::puzzle::rating::Rating;
use crate::puzzle::rules::{WantedRules, stated_side};
use crate::puzzle::shape::Shape;
use crate::support::error::{Error, Result};
use crate::tools::symmetry::Symmetry;

/// In a grid with a longer side, the last clues take too long to judge.
const LARGEST_MINIMAL: usize = 20;

impl Symmetry {
    /// The clues of all but about one minimal puzzle in a thousand, as counted in 30,000.
    fn usual_clues(self, shape: Shape) -> (u16, u16) {
        let by_size = match self {
            Symmetry::None => [(4, 6), (8, 12), (21, 28)],
            Symmetry::Diagonal => [(4, 6), (9, 15), (23, 32)],
            Symmetry::Rotate180 => [(4, 6), (8, 16), (24, 33)],
            Symmetry::Mirror => [(4, 8), (10, 18), (24, 33)],
            Symmetry::Rotate90 => [(4, 8), (12, 20), (24, 37)],
        };
        let listed = [4, 6, 9].into_iter().zip(by_size).find(|(side, _)| *side == shape.side());
        listed.map_or_else(|| self.estimated_clues(shape), |(_, clues)| clues)
    }

    /// The same for the other sizes, from their means. For 25x25 it is what takes no more than seconds.
    fn estimated_clues(self, shape: Shape) -> (u16, u16) {
        let mean = match shape.side() {
            8 => 20,
            10 => 33,
            12 => 48,
            15 => 82,
            16 => 94,
            20 => 157,
            _ => 299,
        };
        let side = shape.side() as u16;
        let (more, spread) = match self {
            Symmetry::None => (0, side / 4),
            Symmetry::Diagonal | Symmetry::Rotate180 | Symmetry::Mirror => (side * 2 / 5, side / 3),
            Symmetry::Rotate90 => (side * 3 / 4, side / 2),
        };
        (mean + more - spread, mean + more + spread)
    }

    /// At 9x9, even these take tens of thousands of attempts or more, and each clue less is far rarer.
    fn fewest_clues(self, shape: Shape) -> u16 {
        match (shape.side(), self) {
            (4 | 6, _) => shape.fewest_clues() as u16,
            (9, Symmetry::None | Symmetry::Diagonal | Symmetry::Rotate90) => 20,
            (9, Symmetry::Rotate180 | Symmetry::Mirror) => 21,
            _ => self.estimated_clues(shape).0 - shape.side() as u16 / 8,
        }
    }
}

/// Refuses a range that is empty, or goes past the grid.
pub(crate) fn check_clues(clues: &RangeInclusive<u16>, shape: Shape) -> Result<()> {
    let fewest = clues.start();
    let most = *clues.end();
    let cells = shape.cells();
    if clues.is_empty() || usize::from(most) > cells {
        return Err(Error::Options(format!("{fewest}-{most} is not a range of clues within {cells} cells")));
    }
    Ok(())
}

/// What kind of puzzle to generate. By default: any minimal puzzle.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Target {
    /// How many clues. A puzzle is minimal unless it needs more clues to reach this range.
    pub clues: Option<RangeInclusive<u16>>,
    /// The rating that it must have.
    pub rating: Option<Rating>,
    /// With a symmetry, minimal means that no symmetric set of clues can go.
    pub symmetry: Symmetry,
    /// As for `generate --rules`: the notation, or a list of names, of which `killer` and `jigsaw` are drawn anew for each
    /// puzzle. Only [`kinds::generate`](crate::kinds::generate) can return such puzzles.
    pub rules: Option<String>,
}

impl Target {
    pub(crate) fn wanted_rules(&self) -> Result<WantedRules> {
        Ok(self.rules.as_deref().map(WantedRules::parse).transpose()?.unwrap_or_default())
    }

    /// That of its puzzles. Unless one is asked for, the rules may state the size.
    pub(crate) fn kind(&self, asked: Option<PuzzleKind>) -> Result<PuzzleKind> {
        let wanted = self.wanted_rules()?;
        let stated = stated_side(&wanted.notation).and_then(Shape::of_side).map(PuzzleKind::of);
        Ok(asked.or(stated).unwrap_or_default().with_rules(wanted.has_any()))
    }

    pub(crate) fn clue_range(&self, shape: Shape) -> (u16, u16) {
        self.clues.as_ref().map_or((0, shape.cells() as u16), |range| (*range.start(), *range.end()))
    }

    /// The numbers of clues that its puzzles can have in practice.
    pub(crate) fn clues_in_reach(&self, kind: PuzzleKind) -> RangeInclusive<u16> {
        let (fewest, most) = self.clue_range(kind.shape());
        let reach = if kind.has_rules() { 0 } else { self.symmetry.fewest_clues(kind.shape()) };
        fewest.max(reach)..=most
    }

    /// A warning, if the puzzles will not spread evenly over the range of clues.
    pub(crate) fn shortfall(&self, kind: PuzzleKind) -> Option<String> {
        let shape = kind.shape();
        // How many clues a variant needs is not known.
        let (fewest, most) =
            self.clues.as_ref().filter(|_| !kind.has_rules()).map(|_| self.clue_range(shape))?;
        let (low, high) = self.symmetry.usual_clues(shape);
        // Only a puzzle that falls below the range gets clues back, and so may reach its top.
        let margin = if shape.side() < 9 {
            1
        } else if self.symmetry == Symmetry::Rotate90 {
            5
        } else {
            2
        };
        let misses_top = most > high && fewest < low + margin;
        let top = if misses_top { high } else { most };
        let remedy = "since they are minimal unless that is too few; for an even spread, add clues to sparse puzzles with fill";
        if fewest == most || most < low {
            None
        } else if fewest < low || misses_top {
            let bottom = low.max(fewest);
            Some(format!(
                "nearly all puzzles will have {bottom} to {top} clues, and not {fewest} to {most}, {remedy}"
            ))
        } else {
            // Every minimal puzzle within the range stays as it is.
            let is_uneven = fewest < high;
            is_uneven.then(|| {
                format!("the puzzles will not spread evenly over {fewest} to {most} clues, {remedy}")
            })
        }
    }

    /// Refuses a target that is impossible, or that would take for ever.
    pub(crate) fn check(&self, kind: PuzzleKind) -> Result<()> {
        let shape = kind.shape();
        let (fewest, most) = self.clue_range(shape);
        check_clues(&(fewest..=most), shape)?;
        if kind.has_rules() {
            variant::empty_grid(shape, &self.wanted_rules()?)?;
        }
        let (least, reach) =
            if kind.has_rules() { (0, 0) } else { (shape.fewest_clues(), self.symmetry.fewest_clues(shape)) };
        let most_for_rating = match self.rating {
            None | Some(Rating::Naked) => u16::MAX,
            Some(_) => 56,
        };
        let refusal = if kind != PuzzleKind::STANDARD && self.rating.is_some() {
            format!("{kind} puzzles have no rating")
        } else if shape.side() > LARGEST_MINIMAL && fewest < reach {
            let wanted =
                self.clues.as_ref().map_or("that is minimal".to_owned(), |_| format!("of {fewest} clues"));
            format!("a {shape} puzzle {wanted} is out of practical reach; ask for --clues {reach} or more")
        } else if usize::from(most) < least && shape.has_canonical_form() {
            format!("{most} clues is impossible: no puzzle with fewer than {least} has one solution")
        } else if most < reach {
            format!("{most} clues is out of practical reach of random generation; ask for {reach} or more")
        } else if let Some(refusal) = self.symmetry.refusal(shape, fewest.max(reach)..=most) {
            refusal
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
