//! Asks a SAT solver whether a board has a solution. It learns from its dead ends, and so gets out of traps
//! that would hold the plain search for hours.

use std::collections::BTreeMap;

use batsat::{Callbacks, ClauseKind, Lit, Solver, SolverInterface, SolverOpts, lbool};
use kernel::Boards;

use crate::puzzle::shape::{Shape, only};
use crate::solver::search::Advance;

/// At 25x25 they take 30 to 70 ms. Each turn begins with a restart, so shorter ones cost time.
const CONFLICTS_IN_TURN: u64 = 1500;

/// Pauses the solver.
struct Turn {
    conflicts_left: u64,
}

impl Callbacks for Turn {
    fn on_new_clause(&mut self, _: &[Lit], kind: ClauseKind) {
        self.conflicts_left =
            self.conflicts_left.saturating_sub(u64::from(matches!(kind, ClauseKind::Learnt)));
    }

    fn stop(&self) -> bool {
        self.conflicts_left == 0
    }
}

pub(super) struct Formula {
    solver: Solver<Turn>,
    /// Each candidate of each open cell: the cell, the digit, and its variable.
    candidates: Vec<(usize, u8, Lit)>,
    /// What the next question takes for granted.
    assumption: Option<Lit>,
    clause: Vec<Lit>,
}

impl Formula {
    /// For the top board, which must be propagated and open.
    pub fn new(boards: &dyn Boards, shape: Shape) -> Formula {
        // Most of its time goes on learnt clauses, so it keeps few.
        let options = SolverOpts { learntsize_factor: 0.05, var_decay: 0.98, ..SolverOpts::default() };
        let solver = Solver::new(options, Turn { conflicts_left: 0 });
        let mut formula = Formula { solver, candidates: Vec::new(), assumption: None, clause: Vec::new() };
        // Each place of each digit in a *stretch*, which is where a row or a column meets a box.
        let mut places = Vec::new();
        for cell in (0..shape.cells()).filter(|&cell| !boards.digits(cell).is_power_of_two()) {
            let [row, column, block] = shape.units_by_cell()[cell];
            let mut in_cell = Vec::new();
            for digit in (1..=shape.side() as u8).filter(|&digit| boards.digits(cell) & only(digit) != 0) {
                let holds = formula.new_variable();
                formula.candidates.push((cell, digit, holds));
                in_cell.push(holds);
                places.extend([((digit, row, block, false), holds), ((digit, column, block, true), holds)]);
            }
            formula.exactly_one(&in_cell);
        }
        // A variable for each stretch lets the solver see locked candidates.
        let mut stretches = Vec::new();
        for ((digit, line, block, is_upright), places) in grouped(places) {
            let holds = formula.one_of(places);
            stretches.extend([((digit, line, is_upright), holds), ((digit, block, is_upright), holds)]);
        }
        for (_, in_unit) in grouped(stretches) {
            formula.exactly_one(&in_unit);
        }
        formula
    }

    fn new_variable(&mut self) -> Lit {
        Lit::new(self.solver.new_var_default(), true)
    }

    fn add(&mut self, clause: &[Lit]) {
        self.clause.clear();
        self.clause.extend_from_slice(clause);
        self.solver.add_clause_reuse(&mut self.clause);
    }

    fn exactly_one(&mut self, group: &[Lit]) {
        for (position, &first) in group.iter().enumerate() {
            for &second in &group[..position] {
                self.add(&[!first, !second]);
            }
        }
        self.add(group);
    }

    /// What holds if one of them does. No two may.
    fn one_of(&mut self, mut group: Vec<Lit>) -> Lit {
        if let [single] = group[..] {
            return single;
        }
        let any = self.new_variable();
        group.push(!any);
        self.exactly_one(&group);
        any
    }

    /// Takes what the top board has ruled out since, and asks next whether this cell can have this digit.
    pub fn ask(&mut self, boards: &dyn Boards, wanted: (usize, u8)) {
        for (cell, digit, holds) in self.candidates.clone() {
            if (cell, digit) == wanted {
                self.assumption = Some(holds);
            } else if boards.digits(cell) & only(digit) == 0 {
                self.add(&[!holds]);
            }
        }
    }

    pub fn search_on(&mut self) -> Advance {
        self.solver.cb_mut().conflicts_left = CONFLICTS_IN_TURN;
        match self.solver.solve_limited(self.assumption.as_slice()) {
            outcome if outcome == lbool::TRUE => Advance::Solution,
            outcome if outcome == lbool::FALSE => Advance::Exhausted,
            _ => Advance::OutOfSteps,
        }
    }

    /// Of the solution that it has found, for the cells that were open.
    pub fn write_digits(&self, cells: &mut [u8]) {
        for &(cell, digit, holds) in &self.candidates {
            if self.solver.value_lit(holds) == lbool::TRUE {
                cells[cell] = digit;
            }
        }
    }
}

fn grouped<Key: Ord>(pairs: Vec<(Key, Lit)>) -> BTreeMap<Key, Vec<Lit>> {
    let mut groups: BTreeMap<Key, Vec<Lit>> = BTreeMap::new();
    for (key, member) in pairs {
        groups.entry(key).or_default().push(member);
    }
    groups
}
