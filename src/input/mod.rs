//! From files and streams to records.
//!
//! [`open`] unwraps an input and works out its kind of puzzle and its layout. The reader thread then cuts it into
//! chunks at record borders, and each worker parses its own chunks with a [`Parser`].

#[cfg(test)]
mod accounting_tests;
mod apply_rules;
mod archive;
mod binary;
mod choose;
mod container;
#[cfg(test)]
mod counting_tests;
mod folder;
mod json;
mod kind;
#[cfg(test)]
mod kind_tests;
#[cfg(test)]
mod law_tests;
mod mapping;
mod near_standard;
mod predictions;
mod prompts;
mod records;
mod source;
mod symbols;
#[cfg(test)]
mod tests;
mod text;
mod variants;

use std::io;
use std::ops::Range;
use std::sync::Arc;

use bytes::Bytes;

use crate::puzzle::answer_in::AnswerIn;
use crate::puzzle::any::Puzzle;
use crate::puzzle::asked::Asked;
use crate::puzzle::cells::Cells;
use crate::puzzle::kind::PuzzleKind;
use crate::puzzle::pencilmarks::Pencilmarks;
use crate::puzzle::rules::WantedRules;
use crate::support::cancel::Cancel;
use crate::support::error::{Error, Result, bad_data};
use crate::table::columns::Columns;
use crate::table::format::Format;
use crate::table::names::folded;
use container::Payload;
pub(crate) use container::{Origin, packaging};
pub(crate) use folder::{FolderColumn, files_of};
#[cfg(feature = "python")]
pub(crate) use kind::vote as vote_on_kind;
pub(crate) use near_standard::may_be_damaged_standard;
pub(crate) use predictions::{PredictionSpool, Predictions};
pub(crate) use records::{Records, Wants};
pub(crate) use source::Meter;
pub(crate) use text::{Parser, count_line_ends};
use variants::OtherReading;

/// What the user said about an input, where detection is not enough.
#[derive(Clone, Debug, Default)]
pub(crate) struct Hints {
    pub format: Option<Format>,
    pub column: Option<String>,
    pub solution_column: Option<String>,
    pub asked: Asked,
    /// That of the run, once an earlier input has shown it.
    pub run_kind: Option<PuzzleKind>,
    /// What to read the input as. [`open`] sets it.
    pub kind: PuzzleKind,
    /// An input that has no such `column` is read as if none were given.
    pub column_is_optional: bool,
    pub mode: Mode,
    pub answer_in: Option<AnswerIn>,
    /// In a file of predictions, a record that is a list is one of replies, and not of columns.
    pub expects_lists: bool,
    /// What every puzzle gets, and whether the columns that state rules count.
    pub rules: WantedRules,
    /// It is one of several inputs, and so may be a header and nothing else.
    pub is_one_part: bool,
    pub folder_columns: Vec<FolderColumn>,
    /// The names of the columns whose first values are wanted.
    pub watched: Vec<String>,
}

/// What the caller will take from an input. It decides which columns are looked for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Mode {
    #[default]
    Puzzles,
    PuzzlesAndSolutions,
    /// A model's predictions, where the input may have the right answers too.
    PuzzlesAndPredictions,
    /// It need have no puzzles. A [`PredictionSpool`] takes such an input.
    Predictions,
}

impl Hints {
    /// `rules` is the option of that name.
    pub fn with_rules(self, rules: Option<&str>) -> Result<Hints> {
        Ok(Hints { rules: rules.map(WantedRules::to_add).transpose()?.unwrap_or_default(), ..self })
    }

    fn with_added_rules(&self, kind: PuzzleKind) -> PuzzleKind {
        kind.with_rules(kind.has_rules() || self.rules.has_any())
    }

    pub fn asked_kind(&self) -> Option<PuzzleKind> {
        self.run_kind.or(self.asked.kind().map(|kind| self.with_added_rules(kind)))
    }

    /// That of the run, if it need not be this one which an input holds.
    fn other_kind(&self, own: PuzzleKind) -> Option<PuzzleKind> {
        self.run_kind.or(self.asked_kind().filter(|asked| asked.side() != own.side()))
    }

