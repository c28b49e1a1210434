//! Where a valid scenario will mislead its designer.

mod actions;
mod ceilings;
mod defenses;
mod dials;
mod hopeless;
mod journey;
mod metrics;
mod monsters;
mod notation;
mod party;
mod reach;
mod rules;
mod warning;

use warning::Warning;

use super::resolved::Scenario;

impl Scenario {
    pub fn warnings(&self) -> Vec<Warning> {
        self.warnings_by_kind().concat()
    }

    /// The same for people to read, less those that are no news: all of one kind make one warning, with a line for each.
    pub fn folded_warnings(&self, is_news: impl Fn(&Warning) -> bool) -> Vec<String> {
        let kinds = self.warnings_by_kind().into_iter();
        kinds.filter_map(|kind| warning::folded(&kind.into_iter().filter(&is_news).collect::<Vec<_>>())).collect()
    }

    fn warnings_by_kind(&self) -> Vec<Vec<Warning>> {
        let dials = self.changed_dials();
        vec![
            self.newcomers(),
            self.idle_dials(&dials),
            notation::doubtful_dice(&dials),
            self.flat_sheets(),
            self.missing_sources(),
            self.perishable_supplies(),
            self.unmet_encounters(),
            self.unreached_places(),
            self.doubtful_money(),
            self.idle_params(),
            self.idle_rules(),
            self.narrow_rules(),
            self.idle_actions(),
            self.idle_defenses(),
            self.idle_likenesses(),
            self.bare_ongoing_types(),
            self.idle_conditions(&dials),
            self.hopeless_fights(),
            self.party_metrics(),
            self.ceilings(&dials),
            self.second_d20s(),
            self.not_modelled(),
        ]
    }
}
