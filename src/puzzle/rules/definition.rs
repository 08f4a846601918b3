//! Says whether a grid breaks a rule, straight from the rule's definition. The quick solver shares none of this, so
//! each is a check on the other.

use super::{Name, Rule, Rules};

const EDGE: [u8; 2] = [0, 1];

/// A grid that may have blanks. A rule is broken only if the digits so far show that.
struct Judge<'a> {
    rules: &'a Rules,
    grid: &'a [u8],
    /// If it is known that only this cell can be at fault.
    suspect: Option<u8>,
}

fn have_dot(name: Name, first: i32, second: i32) -> bool {
    match name {
        Name::WhiteDot => first.abs_diff(second) == 1,
        Name::BlackDot => first == 2 * second || second == 2 * first,
        Name::X => first + second == 10,
        Name::V => first + second == 5,
        _ => first > second,
    }
}

impl Judge<'_> {
    fn digit(&self, cell: u8) -> Option<i32> {
        Some(self.grid[usize::from(cell)].into()).filter(|&digit| digit > 0)
    }

    /// Whether any two places of a list, the earlier first, are `tied`, and their digits fail the `test`.
    fn has_bad_pair(
        &self,
        cells: &[u8],
        tied: impl Fn(usize, usize) -> bool,
        test: impl Fn(i32, i32) -> bool,
    ) -> bool {
        let is_bad = |first: usize, second: usize| {
            let digits = self.digit(cells[first]).zip(self.digit(cells[second]));
            digits.is_some_and(|(ours, theirs)| !test(ours, theirs) && tied(first, second))
        };
        let mut suspects =
            (0..cells.len()).filter(|&place| self.suspect.is_none_or(|suspect| cells[place] == suspect));
        suspects.any(|place| {
            (0..cells.len()).any(|other| other != place && is_bad(place.min(other), place.max(other)))
        })
    }

    /// The same among all cells.
    fn has_bad_pair_anywhere(&self, tied: impl Fn(u8, u8) -> bool, test: impl Fn(i32, i32) -> bool) -> bool {
        let all: [u8; 81] = std::array::from_fn(|cell| cell as u8);
        self.has_bad_pair(&all[..self.grid.len()], |first, second| tied(first as u8, second as u8), test)
    }

    /// Whether two cells of one set have one digit.
    fn repeats_within<T: PartialEq>(&self, set_of: impl Fn(usize, usize) -> Option<T>) -> bool {
        let side = self.rules.shape.side();
        let set = |cell: u8| set_of(usize::from(cell) / side, usize::from(cell) % side);
        self.has_bad_pair_anywhere(
            |first, second| set(first).is_some() && set(first) == set(second),
            |a, b| a != b,
        )
    }

    /// The least and the most that some cells can add up to.
    fn sum(&self, cells: &[u8]) -> (i32, i32) {
        let with_blanks_as = |blank: i32| cells.iter().map(|&cell| self.digit(cell).unwrap_or(blank)).sum();
        (with_blanks_as(1), with_blanks_as(self.rules.shape.side() as i32))
    }

    fn misses(&self, cells: &[u8], total: i32) -> bool {
        let (least, most) = self.sum(cells);
        total < least || total > most
    }

    fn sums_differ(&self, parts: impl Iterator<Item = impl AsRef<[u8]>>) -> bool {
        let sums = parts.map(|part| self.sum(part.as_ref()));
        let (least, most) =
            sums.fold((0, i32::MAX), |(least, most), sum| (least.max(sum.0), most.min(sum.1)));
        least > most
    }

    /// Whether two neighbours fit one of these dots, and have neither.
    fn lacks_dot(&self, names: [Name; 2]) -> bool {
        let is_marked = |first: u8, second: u8| {
            let joins = |rule: Rule<'_>| {
                names.contains(&rule.name) && rule.cells.contains(&first) && rule.cells.contains(&second)
            };
            self.rules.iter().any(joins)
        };
        self.has_bad_pair_anywhere(
            |first, second| self.rules.distance(first, second) == EDGE && !is_marked(first, second),
            |a, b| !have_dot(names[0], a, b) && !have_dot(names[1], a, b),
        )
    }

    fn is_broken(&self, Rule { name, number, cells, .. }: Rule<'_>) -> bool {
        let Judge { rules, .. } = self;
        let shape = rules.shape;
        let side = shape.side();
        let count = cells.len();
        let any_two = |_: usize, _: usize| true;
        let are_next = |first: usize, second: usize| second == first + 1;
        let differ = |a: i32, b: i32| a != b;
        let are_apart =
            |distance: [u8; 2]| move |first: u8, second: u8| rules.distance(first, second) == distance;
        match name {
            Name::NoBoxes => false,
            Name::Candidates => self.digit(cells[0]).is_some_and(|digit| number >> (digit - 1) & 1 == 0),
            Name::Jigsaw => self.repeats_within(|row, column| Some(cells[row * side + column])),
            Name::Diagonal if number == 1 => {
                self.repeats_within(|row, column| (row + column == side - 1).then_some(()))
            }
            Name::Diagonal => self.repeats_within(|row, column| (row == column).then_some(())),
            Name::Windoku => self.repeats_within(|row, column| {
                (row % 4 > 0 && column % 4 > 0).then_some((row / 4, column / 4))
            }),
            Name::DisjointSets => self
                .repeats_within(|row, column| Some((row % shape.box_height(), column % shape.box_width()))),
            Name::AntiKnight => self.has_bad_pair_anywhere(are_apart([1, 2]), differ),
            Name::AntiKing => self.has_bad_pair_anywhere(are_apart([1, 1]), differ),
            Name::AllDifferent => self.has_bad_pair(cells, any_two, differ),
            Name::Cage => {
                self.has_bad_pair(cells, any_two, differ) || number > 0 && self.misses(cells, number)
            }
            Name::Sum | Name::LittleKiller => self.misses(cells, number),
            Name::Arrow => self.sums_differ([&cells[..1], &cells[1..]].into_iter()),
            Name::RegionSumLine => self
                .sums_differ(cells.chunk_by(|&first, &next| rules.region_of(first) == rules.region_of(next))),
            Name::Zipper => {
                let part = |place: usize| {
                    if 2 * place + 1 == count {
                        vec![cells[place]]
                    } else {
                        vec![cells[place], cells[count - 1 - place]]
                    }
                };
                self.sums_differ((0..count.div_ceil(2)).map(part))
            }
            Name::Thermo => self.has_bad_pair(cells, are_next, |a, b| a < b),
            Name::Whisper => self.has_bad_pair(cells, are_next, |a, b| (a - b).abs() >= number),
            Name::Renban => self.has_bad_pair(cells, any_two, |a, b| a != b && (a - b).abs() < count as i32),
            Name::Palindrome => {
                self.has_bad_pair(cells, |first, second| first + second == count - 1, |a, b| a == b)
            }
            Name::Entropic => self.has_bad_pair(
                cells,
                |first, second| second - first < 3,
                |a, b| (a - 1) / 3 != (b - 1) / 3,
            ),
            Name::Modular => self.has_bad_pair(
                cells,
                |first, second| second - first < number as usize,
                |a, b| a % number != b % number,
            ),
            Name::WhiteDot | Name::BlackDot | Name::X | Name::V | Name::GreaterThan => self.has_bad_pair(
                cells,
                |first, second| rules.distance(cells[first], cells[second]) == EDGE,
                |a, b| have_dot(name, a, b),
            ),
            Name::AntiConsecutive => self.has_bad_pair_anywhere(are_apart(EDGE), |a, b| a.abs_diff(b) != 1),
            Name::StrictKropki => self.lacks_dot([Name::WhiteDot, Name::BlackDot]),
            Name::StrictXV => self.lacks_dot([Name::X, Name::V]),
        }
    }
}

impl Rules {
    /// The first rule that a grid breaks. With a `suspect`, the grid must have broken none before that cell was filled.
    pub fn first_broken(&self, grid: &[u8], suspect: Option<usize>) -> Option<Rule<'_>> {
        let suspect = suspect.map(|cell| cell as u8);
        let judge = Judge { rules: self, grid, suspect };
        let may_concern = |rule: &Rule<'_>| {
            rule.cells.is_empty()
                || rule.name == Name::Jigsaw
                || suspect.is_none_or(|cell| rule.cells.contains(&cell))
        };
        self.iter().filter(may_concern).find(|&rule| judge.is_broken(rule))
    }
}