    fn reading(&self, kind: PuzzleKind) -> Hints {
        Hints { kind: self.with_added_rules(kind), ..self.clone() }
    }

    /// Opens an input by these hints, or if that fails and the column is optional, without it.
    fn try_each<T>(&self, open: impl Fn(&Hints) -> io::Result<T>) -> io::Result<T> {
        // The records may have rules, and may state the shape of the boxes unless an option has.
        let open = |hints: &Hints| {
            let outcome = open(hints);
            let other =
                outcome.as_ref().err().and_then(|error| error.get_ref()?.downcast_ref::<OtherReading>());
            match other.filter(|other| !hints.asked.has_box || other.kind.shape() == hints.kind.shape()) {
                Some(other) => open(&hints.reading(other.kind)),
                None => outcome,
            }
        };
        let may_retry = self.column_is_optional && self.column.is_some();
        match open(self) {
            Err(_) if may_retry => open(&Hints { column: None, ..self.clone() }),
            outcome => outcome,
        }
    }
}

/// What is known about an input once it is open.
#[derive(Default)]
pub(crate) struct Profile {
    pub name: String,
    /// For the summary, such as "gzip, CSV, column "quizzes"".
    pub description: String,
    /// Its own, and then those that its folders give.
    pub columns: Columns,
    own_columns: Columns,
    /// Those of the folders' columns that have a value, each with its place.
    folder_values: Vec<(usize, String)>,
    /// That of the run. If its columns hold another, every record is invalid.
    pub kind: PuzzleKind,
    pub declared_count: Option<DeclaredCount>,
    /// It holds nothing, so it says nothing about what the output should look like.
    pub is_blank: bool,
    /// It may have a header, but no record, and so decides nothing where another input has any.
    pub lacks_records: bool,
    /// The run has other inputs too.
    pub is_one_part: bool,
    layout: Option<text::Layout>,
    /// The notation that every puzzle gets, and the empty grid with that.
    added_rules: Option<(String, Puzzle)>,
}

/// How many records an input says that it has.
#[derive(Clone, Copy)]
pub(crate) struct DeclaredCount {
    count: u64,
    /// Where it says so.
    place: &'static str,
}

impl DeclaredCount {
    /// What is wrong, if it has another number.
    pub fn check(self, found: u64) -> Option<String> {
        let DeclaredCount { count, place } = self;
        (count != found).then(|| format!("{place} says {count}, but the records number {found}"))
    }
}

impl Profile {
    pub fn is_in_grids(&self) -> bool {
        matches!(self.layout, Some(text::Layout::Grids(_)))
    }

    /// A part with no rows need not fit the others. Alone, it must still have the columns that are asked for.
    pub fn is_idle(&self) -> bool {
        self.is_blank || self.lacks_records && self.is_one_part && self.declared_count.is_none()
    }

    pub fn has_added_rules(&self) -> bool {
        self.added_rules.is_some()
    }

    /// A later record may then have keys that the first lacks.
    pub fn is_json(&self) -> bool {
        matches!(self.layout, Some(text::Layout::Json(..)))
    }

    /// As this input's parser must be asked. That of a text gives all columns or none.
    pub fn adapt(&self, wants: Wants) -> Wants {
        let wants = self.own_columns.rule_columns.iter().copied().fold(wants, Wants::with_text_of);
        let prompts = if wants.prompts { prompts::columns(&self.own_columns) } else { Vec::new() };
        let wants = prompts.into_iter().fold(wants, Wants::with_text_of);
        Wants { kept: wants.kept || self.layout.is_some() && wants.texts != 0, ..wants }
    }

    /// For a job that relies on the stored solutions.
    pub fn check_solutions(&self) -> io::Result<()> {
        match &self.columns.rival_solutions[..] {
            [] => Ok(()),
            rivals => Err(bad_data(format!(
                "several columns could hold the solutions ({}); pick one with --solution-column",
                choose::list(rivals.iter())
            ))),
        }
    }

    /// For a job that takes a model's predictions from it.
    pub fn check_predictions(&self) -> io::Result<()> {
        let is_chosen = self.columns.solution.is_some() && self.columns.solution_source.is_asked;
        if is_chosen { Ok(()) } else { Err(choose::which_predictions(&self.columns.rival_solutions)) }
    }

