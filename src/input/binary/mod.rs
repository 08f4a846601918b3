//! Binary inputs, whose rows are counted in advance. A crew decodes stretches of them in parallel.

mod numpy_array;
mod numpy_table;
#[cfg(feature = "parquet")]
mod parquet;

use std::collections::VecDeque;
use std::fs::File;
use std::io;
use std::ops::Range;
use std::sync::Arc;

use super::{Chunk, DeclaredCount, Hints, Meter, Mode, Profile, Records, Wants, choose, kind};
use crate::pipeline::Crew;
use crate::puzzle::grid::CELLS;
use crate::puzzle::kind::PuzzleKind;
use crate::puzzle::size::Size;
use crate::support::cancel::Cancel;
use crate::table::columns::Columns;
use crate::table::format::Format;

/// A chunk ends early once its values take so many bytes.
const MOST_KEPT: usize = 4 << 20;
/// The kind of puzzle is that of so many rows, unless the first settles it.
const ROWS_TO_VOTE: u64 = 256;

/// Takes each chunk of a stretch in turn.
type HandOver<'a> = &'a dyn Fn(Box<Records>) -> io::Result<()>;

trait Table: Send + Sync {
    fn columns(&self) -> Columns;

    fn rows(&self) -> u64;

    /// The first row from `row` on at which a shard can start.
    fn border(&self, row: u64) -> u64 {
        row
    }

    /// How many rows it says that it has, if that is another number.
    fn wrong_count(&self) -> Option<DeclaredCount> {
        None
    }

    /// The ends of the next few stretches from `first` on that can each be decoded without waste.
    fn stretch_ends(&self, first: u64, chunk_rows: u64, _: Wants) -> io::Result<Vec<u64>> {
        Ok(vec![first + 4 * chunk_rows])
    }

    /// Decodes one stretch, in chunks of up to `chunk_rows`.
    fn read(
        &self,
        rows: Range<u64>,
        chunk_rows: u64,
        wants: Wants,
        hand_over: HandOver<'_>,
    ) -> io::Result<()>;
}

/// A file that can be read as any kind of puzzle.
trait Unpacked {
    /// As the kind of the hints.
    fn table(&self, hints: &Hints, cancel: &Cancel) -> io::Result<Arc<dyn Table>>;

    /// Up to so many of its first rows, whatever they hold.
    fn as_text(&self, rows: u64) -> io::Result<Vec<u8>>;
}

/// The file as the kind of puzzle that it holds.
fn choose_kind(file: &dyn Unpacked, hints: &Hints, cancel: &Cancel) -> io::Result<Arc<dyn Table>> {
    let open = |kind: PuzzleKind| hints.reading(kind).try_each(|hints| file.table(hints, cancel));
    // What cannot be decoded is left for `open` or the run to report.
    let vote = |rows: u64| kind::vote(&file.as_text(rows).unwrap_or_default(), rows == ROWS_TO_VOTE, hints);
    let voted = match hints.mode {
        Mode::Predictions => hints.run_kind,
        _ => vote(1)?.map_or_else(|| vote(ROWS_TO_VOTE), |kind| Ok(Some(kind)))?,
    };
    // An array of no rows still has its shape, and nothing else has that of a large grid.
    let is_shown = |table: &Arc<dyn Table>| {
        let columns = table.columns();
        table.rows() == 0 || columns.kind.side() > 10 && columns.puzzle_source.is_array
    };
    let kinds = Size::ALL.iter().map(|size| size.shape().into()).chain([PuzzleKind::PENCILMARKS]);
    cancel.check_io()?;
    let table = open(voted.or(hints.asked_kind()).unwrap_or_default())
        .or_else(|error| kinds.flat_map(open).find(is_shown).ok_or(error))?;
    let Some(kind) = voted else { return Ok(table) };
    // The kind that is asked for may come further down the same column.
    let columns = table.columns();
    let name = columns.puzzle_source.path.as_ref().unwrap_or(&columns.names[columns.puzzle.start]);
    let may_come =
        |asked: &PuzzleKind| asked.side() != kind.side() && columns.puzzle.len() == 1 && table.rows() > 1;
    let as_asked =
        |asked| file.table(&Hints { column: Some(name.clone()), ..hints.reading(asked) }, cancel).ok();
    Ok(hints.asked_kind().filter(may_come).and_then(as_asked).unwrap_or(table))
}

pub(super) struct TableReader {
    table: Arc<dyn Table>,
    crew: Option<Crew<Box<Records>>>,
    /// The first row that has not been given to the crew, and the ends of the stretches from there.
    next_to_give: u64,
    stretch_ends: VecDeque<u64>,
    next_row: u64,
    size: u64,
    meter: Meter,
    cancel: Cancel,
}

