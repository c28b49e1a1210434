//! Turning a batch's columns into tallies.

use super::Game;
use super::batch::Batch;
use super::tallies::{Detail, Flips, Paired, Tallies};
use crate::dials::limits;
use crate::lanes::{Isa, Lanes, Mask, Number, WIDTH, Wide, simd};
use crate::metrics::{Reader, Sum};
use crate::plan::Derived;
use crate::stats::{Cross, Tally};

/// A batch, with what it has counted so far.
pub struct Measured<'a, S: Isa> {
    pub batch: Batch<'a, S>,
    game: &'a Game,
    detail: Detail,
    sample: Sample<S>,
    /// The one in `sample`, if it is today's and small.
    denominator: Option<&'a Sum>,
}

/// One metric's numerators and denominators across a batch. Most are small, and add up much faster in 16 bits.
struct Sample<S: Isa> {
    small: [Vec<Lanes<S>>; 2],
    /// Filled only if some value is not small.
    large: Option<[Vec<i32>; 2]>,
    ones: Vec<Lanes<S>>,
}

impl<'a, S: Isa> Measured<'a, S> {
    pub fn new(game: &'a Game, capacity: usize, detail: Detail) -> Self {
        let ones = vec![Lanes::all(1); capacity.div_ceil(WIDTH)];
        let sample = Sample { small: [Vec::new(), Vec::new()], large: None, ones };
        Measured { batch: Batch::new(&game.plan, capacity), game, detail, sample, denominator: None }
    }

    /// Plays and counts one day of a batch, given as its first index and its length. Past the last day it waits.
    pub fn play_day(&mut self, day: u16, (first, len): (u64, usize), tallies: &mut Tallies) {
        match day {
            0 => self.batch.set_out(S::proof(), first, len),
            _ if self.is_over() => return,
            _ => self.batch.next_day(S::proof()),
        }
        if self.detail.curves || self.is_over() {
            self.take_stock(S::proof());
            self.tally(tallies);
        }
    }

    fn is_over(&self) -> bool {
        self.batch.day == self.game.days()
    }

    /// Readies today's columns for reading.
    #[simd]
    fn take_stock(&mut self, simd: S) {
        self.denominator = None;
        for vector in self.batch.vectors_in_use() {
            self.batch.play(vector).take_stock(Mask::every());
        }
        if let Some(yardstick) = self.game.plan.yardstick.filter(|_| self.detail.power) {
            self.batch.probe(simd, &self.game.plan.encounters[yardstick]);
        }
    }

    /// Adds today's point to each curve and, on the last day, everything else.
    fn tally(&mut self, tallies: &mut Tallies) {
        let (day, is_over) = (usize::from(self.batch.day), self.is_over());
        for (at, reader) in self.game.readers.iter().enumerate() {
            let point = tallies.curves[at].get_mut(day);
            if point.is_some() || is_over {
                let tally = self.read(S::proof(), reader);
                point.into_iter().chain(is_over.then_some(&mut tallies.metrics[at])).for_each(|total| *total += tally);
            }
        }
        if is_over {
            tallies.runs += self.batch.len as u64;
            self.rank_endings(S::proof(), tallies);
            tallies.ceilings.append(&mut self.batch.log.ceilings);
        }
    }

    #[simd]
    fn read(&mut self, simd: S, reader: &'a Reader) -> Tally {
        let (batch, sample) = (&mut self.batch, &mut self.sample);
        let mut is_large = Mask::when(reader.is_signed);
        // Neighboring metrics mostly share their denominator.
        let fresh = if self.denominator.replace(&reader.denominator) == Some(&reader.denominator) { 1 } else { 2 };
        for (sum, values) in [&reader.numerator, &reader.denominator].into_iter().zip(&mut sample.small).take(fresh) {
            values.clear();
            for vector in batch.vectors_in_use() {
                let value: Lanes<S> = sum.read(&batch.vectors.columns(vector));
                is_large |= value.above(Lanes::<S>::SMALL);
                values.push(value);
            }
        }
        sample.large = None;
        if is_large.any() {
            self.denominator = None;
            self.read_large(simd, reader);
        }
        let (sample, runs) = (&self.sample, self.batch.len as u64);
        let Cross { nn, nd, dd, .. } = sample.cross(simd, sample);
        let [n, d] = match &sample.large {
            Some(large) => large.each_ref().map(|values| values.iter().copied().map(i128::from).sum()),
            None => {
                [Lanes::dot(&sample.small[0], &sample.ones).into(), Lanes::dot(&sample.small[1], &sample.ones).into()]
            }
        };
        Tally { runs, n, d, nn, nd, dd }
    }

