//! The settings that `tune` may choose from, and how far each is from the scenario as it stands.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use itertools::Itertools;
use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

/// For each dial, the size of the change that each of its settings makes.
pub struct Space {
    dials: Vec<Vec<u64>>,
}

/// Ordered by the size of its change.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Point {
    pub change: u64,
    /// For each dial, a place in its list.
    pub settings: Vec<usize>,
}

impl Space {
    pub fn new(dials: Vec<Vec<u64>>) -> Space {
        Space { dials }
    }

    /// The number of points, or `u64::MAX` if there are more.
    pub fn size(&self) -> u64 {
        self.dials.iter().fold(1, |size, settings| size.saturating_mul(settings.len() as u64))
    }

    /// Every point, the smallest change first.
    pub fn nearest_first(&self) -> impl Iterator<Item = Point> {
        let by_change =
            |changes: &Vec<u64>| (0..changes.len()).sorted_by_key(|&setting| changes[setting]).collect_vec();
        let orders = self.dials.iter().map(by_change).collect_vec();
        let dials = orders.len();
        let point = move |ranks: &[usize]| self.point(orders.iter().zip(ranks).map(|(order, &rank)| order[rank]));
        let start = vec![0; dials];
        let mut frontier = BinaryHeap::from([Reverse((point(&start), start, 0))]);
        std::iter::from_fn(move || {
            let Reverse((nearest, ranks, last_moved)) = frontier.pop()?;
            // Dials move in order, so that each point is reached by one path only.
            for dial in (last_moved..dials).filter(|&dial| ranks[dial] + 1 < self.dials[dial].len()) {
                let mut ranks = ranks.clone();
                ranks[dial] += 1;
                frontier.push(Reverse((point(&ranks), ranks, dial)));
            }
            Some(nearest)
        })
    }

    /// Points drawn at random from the whole space.
    pub fn scattered(&self, seed: u64) -> impl Iterator<Item = Point> {
        let mut dice = Xoshiro256PlusPlus::seed_from_u64(seed);
        std::iter::repeat_with(move || self.point(self.dials.iter().map(|dial| dice.random_range(0..dial.len()))))
    }

    /// Points that differ from `center` in one dial, by a stride of any size, or in two dials by short ones.
    pub fn around(&self, center: &Point) -> Vec<Point> {
        let moves = |dial: usize, longest: usize| {
            let strides = std::iter::successors(Some(1), |stride| Some(stride + 1 + stride / 4));
            let (at, count) = (center.settings[dial], self.dials[dial].len());
            let ends = strides.take_while(move |&stride| stride <= longest.min(count));
            let ends = ends.flat_map(move |stride| [at.checked_sub(stride), Some(at + stride)]).flatten();
            ends.filter(move |&setting| setting < count).map(move |setting| (dial, setting))
        };
        let moved = |moves: &[(usize, usize)]| {
            let mut settings = center.settings.clone();
            moves.iter().for_each(|&(dial, setting)| settings[dial] = setting);
            self.point(settings)
        };
        let dials = 0..self.dials.len();
        let singles = dials.clone().flat_map(|dial| moves(dial, usize::MAX)).map(|one| moved(&[one]));
        let short = dials.flat_map(|dial| moves(dial, 4)).collect_vec();
        let pairs = short.iter().cartesian_product(&short).filter(|(a, b)| a.0 < b.0).map(|(&a, &b)| moved(&[a, b]));
        singles.chain(pairs).collect()
    }

    fn point(&self, settings: impl IntoIterator<Item = usize>) -> Point {
        let settings = settings.into_iter().collect_vec();
        Point { change: self.dials.iter().zip(&settings).map(|(changes, &setting)| changes[setting]).sum(), settings }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_point_comes_once_and_in_the_order_of_its_change() {
        let space = Space::new(vec![vec![5, 0, 7], vec![3], vec![9, 2, 2, 0]]);
        let every = [0..3, 0..1, 0..4].into_iter().multi_cartesian_product().map(|settings| space.point(settings));
        let found = space.nearest_first().collect_vec();
        assert!(found.is_sorted_by_key(|point| point.change));
        assert_eq!(found.into_iter().sorted().collect_vec(), every.sorted().collect_vec());
    }
}
