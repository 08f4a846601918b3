//! A model's scores in detail: by group, and by how many attempts it is allowed.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::group_value::GroupValue;
use super::units::{grouped, percent, percent_of};

/// Memory must stay bounded, even if every record has a value of its own.
const MOST_GROUPS: usize = 10_000;
/// So many standard deviations cover 95%.
const Z: f64 = 1.959_963_984_540_054;

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct GroupSums {
    pub boards: u64,
    pub boards_right: u64,
    pub blanks: u64,
    pub blanks_right: u64,
}

impl GroupSums {
    #[inline]
    pub fn add(&mut self, other: GroupSums) {
        self.boards = self.boards.saturating_add(other.boards);
        self.boards_right = self.boards_right.saturating_add(other.boards_right);
        self.blanks = self.blanks.saturating_add(other.blanks);
        self.blanks_right = self.blanks_right.saturating_add(other.blanks_right);
    }

    pub(super) fn share(&self) -> f64 {
        (self.boards_right as f64 / self.boards.max(1) as f64).min(1.0)
    }

    /// Wilson's 95% interval for the share of boards right.
    pub(super) fn interval(&self) -> (f64, f64) {
        let boards = self.boards.max(1) as f64;
        let share = self.share();
        let pull = Z * Z / boards;
        let centre = (share + pull / 2.0) / (1.0 + pull);
        let reach = Z * ((share * (1.0 - share) + pull / 4.0) / boards).sqrt() / (1.0 + pull);
        // Rounding must not leave the share itself outside.
        ((centre - reach).clamp(0.0, share), (centre + reach).clamp(share, 1.0))
    }
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(from = "Saved", into = "Saved")]
pub(crate) struct Breakdown {
    /// The names that were grouped by.
    pub per: Vec<String>,
    /// Past the limit, the first in order are kept, whose sums are then still exact.
    groups: BTreeMap<Vec<GroupValue>, GroupSums>,
    /// How many puzzles had so many attempts, with so many of them right.
    attempts: BTreeMap<(u64, u64), u64>,
}

impl Breakdown {
    /// An empty value is a missing one.
    pub fn add_group(&mut self, values: Vec<String>, sums: GroupSums) {
        self.add_sums(values.into_iter().map(GroupValue::from).collect(), sums);
    }

    fn add_sums(&mut self, values: Vec<GroupValue>, sums: GroupSums) {
        self.groups.entry(values).or_default().add(sums);
        if self.groups.len() > MOST_GROUPS + 1 {
            self.groups.pop_last();
        }
    }

    /// For one puzzle.
    pub fn add_attempts(&mut self, attempts: u64, right: u64) {
        *self.attempts.entry((attempts, right)).or_default() += 1;
    }

    pub(super) fn absorb(&mut self, other: &Breakdown) {
        other.groups.iter().for_each(|(values, &sums)| self.add_sums(values.clone(), sums));
        for (&outcome, &puzzles) in &other.attempts {
            let total = self.attempts.entry(outcome).or_default();
            *total = total.saturating_add(puzzles);
        }
    }

    pub fn problem(&self) -> Option<String> {
        let most = grouped(MOST_GROUPS as u64);
        (self.groups.len() > MOST_GROUPS).then(|| {
            format!("--per makes over {most} groups, and the last are left out; make bands, as in NAME:10,20")
        })
    }

    /// For k = 1, 2, 4 and so on: the chance that any of k attempts at a puzzle is right.
    pub fn pass_at(&self) -> BTreeMap<u64, f64> {
        let fewest = self.attempts.keys().next().map_or(0, |&(attempts, _)| attempts);
        let all: f64 = self.attempts.values().map(|&puzzles| puzzles as f64).sum();
        let mean = |k: u64| {
            let passes = |(&(attempts, right), &puzzles)| puzzles as f64 * chance_of_any(attempts, right, k);
            (k, self.attempts.iter().map(passes).sum::<f64>() / all)
        };
        // The limit keeps a forged report from taking long.
        (0..20).map(|power| 1 << power).take_while(|&k| k <= fewest).map(mean).collect()
    }

