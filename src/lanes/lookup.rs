//! A small table that every lane reads at its own place.

use fearless_simd::i16x32;
use fearless_simd::prelude::*;

use super::{Isa, Lanes, Number};

#[derive(Clone, Debug)]
pub struct Lookup {
    values: Vec<i16>,
    /// The values' low and high bytes, sixteen entries to a page.
    pages: Vec<[[u8; 16]; 2]>,
    /// Every value fits its low byte.
    small: bool,
}

impl Lookup {
    /// Past this many pages, reading lane by lane is quicker.
    const MOST_PAGES: usize = 8;

    /// Values saturate to 16 bits.
    pub fn new(values: impl IntoIterator<Item = i32>) -> Lookup {
        let values: Vec<i16> = values.into_iter().map(|value| value.clamp(-0x8000, 0x7FFF) as i16).collect();
        let page = |entries: &[i16]| {
            [0, 1].map(|byte| std::array::from_fn(|at| entries.get(at).map_or(0, |value| value.to_le_bytes()[byte])))
        };
        let small = values.iter().all(|value| (0..256).contains(value));
        Lookup { pages: values.chunks(16).map(page).collect(), small, values }
    }

    /// A lane whose place is outside the table reads 0.
    #[inline(always)]
    pub fn read<S: Isa>(&self, place: Lanes<S>) -> Lanes<S> {
        if !S::SHUFFLES || self.pages.len() > Self::MOST_PAGES {
            return self.read_each(place);
        }
        let (page, entry) = (Lanes(place.0 >> 4), (place.0 & 15).bitcast());
        let mut found = Lanes::zero();
        for (number, [low, high]) in self.pages.iter().enumerate() {
            let mut value = S::shuffle(low, entry).bitcast::<i16x32<S>>() & 0xFF;
            if !self.small {
                value |= S::shuffle(high, entry).bitcast::<i16x32<S>>() << 8;
            }
            found = found.replace(page.equals(number as i32), Lanes(value));
        }
        found
    }

    #[inline(never)]
    fn read_each<S: Isa>(&self, place: Lanes<S>) -> Lanes<S> {
        Lanes::from_fn(|lane| self.values.get(place.lane(lane) as usize).copied().unwrap_or(0))
    }
}
