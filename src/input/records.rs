//! The records of one chunk.

use super::variants::Stated;
use crate::find::{Flaw, Stored, finds};
use crate::puzzle::any::Puzzle;
use crate::puzzle::cells::CellSlice;
use crate::puzzle::column::PuzzleColumn;
use crate::puzzle::grid::CELLS;
use crate::puzzle::kind::PuzzleKind;
use crate::reply::{Replies, Reply};
use crate::support::marks::retain_marked;
use crate::table::columns::{Kept, KeptColumn, KeptRow};

/// What a job needs of each record, beyond its puzzle.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Wants {
    pub stored: bool,
    pub kept: bool,
    /// They are for the output, and not only for tests, so a loss in them is a problem.
    pub writes_kept: bool,
    /// Which kept columns show their record's grids.
    pub kept_grids: bool,
    /// A kept solution does not count, since it stays true.
    pub keeps_solutions: bool,
    /// Keep the values of a binary input as they are, for an output of the same format.
    pub native: bool,
    /// The stored solutions are replies, and a prompt may have opened their thinking.
    pub prompts: bool,
    /// The records of earlier shards must be read, and not only counted.
    pub earlier_shards: bool,
    /// The columns that are needed as text, kept or not. Column `c` has the bit `c % 128`.
    pub texts: u128,
}

impl Wants {
    pub fn with_text_of(self, column: usize) -> Wants {
        Wants { texts: self.texts | 1 << (column % 128), ..self }
    }

    pub(super) fn text_of(self, column: usize) -> bool {
        self.texts >> (column % 128) & 1 == 1
    }
}

/// A problem that makes no record invalid.
pub(crate) struct Remark {
    pub line: u32,
    pub text: String,
    /// However often it comes, it is one problem.
    pub is_once: bool,
}

/// A kept value that shows its record's puzzle or solution.
pub(crate) struct KeptGrid {
    pub line: u32,
    /// Its column, or else its own name.
    pub column: Result<usize, String>,
}

#[derive(Default)]
pub(crate) struct Records {
    pub wants: Wants,
    pub kind: PuzzleKind,
    /// As a batch holds them, with a filler for a damaged record.
    pub puzzles: PuzzleColumn,
    /// Each record's first line, counted from the chunk's, from 0.
    pub lines: Vec<u32>,
    /// The indices of the damaged records, ascending, each with its flaw.
    pub damage: Vec<(usize, Flaw)>,
    pub remarks: Vec<Remark>,
    /// By ascending record: the rules that are stated outside the columns that are watched for them.
    pub(super) stated: Vec<(usize, Stated)>,
    /// The first of each column.
    pub kept_grids: Vec<KeptGrid>,
    /// By record, if wanted.
    pub stored: Vec<Stored>,
    /// Of the few records that have several replies or grids, each with where it stood in the chunk.
    replies: Vec<(usize, Replies)>,
    pub kept: Kept,
    /// Of a binary input, the values that are wanted as text. For a text input, `kept` serves.
    pub(super) texts: Kept,
    /// Once any record has been dropped: where each of the rest stood.
    offsets: Option<Vec<u32>>,
    pub line_count: u64,
    pub passed_over: u64,
    /// Records that were counted and not read.
    pub skipped: u64,
}

impl Records {
    pub fn wanting(wants: Wants, kind: PuzzleKind) -> Records {
        Records { wants, kind, puzzles: PuzzleColumn::new(kind), ..Records::default() }
    }

    pub fn clear(&mut self) {
        self.puzzles.clear_for(self.kind);
        self.lines.clear();
        self.damage.clear();
        self.remarks.clear();
        self.stated.clear();
        self.kept_grids.clear();
        self.clear_stored();
        self.kept.clear();
        self.texts.clear();
        self.offsets = None;
        self.line_count = 0;
        self.passed_over = 0;
        self.skipped = 0;
    }

    pub fn clear_stored(&mut self) {
        self.stored.clear();
        self.replies.clear();
    }

