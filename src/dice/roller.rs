//! Words turned into die faces and chances.

use serde::Serialize;

use super::hand::Deal;
use super::xoshiro::Xoshiro;
use super::{Fistful, Hand, Key, Odds, Purpose};
use crate::lanes::{Bits, Bytes, Isa, Lanes, Mask, Number, Words, simd};

/// The dice of one vector of expeditions.
pub struct Roller<'a, S: Isa> {
    key: &'a Key<S>,
    stream: Stream<S>,
    seen: Option<Vec<Die>>,
}

/// The dice of one day and purpose.
pub struct Stream<S: Isa> {
    state: Xoshiro<S>,
    /// Many purposes roll nothing on most days, so a stream is keyed at its first use.
    waiting: Option<(u16, Purpose)>,
}

/// One die as it fell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct Die {
    pub sides: u16,
    pub face: u16,
}

impl<S: Isa> Stream<S> {
    #[inline(always)]
    pub fn new(day: u16, purpose: Purpose) -> Self {
        Stream { state: Xoshiro([[Words::all(0); 4]; 4]), waiting: Some((day, purpose)) }
    }
}

impl<'a, S: Isa> Roller<'a, S> {
    /// One expedition needs no speed, so replays use the oldest instruction set and the others carry no journal.
    pub const CAN_WATCH: bool = S::IS_BASELINE;

    #[inline(always)]
    pub fn new(key: &'a Key<S>, day: u16, purpose: Purpose) -> Self {
        Roller { key, stream: Stream::new(day, purpose), seen: None }
    }

    /// From now on, keeps the dice that the first lane sees.
    pub fn watch(&mut self) {
        self.seen = Some(Vec::new());
    }

    /// While watching: the first lane's dice in the formula last rolled.
    #[inline(always)]
    pub fn seen(&mut self) -> Option<&mut Vec<Die>> {
        self.seen.as_mut().filter(|_| Self::CAN_WATCH)
    }

    /// Turns to the start of another stream.
    #[inline(always)]
    pub fn begin(&mut self, day: u16, purpose: Purpose) {
        self.stream.waiting = Some((day, purpose));
    }

    /// Sets the current stream aside in `other`, and carries on with that one.
    #[inline(always)]
    pub fn swap(&mut self, other: &mut Stream<S>) {
        std::mem::swap(&mut self.stream, other);
    }

    #[inline(always)]
    pub fn word(&mut self, mask: Mask<S>) -> Bits<S> {
        if self.stream.waiting.is_some() {
            self.open(S::proof());
        }
        self.stream.state.next(mask)
    }

    #[simd]
    #[inline(never)]
    fn open(&mut self, _: S) {
        if let Some((day, purpose)) = self.stream.waiting.take() {
            self.key.start(&mut self.stream.state, day, purpose);
        }
    }

    /// The lanes of `mask` in which a chance comes up. It takes a whole word.
    #[simd]
    pub fn chance(&mut self, mask: Mask<S>, odds: Odds) -> Mask<S> {
        mask & odds.met_by(self.word(mask))
    }

    /// As `chance`, for a purpose that rolls nothing else. The current stream stays as it is.
    #[simd]
    pub fn lone_chance(&self, mask: Mask<S>, day: u16, purpose: Purpose, odds: Odds) -> Mask<S> {
        mask & odds.met_by(self.key.first_word(day, purpose))
    }

    /// Which of several things is drawn, given the odds of drawing each or an earlier one.
    #[simd]
    pub fn draw(&mut self, mask: Mask<S>, running_odds: &[Odds]) -> Lanes<S> {
        Odds::count_missed(running_odds, self.word(mask))
    }

    /// As `draw`, for a purpose that rolls nothing else.
    #[simd]
    pub fn lone_draw(&self, _: S, day: u16, purpose: Purpose, running_odds: &[Odds]) -> Lanes<S> {
        Odds::count_missed(running_odds, self.key.first_word(day, purpose))
    }

    /// A number from 0 up to `bound`, for a purpose that rolls nothing else. It takes a whole word.
    #[inline(always)]
    pub fn lone_below(&self, day: u16, purpose: Purpose, bound: u16) -> Lanes<S> {
        Bits::spill(&mut self.key.first_word(day, purpose).split(), Lanes::splat(bound.cast_signed()))
    }

    /// A hand that holds [`Hand::D20S`] of them.
    #[inline(always)]
    pub fn d20s(&mut self, mask: Mask<S>) -> Hand<S> {
        self.dealt(mask, Deal::run_of(20))
    }

