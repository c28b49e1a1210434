//! Some hundreds of expeditions that move through the days in step, with their fights packed into full vectors.

use std::ops::Range;

use super::game::Game;
use super::luggage::Errand;
use super::roster::Roster;
use crate::dice::Streams;
use crate::lanes::{Arena, Isa, Luggage, Mask, Seat, Vectors, WIDTH, on_lanes, whole_vector};
use crate::plan::PARTY;
use crate::state::{Log, Play};

pub struct Batch<'a, S: Isa> {
    pub game: &'a Game,
    pub vectors: Vectors<S>,
    pub roster: Roster<S>,
    pub log: Log,
    pub day: u16,
    seating: Seating,
    /// Expeditions in later places than these have ended.
    busy: usize,
    streams: Streams<S>,
    /// Where one vector of fights is fought.
    arena: Arena<S>,
    /// For each encounter, who is waiting to fight it.
    queues: Vec<Vec<Seat>>,
}

/// Numbers the fights of scripted encounters apart from those of watches.
const SCRIPTED: u32 = 1 << 16;

/// Which lane each expedition has. Two batches that are compared lane by lane need the same, with no moving.
#[derive(Clone, Copy)]
pub struct Seating {
    /// Those whose indices differ by a multiple of this sit together. With the days, they are probed together.
    pub period: u16,
    /// Those that have ended move to the back, whose vectors need no more play.
    pub may_move: bool,
}

impl Seating {
    pub const IN_ORDER: Seating = Seating { period: 1, may_move: false };
}

/// The first index and the length of each batch.
pub fn batches(expeditions: Range<u64>, size: usize) -> impl Iterator<Item = (u64, usize)> {
    expeditions.clone().step_by(size).map(move |first| (first, (expeditions.end - first).min(size as u64) as usize))
}

#[on_lanes]
impl<'a, S: Isa> Batch<'a, S> {
    pub fn new(game: &'a Game, capacity: usize, seating: Seating) -> Self {
        let plan = &game.plan;
        Batch {
            game,
            vectors: Vectors::new(game.vector_bytes(), capacity.div_ceil(WIDTH)),
            roster: Roster::empty(),
            log: Log::heeding(),
            day: 0,
            seating,
            busy: 0,
            streams: Streams::default(),
            arena: Arena::new(plan.arena_bytes()),
            queues: vec![Vec::new(); plan.encounters.len()],
        }
    }

    pub fn vectors_in_use(&self) -> Range<usize> {
        0..self.roster.len().div_ceil(WIDTH)
    }

    fn busy_vectors(&self) -> Range<usize> {
        0..self.busy.div_ceil(WIDTH)
    }

