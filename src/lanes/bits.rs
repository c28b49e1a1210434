//! Raw 32-bit words for the dice. Their arithmetic wraps.

use std::ops::{Add, BitAnd, BitOr, BitXor, Mul, Shl, Shr};

use fearless_simd::prelude::*;
use fearless_simd::{i16x16, i16x32, i32x8, mask32x8, u16x32, u32x8};

use super::apart::Apart;
use super::isa::Isa;
use super::numbers::{Lanes, Mask, Number, WIDTH};

/// For each half of the lanes, the even ones and then the odd: in that order, words meet 16-bit lanes without
/// crossing a register.
#[derive(Clone, Copy)]
pub struct Bits<S: Isa>(pub [Words<S>; 4]);

/// A quarter of the lanes. A generator's state for more of them would not fit the registers.
#[derive(Clone, Copy)]
pub struct Words<S: Isa>(u32x8<S::Simd>);

impl<S: Isa> Bits<S> {
    /// Where each lane's word is kept.
    const PLACES: [u8; WIDTH] = {
        let (mut places, mut lane) = ([0; WIDTH], 0);
        while lane < WIDTH {
            places[lane] = (lane / 16 * 16 + lane % 2 * 8 + lane % 16 / 2) as u8;
            lane += 1;
        }
        places
    };

    /// For each lane in turn, where `of_places` takes its word from.
    #[inline(always)]
    pub fn places() -> impl Iterator<Item = usize> {
        Self::PLACES.iter().map(|place| usize::from(*place) % WIDTH)
    }

    #[inline(always)]
    pub fn of_places(words: &[u32; WIDTH]) -> Self {
        let mut bits = Bits([Words::all(0); 4]);
        for (quarter, words) in bits.0.iter_mut().zip(words.as_chunks().0) {
            *quarter = Words(u32x8::load_array(S::proof(), *words));
        }
        bits
    }

    #[inline(always)]
    pub fn set(&mut self, lane: usize, word: u32) {
        let place = usize::from(Self::PLACES[lane % WIDTH]) % WIDTH;
        self.0[place / 8].0.as_mut_array()[place % 8] = word;
    }

    /// Each word's upper and lower 16 bits.
    #[inline(always)]
    pub fn split(self) -> (Lanes<S>, Lanes<S>) {
        let [Words(a), Words(b), Words(c), Words(d)] = self.0;
        (interleave([a >> 16, b, c >> 16, d]), interleave([a, b << 16, c, d << 16]))
    }

    /// All ones in the lanes of a mask.
    #[inline(always)]
    pub fn of_mask(mask: Mask<S>) -> Self {
        let (low, high): (i32x8<S::Simd>, i32x8<S::Simd>) = S::proof().split_i32x16(mask.0.bitcast());
        let [a, b, c, d] = [(low << 16) >> 31, low >> 31, (high << 16) >> 31, high >> 31];
        Bits([Words(a.bitcast()), Words(b.bitcast()), Words(c.bitcast()), Words(d.bitcast())])
    }

    #[inline(always)]
    pub fn below(self, bound: u32) -> Mask<S> {
        let [a, b, c, d] = self.0;
        Mask(interleave::<S>([a.below(bound), b.below(bound), c.below(bound), d.below(bound)]).0)
    }

    /// How many of the bounds each word is below.
    #[inline(always)]
    pub fn count_above(self, bounds: impl Iterator<Item = u32>) -> Lanes<S> {
        // Flipping the top bits lets a signed comparison serve.
        let (mut counts, mut flipped) = ([u32x8::splat(S::proof(), 0); 4], self.0);
        for Words(words) in &mut flipped {
            *words ^= 1 << 31;
        }
        for bound in bounds {
            let bound = i32x8::splat(S::proof(), (bound ^ (1 << 31)).cast_signed());
            for (count, Words(words)) in counts.iter_mut().zip(flipped) {
                *count -= bound.simd_gt(words.bitcast::<i32x8<S::Simd>>()).to_vector().bitcast::<u32x8<S::Simd>>();
            }
        }
        let [a, b, c, d] = counts;
        interleave([a, b << 16, c, d << 16])
    }

