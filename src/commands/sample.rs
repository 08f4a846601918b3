//! `sample`: so many records at random, in input order.
//!
//! Each record draws a lot from the seed and its index, and the lowest lots win. So any set of
//! records is as likely as any other, and only those that lead so far have to be held.

use std::collections::HashMap;

use super::dedup;
use crate::output::Field;
use crate::report::units::{counted, grouped};
use crate::report::{Fact, ReportData, Stats};
use crate::runtime::{Command, Emitter, Needs, Route, Router, SideInputs, SolvedChunk, Spec, with_text};
use crate::support::error::{Error, Result, printable};
use crate::support::marks::retain_marked;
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

/// With fewer rows held, thinning them out is not worth its while.
const FEWEST_TO_THIN: usize = 4096;

struct LotGroup {
    records: u64,
    /// A lot above this has already lost.
    highest_winner: u64,
}

/// Sees each record's lot, and then its group.
struct Sampler {
    command: Sample,
    numbers: HashMap<Vec<u8>, usize, hashbrown::DefaultHashBuilder>,
    groups: Vec<LotGroup>,
    /// The group and the lot of each row that is held.
    held: Vec<(usize, u64)>,
    /// How many were left by the last thinning out.
    left: usize,
}

impl Router for Sampler {
    fn route(&mut self, key: &[u8]) -> Result<Route> {
        let Some((lot, name)) = key.split_first_chunk() else { return Ok(Route::Drop) };
        let number = self.numbers.get(name).copied().unwrap_or_else(|| {
            self.numbers.insert(name.to_vec(), self.groups.len());
            self.groups.push(LotGroup { records: 0, highest_winner: u64::MAX });
            self.groups.len() - 1
        });
        let group = &mut self.groups[number];
        let lot = u64::from_le_bytes(*lot);
        group.records += 1;
        if lot > group.highest_winner {
            return Ok(Route::Drop);
        }
        self.held.push((number, lot));
        Ok(Route::Hold)
    }

    fn thin_out(&mut self, is_at_end: bool) -> Option<Vec<bool>> {
        let wanted = usize::try_from(self.command.count).unwrap_or(usize::MAX);
        if !is_at_end && self.held.len() / 2 < self.left.max(wanted).max(FEWEST_TO_THIN) {
            return None;
        }
        let mut lots = vec![Vec::new(); self.groups.len()];
        self.held.iter().for_each(|&(group, lot)| lots[group].push(lot));
        for (group, mut lots) in self.groups.iter_mut().zip(lots).filter(|(_, lots)| lots.len() >= wanted) {
            group.highest_winner = *lots.select_nth_unstable(wanted - 1).1;
        }
        // No two indices draw the same lot, so exactly as many stay as are wanted.
        let marks: Vec<bool> =
            self.held.iter().map(|&(group, lot)| lot <= self.groups[group].highest_winner).collect();
        retain_marked(&mut self.held, &marks);
        self.left = self.held.len();
        Some(marks)
    }

    fn tally(&self, stats: &mut Stats) {
        stats.add(SAMPLED, self.left as u64);
        self.command.per.iter().for_each(|_| stats.add(GROUPS, self.groups.len() as u64));
    }

    fn warning(&self) -> Option<String> {
        let wanted = self.command.count;
        let written = self.left as u64;
        let sizes = self.numbers.iter().map(|(name, &number)| (self.groups[number].records, name));
        let short: Vec<_> = sizes.filter(|(records, _)| *records < wanted).collect();
        let (Some(per), Some((fewest, name))) = (&self.command.per, short.iter().min()) else {
            let say = || {
                format!(
                    "{} were asked for, and there are only {}",
                    grouped(wanted),
                    counted(written, "record")
                )
            };
            return (written < wanted).then(say);
        };
        Some(printable(&format!(
            "for {} of {per} there are fewer than {} records; {:?} has only {}",
            counted(short.len() as u64, "value"),
            grouped(wanted),
            String::from_utf8_lossy(name),
            grouped(*fewest)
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

    fn groupings(&self) -> Vec<&str> {
        self.per.as_deref().into_iter().collect()
    }

    fn rows(&self, chunk: &SolvedChunk<'_>, _: &mut Toolbox, out: &mut Emitter<'_>) -> Result<()> {
        chunk.records.damage.iter().for_each(|&(record, _)| chunk.complain(record, out));
        let mut key = Vec::new();
        (0..chunk.len()).try_for_each(|record| {
            let row = chunk.row(record);
            key.clear();
            key.extend(Random::of_job(*b"sample  ", self.seed, row.index).next().to_le_bytes());
            if self.per.is_some() {
                let add_to_key = |name: Option<&str>| key.extend(name.unwrap_or_default().as_bytes());
                chunk.with_group(0, (record, &row), |value| with_text(value, add_to_key));
            }
            out.keyed_row(&key, &row)
        })
    }

    fn router(&self, _: &mut dyn SideInputs) -> Result<Option<Box<dyn Router>>> {
        Ok(Some(Box::new(Sampler {
            command: self.clone(),
            numbers: HashMap::default(),
            groups: Vec::new(),
            held: Vec::new(),
            left: 0,
        })))
    }
}
