//! The value of the option `--rules`.

use crate::support::error::{Error, Result, printable};

/// The short names, each with its notation.
const NAMED: [(&str, &str); 6] = [
    ("diagonal", ".Diagonal~1.Diagonal~-1"),
    ("windoku", ".Windoku"),
    ("disjoint", ".DisjointSets"),
    ("anti-knight", ".AntiKnight"),
    ("anti-king", ".AntiKing"),
    ("non-consecutive", ".AntiConsecutive"),
];

#[derive(Clone, Debug, Default)]
pub(crate) struct WantedRules {
    /// What every puzzle gets. It may be empty.
    pub notation: String,
    /// These two are drawn anew for each puzzle.
    pub has_cages: bool,
    pub has_regions: bool,
    /// The columns of an input that state rules are ordinary columns.
    pub ignores_columns: bool,
}

impl WantedRules {
    pub const IGNORED: WantedRules =
        WantedRules { notation: String::new(), has_cages: false, has_regions: false, ignores_columns: true };

    /// A list with commas, of short names and of rules in the notation.
    pub fn parse(text: &str) -> Result<WantedRules> {
        let mut wanted = WantedRules::default();
        for item in text.split(',').map(str::trim) {
            let name = item.to_ascii_lowercase();
            match (name.as_str(), NAMED.iter().find(|(known, _)| *known == name)) {
                (_, Some((_, notation))) => wanted.notation += notation,
                ("standard", _) => wanted.ignores_columns = true,
                ("killer", _) => wanted.has_cages = true,
                ("jigsaw", _) => wanted.has_regions = true,
                _ if item.starts_with('.') => wanted.notation += item,
                _ => {
                    let names = NAMED.map(|(name, _)| name).join(", ");
                    let message = format!(
                        "the rules must be standard, the notation, or a list from {names}; not {item:.40?}"
                    );
                    return Err(Error::Options(printable(&message)));
                }
            }
        }
        Ok(wanted)
    }

    /// For puzzles that exist already.
    pub fn to_add(text: &str) -> Result<WantedRules> {
        match WantedRules::parse(text)? {
            wanted @ WantedRules { has_cages: false, has_regions: false, .. } => Ok(wanted),
            _ => Err(Error::options(
                "only generate can draw a killer or a jigsaw; give the cages or regions in the input",
            )),
        }
    }

    pub fn has_any(&self) -> bool {
        !self.notation.is_empty() || self.has_cages || self.has_regions
    }
}
