//! From seed, expedition, day and purpose to a generator's whole state.

use super::xoshiro::{self, Xoshiro};
use crate::lanes::{Bits, Isa, WIDTH, Words, on_lanes};

/// What a stream is for. Each has its own, so that a change to one rule leaves the other rules' dice alone.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Purpose {
    /// One member's starting sheet.
    Start(u32),
    Dawn,
    Water,
    Forage,
    Trial(u32),
    /// How many watches there are.
    Watches,
    /// Whether a watch meets an encounter.
    Watch(u32),
    /// Which it meets.
    Encounter(u32),
    Fight(u32),
    /// The hit points of one fight's monsters.
    Monsters(u32),
    March,
    Camp,
    /// What one serving's bonus is.
    Bonus(u32),
    /// Who fasts.
    Drink,
    /// House rules as camp ends.
    AfterMeal,
    Body,
    Night,
    /// One food.
    Spoil(u32),
    /// House rules at night.
    LateNight,
    Metric(u32),
    /// One outcome, as a day ends.
    Outcome(u32),
    /// Outcomes, as the rounds of one fight end.
    Onlooker(u32),
    PartyCounters,
    /// One watch's weights, where those are formulas.
    Weights(u32),
    Stop(u32),
}

/// One expedition's 128 bits.
#[derive(Clone, Copy)]
pub struct LaneKey([u32; 4]);

/// The keys of a vector's expeditions.
#[derive(Clone, Copy)]
pub struct Key<S: Isa>([Bits<S>; 4]);

impl Purpose {
    #[inline(always)]
    fn salt(self, day: u16) -> u128 {
        let (code, number) = self.code();
        // The day is inverted to lie beyond any run's indices: a salt that equaled a key would cancel it.
        scramble((code << 32) | u64::from(number), !u64::from(day))
    }

    /// Changing these numbers changes every result.
    #[inline(always)]
    fn code(self) -> (u64, u32) {
        match self {
            Purpose::Start(member) => (0, member),
            Purpose::Dawn => (1, 0),
            Purpose::Water => (2, 0),
            Purpose::Forage => (3, 0),
            Purpose::Trial(trial) => (4, trial),
            Purpose::Watch(watch) => (5, watch),
            Purpose::Fight(fight) => (6, fight),
            Purpose::Monsters(fight) => (7, fight),
            Purpose::March => (8, 0),
            Purpose::Camp => (9, 0),
            Purpose::Body => (10, 0),
            Purpose::Night => (11, 0),
            Purpose::Spoil(food) => (12, food),
            Purpose::LateNight => (13, 0),
            Purpose::Metric(metric) => (14, metric),
            Purpose::Watches => (15, 0),
            Purpose::Drink => (16, 0),
            Purpose::AfterMeal => (17, 0),
            Purpose::Encounter(watch) => (18, watch),
            Purpose::Bonus(serving) => (19, serving),
            Purpose::Outcome(outcome) => (20, outcome),
            Purpose::Onlooker(fight) => (21, fight),
            Purpose::PartyCounters => (22, 0),
            Purpose::Weights(watch) => (23, watch),
            Purpose::Stop(stop) => (24, stop),
        }
    }
}

/// The finalizer of SplitMix64: one-to-one, with every input bit reaching every output bit.
#[inline]
fn mix(value: u64) -> u64 {
    let value = value.wrapping_add(0x9E37_79B9_7F4A_7C15);
    let value = (value ^ (value >> 30)).wrapping_mul(0xBF58_476D_1CE4_E5B9);
    let value = (value ^ (value >> 27)).wrapping_mul(0x94D0_49BB_1331_11EB);
    value ^ (value >> 31)
}

/// Three Feistel rounds, so that no two pairs give the same 128 bits.
#[inline]
fn scramble(left: u64, right: u64) -> u128 {
    let right = right ^ mix(left);
    let left = left ^ mix(right);
    (u128::from(left) << 64) | u128::from(right ^ mix(left))
}

impl LaneKey {
    #[inline]
    pub fn new(seed: u64, expedition: u64) -> LaneKey {
        let key = scramble(seed, expedition);
        LaneKey([0, 32, 64, 96].map(|shift| (key >> shift) as u32))
    }
}

#[on_lanes]
impl<S: Isa> Key<S> {
    /// The keys of these expeditions, one for each lane.
    pub fn new(seed: u64, expeditions: impl Iterator<Item = u64>) -> Self {
        Key::of(expeditions.map(|expedition| LaneKey::new(seed, expedition)))
    }

    pub fn of(lanes: impl Iterator<Item = LaneKey>) -> Self {
        let mut words = [[0; WIDTH]; 4];
        for (place, LaneKey(key)) in Bits::<S>::places().zip(lanes) {
            for (words, word) in words.iter_mut().zip(key) {
                words[place] = word;
            }
        }
        let [a, b, c, d] = &words;
        Key([Bits::of_places(a), Bits::of_places(b), Bits::of_places(c), Bits::of_places(d)])
    }

    pub fn set(&mut self, lane: usize, LaneKey(key): LaneKey) {
        for (bits, word) in self.0.iter_mut().zip(key) {
            bits.set(lane, word);
        }
    }

    pub(super) fn start(&self, stream: &mut Xoshiro<S>, day: u16, purpose: Purpose) {
        let salt = purpose.salt(day);
        for at in 0..4 {
            for (state, words) in stream.0.iter_mut().zip(self.state(at, salt).0) {
                // Xoshiro would never leave a state of all zeros.
                state[at] = if at == 2 { words | Words::all(1) } else { words };
            }
        }
    }

    /// A stream's first word takes only half of its state.
    pub(super) fn first_word(&self, day: u16, purpose: Purpose) -> Bits<S> {
        let salt = purpose.salt(day);
        let (mut word, last) = (self.state(0, salt), self.state(3, salt));
        for (word, last) in word.0.iter_mut().zip(last.0) {
            *word = xoshiro::output(*word, last);
        }
        word
    }

    /// Xoshiro is linear, so streams whose states differed by a constant would be related. Multiplying breaks that.
    fn state(&self, at: usize, salt: u128) -> Bits<S> {
        let (mut state, salt) = (self.0[at], Words::all((salt >> (32 * at)) as u32));
        for words in &mut state.0 {
            // Chris Wellons's lowbias32, less its first step: key and salt are mixed already.
            let mixed = (*words ^ salt) * Words::all(0x7FEB_352D);
            let mixed = (mixed ^ (mixed >> 15)) * Words::all(0x846C_A68B);
            *words = mixed ^ (mixed >> 16);
        }
        state
    }
}
