//! `report`.

use std::path::PathBuf;

use super::options::ReportOptions;
use super::report_files::{ReportFiles, load};
use super::{Exit, console, paths, print};
use crate::commands;
use crate::report::merge;
use crate::support::error::Result;

/// Merge and show saved reports
///
/// Names any shard that is missing, doubled or of other inputs, and then exits with 1.
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  sudoku-batch report shard-*.json --report merged.json --report merged.html"
)]
pub(super) struct ReportArgs {
    /// Reports saved by --report FILE.json
    #[arg(value_name = "REPORT.json", required = true)]
    files: Vec<PathBuf>,
    #[command(flatten)]
    reporting: ReportOptions,
}

impl ReportArgs {
    pub fn run(self) -> Result<Exit> {
        paths::check(&self.files, &self.reporting.reports)?;
        let saved = ReportFiles::create(&self.reporting.reports)?;
        let reports = self.files.iter().map(|path| Ok((path.display().to_string(), load(path)?)));
        let (merged, complaints) = merge::merge(reports.collect::<Result<_>>()?)?;
        saved.save(&merged)?;
        complaints.iter().for_each(|complaint| console::say(complaint));
        if !self.reporting.quiet {
            print(
                merged
                    .speeds
                    .as_ref()
                    .map_or_else(|| commands::summary(&merged).to_string(), ToString::to_string)
                    .as_bytes(),
            )?;
        }
        Ok(if complaints.is_empty() { Exit::Fine } else { Exit::Problems })
    }
}
