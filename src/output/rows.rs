//! Encoded rows, on their way from a worker to a writer.

use std::sync::{Arc, Mutex};

use crate::support::marks::retain_marked;

/// Written buffers go back to the workers, whose fresh memory would cost a page fault every 4 KB.
/// The last one back is the first out again, since it is still in cache.
#[derive(Clone, Default)]
pub(crate) struct Buffers(Arc<Mutex<Vec<Vec<u8>>>>);

/// It goes back to its pool when it is dropped.
pub(super) struct Buffer {
    pub bytes: Vec<u8>,
    pool: Option<Buffers>,
}

impl Buffers {
    pub(super) fn take(&self) -> Buffer {
        Buffer {
            bytes: self.0.lock().ok().and_then(|mut spares| spares.pop()).unwrap_or_default(),
            pool: Some(self.clone()),
        }
    }
}

impl Drop for Buffer {
    fn drop(&mut self) {
        self.bytes.clear();
        if let Some(Ok(mut spares)) = self.pool.as_ref().map(|pool| pool.0.lock()) {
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

impl EncodedRows {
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

    /// How many rows have their ends marked.
    pub fn marked_rows(&self) -> usize {
        self.ends.len() / self.buffers.len()
    }

    /// Keeps the rows that are marked. Their ends must be.
    pub fn retain(&mut self, marks: &[bool]) {
        let width = self.buffers.len();
        for (column, Buffer { bytes, .. }) in self.buffers.iter_mut().enumerate() {
            let mut start = 0;
            let mut kept_rows = 0;
            let mut kept_end = 0;
            for (row, &is_kept) in marks.iter().enumerate() {
                let end = self.ends[row * width + column];
                if is_kept {
                    bytes.copy_within(start..end, kept_end);
                    kept_end += end - start;
                    self.ends[kept_rows * width + column] = kept_end;
                    kept_rows += 1;
                }
                start = end;
            }
            bytes.truncate(kept_end);
        }
        self.ends.truncate(width * marks.iter().filter(|&&is_kept| is_kept).count());
        retain_marked(&mut self.row_sizes, marks);
    }

    /// A copy that takes no more memory than it needs, and none from the pool.
    pub fn tight_copy(&self) -> EncodedRows {
        let copy = |buffer: &Buffer| Buffer { bytes: buffer.bytes.clone(), pool: None };
        EncodedRows {
            buffers: self.buffers.iter().map(copy).collect(),
            row_sizes: self.row_sizes.clone(),
            ends: self.ends.clone(),
            size: self.size,
        }
    }
}
