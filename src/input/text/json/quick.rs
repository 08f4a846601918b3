//! JSON records that have the input's columns in order, with plain values, and grids that are strings
//! of digits and dots or lists of single cells.

use crate::find::shortest_remains;
use crate::input::json::scanner::value_end;
use crate::input::json::{KeyIndex, keep, look_of};
use crate::input::mapping::prefetch_ahead;
use crate::input::records::Records;
use crate::input::text::LONGEST_RECORD;
use crate::input::text::quick_tools::{QuickTools, find_special, line_end};
use crate::input::text::stencil::{self, Stencil};
use crate::input::variants;
use crate::puzzle::cells::{CellSlice, read_plain_into};
use crate::puzzle::shape::Shape;
use crate::table::columns::KeptColumn;
use crate::table::json::is_valid;
use crate::table::names::Role;

/// A place in one record.
struct Cursor<'a> {
    bytes: &'a [u8],
    position: usize,
    shape: Shape,
    /// Whether the record may span lines, and how many line ends have been passed.
    in_document: bool,
    line_ends: u32,
}

impl Cursor<'_> {
    #[inline(always)]
    fn rest(&self) -> &[u8] {
        &self.bytes[self.position..]
    }

    /// The next byte after any white space.
    #[inline(always)]
    fn peek(&mut self) -> Option<u8> {
        loop {
            match *self.bytes.get(self.position)? {
                b' ' | b'\t' => self.position += 1,
                b'\r' | b'\n' if self.in_document => {
                    (self.position, self.line_ends) =
                        (self.position + line_end(self.rest())?, self.line_ends + 1)
                }
                byte => return Some(byte),
            }
        }
    }

    #[inline(always)]
    fn eat(&mut self, byte: u8) -> Option<()> {
        (self.peek()? == byte).then(|| self.position += 1)
    }

    /// Steps over a string whose escapes are of one character.
    #[inline(always)]
    fn string(&mut self) -> Option<()> {
        self.position += 1;
        loop {
            self.position += find_special(self.rest(), *b"\"\\")?;
            match self.rest() {
                [b'"', ..] => break,
                [b'\\', b'"' | b'\\' | b'/' | b'n' | b'r' | b't', ..] => self.position += 2,
                _ => return None,
            }
        }
        self.position += 1;
        Some(())
    }

    /// Steps over a number, a literal, or a list or an object that is too short to hold a grid.
    #[inline(always)]
    fn short_value(&mut self) -> Option<()> {
        let rest = &self.rest()[..self.rest().len().min(shortest_remains(self.shape.into()))];
        let digits = rest.iter().take_while(|byte| byte.is_ascii_digit()).count();
        let length = match rest[digits..] {
            [b',' | b'}' | b']', ..] if digits == 1 || digits > 1 && rest[0] != b'0' => digits,
            _ => {
                let json = str::from_utf8(&rest[..value_end(rest)?]).ok()?;
                (is_valid(json)
                    && !json.contains(['\r', '\n'])
                    && json.len() < shortest_remains(self.shape.into()))
                .then_some(json.len())?
            }
        };
        self.position += length;
        Some(())
    }
}

fn learn(bytes: &[u8], shape: Shape) -> Option<Stencil> {
    let bytes = &bytes[..bytes.len().min(stencil::LONGEST)];
    let json = str::from_utf8(&bytes[..value_end(bytes)?]).ok()?;
    let quotes = json.matches('"').count();
    // All its cells must be quoted, or none.
    ([0, 2 * shape.side(), 2 * shape.cells()].contains(&quotes) && !json.contains('\\')).then_some(())?;
    Stencil::new(json.as_bytes(), &look_of(json, false, shape.into())?.grid?, quotes == 0)
}

/// What every record must look like.
struct Pattern<'a> {
    /// Each with its quotes.
    keys: &'a [Vec<u8>],
    solution: usize,
    /// No other member can make it a collection, or be taken for its solution.
    allows_long_text: bool,
    allows_any_solution: bool,
}

