//! Thirty-two expeditions side by side. This is the only module that knows the SIMD crate, or has `unsafe` in it.
//!
//! Code on lanes is generic over the instruction set `S`, and stands under [`on_lanes`].

mod apart;
mod arch;
mod arena;
mod bits;
mod bytes;
mod choosing;
mod columns;
mod isa;
mod layout;
mod lookup;
mod numbers;
mod packing;
mod places;
mod survey;
mod vectors;

pub use apart::Apart;
pub use arena::{Arena, LeftBehind, Luggage};
pub use bits::{Bits, Words};
pub use bytes::{ByteMask, Bytes};
pub use choosing::{InstructionSet, Job, watched};
pub use columns::Columns;
pub use isa::Isa;
pub use layout::Layout;
pub(crate) use layout::block;
pub use lookup::{ByteTable, Lookup, Page};
pub use numbers::{Divisor, Lanes, Mask, Number, WIDTH, Wide};
pub use packing::{Packing, Seat, whole_vector};
pub use places::{Anywhere, Block, Broad, Column, Far, Flag, Narrow, Part, Row};
pub use provender_macros::on_lanes;
pub use vectors::Vectors;

#[cfg(test)]
pub mod tests;
