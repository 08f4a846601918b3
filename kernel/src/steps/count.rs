//! Counting and arithmetic, in every lane at once. Numbers are planes, lowest bit first.

use super::{Triads, Vector};

#[inline(always)]
pub fn any<V: Vector>(x: &[V; 9]) -> V {
    x[0] | x[1] | x[2] | x[3] | x[4] | x[5] | x[6] | x[7] | x[8]
}

/// Of nine laid out three by three: the lanes where each row has one set, and each column.
#[inline(always)]
pub fn triads<V: Vector>(x: &[V; 9]) -> (Triads<V>, Triads<V>) {
    (
        [x[0] | x[1] | x[2], x[3] | x[4] | x[5], x[6] | x[7] | x[8]],
        [x[0] | x[3] | x[6], x[1] | x[4] | x[7], x[2] | x[5] | x[8]],
    )
}

/// The lanes where at least one of nine is set, and where at least two are. Laid out three by
/// three, any two differ in their row or their column.
#[inline(always)]
pub fn one_and_two<V: Vector>(x: &[V; 9]) -> (V, V) {
    let ([top, middle, bottom], [left, centre, right]) = triads(x);
    let (one, rows) = V::any_and_two(top, middle, bottom);
    let (_, columns) = V::any_and_two(left, centre, right);
    (one, rows | columns)
}

/// The lanes where at least one, two, three and four of nine are set.
#[inline(always)]
pub fn at_least<V: Vector>(x: &[V; 9]) -> [V; 4] {
    let (odd_a, two_a) = V::add(x[0], x[1], x[2]);
    let (odd_b, two_b) = V::add(x[3], x[4], x[5]);
    let (odd_c, two_c) = V::add(x[6], x[7], x[8]);
    let (odd, two_d) = V::add(odd_a, odd_b, odd_c);
    let (some_two, two_twos) = V::any_and_two(two_a, two_b, two_c);
    let two = some_two | two_d;
    let four = two_twos | (some_two & two_d);
    [odd | two, two, four | (two & odd), four]
}

/// For a number from 0 to 9: the lanes where it is 0, and those where it is each of 1 to 9.
#[inline(always)]
pub fn which<V: Vector>([one, two, four, eight]: [V; 4]) -> (V, [V; 9]) {
    let low = [(one | two).not(), one.minus(two), two.minus(one), one & two];
    let high = [(four | eight).not(), four, eight];
    (low[0] & high[0], unrolled!(index in 0..9 => low[(index + 1) % 4] & high[(index + 1) / 4]))
}

/// The inverse of [`which`], where one of nine is set.
#[inline(always)]
pub fn encode<V: Vector>(x: &[V; 9]) -> [V; 4] {
    [x[0] | x[2] | x[4] | x[6] | x[8], x[1] | x[2] | x[5] | x[6], x[3] | x[4] | x[5] | x[6], x[7] | x[8]]
}

/// Keeps only the first of nine that is set.
#[inline(always)]
pub fn first<V: Vector>(x: &[V; 9]) -> [V; 9] {
    let mut first = *x;
    let mut earlier = x[0];
    for index in 1..9 {
        first[index] = x[index].minus(earlier);
        earlier = earlier | x[index];
    }
    first
}

/// How many of nine are set.
#[inline(always)]
pub fn count<V: Vector>(x: &[V; 9]) -> [V; 4] {
    let [a, b, c] = unrolled!(third in 0..3 => V::add(x[3 * third], x[3 * third + 1], x[3 * third + 2]));
    let (one, carry) = V::add(a.0, b.0, c.0);
    let twos = V::add(a.1, b.1, c.1);
    let [two, four, eight] = add(&[twos.0, twos.1], &[carry]);
    [one, two, four, eight]
}

/// `a + b`, in `SUM` bits.
#[inline(always)]
pub fn add<V: Vector, const A: usize, const B: usize, const SUM: usize>(a: &[V; A], b: &[V; B]) -> [V; SUM] {
    let mut sum = [V::none(); SUM];
    let mut carry = V::none();
    for bit in 0..SUM {
        (sum[bit], carry) = match (a.get(bit), b.get(bit)) {
            (Some(&a), Some(&b)) if bit == 0 => (a ^ b, a & b),
            (Some(&a), Some(&b)) => V::add(a, b, carry),
            (Some(&one), None) | (None, Some(&one)) => (one ^ carry, one & carry),
            (None, None) => (carry, V::none()),
        };
    }
    sum
}

/// The lanes where `a > b`.
#[inline(always)]
pub fn greater<V: Vector, const BITS: usize>(a: &[V; BITS], b: &[V; BITS]) -> V {
    let mut greater = V::none();
    for bit in 0..BITS {
        greater = (a[bit] ^ b[bit]).select(a[bit], greater);
    }
    greater
}

/// Sets `number` to `value` in the given lanes.
#[inline(always)]
pub fn assign<V: Vector, const BITS: usize>(number: &mut [V; BITS], lanes: V, value: &[V; BITS]) {
    for bit in 0..BITS {
        number[bit] = lanes.select(value[bit], number[bit]);
    }
}
