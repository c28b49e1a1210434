//! One metric's value and interval, with the expedition as the sampling unit.

use super::{Confidence, Estimate, Scale, Shape, Tally, moments};

/// All that an interval needs to know of a sample.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Mean {
    pub value: f64,
    /// The standard error, by the delta method. It is 0 when every expedition agreed.
    pub error: f64,
    /// How many expeditions it rests on: `runs` for a plain mean, and fewer for a mean over fights or the living.
    pub size: f64,
    pub shape: Shape,
}

impl Mean {
    /// `None` for a mean over nobody.
    pub fn of(tally: &Tally, scale: Scale) -> Option<Mean> {
        (tally.d > 0).then(|| Mean {
            value: tally.n as f64 / (tally.d as f64 * f64::from(scale.divisor)),
            error: moments::variance(tally, scale.divisor).sqrt(),
            size: moments::size(tally),
            shape: scale.shape,
        })
    }

    /// A score interval, widened where need be to allow for a kind of expedition that has not come up yet.
    pub fn estimate(&self, confidence: Confidence) -> Estimate {
        let z = confidence.z();
        let (down, up) = self.score_arms(if self.shape == Shape::Share { z } else { confidence.t(self.size) });

        let (least, most) = self.shape.bounds();
        let floor = |bound: Option<f64>| match (bound, most) {
            // Wilson's bound on how common something can be that `size` expeditions never showed.
            (Some(bound), Some(_)) => z * z / (self.size + z * z) * (bound - self.value).abs(),
            _ => z * z * self.one_flip(self.error),
        };
        let low = (self.value - down.max(floor(least))).max(least.unwrap_or(f64::MIN));
        let high = (self.value + up.max(floor(most))).min(most.unwrap_or(f64::MAX));
        Estimate::new(self.value, low, high)
    }

    /// How far one odd expedition is taken to move this mean, or a difference from it, whose standard error is `error`.
    ///
    /// It may cross the metric's whole range. Lacking a range, it differs by the figure's own size, but by no more
    /// than all the variation seen, if any was.
    pub(super) fn one_flip(&self, error: f64) -> f64 {
        let guess = self.value.abs().max(1.0) / self.size;
        match self.shape.bounds() {
            _ if self.shape == Shape::Constant => 0.0,
            (Some(least), Some(most)) => (most - least) / self.size,
            _ if error > 0.0 => guess.min(error),
            _ => guess,
        }
    }

    /// How far down and up a true mean may lie and still be within `errors` of its own standard errors from ours.
    ///
    /// The variance is taken to shrink toward the bounds as that of a share or a count does. For a share of
    /// expeditions that gives Wilson's interval, and for other shares Wilson's at the effective sample size.
    fn score_arms(&self, errors: f64) -> (f64, f64) {
        let spread = errors * self.error * errors * self.error;
        if spread == 0.0 {
            return (0.0, 0.0);
        }
        // An arm δ solves δ² = spread · (1 + δ·below) · (1 − δ·above).
        let nearness = |bound: Option<f64>| bound.map_or(0.0, |bound| (bound - self.value).abs().max(1e-18).recip());
        let (least, most) = self.shape.bounds();
        let (below, above) = (nearness(least), nearness(most));
        let curve = 1.0 + spread * below * above;
        let shift = spread * (below - above) / (2.0 * curve);
        let half = (shift * shift + spread / curve).sqrt();
        (half - shift, half + shift)
    }
}

impl Shape {
    /// The least and the most that the metric can be.
    pub fn bounds(self) -> (Option<f64>, Option<f64>) {
        match self {
            Shape::Share => (Some(0.0), Some(1.0)),
            Shape::Amount { most } => (Some(0.0), most.map(f64::from)),
            Shape::Signed | Shape::Constant => (None, None),
        }
    }
}
