//! The public library. Whatever is exported here must keep working in every later release, so it is little.

#[doc(hidden)]
pub mod bench;

use std::path::Path;

use crate::engine::Driver;
use crate::scenario::{self, Draft};
use crate::stats::Estimate;
use crate::study::run::{self, Outcome};

/// A scenario that has been read and checked.
#[derive(Clone, Debug)]
pub struct Scenario(scenario::Scenario);

/// Everything measured in a run. Metrics are named as on the command line.
#[derive(Clone, Debug)]
pub struct Results(Outcome);

/// Something wrong with a scenario or a request. Its text says where, why, and what to try.
#[derive(Clone, Debug, thiserror::Error)]
#[error("{0}")]
pub struct Error(String);

fn error(cause: impl ToString) -> Error {
    Error(cause.to_string())
}

impl Scenario {
    /// Reads a scenario file, with whatever it extends and its bestiaries.
    pub fn load(path: impl AsRef<Path>) -> Result<Scenario, Error> {
        Draft::load(path.as_ref()).and_then(|draft| draft.resolve()).map(Scenario).map_err(error)
    }

    /// Reads a scenario from text.
    pub fn from_toml(text: &str) -> Result<Scenario, Error> {
        Draft::from_text("scenario", text).and_then(|draft| draft.resolve()).map(Scenario).map_err(error)
    }

    /// The same scenario with one change, written as for `--set`: `tint.night=1d6`.
    pub fn set(&self, change: &str) -> Result<Scenario, Error> {
        self.0.with([change]).map(Scenario).map_err(error)
    }

    /// Ways in which this scenario, though valid, may mislead.
    pub fn warnings(&self) -> Vec<String> {
        self.0.warnings().iter().map(ToString::to_string).collect()
    }

    /// Plays `runs` expeditions on the current rayon pool. A count outside 1 to 10¹² is brought within those limits.
    pub fn run(&self, runs: u64) -> Results {
        Results(run::run(&Driver::default(), &self.0.with_runs(runs)).expect("nobody else can cancel this driver"))
    }
}

impl Results {
    /// A metric's final value; `None` if there is no such metric, or it is a mean over nobody.
    pub fn metric(&self, name: &str) -> Option<Estimate> {
        self.0.get(name)?.estimate
    }

    /// Every metric, in the order of reports.
    pub fn metrics(&self) -> impl Iterator<Item = (&str, Option<Estimate>)> {
        self.0.metrics.iter().map(|measured| (measured.metric.name.as_str(), measured.estimate))
    }

    /// A metric's value at the end of every day from 0; `None` if it has no curve.
    pub fn curve(&self, name: &str) -> Option<&[Option<Estimate>]> {
        self.0.get(name).map(|measured| &measured.curve[..]).filter(|curve| !curve.is_empty())
    }

    /// A signature of the results, the same on every machine for the same scenario, seed and runs.
    pub fn digest(&self) -> &str {
        &self.0.digest
    }

    /// A warning for each ceiling that some expedition reached.
    pub fn warnings(&self) -> &[String] {
        &self.0.ceilings
    }
}
