//! A small table that every lane reads at its own place.

use fearless_simd::prelude::*;
use fearless_simd::u8x32;

use super::{Bytes, Isa, Lanes, Number};

#[derive(Clone, Debug)]
pub struct Lookup {
    values: Vec<i16>,
    /// Sixteen values to a page; empty unless there are few and each fits a byte.
    pages: Vec<[u8; 16]>,
}

impl Lookup {
    /// Past this many values, reading lane by lane is as quick.
    const PAGED: usize = 128;

    /// Values saturate to 16 bits.
    pub fn new(values: impl IntoIterator<Item = i32>) -> Lookup {
        let values: Vec<i16> = values.into_iter().map(|value| value.clamp(-0x8000, 0x7FFF) as i16).collect();
        let fits = values.len() <= Self::PAGED && values.iter().all(|value| u8::try_from(*value).is_ok());
        let page = |entries: &[i16]| std::array::from_fn(|at| entries.get(at).map_or(0, |value| *value as u8));
        Lookup { pages: values.chunks(16).filter(|_| fits).map(page).collect(), values }
    }

    /// A lane whose place is outside the table reads anything.
    #[inline(always)]
    pub fn read<S: Isa>(&self, place: Lanes<S>) -> Lanes<S> {
        if !S::SHUFFLES || self.pages.is_empty() {
            return self.read_each(place);
        }
        let (mut place, mut found) = (Bytes::low(place).0, u8x32::splat(S::proof(), 0));
        for page in &self.pages {
            found |= S::shuffle(page, place);
            place -= 16;
        }
        Bytes(found).unsigned()
    }

    #[inline(never)]
    fn read_each<S: Isa>(&self, place: Lanes<S>) -> Lanes<S> {
        Lanes::from_fn(|lane| self.values.get(place.lane(lane) as usize).copied().unwrap_or(0))
    }
}
