//! Integer tallies that merge exactly, and the intervals read from them.

mod tally;

pub use tally::{Cross, PairedTally, Scale, Shape, Tally};
