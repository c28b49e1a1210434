//! How many runs a study of many settings gives each one when nobody says.

use crate::scenario::Scenario;

/// Days of play in a whole study: 6 million months, which two cores get through in under a minute.
const DAYS: u64 = 180_000_000;

/// A short expedition costs more than its days suggest.
const SHORTEST: u64 = 30;

const FEWEST_RUNS: u64 = 200;

/// An even share for each of `plays` games, rounded down to one digit, and no more than the scenario's own `runs`.
pub fn runs_for_each(scenario: &Scenario, plays: usize) -> u64 {
    let share = (DAYS / u64::from(scenario.days).max(SHORTEST) / plays.max(1) as u64).max(FEWEST_RUNS);
    let round = 10u64.pow(share.ilog10());
    (share / round * round).min(scenario.runs)
}
