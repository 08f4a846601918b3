//! Puzzles that come from Python as strings.

use std::borrow::Cow;
use std::collections::BTreeMap;

use numpy::IntoPyArray;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::PyString;

use super::grids::{FlatGrids, RuleList, Spelling};
use crate::find::{Flaw, Sighting, is_prose, read_cell};
use crate::input::{Hints, vote_on_kind};
use crate::puzzle::any::Puzzle;
use crate::puzzle::asked::Asked;
use crate::puzzle::kind::PuzzleKind;
use crate::reply::opens_thinking;

/// So many strings decide the size and the symbols, as the first records of a file do.
const VOTERS: usize = 64;

/// Puzzles end to end, how many bytes each has, their symbols unless those are the usual ones, and their rules.
type Parsed<'py> = (FlatGrids<'py>, usize, Option<&'static str>, Option<RuleList>);

fn text_of<'a>(puzzle: &'a Bound<'_, PyAny>) -> Result<Cow<'a, str>, String> {
    let text = puzzle.cast::<PyString>().map_err(|_| format!("expected a string, not {puzzle:?}"))?;
    Ok(text.to_string_lossy())
}

fn symbols_of(kind: PuzzleKind) -> Option<&'static str> {
    (!kind.symbols().are_usual()).then(|| kind.symbols().text(kind.side()))
}

/// Whether a string shows it by itself, with no vote.
fn is_common(kind: PuzzleKind) -> bool {
    matches!(Sighting::of(kind), Sighting::Puzzle(_))
}

/// The kind of these texts, unless that is a common one.
fn uncommon_kind(texts: &[Cow<'_, str>], asked: Asked) -> Result<Option<PuzzleKind>, String> {
    let is_plain =
        |text: &Cow<'_, str>| Puzzle::from_characters(text).is_ok_and(|puzzle| is_common(puzzle.kind()));
    let kind = if asked.symbols.is_some() || texts.iter().any(is_plain) {
        asked.kind()
    } else {
        // A word keeps the texts' cells apart.
        let voted =
            vote_on_kind(texts.join("\nend\n").as_bytes(), true, &Hints { asked, ..Hints::default() });
        voted.map_err(|error| error.to_string().replace("--symbols", "symbols="))?.or(asked.kind())
    };
    Ok(kind.filter(|&kind| !is_common(kind)))
}

fn kind_of_first(puzzles: &[Bound<'_, PyAny>], asked: Asked) -> PyResult<Option<PuzzleKind>> {
    let texts: Vec<Cow<'_, str>> = puzzles.iter().take(VOTERS).flat_map(text_of).collect();
    uncommon_kind(&texts, asked).map_err(PyValueError::new_err)
}

/// A puzzle alone, or a prompt that holds one.
fn read_as(text: &str, kind: Option<PuzzleKind>) -> Result<Puzzle, String> {
    if let Some(kind) = kind {
        return read_cell(text.as_bytes(), kind).map_err(|flaw| flaw.describe(kind));
    }
    text.parse::<Puzzle>().or_else(|error| {
        let mut readings = PuzzleKind::COMMON.iter().map(|&kind| read_cell(text.as_bytes(), kind));
        let as_standard = readings.next().unwrap_or(Err(Flaw::Empty));
        let found = as_standard.or_else(|cause| readings.find(Result::is_ok).unwrap_or(Err(cause)));
        let standard = PuzzleKind::default();
        found.map_err(
            |cause| if is_prose(text.as_bytes(), standard) { cause.describe(standard) } else { error.0 },
        )
    })
}

/// They are 9x9 if any is, and else like the first. If it `marks`, what is no such puzzle gives a row that is out
/// of range, and else an error.
#[pyfunction]
pub fn parse<'py>(
    py: Python<'py>,
    puzzles: Vec<Bound<'py, PyAny>>,
    marks: bool,
    spelling: Spelling,
) -> PyResult<Parsed<'py>> {
    let uncommon = kind_of_first(&puzzles, spelling.asked(None)?)?;
    let read = |puzzle: &Bound<'py, PyAny>| read_as(&text_of(puzzle)?, uncommon);
    let kind = uncommon.unwrap_or_else(|| {
        let mut kinds =
            puzzles.iter().flat_map(read).map(|puzzle| puzzle.kind().with_rules(false)).peekable();
        let first = kinds.peek().copied().unwrap_or_default();
        kinds.find(|&kind| kind == PuzzleKind::default()).unwrap_or(first)
    });
    let mut cells = Vec::with_capacity(puzzles.len() * kind.width());
    let mut rules = Vec::new();
    for (row, puzzle) in puzzles.iter().enumerate() {
        match read(puzzle).and_then(|puzzle| {
            if puzzle.kind().with_rules(false) == kind { Ok(puzzle) } else { Err(puzzle.kind().among(kind)) }
        }) {
            Ok(puzzle) => {
                cells.extend_from_slice(puzzle.cells());
                if puzzle.rules.is_some() {
                    rules.resize(puzzles.len(), None);
                    rules[row] = puzzle.rules;
                }
            }
            Err(_) if marks => cells.resize(cells.len() + kind.width(), u8::MAX),
            Err(cause) => return Err(PyValueError::new_err(format!("row {row}: {cause}"))),
        }
    }
    Ok((cells.into_pyarray(py), kind.width(), symbols_of(kind), RuleList::of(rules)))
}

