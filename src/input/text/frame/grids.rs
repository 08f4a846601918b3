//! The borders of grids that have a line for each row.
//!
//! Rows come in *runs*, with *gaps* of blank lines, rules and titles between them. A gap may lie
//! inside a grid or between two, and a damaged grid must cost one record either way. So a short
//! run takes the next one only if that is short too, and a run of a few rows too many is one record.

use std::io;

use super::{FrameKind, Step};
use crate::input::text::GridLayout;
use crate::input::text::grid_line::GridLine;
use crate::input::text::lines::Lines;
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

#[derive(Clone, Copy, PartialEq)]
pub struct GridFramer {
    layout: GridLayout,
    before: Before,
    /// Whether an empty spreadsheet row follows each grid, once that is known.
    has_spacers: Option<bool>,
    may_be_shifted: bool,
}

impl GridFramer {
    pub(in crate::input::text) fn new(layout: GridLayout) -> GridFramer {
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

    /// Consumes up to `most` rows of a run that already has `so_far`. Also says how many are empty.
    fn run(&self, lines: &mut Lines<'_>, so_far: usize, most: usize) -> Option<(usize, usize)> {
        let (mut rows, mut empty) = (0, 0);
        while rows < most {
            match self.peek(*lines)? {
                GridLine::Number if (so_far + rows).is_multiple_of(self.layout.kind.side()) => break,
                GridLine::EmptyRow => empty += 1,
                line if !line.is_row() && line != GridLine::Number => break,
                _ => {}
            }
            lines.next();
            rows += 1;
        }
        Some((rows, empty))
    }

    fn gap(&self, lines: &mut Lines<'_>) -> Option<Gap> {
        let mut gap = Gap::default();
        loop {
            match self.peek(*lines)? {
                GridLine::Blank => gap.blanks += 1,
                GridLine::Rule => gap.rules += 1,
                GridLine::Title | GridLine::Number => gap.titles += 1,
                _ => return Some(gap),
            }
            lines.next();
        }
    }

    /// Whether an empty row follows each grid, from the empty one that `lines` is at.
    fn finds_spacers(&self, mut lines: Lines<'_>) -> Option<bool> {
        let side = self.layout.kind.side();
        // The smaller a grid, the likelier that one of its own rows is empty.
        for period in 0..54 / side {
            if self.peek(lines)? != GridLine::EmptyRow {
                return Some(false);
            }
            let (rows, empty) = self.run(&mut lines, 0, side + 1)?;
            if rows <= side || !self.peek(lines)?.is_row() {
                return Some(rows == empty || !((side + 1) * period + rows).is_multiple_of(side));
            }
        }
        Some(true)
    }

    pub(in crate::input::text) fn next(&mut self, mut lines: Lines<'_>) -> Option<Step> {
        let mut after_first = lines;
        let first = self.layout.classify(after_first.next()?);
        if first == GridLine::EmptyRow && self.before != Before::Border && self.has_spacers.is_none() {
            self.has_spacers = Some(self.finds_spacers(lines)?);
        }
        let is_spacer =
            first == GridLine::EmptyRow && self.before != Before::Border && self.has_spacers == Some(true);
        if !first.is_row() || is_spacer {
            self.before = Before::Border;
            let kind = if first == GridLine::Alone { FrameKind::Whole } else { FrameKind::PassedOver };
            return Some(Step { length: after_first.position, kind });
        }

        let size = self.layout.kind.size();
        let (side, band, bands) = (size.side(), size.box_height(), size.box_width());
        // The most rows that can be one band, and that can be a few too many.
        let (long_band, few) = (band + 1, side / 2);
        let (first_run, empty) = self.run(&mut lines, 0, side)?;
        let (mut rows, mut runs, mut inner_gap, mut has_text) = (first_run, 1, None, false);
        while rows < side {
            let mut ahead = lines;
            let gap = self.gap(&mut ahead)?;
            let mut in_next = ahead;
            let (mut next, _) = self.run(&mut in_next, 0, (side + 1 - rows).max(2 * band + 1))?;
            if (rows, runs, next) == (side - band, bands - 1, 2 * band)
                && (bands > 2 || gap.blanks + gap.titles == 0)
            {
                // Ruled grids with nothing between them: the last band meets the next first.
                (in_next, next) = (ahead, band);
                self.run(&mut in_next, 0, band)?;
            }
            let is_band =
                runs < bands && rows + next < side + few && next <= long_band && first_run <= long_band;
            let fits = if gap.titles > 0 {
                // Text that stands where a row is missing is that row, smudged.
                rows + gap.titles + next <= side
            } else {
                (is_band || rows + next <= side && (runs != bands || rows <= side - band))
                    && *inner_gap.get_or_insert(gap) == gap
            };
            if next == 0 || !fits {
                break;
            }
            has_text |= gap.titles > 0;
            runs += usize::from(gap.blanks + gap.rules > 0);
            (lines, rows) = (in_next, rows + gap.titles + next);
        }
        if rows == side && self.before == Before::Border {
            let mut ahead = lines;
            let (extra, empty) = self.run(&mut ahead, side, few + 1)?;
            let starts_next_band = runs == bands && extra >= band;
            if extra <= few && extra > empty && !starts_next_band {
                (lines, rows) = (ahead, rows + extra);
            }
        }

        let kind = match rows {
            _ if rows == side && has_text => FrameKind::Damaged("there is text inside the grid".into()),
            _ if rows == side => FrameKind::Whole,
            _ if rows == empty => FrameKind::PassedOver,
            _ if rows <= few && self.before == Before::HastyGrid => FrameKind::Remark(format!(
                "the grid above has more than {side} rows; its first {side} were answered"
            )),
            _ => {
                self.may_be_shifted |= self.before != Before::Border;
                FrameKind::Damaged(format!("{rows} rows, expected {side}"))
            }
        };
        self.before = if rows == side { Before::Grid } else { Before::Border };
        Some(Step { length: lines.position, kind })
    }

    /// A slow pipe wants its answer at the last row, though one too many could still come.
    pub(in crate::input::text) fn next_in_pause(&mut self, bytes: &[u8]) -> Option<Step> {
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
