//! Encoded rows, on their way from a worker to a writer.

use std::sync::{Arc, Mutex};

/// Written buffers go back to the workers, whose fresh memory would cost a page fault every 4 KB.
/// The last one back is the first out again, since it is still in cache.
#[derive(Clone, Default)]
pub(crate) struct Buffers(Arc<Mutex<Vec<Vec<u8>>>>);

/// It goes back to its pool when it is dropped.
pub(super) struct Buffer {
    pub bytes: Vec<u8>,
    pool: Buffers,
}

impl Buffers {
    pub(super) fn take(&self) -> Buffer {
        Buffer {
            bytes: self.0.lock().ok().and_then(|mut spares| spares.pop()).unwrap_or_default(),
            pool: self.clone(),
        }
    }
}

impl Drop for Buffer {
    fn drop(&mut self) {
        self.bytes.clear();
        if let Ok(mut spares) = self.pool.0.lock() {
            spares.push(std::mem::take(&mut self.bytes));
        }
    }
}

impl AsRef<[u8]> for Buffer {
    fn as_ref(&self) -> &[u8] {
        &self.bytes
    }
}

pub(crate) struct EncodedRows {
    /// One for a text format, and one for each column of a binary one.
    pub(super) buffers: Vec<Buffer>,
    /// For a binary format: the bytes of each row's values. The length is the number of rows.
    pub(super) row_sizes: Vec<u32>,
    /// About how many bytes they all take.
    pub size: usize,
    /// If rows may be dropped: where each ends in each buffer, row by row.
    ends: Vec<usize>,
}

/// One row, apart from its chunk.
pub(crate) struct HeldRow {
    /// One for each buffer.
    values: Box<[Box<[u8]>]>,
    size: Option<u32>,
}

impl EncodedRows {
    pub fn of_held<'a>(rows: impl Iterator<Item = &'a HeldRow> + Clone) -> EncodedRows {
        let mut joined =
            EncodedRows::new(rows.clone().next().map_or(0, |row| row.values.len()), &Buffers::default());
        for row in rows {
            joined
                .buffers
                .iter_mut()
                .zip(&row.values)
                .for_each(|(buffer, value)| buffer.bytes.extend_from_slice(value));
            joined.row_sizes.extend(row.size);
        }
        joined.size = joined.buffers.iter().map(|buffer| buffer.bytes.len()).sum();
        joined
    }

    /// Copies a row whose end is marked.
    pub fn hold(&self, row: usize) -> HeldRow {
        let width = self.buffers.len();
        let value = |(column, buffer): (usize, &Buffer)| {
            let start = row.checked_sub(1).map_or(0, |before| self.ends[before * width + column]);
            buffer.bytes[start..self.ends[row * width + column]].into()
        };
        HeldRow {
            values: self.buffers.iter().enumerate().map(value).collect(),
            size: self.row_sizes.get(row).copied(),
        }
    }

    pub(super) fn new(buffers: usize, pool: &Buffers) -> EncodedRows {
        EncodedRows {
            buffers: (0..buffers).map(|_| pool.take()).collect(),
            row_sizes: Vec::new(),
            size: 0,
            ends: Vec::new(),
        }
    }

    /// Call after every row, or after none.
    pub fn mark_row_end(&mut self) {
        self.ends.extend(self.buffers.iter().map(|buffer| buffer.bytes.len()));
    }

    pub fn retain(&mut self, is_kept: impl Fn(usize) -> bool) {
        let width = self.buffers.len();
        for (column, Buffer { bytes, .. }) in self.buffers.iter_mut().enumerate() {
            let (mut start, mut kept_end) = (0, 0);
            for (row, &end) in self.ends.iter().skip(column).step_by(width).enumerate() {
                if is_kept(row) {
                    bytes.copy_within(start..end, kept_end);
                    kept_end += end - start;
                }
                start = end;
            }
            bytes.truncate(kept_end);
        }
        self.row_sizes = self
            .row_sizes
            .iter()
            .enumerate()
            .filter(|(row, _)| is_kept(*row))
            .map(|(_, &size)| size)
            .collect();
        self.ends.clear();
    }
}
