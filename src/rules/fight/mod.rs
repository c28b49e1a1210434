//! A fight, from the muster to its aftermath. Every lane fights the same encounter, with dice of its own.

mod actions;
mod aftermath;
mod aim;
mod attack;
mod bracing;
mod course;
mod damage;
mod falls;
mod hardiness;
mod holds;
mod initiative;
mod landing;
mod ledger;
mod muster;
mod ongoing;
mod rounds;
mod running;
mod swings;
mod turns;
mod wounds;