    pub fn play(&mut self, vector: usize) -> Play<'_, S> {
        let dice = (self.roster.key(vector), &mut self.streams);
        Play::new(&self.game.plan, self.vectors.columns(vector), dice, self.day, &mut self.log)
    }

    /// Day 0 of `len` expeditions from `first`.
    #[step]
    pub fn set_out(&mut self, first: u64, len: usize) {
        self.roster.fill(self.game.plan.dials.seed, first, len, self.seating.period.into());
        (self.busy, self.day) = (len, 0);
        for vector in self.vectors_in_use() {
            self.vectors.columns(vector).clear(&self.game.lasting);
            self.play(vector).set_out(Mask::leading(len - vector * WIDTH));
        }
    }

    #[step]
    pub fn next_day(&mut self) {
        self.day += 1;
        if self.log.stop.is_asked() {
            return;
        }
        let (plan, day) = (&self.game.plan, self.day);
        let has_encounters = !plan.land.dangers.is_empty();
        let mut watches = 0;
        for vector in self.busy_vectors() {
            let mut play = self.play(vector);
            let underway = play.underway();
            play[PARTY.set_out_today()] = underway;
            if underway.any() {
                play.morning(underway);
                if has_encounters {
                    watches = watches.max(play[PARTY.watches()].most());
                    self.keep_watch(vector, 0);
                }
            }
        }
        self.empty_queues(0);
        for watch in 1..watches.cast_unsigned() {
            self.busy_vectors().for_each(|vector| self.keep_watch(vector, watch));
            self.empty_queues(watch);
        }
        for at in (0..plan.encounters.len()).filter(|at| plan.encounters[*at].on_days.contains(&day)) {
            self.everyone_meets(at);
        }
        // Changing seats costs about as much as a week of play.
        let is_worth_moving = self.seating.may_move && day + 6 < plan.dials.days;
        for vector in self.busy_vectors().rev() {
            let mut play = self.play(vector);
            if play[PARTY.set_out_today()].any() {
                play.evening(play.underway());
            }
            if is_worth_moving {
                self.drop_ended(vector);
            }
        }
    }

    /// Those who have ended change seats with the last who have not. Later vectors must have had their turn.
    fn drop_ended(&mut self, vector: usize) {
        let mut ended = !self.play(vector).underway() & Mask::leading(self.busy - vector * WIDTH);
        while let Some(seat) = Seat::all(ended, vector).last() {
            ended &= Mask::leading(seat.lane.into());
            self.busy -= 1;
            let last = Seat::at(self.busy);
            if seat != last {
                self.vectors.swap([seat, last], &self.game.lasting);
                self.roster.swap(seat, last);
            }
        }
    }

    /// A scripted encounter. A vector that meets it whole has it where it stands, if there is room.
    #[step]
    pub fn everyone_meets(&mut self, at: usize) {
        let number = SCRIPTED + at as u32;
        let has_room = self.game.plan.encounters[at].bytes <= self.game.vector_bytes();
        for vector in self.busy_vectors() {
            let underway = self.play(vector).underway();
            if has_room && !(!underway).any() {
                Errand::Meet(at, number).run(&mut self.play(vector), underway);
            } else {
                self.queues[at].extend(Seat::all(underway, vector));
            }
        }
        self.fight_queue(at, number);
    }

    /// A queue fights as soon as it fills a vector, while its parties are still in the cache.
    #[step]
    fn keep_watch(&mut self, vector: usize, watch: u32) {
        let mut play = self.play(vector);
        let (meeting, drawn) = play.keep_watch(play.underway(), watch);
        let drawn = drawn.to_array();
        for seat in Seat::all(meeting, vector) {
            let at = drawn[usize::from(seat.lane) % WIDTH] as usize;
            self.queues[at].push(seat);
            if self.queues[at].len() == WIDTH {
                self.fight_queue(at, watch);
            }
        }
    }

    fn empty_queues(&mut self, watch: u32) {
        (0..self.queues.len()).for_each(|at| self.fight_queue(at, watch));
    }

    fn fight_queue(&mut self, at: usize, number: u32) {
        let mut queue = std::mem::take(&mut self.queues[at]);
        self.send(&queue, Errand::Meet(at, number));
        queue.clear();
        self.queues[at] = queue;
    }

    /// Copies of today's share of the parties fight the yardstick: all on the last day, and before that those
    /// whose index is today's number modulo `days`.
    #[step]
    pub fn probe(&mut self, yardstick: usize) {
        let days = self.game.days();
        let (divisor, rest) = if self.day == days { (1, 0) } else { (days.into(), self.day.into()) };
        for vector in self.vectors_in_use() {
            let mut columns = self.vectors.columns(vector);
            (columns[PARTY.probe_fought()], columns[PARTY.probe_won()]) = (Mask::none(), Mask::none());
        }
        // A bit for each lane puts them in the order of their seats, for less than sorting takes.
        let (mut chosen, mut living) = (vec![0u32; self.vectors_in_use().len()], Vec::new());
        for seat in self.roster.every(divisor, rest) {
            chosen[usize::from(seat.vector)] |= 1 << seat.lane;
        }
        for (vector, mut lanes) in chosen.into_iter().enumerate().filter(|(_, lanes)| *lanes != 0) {
            let alive = self.play(vector).anyone_alive().count().to_array();
            while lanes != 0 {
                let lane = lanes.trailing_zeros() as usize;
                if alive[lane] > 0 {
                    living.push(Seat::at(vector * WIDTH + lane));
                }
                lanes &= lanes - 1;
            }
        }
        self.send(&living, Errand::Probe(yardstick));
    }

    /// Takes these parties to the arena, a vector at a time. One that meets a fight whole has it where it stands.
    #[step]
    fn send(&mut self, seats: &[Seat], errand: Errand) {
        let (plan, mut everything) = (&self.game.plan, None);
        for seats in seats.chunks(WIDTH) {
            if let (Errand::Meet(at, _), Some(vector)) = (errand, whole_vector(seats))
                && plan.encounters[at].bytes <= self.game.vector_bytes()
            {
                errand.run(&mut self.play(vector), Mask::every());
                continue;
            }
            let luggage = match S::IS_WATCHED && self.log.journal.is_some() {
                true => everything.insert(Luggage::everything(&plan.layout)),
                false => self.game.luggages.of(plan, errand),
            };
            let key = self.roster.key_for(seats);
            self.arena.visit(&mut self.vectors, seats, luggage, |columns, left_behind| {
                let mut play = Play::new(plan, columns, (&key, &mut self.streams), self.day, &mut self.log);
                play.left_behind = Some(left_behind);
                errand.run(&mut play, Mask::leading(seats.len()));
                play.left_behind.is_none()
            });
        }
    }
}
