//! Detection and parsing, that of rules too, never panic or hang, and give the same records however the bytes are
//! delivered and cut. Run it with `scripts/fuzz`.
#![no_main]

use std::io::{self, Cursor, Read};

use sudoku_batch::internals::{mapped_transcript, transcript};

/// Gives so many bytes at a time.
struct Trickle(Cursor<Vec<u8>>, usize);

impl Read for Trickle {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = buffer.len().min(self.1);
        self.0.read(&mut buffer[..length])
    }
}

/// The fuzzer aborts on any panic, even one that is caught. The Parquet crate panics on corrupt
/// files, and the reader turns that into an error, so only a panic elsewhere is a finding.
fn allow_panics_of_the_parquet_crate() {
    let abort = std::panic::take_hook();
    std::panic::set_hook(Box::new(move |panic| {
        let is_theirs = |file: &str| ["/parquet-", "/bytes-"].iter().any(|folder| file.contains(folder));
        if !panic.location().is_some_and(|location| is_theirs(location.file())) {
            abort(panic);
        }
    }));
}

libfuzzer_sys::fuzz_target!(init: allow_panics_of_the_parquet_crate(), |bytes: &[u8]| {
    let whole = transcript(Cursor::new(bytes.to_vec()), 1 << 18);
    let step = 1 + bytes.len() % 97;
    let pieces = transcript(Trickle(Cursor::new(bytes.to_vec()), 3 * step), step);
    let path = std::env::temp_dir().join(format!("sudoku-batch-fuzz-{}", std::process::id()));
    std::fs::write(&path, bytes).unwrap();
    let mapped = mapped_transcript(&path, step);
    std::fs::remove_file(path).unwrap();
    // How much of a corrupt archive comes out before its error depends on the reads.
    let is_corrupt = |lines: &[String]| lines.last().is_some_and(|line| line.contains("corrupt"));
    for other in [pieces, mapped] {
        assert!(whole == other || is_corrupt(&whole) || is_corrupt(&other), "{whole:#?}\n{other:#?}");
    }
});
