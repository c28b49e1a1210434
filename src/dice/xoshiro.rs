//! Blackman and Vigna's xoshiro128++, one generator in each lane.

use crate::lanes::{Bits, Isa, Mask, Words};

/// Four words of state for each half of the lanes.
#[derive(Clone, Copy)]
pub struct Xoshiro<S: Isa>(pub [[Words<S>; 4]; 2]);

impl<S: Isa> Xoshiro<S> {
    /// The next word. Lanes outside the mask stay where they are, so no lane's dice depend on its neighbors.
    #[inline(always)]
    pub fn next(&mut self, mask: Mask<S>) -> Bits<S> {
        let (Bits([even, odd]), [even_state, odd_state]) = (Bits::of_mask(mask), &mut self.0);
        Bits([step(even_state, even), step(odd_state, odd)])
    }
}

#[inline(always)]
fn step<S: Isa>(state: &mut [Words<S>; 4], mask: Words<S>) -> Words<S> {
    let [a, b, c, d] = *state;
    let (word, ac, bd) = ((a + d).rotate_left(7) + a, a ^ c, b ^ d);
    state[0] = a.replace(mask, a ^ bd);
    state[3] = d.replace(mask, bd.rotate_left(11));
    state[2] = c.replace(mask, ac ^ (b << 9));
    state[1] = b.replace(mask, b ^ ac);
    word
}
