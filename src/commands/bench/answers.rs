//! Solves puzzles in memory, and keeps the answers to be checked.

use std::time::Duration;

use super::corpus::Corpus;
use super::processor_time;
use crate::commands::solve::Solve;
use crate::puzzle::column::PuzzleColumn;
use crate::puzzle::status::Status;
use crate::report::ReportData;
use crate::runtime::{Engine, Several, SliceRun};
use crate::solver::Solver;
use crate::support::cancel::Cancel;
use crate::support::error::{Error, Result, printable};
use crate::support::simd::Simd;

pub(super) struct Answers {
    statuses: Vec<Status>,
    /// End to end.
    solutions: Vec<u8>,
    cells: usize,
}

impl Answers {
    pub fn get(&self, index: usize) -> (Status, Option<&[u8]>) {
        let status = self.statuses[index];
        (status, status.has_solution().then(|| &self.solutions[index * self.cells..][..self.cells]))
    }
}

pub(super) struct Run {
    pub report: ReportData,
    /// Of all its threads.
    pub processor_time: Option<Duration>,
}

pub(super) fn solve(engine: &Engine, command: Solve, puzzles: &PuzzleColumn) -> Result<(Run, Answers)> {
    let cells = puzzles.kind().cells();
    // Not zeros, so that the pages are touched before the clock starts.
    let mut statuses = vec![Status::Invalid; puzzles.len()];
    let mut solutions = vec![1; puzzles.len() * cells];
    let places = (&mut statuses[..], Several(&mut solutions[..], cells));
    let run = &mut SliceRun { engine, observer: &mut () };
    let used_before = processor_time::of_this_process();
    let report = command.slice(run, puzzles, places, |batch, (statuses, Several(solutions, _))| {
        statuses.iter_mut().zip(&batch.verdicts).for_each(|(status, verdict)| *status = verdict.status);
        solutions.copy_from_slice(batch.solutions.flat(0..batch.len()));
    })?;
    let processor_time =
        processor_time::of_this_process().zip(used_before).map(|(after, before)| after - before);
    let report = ReportData { kind: "bench".to_owned(), ..report };
    Ok((Run { report, processor_time }, Answers { statuses, solutions, cells }))
}

pub(super) fn wrong_answer(corpus: &Corpus, index: usize) -> Error {
    Error::Internal(printable(&format!("the answer for {}:{} is wrong", corpus.name, corpus.lines[index])))
}

/// The answers for the file, each checked against the rules.
pub(super) fn reference(corpus: &Corpus, cancel: &Cancel) -> Result<Answers> {
    let mut engine = Engine::new(None, Solver::Lanes, Simd::Auto)?;
    engine.cancel = cancel.clone();
    let (_, answers) = solve(&engine, Solve::default(), &corpus.held)?;
    let is_wrong =
        |&at: &usize| answers.get(at).1.is_some_and(|solution| !corpus.held.get(at).is_solved_by(solution));
    let wrong = (0..corpus.held.len()).find(is_wrong);
    wrong.map_or(Ok(answers), |index| Err(wrong_answer(corpus, index)))
}
