//! `sample`: so many records at random, in input order.
//!
//! Each record draws a lot from the seed and its index, and the lowest lots win. So any set of
//! records is as likely as any other, and only those that lead so far have to be held.

use std::collections::{BinaryHeap, HashMap};

use super::dedup;
use crate::output::Field;
use crate::report::units::{counted, grouped};
use crate::report::{Fact, ReportData, Stats};
use crate::runtime::{Command, Emitter, Needs, Route, Router, SideInputs, SolvedChunk, Spec};
use crate::support::error::{Error, Result, printable};
use crate::support::random::Random;
use crate::table::format::Format;
use crate::tools::Toolbox;

pub(super) const NAME: &str = "sample";
const SAMPLED: &str = "sampled";
const GROUPS: &str = "groups";

#[derive(Clone, Debug)]
pub(crate) struct Sample {
    pub count: u64,
    /// Takes so many for each value of this field or column.
    pub per: Option<String>,
    pub seed: u64,
}

pub(super) fn facts(report: &ReportData) -> Vec<Fact> {
    let groups = report.counts.get(GROUPS).map(|&groups| format!(", from {}", counted(groups, "group")));
    vec![("sampled", grouped(report.count(SAMPLED)) + &groups.unwrap_or_default())]
}

/// Sees each record's lot, and then its group.
struct Lottery {
    command: Sample,
    /// By group: the leading lots, highest on top, each with the slot that holds its row.
    leaders: HashMap<Vec<u8>, BinaryHeap<(u64, usize)>, hashbrown::DefaultHashBuilder>,
    slots: usize,
}

impl Router for Lottery {
    fn route(&mut self, key: &[u8]) -> Result<Route> {
        let Some((lot, group)) = key.split_first_chunk() else { return Ok(Route::Drop) };
        let lot = u64::from_le_bytes(*lot);
        let leaders = match self.leaders.get_mut(group) {
            Some(leaders) => leaders,
            None => self.leaders.entry(group.to_vec()).or_default(),
        };
        if (leaders.len() as u64) < self.command.count {
            leaders.push((lot, self.slots));
            self.slots += 1;
            return Ok(Route::Hold(self.slots - 1));
        }
        Ok(leaders.peek_mut().filter(|last| lot < last.0).map_or(Route::Drop, |mut last| {
            last.0 = lot;
            Route::Hold(last.1)
        }))
    }

    fn tally(&self, stats: &mut Stats) {
        stats.add(SAMPLED, self.slots as u64);
        self.command.per.iter().for_each(|_| stats.add(GROUPS, self.leaders.len() as u64));
    }

    fn warning(&self) -> Option<String> {
        let wanted = self.command.count;
        let short = || self.leaders.iter().filter(|(_, leaders)| (leaders.len() as u64) < wanted);
        let (Some(name), Some((group, fewest))) =
            (&self.command.per, short().min_by_key(|(group, leaders)| (leaders.len(), *group)))
        else {
            let are_few = (self.slots as u64) < wanted;
            return are_few.then(|| {
                format!(
                    "there are fewer than {} records, so all {} are written",
                    grouped(wanted),
                    grouped(self.slots as u64)
                )
            });
        };
        Some(printable(&format!(
            "fewer than {} records have {} of {name}, so all of those are written; {:?} has {}",
            grouped(wanted),
            counted(short().count() as u64, "value"),
            String::from_utf8_lossy(group),
            grouped(fewest.len() as u64)
        )))
    }
}

impl Command for Sample {
    fn spec(&self) -> Spec {
        let reason = "it draws from the whole set. Shard the other jobs, and sample their joined output";
        Spec { seed: Some(self.seed), unshardable: Some(reason), ..Spec::named(NAME) }
    }

    fn check(&self) -> Result<()> {
        if self.count == 0 { Err(Error::options("the number of records must be at least 1")) } else { Ok(()) }
    }

    fn default_fields(&self, format: Format) -> &'static [Field] {
        dedup::own_columns(format)
    }

    fn needs(&self, for_fields: Needs) -> Needs {
        for_fields
    }

    fn grouping(&self) -> Option<&str> {
        self.per.as_deref()
    }

    fn rows(&self, chunk: &SolvedChunk<'_>, _: &mut Toolbox, out: &mut Emitter<'_>) -> Result<()> {
        chunk.records.damage.iter().for_each(|&(record, _)| chunk.complain(record, out));
        let mut key = Vec::new();
        (0..chunk.len()).try_for_each(|record| {
            let row = chunk.row(record);
            key.clear();
            key.extend(Random::of_job(*b"sample  ", self.seed, row.index).next().to_le_bytes());
            chunk.push_group(record, &row, &mut key);
            out.keyed_row(&key, &row)
        })
    }

    fn router(&self, _: &mut dyn SideInputs) -> Result<Option<Box<dyn Router>>> {
        Ok(Some(Box::new(Lottery { command: self.clone(), leaders: HashMap::default(), slots: 0 })))
    }
}
