//! A stat block as a monster, under each setting of `fight.stat_blocks`.

mod basic;
mod bearing;
mod changes;
mod falls;
mod full;
mod grips;
mod openings;
mod resolve;
mod stages;
mod traits;

use itertools::Itertools;

use super::monster::{Monster, Readings};
use super::note::Note;
use super::stat_block::StatBlock;

pub fn readings(block: &StatBlock) -> Readings {
    let finished = |mut monster: Monster| {
        let harmless = monster.is_harmless().then(|| Note::assumed("attacks", "it makes no attack"));
        monster.notes = harmless.into_iter().chain(monster.notes).chain(block.notes.iter().cloned()).unique().collect();
        monster
    };
    Readings { basic: finished(basic::monster(block)), full: finished(full::monster(block)) }
}
