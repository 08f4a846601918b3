//! Gathers a chunk's rows and problems into parts for the writer.

use std::sync::{Arc, Mutex};

use crate::error::{Result, printable};
use crate::output::{Encoder, Row};
use crate::pipeline::Reply;
use crate::report::PROBLEMS_SHOWN;
use crate::tools::dedup::Key;

/// A part is sent early once it is this large.
const FULL_PART: usize = 1 << 20;

#[derive(Default)]
pub(super) struct Part {
    pub rows: Vec<u8>,
    /// For `dedup`, by row: its key, if it can be judged, and where it ends.
    pub keys: Vec<(Option<Key>, usize)>,
    /// The first few.
    pub problems: Vec<String>,
    pub problem_count: u64,
    pub warning: Option<String>,
    pub records: u64,
    pub progress: Option<f64>,
    /// It stands for rows that an earlier shard writes.
    pub is_earlier_shard: bool,
}

/// Written buffers go back to the workers, whose fresh memory would cost a page fault every 4 KB.
/// The last one back is the first out again, since it is still in cache.
#[derive(Clone, Default)]
pub(super) struct Buffers(Arc<Mutex<Vec<Vec<u8>>>>);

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

pub(super) struct Emitter<'a> {
    pub part: Part,
    pub encoder: &'a Encoder,
    file: &'a str,
    reply: Reply<Part>,
    buffers: &'a Buffers,
}

impl<'a> Emitter<'a> {
    pub fn new(encoder: &'a Encoder, file: &'a str, reply: Reply<Part>, buffers: &'a Buffers) -> Emitter<'a> {
        Emitter { part: Part { rows: buffers.take(), ..Part::default() }, encoder, file, reply, buffers }
    }

    /// `cause` is worked out only for the problems that will be shown.
    pub fn problem(&mut self, line: u64, cause: impl FnOnce() -> String) {
        self.part.problem_count += 1;
        if self.part.problems.len() < PROBLEMS_SHOWN {
            self.part.problems.push(printable(&format!("{}:{line}: {}", self.file, cause())));
        }
    }

    pub fn row(&mut self, row: &Row<'_>) -> Result<()> {
        if self.part.rows.len() >= FULL_PART {
            let next = Part { rows: self.buffers.take(), ..Part::default() };
            self.reply.send(std::mem::replace(&mut self.part, next))?;
        }
        if let Some(name) = self.encoder.encode(row, &mut self.part.rows) {
            let name = String::from_utf8_lossy(name);
            self.problem(row.line, || {
                format!(
                    "{name:?} was not kept, as the first record has no such column; write jsonl to keep it"
                )
            });
        }
        Ok(())
    }

    pub fn finish(self, records: usize, progress: Option<f64>) -> Result<()> {
        self.reply.finish(Part { records: records as u64, progress, ..self.part })
    }
}
