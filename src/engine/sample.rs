//! One metric's numerators and denominators across a batch, and their sums.

use crate::lanes::{Isa, Lanes, Mask, Number, Vectors, Wide, simd};
use crate::metrics::{Reader, Sum};
use crate::stats::{Cross, Tally};

/// Most values are small, and add up much faster in 16 bits.
pub struct Sample<'a, S: Isa> {
    small: [Vec<Lanes<S>>; 2],
    /// Filled only if some value is not small.
    large: Option<[Vec<i32>; 2]>,
    ones: Vec<Lanes<S>>,
    /// The denominator in `small`, with its sum and its sum of squares. Neighboring metrics mostly share theirs.
    denominator: Option<(&'a Sum, [i64; 2])>,
}

impl<'a, S: Isa> Sample<'a, S> {
    pub fn new() -> Self {
        Sample { small: [Vec::new(), Vec::new()], large: None, ones: Vec::new(), denominator: None }
    }

    /// Call it whenever the columns have changed.
    #[inline(always)]
    pub fn start_over(&mut self, vectors: usize) {
        self.denominator = None;
        for values in self.small.iter_mut().chain([&mut self.ones]) {
            values.resize(vectors, Lanes::all(1));
        }
    }

    pub fn is_large(&self) -> bool {
        self.large.is_some()
    }

    /// Whether a numerator has saturated.
    pub fn is_cut_short(&self) -> bool {
        self.large.iter().flat_map(|large| &large[0]).any(|value| *value == i32::MAX || *value == i32::MIN)
    }

    #[simd]
    pub fn fill(&mut self, simd: S, reader: &'a Reader, vectors: &mut Vectors<S>) {
        self.large = None;
        let mut is_small = !reader.is_signed && self.fill_small(simd, 0, &reader.numerator, vectors);
        if is_small && self.denominator.is_none_or(|(sum, _)| *sum != reader.denominator) {
            is_small = self.fill_small(simd, 1, &reader.denominator, vectors);
            let values = &self.small[1];
            let sums = Lanes::dots(values, [&self.ones, values]);
            self.denominator = is_small.then_some((&reader.denominator, sums));
        }
        if !is_small {
            self.fill_large(simd, reader, vectors);
        }
    }

    /// Gives whether all the values are small.
    #[simd]
    fn fill_small(&mut self, _: S, side: usize, sum: &Sum, vectors: &mut Vectors<S>) -> bool {
        let mut is_large = Mask::none();
        for (value, columns) in self.small[side].iter_mut().zip(vectors.each()) {
            *value = sum.read(&columns);
            is_large = (is_large | value.above(Lanes::<S>::SMALL)).apart();
        }
        !is_large.any()
    }

    #[simd]
    pub fn fill_large(&mut self, _: S, reader: &Reader, vectors: &mut Vectors<S>) {
        let mut large = [Vec::new(), Vec::new()];
        for (sum, flat) in [&reader.numerator, &reader.denominator].into_iter().zip(&mut large) {
            for columns in vectors.each().take(self.ones.len()) {
                flat.extend(sum.read::<S, Wide<S>>(&columns).to_array());
            }
        }
        self.large = Some(large);
    }

    #[simd]
    pub fn tally(&self, simd: S, runs: u64) -> Tally {
        if let (None, Some((_, [d, dd]))) = (&self.large, self.denominator) {
            let [numerators, denominators] = &self.small;
            let [n, nn, nd] = Lanes::dots(numerators, [&self.ones, numerators, denominators]);
            let [n, d, nn, nd, dd] = [n, d, nn, nd, dd].map(i128::from);
            return Tally { runs, n, d, nn, nd, dd };
        }
        let total = |side: usize| self.large.iter().flat_map(|large| &large[side]).copied().map(i128::from).sum();
        let Cross { nn, nd, dd, .. } = self.cross(simd, self);
        Tally { runs, n: total(0), d: total(1), nn, nd, dd }
    }

    /// Both must be large, or neither.
    #[simd]
    pub fn cross(&self, _: S, other: &Sample<S>) -> Cross {
        let mut products = [0; 4];
        for (at, product) in products.iter_mut().enumerate() {
            *product = match (&self.large, &other.large) {
                (Some(mine), Some(theirs)) => mine[at / 2]
                    .iter()
                    .zip(&theirs[at % 2])
                    .map(|(a, b)| i128::from(i64::from(*a) * i64::from(*b)))
                    .sum(),
                _ => Lanes::dots(&self.small[at / 2], [&other.small[at % 2]])[0].into(),
            };
        }
        let [nn, nd, dn, dd] = products;
        Cross { nn, nd, dn, dd }
    }
}
