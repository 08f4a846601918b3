//! A list that is filled without branches, where a test would be unpredictable.

use crate::solver::lanes::bank::SLOTS;

/// Holds at most one item for each slot of the bank.
pub(super) struct SlotList<T> {
    /// A full list needs room for the item that it does not want.
    items: [T; 2 * SLOTS],
    length: usize,
}

impl<T: Copy + Default> SlotList<T> {
    pub fn new() -> SlotList<T> {
        SlotList { items: [T::default(); 2 * SLOTS], length: 0 }
    }

    #[inline(always)]
    pub fn push_if(&mut self, item: T, is_wanted: bool) {
        self.items[self.length % (2 * SLOTS)] = item;
        self.length += usize::from(is_wanted);
    }

    #[inline(always)]
    pub fn pop(&mut self) -> Option<T> {
        self.length = self.length.checked_sub(1)?;
        Some(self.items[self.length % SLOTS])
    }

    /// Empties the list, and gives what it held.
    #[inline(always)]
    pub fn take(&mut self) -> &[T] {
        &self.items[..std::mem::take(&mut self.length)]
    }
}
