//! The report, as the library shows it.

use std::fmt;
use std::time::Duration;

use crate::commands;
use crate::puzzle::status::Status;
use crate::report::ReportData;

/// What a run did and how fast. `Display` gives the summary that the command line prints.
#[derive(Clone, Debug)]
pub struct Report(pub(super) Box<ReportData>);

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        commands::summary(&self.0).fmt(f)
    }
}

impl Report {
    /// How many records there were, invalid ones too.
    #[must_use]
    pub fn puzzles(&self) -> u64 {
        self.0.puzzles
    }

    /// How many records have this status. A job that solves nothing knows only the invalid ones.
    #[must_use]
    pub fn count(&self, status: Status) -> u64 {
        self.0.status.get(status.name()).copied().unwrap_or(0)
    }

    /// How long the run took.
    #[must_use]
    pub fn wall_time(&self) -> Duration {
        Duration::from_nanos(self.0.wall_ns)
    }

    /// How many problems there were. With any, the command line exits with 1.
    #[must_use]
    pub fn problem_count(&self) -> u64 {
        self.0.problem_count
    }

    /// The first 20 problems, as `file:line: cause`.
    #[must_use]
    pub fn problems(&self) -> &[String] {
        &self.0.problems
    }

    /// What the run warned of. None of it is a problem.
    #[must_use]
    pub fn warnings(&self) -> &[String] {
        &self.0.warnings
    }

    /// The whole report, histograms too, as `--report FILE.json` writes it.
    #[must_use]
    pub fn to_json(&self) -> String {
        self.0.to_json()
    }
}
