//! How a creature's turn opens and closes.

use super::narrator::Narrator;
use super::words::{gain, rolled};
use crate::report::figures::listed;
use crate::state::{Healing, Relief, Rolled};

impl<'a> Narrator<'a> {
    pub(super) fn ongoing(&mut self, who: &str, condition: &str, roll: &Rolled) {
        self.step(format!("{who} is {condition}"));
        self.page.then(".", format!("Damage {}", rolled(roll)));
    }

    /// Hit points from an action, regeneration or absorption. `unit` is what they are called.
    pub(super) fn regains(&mut self, who: &str, by: Healing, (roll, unit): (&Rolled, &str), [regained, now]: [i32; 2]) {
        let amount = format!("{} {unit}, {}", rolled(roll), gain(roll, regained, now));
        if by == Healing::Absorption {
            self.page.then(";", format!("{who} absorbs {} ({})", roll.total, gain(roll, regained, now)));
        } else if by != Healing::Regeneration {
            self.befalls(format!("{who} heals {amount}"));
        } else if regained > 0 || !roll.dice.is_empty() {
            self.step(format!("{who} regenerates {amount}"));
        }
    }

    pub(super) fn scorched(&mut self, who: &str) {
        let (party, monsters) = (&self.scenario.party, &self.scenario.monsters);
        let find = |name: &str| party.get(name).map(|it| &it.creature).or(monsters.get(name).map(|it| &it.creature));
        // Copies are numbered after a space.
        let creature = find(who).or_else(|| find(who.rsplit_once(' ')?.0));
        let types = creature.map(|it| it.regenerate_unless.join(" or ")).unwrap_or_default();
        self.step(format!("{who} has taken {types} damage, and does not regenerate"));
    }

    pub(super) fn cannot_heal(&mut self, who: &str, conditions: &[String]) {
        let text = format!("{who} is {}, and cannot heal", listed(conditions.iter().map(String::as_str)));
        if self.in_effects { self.page.then(";", text) } else { self.page.line(self.depth + 1, text) }
    }

    pub(super) fn recharges(&mut self, who: &str, action: &str, success: bool) {
        self.step(format!("{who}'s {action} is {}", if success { "ready again" } else { "not ready yet" }));
    }

    /// Nausea lasts for a day, and is told once, as it comes on.
    pub(super) fn cannot_act(&mut self, who: &str, conditions: &[String]) {
        if conditions != ["nauseated"] {
            self.step(format!("{who} is {}, and loses the turn", listed(conditions.iter().map(String::as_str))));
        }
    }

    pub(super) fn lifts(&mut self, who: &'a str, condition: &'a str, by: Relief, lingers: bool) {
        if lingers {
            return self.step(format!("{who} is still {condition} from before the fight"));
        }
        match by {
            Relief::Time => self.step(format!("{who} is no longer {condition}: it has worn off")),
            Relief::Release => self.step(format!("{who} is let go, and no longer {condition}")),
            Relief::Save | Relief::Waking | Relief::Falling => self.page.then(";", format!("no longer {condition}")),
        }
        self.condition_told = Some((who, condition, false));
    }
}
