//! Thirty-two expeditions side by side. This is the only module that knows the SIMD crate.
//!
//! Code on lanes is generic over the instruction set `S`. A function that computes on them is either
//! `#[inline(always)]` or `#[simd]`, which compiles its body for `S` and needs a mask or a number as its first argument.

mod bits;
mod bytes;
mod columns;
mod isa;
mod lookup;
mod mask;
mod narrow;
mod number;
mod vectors;
mod wide;

pub use bits::{Bits, Words};
pub use bytes::{ByteMask, Bytes};
pub use columns::{Broad, Column, Columns, Flag, Layout, Narrow};
pub use fearless_simd_macros::simd;
pub use isa::{InstructionSet, Isa, Job};
pub use lookup::{ByteTable, Lookup, Page};
pub use mask::Mask;
pub use narrow::Lanes;
pub use number::Number;
pub use vectors::{Packing, Seat, Vectors};
pub use wide::Wide;

/// Lanes in a vector, on every machine.
pub const WIDTH: usize = 32;

#[cfg(test)]
pub mod tests;
