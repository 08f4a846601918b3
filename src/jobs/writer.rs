//! The ordered end of the pipeline: rows go to the writer, and news to the observer.

use super::emitter::{Buffers, Part};
use crate::error::{Error, Result};
use crate::output::Writer;
use crate::pipeline::Consumer;
use crate::report::{PROBLEMS_SHOWN, ReportData, Stats, tally};
use crate::tools::dedup::{Seen, Sighting};

#[derive(Clone, Copy, Default)]
#[cfg_attr(not(feature = "cli"), allow(dead_code))]
pub(crate) struct Progress {
    pub records: u64,
    /// The share of the job that is done, if that is known.
    pub share: Option<f64>,
    /// For `generate`: how many attempts have been made.
    pub attempts: u64,
}

/// Hears how a run is going, on the thread that started it.
pub(crate) trait Observer {
    /// One of the first few problems, or a warning.
    fn message(&mut self, _text: &str) {}

    /// Called at least a few times a second. An error stops the run.
    fn progress(&mut self, _progress: Progress) -> Result<()> {
        Ok(())
    }
}

impl Observer for () {}

pub(super) struct Scribe<'a> {
    /// `None` while `dedup` only learns the held-out puzzles.
    pub writer: Option<Box<dyn Writer + 'a>>,
    pub seen: Option<Seen>,
    pub buffers: Buffers,
    pub stats: Stats,
    pub progress: Progress,
    pub observer: &'a mut dyn Observer,
    output: &'a str,
    problems: Vec<String>,
    problem_count: u64,
    warnings: Vec<String>,
}

impl<'a> Scribe<'a> {
    pub fn new(output: &'a str, observer: &'a mut dyn Observer) -> Scribe<'a> {
        Scribe {
            writer: None,
            seen: None,
            buffers: Buffers::default(),
            stats: Stats::default(),
            progress: Progress::default(),
            observer,
            output,
            problems: Vec::new(),
            problem_count: 0,
            warnings: Vec::new(),
        }
    }

    /// Removes the rows whose keys have been seen.
    fn drop_repeats(&mut self, part: &mut Part) -> Result<()> {
        let Some(seen) = &mut self.seen else { return Ok(()) };
        let (mut start, mut kept_end) = (0, 0);
        let [mut duplicates, mut leaks, mut unjudged] = [0; 3];
        for &(key, end) in &part.keys {
            match key.map(|key| seen.sight(&key)).transpose()? {
                Some(Sighting::Duplicate) => duplicates += 1,
                Some(Sighting::Leak) => leaks += 1,
                sighting => {
                    unjudged += u64::from(sighting.is_none());
                    part.rows.copy_within(start..end, kept_end);
                    kept_end += end - start;
                }
            }
            start = end;
        }
        part.rows.truncate(kept_end);
        if self.writer.is_some() {
            self.stats.add(tally::KEPT, part.keys.len() as u64 - duplicates - leaks);
            self.stats.add(tally::DUPLICATES, duplicates);
            self.stats.add(tally::LEAKS, leaks);
            self.stats.add(tally::UNJUDGED, unjudged);
        }
        Ok(())
    }

    /// Completes the output.
    pub fn finish_output(&mut self) -> Result<()> {
        self.writer.take().map_or(Ok(()), Writer::finish).map_err(|error| Error::output(self.output, error))
    }

    pub fn complete(self, report: &mut ReportData) {
        report.absorb(&self.stats.into_report());
        (report.problems, report.problem_count, report.warnings) =
            (self.problems, self.problem_count, self.warnings);
    }
}

impl Consumer<Part> for Scribe<'_> {
    fn consume(&mut self, mut part: Part) -> Result<()> {
        self.drop_repeats(&mut part)?;
        if let Some(writer) = &mut self.writer {
            if part.is_earlier_shard {
                writer.continue_another();
            }
            writer.write(&part.rows).map_err(|error| Error::output(self.output, error))?;
        }
        self.buffers.give_back(part.rows);
        for problem in part.problems.into_iter().take(PROBLEMS_SHOWN - self.problems.len()) {
            self.observer.message(&problem);
            self.problems.push(problem);
        }
        self.problem_count += part.problem_count;
        if let Some(warning) = part.warning {
            self.observer.message(&format!("warning: {warning}"));
            self.warnings.push(warning);
        }
        self.progress.records += part.records;
        self.progress.share = part.progress.or(self.progress.share);
        self.observer.progress(self.progress)
    }

    fn wait(&mut self) -> Result<()> {
        self.writer
            .as_mut()
            .map_or(Ok(()), |writer| writer.pause())
            .map_err(|error| Error::output(self.output, error))?;
        self.observer.progress(self.progress)
    }
}
