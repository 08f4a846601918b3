//! Slots and tasks as small numbers, and lists of them.

use kernel::SLOTS;

// They are stored in 16 bits, and the highest number marks a vacant slot.
const _: () = assert!(SLOTS < u16::MAX as usize);

/// A slot or a task, in a form that needs no bounds check. The remainder never changes it: both are
/// handed out only below [`SLOTS`], by code that checks this in every build.
#[inline(always)]
pub(super) fn in_bounds(number: impl Into<usize>) -> usize {
    let number = number.into();
    debug_assert!(number < SLOTS);
    number % SLOTS
}

/// A list that is filled without branches, where a test would be unpredictable. A slot or a task
/// stands in it at most once, so it never holds more than [`SLOTS`] items.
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
    pub fn len(&self) -> usize {
        self.length
    }

    #[inline(always)]
    pub fn push_if(&mut self, item: T, is_wanted: bool) {
        self.items[self.length % (2 * SLOTS)] = item;
        self.length += usize::from(is_wanted);
        debug_assert!(self.length <= SLOTS);
    }

    #[inline(always)]
    pub fn pop(&mut self) -> Option<T> {
        self.length = self.length.checked_sub(1)?;
        Some(self.items[in_bounds(self.length)])
    }

    /// Empties the list, and gives what it held.
    #[inline(always)]
    pub fn take(&mut self) -> &[T] {
        &self.items[..std::mem::take(&mut self.length)]
    }
}
