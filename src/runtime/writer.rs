//! The ordered end of the pipeline: rows go to their outputs, and news to the observer.

use std::collections::HashSet;

use super::emitter::Part;
use super::observer::{Observer, Progress};
use super::router::{Route, Router};
use crate::output::{EncodedRows, Writer};
use crate::pipeline::Consumer;
use crate::report::{PROBLEMS_SHOWN, ReportData};
use crate::support::error::{Error, Result, printable};
use crate::support::workload::Workload;

/// The problems and warnings of a run, over all its passes.
pub(super) struct ProblemLog<'a> {
    observer: &'a mut dyn Observer,
    problems: Vec<String>,
    problem_count: u64,
    warnings: Vec<String>,
    standing: HashSet<String>,
}

impl<'a> ProblemLog<'a> {
    pub fn new(observer: &'a mut dyn Observer) -> ProblemLog<'a> {
        ProblemLog {
            observer,
            problems: Vec::new(),
            problem_count: 0,
            warnings: Vec::new(),
            standing: HashSet::new(),
        }
    }

    fn note(&mut self, mut part: Part) {
        for (_, problem) in part.standing.into_iter().filter(|(cause, _)| self.standing.insert(cause.clone()))
        {
            part.problems.push((0, problem));
            part.problem_count += 1;
        }
        for (_, problem) in part.problems.into_iter().take(PROBLEMS_SHOWN - self.problems.len()) {
            self.observer.message(&problem);
            self.problems.push(problem);
        }
        self.problem_count += part.problem_count;
    }

    /// One that belongs to no chunk.
    pub fn problem(&mut self, text: impl FnOnce() -> String) {
        self.problem_count += 1;
        if self.problems.len() < PROBLEMS_SHOWN {
            let text = printable(&text());
            self.observer.message(&text);
            self.problems.push(text);
        }
    }

    pub fn warn(&mut self, text: String) {
        self.observer.message(&format!("warning: {text}"));
        self.warnings.push(text);
    }

    pub fn complete(self, report: &mut ReportData) {
        report.problems = self.problems;
        report.problem_count = self.problem_count;
        report.warnings = self.warnings;
    }
}

/// Takes the parts of one pass over some inputs.
pub(super) struct PartWriter<'a, 'run> {
    /// Each with its name.
    pub writers: Vec<(String, Box<dyn Writer + 'run>)>,
    pub router: Option<&'a mut dyn Router>,
    pub log: &'a mut ProblemLog<'run>,
    pub progress: Progress,
    pub workload: &'a Workload,
    /// In input order.
    pub held: Vec<EncodedRows>,
    /// The router wants no more, so the pipeline has been stopped on purpose.
    pub has_enough: bool,
}

impl PartWriter<'_, '_> {
    /// Leaves each output only the rows that the router sends there.
    fn route(&mut self, part: &mut Part) -> Result<()> {
        let Some(router) = &mut self.router else { return Ok(()) };
        let destinations = part.keys().map(|key| router.route(key)).collect::<Result<Vec<_>>>()?;
        let bound_for =
            |route: Route| -> Vec<bool> { destinations.iter().map(|&each| each == route).collect() };
        if destinations.contains(&Route::Hold) {
            part.outputs[0].retain(&bound_for(Route::Hold));
            self.held.push(part.outputs[0].tight_copy());
            part.outputs.clear();
        }
        for (output, rows) in part.outputs.iter_mut().enumerate() {
            rows.retain(&bound_for(Route::Write(output)));
        }
        self.thin_out(false);
        Ok(())
    }

    fn thin_out(&mut self, is_at_end: bool) {
        let Some(marks) = self.router.as_mut().and_then(|router| router.thin_out(is_at_end)) else { return };
        let mut marks = &marks[..];
        self.held.retain_mut(|rows| {
            rows.retain(marks.split_off(..rows.marked_rows()).unwrap_or_default());
            if !is_at_end {
                *rows = rows.tight_copy();
            }
            rows.marked_rows() > 0
        });
    }

    fn show_progress(&mut self) -> Result<()> {
        let mut progress = Progress { worked: self.workload.done(), ..self.progress };
        if let Some((written, wanted)) = self.router.as_ref().and_then(|router| router.progress()) {
            progress.records = written;
            progress.share = Some(written as f64 / wanted.max(1) as f64);
        }
        self.log.observer.progress(progress)
    }

    /// Completes the outputs.
    pub fn finish(mut self) -> Result<()> {
        self.thin_out(true);
        for rows in self.held {
            let (name, writer) = &mut self.writers[0];
            writer.write(rows).map_err(|error| Error::output(name, error))?;
        }
        self.writers
            .into_iter()
            .try_for_each(|(name, writer)| writer.finish().map_err(|error| Error::output(&name, error)))
    }
}

impl Consumer<Part> for PartWriter<'_, '_> {
    fn consume(&mut self, mut part: Part) -> Result<()> {
        self.route(&mut part)?;
        for ((name, writer), rows) in self.writers.iter_mut().zip(part.outputs.drain(..)) {
            if part.is_earlier_shard {
                writer.continue_another();
            }
            writer.write(rows).map_err(|error| Error::output(name, error))?;
        }
        self.progress.records += part.records;
        self.progress.share = part.progress.or(self.progress.share);
        self.log.note(part);
        self.has_enough = self.router.as_mut().is_some_and(|router| router.ends_run(self.progress.records));
        if self.has_enough { Err(Error::Interrupted) } else { self.show_progress() }
    }

    fn wait(&mut self) -> Result<()> {
        for (name, writer) in &mut self.writers {
            writer.pause().map_err(|error| Error::output(name, error))?;
        }
        self.show_progress()
    }
}
