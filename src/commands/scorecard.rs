//! The sums of a run's scores, and what the summary and the warnings make of them.

use std::ops::{Index, IndexMut};

use crate::find::{Damage, Stored};
use crate::puzzle::any::PuzzleView;
use crate::puzzle::finding::Finding;
use crate::puzzle::grid::Grid;
use crate::puzzle::score::Score;
use crate::puzzle::status::Status;
use crate::report::units::{counted, grouped, percent};
use crate::report::{Fact, ReportData};
use crate::runtime::Emitter;
use crate::support::named_enum::named_enum;
use crate::tools::audit;

named_enum! {
    /// What is counted, by its name in a report. Only puzzles that have a solution count.
    pub enum Sum {
        /// The predictions.
        Boards = "boards",
        /// Those that are right.
        BoardsRight = "boards_right",
        /// Their puzzles' blanks.
        Blanks = "blanks",
        /// Those that they fill rightly.
        BlanksRight = "blanks_right",
        /// The predictions in which no grid was found.
        NoGrid = "no_grid",
        /// Those whose digits seem to start at 0.
        FromZero = "digits_from_zero",
        /// Those whose digits seem to start at 2.
        OneAdded = "digits_from_two",
        /// Those that a spreadsheet seems to have taken for a number.
        Spreadsheet = "mangled",
        /// The replies that came after the first of a list, and were not scored.
        Unscored = "unscored_replies",
        /// The puzzles that have several solutions.
        Several = "several_solutions",
        /// The puzzles.
        Puzzles = "puzzles_attempted",
        /// Those with a reply that is right.
        AnyRight = "any_attempt_right",
    }
}

/// A float holds this many of a number's digits.
const FLOAT_DIGITS: usize = 15;

#[derive(Default)]
pub(super) struct Scorecard([u64; Sum::ALL.len()]);

impl Index<Sum> for Scorecard {
    type Output = u64;

    fn index(&self, sum: Sum) -> &u64 {
        &self.0[sum as usize]
    }
}

impl IndexMut<Sum> for Scorecard {
    fn index_mut(&mut self, sum: Sum) -> &mut u64 {
        &mut self.0[sum as usize]
    }
}

pub(super) fn of_report(report: &ReportData) -> Scorecard {
    Scorecard(std::array::from_fn(|sum| report.count(Sum::ALL[sum].name())))
}

impl Scorecard {
    /// Scores a prediction, and counts it. `answer` is the puzzle's smallest solution.
    #[inline(always)]
    pub fn score(&mut self, puzzle: PuzzleView<'_>, answer: Option<&Grid>, prediction: &Stored) -> Score {
        let score = audit::score(puzzle, answer, prediction.grid());
        if answer.is_some() {
            self[Sum::Boards] += 1;
            self[Sum::BoardsRight] += u64::from(score.correct);
            self[Sum::Blanks] += u64::from(score.blanks);
            self[Sum::BlanksRight] += u64::from(score.blanks_right);
            if score.problem == Some(Finding::SolutionMalformed) {
                self.note_malformed(puzzle, prediction);
            }
        }
        score
    }

    fn note_malformed(&mut self, puzzle: PuzzleView<'_>, prediction: &Stored) {
        self[Sum::NoGrid] += u64::from(prediction.grid().is_none());
        let damage = match prediction {
            Stored::Unreadable(damage) => *damage,
            Stored::Grid(grid) => seeming_damage(puzzle, grid),
            Stored::Empty | Stored::NoColumn => Damage::Unknown,
        };
        match damage {
            Damage::FromZero => self[Sum::FromZero] += 1,
            Damage::OneAdded => self[Sum::OneAdded] += 1,
            Damage::Spreadsheet => self[Sum::Spreadsheet] += 1,
            Damage::Unknown => {}
        }
    }

    #[inline]
    pub fn note_unscored(&mut self, replies: usize) {
        self[Sum::Unscored] += replies as u64;
    }

    #[inline]
    pub fn note_puzzle(&mut self, status: Option<Status>, is_any_right: bool) {
        self[Sum::Puzzles] += u64::from(status.is_some_and(Status::has_solution));
        self[Sum::Several] += u64::from(status == Some(Status::Multiple));
        self[Sum::AnyRight] += u64::from(is_any_right);
    }

