//! The words by which a column's name, or a text, speaks of other rules.

use crate::table::names::letters_of;

/// Nothing but a variant is called so. They count anywhere in a name or a text.
const VARIANTS: [&str; 32] = [
    "antiking",
    "antiknight",
    "anticonsecutive",
    "argyle",
    "betweenline",
    "cage",
    "disjoint",
    "entropic",
    "evenodd",
    "fortress",
    "futoshiki",
    "greaterthan",
    "hypersudoku",
    "inequalit",
    "irregular",
    "jigsaw",
    "killer",
    "kropki",
    "lockout",
    "nonconsecutive",
    "oddeven",
    "palindrom",
    "quadruple",
    "regionsum",
    "renban",
    "sandwich",
    "skyscraper",
    "thermo",
    "visualelement",
    "whisper",
    "windoku",
    "zipper",
];
/// These have other meanings, and so count only as a whole name or word.
const PLAIN_VARIANTS: [&str; 9] =
    ["arrow", "consecutive", "diagonal", "hyper", "king", "knight", "modular", "samurai", "xv"];
/// The standard rules can be told without these words.
pub const OF_OTHER_RULES: [&str; 7] =
    ["adjacent", "circle", "increase", "orthogonally", "shaded", "sum", "along"];
/// What may stand before or after the part of a name that counts, as in `extra_regions`.
const FILLERS: [&str; 21] = [
    "additional",
    "description",
    "dot",
    "encoded",
    "extra",
    "game",
    "has",
    "id",
    "is",
    "json",
    "layout",
    "line",
    "list",
    "map",
    "name",
    "puzzle",
    "special",
    "sudoku",
    "sum",
    "text",
    "type",
];

/// What a name says that its column holds.
#[derive(Clone, Copy, PartialEq)]
pub enum Naming {
    /// One variant's constraints, such as `cages`, or a flag for it.
    Variant,
    /// Any rules, such as `rules` or `regions`.
    Rules,
    /// The sort of puzzle, or of anything else.
    Sort,
    BoxHeight,
    BoxWidth,
    /// Both, or one number for square boxes.
    BoxShape,
}

fn singular(word: &str) -> &str {
    word.strip_suffix('s').unwrap_or(word)
}

fn without_fillers(name: &str) -> &str {
    let name = singular(name);
    let shorter = FILLERS.iter().find_map(|filler| name.strip_suffix(filler).or(name.strip_prefix(filler)));
    shorter.map_or(name, without_fillers)
}

pub fn naming(key: &str) -> Option<Naming> {
    const LONGEST_NAME: usize = 64;
    let name = letters_of(Some(key).filter(|key| key.len() <= LONGEST_NAME)?);
    let of_box = ["box", "block", "subgrid"].iter().find_map(|word| name.strip_prefix(word));
    Some(match (of_box, without_fillers(&name)) {
        (Some("rows" | "height" | "h"), _) => Naming::BoxHeight,
        (Some("cols" | "columns" | "width" | "w"), _) => Naming::BoxWidth,
        (Some("shape" | "size"), _) => Naming::BoxShape,
        (_, "rule" | "ruleset" | "variant" | "variation" | "region" | "constraint") => Naming::Rules,
        (_, "kind" | "category") => Naming::Sort,
        (_, "") if name.ends_with("type") => Naming::Sort,
        (_, stem) if PLAIN_VARIANTS.contains(&stem) => Naming::Variant,
        _ if VARIANTS.iter().any(|variant| name.contains(variant)) => Naming::Variant,
        _ => return None,
    })
}

/// Whether a column's grids are maps of regions or cages. A `killer_puzzle` is a puzzle still.
pub fn holds_maps(key: &str) -> bool {
    let name = letters_of(key);
    let is_of_grids =
        ["puzzle", "sudoku", "solution", "answer"].iter().any(|end| singular(&name).ends_with(end));
    matches!(naming(key), Some(Naming::Variant | Naming::Rules)) && !is_of_grids
}

/// Whether a map under this name takes the place of the boxes.
pub fn is_named_as_regions(key: &str) -> bool {
    let name = letters_of(key);
    let has_any = |words: &[&str]| words.iter().any(|word| name.contains(word));
    has_any(&["region", "jigsaw", "irregular"])
        && !has_any(&["extra", "additional", "special", "cage", "killer", "sum"])
}

/// The variants that a column's name speaks of.
pub fn variants_in_name(key: &str) -> Vec<&'static str> {
    let name = letters_of(key);
    let plain = PLAIN_VARIANTS.into_iter().filter(|&plain| plain == without_fillers(&name));
    VARIANTS.into_iter().filter(|variant| name.contains(variant)).chain(plain).collect()
}

/// The variants that a text speaks of, and any of the further words.
pub fn variants_in_text(text: &str, further_words: &[&'static str]) -> Vec<&'static str> {
    let text = text.to_lowercase();
    let words: Vec<&str> =
        text.split(|mark: char| !mark.is_alphabetic()).filter(|word| !word.is_empty()).collect();
    let pairs: Vec<String> = words.windows(2).map(<[&str]>::concat).collect();
    let all = || words.iter().copied().chain(pairs.iter().map(String::as_str));
    let mut found: Vec<&str> =
        VARIANTS.into_iter().filter(|variant| all().any(|word| word.starts_with(variant))).collect();
    let is_there = |plain: &&&str| words.iter().any(|word| singular(word) == **plain);
    found.extend(PLAIN_VARIANTS.iter().chain(further_words).filter(is_there));
    found.extend(pairs.iter().any(|pair| pair == "whitedot" || pair == "blackdot").then_some("kropki"));
    found.extend(matches!(words.concat().as_str(), "x" | "xsudoku" | "sudokux").then_some("diagonal"));
    found
}

/// Whether some notation has a rule of this variant.
pub fn is_among(variant: &str, notation: &str) -> bool {
    let part_of_name = match variant {
        "killer" | "sum" => "cage",
        "irregular" => "jigsaw",
        "hyper" | "hypersudoku" => "windoku",
        "nonconsecutive" => "anticonsecutive",
        variant => variant,
    };
    notation
        .as_bytes()
        .windows(part_of_name.len())
        .any(|part| part.eq_ignore_ascii_case(part_of_name.as_bytes()))
}
