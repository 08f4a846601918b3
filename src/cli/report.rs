//! `report`, and the saving of any command's reports.

use std::io::Write;
use std::path::{Path, PathBuf};

use super::options::ReportOptions;
use super::{Exit, console, paths, print};
use crate::error::{Error, Result};
use crate::output::file::OutputFile;
use crate::report::{ReportData, hgrm, html, merge};

/// Merge and show saved reports
///
/// Names any shard that is missing or doubled, and then exits with 1.
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  sudoku-batch report shard-*.json --report merged.json --report merged.html"
)]
pub(super) struct Report {
    /// Reports saved by --report FILE.json
    #[arg(value_name = "REPORT.json", required = true)]
    files: Vec<PathBuf>,
    #[command(flatten)]
    reporting: ReportOptions,
}

impl Report {
    pub fn run(self) -> Result<Exit> {
        paths::check(&self.files, &self.reporting.reports)?;
        let saved = ReportFiles::create(&self.reporting.reports)?;
        let reports = self.files.iter().map(|path| Ok((path.display().to_string(), load(path)?)));
        let (merged, complaints) = merge::merge(reports.collect::<Result<_>>()?)?;
        saved.save(&merged)?;
        complaints.iter().for_each(|complaint| console::say(complaint));
        if !self.reporting.quiet {
            print(merged.bench.as_ref().map_or_else(|| merged.to_string(), ToString::to_string).as_bytes())?;
        }
        Ok(if complaints.is_empty() { Exit::Fine } else { Exit::Problems })
    }
}

pub(super) fn load(path: &Path) -> Result<ReportData> {
    let report = std::fs::read(path).and_then(|json| merge::parse(&json));
    report.map_err(|error| Error::input(&path.display().to_string(), error))
}

type Renderer = fn(&ReportData) -> String;

/// Report files, opened before the run so that a bad path cannot waste it.
pub(super) struct ReportFiles(Vec<(String, Renderer, OutputFile)>);

impl ReportFiles {
    pub fn create(paths: &[PathBuf]) -> Result<ReportFiles> {
        let files = paths.iter().map(|path| {
            let name = path.display().to_string();
            let render: Renderer = match paths::extension(path).as_str() {
                "json" => ReportData::to_json,
                "hgrm" => hgrm::render,
                "html" => html::render,
                _ => {
                    return Err(Error::Options(format!(
                        "a report's name must end in .json, .hgrm or .html, unlike {name:?}"
                    )));
                }
            };
            Ok((name, render, paths::create(path)?))
        });
        files.collect::<Result<_>>().map(ReportFiles)
    }

    pub fn save(self, report: &ReportData) -> Result<()> {
        self.0.into_iter().try_for_each(|(name, render, mut file)| {
            let written = file.write_all(render(report).as_bytes()).and_then(|()| file.commit());
            written.map_err(|error| Error::output(&name, error))
        })
    }
}
