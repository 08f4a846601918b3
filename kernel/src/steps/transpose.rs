//! The 128 by 128 bit transposition, in each block of a vector, as two passes that fit in
//! registers: 16 by 16 bytes, then 8 by 8 bits. Each pass is its own inverse.
//!
//! A row is one vector, each block of which is a piece of one lane. The byte pass takes rows
//! `g, g + 8, g + 16, ...` and leaves their byte `j` in `scratch[8 * j + g]`. The bit pass turns
//! `scratch[8 * j..][..8]` into the eight planes of byte `j`.

use super::Vector;

#[inline(always)]
fn perfect_shuffle<V: Vector>(rows: &[V; 16]) -> [V; 16] {
    unrolled!(row in 0..16 => {
        let (low, high) = rows[row / 2].zip(rows[row / 2 + 8]);
        if row.is_multiple_of(2) { low } else { high }
    })
}

#[inline(always)]
fn bytes<V: Vector>(rows: &[V; 16]) -> [V; 16] {
    perfect_shuffle(&perfect_shuffle(&perfect_shuffle(&perfect_shuffle(rows))))
}

#[inline(always)]
fn exchange_bits<V: Vector>(rows: &mut [V; 8], distance: usize, mask: u8) {
    for row in 0..8 {
        if row & distance == 0 {
            (rows[row], rows[row + distance]) =
                V::exchange(rows[row], rows[row + distance], distance as i32, V::splat(mask));
        }
    }
}

#[inline(always)]
pub fn bits<V: Vector>(rows: &[V; 8]) -> [V; 8] {
    let mut rows = *rows;
    exchange_bits(&mut rows, 1, 0x55);
    exchange_bits(&mut rows, 2, 0x33);
    exchange_bits(&mut rows, 4, 0x0f);
    rows
}

/// The byte pass, from one piece of every lane into `scratch`.
#[inline(always)]
pub fn spread<V: Vector>(pieces: &[u8], scratch: &mut [V; 128]) {
    let size = size_of::<V>();
    let pieces = &pieces[..128 * size];
    for group in 0..8 {
        let columns = bytes(&unrolled!(row in 0..16 => {
            bytemuck::pod_read_unaligned(&pieces[(8 * row + group) * size..][..size])
        }));
        unrolled!(byte in 0..16 => scratch[8 * byte + group] = columns[byte]);
    }
}

/// The byte pass, from `scratch` back to one piece of every lane.
#[inline(always)]
pub fn collect<V: Vector>(scratch: &[V; 128], pieces: &mut [u8]) {
    let size = size_of::<V>();
    let pieces = &mut pieces[..128 * size];
    for group in 0..8 {
        let rows = bytes(&unrolled!(byte in 0..16 => scratch[8 * byte + group]));
        unrolled!(row in 0..16 => {
            let vector = rows[row];
            pieces[(8 * row + group) * size..][..size].copy_from_slice(bytemuck::bytes_of(&vector));
        });
    }
}

/// An assignment that does not become a call to `memcpy`.
#[inline(always)]
pub fn store<V: Vector>(to: &mut [V; 8], [a, b, c, d, e, f, g, h]: [V; 8]) {
    [to[0], to[1], to[2], to[3], to[4], to[5], to[6], to[7]] = [a, b, c, d, e, f, g, h];
}

/// The bit pass, over all 16 bytes.
#[inline(always)]
pub fn all_bits<V: Vector>(from: &[V], to: &mut [V]) {
    let from = from[..128].as_chunks::<8>().0;
    let to = to[..128].as_chunks_mut::<8>().0;
    for byte in 0..16 {
        store(&mut to[byte], bits(&from[byte]));
    }
}