/// `value * numerator / denominator`, or 0 if that is undefined.
fn scale(value: u64, numerator: u64, denominator: u64) -> u64 {
    (u128::from(value) * u128::from(numerator)).checked_div(denominator.into()).unwrap_or(0) as u64
}

/// The shortest digits that give the float back in its own precision. JSON has no NaN or infinity.
fn float_json<F: serde::Serialize + Into<f64> + Copy>(float: F) -> String {
    match float.into() {
        f64::INFINITY => "1e999".to_owned(),
        f64::NEG_INFINITY => "-1e999".to_owned(),
        _ => serde_json::to_string(&float).unwrap_or_default(),
    }
}

/// The fewest digits that give a 16-bit float back.
fn half_json(half: half::f16) -> String {
    let rounded = (0..5).filter_map(|digits| format!("{:.digits$e}", half.to_f32()).parse().ok());
    float_json(rounded.into_iter().find(|&float| half::f16::from_f32(float) == half).unwrap_or(half.to_f32()))
}

impl TableReader {
    pub fn open(
        format: Format,
        file: File,
        hints: &Hints,
        (meter, cancel): (&Meter, &Cancel),
        profile: &mut Profile,
    ) -> io::Result<TableReader> {
        let size = file.metadata()?.len();
        let table = match format {
            Format::Npy => choose_kind(&numpy_table::ArrayFiles::of_npy(file), hints, cancel)?,
            Format::Npz => choose_kind(&numpy_table::ArrayFiles::of_npz(file)?, hints, cancel)?,
            #[cfg(feature = "parquet")]
            _ => choose_kind(&parquet::ParquetFile(file), hints, cancel)?,
            #[cfg(not(feature = "parquet"))]
            _ => return Err(crate::support::error::bad_data(crate::table::format::NO_PARQUET)),
        };
        profile.columns = table.columns();
        profile.declared_count = table.wrong_count();
        profile.lacks_records = table.rows() == 0;
        profile.description = format!("{format}, {}", choose::describe(&profile.columns));
        let stretch_ends = VecDeque::new();
        let meter = meter.clone();
        Ok(TableReader {
            table,
            crew: None,
            next_to_give: 0,
            stretch_ends,
            next_row: 0,
            size,
            meter,
            cancel: cancel.clone(),
        })
    }

    /// A range of bytes stands for the same share of the rows.
    pub fn next_chunk(
        &mut self,
        size: usize,
        bytes: &Range<u64>,
        wants: Wants,
        threads: usize,
    ) -> io::Result<Option<(Chunk, bool)>> {
        let rows = self.table.rows();
        let first = self.next_row;
        let [start, end] = [bytes.start, bytes.end]
            .map(|byte| self.table.border(scale(byte.min(self.size), rows, self.size)));
        let is_ours = first >= start;
        let chunk = if !is_ours && !wants.earlier_shards {
            self.next_row = start;
            self.next_to_give = start;
            (Chunk::Skipped(start - first), false)
        } else {
            let end = if is_ours { end } else { start };
            let Some(mut records) = self.decode(end, size.div_ceil(CELLS + 1) as u64, wants, threads)? else {
                return Ok(None);
            };
            records.line_count = records.puzzles.len() as u64;
            self.next_row += records.line_count;
            (Chunk::Parsed(records), is_ours)
        };
        self.meter.add(scale(self.next_row - first, self.size, rows));
        Ok(Some(chunk))
    }

    /// Keeps the crew busy with the rows up to `end`, and takes its next chunk.
    fn decode(
        &mut self,
        end: u64,
        chunk_rows: u64,
        wants: Wants,
        threads: usize,
    ) -> io::Result<Option<Box<Records>>> {
        let crew = self.crew.get_or_insert_with(|| Crew::new(threads));
        loop {
            while !crew.is_full() && self.next_to_give < end {
                if self.stretch_ends.is_empty() {
                    self.stretch_ends = self.table.stretch_ends(self.next_to_give, chunk_rows, wants)?.into();
                }
                let rows = self.next_to_give..self.stretch_ends.pop_front().map_or(end, |next| next.min(end));
                let table = Arc::clone(&self.table);
                self.next_to_give = rows.end;
                crew.give(move |hand_over| table.read(rows, chunk_rows, wants, hand_over))?;
            }
            match crew.take(&self.cancel)? {
                None if self.next_to_give < end => {}
                records => return Ok(records),
            }
        }
    }
}
