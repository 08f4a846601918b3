//! What is kept of each release: a transcript of its command line, and the files that it wrote.

use std::path::{Path, PathBuf};

pub struct Release {
    commit: &'static str,
    pub transcript: &'static str,
}

pub const FIRST: Release = Release { commit: "9b06e01", transcript: include_str!("9b06e01.txt") };
pub const SECOND: Release = Release { commit: "81d4b3f", transcript: include_str!("81d4b3f.txt") };
#[cfg(all(feature = "cli", feature = "parquet"))]
pub const THIRD: Release = Release { commit: "d8a7c58", transcript: include_str!("d8a7c58.txt") };

impl Release {
    pub fn folder(&self) -> PathBuf {
        Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/stored").join(self.commit)
    }

    pub fn stored(&self, name: &str) -> String {
        std::fs::read_to_string(self.folder().join(name)).unwrap()
    }

    /// Each run's command line, with the lines that record its result.
    pub fn runs(&self) -> impl Iterator<Item = &'static str> {
        self.transcript.split("\n$ ").skip(1)
    }

    /// What the released command line printed.
    pub fn printed(&self, arguments: &str) -> String {
        let run = self.runs().find(|run| run.lines().next() == Some(arguments)).unwrap();
        run.lines().filter_map(|line| Some(format!("{}\n", line.strip_prefix("> ")?))).collect()
    }
}
