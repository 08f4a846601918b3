//! Why a record is not a puzzle. It becomes words only when it is shown.

use crate::puzzle::kind::{PuzzleKind, unsupported_side, unsupported_size};
use crate::puzzle::pencilmarks::Misplaced;
use crate::puzzle::shape::Shape;
use crate::table::json::SyntaxError;

/// Cells and rows count from 0.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Flaw {
    // The value is no grid at all.
    Empty,
    NotUtf8,
    /// With how it begins.
    OtherText(String),
    Status(String),
    Rule,
    Decimal,
    Scientific(String),

    // Its cells are wrong.
    CellCount(usize),
    LostZeros(usize),
    SpacesForBlanks,
    Stray {
        cell: usize,
        shown: String,
    },
    TooHigh {
        cell: usize,
        digit: u8,
        is_one_added: bool,
    },
    FromZero,
    BlankAmongLists {
        cell: usize,
    },
    Misplaced(Misplaced),

    // Its rows are wrong.
    RowCount(usize),
    RowLength {
        row: usize,
        cells: usize,
    },
    StrayInRow(usize),
    TextInGrid,

    /// With the cause.
    BadRule(String),

    // It is a puzzle, but not one for this run.
    OtherKind(PuzzleKind),
    SmallerGrid,
    OtherSide(usize),
    /// With the columns that state them.
    OtherRules(Vec<String>),

    // The record around the puzzle is wrong.
    Several,
    OnlySolution,
    NoPuzzle,
    MarkedInvalid,
    MarkedMissing,
    ColumnCount {
        found: usize,
        expected: usize,
    },
    NoKey(String),
    KeyTwice(String),
    Syntax(SyntaxError),
    UnclosedQuote,
    TooLong,
    TooDeep,
}

impl From<SyntaxError> for Flaw {
    fn from(error: SyntaxError) -> Flaw {
        Flaw::Syntax(error)
    }
}

impl Flaw {
    /// In a run of this kind.
    pub fn describe(&self, kind: PuzzleKind) -> String {
        let side = kind.side();
        match self {
            Flaw::Empty => "the puzzle is empty".into(),
            Flaw::NotUtf8 => "not valid UTF-8 text".into(),
            Flaw::OtherText(start) => format!("not a puzzle: {start:?}"),
            Flaw::Status(word) => format!("{word:?} is a status, not a puzzle"),
            Flaw::Rule => "a rule, not a puzzle".into(),
            Flaw::Decimal => "a number with a decimal point, not a puzzle".into(),
            Flaw::Scientific(number) => {
                format!("a spreadsheet turned this into a number ({number:.20}); save the column as text")
            }
            Flaw::CellCount(cells) => describe_count(*cells, kind),
            Flaw::LostZeros(cells) => {
                format!("{}: leading zeros seem lost; save the column as text", describe_count(*cells, kind))
            }
            Flaw::SpacesForBlanks => "spaces stand for its blanks; write . or 0 instead".into(),
            Flaw::Stray { cell, shown } => {
                format!("cell {} is {shown:.20}, not a digit or a blank", cell + 1)
            }
            Flaw::TooHigh { cell, digit, is_one_added } => {
                let hint =
                    if *is_one_added { "; if 1 was added to every cell, take it off again" } else { "" };
                format!("cell {} is {digit}, and the digits of {kind} go up to {side}{hint}", cell + 1)
            }
            Flaw::FromZero if side > 9 => format!(
                "it has 0 beside another blank, and no {side}: if 0 is a digit, give --symbols, or add 1 to each number"
            ),
            Flaw::FromZero => format!(
                "it has 0 beside another blank, and no {side}: if the digits run from 0 to {}, add 1 to each",
                side - 1
            ),
            Flaw::BlankAmongLists { cell } => {
                format!("cell {} is blank; among pencilmarks, list each cell's candidates", cell + 1)
            }
            Flaw::Misplaced(misplaced) => misplaced.to_string(),
            Flaw::RowCount(rows) => format!("{rows} rows, expected {side}"),
            Flaw::RowLength { row, cells } => format!("row {} has {cells} cells, expected {side}", row + 1),
            Flaw::StrayInRow(row) if kind.has_candidates() => {
                format!("row {} has a cell that is not a list of different digits", row + 1)
            }
            Flaw::StrayInRow(row) => {
                format!("row {} has a character that is not a digit or a blank", row + 1)
            }
            Flaw::TextInGrid => "there is text inside the grid".into(),
            Flaw::BadRule(cause) => cause.clone(),
            Flaw::OtherKind(other) => other.among(kind),
            Flaw::SmallerGrid => "a smaller grid, in a run of larger ones".into(),
            Flaw::OtherSide(side) => match Shape::of_side(*side) {
                Some(shape) => PuzzleKind::of(shape).among(kind),
                None => format!("{}; a box is 2 to 5 cells each way", unsupported_side(*side)),
            },
            Flaw::OtherRules(columns) => {
                let names: Vec<String> = columns.iter().map(|column| format!("{column:?}")).collect();
                let names = names.join(" and ");
                format!("the rules in {names} cannot be applied; to ignore them, give --rules standard")
            }
            Flaw::Several => {
                "the record holds several puzzles; give each its own, or pick one with --column".into()
            }
            Flaw::OnlySolution => "the puzzle is missing or damaged; only a solution is left".into(),
            Flaw::NoPuzzle => "it holds no puzzle".into(),
            Flaw::MarkedInvalid => "its status is invalid".into(),
            Flaw::MarkedMissing => "cell 1 is 255, which marks a puzzle that is missing".into(),
            Flaw::ColumnCount { found, expected } => format!("{found} columns, expected {expected}"),
            Flaw::NoKey(key) => format!("the record has no {key:?}"),
            Flaw::KeyTwice(key) => format!("the record has {key:?} twice"),
            Flaw::Syntax(error) => error.to_string(),
            Flaw::UnclosedQuote => "a quote is never closed".into(),
            Flaw::TooLong => "the record is over 16 MiB long".into(),
            Flaw::TooDeep => "the JSON is nested more than 64 deep".into(),
        }
    }
}

fn describe_count(cells: usize, kind: PuzzleKind) -> String {
    match (PuzzleKind::of_width(cells).filter(|other| other.width() != kind.width()), unsupported_size(cells))
    {
        (Some(other), _) if other.is_near_standard() => {
            format!(
                "{cells} cells, expected {}; if it is {other}, give --size {}",
                kind.cells(),
                other.side()
            )
        }
        (Some(other), _) => format!("{cells} cells: {}", other.among(kind)),
        (_, Some(refusal)) => refusal,
        _ if kind.has_candidates() => {
            format!("{cells} cells, expected 729 characters or 81 lists of candidates")
        }
        _ => format!("{cells} cells, expected {}", kind.cells()),
    }
}
