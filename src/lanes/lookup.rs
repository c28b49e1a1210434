//! A small table that every lane reads at its own place.

use fearless_simd::prelude::*;
use fearless_simd::u8x32;

use super::{Bytes, Isa, Lanes, Number};

#[derive(Clone, Debug)]
pub struct Lookup {
    values: Vec<i16>,
    /// The values' low bytes, sixteen to a page; empty if there are too many values.
    low: Vec<[u8; 16]>,
    /// Their high bytes; empty too if all are 0.
    high: Vec<[u8; 16]>,
}

impl Lookup {
    /// Past this many values, reading lane by lane is as quick.
    const PAGED: usize = 128;

    /// Values saturate to 16 bits.
    pub fn new(values: impl IntoIterator<Item = i32>) -> Lookup {
        let values: Vec<i16> = values.into_iter().map(|value| value.clamp(-0x8000, 0x7FFF) as i16).collect();
        let pages = |byte: usize, wanted: bool| {
            let page =
                |page: &[i16]| std::array::from_fn(|at| page.get(at).map_or(0, |value| value.to_le_bytes()[byte]));
            values.chunks(16).filter(|_| wanted && values.len() <= Self::PAGED).map(page).collect()
        };
        Lookup { low: pages(0, true), high: pages(1, values.iter().any(|value| value >> 8 != 0)), values }
    }

    /// A lane whose place is outside the table reads anything.
    #[inline(always)]
    pub fn read<S: Isa>(&self, place: Lanes<S>) -> Lanes<S> {
        if !S::SHUFFLES || self.low.is_empty() {
            return self.read_each(place);
        }
        let low = turn_pages(&self.low, Bytes::low(place)).unsigned();
        if self.high.is_empty() {
            low
        } else {
            Lanes(low.0 | turn_pages(&self.high, Bytes::low(place)).unsigned().0 << 8)
        }
    }

    /// The low byte of the value at `start + offset`.
    #[inline(always)]
    pub fn read_byte<S: Isa>(&self, start: Lanes<S>, offset: Bytes<S>) -> Bytes<S> {
        if !S::SHUFFLES || self.low.is_empty() {
            return Bytes::low(self.read_each(start + offset.unsigned()));
        }
        turn_pages(&self.low, Bytes::low(start).plus(offset))
    }

    #[inline(never)]
    fn read_each<S: Isa>(&self, place: Lanes<S>) -> Lanes<S> {
        Lanes::from_fn(|lane| self.values.get(place.lane(lane) as usize).copied().unwrap_or(0))
    }
}

#[inline(always)]
fn turn_pages<S: Isa>(pages: &[[u8; 16]], Bytes(mut place): Bytes<S>) -> Bytes<S> {
    let mut found = u8x32::splat(S::proof(), 0);
    for page in pages {
        found |= S::shuffle(page, place);
        place -= 16;
    }
    Bytes(found)
}
