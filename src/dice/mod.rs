//! Dice for lanes: a xoshiro128++ stream in each, keyed by expedition, day and purpose.

mod key;
mod roller;
mod xoshiro;

pub use key::{Key, Purpose};
pub use roller::{Die, Hand, Odds, Roller, Stream};

#[cfg(test)]
mod tests;
