//! Gathers a chunk's rows and problems into parts for the writer.

use std::sync::Mutex;

use crate::output::{Encoder, Row};
use crate::pipeline::Reply;
use crate::puzzle::grid::Grid;
use crate::report::{PROBLEMS_SHOWN, Stats};
use crate::support::error::{Result, printable};

/// A part is sent early once it is this large.
const FULL_PART: usize = 1 << 20;

/// Some of a chunk's results, on their way to the writer.
#[derive(Default)]
pub(super) struct Part {
    pub outputs: Vec<EncodedRows>,
    /// The keys of the rows end to end, and where each ends.
    keys: Vec<u8>,
    key_ends: Vec<usize>,
    /// The first few.
    pub problems: Vec<String>,
    pub problem_count: u64,
    /// Problems that count only the first time in a run: each cause, with its whole message.
    pub standing: Vec<(String, String)>,
    pub warning: Option<String>,
    pub records: u64,
    pub progress: Option<f64>,
    /// It stands for rows that an earlier shard writes.
    pub is_earlier_shard: bool,
}

/// A part's rows, as one output takes them.
pub(super) struct EncodedRows {
    pub bytes: Vec<u8>,
    /// Where each ends, if they have keys.
    ends: Vec<usize>,
}

impl Part {
    fn new(outputs: usize, buffers: &Buffers) -> Part {
        let outputs = (0..outputs).map(|_| EncodedRows { bytes: buffers.take(), ends: Vec::new() });
        Part { outputs: outputs.collect(), ..Part::default() }
    }

    pub fn keys(&self) -> impl Iterator<Item = &[u8]> {
        self.key_ends.iter().scan(0, |start, &end| Some(&self.keys[std::mem::replace(start, end)..end]))
    }
}

impl EncodedRows {
    pub fn retain(&mut self, is_kept: impl Iterator<Item = bool>) {
        let (mut start, mut kept_end) = (0, 0);
        for (end, is_kept) in self.ends.drain(..).zip(is_kept) {
            if is_kept {
                self.bytes.copy_within(start..end, kept_end);
                kept_end += end - start;
            }
            start = end;
        }
        self.bytes.truncate(kept_end);
    }
}

/// Written buffers go back to the workers, whose fresh memory would cost a page fault every 4 KB.
/// The last one back is the first out again, since it is still in cache.
#[derive(Default)]
pub(super) struct Buffers(Mutex<Vec<Vec<u8>>>);

impl Buffers {
    fn take(&self) -> Vec<u8> {
        self.0.lock().ok().and_then(|mut spares| spares.pop()).unwrap_or_default()
    }

    pub fn give_back(&self, mut buffer: Vec<u8>) {
        buffer.clear();
        if let Ok(mut spares) = self.0.lock() {
            spares.push(buffer);
        }
    }
}

/// Where a command puts what it makes of one chunk.
pub(crate) struct Emitter<'a> {
    pub(super) part: Part,
    /// One for each output.
    encoders: &'a [Encoder],
    file: &'a str,
    reply: Reply<Part>,
    buffers: &'a Buffers,
    stats: &'a mut Stats,
}

impl<'a> Emitter<'a> {
    pub(super) fn new(
        encoders: &'a [Encoder],
        file: &'a str,
        reply: Reply<Part>,
        buffers: &'a Buffers,
        stats: &'a mut Stats,
    ) -> Emitter<'a> {
        Emitter { part: Part::new(encoders.len(), buffers), encoders, file, reply, buffers, stats }
    }

    /// Adds to one of the report's counts.
    pub fn tally(&mut self, name: &'static str, amount: u64) {
        self.stats.add(name, amount);
    }

    /// `cause` is worked out only for the problems that will be shown.
    pub fn problem(&mut self, line: u64, cause: impl FnOnce() -> String) {
        self.part.problem_count += 1;
        if self.part.problems.len() < PROBLEMS_SHOWN {
            self.part.problems.push(printable(&format!("{}:{line}: {}", self.file, cause())));
        }
    }

    /// A problem that may come again in later chunks, and is reported once.
    pub(super) fn problem_once(&mut self, line: u64, cause: String) {
        self.part
            .standing
            .push((format!("{}: {cause}", self.file), printable(&format!("{}:{line}: {cause}", self.file))));
    }

    pub fn row(&mut self, row: &Row<'_>) -> Result<()> {
        if self.part.outputs.iter().any(|rows| rows.bytes.len() >= FULL_PART) {
            let next = Part::new(self.encoders.len(), self.buffers);
            self.reply.send(std::mem::replace(&mut self.part, next))?;
        }
        let mut loss = None;
        for (encoder, rows) in self.encoders.iter().zip(&mut self.part.outputs) {
            loss = encoder.encode(row, &mut rows.bytes).or(loss);
        }
        if let Some(loss) = loss {
            self.problem(row.line, || loss.to_string());
        }
        Ok(())
    }

    /// A row for the command's [`Router`](super::Router), which will be shown `key`.
    pub fn keyed_row(&mut self, key: &[u8], row: &Row<'_>) -> Result<()> {
        self.row(row)?;
        self.part.keys.extend_from_slice(key);
        self.part.key_ends.push(self.part.keys.len());
        self.part.outputs.iter_mut().for_each(|rows| rows.ends.push(rows.bytes.len()));
        Ok(())
    }

    /// Whether every row is just its solution on a line, so that `solution_lines` can stand for `row`.
    pub fn takes_solution_lines(&self) -> bool {
        self.encoders.iter().all(Encoder::is_solution_line)
    }

    pub fn solution_lines(&mut self, solutions: &[Grid]) {
        self.part
            .outputs
            .iter_mut()
            .for_each(|rows| Encoder::push_solution_lines(solutions, &mut rows.bytes));
    }

    pub(super) fn finish(self, records: usize, progress: Option<f64>) -> Result<()> {
        self.reply.finish(Part { records: records as u64, progress, ..self.part })
    }
}
