//! The smallest way to lay out two rows of one band of a solution, for `minlex`.
//!
//! Once the first row is labelled 1 to 9, each cell of the second reads as the place of its digit in the first. There are
//! only 12,096 such second rows. Reordering the columns sorts them into 15 classes, so a table has the answer for each.

use std::sync::LazyLock;

use hashbrown::HashMap;

use super::line_orders::orders;

/// A column, from 0, for each position.
type Columns = [u8; 9];

/// The 1,296 that keep each stack together.
static ORDERS: LazyLock<Vec<Columns>> = LazyLock::new(|| {
    orders(9, 3).iter().map(|order| std::array::from_fn(|position| order[position])).collect()
});

struct Class {
    smallest: Columns,
    /// The orders of columns that leave it as it is.
    symmetries: Vec<Columns>,
}

#[derive(Default)]
struct Table {
    classes: Vec<Class>,
    /// By second row: its class, and an order of columns that makes it the smallest.
    rows: HashMap<Columns, (u8, Columns)>,
}

static TABLE: LazyLock<Table> = LazyLock::new(|| {
    let mut table = Table::default();
    table.add_rows([0; 9], 0);
    table
});

impl Table {
    /// Goes through the rows that start so, in ascending order. So the first of each class is its smallest.
    fn add_rows(&mut self, mut row: Columns, filled: usize) {
        if filled == row.len() {
            if !self.rows.contains_key(&row) {
                self.add_class(row);
            }
            return;
        }
        // The digit cannot be in this box of the first row too.
        for column in (0..9).filter(|&column| usize::from(column) / 3 != filled / 3) {
            if !row[..filled].contains(&column) {
                row[filled] = column;
                self.add_rows(row, filled + 1);
            }
        }
    }

    fn add_class(&mut self, smallest: Columns) {
        let mut symmetries = Vec::new();
        for &order in ORDERS.iter() {
            let mut member = [0; 9];
            for (&column, &above) in order.iter().zip(&smallest) {
                member[usize::from(column)] = order[usize::from(above)];
            }
            self.rows.insert(member, (self.classes.len() as u8, order));
            if member == smallest {
                symmetries.push(order);
            }
        }
        self.classes.push(Class { smallest, symmetries });
    }
}

pub(super) struct Start {
    class: &'static Class,
    order: Columns,
}

/// `None` if they are not two rows of a band.
pub(super) fn smallest_start(first: &[u8; 9], second: &[u8; 9]) -> Option<Start> {
    let mut column_of = [0; 10];
    for (column, &digit) in (0..).zip(first) {
        column_of[usize::from(digit)] = column;
    }
    let &(class, order) = TABLE.rows.get(&second.map(|digit| column_of[usize::from(digit)]))?;
    Some(Start { class: &TABLE.classes[usize::from(class)], order })
}

impl Start {
    pub fn second_row(&self) -> [u8; 9] {
        self.class.smallest.map(|column| column + 1)
    }

    /// All that give that second row.
    pub fn column_orders(&self) -> impl Iterator<Item = Columns> {
        self.class.symmetries.iter().map(|symmetry| symmetry.map(|column| self.order[usize::from(column)]))
    }
}

#[test]
fn the_table_has_every_second_row() {
    assert_eq!((TABLE.rows.len(), TABLE.classes.len()), (12_096, 15));
}
