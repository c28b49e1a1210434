//! What studies and reports know about a metric.

use serde::{Deserialize, Serialize};

use crate::stats::Scale;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Metric {
    /// As users type it: `survival`, `pool.kobold`, `member.pim.blood`.
    pub name: String,
    /// A phrase for tables and the manual.
    pub meaning: String,
    pub unit: Unit,
    pub scale: Scale,
    /// It has a value for the end of every day from 0.
    pub has_curve: bool,
    /// It counts only the living, so survival belongs beside it.
    pub of_survivors: bool,
    /// It belongs to one member or one encounter, so short summaries leave it out.
    pub is_breakdown: bool,
    /// It is one of the designer's own `[metrics]`.
    pub is_custom: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Unit {
    /// From 0 to 1; people read it as a percentage.
    Share,
    Days,
    Fights,
    Rounds,
    Blood,
    Points,
    Ranks,
    Gold,
    Rations,
    Miles,
    Plain,
}
