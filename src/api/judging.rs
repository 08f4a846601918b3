//! Judging a model's predictions, and a dataset's own solutions.

use super::alike::Alike;
use super::batch::Options;
use crate::commands;
use crate::commands::check::Check;
use crate::commands::score::{Adjustments, Given, Scored};
use crate::find::Stored;
use crate::puzzle::answer_in::AnswerIn;
use crate::puzzle::any::Sudoku;
use crate::puzzle::finding::Finding;
use crate::puzzle::score::Score;
use crate::reply::ReplyReader;
use crate::runtime::{Puzzles, SliceRun};
use crate::support::error::{Error, Result};

impl Options {
    pub(super) fn place_of_answers(&self) -> Result<Option<AnswerIn>> {
        self.answer_in.as_deref().map(str::parse).transpose()
    }

    pub(super) fn adjustments(&self) -> Adjustments {
        Adjustments { offset: self.offset, blanks_only: self.blanks_only }
    }

    /// Runs a job on puzzles and the text of a reply to each.
    fn run_on_replies<T>(
        &self,
        puzzles: &dyn Puzzles,
        replies: &[impl AsRef<str> + Sync],
        job: impl FnOnce(&mut SliceRun<'_>, &dyn Puzzles, Given<'_>, Adjustments) -> Result<T>,
    ) -> Result<T> {
        let answer_in = self.place_of_answers()?;
        let reader = ReplyReader { kind: puzzles.kind().without_candidates(), answer_in: answer_in.as_ref() };
        let read = |index: usize| reader.string(replies[index].as_ref().as_bytes());
        self.run(|run| job(run, puzzles, Given { count: replies.len(), read: &read }, self.adjustments()))
    }
}

/// Scores a prediction for each puzzle, as the `score` command does. A prediction may be a model's
/// whole reply. Its thinking is passed over, and then the last `<answer>` element counts, or else
/// the last grid. [`Options::answer_in`] is stricter.
///
/// ```
/// use sudoku_batch::{Grid, Options, score, solve};
///
/// let reply = format!("Easy! <answer>{}</answer>", solve(&Grid::EMPTY).solution.unwrap());
/// let scores = score(&[Grid::EMPTY; 2], &[reply.as_str(), "I give up."], &Options::default())?;
/// assert_eq!((scores[0].correct, scores[1].blanks, scores[1].blanks_right), (true, 81, 0));
/// # Ok::<(), sudoku_batch::Error>(())
/// ```
///
/// # Errors
/// The two slices differ in length, or the options cannot be met. Or most predictions seem to need
/// another [`Options::offset`], or to have been mangled by a spreadsheet.
pub fn score<P: Sudoku>(
    puzzles: &[P],
    predictions: &[impl AsRef<str> + Sync],
    options: &Options,
) -> Result<Vec<Score>> {
    let Scored { scores, problem, .. } =
        options.run_on_replies(&Alike::new(puzzles)?, predictions, commands::score::scores)?;
    problem.map_or(Ok(scores), |problem| Err(Error::Options(problem)))
}

/// The grid that [`score`] reads from each prediction. `None` where it finds none.
///
/// ```
/// use sudoku_batch::{Grid, Options, predicted, solve};
///
/// let grid = solve(&Grid::EMPTY).solution.unwrap();
/// let replies = [format!("<final>{grid}</final>"), format!("It is {grid}.")];
/// let mut options = Options::default();
/// options.answer_in = Some("final".into());
/// assert_eq!(predicted(&[Grid::EMPTY; 2], &replies, &options)?, [Some(grid), None]);
/// # Ok::<(), sudoku_batch::Error>(())
/// ```
///
/// # Errors
/// The two slices differ in length, or the options cannot be met.
pub fn predicted<P: Sudoku>(
    puzzles: &[P],
    predictions: &[impl AsRef<str> + Sync],
    options: &Options,
) -> Result<Vec<Option<P>>> {
    let alike = Alike::new(puzzles)?;
    Ok(alike.own(options.run_on_replies(&alike, predictions, commands::score::predicted)?))
}

/// The first thing that the `check` command finds wrong with each puzzle or its solution. If
/// `minimal`, a redundant clue is such a thing.
///
/// ```
/// use sudoku_batch::{Finding, Grid, Options, check_all, solve};
///
/// let full = solve(&Grid::EMPTY).solution.unwrap();
/// let solutions = [full, full, Grid::EMPTY];
/// let findings = check_all(&[Grid::EMPTY, full, full], Some(&solutions), false, &Options::default())?;
/// assert_eq!(findings, [Some(Finding::Multiple), None, Some(Finding::SolutionMalformed)]);
/// # Ok::<(), sudoku_batch::Error>(())
/// ```
///
/// # Errors
/// The two slices differ in length, or the options cannot be met on this machine.
pub fn check_all<P: Sudoku>(
    puzzles: &[P],
    solutions: Option<&[P]>,
    minimal: bool,
    options: &Options,
) -> Result<Vec<Option<Finding>>> {
    let alike = Alike::new(puzzles)?;
    let read = |index: usize| {
        let solution = solutions.map(|solutions| solutions[index].as_view());
        let fitting = solution.filter(|solution| solution.shape == alike.shape());
        fitting.map_or(Stored::Empty, |solution| Stored::Grid(solution.givens.into())).into()
    };
    let given = solutions.map(|solutions| Given { count: solutions.len(), read: &read });
    options.run(|run| Check { minimal, timeout: options.timeout }.slice(run, &alike, given))
}
