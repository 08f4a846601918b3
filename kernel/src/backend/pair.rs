//! Two vectors side by side, so that tests can have more lanes than the processor does.

use bytemuck::{Pod, Zeroable};

use crate::entry::Entry;
use crate::vector::{Vector, bit_operators};

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(transparent)]
pub(super) struct Pair<V>([V; 2]);

bit_operators!(
    [V: Vector] Pair<V>,
    |a, b| [a[0] & b[0], a[1] & b[1]],
    [a[0] | b[0], a[1] | b[1]],
    [a[0] ^ b[0], a[1] ^ b[1]]
);

macro_rules! entry_of_the_halves {
    ($step:ident) => {
        #[inline(always)]
        fn $step<S, R>(state: &mut S, work: impl FnOnce(&mut S) -> R) -> R {
            V::$step(state, work)
        }
    };
}

impl<V: Vector> Entry for Pair<V> {
    entry_methods!(entry_of_the_halves);
}

impl<V: Vector> Vector for Pair<V> {
    #[inline(always)]
    fn splat(byte: u8) -> Self {
        Self([V::splat(byte); 2])
    }

    #[inline(always)]
    fn minus(self, other: Self) -> Self {
        Self([self.0[0].minus(other.0[0]), self.0[1].minus(other.0[1])])
    }

    #[inline(always)]
    fn shift_up(self, bits: i32) -> Self {
        Self([self.0[0].shift_up(bits), self.0[1].shift_up(bits)])
    }

    #[inline(always)]
    fn shift_down(self, bits: i32) -> Self {
        Self([self.0[0].shift_down(bits), self.0[1].shift_down(bits)])
    }

    #[inline(always)]
    fn zip(self, other: Self) -> (Self, Self) {
        let first = self.0[0].zip(other.0[0]);
        let second = self.0[1].zip(other.0[1]);
        (Self([first.0, second.0]), Self([first.1, second.1]))
    }
}
