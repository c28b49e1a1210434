//! Eight-bit lanes, for the few loops whose numbers are known to be small. They do twice the work at a stroke.

use std::ops::{BitAnd, Not};

use fearless_simd::prelude::*;
use fearless_simd::{Bytes as _, i8x32, u8x32};

use super::apart::Apart;
use super::isa::Isa;
use super::numbers::Lanes;

/// Arithmetic wraps.
#[derive(Clone, Copy)]
pub struct Bytes<S: Isa>(pub(super) u8x32<S::Simd>);

/// A yes or no for each of the bytes.
#[derive(Clone, Copy)]
pub struct ByteMask<S: Isa>(u8x32<S::Simd>);

/// Numbers past 127 become 127.
impl<S: Isa> From<Lanes<S>> for Bytes<S> {
    #[inline(always)]
    fn from(lanes: Lanes<S>) -> Self {
        Bytes(S::pack(lanes.0).bitcast())
    }
}

impl<S: Isa> Apart for Bytes<S> {
    #[inline(always)]
    fn apart(&self) -> Self {
        Bytes(S::pin(self.0))
    }
}

impl<S: Isa> Bytes<S> {
    /// Each byte as a number from −128 to 127.
    #[inline(always)]
    pub fn signed(self) -> Lanes<S> {
        Lanes(S::unpack(self.0.bitcast()))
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

    /// `self - other`, but never below 0.
    #[inline(always)]
    pub fn drained(self, other: Self) -> Self {
        Bytes(self.0.saturating_sub(other.0))
    }

    /// One more where the mask is set.
    #[inline(always)]
    pub fn up(self, mask: ByteMask<S>) -> Self {
        Bytes(self.0 - mask.0)
    }

    /// For bytes up to 127.
    #[inline(always)]
    pub fn exceeds(self, other: Self) -> ByteMask<S> {
        let [a, b]: [i8x32<S::Simd>; 2] = [self.0.bitcast(), other.0.bitcast()];
        ByteMask(a.simd_gt(b).to_vector().bitcast())
    }

    #[inline(always)]
    pub fn equals(self, value: u8) -> ByteMask<S> {
        ByteMask(self.0.simd_eq(value).to_vector().bitcast())
    }

    /// For bytes up to 127.
    #[inline(always)]
    pub fn above(self, value: i8) -> ByteMask<S> {
        ByteMask(self.0.bitcast::<i8x32<S::Simd>>().simd_gt(value).to_vector().bitcast())
    }

    /// This where the mask is set, and 0 elsewhere.
    #[inline(always)]
    pub fn only(self, mask: ByteMask<S>) -> Self {
        Bytes(self.0 & mask.0)
    }
}

impl<S: Isa> ByteMask<S> {
    /// 1 where set, and 0 elsewhere.
    #[inline(always)]
    pub fn count(self) -> Bytes<S> {
        Bytes(self.0 & 1)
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
