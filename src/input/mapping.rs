//! A memory-mapped file that gives its pages back as the reader moves on.
#![allow(unsafe_code)]

use std::fs::File;
use std::io;
use std::sync::Arc;

use bytes::Bytes;
use memmap2::Mmap;

/// Pages go back in steps of this size, which is a whole number of pages of any size.
const RELEASE_STEP: usize = 2 << 20;

pub(super) struct Mapping {
    map: Arc<Mmap>,
    released: usize,
}

struct SharedMap(Arc<Mmap>);

impl AsRef<[u8]> for SharedMap {
    fn as_ref(&self) -> &[u8] {
        &self.0
    }
}

impl Mapping {
    pub fn new(file: &File) -> io::Result<Mapping> {
        // SAFETY: another process may change the file under us. The bytes are never held as
        // `str`, nor trusted by `unsafe` code, so a change can only give other records. If the
        // file shrinks, reading raises SIGBUS, which the command line turns into a message; the
        // library never maps.
        let map = unsafe { Mmap::map(file)? };
        Ok(Mapping { map: Arc::new(map), released: 0 })
    }

    pub fn bytes(&self) -> Bytes {
        Bytes::from_owner(SharedMap(Arc::clone(&self.map)))
    }

    /// Keeps resident memory from growing by the whole file.
    pub fn release_behind(&mut self, position: usize) {
        let end = position / RELEASE_STEP * RELEASE_STEP;
        if end > self.released {
            #[cfg(unix)]
            {
                let advice = memmap2::UncheckedAdvice::DontNeed;
                let length = end - self.released;
                // SAFETY: the mapping is read-only and backed by the file, so a page that is read
                // again comes back with the same bytes.
                drop(unsafe { self.map.unchecked_advise_range(advice, self.released, length) });
            }
            self.released = end;
        }
    }
}

/// Asks for the bytes a little way ahead. The processor does so by itself only within a page, and
/// a mapped file's pages are rarely in cache.
#[inline(always)]
#[cfg_attr(not(target_arch = "x86_64"), allow(unused_variables))]
pub(super) fn prefetch_ahead(bytes: &[u8]) {
    #[cfg(target_arch = "x86_64")]
    for distance in [2048, 2048 + 64] {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        // SAFETY: a prefetch never faults, whatever the address, and SSE is part of x86-64.
        unsafe { _mm_prefetch::<_MM_HINT_T0>(bytes.as_ptr().wrapping_add(distance).cast()) };
    }
}
