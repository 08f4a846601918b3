//! One file for each command: its fields, what it needs solved, its rows, its lines of the summary,
//! and its form for slices. The fronts only convert arguments and call these.

#[cfg(feature = "cli")]
pub(crate) mod bench;
pub(crate) mod candidates;
pub(crate) mod canonical;
pub(crate) mod check;
pub(crate) mod count;
pub(crate) mod dedup;
pub(crate) mod fill;
pub(crate) mod generate;
pub(crate) mod grade;
pub(crate) mod minimize;
#[cfg(test)]
mod mixed_tests;
pub(crate) mod neighbours;
pub(crate) mod read;
mod remade;
pub(crate) mod sample;
pub(crate) mod score;
mod scorecard;
pub(crate) mod shuffle;
pub(crate) mod solve;
pub(crate) mod split;
#[cfg(test)]
mod tests;

use crate::report::{Fact, ReportData, Summary};

type Facts = fn(&ReportData) -> Vec<Fact>;

/// The commands that add lines to the summary. A saved report holds only a name and counts, so
/// they are found by name.
const SUMMARIES: &[(&str, Facts)] = &[
    (check::NAME, check::facts),
    (count::NAME, count::facts),
    (dedup::NAME, dedup::facts),
    (generate::NAME, generate::facts),
    (neighbours::NAME, neighbours::facts),
    (sample::NAME, sample::facts),
    (score::NAME, scorecard::facts),
    (shuffle::NAME, shuffle::facts),
    (split::NAME, split::facts),
];

/// Whether the command of this name can write a field.
#[cfg(feature = "cli")]
pub(crate) fn has_field(name: &str, field: crate::output::Field) -> bool {
    let with_other_fields = [check::SPEC, count::SPEC, generate::SPEC, neighbours::SPEC, score::SPEC];
    let usual = crate::runtime::Spec::named("");
    with_other_fields.into_iter().find(|spec| spec.name == name).unwrap_or(usual).has(field)
}

pub(crate) fn summary(report: &ReportData) -> Summary<'_> {
    let own = SUMMARIES.iter().find(|(name, _)| *name == report.kind);
    Summary::new(report, own.map_or_else(Vec::new, |(_, facts)| facts(report)))
}
