//! How sure an interval is, and how many standard errors that takes.

use std::f64::consts::SQRT_2;

use statrs::distribution::{ContinuousCDF, StudentsT};
use statrs::function::erf::{erfc, erfc_inv};

/// From this many expeditions on, Student's t is within 1% of the normal curve, and far slower to work out.
const MANY: f64 = 200.0;

/// A two-sided confidence level.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Confidence {
    risk: f64,
}

impl Confidence {
    /// 95%, the level of every interval that is not corrected.
    pub const USUAL: Confidence = Confidence::with_risk(0.05);

    /// Intervals that miss the truth with this chance, which is above 0 and below 1.
    pub const fn with_risk(risk: f64) -> Confidence {
        Confidence { risk }
    }

    /// The level at which `count` intervals all hold at once with this confidence, however they depend on each other
    /// (Bonferroni).
    pub fn shared_by(self, count: usize) -> Confidence {
        Confidence { risk: self.risk / count.max(1) as f64 }
    }

    /// The chance of a miss.
    pub fn risk(self) -> f64 {
        self.risk
    }

    /// Standard errors to each side: 1.96 at 95%.
    pub fn z(self) -> f64 {
        SQRT_2 * erfc_inv(self.risk)
    }

    /// The same, where the standard error is itself read from only `size` expeditions.
    pub(super) fn t(self, size: f64) -> f64 {
        student(size).map_or_else(|| self.z(), |student| -student.inverse_cdf(self.risk / 2.0))
    }
}

/// The risk at which [`Confidence::z`] is `errors`.
pub(super) fn risk_of_z(errors: f64) -> f64 {
    erfc(errors / SQRT_2)
}

/// The risk at which [`Confidence::t`] is `errors`.
pub(super) fn risk_of_t(errors: f64, size: f64) -> f64 {
    student(size).map_or_else(|| risk_of_z(errors), |student| 2.0 * student.sf(errors))
}

/// Student's t, stretched by Bessel's correction since our variances divide by `size` and not by one less.
fn student(size: f64) -> Option<StudentsT> {
    let size = size.max(2.0);
    StudentsT::new(0.0, (size / (size - 1.0)).sqrt(), size - 1.0).ok().filter(|_| size < MANY)
}
