//! The sums of a run's scores, and what the summary and the warnings make of them.

use std::borrow::Cow;
use std::ops::{Index, IndexMut};

use super::adjustments::{Adjustments, Suspicion};
use crate::find::Stored;
use crate::puzzle::any::PuzzleView;
use crate::puzzle::finding::Finding;
use crate::puzzle::score::Score;
use crate::puzzle::status::Status;
use crate::report::units::{counted, grouped, percent, percent_of};
use crate::report::{Fact, ReportData};
use crate::runtime::Emitter;
use crate::support::named_enum::named_enum;
use crate::tools::audit;

pub(super) const NAME: &str = "score";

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
        /// Those whose digits seem to start higher still.
        MoreAdded = "digits_from_higher",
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

#[derive(Default)]
pub(crate) struct Scorecard([u64; Sum::ALL.len()]);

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
    pub fn score(&mut self, puzzle: PuzzleView<'_>, answer: Option<&[u8]>, prediction: &Stored) -> Score {
        let score = audit::score(puzzle, answer, prediction.grid());
        if answer.is_some() {
            self[Sum::Boards] += 1;
            self[Sum::BoardsRight] += u64::from(score.correct);
            self[Sum::Blanks] += u64::from(score.blanks);
            self[Sum::BlanksRight] += u64::from(score.blanks_right);
        }
        score
    }

    /// As `score`, for a model's. Also gives it as it was judged.
    #[inline(always)]
    pub(super) fn score_prediction<'a>(
        &mut self,
        puzzle: PuzzleView<'_>,
        answer: Option<&[u8]>,
        prediction: &'a Stored,
        adjustments: Adjustments,
    ) -> (Score, Cow<'a, Stored>) {
        let judged = adjustments.apply(puzzle, prediction);
        let score = self.score(puzzle, answer, &judged);
        if let (Some(Finding::SolutionMalformed), Some(answer)) = (score.problem, answer) {
            self[Sum::NoGrid] += u64::from(judged.grid().is_none());
            match adjustments.suspect(puzzle, answer, prediction) {
                Some(Suspicion::OneTooLow) => self[Sum::FromZero] += 1,
                Some(Suspicion::OneTooHigh) => self[Sum::OneAdded] += 1,
                Some(Suspicion::FarTooHigh) => self[Sum::MoreAdded] += 1,
                Some(Suspicion::Spreadsheet) => self[Sum::Spreadsheet] += 1,
                None => {}
            }
        }
        (score, judged)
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
        let suspicions = [Sum::FromZero, Sum::OneAdded, Sum::MoreAdded, Sum::Spreadsheet];
        for sum in [Sum::NoGrid, Sum::Several, Sum::Unscored].into_iter().chain(suspicions) {
            out.tally(sum.name(), self[sum]);
        }
        if each {
            out.tally(Sum::Puzzles.name(), self[Sum::Puzzles]);
            out.tally(Sum::AnyRight.name(), self[Sum::AnyRight]);
        }
    }

    /// If most predictions seem to be damaged alike. `option` is how an offset is given, and `offset` what was.
    pub fn problem(&self, option: &str, offset: i32) -> Option<String> {
        let suspicions = [
            (Sum::FromZero, format!("to count their digits from 0; give {option}{}", offset - 1)),
            (Sum::OneAdded, format!("to have 1 added to every cell; give {option}{}", offset + 1)),
            (Sum::MoreAdded, format!("to have a number added to every cell; give it as {option}N")),
            (
                Sum::Spreadsheet,
                "to have been turned into numbers by a spreadsheet; save the column as text".into(),
            ),
        ];
        let all = self[Sum::Boards];
        let (sum, suspicion) = suspicions.into_iter().find(|(sum, _)| 2 * self[*sum] > all)?;
        Some(format!("{} of {} seem {suspicion}", grouped(self[sum]), counted(all, "prediction")))
    }

    /// `remedy` says how to score all the replies of a list.
    pub fn warning(&self, remedy: &str) -> Option<String> {
        let more = Some(self[Sum::Unscored]).filter(|&more| more > 0).map(grouped)?;
        Some(format!("only the first reply of each list was scored, and there were {more} more; {remedy}"))
    }
}

/// A report of an earlier version lacks some of the sums, and then their lines are left out.
pub(crate) fn facts(report: &ReportData) -> Vec<Fact> {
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
    for (k, share) in report.breakdown.pass_at() {
        facts.push(("score", format!("pass@{k}: {}", percent_of(share))));
    }
    if has(Sum::NoGrid) {
        facts.push(share("predictions with no grid found", Sum::NoGrid, Sum::Boards));
        facts.push(("score", format!("puzzles with several solutions: {}", grouped(card[Sum::Several]))));
    }
    facts
}
