//! Dice for lanes: a xoshiro128++ stream in each, keyed by expedition, day and purpose.

mod hand;
mod key;
mod odds;
mod roller;
mod xoshiro;

pub use hand::{Fistful, Hand};
pub use key::{Key, LaneKey, Purpose};
pub use odds::{Odds, OddsTable};
pub use roller::{Die, Roller, Stream};

#[cfg(test)]
mod tests;
