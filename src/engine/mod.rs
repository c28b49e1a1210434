//! Plays a plan over a range of expeditions.

mod tallies;

pub use tallies::{Detail, Flips, Notable, Paired, Shared, Tallies};