    /// The cells of the table's header. Empty if there are no groups.
    pub(super) fn header(&self) -> Vec<String> {
        let figures = ["boards", "right", "95% interval", "blanks right"].map(str::to_owned);
        self.per.iter().cloned().chain(figures).filter(|_| !self.groups.is_empty()).collect()
    }

    /// Each group's cells, and its sums.
    pub(super) fn lines(&self) -> impl ExactSizeIterator<Item = (Vec<String>, GroupSums)> {
        self.groups.iter().map(|(values, &sums)| {
            let shown = |value: &GroupValue| {
                if value.text.is_empty() { "(missing)".to_owned() } else { value.text.clone() }
            };
            let (low, high) = sums.interval();
            let figures = [
                grouped(sums.boards),
                percent_of(sums.share()),
                format!("{} to {}", percent_of(low), percent_of(high)),
                percent(sums.blanks_right, sums.blanks),
            ];
            (values.iter().map(shown).chain(figures).collect(), sums)
        })
    }
}

/// 1 - C(attempts - right, k) / C(attempts, k).
fn chance_of_any(attempts: u64, right: u64, k: u64) -> f64 {
    let wrong = attempts.saturating_sub(right);
    let draw_is_wrong = |drawn: u64| wrong.saturating_sub(drawn) as f64 / (attempts - drawn) as f64;
    1.0 - (0..k).map(draw_is_wrong).product::<f64>()
}

/// Its keys in the JSON report. The intervals and `pass_at` follow from the rest, and are not read back.
#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
struct Saved {
    #[serde(skip_serializing_if = "Vec::is_empty")]
    per: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    groups: Option<Vec<SavedGroup>>,
    #[serde(skip_deserializing, skip_serializing_if = "BTreeMap::is_empty")]
    pass_at: BTreeMap<u64, f64>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    attempts: Vec<SavedAttempts>,
}

#[derive(Serialize, Deserialize)]
struct SavedGroup {
    values: Vec<Option<String>>,
    boards: u64,
    boards_right: u64,
    low: f64,
    high: f64,
    blanks: u64,
    blanks_right: u64,
}

#[derive(Serialize, Deserialize)]
struct SavedAttempts {
    attempts: u64,
    right: u64,
    puzzles: u64,
}

impl From<Breakdown> for Saved {
    fn from(breakdown: Breakdown) -> Saved {
        let pass_at = breakdown.pass_at();
        let Breakdown { per, groups, attempts } = breakdown;
        let groups = groups.into_iter().map(|(values, sums)| {
            let values = values.into_iter().map(|value| Some(value.text).filter(|text| !text.is_empty()));
            let GroupSums { boards, boards_right, blanks, blanks_right } = sums;
            let (low, high) = sums.interval();
            SavedGroup { values: values.collect(), boards, boards_right, low, high, blanks, blanks_right }
        });
        let attempts = attempts.into_iter().map(|((attempts, right), puzzles)| SavedAttempts {
            attempts,
            right,
            puzzles,
        });
        Saved {
            groups: (!per.is_empty()).then(|| groups.collect()),
            per,
            pass_at,
            attempts: attempts.collect(),
        }
    }
}

impl From<Saved> for Breakdown {
    fn from(saved: Saved) -> Breakdown {
        let attempts = saved.attempts.into_iter().map(|each| ((each.attempts, each.right), each.puzzles));
        let mut breakdown =
            Breakdown { per: saved.per, groups: BTreeMap::new(), attempts: attempts.collect() };
        for SavedGroup { values, boards, boards_right, blanks, blanks_right, .. } in
            saved.groups.unwrap_or_default()
        {
            let values = values.into_iter().map(Option::unwrap_or_default).collect();
            breakdown.add_group(values, GroupSums { boards, boards_right, blanks, blanks_right });
        }
        breakdown
    }
}
