//! Blackman and Vigna's xoshiro128++, one generator in each lane.

use crate::lanes::{Bits, Isa, Mask};

#[derive(Clone, Copy)]
pub struct Xoshiro<S: Isa>(pub [Bits<S>; 4]);

impl<S: Isa> Xoshiro<S> {
    /// The next word. Lanes outside the mask stay where they are, so no lane's dice depend on its neighbors.
    #[inline(always)]
    pub fn next(&mut self, mask: Mask<S>) -> Bits<S> {
        let [a, b, c, d] = self.0;
        let (ac, bd) = (a ^ c, b ^ d);
        self.0 = [
            a.replace(mask, a ^ bd),
            b.replace(mask, b ^ ac),
            c.replace(mask, ac ^ (b << 9)),
            d.replace(mask, bd.rotate_left(11)),
        ];
        (a + d).rotate_left(7) + a
    }
}