    /// A file that has such a column itself keeps its own.
    fn add_folder_columns(&mut self, folder_columns: &[FolderColumn]) {
        self.own_columns = self.columns.clone();
        for FolderColumn { key, value } in folder_columns {
            let names = &mut self.columns.names;
            if names.iter().all(|name| folded(name) != folded(key)) {
                self.folder_values.extend(value.clone().map(|value| (names.len(), value)));
                self.columns.first_values.extend(value.clone().map(|value| (names.len(), value.into())));
                names.push(key.clone());
            }
        }
    }
}

/// For records that have been given their replies since they were parsed.
pub(crate) fn mind_prompts(records: &mut Records, profile: &Profile) {
    prompts::mind(records, &profile.own_columns);
}

/// By its name in any letter case, or its number from 1.
pub(crate) fn column_named(name: &str, columns: &Columns) -> io::Result<usize> {
    choose::find(name, columns.names.iter())
}

/// A piece of an input that begins and ends at record borders.
pub(crate) enum Chunk {
    Text(text::TextChunk),
    Parsed(Box<Records>),
    /// So many rows of a binary input, of which only the number matters.
    Skipped(u64),
}

pub(crate) struct Input {
    pub profile: Arc<Profile>,
    /// Whether it is uncompressed text in a file, whose size so tells how many puzzles it holds.
    pub is_plain_text: bool,
    body: Body,
    cancel: Cancel,
}

enum Body {
    /// With how many bytes of the file each byte of text stands for.
    Text(Box<text::Cutter>, u64),
    Binary(binary::TableReader),
}

pub(crate) fn open(
    name: &str,
    origin: Origin,
    hints: &Hints,
    meter: &Meter,
    cancel: &Cancel,
) -> io::Result<Input> {
    let unwrapped = container::unwrap(origin, meter, cancel)?;
    let found = match unwrapped.payload {
        Payload::Text(..) => None,
        Payload::Binary(format, _) => Some(format),
    };
    if let Some(asked) = hints.format
        && asked.is_binary().then_some(asked) != found
    {
        let found = found.map_or("text", Format::name);
        return Err(bad_data(format!("--input-format is {asked}, but this is {found}")));
    }
    let mut profile = Profile { name: name.to_owned(), is_one_part: hints.is_one_part, ..Profile::default() };
    let body = match unwrapped.payload {
        Payload::Text(source, scale) => Body::Text(Box::new(text::open(source, hints, &mut profile)?), scale),
        Payload::Binary(format, file) => {
            Body::Binary(binary::TableReader::open(format, file, hints, (meter, cancel), &mut profile)?)
        }
    };
    profile.columns.solution_source.answer_in.clone_from(&hints.answer_in);
    profile.add_folder_columns(&hints.folder_columns);
    let own = profile.columns.kind;
    profile.kind = hints.other_kind(own).unwrap_or(own);
    if hints.rules.has_any() && !profile.lacks_records {
        profile.added_rules = Some((hints.rules.notation.clone(), with_rules(own, &hints.rules.notation)?));
    }
    let kind = (own != PuzzleKind::default()).then(|| format!("{own} puzzles, "));
    let symbols =
        (!own.symbols().are_usual()).then(|| format!("symbols {}, ", own.symbols().text(own.side())));
    let layers = unwrapped.layers.iter().map(|layer| format!("{layer}, "));
    profile.description.insert_str(0, &layers.chain(kind).chain(symbols).collect::<String>());
    let is_plain_text = unwrapped.is_plain && found.is_none();
    Ok(Input { profile: Arc::new(profile), is_plain_text, body, cancel: cancel.clone() })
}

/// The empty grid with the rules of the option, or why such puzzles cannot have them.
fn with_rules(kind: PuzzleKind, notation: &str) -> io::Result<Puzzle> {
    let mut empty = Puzzle::new(kind.shape(), Cells::blank(kind.shape()));
    if kind.has_candidates() {
        empty = Pencilmarks::NONE.into();
    }
    empty.add_notation(notation).map_err(|cause| bad_data(format!("--rules cannot be applied: {cause}")))?;
    Ok(empty)
}

