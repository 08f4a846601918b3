//! Opens and saves reports, for any command.

use std::io::Write;
use std::path::{Path, PathBuf};

use super::closed_files::ClosedFiles;
use super::paths;
use crate::commands;
use crate::output::file::OutputFile;
use crate::report::{ReportData, hgrm, html, merge};
use crate::support::error::{Error, Result};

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
                "html" => |report| html::render(report, commands::summary),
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
        let mut closed = ClosedFiles::default();
        for (name, render, mut file) in self.0 {
            file.write_all(render(report).as_bytes()).map_err(|error| Error::output(&name, error))?;
            closed.add(name, file)?;
        }
        closed.commit()
    }
}