    #[simd]
    fn read_large(&mut self, _: S, reader: &Reader) {
        let mut large = [Vec::new(), Vec::new()];
        for (sum, values) in [&reader.numerator, &reader.denominator].into_iter().zip(&mut large) {
            for vector in self.batch.vectors_in_use() {
                values.extend(sum.read::<S, Wide<S>>(&self.batch.vectors.columns(vector)).to_array());
            }
        }
        if large[0].iter().any(|value| *value == i32::MAX || *value == i32::MIN) {
            self.batch.log.reach_ceiling(&reader.ceiling);
        }
        self.sample.large = Some(large);
    }

    /// Ranks by survivors and then their Blood; among wipes, by nights lived.
    #[simd]
    fn rank_endings(&mut self, _: S, tallies: &mut Tallies) {
        let (plan, first, mut endings) = (self.batch.plan, self.batch.first, Vec::with_capacity(self.batch.len));
        for vector in self.batch.vectors_in_use() {
            let mut play = self.batch.play(vector);
            play.derive(Mask::every(), Derived::PartyBlood);
            let (alive, mut nights) = (play[plan.party.alive], Wide::zero());
            for member in &plan.members {
                nights += play[member.nights];
            }
            let score = Wide::from(alive) * (limits::MEMBERS * limits::BLOOD)
                + nights.replace(alive.positive(), play[plan.party.party_blood]);
            for lane in play[plan.party.in_use].lanes() {
                endings.push((score.lane(lane).cast_unsigned(), first + (vector * WIDTH + lane) as u64));
            }
            if let Some(lane) = self.wiped(vector).lanes().next() {
                tallies.notable.add_wipe(first + (vector * WIDTH + lane) as u64);
            }
        }
        for (score, index) in endings {
            tallies.notable.add_endings(score, 1, index);
        }
    }

    #[inline(always)]
    fn wiped(&mut self, vector: usize) -> Mask<S> {
        let (party, columns) = (&self.batch.plan.party, self.batch.vectors.columns(vector));
        columns[party.in_use] & columns[party.alive].equals(0)
    }

    /// Adds the products of both games' values: today's point of each curve, or with `at_end` the final values.
    pub fn tally_products(&mut self, variant: &mut Self, paired: &mut Paired, at_end: bool) {
        let (simd, day) = (S::proof(), usize::from(self.batch.day));
        for shared in &mut paired.shared {
            let Some(total) = (if at_end { Some(&mut shared.end) } else { shared.curve.get_mut(day) }) else {
                continue;
            };
            let readers = [&self.game.readers[shared.base], &variant.game.readers[shared.variant]];
            self.read(simd, readers[0]);
            variant.read(simd, readers[1]);
            if self.sample.large.is_some() != variant.sample.large.is_some() {
                self.read_large(simd, readers[0]);
                variant.read_large(simd, readers[1]);
            }
            *total += self.sample.cross(simd, &variant.sample);
        }
    }

    #[simd]
    pub fn tally_flips(&mut self, _: S, variant: &mut Self, paired: &mut Paired) {
        for vector in self.batch.vectors_in_use() {
            let (before, after, start) =
                (self.wiped(vector), variant.wiped(vector), self.batch.first + (vector * WIDTH) as u64);
            for (flips, lanes) in [(&mut paired.saved, before & !after), (&mut paired.doomed, after & !before)] {
                let first: Vec<u64> = lanes.lanes().map(|lane| start + lane as u64).collect();
                flips.merge(&Flips { count: first.len() as u64, first });
            }
        }
    }
}

impl<S: Isa> Sample<S> {
    #[simd]
    fn cross(&self, _: S, other: &Sample<S>) -> Cross {
        let mut products = [0; 4];
        for (at, product) in products.iter_mut().enumerate() {
            *product = match (&self.large, &other.large) {
                (Some(mine), Some(theirs)) => mine[at / 2]
                    .iter()
                    .zip(&theirs[at % 2])
                    .map(|(a, b)| i128::from(i64::from(*a) * i64::from(*b)))
                    .sum(),
                _ => Lanes::dot(&self.small[at / 2], &other.small[at % 2]).into(),
            };
        }
        let [nn, nd, dn, dd] = products;
        Cross { nn, nd, dn, dd }
    }
}
