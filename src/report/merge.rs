//! Opens saved reports, and merges those of a job's shards.

use std::collections::{BTreeMap, HashMap};
use std::io;
use std::path::Path;

use serde::Deserialize;

use super::{InputNote, ReportData, SCHEMA};
use crate::support::error::{Error, Result, bad_data, printable};
use crate::support::shard::Shard;

/// Of missing shards, only so many are named.
const MOST_NAMED: usize = 100;

pub(crate) fn parse(json: &[u8]) -> io::Result<ReportData> {
    #[derive(Deserialize)]
    struct Versioned {
        schema: u32,
    }
    let not_ours = |error| bad_data(format!("not a sudoku-batch report ({error})"));
    let Versioned { schema } = serde_json::from_slice(json).map_err(not_ours)?;
    if schema != SCHEMA {
        return Err(bad_data(format!(
            "the report has schema {schema}, and this version reads {SCHEMA}; upgrade"
        )));
    }
    let mut report: ReportData = serde_json::from_slice(json).map_err(not_ours)?;
    for distribution in [&mut report.latency_ns, &mut report.cost_ns] {
        if distribution.total == 0 {
            distribution.total = (distribution.mean * distribution.count as f64) as u64;
        }
    }
    Ok(report)
}

/// Adds up the named reports of each command and solver, and puts the sums beside the first. Also returns a
/// complaint for each shard that is missing, and for each report that is left out: one that is doubled, or a
/// shard of other inputs.
pub(crate) fn merge(reports: Vec<(String, ReportData)>) -> Result<(ReportData, Vec<String>)> {
    let mut groups: Vec<Vec<(String, ReportData)>> = Vec::new();
    for (name, mut first) in reports {
        let beside = std::mem::take(&mut first.beside);
        for report in std::iter::once(first).chain(beside) {
            let is_its_own =
                |group: &&mut Vec<(String, ReportData)>| group.iter().all(|(_, other)| report.adds_to(other));
            match groups.iter_mut().find(is_its_own) {
                Some(group) => group.push((name.clone(), report)),
                None => groups.push(vec![(name.clone(), report)]),
            }
        }
    }
    let (mut sums, complaints): (Vec<_>, Vec<_>) = groups.into_iter().map(add_up).collect::<Result<_>>()?;
    let beside = sums.split_off(sums.len().min(1));
    Ok((ReportData { beside, ..sums.pop().unwrap_or_default() }, complaints.concat()))
}

fn add_up(reports: Vec<(String, ReportData)>) -> Result<(ReportData, Vec<String>)> {
    let shards_of = |report: &ReportData| -> Vec<Shard> {
        report.shard.iter().chain(&report.merged_shards).copied().collect()
    };
    let job_of =
        |report: &ReportData| (report.kind.clone(), shards_of(report).first().map(|shard| shard.count));
    let mut reports = reports.into_iter();
    let (first_name, mut merged) = reports.next().ok_or_else(|| Error::options("there is no report"))?;
    let job = job_of(&merged);
    let mut owners: BTreeMap<Shard, String> =
        shards_of(&merged).into_iter().map(|shard| (shard, first_name.clone())).collect();
    let mut complaints = Vec::new();
    let mut seen = HashMap::from([(merged.to_json(), first_name.clone())]);
    for (name, report) in reports {
        if job_of(&report) != job
            || report.breakdown.per != merged.breakdown.per
            || job.1.is_some() && report.seed != merged.seed
        {
            let message = format!(
                "{first_name} and {name} are of different jobs: their groups, seeds or shard counts differ"
            );
            return Err(Error::Options(printable(&message)));
        }
        let shards = shards_of(&report);
        if let Some((shard, owner)) = shards.iter().find_map(|shard| owners.get_key_value(shard)) {
            complaints.push(printable(&format!(
                "shard {shard} is doubled, in {owner} and {name}; the second is left out"
            )));
            continue;
        }
        if let Some(twin) = seen.insert(report.to_json(), name.clone()) {
            complaints
                .push(printable(&format!("{twin} and {name} are the same report; the second is left out")));
            continue;
        } else if job.1.is_some() && !merged.has_inputs_of(&report) {
            complaints.push(printable(&format!(
                "{first_name} and {name} are shards of different inputs; the second is left out"
            )));
            continue;
        }
        owners.extend(shards.into_iter().map(|shard| (shard, name.clone())));
        merged.append_shard(report);
        merged.shard = None;
        merged.merged_shards = owners.keys().copied().collect();
    }
    merged.renumber();
    let count = job.1.unwrap_or(0);
    let missing = (0..count).map(|index| Shard { index, count }).filter(|shard| !owners.contains_key(shard));
    complaints.extend(missing.take(MOST_NAMED).map(|shard| format!("shard {shard} is missing")));
    let unnamed = (count as usize).saturating_sub(owners.len() + MOST_NAMED);
    complaints.extend((unnamed > 0).then(|| format!("and {unnamed} more shards are missing")));
    Ok((merged, complaints))
}

