//! The value that names a group, and the order in which a reader expects the groups.

use crate::puzzle::rating::Rating;

const BELOW: &str = "<";
const UP_TO: &str = " to <";
const FROM: &str = ">=";

/// Of the bands between these edges, and beyond each end.
pub(crate) fn band_names(edges: &[f64]) -> Vec<String> {
    let below = edges.first().map(|edge| format!("{BELOW}{edge}"));
    let between = edges.windows(2).map(|pair| format!("{}{UP_TO}{}", pair[0], pair[1]));
    let above = edges.last().map(|edge| format!("{FROM}{edge}"));
    below.into_iter().chain(between).chain(above).collect()
}

/// The order follows from the text alone, so that saved reports merge.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct GroupValue {
    rank: Rank,
    /// Empty if it is missing.
    pub text: String,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Rank {
    LowestBand,
    /// A number, or the start of a band.
    Number(i64),
    Rating(usize),
    Text,
    Missing,
}

impl From<String> for GroupValue {
    fn from(text: String) -> GroupValue {
        let start = text.strip_prefix(FROM).or_else(|| text.split(UP_TO).next()).unwrap_or_default();
        let rank = if text.is_empty() {
            Rank::Missing
        } else if text.starts_with(BELOW) {
            Rank::LowestBand
        } else if let Ok(number) = start.replace(',', ".").parse::<f64>() {
            // Close numbers may get one rank, and then go by their text.
            Rank::Number((number * 1e6) as i64)
        } else {
            Rating::NAMES.iter().position(|name| *name == text).map_or(Rank::Text, Rank::Rating)
        };
        GroupValue { rank, text }
    }
}
