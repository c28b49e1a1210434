//! A Monte Carlo balance simulator for tabletop survival rules.

// Each module imports only from those listed before it; `tests/it/layers.rs` holds that.
#[allow(unsafe_code)]
mod lanes;

mod dice;

mod formula;

mod stats;

mod dials;

mod scenario;

mod plan;

mod state;

mod rules;

mod metrics;

mod engine;

mod study;

mod report;

#[cfg(feature = "report")]
mod workbench;

mod cli;

mod library;

#[doc(hidden)]
pub use cli::main;
#[doc(hidden)]
pub use library::bench;
pub use library::{Error, Results, Scenario};
pub use stats::Estimate;