    pub fn absorb(&mut self, other: &Scorecard) {
        for &sum in Sum::ALL {
            self[sum] += other[sum];
        }
    }

    /// The sums that `check` has too.
    pub fn tally(&self, out: &mut Emitter<'_>) {
        for sum in [Sum::Boards, Sum::BoardsRight, Sum::Blanks, Sum::BlanksRight] {
            out.tally(sum.name(), self[sum]);
        }
    }

    /// The other sums. `each` is whether every reply of a list was scored.
    pub fn tally_predictions(&self, each: bool, out: &mut Emitter<'_>) {
        for sum in [Sum::NoGrid, Sum::Several, Sum::FromZero, Sum::OneAdded, Sum::Spreadsheet, Sum::Unscored]
        {
            out.tally(sum.name(), self[sum]);
        }
        if each {
            out.tally(Sum::Puzzles.name(), self[Sum::Puzzles]);
            out.tally(Sum::AnyRight.name(), self[Sum::AnyRight]);
        }
    }

    /// `remedy` says how to score all the replies of a list.
    pub fn warnings(&self, remedy: &str) -> Vec<String> {
        let suspicions = [
            (Sum::FromZero, "to count their digits from 0; add 1 to every cell"),
            (Sum::OneAdded, "to have 1 added to every cell; take it off again"),
            (Sum::Spreadsheet, "to have been turned into numbers by a spreadsheet; save the column as text"),
        ];
        let mut warnings = Vec::new();
        for (sum, suspicion) in suspicions.into_iter().filter(|(sum, _)| 2 * self[*sum] > self[Sum::Boards]) {
            let share = format!("{} of {}", grouped(self[sum]), counted(self[Sum::Boards], "prediction"));
            warnings.push(format!("{share} seem {suspicion}. They were scored as they are"));
        }
        if self[Sum::Unscored] > 0 {
            let more = grouped(self[Sum::Unscored]);
            warnings.push(format!(
                "only the first reply of each list was scored, and there were {more} more; {remedy}"
            ));
        }
        warnings
    }
}

/// Of a grid that has blanks, which may be zeros that were meant otherwise.
fn seeming_damage(puzzle: PuzzleView<'_>, grid: &Grid) -> Damage {
    let side = puzzle.size.side();
    let cells = &grid.0[..puzzle.size.cells()];
    let (kept, rounded_off) = cells.split_at(FLOAT_DIGITS);
    // Some programs keep two digits more, and rounding may carry into the last.
    let zeros = if rounded_off.len() > 2 { &rounded_off[2..] } else { rounded_off };
    let lacks_highest = cells.iter().all(|&digit| usize::from(digit) < side);
    let blanks = cells.len() - grid.clues();
    if lacks_highest && blanks <= 2 * side {
        Damage::FromZero
    } else if !kept[..FLOAT_DIGITS - 1].contains(&0) && zeros.iter().all(|&digit| digit == 0) {
        Damage::Spreadsheet
    } else {
        Damage::Unknown
    }
}

/// A report of an earlier version lacks some of the sums, and then their lines are left out.
pub(super) fn facts(report: &ReportData) -> Vec<Fact> {
    let card = of_report(report);
    if card[Sum::Boards] == 0 {
        return vec![("score", "no stored solutions to check".to_owned())];
    }
    let share = |label: &str, part: Sum, whole: Sum| {
        let counts = format!("{} of {}", grouped(card[part]), grouped(card[whole]));
        ("score", format!("{label}: {} ({counts})", percent(card[part], card[whole])))
    };
    let has = |sum: Sum| report.counts.contains_key(sum.name());
    let mut facts = vec![
        share("boards right", Sum::BoardsRight, Sum::Boards),
        share("blank cells right", Sum::BlanksRight, Sum::Blanks),
    ];
    if has(Sum::AnyRight) {
        facts.push(share("puzzles with any attempt right", Sum::AnyRight, Sum::Puzzles));
    }
    if has(Sum::NoGrid) {
        facts.push(share("predictions with no grid found", Sum::NoGrid, Sum::Boards));
        facts.push(("score", format!("puzzles with several solutions: {}", grouped(card[Sum::Several]))));
    }
    facts
}
