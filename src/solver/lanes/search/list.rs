//! A list that is filled without branches, where a test would be unpredictable.

use crate::solver::lanes::bank::SLOTS;

/// Holds at most one item for each slot of the bank.
pub(super) struct SlotList<T> {
    items: Box<[T; SLOTS]>,
    length: usize,
}

impl<T: Copy + Default> SlotList<T> {
    pub fn new() -> SlotList<T> {
        SlotList { items: Box::new([T::default(); SLOTS]), length: 0 }
    }

    #[inline(always)]
    pub fn push_if(&mut self, item: T, is_wanted: bool) {
        self.items[self.length % SLOTS] = item;
        self.length += usize::from(is_wanted);
    }

    /// Empties the list, and gives what it held.
    #[inline(always)]
    pub fn take(&mut self) -> &[T] {
        &self.items[..std::mem::take(&mut self.length)]
    }
}
