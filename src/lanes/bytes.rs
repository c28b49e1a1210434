//! Eight-bit lanes, for the few loops whose numbers are known to be small. They do twice the work at a stroke.

use std::ops::{BitAnd, Not};

use fearless_simd::prelude::*;
use fearless_simd::{Bytes as _, i8x32, i16x16, u8x32, u16x16};

use super::{Isa, Lanes, Mask, Number};

/// Lane n shares 16 bits with lane n + 16, which makes packing and unpacking cheap. Arithmetic wraps.
#[derive(Clone, Copy)]
pub struct Bytes<S: Isa>(pub(super) u8x32<S>);

/// A yes or no for each of the bytes.
#[derive(Clone, Copy)]
pub struct ByteMask<S: Isa>(u8x32<S>);

impl<S: Isa> Bytes<S> {
    /// Each lane's lowest eight bits.
    #[inline(always)]
    pub fn low(lanes: Lanes<S>) -> Self {
        let (first, second) = S::proof().split_i16x32(lanes.0);
        Bytes(((first & 0xFF) | (second << 8)).bitcast())
    }

    /// For numbers that are never negative. Those past 127 become 127.
    #[inline(always)]
    pub fn capped(lanes: Lanes<S>) -> Self {
        Self::low(lanes.min(127))
    }

    /// Each byte as a number from −128 to 127.
    #[inline(always)]
    pub fn signed(self) -> Lanes<S> {
        let pairs: i16x16<S> = self.0.bitcast();
        Lanes(S::proof().combine_i16x16((pairs << 8) >> 8, pairs >> 8))
    }

    /// Each byte as a number from 0 to 255.
    #[inline(always)]
    pub fn unsigned(self) -> Lanes<S> {
        let pairs: u16x16<S> = self.0.bitcast();
        Lanes(S::proof().combine_u16x16(pairs & 0xFF, pairs >> 8).bitcast())
    }

    #[inline(always)]
    pub fn min(self, other: Self) -> Self {
        Bytes(self.0.min(other.0))
    }

    #[inline(always)]
    pub fn plus(self, other: Self) -> Self {
        Bytes(self.0 + other.0)
    }

    #[inline(always)]
    pub fn minus(self, other: Self) -> Self {
        Bytes(self.0 - other.0)
    }

    #[inline(always)]
    pub fn equals(self, value: u8) -> ByteMask<S> {
        ByteMask(self.0.simd_eq(value).to_vector().bitcast())
    }

    /// For bytes up to 127.
    #[inline(always)]
    pub fn above(self, value: i8) -> ByteMask<S> {
        ByteMask(self.0.bitcast::<i8x32<S>>().simd_gt(value).to_vector().bitcast())
    }

    /// One more where the mask is set.
    #[inline(always)]
    pub fn up(self, mask: ByteMask<S>) -> Self {
        Bytes(self.0 - mask.0)
    }

    /// One less where the mask is set.
    #[inline(always)]
    pub fn down(self, mask: ByteMask<S>) -> Self {
        Bytes(self.0 + mask.0)
    }
}

impl<S: Isa> From<Mask<S>> for ByteMask<S> {
    #[inline(always)]
    fn from(mask: Mask<S>) -> Self {
        ByteMask(Bytes::low(Lanes(mask.0)).0)
    }
}

impl<S: Isa> BitAnd for ByteMask<S> {
    type Output = Self;

    #[inline(always)]
    fn bitand(self, other: Self) -> Self {
        ByteMask(self.0 & other.0)
    }
}

impl<S: Isa> Not for ByteMask<S> {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        ByteMask(!self.0)
    }
}
