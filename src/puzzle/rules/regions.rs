//! Maps of a jigsaw's regions: a symbol for each cell, in row order.

use crate::puzzle::shape::Shape;

/// Refuses a map unless each of its symbols has as many cells as the side.
pub(super) fn check(map: &[u8], shape: Shape) -> Result<(), String> {
    let mut sizes = [0; 256];
    map.iter().for_each(|&symbol| sizes[usize::from(symbol)] += 1);
    let side = shape.side();
    match map.iter().map(|&symbol| sizes[usize::from(symbol)]).find(|&size| size != side) {
        _ if map.len() != shape.cells() => {
            Err(format!("the map has {} cells, and not {}", map.len(), shape.cells()))
        }
        _ if !map.iter().all(u8::is_ascii_alphanumeric) => {
            Err("the map's symbols must be letters and digits".to_owned())
        }
        Some(size) => Err(format!("a region has {size} cells, and not {side}")),
        None => Ok(()),
    }
}

/// The cells that share an edge with this one.
pub(crate) fn neighbours(cell: usize, side: usize) -> impl Iterator<Item = usize> {
    let left = (!cell.is_multiple_of(side)).then(|| cell - 1);
    let right = Some(cell + 1).filter(|right| !right.is_multiple_of(side));
    let below = Some(cell + side).filter(|&below| below < side * side);
    [cell.checked_sub(side), left, right, below].into_iter().flatten()
}

/// Whether the cells that have this one's symbol are all of one piece.
pub(crate) fn is_connected<T: PartialEq>(map: &[T], start: usize) -> bool {
    let mut reached = vec![start];
    let mut next = 0;
    while let Some(&cell) = reached.get(next) {
        for other in neighbours(cell, map.len().isqrt()) {
            if map[other] == map[start] && !reached.contains(&other) {
                reached.push(other);
            }
        }
        next += 1;
    }
    reached.len() == map.iter().filter(|&symbol| *symbol == map[start]).count()
}

/// The notation for a jigsaw with this map, whatever its symbols are.
pub(crate) fn notation<T: PartialEq>(map: &[T]) -> String {
    let mut symbols: Vec<&T> = Vec::new();
    let mut text = ".NoBoxes.Jigsaw~".to_owned();
    for symbol in map {
        if !symbols.contains(&symbol) {
            symbols.push(symbol);
        }
        let number = symbols.iter().take_while(|&&other| other != symbol).count();
        text.push(char::from_digit(number as u32, 36).unwrap_or('z'));
    }
    text
}

/// Whether it is meant as a map, though it may be damaged: most cells touch an equal symbol, as none does in a solution.
pub(crate) fn is_like_map<T: PartialEq>(map: &[T]) -> bool {
    let side = map.len().isqrt();
    let touches = |&cell: &usize| neighbours(cell, side).any(|other| map[other] == map[cell]);
    // The blanks of a puzzle touch too, but they are far more than a region.
    let is_of_region = |symbol: &T| map.iter().filter(|&other| other == symbol).count() <= side + side / 4;
    4 * (0..map.len()).filter(touches).count() > 3 * map.len() && map.iter().all(is_of_region)
}
