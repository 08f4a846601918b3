//! Gives each record the rules that its columns state, and those of the option. One that cannot have them is invalid.

use std::collections::HashSet;

use super::records::Records;
use super::variants::{Stated, Statement, is_among, stated_in};
use crate::find::Flaw;
use crate::puzzle::any::{Puzzle, PuzzleView};
use crate::puzzle::cells::CellSlice;
use crate::table::columns::{Columns, Value};

/// `added` is the option's notation, and the empty grid with that.
pub(super) fn apply(records: &mut Records, columns: &Columns, added: Option<&(String, Puzzle)>) {
    let mut stated = stated_in_columns(records, columns);
    stated.append(&mut records.stated);
    if stated.is_empty() && added.is_none() {
        return;
    }
    stated.sort_by_key(|(record, _)| *record);
    let mut rest = &stated[..];
    let mut flawed = Vec::new();
    for record in 0..records.puzzles.len() {
        let own;
        (own, rest) = rest.split_at(rest.iter().take_while(|(other, _)| *other == record).count());
        let puzzle = records.puzzles.get(record);
        let is_plain = own.is_empty() && puzzle.rules.is_none_or(|rules| rules.count() == 0);
        let outcome = match added {
            None if own.is_empty() => continue,
            // The solver makes its constraints once for all that share their rules.
            Some((_, empty)) if is_plain && empty.givens.is_blank() => {
                Ok(Puzzle { rules: empty.rules.clone(), ..puzzle.to_puzzle() })
            }
            _ => with_rules(
                puzzle,
                own.iter().map(|(_, stated)| stated),
                added.map(|(notation, _)| notation.as_str()),
            ),
        };
        match outcome {
            Ok(puzzle) if !records.kind.admits(puzzle.kind()) => {
                flawed.push((record, Flaw::OtherKind(puzzle.kind())))
            }
            Ok(puzzle) => {
                records.puzzles.givens.get_mut(record).copy_from_slice(&puzzle.givens);
                puzzle.rules.iter().for_each(|rules| records.puzzles.set_rules(record, rules));
            }
            Err(flaw) => flawed.push((record, flaw)),
        }
    }
    records.set_aside(flawed);
}

fn stated_in_columns(records: &Records, columns: &Columns) -> Vec<(usize, Stated)> {
    let mut found = Vec::new();
    for &column in &columns.rule_columns {
        // Such a column mostly says the same few things.
        let mut harmless: HashSet<&[u8], hashbrown::DefaultHashBuilder> = HashSet::default();
        for record in 0..records.puzzles.len() {
            let Some(Value::User(_, value)) = records.texts_of(record).map(|row| row.get(column)) else {
                continue;
            };
            if harmless.contains(value) {
                continue;
            }
            let stated = stated_in(&columns.names[column], value, records.kind.shape());
            if stated.is_empty() {
                harmless.insert(value);
            }
            found.extend(stated.into_iter().map(|stated| (record, stated)));
        }
    }
    found
}

fn with_rules<'a>(
    puzzle: PuzzleView<'_>,
    stated: impl Iterator<Item = &'a Stated>,
    added: Option<&str>,
) -> Result<Puzzle, Flaw> {
    let is_notated = puzzle.rules.is_some_and(|rules| rules.count() > 0);
    let mut puzzle = puzzle.to_puzzle();
    let mut has_notation = is_notated;
    let mut labels = Vec::new();
    for Stated { path, statement } in stated {
        let notation = match statement {
            Statement::UnnamedNotation(_) if is_notated => continue,
            Statement::Notation(text) | Statement::UnnamedNotation(text) => {
                has_notation = true;
                text
            }
            Statement::Part(part) => part.as_ref().map_err(|cause| Flaw::BadRule(cause.clone()))?,
            Statement::Label(variants) => {
                labels.push((path, variants));
                continue;
            }
            Statement::Box(_) | Statement::Other => return Err(Flaw::OtherRules(vec![path.clone()])),
        };
        puzzle.add_notation(notation).map_err(Flaw::BadRule)?;
    }
    added.into_iter().try_for_each(|added| puzzle.add_notation(added)).map_err(Flaw::BadRule)?;
    let holds = |variant: &&str| has_notation || is_among(variant, puzzle.rules().unwrap_or_default());
    match labels.iter().find(|(_, variants)| !variants.iter().all(holds)) {
        Some((path, _)) => Err(Flaw::OtherRules(vec![(*path).clone()])),
        None => Ok(puzzle),
    }
}