impl QuickTools<'_> {
    #[inline(always)]
    pub fn read_json(
        &mut self,
        bytes: &[u8],
        index: &KeyIndex,
        (shape, in_document): (Shape, bool),
        line: &mut u32,
        records: &mut Records,
    ) -> usize {
        let columns = self.columns;
        let solution = columns.solution.as_ref().map(|range| range.start);
        if columns.puzzle.len() > 1 {
            return 0;
        }
        let is_safe = !in_document || Role::of(&columns.names[columns.puzzle.start]) == Role::Puzzle;
        let pattern = Pattern {
            keys: &index.quoted,
            solution: solution.unwrap_or(usize::MAX),
            allows_long_text: is_safe && (solution.is_some() || !records.wants.stored),
            allows_any_solution: is_safe && !records.wants.stored,
        };
        let mut position = 0;
        loop {
            // In a document, only the values of one type are known to be records.
            if in_document && bytes.get(position) != bytes.first() {
                return position;
            }
            let mut cursor = Cursor {
                bytes: &bytes[position..bytes.len().min(position + LONGEST_RECORD)],
                position: 0,
                shape,
                in_document,
                line_ends: 0,
            };
            if self.read_json_record(&mut cursor, &pattern, *line, records).is_none() {
                return position;
            }
            position += cursor.position;
            *line += cursor.line_ends;
            prefetch_ahead(&bytes[position..]);
        }
    }

    /// Into the room with this number.
    #[inline(always)]
    fn read_json_grid(&mut self, cursor: &mut Cursor<'_>, room: usize) -> Option<()> {
        let place = &mut self.grids[room];
        if let [b'"', cells @ ..] = cursor.rest() {
            let is_grid =
                read_plain_into(cursor.shape, cells, place) && cells.get(cursor.shape.cells()) == Some(&b'"');
            return is_grid.then(|| cursor.position += cursor.shape.cells() + 2);
        }
        loop {
            if let Some(extent) = self.stencils.read(cursor.rest(), place) {
                cursor.position += extent.length;
                cursor.line_ends += extent.line_ends;
                return (cursor.in_document || extent.line_ends == 0).then_some(());
            } else if !cursor.rest().starts_with(b"[")
                || !self.stencils.learn(|| learn(cursor.rest(), cursor.shape))
            {
                return None;
            }
        }
    }

    /// Takes a record, and what stands between it and the next.
    #[inline(always)]
    fn read_json_record(
        &mut self,
        cursor: &mut Cursor<'_>,
        pattern: &Pattern<'_>,
        line: u32,
        records: &mut Records,
    ) -> Option<()> {
        const PUZZLE: usize = 0;
        const SOLUTION: usize = 1;
        let cells = cursor.shape.cells();
        let mut has_solution = false;
        let first = *cursor.rest().first()?;
        // In a document, white space may hide a line end ahead of the record.
        (!first.is_ascii_whitespace() || !cursor.in_document).then(|| self.values.clear())?;
        if first != b'{' && pattern.keys == [b"\"puzzle\""] {
            self.read_json_grid(cursor, PUZZLE)?;
            self.values.push(0..cursor.position);
        } else {
            let is_tuple = first == b'[' && pattern.keys.len() > 1 && pattern.keys[0] == b"\"column1\"";
            for (column, key) in pattern.keys.iter().enumerate() {
                cursor.eat(if column > 0 {
                    b','
                } else if is_tuple {
                    b'['
                } else {
                    b'{'
                })?;
                if !is_tuple {
                    cursor.peek()?;
                    cursor.position += cursor.rest().starts_with(key).then_some(key.len())?;
                    cursor.eat(b':')?;
                }
                let first = cursor.peek()?;
                let start = cursor.position;
                if column == self.columns.puzzle.start {
                    self.read_json_grid(cursor, PUZZLE)?;
                } else if column == pattern.solution && !(pattern.allows_any_solution && first != b'[') {
                    self.read_json_grid(cursor, SOLUTION)?;
                    has_solution = self.grids[SOLUTION][..cells].is_full().then_some(true)?;
                } else if first == b'"' {
                    cursor.string().filter(|()| {
                        pattern.allows_long_text
                            || cursor.position - start < shortest_remains(cursor.shape.into())
                    })?;
                } else {
                    cursor.short_value()?;
                    let value = &cursor.bytes[start..cursor.position];
                    (first != b'{' || !is_tuple && !variants::may_state_rules("", value)).then_some(())?;
                }
                self.values.push(start..cursor.position);
            }
            cursor.eat(if is_tuple { b']' } else { b'}' })?;
        }
        let [puzzle, solution] = self.grids.each_ref().map(|grid| &grid[..cells]);
        (!cursor.in_document || !puzzle.is_full()).then_some(())?;
        let text = &cursor.bytes[..cursor.position];
        if cursor.in_document {
            cursor.eat(b',').and_then(|()| cursor.peek()).filter(|&next| next != b',')?;
        } else {
            cursor.position += line_end(cursor.rest())?;
            cursor.line_ends = 1;
        }
        if records.wants.kept {
            let text = str::from_utf8(text).ok()?;
            for (column, value) in self.values.iter().enumerate() {
                keep(&mut records.kept, KeptColumn::Column(column), &text[value.clone()]);
            }
        }
        let stored = if has_solution {
            Some(solution)
        } else {
            (pattern.solution == self.columns.puzzle.start).then_some(puzzle)
        };
        records.push_grid(line, puzzle, stored);
        Some(())
    }
}
