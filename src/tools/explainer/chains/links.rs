//! Which candidates of a board rule each other out.
//!
//! The candidates of the cells that have several are numbered from 0, by cell and digit. Two
//! candidates of one group are *rivals*: if one is on, the other is off. If the group has no third,
//! they are also *partners*: if one is off, the other is on.

use super::set::Set;
use crate::puzzle::grid::CELLS;
use crate::tools::explainer::bits::{count, each};
use crate::tools::explainer::board::Board;
use crate::tools::explainer::geometry::{CANDIDATES, Candidate, GROUPS, Group};

/// That a candidate is true (*on*) or false (*off*).
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Fact(u16);

impl Fact {
    #[inline]
    pub fn on(number: usize) -> Fact {
        Fact(2 * number as u16 + 1)
    }

    #[inline]
    pub fn off(number: usize) -> Fact {
        Fact(2 * number as u16)
    }

    #[inline]
    pub fn number(self) -> usize {
        usize::from(self.0 / 2)
    }

    #[inline]
    pub fn is_on(self) -> bool {
        self.0 % 2 == 1
    }

    pub fn opposite(self) -> Fact {
        Fact(self.0 ^ 1)
    }

    /// Its place in a table of all facts.
    #[inline]
    pub fn index(self) -> usize {
        usize::from(self.0)
    }
}

/// The rivals in one group, at most.
const MOST_RIVALS: usize = 8;

/// A group's candidates. The slack lets a fixed number be copied from any position.
#[derive(Clone, Copy)]
struct Members([u16; 9 + MOST_RIVALS]);

#[derive(Clone, Copy)]
struct Entry {
    candidate: Candidate,
    /// Its position among the members of each of its groups.
    positions: [u8; 4],
    /// Where in `rival_list` its cell's rivals start, where its houses' rivals start, and the end.
    rival_bounds: [u16; 3],
}

pub(super) struct Links<const WORDS: usize> {
    entries: Vec<Entry>,
    numbers: [u16; CANDIDATES],
    sizes: [u8; GROUPS],
    members: [Members; GROUPS],
    member_sets: [Set<WORDS>; GROUPS],
    rival_list: Vec<u16>,
    pub rivals: Vec<Set<WORDS>>,
    /// For each of a candidate's four groups, its partner there, or else `len()`.
    pub partners: Vec<[u16; 4]>,
}

impl<const WORDS: usize> Links<WORDS> {
    pub fn new() -> Self {
        Links {
            entries: Vec::new(),
            numbers: [0; CANDIDATES],
            sizes: [0; GROUPS],
            members: [Members([0; 9 + MOST_RIVALS]); GROUPS],
            member_sets: [Set::EMPTY; GROUPS],
            rival_list: vec![0; (64 * WORDS * 4 + 1) * MOST_RIVALS],
            rivals: Vec::new(),
            partners: Vec::new(),
        }
    }

    /// The board has no singles left to follow, and no more candidates than a `Set` holds.
    pub fn read(&mut self, board: &Board) {
        self.number_candidates(board);
        self.link_candidates();
    }

    fn number_candidates(&mut self, board: &Board) {
        self.entries.clear();
        self.sizes.fill(0);
        self.member_sets.fill(Set::EMPTY);
        for cell in (0..CELLS).filter(|&cell| count(board.digits(cell)) > 1) {
            for digit in each(board.digits(cell)) {
                let candidate = Candidate::new(cell, digit);
                let number = self.entries.len();
                let mut positions = [0; 4];
                for (group, position) in candidate.groups().iter().zip(&mut positions) {
                    *position = self.sizes[group.number()];
                    self.sizes[group.number()] += 1;
                    self.members[group.number()].0[usize::from(*position)] = number as u16;
                    self.member_sets[group.number()].insert(number);
                }
                self.numbers[candidate.number()] = number as u16;
                self.entries.push(Entry { candidate, positions, rival_bounds: [0; 3] });
            }
        }
    }

    fn link_candidates(&mut self) {
        self.rivals.clear();
        self.partners.clear();
        let nobody = self.entries.len() as u16;
        let mut end = 0;
        for (number, entry) in self.entries.iter_mut().enumerate() {
            let mut rivals = Set::EMPTY;
            let mut partners = [nobody; 4];
            let mut starts = [0; 4];
            for (kind, group) in entry.candidate.groups().iter().enumerate() {
                let members = &self.members[group.number()].0;
                let size = usize::from(self.sizes[group.number()]);
                let position = usize::from(entry.positions[kind]);
                // Copies of a fixed length need no loop. The second closes the gap of the candidate itself.
                self.rival_list[end..][..MOST_RIVALS].copy_from_slice(&members[..MOST_RIVALS]);
                self.rival_list[end + position..][..MOST_RIVALS]
                    .copy_from_slice(&members[position + 1..][..MOST_RIVALS]);
                starts[kind] = end as u16;
                end += size - 1;
                let other = members[usize::from(position == 0)];
                partners[kind] = std::hint::select_unpredictable(size == 2, other, nobody);
                rivals |= self.member_sets[group.number()];
            }
            entry.rival_bounds = [starts[0], starts[1], end as u16];
            self.rivals.push(rivals & !Set::of(number));
            self.partners.push(partners);
        }
    }

    #[inline]
    pub fn len(&self) -> usize {
        self.entries.len()
    }

    #[inline]
    pub fn candidate(&self, number: usize) -> Candidate {
        self.entries[number].candidate
    }

    #[inline]
    pub fn number_of(&self, candidate: Candidate) -> usize {
        usize::from(self.numbers[candidate.number()])
    }

    /// Those of its cell, box, row and column.
    #[inline]
    pub fn groups(&self, number: usize) -> &'static [Group; 4] {
        self.candidate(number).groups()
    }

    #[inline]
    pub fn members(&self, group: Group) -> &[u16] {
        &self.members[group.number()].0[..usize::from(self.sizes[group.number()])]
    }

    #[inline]
    pub fn member_set(&self, group: Group) -> Set<WORDS> {
        self.member_sets[group.number()]
    }

    /// All the candidates of its cell.
    #[inline]
    pub fn cell_set(&self, number: usize) -> Set<WORDS> {
        self.member_set(self.groups(number)[0])
    }

    /// Its rivals in the order of consequences: cell, box, row, column. Some come twice.
    #[inline]
    pub fn rivals_in_order(&self, number: usize, in_cell_too: bool) -> &[u16] {
        let [cell_start, house_start, end] = self.entries[number].rival_bounds.map(usize::from);
        &self.rival_list[if in_cell_too { cell_start } else { house_start }..end]
    }

    #[inline]
    pub fn rival_set(&self, number: usize, in_cell_too: bool) -> Set<WORDS> {
        if in_cell_too { self.rivals[number] } else { self.rivals[number] & !self.cell_set(number) }
    }

    /// The first group by which one fact leads to the next.
    pub fn link(&self, from: Fact, to: Fact) -> Option<Group> {
        let fits = |group: &Group| {
            let is_shared = self.member_set(*group).contains(to.number());
            is_shared && (from.is_on() || self.members(*group).len() == 2)
        };
        self.groups(from.number()).iter().copied().find(fits)
    }

    /// What a conclusion removes from a working copy. An on fact only clears its own cell.
    pub fn removals(&self, conclusion: Fact) -> Set<WORDS> {
        let itself = Set::of(conclusion.number());
        if conclusion.is_on() { self.cell_set(conclusion.number()) & !itself } else { itself }
    }

    pub fn candidates(&self, set: Set<WORDS>) -> Vec<Candidate> {
        set.iter().map(|number| self.candidate(number)).collect()
    }
}
