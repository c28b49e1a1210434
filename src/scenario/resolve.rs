//! From a draft to a scenario.

use std::path::Path;

use super::check;
use super::draft::Draft;
use super::error::ScenarioError;
use super::resolved::Scenario;
use crate::dials::{FromSetting, Settings};

impl Draft {
    pub fn resolve(&self) -> Result<Scenario, ScenarioError> {
        let layered = self.layered()?;
        let (tree, mentions) = check::everything(&layered, self.title()).map_err(|error| error.or_in(self.source()))?;
        let settings = Settings::from_setting(&tree);
        let whole_land = settings.land.as_region();
        let (draft, used_params) = (self.clone(), mentions.params);
        let mut scenario =
            Scenario { settings, tree: tree.into(), draft, whole_land, used_params, every_monster: None };
        scenario.settle(&mentions.pools)?;
        Ok(scenario)
    }
}

impl Scenario {
    /// A file, or else the built-in example, with changes from the command line.
    pub fn load(path: Option<&Path>, changes: &[impl AsRef<str>]) -> Result<Scenario, ScenarioError> {
        Draft::open(path, changes)?.resolve()
    }

    /// The same scenario with these `PATH=VALUE` changes.
    pub fn with(&self, changes: impl IntoIterator<Item: AsRef<str>>) -> Result<Scenario, ScenarioError> {
        self.draft.with(changes)?.resolve()
    }

    /// As [`Scenario::with`], for changes that were typed after a flag other than `--set`.
    pub fn with_from(
        &self,
        flag: &str,
        changes: impl IntoIterator<Item: AsRef<str>>,
    ) -> Result<Scenario, ScenarioError> {
        self.draft.with_from(flag, changes)?.resolve()
    }
}
