//! Which expedition sits in each lane of a batch, and its key.

use crate::dice::{Key, LaneKey};
use crate::lanes::{Isa, Seat, WIDTH, on_lanes};

pub struct Roster<S: Isa> {
    first: u64,
    /// By seat: the expedition, counted from the first, and its key.
    seated: Vec<(u16, LaneKey)>,
    /// By expedition.
    seats: Vec<Seat>,
    /// By vector.
    keys: Vec<Key<S>>,
}

#[on_lanes]
impl<S: Isa> Roster<S> {
    pub fn empty() -> Self {
        Roster { first: 0, seated: Vec::new(), seats: Vec::new(), keys: Vec::new() }
    }

    /// Seats `len` expeditions from `first`. Those whose indices differ by a multiple of `period` sit together.
    pub fn fill(&mut self, seed: u64, first: u64, len: usize, period: usize) {
        self.first = first;
        self.seated.clear();
        self.seats.resize(len, Seat::at(0));
        for start in 0..period.min(len) {
            let (place, expeditions) = (self.seated.len(), (start..len).step_by(period));
            self.seated.extend(expeditions.map(|at| (at as u16, LaneKey::new(seed, first.wrapping_add(at as u64)))));
            for (seat, place) in self.seats[start..].iter_mut().step_by(period).zip(place..) {
                *seat = Seat::at(place);
            }
        }
        self.keys.clear();
        for vector in self.seated.chunks(WIDTH) {
            self.keys.push(Key::of(vector.iter().map(|(_, key)| *key)));
        }
    }

    pub fn len(&self) -> usize {
        self.seats.len()
    }

    pub fn index(&self, seat: Seat) -> u64 {
        self.first.wrapping_add(self.seated[seat.place()].0.into())
    }

    /// By expedition, the place of its seat.
    pub fn places(&self) -> Vec<usize> {
        self.seats.iter().map(|seat| seat.place()).collect()
    }

    /// The seats of the expeditions whose index leaves `rest` when divided by `divisor`.
    pub fn every(&self, divisor: u64, rest: u64) -> impl Iterator<Item = Seat> {
        let skip = (rest + divisor - self.first % divisor) % divisor;
        self.seats.iter().copied().skip(skip as usize).step_by(divisor as usize)
    }

    pub fn key(&self, vector: usize) -> &Key<S> {
        &self.keys[vector]
    }

    /// The key of a vector that is packed from these seats.
    pub fn key_for(&self, seats: &[Seat]) -> Key<S> {
        Key::of(seats.iter().map(|seat| self.seated[seat.place()].1))
    }

    pub fn swap(&mut self, a: Seat, b: Seat) {
        self.seated.swap(a.place(), b.place());
        for seat in [a, b] {
            let (expedition, key) = self.seated[seat.place()];
            self.seats[usize::from(expedition)] = seat;
            self.keys[usize::from(seat.vector)].set(seat.lane.into(), key);
        }
    }
}