impl ReportData {
    /// Benchmarks keep a row for each case, so their solvers may differ. An empty shard has used no solver.
    fn adds_to(&self, other: &ReportData) -> bool {
        self.kind == other.kind
            && match (&self.speeds, &other.speeds) {
                (Some(ours), Some(theirs)) => {
                    (&ours.processor, ours.runs) == (&theirs.processor, theirs.runs)
                }
                _ => self.solver == other.solver || self.puzzles == 0 || other.puzzles == 0,
            }
    }

    /// Numbers the costliest puzzles of each shard whose earlier shards are all here.
    fn renumber(&mut self) {
        for costly in &mut self.slowest {
            let Some(own) = costly.in_shard else { continue };
            let earlier = self.parts.iter().filter(|part| part.shard.index < own.shard);
            if earlier.clone().count() == own.shard as usize {
                let lines = earlier.clone().filter_map(|part| part.lines.get(&own.input));
                costly.index =
                    Some(earlier.fold(own.index, |index, part| index.saturating_add(part.puzzles)));
                costly.line =
                    costly.line.or(Some(lines.fold(own.line, |line, &lines| line.saturating_add(lines))));
                costly.in_shard = None;
            }
        }
    }

    /// An older report has only the names of the inputs, up to the last that its shard opened.
    fn has_inputs_of(&self, other: &ReportData) -> bool {
        let file_name = |input: &InputNote| Path::new(&input.file).file_name().map(ToOwned::to_owned);
        match (&self.input_fingerprint, &other.input_fingerprint) {
            (Some(ours), Some(theirs)) => ours == theirs,
            _ => self
                .inputs
                .iter()
                .zip(&other.inputs)
                .all(|(ours, theirs)| file_name(ours) == file_name(theirs)),
        }
    }

    /// Adds a run that took place beside this one.
    fn append_shard(&mut self, report: ReportData) {
        self.threads = self.threads.saturating_add(report.threads);
        let wall_ns = self.wall_ns.max(report.wall_ns);
        add(self, report, wall_ns);
    }

    /// Adds a run that took place after this one.
    pub fn append_run(&mut self, report: ReportData) {
        self.threads = self.threads.max(report.threads);
        let wall_ns = self.wall_ns.saturating_add(report.wall_ns);
        add(self, report, wall_ns);
    }
}

fn add(merged: &mut ReportData, report: ReportData, wall_ns: u64) {
    let [was_empty, is_empty] = [merged.puzzles, report.puzzles].map(|puzzles| puzzles == 0);
    merged.absorb(&report);
    merged.set_wall(wall_ns);
    merged.problem_count = merged.problem_count.saturating_add(report.problem_count);
    merged.parts.extend(report.parts);
    merged.problems.extend(report.problems);
    merged.problems.truncate(super::PROBLEMS_SHOWN);
    merged.warnings.extend(report.warnings);
    merged.warnings.dedup();
    for (ours, theirs) in [(&mut merged.solver, report.solver), (&mut merged.simd, report.simd)] {
        if was_empty {
            *ours = theirs;
        } else if *ours != theirs && !is_empty {
            *ours = "mixed".to_owned();
        }
    }
    for input in report.inputs {
        if !merged.inputs.contains(&input) {
            merged.inputs.push(input);
        }
    }
    if let (Some(ours), Some(theirs)) = (&mut merged.speeds, report.speeds) {
        ours.rows.extend(theirs.rows);
        ours.peers.extend(theirs.peers);
    }
}
