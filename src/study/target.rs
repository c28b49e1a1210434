//! Whether a figure lies where it should.

use serde::Serialize;

use crate::dials::Target;
use crate::stats::Estimate;

/// Ordered from best to worst, so that the greatest of several speaks for them all.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Standing {
    /// The whole interval is inside the target.
    Met,
    /// The interval straddles an end of the target.
    Inconclusive,
    /// The whole interval is outside, or there was nobody to measure.
    Missed,
}

impl Standing {
    /// A target includes its ends.
    pub fn of(estimate: Option<Estimate>, target: &Target) -> Standing {
        let (min, max) = (target.min.unwrap_or(f64::MIN), target.max.unwrap_or(f64::MAX));
        match estimate {
            Some(Estimate { low, high, .. }) if min <= low && high <= max => Standing::Met,
            Some(Estimate { low, high, .. }) if min <= high && low <= max => Standing::Inconclusive,
            _ => Standing::Missed,
        }
    }

    pub fn word(self) -> &'static str {
        match self {
            Standing::Met => "met",
            Standing::Inconclusive => "inconclusive",
            Standing::Missed => "missed",
        }
    }
}

#[cfg(test)]
mod tests {
    use super::Standing::*;
    use super::*;

    #[test]
    fn the_whole_interval_decides() {
        let standing = |low: f64, high: f64, min, max| {
            Standing::of(Some(Estimate { value: low, low, high }), &Target { min, max })
        };
        assert_eq!(standing(0.6, 0.75, Some(0.6), Some(0.75)), Met);
        assert_eq!(standing(0.7, 0.76, Some(0.6), Some(0.75)), Inconclusive);
        assert_eq!(standing(0.5, 0.8, Some(0.6), Some(0.75)), Inconclusive);
        assert_eq!(standing(0.76, 0.8, Some(0.6), Some(0.75)), Missed);
        assert_eq!(standing(0.76, 0.8, Some(0.6), None), Met);
        assert_eq!(standing(-3.0, -2.0, None, Some(0.0)), Met);
        assert_eq!(standing(0.4, 0.5, Some(0.6), None), Missed);
        assert_eq!(Standing::of(None, &Target { min: None, max: Some(1.0) }), Missed);
    }
}
