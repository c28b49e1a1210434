//! Dice, straight from `rand`.

use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

pub struct Dice(Xoshiro256PlusPlus);

impl Dice {
    pub fn new(seed: u64) -> Dice {
        Dice(Xoshiro256PlusPlus::seed_from_u64(seed))
    }

    #[inline]
    pub fn d(&mut self, sides: i32) -> i32 {
        self.0.random_range(1..=sides)
    }

    #[inline]
    pub fn roll(&mut self, count: i32, sides: i32) -> i32 {
        (0..count).map(|_| self.d(sides)).sum()
    }

    #[inline]
    pub fn pick(&mut self, among: usize) -> usize {
        self.0.random_range(0..among)
    }

    #[inline]
    pub fn chance(&mut self, chance: f64) -> bool {
        self.0.random_bool(chance)
    }
}
