//! Sobol indices: how much of a noisy function's variance each of its inputs explains.
//!
//! A row of the design is two points, A and B, and for each input A with that input taken from B. First-order indices
//! use the estimator of Saltelli and others (2010), and total ones Jansen's (1999). Each point is measured twice on
//! unrelated dice, and every product takes one factor from each measure, so the luck of the dice adds no variance.

use statrs::distribution::{ContinuousCDF, StudentsT};

use crate::stats::{Confidence, Estimate};

/// Rows of one Sobol sequence are not independent, so intervals come from this many sequences that are.
pub const SEQUENCES: usize = 32;

/// A point's two measures.
pub type Twice = [f64; 2];

#[derive(Clone, Copy, Debug)]
pub struct Index {
    /// The share of the variance that the input explains alone.
    pub first_order: Estimate,
    /// The share in which it has any part.
    pub total: Estimate,
}

#[derive(Clone, Debug)]
pub struct Indices {
    pub mean: f64,
    pub deviation: f64,
    /// One for each input; `None` if the variance cannot be told from 0, and so has no shares.
    pub inputs: Option<Vec<Index>>,
}

/// The `inputs + 2` points of a row, with each input between 0 and 1.
pub fn points(row: usize, inputs: usize, seed: u32) -> Vec<Vec<f64>> {
    let (index, sequence) = ((row / SEQUENCES) as u32, (row % SEQUENCES) as u32);
    let seed = seed.wrapping_mul(SEQUENCES as u32).wrapping_add(sequence);
    let draw = |dimension: usize| f64::from(sobol_burley::sample(index, dimension as u32, seed));
    let point = |is_from_b: &dyn Fn(usize) -> bool| -> Vec<f64> {
        (0..inputs).map(|input| draw(2 * input + usize::from(is_from_b(input)))).collect()
    };
    let mixed = (0..inputs).map(|taken| point(&|input| input == taken));
    [point(&|_| false), point(&|_| true)].into_iter().chain(mixed).collect()
}

/// `rows` has the measures of [`points`] for each row from 0, and as many rows from each sequence.
pub fn estimate(rows: &[Vec<Twice>]) -> Indices {
    let mean = rows.iter().flat_map(|row| row[..2].as_flattened()).sum::<f64>() / (4 * rows.len()) as f64;
    let by_sequence = |term: &dyn Fn(&[Twice]) -> f64| {
        let mut means = [0.0; SEQUENCES];
        for (at, row) in rows.iter().enumerate() {
            means[at % SEQUENCES] += term(row) / (rows.len() / SEQUENCES) as f64;
        }
        means
    };
    let half_square = |a: Twice, b: Twice| product(minus(a, b), minus(a, b)) / 2.0;
    let variances = by_sequence(&|row| half_square(row[0], row[1]));
    let index = |mixed: usize| Index {
        first_order: share(by_sequence(&|row| product(minus(row[1], [mean; 2]), minus(row[mixed], row[0]))), variances),
        total: share(by_sequence(&|row| half_square(row[0], row[mixed])), variances),
    };
    let (variance, margin) = ratio(variances, [1.0; SEQUENCES]);
    // Shares of a variance that is barely above its own doubt would mean nothing.
    let inputs = (variance > 2.0 * margin).then(|| (2..rows[0].len()).map(index).collect());
    Indices { mean, deviation: variance.max(0.0).sqrt(), inputs }
}

fn minus(a: Twice, b: Twice) -> Twice {
    [a[0] - b[0], a[1] - b[1]]
}

fn product(a: Twice, b: Twice) -> f64 {
    (a[0] * b[1]).midpoint(a[1] * b[0])
}

fn share(parts: [f64; SEQUENCES], wholes: [f64; SEQUENCES]) -> Estimate {
    let (value, margin) = ratio(parts, wholes);
    let [value, low, high] = [value, value - margin, value + margin].map(|share| share.clamp(0.0, 1.0));
    Estimate { value, low, high }
}

/// The ratio of two sums and its 95% margin, by the delta method.
fn ratio(parts: [f64; SEQUENCES], wholes: [f64; SEQUENCES]) -> (f64, f64) {
    let (count, sum) = (SEQUENCES as f64, wholes.iter().sum::<f64>());
    let value = parts.iter().sum::<f64>() / sum;
    let squares: f64 = parts.iter().zip(wholes).map(|(part, whole)| (part - value * whole).powi(2)).sum();
    let student = StudentsT::new(0.0, 1.0, count - 1.0).expect("there are several sequences");
    let errors = student.inverse_cdf(1.0 - Confidence::USUAL.risk() / 2.0);
    (value, errors * (squares * count / (count - 1.0)).sqrt() / sum)
}

#[cfg(test)]
mod tests {
    use std::f64::consts::PI;

    use rand::{RngExt, SeedableRng};
    use rand_xoshiro::Xoshiro256PlusPlus;

    use super::*;

    /// Ishigami's function with a = 7 and b = 0.1: first-order and total indices.
    const EXACT: [[f64; 2]; 3] = [[0.313905, 0.557589], [0.442411, 0.442411], [0.0, 0.243684]];

    fn ishigami(point: &[f64]) -> f64 {
        let [x, y, z] = [0, 1, 2].map(|input| (2.0 * point[input] - 1.0) * PI);
        x.sin() + 7.0 * y.sin().powi(2) + 0.1 * z.powi(4) * x.sin()
    }

    fn study(function: fn(&[f64]) -> f64, rows: usize, noise: f64, seed: u32) -> Indices {
        let mut dice = Xoshiro256PlusPlus::seed_from_u64(seed.into());
        let mut measure = |point: &Vec<f64>| [(); 2].map(|()| function(point) + noise * dice.random_range(-1.0..1.0));
        estimate(&(0..rows).map(|row| points(row, 3, seed).iter().map(&mut measure).collect()).collect::<Vec<_>>())
    }

    fn against_exact(indices: Indices) -> impl Iterator<Item = (Estimate, f64)> {
        indices
            .inputs
            .unwrap()
            .into_iter()
            .zip(EXACT)
            .flat_map(|(it, exact)| [it.first_order, it.total].into_iter().zip(exact))
    }

    #[test]
    fn the_ishigami_indices_are_found_even_under_noise_as_large_as_the_signal() {
        for (noise, tolerance) in [(0.0, 0.005), (6.0, 0.025)] {
            let indices = study(ishigami, 65_536, noise, 1);
            assert!((indices.mean - 3.5).abs() < 0.02 && (indices.deviation - 3.7208).abs() < 0.04, "{indices:?}");
            for (found, exact) in against_exact(indices) {
                assert!((found.value - exact).abs() < tolerance, "noise {noise}: {found:?} against {exact}");
            }
        }
    }

    #[test]
    fn intervals_hold_the_exact_indices_about_19_times_in_20() {
        let pairs = (0..300).flat_map(|seed| against_exact(study(ishigami, 1024, 1.0, seed)));
        // An index of 0 lies on the edge, where an interval can miss on one side only.
        let inside: Vec<_> = pairs.filter(|&(_, exact)| exact > 0.0).collect();
        let held = inside.iter().filter(|(found, exact)| (found.low..=found.high).contains(exact)).count();
        let coverage = held as f64 / inside.len() as f64;
        assert!((0.93..=0.97).contains(&coverage), "{coverage}");
    }

    #[test]
    fn mere_noise_has_no_indices() {
        assert!((0..20).all(|seed| study(|_| 2.0, 1024, 1.0, seed).inputs.is_none()));
        assert!(study(|_| 2.0, 1024, 0.0, 1).inputs.is_none());
    }
}
