//! What 16-bit and 32-bit lanes have in common.

use std::ops::{Add, Div, Mul, Sub};

use super::{Isa, Lanes, Mask, Wide};

/// A whole number in each lane. Arithmetic saturates, division rounds down, and dividing by zero gives 0.
pub trait Number<S: Isa>:
    Copy + From<Lanes<S>> + Add<Output = Self> + Sub<Output = Self> + Mul<Output = Self> + Div<Output = Self>
{
    /// The same value in every lane, saturated to fit.
    fn all(value: i32) -> Self;
    /// Saturates to fit.
    fn from_wide(wide: Wide<S>) -> Self;
    fn narrow(self) -> Lanes<S>;
    fn wide(self) -> Wide<S>;
    fn min(self, other: impl Into<Self>) -> Self;
    fn max(self, other: impl Into<Self>) -> Self;
    fn above(self, other: impl Into<Self>) -> Mask<S>;
    fn equals(self, other: impl Into<Self>) -> Mask<S>;
    /// This where the mask is set, and 0 elsewhere.
    fn only(self, mask: Mask<S>) -> Self;
    /// `other` where the mask is set, and this elsewhere.
    fn replace(self, mask: Mask<S>, other: impl Into<Self>) -> Self;
    fn lane(&self, lane: usize) -> i32;

    #[inline(always)]
    fn zero() -> Self {
        Self::all(0)
    }

    /// A product that a formula's bounds have shown to fit 16 bits, where that is the width.
    #[inline(always)]
    fn fitting_product(self, other: Self) -> Self {
        self * other
    }

    #[inline(always)]
    fn below(self, other: impl Into<Self>) -> Mask<S> {
        other.into().above(self)
    }

    #[inline(always)]
    fn at_least(self, other: impl Into<Self>) -> Mask<S> {
        !self.below(other)
    }

    #[inline(always)]
    fn at_most(self, other: impl Into<Self>) -> Mask<S> {
        !self.above(other)
    }

    #[inline(always)]
    fn positive(self) -> Mask<S> {
        self.above(Self::zero())
    }

    #[inline(always)]
    fn nonzero(self) -> Mask<S> {
        !self.equals(Self::zero())
    }

    #[inline(always)]
    fn clamp(self, low: impl Into<Self>, high: impl Into<Self>) -> Self {
        self.max(low).min(high)
    }

    /// The lane that a journal watches. If it were inlined, the compiler would keep that lane apart on the hot path.
    #[cold]
    #[inline(never)]
    fn first(self) -> i32 {
        self.lane(0)
    }
}

/// Gives a number type its operators, with another of its kind or a plain `i32` on the right.
macro_rules! arithmetic {
    ($number:ident: $($trait:ident $method:ident $by:ident),*) => {
        $(impl<S: Isa, T: Into<$number<S>>> std::ops::$trait<T> for $number<S> {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: T) -> Self {
                self.$by(other.into())
            }
        })*

        impl<S: Isa, T: Into<$number<S>>> std::ops::AddAssign<T> for $number<S> {
            #[inline(always)]
            fn add_assign(&mut self, other: T) {
                *self = *self + other;
            }
        }

        impl<S: Isa, T: Into<$number<S>>> std::ops::SubAssign<T> for $number<S> {
            #[inline(always)]
            fn sub_assign(&mut self, other: T) {
                *self = *self - other;
            }
        }

        impl<S: Isa> From<i32> for $number<S> {
            #[inline(always)]
            fn from(value: i32) -> Self {
                Self::all(value)
            }
        }

        impl<S: Isa> fearless_simd::ExtractToken for $number<S> {
            type S = S;

            #[inline(always)]
            fn token(&self) -> S {
                S::proof()
            }
        }
    };
}
pub(super) use arithmetic;
