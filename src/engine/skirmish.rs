//! Fights alone, for the benchmarks.

use super::batch::{Batch, Seating, batches};
use super::game::Game;
use crate::lanes::{Isa, Job, WIDTH};

/// Every party fights, so a batch of one vector is full too, and stays in the nearest cache.
const SIZE: usize = WIDTH;

struct Skirmish<'a> {
    game: &'a Game,
    encounter: usize,
    fights: u64,
}

impl Game {
    /// Sends so many fresh parties against an encounter, and counts the wins.
    pub fn skirmish(&self, encounter: usize, fights: u64) -> u64 {
        self.instruction_set.run(Skirmish { game: self, encounter, fights })
    }
}

impl Job for Skirmish<'_> {
    type Output = u64;

    fn run<S: Isa>(self) -> u64 {
        let Skirmish { game, encounter, fights } = self;
        let (mut batch, mut wins) = (Batch::<S>::new(game, SIZE, Seating::IN_ORDER), 0);
        for (first, len) in batches(0..fights, SIZE) {
            batch.set_out(first, len);
            batch.everyone_meets(encounter);
            for vector in batch.vectors_in_use() {
                let won = batch.vectors.columns(vector)[game.plan.encounters[encounter].won];
                wins += won.to_array().into_iter().sum::<i32>() as u64;
            }
        }
        wins
    }
}
