//! The one table that turns each rule into constraints.

use super::cells::{CellSet, set_of};
use super::constraints::Constraints;
use crate::puzzle::rules::{Name, Rule, Rules};

const EDGE: [u8; 2] = [0, 1];

fn fits(dot: Name, first: i32, second: i32) -> bool {
    match dot {
        Name::WhiteDot => (first - second).abs() == 1,
        Name::BlackDot => first.max(second) == 2 * first.min(second),
        Name::X => first + second == 10,
        Name::V => first + second == 5,
        _ => first > second,
    }
}

impl Constraints {
    pub fn lower(&mut self, rules: &Rules) {
        self.clear(rules.has_boxes());
        rules.iter().for_each(|rule| self.add_sets_and_pairs(rule, rules));
        // A sum is stronger if it knows which of its cells differ.
        rules.iter().for_each(|rule| self.add_sums(rule, rules));
        self.derive_sums();
        self.finish();
    }

    /// A set for each of so many keys. A cell's key comes from its row and column.
    fn add_sets(&mut self, key_of: impl Fn(usize, usize) -> Option<u8>) {
        let side = self.shape.side();
        let mut sets: [CellSet; 128] = [0; _];
        for cell in 0..self.shape.cells() {
            if let Some(key) = key_of(cell / side, cell % side) {
                sets[usize::from(key % 128)] |= 1 << cell;
            }
        }
        sets.into_iter().filter(|&set| set != 0).for_each(|set| self.add_distinct(set));
    }

    /// For each two places of a line that are `tied`, the earlier first.
    fn add_pairs(
        &mut self,
        cells: &[u8],
        tied: impl Fn(usize, usize) -> bool,
        holds: impl Fn(i32, i32) -> bool,
    ) {
        let relation = self.relation(holds);
        for second in 0..cells.len() {
            for first in (0..second).filter(|&first| tied(first, second)) {
                self.add_pair([cells[first], cells[second]], relation);
            }
        }
    }

    /// Each two cells of the grid that lie so far apart.
    fn cells_apart(&self, rules: &Rules, distance: [u8; 2]) -> Vec<[u8; 2]> {
        let reach = 2 * self.shape.side() as u8 + 2;
        let near = |second: u8| (second.saturating_sub(reach)..second).map(move |first| [first, second]);
        let pairs = (0..self.shape.cells() as u8).flat_map(near);
        pairs.filter(|&[first, second]| rules.distance(first, second) == distance).collect()
    }

    /// Neighbours that have neither dot fit neither.
    fn add_missing_dots(&mut self, rules: &Rules, dots: [Name; 2]) {
        let marked: Vec<CellSet> =
            rules.iter().filter(|rule| dots.contains(&rule.name)).map(|rule| set_of(rule.cells)).collect();
        let relation = self.relation(|a, b| !fits(dots[0], a, b) && !fits(dots[1], a, b));
        for pair in self.cells_apart(rules, EDGE) {
            let both = set_of(&pair);
            if marked.iter().all(|set| set & both != both) {
                self.add_pair(pair, relation);
            }
        }
    }

