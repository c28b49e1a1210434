//! A scenario that is ready to play.

use std::collections::HashSet;
use std::sync::Arc;

use indexmap::IndexMap;

use super::draft::Draft;
use super::error::ScenarioError;
use super::node::to_toml;
use super::path;
use crate::dials::{Monster, Region, Setting, Settings, limits};

/// A scenario with every default filled in and every value and name checked. Its fields are those of [`Settings`].
#[derive(Clone, Debug)]
pub struct Scenario {
    pub(super) settings: Settings,
    /// The same values, for whatever goes through all the dials.
    pub(super) tree: Arc<Setting>,
    pub(super) draft: Draft,
    /// `[land]` as a region, for a scenario that has none.
    pub(super) whole_land: Region,
    /// The folded names of the params that some formula uses.
    pub(super) used_params: HashSet<String>,
    /// All its monsters and their part of the tree, if some were left out for being in no encounter.
    pub(super) every_monster: Option<Arc<(IndexMap<String, Monster>, Setting)>>,
}

impl Scenario {
    pub fn draft(&self) -> &Draft {
        &self.draft
    }

    /// The monsters of its bestiaries, those of the last first.
    #[cfg(feature = "report")]
    pub fn bestiary(&self) -> impl Iterator<Item = (&String, &super::bestiary::Entry)> {
        self.draft.bestiaries.iter().rev().flat_map(|(_, bestiary)| &bestiary.entries)
    }

    /// The same with the monsters that are not in play, which a designer may still be at work on. It is not for playing.
    #[cfg(feature = "report")]
    pub fn with_every_monster(&self) -> Scenario {
        let mut scenario = self.clone();
        if let Some((monsters, tree)) = self.every_monster.as_deref().cloned() {
            (scenario.settings.monsters, scenario.tree_mut()["monsters"]) = (monsters, tree);
        }
        scenario
    }

    /// Whether a file or a change writes the value at these keys.
    #[cfg(feature = "report")]
    pub fn is_written(&self, keys: &[String]) -> bool {
        self.draft.written(keys).is_some()
    }

    pub fn with_seed(&self, seed: u64) -> Scenario {
        let mut scenario = self.with_count("seed", seed);
        scenario.settings.seed = seed;
        scenario
    }

    /// `runs` is brought within its limits.
    pub fn with_runs(&self, runs: u64) -> Scenario {
        let runs = runs.clamp(1, limits::RUNS.unsigned_abs());
        let mut scenario = self.with_count("runs", runs);
        scenario.settings.runs = runs;
        scenario
    }

    /// Nothing depends on the seed or the runs, so there is no need to resolve again.
    fn with_count(&self, key: &str, count: u64) -> Scenario {
        let mut scenario = self.clone();
        scenario.draft.set(&format!("{key}={count}")).expect("the key is a dial's");
        scenario.tree_mut()[key] = Setting::Whole(count.into());
        scenario
    }

    pub(super) fn tree_mut(&mut self) -> &mut IndexMap<String, Setting> {
        Arc::make_mut(&mut self.tree).entries_mut()
    }

    /// An error that points at a key, such as `["targets", "survival"]`, or as near to it as is written.
    pub fn error_at(&self, keys: &[&str], cause: impl Into<String>) -> ScenarioError {
        let error = ScenarioError::new(&self.draft.origin_of(keys), cause).or_in(self.draft.source());
        keys.iter().rev().fold(error, |error, key| error.within(key))
    }

    /// Whether the number at this path is written with a percent sign.
    pub fn is_percentage(&self, keys: &[&str]) -> bool {
        matches!(keys.iter().fold(&*self.tree, |table, key| table.get(key)), Setting::Percent(_))
    }

    /// A path in backticks for a warning, and where it is written.
    pub(super) fn located(&self, keys: &[&str]) -> String {
        let place = self.draft.origin_of(keys).place().map(|place| format!(" ({place})"));
        format!("`{}`{}", path::join(keys), place.unwrap_or_default())
    }

    pub(super) fn require(&self, holds: bool, keys: &[&str], cause: &str) -> Result<(), ScenarioError> {
        if holds { Ok(()) } else { Err(self.error_at(keys, cause)) }
    }
}

impl PartialEq for Scenario {
    fn eq(&self, other: &Scenario) -> bool {
        // Maps compare equal in any order, and the order of members and monsters matters.
        let in_order = |scenario: &Scenario| to_toml(&scenario.tree).map(|tree| tree.to_string());
        self.settings == other.settings && in_order(self) == in_order(other)
    }
}

impl std::ops::Deref for Scenario {
    type Target = Settings;

    fn deref(&self) -> &Settings {
        &self.settings
    }
}
