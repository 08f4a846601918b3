//! The untried siblings of every search, as linked stacks in one arena.

use super::node::Node;

/// The bottom of every stack: a dead node that lies on itself, so that popping needs no test.
pub(super) const EMPTY: u32 = 0;

/// Apart from the nodes, so that following a stack stays in the first-level cache.
#[derive(Clone, Copy)]
struct Link {
    below: u32,
    /// The cell whose branch made the node.
    cell: u8,
}

const UNUSED: Link = Link { below: EMPTY, cell: 0 };

pub(super) struct Stacks {
    nodes: Vec<Node>,
    links: Vec<Link>,
    /// The top of the unused entries. Last in, first out, so the one reused next is still in cache.
    free: u32,
}

impl Stacks {
    pub fn new() -> Stacks {
        Stacks { nodes: vec![Node::DEAD], links: vec![UNUSED], free: EMPTY }
    }

    #[cold]
    fn grow(&mut self) -> u32 {
        self.nodes.push(Node::DEAD);
        self.links.push(UNUSED);
        self.links.len() as u32 - 1
    }

    /// Makes a new top entry, for the caller to fill.
    #[inline(always)]
    pub fn push(&mut self, top: &mut u32, cell: u8) -> &mut Node {
        let index = if self.free == EMPTY { self.grow() } else { self.free };
        let link = Link { below: std::mem::replace(top, index), cell };
        self.free = std::mem::replace(&mut self.links[index as usize], link).below;
        &mut self.nodes[index as usize]
    }

    /// Takes the top entry off. An empty stack gives [`EMPTY`], and stays empty.
    #[inline(always)]
    pub fn unlink(&self, top: &mut u32) -> u32 {
        std::mem::replace(top, self.links[*top as usize].below)
    }

    /// Frees an unlinked entry, and gives its node and cell.
    #[inline(always)]
    pub fn redeem(&mut self, entry: u32) -> (&Node, u8) {
        let link = &mut self.links[entry as usize];
        link.below = std::mem::replace(&mut self.free, entry);
        (&self.nodes[entry as usize], link.cell)
    }

    pub fn clear(&mut self, top: &mut u32) {
        while *top != EMPTY {
            let entry = self.unlink(top);
            self.redeem(entry);
        }
    }
}
