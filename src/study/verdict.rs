//! Whether a difference is more than luck.

use serde::Serialize;

use crate::stats::{Confidence, Difference};

/// Ordered from the most to the least worth reading.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Verdict {
    /// Too large to be luck, even allowing for how many differences were looked at.
    Clear,
    Noise,
    /// Every expedition played gave the same figure on both sides.
    Unmoved,
    /// One side had nobody to measure.
    Missing,
}

impl Verdict {
    /// Of `looked_at` differences that are all luck, any is called clear in at most 1 study of 20.
    pub fn of(difference: Option<&Difference>, looked_at: usize) -> Verdict {
        match difference {
            None => Verdict::Missing,
            Some(difference) if difference.is_unmoved() => Verdict::Unmoved,
            Some(difference) if difference.is_clear(Confidence::USUAL.shared_by(looked_at)) => Verdict::Clear,
            Some(_) => Verdict::Noise,
        }
    }

    pub fn word(self) -> &'static str {
        match self {
            Verdict::Clear => "clear",
            Verdict::Noise => "noise",
            Verdict::Unmoved => "unmoved",
            Verdict::Missing => "missing",
        }
    }
}
