//! Dice for lanes: a xoshiro128++ stream in each, keyed by expedition, day and purpose.

mod key;
mod odds;
mod roller;
mod xoshiro;

pub use key::{Key, Purpose};
pub use odds::{Odds, OddsTable};
pub use roller::{Die, Hand, Roller, Stream};

#[cfg(test)]
mod tests;
