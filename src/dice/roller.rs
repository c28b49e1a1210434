//! Words turned into die faces and chances.

use serde::Serialize;

use super::xoshiro::Xoshiro;
use super::{Key, Odds, Purpose};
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

/// A few dice that share a word: each takes the high part of word × sides, and leaves the low part for the next.
///
/// The masks used with one hand may only narrow, and a roll may be skipped only if every later one is too.
/// Otherwise which dice share a word would depend on the other lanes.
pub struct Hand<S: Isa> {
    word: (Lanes<S>, Lanes<S>),
    /// The product of the sides rolled from this word.
    used: u32,
}

/// One die as it fell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct Die {
    pub sides: u16,
    pub face: u16,
}

impl<S: Isa> Hand<S> {
    /// With at most this many outcomes to a word, each one's relative bias is under one in a million.
    const OUTCOMES: u32 = 4096;

    #[inline(always)]
    pub fn empty() -> Self {
        Hand { word: (Lanes::zero(), Lanes::zero()), used: Self::OUTCOMES + 1 }
    }
}

impl<S: Isa> Stream<S> {
    #[inline(always)]
    pub fn new(day: u16, purpose: Purpose) -> Self {
        Stream { state: Xoshiro([[Words::all(0); 4]; 2]), waiting: Some((day, purpose)) }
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

    /// Which of several things is drawn, given the odds of drawing each or an earlier one.
    #[simd]
    pub fn draw(&mut self, mask: Mask<S>, running_odds: &[Odds]) -> Lanes<S> {
        let word = self.word(mask);
        let mut drawn = Lanes::zero();
        for odds in running_odds {
            drawn = drawn.up(!odds.met_by(word));
        }
        drawn
    }

    /// A face from 1 to `sides`.
    #[inline(always)]
    pub fn die(&mut self, mask: Mask<S>, hand: &mut Hand<S>, sides: u16) -> Lanes<S> {
        self.below(mask, hand, Lanes::all(sides.into()), sides) + 1
    }

    /// A number from 0 up to each lane's own `bound`, which is at most `most`.
    #[inline(always)]
    pub fn below(&mut self, mask: Mask<S>, hand: &mut Hand<S>, bound: Lanes<S>, most: u16) -> Lanes<S> {
        hand.used *= u32::from(most);
        if hand.used > Hand::<S>::OUTCOMES {
            self.refill(mask, hand);
            hand.used = most.into();
        }
        Bits::spill(&mut hand.word, bound)
    }

    /// The next four d6, each from 0, which use up a word.
    #[inline(always)]
    pub fn four_d6(&mut self, mask: Mask<S>) -> [Bytes<S>; 4] {
        let (first, second) = self.below(mask, &mut Hand::empty(), Lanes::all(1296), 1296).quotient_and_rest::<36>();
        let ((a, b), (c, d)) = (first.quotient_and_rest::<6>(), second.quotient_and_rest::<6>());
        [Bytes::low(a), Bytes::low(b), Bytes::low(c), Bytes::low(d)]
    }

    #[simd]
    fn refill(&mut self, mask: Mask<S>, hand: &mut Hand<S>) {
        hand.word = self.word(mask).split();
    }
}
