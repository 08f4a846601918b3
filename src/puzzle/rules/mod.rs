//! The rules that a puzzle has beyond those of plain Sudoku.
//!
//! [`Rules`] is a list of named [`Rule`]s. `notation` reads them, `definition` says whether a grid breaks one, `regions`
//! knows the maps of jigsaws, and `wanted` reads the option `--rules`. The solver lowers them in a table of its own.

mod definition;
mod notation;
pub(crate) mod regions;
mod wanted;

use std::ops::Range;
use std::sync::Arc;

use super::shape::Shape;
use crate::support::named_enum::named_enum;
use crate::support::random::Random;
pub(crate) use notation::{SIDES, is_notation, stated_side};
pub(crate) use wanted::WantedRules;

named_enum! {
    /// `docs/variants.md` says what each means.
    pub(crate) enum Name {
        NoBoxes = "NoBoxes",
        Jigsaw = "Jigsaw",
        Diagonal = "Diagonal",
        Windoku = "Windoku",
        DisjointSets = "DisjointSets",
        AntiKnight = "AntiKnight",
        AntiKing = "AntiKing",
        AllDifferent = "AllDifferent",
        Cage = "Cage",
        Sum = "Sum",
        Arrow = "Arrow",
        LittleKiller = "LittleKiller",
        RegionSumLine = "RegionSumLine",
        Zipper = "Zipper",
        Thermo = "Thermo",
        Whisper = "Whisper",
        Renban = "Renban",
        Palindrome = "Palindrome",
        Entropic = "Entropic",
        Modular = "Modular",
        WhiteDot = "WhiteDot",
        BlackDot = "BlackDot",
        X = "X",
        V = "V",
        GreaterThan = "GreaterThan",
        AntiConsecutive = "AntiConsecutive",
        StrictKropki = "StrictKropki",
        StrictXV = "StrictXV",
        /// A cell that may take only some digits.
        Candidates = "",
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Rule<'a> {
    pub name: Name,
    /// Its sum, or the like. For candidates, their set.
    pub number: i32,
    /// For a little killer, its whole diagonal. For a jigsaw, each cell's symbol.
    pub cells: &'a [u8],
    /// In the notation, with its dot.
    pub text: &'a str,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
struct Entry {
    name: Name,
    number: i32,
    cells: Range<usize>,
    text: Range<usize>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Rules {
    shape: Shape,
    has_boxes: bool,
    /// Where the map of the last jigsaw starts among the cells.
    last_map: Option<usize>,
    entries: Vec<Entry>,
    cells: Vec<u8>,
    text: String,
}

impl Rules {
    pub fn none(shape: Shape) -> Rules {
        let text = format!(".Shape~{0}x{0}", shape.side());
        Rules { shape, has_boxes: true, last_map: None, entries: Vec::new(), cells: Vec::new(), text }
    }

    /// For any boxes in a grid of the same side.
    pub fn for_shape(self: &Arc<Rules>, shape: Shape) -> Arc<Rules> {
        if self.shape == shape { Arc::clone(self) } else { Arc::new(Rules { shape, ..Rules::clone(self) }) }
    }

    pub fn count(&self) -> usize {
        self.entries.len()
    }

    pub fn has_boxes(&self) -> bool {
        self.has_boxes
    }

    /// The notation, without the givens. It is never empty.
    pub fn text(&self) -> &str {
        let needs_shape = self.shape.side() != 9 || self.entries.is_empty();
        if needs_shape { &self.text } else { &self.text[self.entries[0].text.start..] }
    }

    fn get(&self, index: usize) -> Rule<'_> {
        let Entry { name, number, cells, text } = self.entries[index].clone();
        Rule { name, number, cells: &self.cells[cells], text: &self.text[text] }
    }

    pub fn iter(&self) -> impl Iterator<Item = Rule<'_>> {
        (0..self.entries.len()).map(|index| self.get(index))
    }

    /// How many rows and columns two cells are apart, the lesser first.
    pub fn distance(&self, first: u8, second: u8) -> [u8; 2] {
        let side = self.shape.side() as u8;
        let down = (first / side).abs_diff(second / side);
        let across = (first % side).abs_diff(second % side);
        [down.min(across), down.max(across)]
    }

    /// What a region sum line goes by: a cell's box, or without boxes, its region of the last jigsaw.
    pub fn region_of(&self, cell: u8) -> u8 {
        let cell = usize::from(cell);
        match self.last_map {
            Some(start) if !self.has_boxes => self.cells[start + cell],
            _ => self.shape.units_by_cell()[cell][2],
        }
    }

    /// The same for the same rules in any order. Stored splits depend on it.
    pub fn digest(&self) -> [u64; 2] {
        let mut texts: Vec<&str> = self.iter().map(|rule| rule.text).collect();
        texts.sort_unstable();
        texts.dedup();
        let text = texts.concat();
        let number = |bytes: &[u8]| bytes.iter().fold(0, |number, &byte| number << 8 | u64::from(byte));
        let mix = |hash: u64, bytes: &[u8]| Random::of_job(*b"rules   ", hash, number(bytes)).next();
        [0, 1].map(|start| text.as_bytes().chunks(8).fold(start, mix))
    }
}
