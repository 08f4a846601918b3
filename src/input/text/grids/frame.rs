//! The borders of grids that have a line for each row.
//!
//! Rows come in *runs*, with *gaps* of blank lines, rules and titles between them. A gap may lie
//! inside a grid or between two, and a damaged grid must cost one record either way. So a short
//! run takes the next one only if that is short too, and a run of a few rows too many is one record.

use std::io;

use super::GridLayout;
use super::line::GridLine;
use crate::find::{Flaw, trim};
use crate::input::text::cursor::Lines;
use crate::input::text::step::{FrameKind, Step};
use crate::support::error::bad_data;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Before {
    /// A gap, or the start of the input.
    Border,
    /// A whole grid, with nothing between.
    Grid,
    /// A grid that came after a border, and was answered without a look at what followed.
    HastyGrid,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
struct Gap {
    blanks: usize,
    rules: usize,
    titles: usize,
}

#[derive(Clone, Copy)]
struct Run<'a> {
    end: Lines<'a>,
    rows: usize,
    empty_rows: usize,
}

/// The runs that make one record.
struct JoinedRuns<'a> {
    end: Lines<'a>,
    rows: usize,
    runs: usize,
    has_text: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub struct GridFramer {
    layout: GridLayout,
    before: Before,
    /// Whether an empty spreadsheet row follows each grid, once that is known.
    has_spacers: Option<bool>,
    may_be_shifted: bool,
}

impl GridFramer {
    pub fn new(layout: GridLayout) -> GridFramer {
        GridFramer { layout, before: Before::Border, has_spacers: None, may_be_shifted: false }
    }

    /// For the quick path: it has stepped past a whole grid, or else past an empty line.
    pub fn step_past(&mut self, is_grid: bool) {
        self.before = if is_grid { Before::Grid } else { Before::Border };
    }

    /// The next line, unconsumed. The end of the input reads as `Alone`, which ends everything.
    fn peek(&self, mut lines: Lines<'_>) -> Option<GridLine> {
        lines.next().map(|line| self.layout.classify(line)).or(lines.at_end.then_some(GridLine::Alone))
    }

