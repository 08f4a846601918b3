//! Standard error: problems, the progress bar and the summary.

use std::io::{self, IsTerminal, Write};
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressStyle};

use super::streams;
use crate::commands;
use crate::report::ReportData;
use crate::report::units::{counted, grouped};
use crate::runtime::{Observer, Progress};
use crate::support::error::Result;

/// A shorter run shows no bar.
const LONG_RUN: Duration = Duration::from_millis(700);
const REDRAW: Duration = Duration::from_millis(100);
/// Where there is no bar, a slow `generate` tells its yield after this long, then ever less often.
const YIELD_INTERVAL: Duration = Duration::from_secs(5);
/// So many may be under way, and say nothing of the yield.
const FEW_ATTEMPTS: u64 = 1_000;
const STEPS: u64 = 10_000;

/// Writes a line. If standard error is closed, there is nowhere to say so.
pub(super) fn say(line: &str) {
    drop(streams::error().write_all(format!("{line}\n").as_bytes()));
}

pub(super) struct Console {
    quiet: bool,
    may_draw: bool,
    bar: Option<ProgressBar>,
    began: Instant,
    next_update: Duration,
}

impl Console {
    /// A bar would garble data that goes to the same screen.
    pub fn new(quiet: bool, data_is_on_screen: bool) -> Console {
        let may_draw = !data_is_on_screen && io::stderr().is_terminal();
        Console {
            quiet,
            may_draw,
            bar: None,
            began: Instant::now(),
            next_update: if may_draw { LONG_RUN } else { YIELD_INTERVAL },
        }
    }

    pub fn end_progress(&mut self) {
        self.bar.take().inspect(|bar| bar.finish_and_clear());
    }

    pub fn message_line(&self, text: &str) {
        match &self.bar {
            Some(bar) => bar.suspend(|| say(text)),
            None => say(text),
        }
    }

    pub fn summary(&self, report: &ReportData) {
        let unshown = report.problem_count - report.problems.len() as u64;
        if unshown > 0 {
            say(&format!("and {}", counted(unshown, "more problem")));
        }
        if !self.quiet {
            say(commands::summary(report).to_string().trim_end());
        }
    }
}

fn describe(progress: Progress, elapsed: Duration) -> String {
    let records = progress.worked.records.max(progress.records as f64);
    let rate = records / elapsed.as_secs_f64();
    // One record may take minutes.
    let is_part_way = records < 10.0 && records.fract() > 0.0;
    let mut text = format!(
        "{}, {}/s",
        if is_part_way { format!("{records:.2} puzzles") } else { counted(records as u64, "puzzle") },
        if rate < 10.0 { format!("{rate:.1}") } else { grouped(rate as u64) }
    );
    if let Some(share) = progress.share.filter(|&share| share > 0.0) {
        let seconds = (elapsed.as_secs_f64() * (1.0 - share) / share).ceil() as u64;
        text += &format!(", {} left", humantime::format_duration(Duration::from_secs(seconds)));
    }
    match progress.attempts.checked_div(progress.records) {
        _ if progress.attempts == 0 => text,
        Some(attempts) => format!("{text}, yield 1 in {}", grouped(attempts)),
        None => format!("{text}, yield none in {}", counted(progress.attempts, "attempt")),
    }
}

impl Observer for Console {
    fn message(&mut self, text: &str) {
        self.message_line(text);
    }

    fn progress(&mut self, progress: Progress) -> Result<()> {
        let elapsed = self.began.elapsed();
        if self.quiet || elapsed < self.next_update {
            return Ok(());
        }
        let progress = Progress { share: progress.share_with_work(), ..progress };
        if self.may_draw {
            let template =
                if progress.share.is_some() { "[{bar:20}] {percent:>3}% {wide_msg}" } else { "{wide_msg}" };
            let style =
                ProgressStyle::with_template(template).unwrap_or_else(|_| ProgressStyle::default_bar());
            let bar = self.bar.get_or_insert_with(|| ProgressBar::new(STEPS));
            bar.set_style(style.progress_chars("=> "));
            bar.set_position((progress.share.unwrap_or(0.0) * STEPS as f64) as u64);
            bar.set_message(describe(progress, elapsed));
            self.next_update = elapsed + REDRAW;
        } else {
            if progress.attempts > 2 * progress.records + FEW_ATTEMPTS {
                say(&describe(progress, elapsed));
            }
            self.next_update = 2 * elapsed;
        }
        Ok(())
    }
}
