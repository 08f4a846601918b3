//! What an input's first records state, and what follows for the run.

use std::io;

use super::names::is_among;
use super::statement::{Stated, Statement, stated_in};
use crate::find::Flaw;
use crate::input::Hints;
use crate::puzzle::kind::PuzzleKind;
use crate::puzzle::shape::Shape;
use crate::support::error::{bad_data, printable};

/// The error for records that have rules, or another shape of box. The input can then be opened again as that kind.
#[derive(Debug, thiserror::Error)]
#[error("{refusal}")]
pub struct OtherReading {
    pub kind: PuzzleKind,
    refusal: String,
}

impl OtherReading {
    pub fn with_rules(kind: PuzzleKind) -> io::Error {
        let with_rules = PuzzleKind::of(kind.shape()).written_in(kind.symbols()).with_rules(true);
        io::Error::other(OtherReading {
            kind: with_rules,
            refusal: format!("it has variants among {kind} puzzles"),
        })
    }
}

#[derive(Default)]
pub struct SeenRules {
    /// The paths of what cannot be applied.
    refused: Vec<String>,
    /// The first other shape of box.
    other_box: Option<Shape>,
    labels: Vec<(String, Vec<&'static str>)>,
    has_rules: bool,
    has_notation: bool,
    /// The cages and regions, in the notation.
    parts: String,
}

impl SeenRules {
    pub fn see(&mut self, column: &str, value: &[u8], kind: PuzzleKind) {
        for Stated { path, statement } in stated_in(column, value, kind.shape()) {
            match statement {
                Statement::Label(variants) => self.labels.push((path, variants)),
                Statement::Notation(_) | Statement::UnnamedNotation(_) if kind.may_have_rules() => {
                    self.has_rules = true;
                    self.has_notation = true;
                }
                Statement::Part(part) if kind.may_have_rules() => {
                    self.has_rules = true;
                    self.parts.extend(part);
                }
                statement => {
                    if let Statement::Box(shape) = statement {
                        self.other_box = self.other_box.or(shape);
                    }
                    self.refused.push(path);
                }
            }
        }
    }

    pub fn has_refused(&self) -> bool {
        !self.refused.is_empty()
    }

    /// Fails unless the kind of the hints suits the records. `is_notated` is whether their puzzles have rules within them.
    pub fn check(&self, hints: &Hints, is_notated: bool) -> io::Result<()> {
        let holds = |variant: &&str| {
            self.has_notation
                || is_notated
                || is_among(variant, &self.parts)
                || is_among(variant, &hints.rules.notation)
        };
        let bare_labels = self.labels.iter().filter(|(_, variants)| !variants.iter().all(holds));
        let mut refused = self.refused.clone();
        for (path, _) in bare_labels {
            if !refused.contains(path) {
                refused.push(path.clone());
            }
        }
        let has_rules = hints.kind.has_rules() || self.has_rules || is_notated;
        if !refused.is_empty() {
            let refusal = printable(&Flaw::OtherRules(refused).describe(hints.kind));
            let kind = self
                .other_box
                .map(|shape| PuzzleKind::of(shape).written_in(hints.kind.symbols()).with_rules(has_rules));
            return Err(match kind {
                Some(kind) => io::Error::other(OtherReading { kind, refusal }),
                None => bad_data(refusal),
            });
        }
        if has_rules == hints.kind.has_rules() { Ok(()) } else { Err(OtherReading::with_rules(hints.kind)) }
    }
}
