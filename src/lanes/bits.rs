//! Raw 32-bit words for the dice. Their arithmetic wraps.

use std::ops::{Add, BitXor, Mul, Shl, Shr};

use fearless_simd::prelude::*;
use fearless_simd::{i16x32, mask32x16, u16x32, u32x16};

use super::{Isa, Lanes, Mask};

/// The even lanes, then the odd ones: in that order, words meet 16-bit lanes without crossing the vector.
#[derive(Clone, Copy)]
pub struct Bits<S: Isa>([u32x16<S>; 2]);

impl<S: Isa> Bits<S> {
    #[inline(always)]
    pub fn all(word: u32) -> Self {
        Bits([u32x16::splat(S::proof(), word); 2])
    }

    /// From each word's upper and lower 16 bits.
    #[inline(always)]
    pub fn join(high: Lanes<S>, low: Lanes<S>) -> Self {
        let (high, low): (u32x16<S>, u32x16<S>) = (high.0.bitcast(), low.0.bitcast());
        Bits([(high << 16) | (low & 0xFFFF), (high & 0xFFFF_0000) | (low >> 16)])
    }

    /// Each word's upper and lower 16 bits.
    #[inline(always)]
    pub fn split(self) -> (Lanes<S>, Lanes<S>) {
        let [even, odd] = self.0;
        (Lanes(((even >> 16) | (odd & 0xFFFF_0000)).bitcast()), Lanes(((even & 0xFFFF) | (odd << 16)).bitcast()))
    }

    #[inline(always)]
    pub fn rotate_left(self, by: u32) -> Self {
        (self << by) ^ (self >> (32 - by))
    }

    /// `other` where the mask is set, and this elsewhere.
    #[inline(always)]
    pub fn replace(self, mask: Mask<S>, other: Self) -> Self {
        let pairs: fearless_simd::i32x16<S> = mask.0.bitcast();
        let (even, odd) = (mask32x16::from_vector((pairs << 16) >> 31), mask32x16::from_vector(pairs >> 31));
        Bits([even.select(other.0[0], self.0[0]), odd.select(other.0[1], self.0[1])])
    }

    #[inline(always)]
    pub fn below(self, bound: u32) -> Mask<S> {
        let even: u32x16<S> = self.0[0].simd_lt(bound).to_vector().bitcast();
        let odd: u32x16<S> = self.0[1].simd_lt(bound).to_vector().bitcast();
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

macro_rules! wrapping {
    ($($trait:ident $method:ident),*) => {
        $(impl<S: Isa> $trait for Bits<S> {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Bits([self.0[0].$method(other.0[0]), self.0[1].$method(other.0[1])])
            }
        })*
    };
}
wrapping!(Add add, Mul mul, BitXor bitxor);

macro_rules! shifts {
    ($($trait:ident $method:ident),*) => {
        $(impl<S: Isa> $trait<u32> for Bits<S> {
            type Output = Self;

            #[inline(always)]
            fn $method(self, by: u32) -> Self {
                Bits([self.0[0].$method(by), self.0[1].$method(by)])
            }
        })*
    };
}
shifts!(Shl shl, Shr shr);
