//! Turning a batch's columns into tallies.

use super::Game;
use super::batch::{Batch, Seating};
use super::sample::Sample;
use super::tallies::{Detail, Flips, Paired, Tallies};
use crate::dials::limits;
use crate::lanes::{Isa, Mask, Number, Wide, simd};
use crate::plan::Derived;

/// A batch, with what it has counted so far.
pub struct Measured<'a, S: Isa> {
    pub batch: Batch<'a, S>,
    game: &'a Game,
    detail: Detail,
    sample: Sample<'a, S>,
}

impl<'a, S: Isa> Measured<'a, S> {
    pub fn new(game: &'a Game, capacity: usize, detail: Detail, seating: Seating) -> Self {
        Measured { batch: Batch::new(&game.plan, capacity, seating), game, detail, sample: Sample::new() }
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
        self.sample.start_over(self.batch.vectors_in_use().len());
        for vector in self.batch.vectors_in_use() {
            self.batch.play(vector).take_stock(Mask::every());
        }
        if let Some(yardstick) = self.game.plan.yardstick.filter(|_| self.detail.power) {
            self.batch.probe(simd, &self.game.plan.encounters[yardstick]);
        }
    }

    /// Adds today's point to each curve and, on the last day, everything else.
    fn tally(&mut self, tallies: &mut Tallies) {
        let (day, is_over, runs) = (usize::from(self.batch.day), self.is_over(), self.batch.roster.len() as u64);
        for (at, reader) in self.game.readers.iter().enumerate() {
            let point = tallies.curves[at].get_mut(day);
            if point.is_some() || is_over {
                self.sample.fill(S::proof(), reader, &mut self.batch.vectors);
                if self.sample.is_cut_short() {
                    self.batch.log.reach_ceiling(&reader.ceiling);
                }
                let tally = self.sample.tally(S::proof(), runs);
                point.into_iter().chain(is_over.then_some(&mut tallies.metrics[at])).for_each(|total| *total += tally);
            }
        }
        if is_over {
            tallies.runs += runs;
            self.rank_endings(S::proof(), tallies);
            tallies.ceilings.append(&mut self.batch.log.ceilings);
        }
    }

    /// Ranks by survivors and then their Blood; among wipes, by nights lived.
    #[simd]
    fn rank_endings(&mut self, _: S, tallies: &mut Tallies) {
        let plan = self.batch.plan;
        for vector in self.batch.vectors_in_use() {
            let mut play = self.batch.play(vector);
            play.derive(Mask::every(), Derived::PartyBlood);
            let (alive, mut nights) = (play[plan.party.alive], Wide::zero());
            for member in &plan.members {
                nights += play[member.nights];
            }
            let score = Wide::from(alive) * (limits::MEMBERS * limits::BLOOD)
                + nights.replace(alive.positive(), play[plan.party.party_blood]);
            for seat in play[plan.party.in_use].seats(vector) {
                let score = score.lane(seat.lane.into()).cast_unsigned();
                tallies.notable.add_endings(score, 1, self.batch.roster.index(seat));
            }
            for seat in self.wiped(vector).seats(vector) {
                tallies.notable.add_wipe(self.batch.roster.index(seat));
            }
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
            self.sample.fill(simd, readers[0], &mut self.batch.vectors);
            variant.sample.fill(simd, readers[1], &mut variant.batch.vectors);
            if self.sample.is_large() != variant.sample.is_large() {
                self.sample.fill_large(simd, readers[0], &mut self.batch.vectors);
                variant.sample.fill_large(simd, readers[1], &mut variant.batch.vectors);
            }
            *total += self.sample.cross(simd, &variant.sample);
        }
    }

    #[simd]
    pub fn tally_flips(&mut self, _: S, variant: &mut Self, paired: &mut Paired) {
        for vector in self.batch.vectors_in_use() {
            let (before, after) = (self.wiped(vector), variant.wiped(vector));
            for (flips, lanes) in [(&mut paired.saved, before & !after), (&mut paired.doomed, after & !before)] {
                let first: Vec<u64> = lanes.seats(vector).map(|seat| self.batch.roster.index(seat)).collect();
                flips.merge(&Flips { count: first.len() as u64, first });
            }
        }
    }
}
