//! `--per`: which group each prediction is in, and the sums of a chunk's groups.

use std::str::FromStr;

use hashbrown::HashMap;

use crate::output::Row;
use crate::puzzle::score::Score;
use crate::report::{GroupSums, band_names};
use crate::runtime::{Emitter, SolvedChunk, number_in, with_text};
use crate::support::error::{Error, Result, printable};
use crate::table::columns::Value;

/// A field or a column to group by.
#[derive(Clone, Debug)]
pub(crate) struct Per {
    pub(super) name: String,
    /// The edges of its bands, ascending. Without any, each value is a group.
    edges: Vec<f64>,
    /// One more than the edges.
    bands: Vec<String>,
}

impl FromStr for Per {
    type Err = Error;

    fn from_str(text: &str) -> Result<Per> {
        let refusal = || {
            let forms = "write a name, or a name and ascending numbers, such as explainer:2.5,4.5";
            Error::Options(printable(&format!("cannot group by {text:?}; {forms}")))
        };
        // A column's name may have a colon too.
        let with_edges =
            text.rsplit_once(':').filter(|(_, edges)| !edges.trim_start().starts_with(char::is_alphabetic));
        let (name, edges) = match with_edges {
            Some((name, edges)) => (name, edges.split(',').map(|edge| edge.trim().parse().ok()).collect()),
            None => (text, Some(Vec::new())),
        };
        let edges: Vec<f64> = edges.ok_or_else(refusal)?;
        let are_good =
            edges.iter().all(|edge| edge.is_finite()) && edges.is_sorted_by(|low, high| low < high);
        if name.trim().is_empty() || !are_good {
            return Err(refusal());
        }
        Ok(Per { name: name.trim().to_owned(), bands: band_names(&edges), edges })
    }
}

impl Per {
    /// Makes `group` the name of a value's group, which is empty for a missing one. Fails with its text
    /// if it fits no band.
    fn name_group(&self, value: Value<'_>, group: &mut String) -> Result<(), String> {
        group.clear();
        with_text(value, |text| group.push_str(text.unwrap_or_default()));
        if self.edges.is_empty() || group.is_empty() {
            return Ok(());
        }
        let number = number_in(value).ok_or_else(|| std::mem::take(group))?;
        group.clone_from(&self.bands[self.edges.partition_point(|&edge| edge <= number)]);
        Ok(())
    }
}

/// The groups of one chunk.
pub(super) struct Groups<'a> {
    per: &'a [Per],
    /// Those of the row in hand, one for each name.
    values: Vec<String>,
    sums: HashMap<Vec<String>, GroupSums>,
}

impl<'a> Groups<'a> {
    pub fn new(per: &'a [Per]) -> Groups<'a> {
        Groups { per, values: vec![String::new(); per.len()], sums: HashMap::new() }
    }

    /// A value that fits no band is a problem, and counts as missing.
    pub fn add(
        &mut self,
        chunk: &SolvedChunk<'_>,
        (record, row): (usize, &Row<'_>),
        score: Score,
        out: &mut Emitter<'_>,
    ) {
        for (number, (per, group)) in self.per.iter().zip(&mut self.values).enumerate() {
            let named = chunk.with_group(number, (record, row), |value| per.name_group(value, group));
            if let (Err(text), 0) = (named, row.attempt) {
                out.problem(row.line, || {
                    format!("{} is \"{text:.40}\", and its bands need a number", per.name)
                });
            }
        }
        self.sums.entry_ref(&self.values[..]).or_default().add(GroupSums {
            boards: 1,
            boards_right: score.correct.into(),
            blanks: score.blanks.into(),
            blanks_right: score.blanks_right.into(),
        });
    }

    pub fn tally(self, out: &mut Emitter<'_>) {
        self.sums.into_iter().for_each(|(values, sums)| out.breakdown().add_group(values, sums));
    }
}