impl Input {
    /// Before any chunk: moves to the first record from the byte `position` on, if that can be done
    /// without reading the text before it. Returns that text.
    pub fn jump(&mut self, position: u64) -> Option<Bytes> {
        if let Body::Text(cutter, _) = &mut self.body { cutter.jump(position) } else { None }
    }

    /// The next chunk, of about `size` bytes, and whether it belongs to `range`: the bytes of the
    /// file whose records are wanted. Chunks before the range come too, for they must be counted.
    pub fn next_chunk(
        &mut self,
        size: usize,
        range: &Range<u64>,
        wants: Wants,
        threads: usize,
    ) -> io::Result<Option<(Chunk, bool)>> {
        self.cancel.check_io()?;
        match &mut self.body {
            Body::Text(cutter, scale) => {
                let position = cutter.position();
                let is_ours = position >= range.start / *scale;
                let border = if is_ours { range.end / *scale } else { range.start / *scale };
                if position >= border {
                    return Ok(None);
                }
                let room = usize::try_from(border - position).unwrap_or(usize::MAX);
                Ok(cutter.next_chunk(size, room)?.map(|chunk| (Chunk::Text(chunk), is_ours)))
            }
            Body::Binary(reader) => reader.next_chunk(size, range, wants, threads),
        }
    }

    /// Reads everything on this thread. `visit` gets each chunk's records and its first line.
    pub fn for_each_chunk(
        mut self,
        size: usize,
        wants: Wants,
        mut visit: impl FnMut(&Records, u64) -> io::Result<()>,
    ) -> io::Result<()> {
        let mut parser = Parser::default();
        let wants = self.profile.adapt(wants);
        let mut records = Records::wanting(wants, self.profile.kind);
        let mut line = 1;
        while let Some((chunk, _)) = self.next_chunk(size, &(0..u64::MAX), wants, 1)? {
            match parse(chunk, &self.profile, &mut parser, &mut records, &self.cancel) {
                Ok(()) => visit(&records, line)?,
                Err(Error::Input { source, .. }) => return Err(source),
                Err(error) => return Err(io::Error::other(error)),
            }
            line += records.line_count;
        }
        Ok(())
    }
}

/// Replaces `records` with those of the chunk. Chunks must be parsed in order, or by threads that
/// took them in order.
pub(crate) fn parse(
    chunk: Chunk,
    profile: &Profile,
    parser: &mut Parser,
    records: &mut Records,
    cancel: &Cancel,
) -> Result<()> {
    records.kind = profile.columns.kind;
    records.clear();
    match (chunk, &profile.layout) {
        (Chunk::Text(chunk), Some(layout)) => {
            let outcome = parser.parse(chunk, (layout, &profile.own_columns), records, cancel)?;
            outcome.map_err(|error| Error::input(&profile.name, error))?;
        }
        (Chunk::Text(_), None) => {}
        (Chunk::Parsed(parsed), _) => *records = *parsed,
        (Chunk::Skipped(rows), _) => {
            records.skipped = rows;
            records.line_count = rows;
        }
    }
    apply_rules::apply(records, &profile.own_columns, profile.added_rules.as_ref());
    prompts::mind(records, &profile.own_columns);
    records.add_to_every_row(&profile.folder_values);
    records.set_aside_unless(profile.kind);
    Ok(())
}

/// Each record as `line: puzzle` or `line: cause`, then any error. For the tests and the fuzzer.
#[cfg(any(test, sudoku_batch_internals))]
pub(crate) fn transcript(origin: Origin, size: usize) -> Vec<String> {
    let mut lines = Vec::new();
    let input = open("input", origin, &Hints::default(), &Meter::default(), &Cancel::default());
    let visit = |records: &Records, first_line: u64| {
        for (index, &line) in records.lines.iter().enumerate() {
            let puzzle = records.puzzles.get(index).to_string();
            let outcome = records.cause_of_damage(index).unwrap_or(puzzle);
            lines.push(format!("{}: {outcome}", first_line + u64::from(line)));
        }
        Ok(())
    };
    let wants = Wants { stored: true, kept: size.is_multiple_of(3), ..Wants::default() };
    let outcome = input.and_then(|input| input.for_each_chunk(size, wants, visit));
    lines.extend(outcome.err().map(|error| format!("error: {error}")));
    lines
}
