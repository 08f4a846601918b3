//! Knows the columns in which datasets state rules that we do not apply, so that a run can say so.

use super::size::Size;

/// What a column says about the rules.
#[derive(Clone, Copy)]
enum Statement {
    /// Cages, say, or a flag. Anything there is another rule.
    Constraints,
    NameOfVariant,
    BoxHeight,
    BoxWidth,
    /// Both, or one number for square boxes.
    BoxShape,
}

fn statement(column: &str) -> Option<Statement> {
    let key = column.rsplit('.').next()?;
    let letters: String = key.chars().filter(|letter| letter.is_alphanumeric()).collect();
    let name = letters.to_lowercase();
    let of_box = ["box", "block", "subgrid"].iter().find_map(|word| name.strip_prefix(word));
    Some(match (of_box, name.as_str()) {
        (Some("rows" | "height" | "h"), _) => Statement::BoxHeight,
        (Some("cols" | "columns" | "width" | "w"), _) => Statement::BoxWidth,
        (Some("shape" | "size"), _) => Statement::BoxShape,
        (_, "variant") => Statement::NameOfVariant,
        // One `region` is more likely a place.
        (_, "regions" | "regionmap" | "regionids" | "extraregions" | "inequalities") => {
            Statement::Constraints
        }
        (_, other) => match other.strip_suffix('s').unwrap_or(other) {
            "cage" | "killer" | "killercage" | "littlekiller" | "jigsaw" | "thermo" | "thermometer"
            | "arrow" | "kropki" | "kropkidot" | "whisper" | "germanwhisper" | "renban" | "palindrome"
            | "sandwich" | "sandwichsum" | "xv" | "diagonal" | "windoku" | "antiknight" | "antiking"
            | "nonconsecutive" | "constraint" => Statement::Constraints,
            _ => return None,
        },
    })
}

/// Of a path, the last key counts.
pub(crate) fn names_other_rules(column: &str) -> bool {
    statement(column).is_some()
}

/// `value` is the column's text or JSON.
pub(crate) fn states_other_rules(column: &str, value: &str, size: Size) -> bool {
    let value =
        value.trim_matches(|mark: char| mark.is_whitespace() || "\"'[]{}()".contains(mark)).to_lowercase();
    let is_nothing =
        ["", "0", "0.0", "false", "no", "null", "none", "nan", "na", "<na>"].contains(&value.as_str());
    let numbers = || -> Vec<f64> {
        value
            .split(|mark: char| !mark.is_ascii_digit() && mark != '.')
            .filter_map(|number| number.parse().ok())
            .collect()
    };
    let height = size.box_height() as f64;
    let width = size.box_width() as f64;
    match statement(column).filter(|_| !is_nothing) {
        None => false,
        Some(Statement::Constraints) => true,
        Some(Statement::NameOfVariant) => {
            !["standard", "classic", "normal", "regular", "vanilla", "sudoku"].contains(&value.as_str())
        }
        Some(Statement::BoxHeight) => numbers() != [height],
        Some(Statement::BoxWidth) => numbers() != [width],
        Some(Statement::BoxShape) => {
            numbers() != [height, width] && (height != width || numbers() != [height])
        }
    }
}
