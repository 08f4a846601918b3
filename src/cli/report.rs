//! `report`.

use std::path::PathBuf;

use super::options::ReportOptions;
use super::report_files::{ReportFiles, load};
use super::{Exit, console, paths, print};
use crate::commands;
use crate::report::{comparison, merge};
use crate::support::error::{Error, Result};

/// Merge and show saved reports
///
/// Runs of one command and solver are added up, and others are shown side by side.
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
        if !merged.beside.is_empty()
            && self.reporting.reports.iter().any(|path| paths::extension(path) == "hgrm")
        {
            return Err(Error::options(
                "a .hgrm file holds one histogram, and these runs are of different commands or solvers",
            ));
        }
        saved.save(&merged)?;
        complaints.iter().for_each(|complaint| console::say(complaint));
        if !self.reporting.quiet {
            print(comparison::render(&merged, |side| commands::summary(side).to_string()).as_bytes())?;
        }
        Ok(if complaints.is_empty() { Exit::Fine } else { Exit::Problems })
    }
}
