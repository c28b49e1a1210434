//! The dials that a baseline records, and those that have changed since.

use indexmap::IndexMap;
use itertools::Itertools;
use serde::Serialize;
use toml::Value;

use super::Baseline;
use crate::dials::Fallback;
use crate::scenario::{Dial, Scenario};

/// These change no expedition.
const UNPLAYED: [&str; 3] = ["name", "targets", "tolerance"];

/// A dial that is not as it was in the baseline.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Differing {
    pub path: String,
    pub was: String,
    pub now: String,
}

/// Every dial that differs from its default, and the names in each table whose order matters to play.
pub fn recorded(scenario: &Scenario) -> IndexMap<String, Value> {
    let orders = [
        ("party", scenario.party.keys().cloned().collect_vec()),
        ("trials", scenario.trials.keys().cloned().collect()),
        ("encounters", scenario.encounters.keys().cloned().collect()),
        ("house_rules", scenario.house_rules.keys().cloned().collect()),
    ];
    let orders =
        orders.into_iter().filter(|(_, names)| !names.is_empty()).map(|(table, names)| (table.into(), names.into()));
    let dials = scenario.changed_dials().into_iter().filter(|dial| !UNPLAYED.contains(&dial.keys[0].as_str()));
    orders.chain(dials.map(|dial| (dial.path, dial.value.unwrap_or_else(|| "none".into())))).collect()
}

pub fn differing(was: &Baseline, now: &Baseline, scenario: &Scenario) -> Vec<Differing> {
    let dials: IndexMap<_, _> = scenario.dials().into_iter().map(|dial| (dial.path.clone(), dial)).collect();
    let text = |side: &Baseline, path: &String| match (side.dials.get(path), dials.get(path)) {
        (Some(value), _) => Dial::text_of(Some(value)),
        // Such a default follows another dial, which may have moved since.
        (None, Some(dial)) if side == was && follows_another(dial) => "the default".into(),
        (None, dial) => Dial::text_of(dial.and_then(|dial| dial.default.as_ref())),
    };
    // What was played counts for these two, whether a file or a flag chose it.
    let paths =
        now.dials.keys().chain(was.dials.keys()).unique().filter(|path| !["runs", "seed"].contains(&path.as_str()));
    let played =
        [("seed", was.seed, now.seed)].map(|(path, was, now)| (path.to_owned(), was.to_string(), now.to_string()));
    let both = paths.map(|path| (path.clone(), text(was, path), text(now, path))).chain(played);
    both.filter(|(_, was, now)| was != now).map(|(path, was, now)| Differing { path, was, now }).collect()
}

fn follows_another(dial: &Dial) -> bool {
    let is_member_s_tactic = dial.keys[0] == "party" && dial.keys.get(2).is_some_and(|key| key == "tactics");
    is_member_s_tactic || matches!(dial.declaration.default, Fallback::Like(_) | Fallback::Derived(..))
}
