//! Raw 32-bit words for the dice. Their arithmetic wraps.

use std::ops::{Add, BitXor, Mul, Shl, Shr};

use fearless_simd::prelude::*;
use fearless_simd::{i16x32, i32x16, mask32x16, u16x32, u32x16};

use super::{Isa, Lanes, Mask, WIDTH};

/// The even lanes, then the odd ones: in that order, words meet 16-bit lanes without crossing the vector.
#[derive(Clone, Copy)]
pub struct Bits<S: Isa>(pub [Words<S>; 2]);

/// Half of the lanes. A generator's state for all of them would not fit the registers.
#[derive(Clone, Copy)]
pub struct Words<S: Isa>(u32x16<S>);

impl<S: Isa> Bits<S> {
    #[inline(always)]
    pub fn from_array(words: [u32; WIDTH]) -> Self {
        let half = |odd: usize| std::array::from_fn(|at| words[2 * at + odd]);
        Bits([Words(u32x16::load_array(S::proof(), half(0))), Words(u32x16::load_array(S::proof(), half(1)))])
    }

    /// Each word's upper and lower 16 bits.
    #[inline(always)]
    pub fn split(self) -> (Lanes<S>, Lanes<S>) {
        let [Words(even), Words(odd)] = self.0;
        (Lanes(((even >> 16) | (odd & 0xFFFF_0000)).bitcast()), Lanes(((even & 0xFFFF) | (odd << 16)).bitcast()))
    }

    /// All ones in the lanes of a mask.
    #[inline(always)]
    pub fn of_mask(mask: Mask<S>) -> Self {
        let pairs: i32x16<S> = mask.0.bitcast();
        Bits([Words(((pairs << 16) >> 31).bitcast()), Words((pairs >> 31).bitcast())])
    }

    #[inline(always)]
    pub fn below(self, bound: u32) -> Mask<S> {
        let even: u32x16<S> = self.0[0].0.simd_lt(bound).to_vector().bitcast();
        let odd: u32x16<S> = self.0[1].0.simd_lt(bound).to_vector().bitcast();
        Mask(((even & 0xFFFF) | (odd & 0xFFFF_0000)).bitcast())
    }

    /// Multiplies a split word by `factor`, keeps the low 32 bits in it, and gives the bits that spill over.
    #[inline(always)]
    pub fn spill((high, low): &mut (Lanes<S>, Lanes<S>), factor: Lanes<S>) -> Lanes<S> {
        let [upper, lower, factor]: [u16x32<S>; 3] = [high.0.bitcast(), low.0.bitcast(), factor.0.bitcast()];
        let carried = S::multiply_high(lower, factor);
        let middle = upper * factor + carried;
        let spilled: i16x32<S> = S::multiply_high(upper, factor).bitcast();
        (*high, *low) = (Lanes(middle.bitcast()), Lanes((lower * factor).bitcast()));
        Lanes(spilled - middle.simd_lt(carried).to_vector())
    }
}

impl<S: Isa> Words<S> {
    #[inline(always)]
    pub fn all(word: u32) -> Self {
        Words(u32x16::splat(S::proof(), word))
    }

    #[inline(always)]
    pub fn rotate_left(self, by: u32) -> Self {
        Words((self.0 << by) | (self.0 >> (32 - by)))
    }

    /// `other` where `mask` is all ones, and this where it is 0.
    #[inline(always)]
    pub fn replace(self, mask: Self, other: Self) -> Self {
        Words(mask32x16::from_vector(mask.0.bitcast()).select(other.0, self.0))
    }
}

macro_rules! wrapping {
    ($($trait:ident $method:ident($other:pat => $value:ident: $type:ty)),*) => {
        $(impl<S: Isa> $trait<$type> for Words<S> {
            type Output = Self;

            #[inline(always)]
            fn $method(self, $other: $type) -> Self {
                Words(self.0.$method($value))
            }
        })*
    };
}
wrapping!(Add add(Words(b) => b: Self), Mul mul(Words(b) => b: Self), BitXor bitxor(Words(b) => b: Self));
wrapping!(Shl shl(by => by: u32), Shr shr(by => by: u32));
