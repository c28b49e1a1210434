//! Some hundreds of expeditions that move through the days in step, with their fights packed into full vectors.

use crate::dice::{Key, Odds};
use crate::lanes::{Isa, Mask, Number, Seat, Vectors, WIDTH, simd};
use crate::plan::{Encounter, Luck, Plan};
use crate::state::{Log, Play};

pub struct Batch<'a, S: Isa> {
    pub plan: &'a Plan,
    pub vectors: Vectors<S>,
    pub log: Log,
    /// The first expedition's index, and how many there are.
    pub first: u64,
    pub len: usize,
    pub day: u16,
    keys: Vec<Key<S>>,
    /// Where one vector of fights is fought.
    arena: Vectors<S>,
    /// For each encounter, who is waiting to fight it.
    queues: Vec<Vec<Seat>>,
}

/// Numbers the fights of scripted encounters apart from those of watches.
const SCRIPTED: u32 = 1 << 16;

/// Expeditions in a batch. More fill the fights' vectors better, and fewer stay in the cache.
pub fn size(plan: &Plan) -> usize {
    const CACHE_BYTES: usize = 2 << 20;
    (CACHE_BYTES / plan.layout.bytes()).clamp(4, 64) * WIDTH
}

impl<'a, S: Isa> Batch<'a, S> {
    pub fn new(plan: &'a Plan, capacity: usize) -> Self {
        Batch {
            plan,
            vectors: Vectors::new(&plan.layout, capacity.div_ceil(WIDTH)),
            log: Log::default(),
            first: 0,
            len: 0,
            day: 0,
            keys: Vec::new(),
            arena: Vectors::new(&plan.layout, 1),
            queues: vec![Vec::new(); plan.encounters.len()],
        }
    }

    pub fn vectors_in_use(&self) -> std::ops::Range<usize> {
        0..self.len.div_ceil(WIDTH)
    }

    #[inline(always)]
    pub fn play(&mut self, vector: usize) -> Play<'_, S> {
        Play::new(self.plan, self.vectors.columns(vector), &self.keys[vector], self.day, &mut self.log)
    }

    /// Day 0 of `len` expeditions from `first`.
    #[simd]
    pub fn set_out(&mut self, _: S, first: u64, len: usize) {
        (self.first, self.len, self.day) = (first, len, 0);
        self.keys.clear();
        for vector in self.vectors_in_use() {
            self.keys.push(Key::new(
                self.plan.dials.seed,
                (0..).map(|lane| first.wrapping_add((vector * WIDTH + lane) as u64)),
            ));
            self.vectors.columns(vector).clear();
            self.play(vector).set_out(Mask::leading(len - vector * WIDTH));
        }
    }

    #[simd]
    pub fn next_day(&mut self, simd: S) {
        self.day += 1;
        let (plan, day) = (self.plan, self.day);
        let mut watches = 0;
        for vector in self.vectors_in_use() {
            let mut play = self.play(vector);
            let underway = play.underway();
            play[plan.party.set_out_today] = underway;
            if underway.any() {
                play.morning(underway);
                watches = watches.max(play[plan.party.watches].most());
            }
        }
        if !matches!(plan.land.encounter, Luck::Fixed(Odds::NEVER)) {
            for watch in 0..watches.cast_unsigned() {
                self.keep_watch(simd, watch);
            }
        }
        for at in (0..plan.encounters.len()).filter(|at| plan.encounters[*at].on_days.contains(&day)) {
            self.everyone_meets(simd, at);
        }
        for vector in self.vectors_in_use() {
            let mut play = self.play(vector);
            if play[plan.party.set_out_today].any() {
                play.evening(play.underway());
            }
        }
    }

    /// A scripted encounter.
    #[simd]
    pub fn everyone_meets(&mut self, simd: S, at: usize) {
        for vector in self.vectors_in_use() {
            let underway = self.play(vector).underway();
            self.queues[at].extend(underway.lanes().map(|lane| Seat::at(vector * WIDTH + lane)));
        }
        self.fight_queue(simd, at, SCRIPTED + at as u32);
    }

    #[simd]
    fn keep_watch(&mut self, simd: S, watch: u32) {
        for vector in self.vectors_in_use() {
            let mut play = self.play(vector);
            let (meeting, drawn) = play.keep_watch(play.underway(), watch);
            for lane in meeting.lanes() {
                self.queues[drawn.lane(lane) as usize].push(Seat::at(vector * WIDTH + lane));
            }
        }
        for at in 0..self.queues.len() {
            self.fight_queue(simd, at, watch);
        }
    }

    #[simd]
    fn fight_queue(&mut self, _: S, at: usize, number: u32) {
        let encounter = &self.plan.encounters[at];
        for seats in self.queues[at].chunks(WIDTH) {
            self.arena.gather(&self.vectors, seats, &encounter.brings);
            let key = self.key_for(seats);
            Play::new(self.plan, self.arena.columns(0), &key, self.day, &mut self.log).meet(
                Mask::leading(seats.len()),
                encounter,
                number,
            );
            self.arena.scatter(&mut self.vectors, seats, &encounter.changes);
        }
        self.queues[at].clear();
    }

    /// Copies of today's share of the parties fight the yardstick: all on the last day, and before that those
    /// whose index is today's number modulo `days`.
    #[simd]
    pub fn probe(&mut self, _: S, yardstick: &Encounter) {
        let (party, days) = (&self.plan.party, u64::from(self.plan.dials.days));
        let (skip, step) = match u64::from(self.day) {
            day if day == days => (0, 1),
            day => ((day + days - self.first % days) % days, days),
        };
        for vector in self.vectors_in_use() {
            let mut columns = self.vectors.columns(vector);
            (columns[party.probe_fought], columns[party.probe_won]) = (Mask::none(), Mask::none());
        }
        let mut seats = Vec::new();
        for at in (skip as usize..self.len).step_by(step as usize) {
            if self.vectors.columns(at / WIDTH)[party.alive].lane(at % WIDTH) > 0 {
                seats.push(Seat::at(at));
            }
        }
        for seats in seats.chunks(WIDTH) {
            self.arena.gather(&self.vectors, seats, &yardstick.brings);
            let key = self.key_for(seats);
            Play::new(self.plan, self.arena.columns(0), &key, self.day, &mut self.log)
                .probe(Mask::leading(seats.len()), yardstick);
            self.arena.scatter(&mut self.vectors, seats, &self.plan.probe_result);
        }
    }

    fn key_for(&self, seats: &[Seat]) -> Key<S> {
        Key::new(self.plan.dials.seed, seats.iter().map(|seat| self.first + seat.place() as u64))
    }
}
