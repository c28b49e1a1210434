//! Healing, house rules and their effects.

use super::narrator::Narrator;
use super::words::{gain, is_plain, result, rolled};
use crate::dials::Moment;
use crate::state::{Healing, Rolled};

impl Narrator<'_> {
    pub(super) fn house_rule(&mut self, name: &str, at: &str, member: &str) {
        let is_of_a_fight = [Moment::BeforeFight, Moment::Round, Moment::AfterFight].iter().any(|it| it.name() == at);
        self.occasion(if is_of_a_fight { self.depth } else { 1 }, format!("House rule {name}, for {member}"));
    }

    /// `by` is what really changed, which a floor or a ceiling may have cut.
    pub(super) fn changes(&mut self, what: &str, roll: &Rolled, by: f64) {
        let dice =
            if is_plain(roll) && by == f64::from(roll.total) { String::new() } else { format!(" ({})", rolled(roll)) };
        self.page.current = self.action_line.unwrap_or(self.page.current);
        self.page.then(";", format!("{what} {by:+}{dice}"));
    }

    /// Everyone's breath goes on one line, and so does everyone's night.
    pub(super) fn heals(
        &mut self,
        member: &str,
        by: Healing,
        (roll, color): (&Rolled, Option<&str>),
        [regained, blood]: [i32; 2],
    ) {
        let color = color.unwrap_or(self.scenario.blood_word());
        let gain = gain(roll, regained, blood);
        let (depth, occasion) = match by {
            Healing::Breath => (2, "Breath"),
            Healing::Night => (1, "Night"),
            Healing::Effect => return self.page.then(";", format!("heals {member} {} {color}, {gain}", rolled(roll))),
            Healing::Action | Healing::Regeneration | Healing::Absorption => {
                return self.regains(member, by, (roll, color), [regained, blood]);
            }
        };
        (self.depth, self.in_effects) = (depth, false);
        let dice = if is_plain(roll) { String::new() } else { format!(" {},", result(roll)) };
        let topic = format!("{occasion}, {} {color}:", roll.formula.trim());
        self.page.under(depth, &topic, ";", format!("{member}{dice} {gain}"));
    }
}