    /// Quicker than `below(bound).any()`.
    #[inline(always)]
    pub fn any_below(self, bound: u32) -> bool {
        let [Words(a), Words(b), Words(c), Words(d)] = self.0;
        !a.min(b).min(c.min(d)).simd_ge(bound).all_true()
    }

    /// `other` where the mask is set, and this elsewhere.
    #[inline(always)]
    pub fn replace(mut self, mask: Mask<S>, other: Self) -> Self {
        for ((words, mask), other) in self.0.iter_mut().zip(Bits::of_mask(mask).0).zip(other.0) {
            *words = words.replace(mask, other);
        }
        self
    }

    #[inline(always)]
    pub fn times(self, factor: u32) -> Self {
        let ([a, b, c, d], factor) = (self.0, Words::all(factor));
        Bits([a * factor, b * factor, c * factor, d * factor])
    }

    /// Multiplies a split word by `factor`, keeps the low 32 bits in it, and gives the bits that spill over.
    #[inline(always)]
    pub fn spill((high, low): &mut (Lanes<S>, Lanes<S>), factor: Lanes<S>) -> Lanes<S> {
        let [upper, lower, factor]: [u16x32<S::Simd>; 3] = [high.0.bitcast(), low.0.bitcast(), factor.0.bitcast()];
        let carried = S::multiply_high(lower, factor);
        let middle = upper * factor + carried;
        let spilled: i16x32<S::Simd> = S::multiply_high(upper, factor).bitcast();
        (*high, *low) = (Lanes(middle.bitcast()), Lanes((lower * factor).bitcast()));
        // If the optimizer could see the 1, it would make a comparison of this, which takes longer.
        let one: u16x32<S::Simd> = Lanes::<S>::all(1).apart().0.bitcast();
        let carry: i16x32<S::Simd> = carried.saturating_sub(middle).min(one).bitcast();
        Lanes(spilled + carry).pinned()
    }
}

impl<S: Isa> Apart for Bits<S> {
    #[inline(always)]
    fn apart(&self) -> Self {
        let mut bits = *self;
        for Words(words) in &mut bits.0 {
            *words = S::pin(words.bitcast()).bitcast();
        }
        bits
    }
}

/// The lower 16 bits of the even lanes' words, and the upper 16 of the odd lanes'.
#[inline(always)]
fn interleave<S: Isa>([a, b, c, d]: [u32x8<S::Simd>; 4]) -> Lanes<S> {
    let low: i16x16<S::Simd> = ((a & 0xFFFF) | (b & 0xFFFF_0000)).bitcast();
    let high: i16x16<S::Simd> = ((c & 0xFFFF) | (d & 0xFFFF_0000)).bitcast();
    Lanes(S::proof().combine_i16x16(low, high))
}

impl<S: Isa> Words<S> {
    #[inline(always)]
    pub fn all(word: u32) -> Self {
        Words(u32x8::splat(S::proof(), word))
    }

    #[inline(always)]
    pub fn rotate_left(self, by: u32) -> Self {
        Words((self.0 << by) | (self.0 >> (32 - by)))
    }

    /// `other` where `mask` is all ones, and this where it is 0.
    #[inline(always)]
    pub fn replace(self, mask: Self, other: Self) -> Self {
        Words(mask32x8::from_vector(mask.0.bitcast()).select(other.0, self.0))
    }

    #[inline(always)]
    fn below(self, bound: u32) -> u32x8<S::Simd> {
        self.0.simd_lt(bound).to_vector().bitcast()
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
wrapping!(BitAnd bitand(Words(b) => b: Self), BitOr bitor(Words(b) => b: Self));
wrapping!(Shl shl(by => by: u32), Shr shr(by => by: u32));
