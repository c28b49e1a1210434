//! From seed, expedition, day and purpose to a generator's whole state.

use super::xoshiro::Xoshiro;
use crate::lanes::{Bits, Isa, WIDTH, Words};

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
    /// Whether a watch meets an encounter, and which.
    Watch(u32),
    Fight(u32),
    /// The hit points of one fight's monsters.
    Monsters(u32),
    March,
    Camp,
    Body,
    Night,
    Spoil,
    /// House rules at night.
    LateNight,
    Metric(u32),
}

/// 128 bits for each expedition.
#[derive(Clone, Copy)]
pub struct Key<S: Isa>([Bits<S>; 4]);

impl Purpose {
    /// Changing these numbers changes every result.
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
            Purpose::Spoil => (12, 0),
            Purpose::LateNight => (13, 0),
            Purpose::Metric(metric) => (14, metric),
            Purpose::Watches => (15, 0),
        }
    }
}

/// The finalizer of SplitMix64: one-to-one, with every input bit reaching every output bit.
fn mix(value: u64) -> u64 {
    let value = value.wrapping_add(0x9E37_79B9_7F4A_7C15);
    let value = (value ^ (value >> 30)).wrapping_mul(0xBF58_476D_1CE4_E5B9);
    let value = (value ^ (value >> 27)).wrapping_mul(0x94D0_49BB_1331_11EB);
    value ^ (value >> 31)
}

/// Three Feistel rounds, so that no two pairs give the same 128 bits.
fn scramble(left: u64, right: u64) -> u128 {
    let right = right ^ mix(left);
    let left = left ^ mix(right);
    (u128::from(left) << 64) | u128::from(right ^ mix(left))
}

impl<S: Isa> Key<S> {
    /// The keys of these expeditions, one for each lane.
    pub fn new(seed: u64, expeditions: impl Iterator<Item = u64>) -> Self {
        let mut words = [[0; WIDTH]; 4];
        for (lane, expedition) in (0..WIDTH).zip(expeditions) {
            let key = scramble(seed, expedition);
            for (at, word) in words.iter_mut().enumerate() {
                word[lane] = (key >> (32 * at)) as u32;
            }
        }
        Key(words.map(Bits::from_array))
    }

    /// Xoshiro is linear, so streams whose states differed by a constant would be related. Multiplying breaks that.
    #[inline(always)]
    pub(super) fn start(&self, stream: &mut Xoshiro<S>, day: u16, purpose: Purpose) {
        let (code, number) = purpose.code();
        let salt = scramble((code << 32) | u64::from(number), day.into());
        for at in 0..4 {
            let (key, salt) = (self.0[at], Words::all((salt >> (32 * at)) as u32));
            for (half, state) in stream.0.iter_mut().enumerate() {
                // Chris Wellons's lowbias32.
                let salted = key.0[half] ^ salt;
                let mixed = (salted ^ (salted >> 16)) * Words::all(0x7FEB_352D);
                let mixed = (mixed ^ (mixed >> 15)) * Words::all(0x846C_A68B);
                state[at] = mixed ^ (mixed >> 16);
            }
        }
    }
}
