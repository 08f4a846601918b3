//! Thins out lists that run in parallel.

/// Keeps the items whose place is marked. Any beyond the marks go.
pub(crate) fn retain_marked<T>(items: &mut Vec<T>, marks: &[bool]) {
    let mut marks = marks.iter();
    items.retain(|_| marks.next() == Some(&true));
}
