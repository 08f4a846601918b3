//! The libraries' `score` and `predicted`.

use std::sync::Mutex;

use super::adjustments::Adjustments;
use super::scorecard::{NAME, Scorecard};
use crate::puzzle::cells::Cells;
use crate::puzzle::score::Score;
use crate::reply::Replies;
use crate::runtime::{Puzzles, SliceRun, refuse_pencilmarks};
use crate::solver::Goal;
use crate::support::error::{Error, Result};

/// The replies to some puzzles in memory.
pub(crate) struct Given<'a> {
    pub count: usize,
    /// Reads those to the puzzle with this index.
    pub read: &'a (dyn Fn(usize) -> Replies + Sync),
}

impl Given<'_> {
    pub fn check(&self, job: &str, puzzles: &dyn Puzzles) -> Result<()> {
        let wanted = puzzles.indices().end;
        if wanted == self.count as u64 {
            Ok(())
        } else {
            Err(Error::Options(format!("there are {} {job}, for {wanted} puzzles", self.count)))
        }
    }
}

pub(crate) struct Scored {
    /// Of each puzzle's first reply.
    pub scores: Vec<Score>,
    /// Why they are not to be trusted, if they are not.
    pub problem: Option<String>,
    #[cfg_attr(not(feature = "python"), allow(dead_code))]
    pub warning: Option<String>,
}

fn check(puzzles: &dyn Puzzles, replies: &Given<'_>, adjustments: Adjustments) -> Result<()> {
    refuse_pencilmarks(NAME, puzzles.kind())?;
    adjustments.check()?;
    replies.check("predictions", puzzles)
}

pub(crate) fn scores(
    run: &mut SliceRun<'_>,
    puzzles: &dyn Puzzles,
    replies: Given<'_>,
    adjustments: Adjustments,
) -> Result<Scored> {
    check(puzzles, &replies, adjustments)?;
    let total = Mutex::new(Scorecard::default());
    let scores = run.collect(Some(Goal::ANSWER), puzzles, |batch, first, tools, scores| {
        let mut card = Scorecard::default();
        for (at, score) in scores.iter_mut().enumerate() {
            tools.cancel.check()?;
            let Replies { first: reply, further } = (replies.read)(first as usize + at);
            let prediction = reply.answer_to(batch.givens(at));
            *score =
                Some(card.score_prediction(batch.puzzle(at), batch.solution(at), prediction, adjustments).0);
            card.note_unscored(further.len());
        }
        total.lock().map(|mut total| total.absorb(&card)).ok();
        Ok(())
    })?;
    let total = total.into_inner().unwrap_or_default();
    Ok(Scored {
        scores: scores.into_iter().flatten().collect(),
        problem: total.problem("offset=", adjustments.offset),
        warning: total.warning("score each of them by itself"),
    })
}

/// The grid of each puzzle's first reply, as it is judged.
pub(crate) fn predicted(
    run: &mut SliceRun<'_>,
    puzzles: &dyn Puzzles,
    replies: Given<'_>,
    adjustments: Adjustments,
) -> Result<Vec<Option<Cells>>> {
    check(puzzles, &replies, adjustments)?;
    run.collect(None, puzzles, |batch, first, tools, grids| {
        for (at, grid) in grids.iter_mut().enumerate() {
            tools.cancel.check()?;
            let reply = (replies.read)(first as usize + at).first;
            let prediction = reply.answer_to(batch.givens(at));
            *grid = adjustments.apply(batch.puzzle(at), prediction).grid().map(Cells::from);
        }
        Ok(())
    })
}
