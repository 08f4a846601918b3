//! Makes the guess that each loaded node has noted.
//!
//! A note names only a cell and a side. One side takes a digit of the cell, and the other the rest.
//! The digit is the lowest in cell order. Else it is, if possible, one that no other cell of the two
//! triads can take, since either side then decides those triads too.

use super::boxes::{places, record, spot};
use super::count::{any, first, one_and_two, triads, which};
use super::{State, Vector, cells};
use crate::node::note;

/// Where each lane's guess lies.
struct Site<V> {
    blocks: [V; 9],
    /// Its row and its column within the box.
    rows: [V; 3],
    columns: [V; 3],
}

#[inline(always)]
fn site<V: Vector>(notes: &[V; note::BITS]) -> Site<V> {
    let [rows, columns] = unrolled!(nibble in [0 1] => which(unrolled!(bit in [0 1 2 3] => notes[note::CELL + 4 * nibble + bit])).1);
    let (bands, rows) = triads(&rows);
    let (stacks, columns) = triads(&columns);
    let blocks = unrolled!(block in 0..9 => bands[block / 3] & notes[note::HAS_GUESS] & stacks[block % 3]);
    Site { blocks, rows, columns }
}

/// By digit: the guessed cell has it, and another cell of its triads has it.
#[inline(always)]
fn digits_at<V: Vector>(state: &mut State<V>, site: &Site<V>) -> [[V; 9]; 2] {
    let planes = cells(&mut state.planes);
    let [mut own, mut shared] = [[V::none(); 9]; 2];
    for row in 0..3 {
        for column in 0..3 {
            let in_row = site.rows[row];
            let in_column = site.columns[column];
            let planes = &planes[9 * row + column..][..=3 * spot(8)];
            unrolled!(digit in 0..9 => {
                let has = any(&unrolled!(block in 0..9 => planes[3 * spot(block)][digit] & site.blocks[block]));
                own[digit] = own[digit] | (has & (in_row & in_column));
                shared[digit] = shared[digit] | (has & (in_row ^ in_column));
            });
        }
    }
    [own, shared]
}

/// Also derives the triads. That is all the start a round needs if every lane has been through one.
/// It counts every cell as open, so the first sweep seems to make progress everywhere.
#[inline(always)]
pub fn make_guesses<V: Vector>(state: &mut State<V>) {
    let notes = state.notes();
    let site = site(notes);
    let in_cell_order = notes[note::IN_CELL_ORDER];
    let takes_rest = notes[note::TAKES_REST];
    let [own, shared] = digits_at(state, &site);
    let unshared = unrolled!(digit in 0..9 => own[digit].minus(shared[digit]));
    let is_choosy = any(&unshared).minus(in_cell_order);
    let chosen = first(&unrolled!(digit in 0..9 => own[digit].minus_both(is_choosy, shared[digit])));
    let kept = unrolled!(digit in 0..9 => chosen[digit] ^ (own[digit] & takes_rest));
    let several = one_and_two(&kept).1;
    // By digit: it leaves the cell; and it leaves the rest of the box.
    let dropped = unrolled!(digit in 0..9 => own[digit] ^ kept[digit]);
    let placed = unrolled!(digit in 0..9 => kept[digit].minus(several));

    for digit in 0..9 {
        // By cell of a box: it loses the digit, if that box has the guess.
        let differs = dropped[digit] ^ placed[digit];
        let loses = unrolled!(cell in 0..9 => {
            placed[digit] ^ (differs & site.rows[cell / 3] & site.columns[cell % 3])
        });
        for block in 0..9 {
            let places = places(state, block, digit);
            let left = unrolled!(cell in 0..9 => places[cell].minus_both(site.blocks[block], loses[cell]));
            record(state, block, digit, &left);
        }
    }
    state.open = [V::all(); 81];
    state.dead = V::none();
}
