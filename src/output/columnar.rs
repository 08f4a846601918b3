//! How rows travel from the workers to the writers of column formats: each value is its length
//! and its bytes. Rows can then be cut and dropped just as lines of text can.

use crate::table::columns::Value;

const MISSING: u32 = u32::MAX;

/// A grid goes as text if a `blank` is given, and else as numbers.
pub(super) fn push(value: Value<'_>, blank: Option<u8>, out: &mut Vec<u8>) {
    let mut push = |bytes: &[u8]| {
        out.extend((bytes.len() as u32).to_le_bytes());
        out.extend_from_slice(bytes);
    };
    match value {
        Value::Grid(grid) => push(&blank.map_or(grid.0, |blank| grid.to_text(blank))),
        Value::Integer(number) => push(&number.min(i64::MAX as u64).to_le_bytes()),
        Value::Flag(flag) => push(&[flag.into()]),
        Value::Word(word) => push(word.as_bytes()),
        Value::User(_, bytes) => push(bytes),
        Value::Missing => out.extend(MISSING.to_le_bytes()),
    }
}

/// Each value, with the index of its column.
pub(super) fn values(mut rows: &[u8], columns: usize) -> impl Iterator<Item = (usize, Option<&[u8]>)> {
    let values = std::iter::from_fn(move || {
        let (length, rest) = rows.split_first_chunk()?;
        let length = Some(u32::from_le_bytes(*length)).filter(|&length| length != MISSING);
        let (value, rest) = rest.split_at_checked(length.unwrap_or(0) as usize)?;
        rows = rest;
        Some(length.map(|_| value))
    });
    (0..columns).cycle().zip(values)
}
