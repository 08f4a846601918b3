//! Holds measured speeds to those of an earlier report.

use std::path::Path;

use super::speeds::{PeerRow, Speed, SpeedRow, SpeedTable};
use crate::support::error::printable;

const NO_SUCH_CASE: &str = "the baseline has no such case";
const OTHER_PUZZLES: &str = "the baseline's file of that name has other puzzles";

/// By processor time if both have that, since other work on the machine hardly changes it.
fn change(new: Speed, old: Speed) -> Option<f64> {
    let (new_cores, old_cores) = new.cores_busy.zip(old.cores_busy).unwrap_or((1.0, 1.0));
    let ratio = (new.puzzles_per_second / new_cores) / (old.puzzles_per_second / old_cores);
    ratio.is_finite().then_some(ratio - 1.0)
}

fn have_one_name(first: &str, second: &str) -> bool {
    Path::new(first).file_name() == Path::new(second).file_name()
}

impl SpeedRow {
    fn case(&self) -> String {
        printable(&format!("{}, {}", self.file, self.settings()))
    }

    fn has_puzzles_of(&self, old: &SpeedRow) -> bool {
        let is_same = if old.fingerprint.is_some() {
            old.fingerprint == self.fingerprint
        } else {
            have_one_name(&self.file, &old.file)
        };
        is_same && old.puzzles_in_file == self.puzzles_in_file
    }

    fn has_settings_of(&self, old: &SpeedRow) -> bool {
        self.settings() == old.settings()
            && self.whole_process == old.whole_process
            && self.any == old.any.or(self.any)
    }

    /// Sets its change. Gives any doubt about that.
    fn compare(&mut self, baseline: &[SpeedRow]) -> Option<&'static str> {
        let alike: Vec<&SpeedRow> = baseline.iter().filter(|old| self.has_settings_of(old)).collect();
        let old = alike.iter().filter(|old| self.has_puzzles_of(old)).max_by_key(|old| old.file == self.file);
        self.change = old.and_then(|old| change(self.speed, old.speed));
        match old {
            Some(old) if old.fingerprint.is_some() => None,
            Some(_) => Some("the baseline has no checksum, so it is matched by the file's name and count"),
            None if alike.iter().any(|old| have_one_name(&self.file, &old.file)) => Some(OTHER_PUZZLES),
            None => Some(NO_SUCH_CASE),
        }
    }
}

impl PeerRow {
    fn case(&self) -> String {
        printable(&format!("{}, {}", self.file, self.name))
    }

    /// The same for a peer, which is known by its name. So its command may change.
    fn compare(&mut self, baseline: &[PeerRow]) -> Option<&'static str> {
        let speed = self.speed()?;
        let alike: Vec<&PeerRow> =
            baseline.iter().filter(|old| old.name == self.name && old.problem.is_none()).collect();
        let old = alike.iter().find(|old| old.fingerprint == self.fingerprint);
        self.change = old.and_then(|old| change(speed, old.speed()?));
        match old {
            Some(_) => None,
            None if alike.iter().any(|old| have_one_name(&self.file, &old.file)) => Some(OTHER_PUZZLES),
            None => Some(NO_SUCH_CASE),
        }
    }
}

impl SpeedTable {
    /// Sets each row's change against the baseline's row with the same puzzles and settings.
    /// Returns a warning for each row that has none, or only one that may have other puzzles.
    pub fn compare(&mut self, baseline: &SpeedTable) -> Vec<String> {
        let ours = self.rows.iter_mut().map(|row| (row.compare(&baseline.rows), row.case()));
        let peers = self.peers.iter_mut().map(|peer| (peer.compare(&baseline.peers), peer.case()));
        ours.chain(peers).filter_map(|(doubt, case)| Some(format!("{case}: {}", doubt?))).collect()
    }

    /// After `compare`: a message for each case that lacks `percent` of its baseline's speed.
    pub fn failures(&self, percent: f64) -> Vec<String> {
        let failure =
            |(case, change): (String, Option<f64>)| match change.map(|change| 100.0 * (1.0 + change)) {
                Some(speed) if speed >= percent => None,
                // Rounded down, so that it never seems to meet the bar.
                Some(speed) => Some(format!(
                    "{case}: {}% of the baseline's speed, below {percent}%",
                    (10.0 * speed).floor() / 10.0
                )),
                None => Some(format!("{case}: no baseline to hold it to")),
            };
        let ours = self.rows.iter().map(|row| (row.case(), row.change));
        let peers =
            self.peers.iter().filter(|peer| peer.problem.is_none()).map(|peer| (peer.case(), peer.change));
        ours.chain(peers).filter_map(failure).collect()
    }
}
