//! The untried siblings of every search, as linked stacks in one arena.

use kernel::Node;

/// The bottom of every stack: a dead node that lies on itself, so that popping needs no test.
pub(super) const EMPTY: u32 = 0;

pub(super) struct Stacks {
    nodes: Vec<Node>,
    /// The entry below each. Apart from the nodes, so that following a stack stays in cache.
    links: Vec<u32>,
    /// The top of the unused entries. Last in, first out, so the one reused next is still in cache.
    free: u32,
}

impl Stacks {
    pub fn new() -> Stacks {
        Stacks { nodes: vec![Node::DEAD], links: vec![EMPTY], free: EMPTY }
    }

    #[cold]
    fn grow(&mut self) -> u32 {
        self.nodes.push(Node::DEAD);
        self.links.push(EMPTY);
        u32::try_from(self.links.len() - 1).expect("so many nodes would take 400 GB")
    }

    /// Makes a new top entry, for the caller to fill.
    #[inline(always)]
    pub fn push(&mut self, top: &mut u32) -> &mut Node {
        let index = if self.free == EMPTY { self.grow() } else { self.free };
        self.free = std::mem::replace(&mut self.links[index as usize], std::mem::replace(top, index));
        &mut self.nodes[index as usize]
    }

    /// Takes the top entry off. An empty stack gives [`EMPTY`], and stays empty.
    #[inline(always)]
    pub fn unlink(&self, top: &mut u32) -> u32 {
        std::mem::replace(top, self.links[*top as usize])
    }

    /// Frees an unlinked entry, and gives its node.
    #[inline(always)]
    pub fn redeem(&mut self, entry: u32) -> &Node {
        self.links[entry as usize] = std::mem::replace(&mut self.free, entry);
        &self.nodes[entry as usize]
    }

    pub fn clear(&mut self, top: &mut u32) {
        while *top != EMPTY {
            let entry = self.unlink(top);
            self.redeem(entry);
        }
    }
}