    /// Adds the next record's stored solution, which is the answer in its first reply. Give `puzzles` if
    /// they have gone to a batch.
    #[inline]
    pub fn push_replies(&mut self, replies: Replies, puzzles: Option<&PuzzleColumn>) {
        if replies.is_simple() {
            return self.stored.push(replies.first.last);
        }
        let record = self.stored.len();
        let givens = puzzles.unwrap_or(&self.puzzles).givens.get(record);
        self.stored.push(replies.first.answer_to(givens).clone());
        self.replies.push((record, replies));
    }

    /// `None` if its stored solution says all.
    #[inline]
    pub fn replies_to(&self, record: usize) -> Option<&Replies> {
        let found = self.replies.binary_search_by_key(&self.offset(record), |(offset, _)| *offset);
        found.ok().map(|position| &self.replies[position].1)
    }

    /// Before any record is dropped.
    pub(super) fn start_inside_thinking(&mut self, record: usize) {
        let found = self.replies.binary_search_by_key(&record, |(offset, _)| *offset).ok();
        let replies = found.map(|position| &mut self.replies[position].1);
        if !replies.as_ref().is_some_and(|replies| replies.first.is_after_thinking) {
            self.stored[record] = Stored::Empty;
        }
        if let Some(replies) = replies {
            *replies = replies.clone().map(Reply::after_thinking);
        }
    }

    /// Ends a record, whose kept values have been pushed.
    #[inline]
    pub fn push(&mut self, line: u32, puzzle: Result<Puzzle, Flaw>, replies: impl FnOnce() -> Replies) {
        match puzzle {
            // A full grid is a grid of candidate lists too.
            Ok(puzzle)
                if self.kind.admits(puzzle.kind())
                    || puzzle.kind() == self.kind.shape().into() && puzzle.is_full() =>
            {
                self.puzzles.push(puzzle.view())
            }
            Ok(puzzle) => self.push_filler(Flaw::OtherKind(puzzle.kind())),
            Err(flaw) => self.push_filler(flaw),
        }
        if self.wants.stored {
            self.push_replies(replies(), None);
        }
        self.end_record(line);
    }

    /// As `push`, for the quick paths, which never see pencilmarks. `stored` is `None` if there is no such column.
    #[inline(always)]
    pub fn push_grid(&mut self, line: u32, givens: &[u8], stored: Option<&[u8]>) {
        self.puzzles.givens.push(givens);
        if self.wants.stored {
            self.push_stored_grid(stored);
        }
        self.end_record(line);
    }

    /// Deep in a reader's loop, the compiler would not inline `push`, and would copy the grid twice.
    #[inline(never)]
    pub(super) fn push_stored_grid(&mut self, grid: Option<&[u8]>) {
        match grid {
            None => self.stored.push(Stored::NoColumn),
            // At a constant length, the grid is copied straight to its place.
            Some(grid) if grid.len() == CELLS => self.stored.push(Stored::Grid(grid[..CELLS].into())),
            Some(grid) => self.stored.push(Stored::Grid(grid.into())),
        }
    }

    fn push_filler(&mut self, flaw: Flaw) {
        self.damage.push((self.puzzles.len(), flaw));
        self.puzzles.push_filler();
    }

    /// Makes every record invalid, if the run holds another kind.
    pub fn set_aside_unless(&mut self, run: PuzzleKind) {
        if self.kind == run {
            return;
        }
        let flaw = Flaw::OtherKind(self.kind);
        let count = self.puzzles.len();
        self.kind = run;
        self.puzzles.clear_for(self.kind);
        self.damage.clear();
        self.kept_grids.clear();
        (0..count).for_each(|_| self.push_filler(flaw.clone()));
        self.stored.fill(Stored::NoColumn);
        self.replies.clear();
    }

