//! One vector of parties in play, and the events that befall them.

mod derived;
mod event;
mod play;

pub use event::*;
pub(crate) use play::note;
pub use play::{Log, Play};
