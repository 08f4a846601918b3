//! The ways to reorder a grid's rows, or its columns, that keep the rules.

/// The source line at each position.
pub(super) type LineOrder = Vec<u8>;

/// Every order of so many lines that keeps each group of `together` together.
pub(super) fn orders(lines: usize, together: usize) -> Vec<LineOrder> {
    let group = |line: u8| usize::from(line) / together;
    let longer = |order: LineOrder| -> Vec<LineOrder> {
        let may_follow = |&line: &u8| {
            !order.contains(&line)
                && (order.len().is_multiple_of(together) || group(line) == group(order[order.len() - 1]))
        };
        (0..lines as u8).filter(may_follow).map(|line| [&order[..], &[line]].concat()).collect()
    };
    (0..lines).fold(vec![Vec::new()], |orders, _| orders.into_iter().flat_map(longer).collect())
}