    #[inline(always)]
    fn end_record(&mut self, line: u32) {
        self.lines.push(line);
        if self.wants.kept {
            self.kept.end_row();
        }
        if self.wants.kept_grids {
            let kept = std::mem::take(&mut self.kept);
            for (kept_column, text) in kept.row(self.lines.len() - 1).into_iter().flat_map(KeptRow::all) {
                self.look_for_kept_grid(kept_column, text);
            }
            self.kept = kept;
        }
    }

    /// Looks in a kept value of the last record.
    pub fn look_for_kept_grid(&mut self, kept_column: KeptColumn<'_>, text: &[u8]) {
        let Some(&line) = self.lines.last() else { return };
        let puzzle = self.puzzles.givens.get(self.lines.len() - 1);
        let column = match kept_column {
            KeptColumn::Column(column) => Ok(column),
            KeptColumn::Extra(name) => Err(name.to_owned()),
            KeptColumn::ExtraSolution(_) => return,
        };
        if text.len() >= self.kind.cells()
            && self.kept_grids.iter().all(|kept_grid| kept_grid.column != column)
        {
            let is_ours = |shown: &Puzzle| {
                let grid = &shown.givens;
                // Rules alone stay true.
                (shown.rules.is_none() || !grid.is_blank())
                    && (grid.extends(puzzle) || self.stored.last().and_then(Stored::grid) == Some(grid))
                    && !(self.wants.keeps_solutions && shown.is_full())
            };
            if finds(text, self.kind).iter().flat_map(|find| &find.grid).any(is_ours) {
                self.kept_grids.push(KeptGrid { line, column });
            }
        }
    }

    pub fn remark(&mut self, line: u32, text: &str) {
        self.remarks.push(Remark { line, text: text.to_owned(), is_once: false });
    }

    pub fn remark_once(&mut self, line: u32, text: &str) {
        if self.remarks.iter().all(|remark| !remark.is_once || remark.text != text) {
            self.remarks.push(Remark { line, text: text.to_owned(), is_once: true });
        }
    }

    /// Makes these records invalid, unless they are already.
    pub(super) fn set_aside(&mut self, flawed: Vec<(usize, Flaw)>) {
        for (record, _) in &flawed {
            self.puzzles.make_filler(*record);
        }
        self.damage.extend(flawed);
        self.damage.sort_by_key(|(record, _)| *record);
        self.damage.dedup_by_key(|(record, _)| *record);
    }

    pub(super) fn add_to_every_row(&mut self, values: &[(usize, String)]) {
        for (column, value) in values {
            self.kept.add_to_every_row(*column, value.as_bytes());
            self.texts.add_to_every_row(*column, value.as_bytes());
        }
    }

    /// Keeps the records that are marked, but for their puzzles, which are in a batch by now.
    pub fn retain(&mut self, marks: &[bool]) {
        retain_marked(self.offsets.get_or_insert_with(|| (0..marks.len() as u32).collect()), marks);
        retain_marked(&mut self.lines, marks);
        retain_marked(&mut self.stored, marks);
        let mut counted_to = 0;
        let mut kept_before = 0;
        self.damage.retain_mut(|(record, _)| {
            let old_place = *record;
            kept_before += marks[counted_to..old_place].iter().filter(|&&mark| mark).count();
            counted_to = old_place;
            *record = kept_before;
            marks[old_place]
        });
    }

    /// Where a record stood in its chunk, before any was dropped.
    #[inline]
    pub fn offset(&self, record: usize) -> usize {
        self.offsets.as_ref().map_or(record, |offsets| offsets[record] as usize)
    }

    #[inline]
    pub fn texts_of(&self, record: usize) -> Option<KeptRow<'_>> {
        self.texts.row(self.offset(record)).or_else(|| self.kept.row(self.offset(record)))
    }

    #[inline]
    pub fn flaw(&self, record: usize) -> Option<&Flaw> {
        let found = self.damage.binary_search_by_key(&record, |(record, _)| *record);
        found.ok().map(|position| &self.damage[position].1)
    }

    pub fn cause_of_damage(&self, record: usize) -> Option<String> {
        self.flaw(record).map(|flaw| flaw.describe(self.kind))
    }
}
