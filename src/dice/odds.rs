//! Probabilities, as integers.

use super::{Hand, Roller};
use crate::lanes::{Bits, Isa, Lanes, Lookup, Mask, Number, simd};

/// A probability, as the number of 32-bit words that succeed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Odds(u64);

impl Odds {
    pub const NEVER: Odds = Odds(0);
    pub const ALWAYS: Odds = Odds(1 << 32);

    pub fn of(part: u64, whole: u64) -> Odds {
        let (part, whole) = (u128::from(part.min(whole)), u128::from(whole.max(1)));
        Odds((((part << 32) + whole / 2) / whole) as u64)
    }

    #[inline(always)]
    pub fn met_by<S: Isa>(self, word: Bits<S>) -> Mask<S> {
        match u32::try_from(self.0) {
            Ok(bound) => word.below(bound),
            Err(_) => Mask::every(),
        }
    }

    /// How many of these odds a word does not meet.
    #[inline(always)]
    pub fn count_missed<S: Isa>(all: &[Odds], word: Bits<S>) -> Lanes<S> {
        word.count_reached(all.iter().filter_map(|odds| odds.0.try_into().ok()))
    }
}

/// Several chances, of which each lane rolls its own.
pub enum OddsTable {
    /// All are whole faces of one small die, as 5%, 10% and 40% are of a d20. That die can share a word.
    Faces {
        sides: u16,
        faces: Lookup,
    },
    Words(Vec<Odds>),
}

impl OddsTable {
    /// Each chance is so many parts of `whole`.
    pub fn new(chances: &[u32], whole: u32) -> OddsTable {
        let (whole, faces) = (u64::from(whole), |chance: &u32, sides: u16| u64::from(*chance) * u64::from(sides));
        match (1..=100).find(|sides| chances.iter().all(|chance| faces(chance, *sides).is_multiple_of(whole))) {
            Some(sides) => {
                let faces = Lookup::new(chances.iter().map(|chance| (faces(chance, sides) / whole) as i32));
                OddsTable::Faces { sides, faces }
            }
            None => OddsTable::Words(chances.iter().map(|chance| Odds::of((*chance).into(), whole)).collect()),
        }
    }

    /// The lanes of `mask` in which the chance in their `row` comes up.
    #[inline(always)]
    pub fn roll<S: Isa>(&self, mask: Mask<S>, row: Lanes<S>, roller: &mut Roller<S>, hand: &mut Hand<S>) -> Mask<S> {
        match self {
            OddsTable::Faces { sides, faces } => mask & roller.die(mask, hand, *sides).at_most(faces.read(row)),
            OddsTable::Words(rows) => roll_words(mask.apart(), row.apart(), rows, roller).apart(),
        }
    }
}

#[simd]
#[inline(never)]
fn roll_words<S: Isa>(mask: Mask<S>, row: Lanes<S>, rows: &[Odds], roller: &mut Roller<S>) -> Mask<S> {
    let mut lucky = Mask::none();
    for (at, odds) in (0..).zip(rows) {
        lucky |= roller.chance(mask & row.equals(at), *odds);
    }
    lucky
}
