//! The untried siblings of every search, as linked stacks in one arena.

use super::node::Node;

pub(super) const EMPTY: u32 = u32::MAX;

#[derive(Clone, Copy)]
#[repr(C, align(64))]
struct Entry {
    node: Node,
    below: u32,
    /// The cell whose branch made the node.
    cell: u8,
}

pub(super) struct Stacks {
    entries: Vec<Entry>,
    /// Last in, first out, so the entry reused next is still in cache.
    free: Vec<u32>,
}

impl Stacks {
    pub fn new() -> Stacks {
        Stacks { entries: Vec::new(), free: Vec::new() }
    }

    #[cold]
    fn grow(&mut self) -> u32 {
        self.entries.push(Entry { node: Node::DEAD, below: EMPTY, cell: 0 });
        self.entries.len() as u32 - 1
    }

    /// Makes a new top entry, for the caller to fill.
    #[inline(always)]
    pub fn push(&mut self, top: &mut u32, cell: u8) -> &mut Node {
        let index = self.free.pop().unwrap_or_else(|| self.grow());
        let entry = &mut self.entries[index as usize];
        (entry.below, entry.cell) = (std::mem::replace(top, index), cell);
        &mut entry.node
    }

    #[inline(always)]
    pub fn pop(&mut self, top: &mut u32) -> Option<(&Node, u8)> {
        let entry = self.entries.get(*top as usize)?;
        self.free.push(std::mem::replace(top, entry.below));
        Some((&entry.node, entry.cell))
    }

    pub fn clear(&mut self, top: &mut u32) {
        while self.pop(top).is_some() {}
    }
}
