//! `generate`: new puzzles that have exactly one solution.
//!
//! A seed and a target give an endless `stream` of puzzles. An `order` asks for so many of them, perhaps only of those that
//! pass some tests or are new. Its `quota` sees them in turn, and ends the run.
#![cfg_attr(not(feature = "cli"), allow(dead_code))]

mod order;
mod quota;
mod stream;

use crate::output::Basis;
use crate::report::units::{counted, grouped};
use crate::report::{Fact, ReportData};
use crate::runtime::Spec;
#[cfg(any(feature = "cli", feature = "python"))]
pub(crate) use order::{Order, Picking};
use quota::{ATTEMPTS, NOT_NEW};
pub(crate) use stream::Generate;

pub(super) const SPEC: Spec = Spec { lacks: &[Basis::Place, Basis::Effort], ..Spec::named("generate") };

pub(super) fn facts(report: &ReportData) -> Vec<Fact> {
    let attempts = report.count(ATTEMPTS);
    let for_each = attempts as f64 / report.puzzles.max(1) as f64;
    let mut facts = vec![("yield", format!("1 in {for_each:.1}, from {}", counted(attempts, "attempt")))];
    facts.extend(report.counts.get(NOT_NEW).map(|&count| ("against", format!("{} not new", grouped(count)))));
    facts
}