    fn add_sets_and_pairs(&mut self, Rule { name, number, cells, .. }: Rule<'_>, rules: &Rules) {
        let shape = self.shape;
        let side = shape.side();
        let count = cells.len();
        match name {
            Name::Candidates => self.candidates.0[usize::from(cells[0])] &= number as u16,
            Name::Jigsaw => self.add_sets(|row, column| Some(cells[row * side + column])),
            Name::Diagonal => self.add_sets(|row, column| {
                (column == if number == 1 { side - 1 - row } else { row }).then_some(0)
            }),
            Name::Windoku => {
                // The cells between the windows make five more sets that have every digit, if there are boxes or not.
                let part = |line: usize| if line.is_multiple_of(4) { 2 } else { line as u8 / 4 };
                self.add_sets(|row, column| Some(3 * part(row) + part(column)));
            }
            Name::DisjointSets => self.add_sets(|row, column| {
                Some((row % shape.box_height() * side + column % shape.box_width()) as u8)
            }),
            Name::AntiKnight | Name::AntiKing => {
                let distance = [1, if name == Name::AntiKnight { 2 } else { 1 }];
                self.cells_apart(rules, distance).iter().for_each(|pair| self.add_distinct(set_of(pair)));
            }
            Name::AllDifferent | Name::Cage => self.add_distinct(set_of(cells)),
            Name::Thermo => {
                self.add_distinct(set_of(cells));
                self.add_pairs(cells, |first, second| second == first + 1, |a, b| a < b);
            }
            Name::Whisper => {
                self.add_pairs(cells, |first, second| second == first + 1, |a, b| (a - b).abs() >= number)
            }
            Name::Renban if count > side || set_of(cells).count_ones() as usize != count => {
                self.is_impossible = true
            }
            Name::Renban => {
                let run =
                    |lowest: usize| if lowest + count <= side { ((1 << count) - 1) << lowest } else { 0 };
                self.add_distinct(set_of(cells));
                self.add_choices(cells, std::array::from_fn(run));
            }
            Name::Palindrome => {
                self.add_pairs(cells, |first, second| first + second + 1 == count, |a, b| a == b)
            }
            Name::Entropic => {
                self.add_pairs(cells, |first, second| second < first + 3, |a, b| (a + 2) / 3 != (b + 2) / 3)
            }
            Name::Modular => self.add_pairs(
                cells,
                |first, second| second < first + number as usize,
                |a, b| (a - b) % number != 0,
            ),
            Name::WhiteDot | Name::BlackDot | Name::X | Name::V | Name::GreaterThan => {
                self.add_pairs(
                    cells,
                    |first, second| rules.distance(cells[first], cells[second]) == EDGE,
                    |a, b| fits(name, a, b),
                );
            }
            Name::AntiConsecutive => {
                let relation = self.relation(|a, b| !fits(Name::WhiteDot, a, b));
                self.cells_apart(rules, EDGE).into_iter().for_each(|pair| self.add_pair(pair, relation));
            }
            Name::StrictKropki => self.add_missing_dots(rules, [Name::WhiteDot, Name::BlackDot]),
            Name::StrictXV => self.add_missing_dots(rules, [Name::X, Name::V]),
            Name::NoBoxes
            | Name::Sum
            | Name::Arrow
            | Name::LittleKiller
            | Name::RegionSumLine
            | Name::Zipper => {}
        }
    }

    fn add_sums(&mut self, Rule { name, number, cells, .. }: Rule<'_>, rules: &Rules) {
        match name {
            Name::Cage if number == 0 => {}
            Name::Cage | Name::Sum | Name::LittleKiller => self.add_sum(cells, &[], number),
            Name::Arrow => self.add_sum(&cells[1..], &cells[..1], 0),
            Name::RegionSumLine => {
                let regions: Vec<u8> = cells.iter().map(|&cell| rules.region_of(cell)).collect();
                let mut rest = cells;
                let stretches =
                    regions.chunk_by(PartialEq::eq).filter_map(|stretch| rest.split_off(..stretch.len()));
                self.add_equal_sums(&stretches.map(<[u8]>::to_vec).collect::<Vec<_>>());
            }
            Name::Zipper => {
                let half = cells.len() / 2;
                let mut parts: Vec<Vec<u8>> =
                    cells[..half].iter().zip(cells.iter().rev()).map(|(&a, &b)| vec![a, b]).collect();
                parts.extend((cells.len() % 2 == 1).then(|| vec![cells[half]]));
                self.add_equal_sums(&parts);
            }
            _ => {}
        }
    }

    /// Each is held to the shortest, which says the most.
    fn add_equal_sums(&mut self, parts: &[Vec<u8>]) {
        let Some(shortest) = parts.iter().min_by_key(|part| part.len()) else { return };
        for part in parts.iter().filter(|&part| part != shortest) {
            self.add_sum(part, shortest, 0);
        }
    }
}
