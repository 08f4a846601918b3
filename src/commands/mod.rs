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
pub(crate) mod shuffle;
pub(crate) mod solve;
pub(crate) mod split;
#[cfg(test)]
mod tests;

use crate::report::{Fact, ReportData, Summary};
use crate::runtime::Spec;

type Facts = fn(&ReportData) -> Vec<Fact>;

/// The commands that have other fields than most, or add lines to the summary. A saved report and
/// the help have only a command's name, so they are found by that.
const SPECIAL: &[(Spec, Facts)] = &[
    (check::SPEC, check::facts),
    (count::SPEC, count::facts),
    (Spec::named(dedup::NAME), dedup::facts),
    (generate::SPEC, generate::facts),
    (neighbours::SPEC, neighbours::facts),
    (Spec::named(sample::NAME), sample::facts),
    (score::SPEC, score::facts),
    (Spec::named(shuffle::NAME), shuffle::facts),
    (Spec::named(split::NAME), split::facts),
];

fn special(name: &str) -> Option<&(Spec, Facts)> {
    SPECIAL.iter().find(|(spec, _)| spec.name == name)
}

/// Whether the command of this name can write a field.
#[cfg(feature = "cli")]
pub(crate) fn has_field(name: &str, field: crate::output::Field) -> bool {
    special(name).map_or(Spec::named(""), |(spec, _)| *spec).has(field)
}

pub(crate) fn summary(report: &ReportData) -> Summary<'_> {
    Summary::new(report, special(&report.kind).map_or_else(Vec::new, |(_, facts)| facts(report)))
}