    /// Up to `most` rows of a run that already has `so_far`.
    fn run<'a>(&self, start: Lines<'a>, so_far: usize, most: usize) -> Option<Run<'a>> {
        let mut run = Run { end: start, rows: 0, empty_rows: 0 };
        while run.rows < most {
            let line = self.peek(run.end)?;
            let is_within_grid = !(so_far + run.rows).is_multiple_of(self.layout.kind.side());
            if !(line.is_row() || line == GridLine::Number && is_within_grid) {
                break;
            }
            run.end.next();
            run.rows += 1;
            run.empty_rows += usize::from(line == GridLine::EmptyRow);
        }
        Some(run)
    }

    /// The gap at the start, and what follows it.
    fn gap<'a>(&self, mut lines: Lines<'a>) -> Option<(Gap, Lines<'a>)> {
        let mut gap = Gap::default();
        loop {
            match self.peek(lines)? {
                GridLine::Blank => gap.blanks += 1,
                GridLine::Rule => gap.rules += 1,
                GridLine::Title | GridLine::Number => gap.titles += 1,
                _ => return Some((gap, lines)),
            }
            lines.next();
        }
    }

    /// Whether an empty row follows each grid, from the empty one that `lines` is at.
    fn finds_spacers(&self, mut lines: Lines<'_>) -> Option<bool> {
        let side = self.layout.kind.side();
        // The smaller a grid, the likelier that one of its own rows is empty.
        for period in 0..(54 / side).max(4) {
            if self.peek(lines)? != GridLine::EmptyRow {
                return Some(false);
            }
            let run = self.run(lines, 0, side + 1)?;
            lines = run.end;
            if run.rows <= side || !self.peek(lines)?.is_row() {
                let are_whole_grids = ((side + 1) * period + run.rows).is_multiple_of(side);
                return Some(run.rows == run.empty_rows || !are_whole_grids);
            }
        }
        Some(true)
    }

    pub fn next(&mut self, lines: Lines<'_>) -> Option<Step> {
        let mut after_first = lines;
        let first = self.layout.classify(after_first.next()?);
        let may_be_spacer = first == GridLine::EmptyRow && self.before != Before::Border;
        if may_be_spacer && self.has_spacers.is_none() {
            self.has_spacers = Some(self.finds_spacers(lines)?);
        }
        if first == GridLine::Number
            && let Some(end) = self.smaller_grid(lines)?
        {
            self.before = Before::Border;
            let kind = FrameKind::Damaged(Flaw::SmallerGrid);
            return Some(Step { length: end, kind });
        } else if !first.is_row() || may_be_spacer && self.has_spacers == Some(true) {
            self.before = Before::Border;
            let kind = if first == GridLine::Alone { FrameKind::Whole } else { FrameKind::PassedOver };
            return Some(Step { length: after_first.position, kind });
        }

        let side = self.layout.kind.side();
        let first_run = self.run(lines, 0, side)?;
        let mut grid = self.join_runs(first_run)?;
        if grid.rows == side && self.before == Before::Border {
            self.take_extra_rows(&mut grid)?;
        }
        let kind = match grid.rows {
            rows if rows == side && grid.has_text => FrameKind::Damaged(Flaw::TextInGrid),
            rows if rows == side => FrameKind::Whole,
            rows if rows == first_run.empty_rows => FrameKind::PassedOver,
            rows if rows <= self.few() && self.before == Before::HastyGrid => FrameKind::Remark(format!(
                "the grid above has more than {side} rows; its first {side} were answered"
            )),
            rows => {
                self.may_be_shifted |= self.before != Before::Border;
                FrameKind::Damaged(Flaw::RowCount(rows))
            }
        };
        self.before = if grid.rows == side { Before::Grid } else { Before::Border };
        Some(Step { length: grid.end.position, kind })
    }

    /// The rows of a small grid look like numbers. Gives where they end, if there are enough for one.
    fn smaller_grid(&self, mut lines: Lines<'_>) -> Option<Option<usize>> {
        let mut rows = 0;
        let side = trim(lines.clone().next()?).len();
        while rows < side && self.peek(lines)? == GridLine::Number {
            lines.next();
            rows += 1;
        }
        Some((rows == side && side >= 4).then_some(lines.position))
    }

    /// The most rows that can be a few too many, and not a grid of their own.
    fn few(&self) -> usize {
        self.layout.kind.side() / 2
    }

    /// Adds to the first run those after it that belong to the same grid.
    fn join_runs<'a>(&self, first: Run<'a>) -> Option<JoinedRuns<'a>> {
        let size = self.layout.kind.shape();
        let side = size.side();
        let band = size.box_height();
        let bands = size.box_width();
        let mut grid = JoinedRuns { end: first.end, rows: first.rows, runs: 1, has_text: false };
        let mut inner_gap = None;
        while grid.rows < side {
            let (gap, after_gap) = self.gap(grid.end)?;
            let mut next = self.run(after_gap, 0, (side + 1 - grid.rows).max(2 * band + 1))?;
            // With nothing between two ruled grids, the last band of one meets the first of the next.
            let lacks_last_band = grid.rows == side - band && grid.runs == bands - 1;
            let is_ruled = bands > 2 || gap.blanks + gap.titles == 0;
            if lacks_last_band && is_ruled && next.rows == 2 * band {
                next = self.run(after_gap, 0, band)?;
            }
            let rows = grid.rows + gap.titles + next.rows;
            let are_bands = first.rows.max(next.rows) <= band + 1;
            let is_next_band = are_bands && grid.runs < bands && rows < side + self.few();
            let has_room = rows <= side && (grid.runs != bands || grid.rows <= side - band);
            let fits = if gap.titles > 0 {
                // Text that stands where a row is missing is that row, smudged.
                rows <= side
            } else {
                // The gaps within one grid are all alike.
                (is_next_band || has_room) && gap == *inner_gap.get_or_insert(gap)
            };
            if next.rows == 0 || !fits {
                break;
            }
            let runs = grid.runs + usize::from(gap.blanks + gap.rules > 0);
            grid = JoinedRuns { end: next.end, rows, runs, has_text: grid.has_text || gap.titles > 0 };
        }
        Some(grid)
    }

    /// A few rows right after a whole grid make it a damaged one.
    fn take_extra_rows(&self, grid: &mut JoinedRuns<'_>) -> Option<()> {
        let size = self.layout.kind.shape();
        let extra = self.run(grid.end, grid.rows, self.few() + 1)?;
        let starts_next_grid = grid.runs == size.box_width() && extra.rows >= size.box_height();
        if extra.rows <= self.few() && extra.rows > extra.empty_rows && !starts_next_grid {
            grid.end = extra.end;
            grid.rows += extra.rows;
        }
        Some(())
    }

    /// A slow pipe wants its answer at the last row, though one too many could still come.
    pub fn next_in_pause(&mut self, bytes: &[u8]) -> Option<Step> {
        let mut hasty = *self;
        let step = hasty.next(Lines::new(bytes, true)).filter(|step| step.kind == FrameKind::Whole)?;
        if (self.before, hasty.before) == (Before::Border, Before::Grid) {
            hasty.before = Before::HastyGrid;
        }
        *self = hasty;
        Some(step)
    }

    pub fn finish(&self) -> io::Result<()> {
        if self.may_be_shifted {
            let cause =
                "rows are left over, and nothing marks where each grid begins: the answers may be shifted";
            return Err(bad_data(cause));
        }
        Ok(())
    }
}