    /// A hand for dice of several kinds.
    #[inline(always)]
    pub fn hand(&mut self, mask: Mask<S>) -> Hand<S> {
        self.dealt(mask, Deal::MIXED)
    }

    /// A face from 1 to `sides`.
    #[inline(always)]
    pub fn die(&mut self, mask: Mask<S>, hand: &mut Hand<S>, sides: u16) -> Lanes<S> {
        self.reserve(mask, hand, Fistful::one(sides));
        hand.take(Lanes::splat(sides.cast_signed())) + 1
    }

    /// `total` plus the faces of some dice, which are kept for the journal.
    #[inline(always)]
    pub fn add_dice(&mut self, mask: Mask<S>, hand: &mut Hand<S>, dice: Fistful, mut total: Lanes<S>) -> Lanes<S> {
        self.reserve(mask, hand, dice);
        for _ in 0..dice.count {
            let face = hand.take(Lanes::splat(dice.sides.cast_signed())) + 1;
            if let Some(seen) = self.seen()
                && mask.first()
            {
                seen.push(Die { sides: dice.sides, face: face.first() as u16 });
            }
            total += face;
        }
        total
    }

    /// A number from 0 up to each lane's own `bound`, which is at most `most`.
    #[inline(always)]
    pub fn below(&mut self, mask: Mask<S>, hand: &mut Hand<S>, bound: Lanes<S>, most: usize) -> Lanes<S> {
        const COMMON_MULTIPLES: [u16; 9] = [1, 1, 2, 6, 12, 60, 60, 420, 840];
        let Some(multiple) = COMMON_MULTIPLES.get(most) else {
            std::hint::cold_path();
            // A whole word favors no number by more than `bound` parts in 2³².
            return Bits::spill(&mut self.whole_word(mask.apart()).split(), bound);
        };
        self.reserve(mask, hand, Fistful::one(*multiple));
        hand.take(bound)
    }

    /// The next four d6, each from 0.
    #[inline(always)]
    pub fn four_d6(&mut self, mask: Mask<S>, hand: &mut Hand<S>) -> [Bytes<S>; 4] {
        self.reserve(mask, hand, Fistful::one(1296));
        let (first, second) = hand.take(Lanes::all(1296)).quotient_and_rest::<36>();
        let ((a, b), (c, d)) = (first.quotient_and_rest::<6>(), second.quotient_and_rest::<6>());
        Bytes::pinned([a.into(), b.into(), c.into(), d.into()])
    }

    /// Sets the dice's outcomes aside, in a new word if this one lacks them.
    #[inline(always)]
    fn reserve(&mut self, mask: Mask<S>, hand: &mut Hand<S>, dice: Fistful) {
        let mut left = hand.outcomes / dice.outcomes;
        if hand.outcomes % dice.outcomes != 0 {
            let deal = Deal::run_of(dice.sides);
            *hand = self.dealt(mask, deal);
            left = deal.outcomes / dice.outcomes;
        }
        hand.outcomes = left;
    }

    #[inline(always)]
    fn dealt(&mut self, mask: Mask<S>, deal: Deal) -> Hand<S> {
        Hand { word: self.deal(mask.apart(), deal), outcomes: deal.outcomes }.apart()
    }

    /// Its rare paths are calls in last place, which leaves the common one nothing to save.
    #[simd]
    fn deal(&mut self, mask: Mask<S>, deal: Deal) -> (Lanes<S>, Lanes<S>) {
        if self.stream.waiting.is_some() {
            return self.open_and_deal(mask, deal);
        }
        let word = self.stream.state.next(mask);
        if word.times(deal.outcomes).any_below(deal.spare) {
            std::hint::cold_path();
            return self.throw_back(mask, word.apart(), deal);
        }
        word.split()
    }

    #[simd]
    #[inline(never)]
    fn open_and_deal(&mut self, mask: Mask<S>, deal: Deal) -> (Lanes<S>, Lanes<S>) {
        self.open(S::proof());
        self.deal(mask, deal)
    }

    #[simd]
    #[inline(never)]
    fn throw_back(&mut self, mask: Mask<S>, mut word: Bits<S>, deal: Deal) -> (Lanes<S>, Lanes<S>) {
        loop {
            let spare = mask & word.times(deal.outcomes).below(deal.spare);
            if !spare.any() {
                return word.split();
            }
            word = word.replace(spare, self.whole_word(spare));
        }
    }

    #[simd]
    #[inline(never)]
    fn whole_word(&mut self, mask: Mask<S>) -> Bits<S> {
        self.word(mask)
    }
}