/// Whatever its kind, which is most likely that of the first strings. Also gives its symbols.
fn read_any(text: &str, likely: Option<PuzzleKind>) -> Result<(Puzzle, Option<&'static str>), String> {
    if let Some((Ok(puzzle), kind)) = likely.map(|kind| (read_as(text, Some(kind)), kind)) {
        return Ok((puzzle, symbols_of(kind)));
    }
    let alone = read_as(text, None);
    let needs_vote = !alone.as_ref().is_ok_and(|puzzle| is_common(puzzle.kind()));
    match needs_vote.then(|| uncommon_kind(&[text.into()], Asked::default())).transpose()?.flatten() {
        Some(kind) => Ok((read_as(text, Some(kind))?, symbols_of(kind))),
        None => Ok((alone?, None)),
    }
}

/// Puzzles of one kind, after the row of each.
type SameKind<'py> = (Vec<usize>, Parsed<'py>);

/// Sorts puzzles by their kinds. If it `marks`, what is no puzzle is left out. Also gives the rows
/// whose prompts open a model's thinking.
#[pyfunction]
pub fn parse_by_kind<'py>(
    py: Python<'py>,
    puzzles: Vec<Bound<'py, PyAny>>,
    marks: bool,
    spelling: Spelling,
) -> PyResult<(Vec<SameKind<'py>>, Vec<usize>)> {
    let asked = spelling.asked(None)?;
    // If the first ones disagree, each must show its own.
    let likely = kind_of_first(&puzzles, asked).unwrap_or_default();
    let mut by_kind: BTreeMap<_, (Vec<usize>, Vec<u8>, Vec<_>)> = BTreeMap::new();
    let mut thinking = Vec::new();
    for (row, puzzle) in puzzles.iter().enumerate() {
        py.check_signals()?;
        let read = text_of(puzzle).and_then(|text| {
            thinking.extend(opens_thinking(text.as_bytes()).then_some(row));
            read_any(&text, likely)
        });
        match read {
            Ok((puzzle, symbols)) => {
                let (rows, cells, rules) = by_kind.entry((puzzle.cells().len(), symbols)).or_default();
                rows.push(row);
                cells.extend_from_slice(puzzle.cells());
                rules.push(puzzle.rules);
            }
            Err(_) if marks => {}
            Err(cause) => return Err(PyValueError::new_err(format!("row {row}: {cause}"))),
        }
    }
    let kinds = by_kind.into_iter().map(|((width, symbols), (rows, cells, rules))| {
        (rows, (cells.into_pyarray(py), width, symbols, RuleList::of(rules)))
    });
    Ok((kinds.collect(), thinking))
}
