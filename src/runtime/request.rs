//! What the user asked of one output, and the shape that follows from it.

use super::command::Command;
use super::spec::RowPuzzles;
use crate::input::Profile;
use crate::output::{Field, RowShape, Written};
use crate::puzzle::kind::PuzzleKind;
use crate::support::error::{Error, Result};
use crate::support::shard::Shard;
use crate::table::format::Format;

#[derive(Clone, Debug)]
pub(crate) struct Request {
    /// The output's name, for messages.
    pub name: String,
    pub format: Option<Format>,
    /// Empty for the defaults.
    pub fields: Vec<Written>,
    pub keep: bool,
    pub header: bool,
    /// By default a dot, but 0 in grids.
    pub blank: Option<u8>,
    pub parquet_zstd: bool,
}

impl Default for Request {
    fn default() -> Request {
        Request {
            name: "the output".to_owned(),
            format: None,
            fields: Vec::new(),
            keep: false,
            header: true,
            blank: None,
            parquet_zstd: false,
        }
    }
}

impl Request {
    /// Refuses what can be refused before any input is read.
    pub fn check(&self, command: &dyn Command, shard: Option<Shard>) -> Result<()> {
        let spec = command.spec();
        if let Some(field) = self.fields.iter().map(|written| written.field).find(|&field| !spec.has(field)) {
            let flag = spec.flag.map_or(String::new(), |flag| format!(" {flag}"));
            return Err(Error::Options(format!("{}{flag} has no field {field}", spec.name)));
        }
        command.check()?;
        match shard.and(spec.unshardable) {
            Some(reason) => Err(Error::Options(format!("{} cannot be sharded: {reason}", spec.name))),
            None => self.shape(command, shard, (None, PuzzleKind::default())).check(),
        }
    }

    /// So that no puzzle is written without its rules. `kept` is the input, if its columns are.
    fn add_rules(&self, fields: &mut Vec<Written>, format: Format, kept: Option<&Profile>) {
        let place =
            |fields: &[Written], field: Field| fields.iter().position(|written| written.field == field);
        // The input's own columns no longer say all.
        if kept.is_some_and(|input| {
            input.has_added_rules() || format == Format::Npz || place(fields, Field::Rules).is_some()
        }) && place(fields, Field::Puzzle).is_none()
        {
            fields.push(Field::Puzzle.into());
        }
        let needs_column = match kept {
            Some(input) => format.has_named_columns() || input.columns.puzzle.len() > 1,
            None => format.has_named_columns() && self.fields.is_empty(),
        };
        if let (true, Some(puzzle), None) =
            (needs_column, place(fields, Field::Puzzle), place(fields, Field::Rules))
        {
            fields.insert(puzzle + 1, Field::Rules.into());
        }
    }

    pub(super) fn shape(
        &self,
        command: &dyn Command,
        shard: Option<Shard>,
        (input, kind): (Option<&Profile>, PuzzleKind),
    ) -> RowShape {
        let fields_in = |format| match self.fields[..] {
            [] => command.default_fields(format).iter().map(|&field| field.into()).collect(),
            _ => self.fields.clone(),
        };
        let is_block = |field: Field| {
            field.is_grid()
                && field.width(kind) == kind.cells()
                && !(field == Field::Puzzle && kind.has_rules())
        };
        let is_one_grid = !self.keep && matches!(&fields_in(Format::Line)[..], [one] if is_block(one.field));
        let follows_input = is_one_grid && input.is_some_and(Profile::is_in_grids);
        let format = self.format.unwrap_or(if follows_input { Format::Grid } else { Format::Line });
        let mut fields: Vec<Written> = fields_in(format);
        let keep = self.keep || fields.is_empty();
        let changes_grids = command.spec().row_puzzles != RowPuzzles::Read;
        if keep && changes_grids {
            let stored = input
                .filter(|input| {
                    input.columns.solution.is_some() && !input.columns.solution_source.is_tentative
                })
                .map(|_| Field::Solution);
            let stale: Vec<Written> = [Field::Puzzle]
                .into_iter()
                .chain(stored)
                .map(Written::from)
                .filter(|field| !fields.contains(field))
                .collect();
            fields.extend(stale);
        }
        if kind.has_rules() {
            self.add_rules(&mut fields, format, input.filter(|_| keep));
        }
        let is_zero_free = kind.value_of(b'0') == Some(0) || format == Format::Grid && kind.side() > 9;
        let blank = self.blank.unwrap_or(if format == Format::Grid && is_zero_free { b'0' } else { b'.' });
        let header = self.header && shard.is_none_or(|shard| shard.index == 0);
        let follows_one_input =
            !command.spec().repeats_records && input.is_some_and(|input| !input.is_one_part);
        RowShape {
            kind,
            format,
            fields,
            keep,
            changes_grids,
            follows_one_input,
            header,
            blank,
            parquet_zstd: self.parquet_zstd,
        }
    }
}
