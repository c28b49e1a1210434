//! Defenses and conditions that nothing calls on.

use std::collections::BTreeSet;

use itertools::Itertools;

use super::warning::{Warning, listed, warning};
use crate::dials::{Condition, RULED_CONDITIONS};
use crate::scenario::creatures::{Deed, Fighter};
use crate::scenario::error::nearest;
use crate::scenario::listing::Dial;
use crate::scenario::resolved::Scenario;

impl Scenario {
    /// Only those that the designer wrote: a bestiary's monster has many that most parties never test.
    pub(super) fn idle_defenses(&self) -> Vec<Warning> {
        let fighters = self.fighters();
        let deeds = fighters.iter().flat_map(Fighter::deeds).collect_vec();
        let in_play = self.conditions_in_play();
        let ongoing = in_play.iter().filter_map(|name| self.conditions.get(name)?.ongoing_type.as_deref());
        // The types of damage that can reach a side, at all or by a save.
        let dealt_to = |at_members: bool, by_a_save: bool| {
            let has_a_save = |deed: &Deed| deed.attack.strikes().any(|strike| strike.save.is_some());
            let aimed =
                deeds.iter().filter(|deed| deed.is_at_members() == at_members && (!by_a_save || has_a_save(deed)));
            let of_deeds = aimed.flat_map(|deed| deed.damage()).flat_map(|(_, types)| types);
            of_deeds.chain(ongoing.clone().filter(|_| !by_a_save)).collect::<BTreeSet<_>>()
        };
        let dealt = [false, true].map(|at_members| [false, true].map(|by_a_save| dealt_to(at_members, by_a_save)));
        let of_conditions = self.conditions.keys().flat_map(|name| self.names_of(name)).collect_vec();
        let mut warnings = Vec::new();
        for fighter in &fighters {
            let side = if fighter.is_member { "member" } else { "monster" };
            let (creature, none) = (fighter.creature, Vec::new());
            for (key, names) in [
                ("resist", &creature.resist),
                ("vulnerable", &creature.vulnerable),
                ("immune", &creature.immune),
                ("save_advantage", &creature.save_advantage),
                ("regenerate_unless", &creature.regenerate_unless),
                ("absorb", &creature.absorb),
                ("stays_up.unless", creature.stays_up.as_ref().map_or(&none, |stays_up| &stays_up.unless)),
            ] {
                let keys = fighter.keys().into_iter().chain(key.split('.')).collect_vec();
                let is_of_saves = key == "save_advantage";
                let takes_conditions = is_of_saves || key == "immune";
                let dealt = &dealt[usize::from(fighter.is_member)][usize::from(is_of_saves)];
                let is_condition = |name: &String| of_conditions.contains(&name.as_str());
                let is_idle =
                    |name: &&String| !(dealt.contains(name.as_str()) || takes_conditions && is_condition(name));
                let idle = names.iter().filter(is_idle).collect_vec();
                if idle.is_empty() || self.draft.written(&keys).is_none() {
                    continue;
                }
                let conditions = of_conditions.iter().copied().filter(|_| takes_conditions);
                let known = dealt.iter().copied().chain(conditions).collect_vec();
                let remedy = match idle.iter().find_map(|name| nearest(name, known.iter().copied())) {
                    _ if idle.iter().any(|name| self.conditions.contains_key(*name)) => {
                        "A condition belongs in `immune`".to_owned()
                    }
                    Some(near) => format!("If you meant `{near}`, write that"),
                    None if is_of_saves => "List conditions, or types of damage that come with a `save`".to_owned(),
                    None => "Give an attack that `type`, or a member that `damage_type`".to_owned(),
                };
                let how = if is_of_saves { " by a save" } else { "" };
                let problem =
                    format!("{} names {}, which nothing deals to a {side}{how}", self.located(&keys), listed(&idle));
                warnings.push(warning(problem, remedy));
            }
        }
        warnings
    }

    /// A name in `counts_as` that is no condition's and that nobody lists is likely misspelt.
    pub(super) fn idle_likenesses(&self) -> Vec<Warning> {
        let fighters = self.fighters();
        let lists = fighters.iter().flat_map(|it| [&it.creature.immune, &it.creature.save_advantage]);
        let known = lists.flatten().chain(self.conditions.keys()).map(String::as_str).collect_vec();
        let warn = |(name, condition): (&String, &Condition)| {
            let keys = ["conditions", name, "counts_as"];
            self.draft.written(&keys)?;
            let idle = condition.counts_as.iter().filter(|other| !known.contains(&other.as_str())).collect_vec();
            let remedy = match nearest(idle.first()?, known.iter().copied()) {
                Some(near) => format!("If you meant `{near}`, write that"),
                None => "Add it to one of those, or remove it".to_owned(),
            };
            let (place, idle) = (self.located(&keys), listed(&idle));
            Some(warning(format!("{place} names {idle}, which no `immune` or `save_advantage` lists"), remedy))
        };
        self.conditions.iter().filter_map(warn).collect()
    }

    pub(super) fn bare_ongoing_types(&self) -> Vec<Warning> {
        let bare =
            self.conditions.iter().filter(|(_, it)| it.ongoing_type.is_some() && it.ongoing.constant() == Some(0));
        let written = bare.map(|(name, _)| ["conditions", name, "ongoing_type"]);
        let places = written.filter(|keys| self.draft.written(keys).is_some()).map(|keys| self.located(&keys));
        places
            .map(|place| warning(format!("{place} has no effect without an `ongoing` beside it"), "Add one"))
            .collect()
    }

    pub(super) fn idle_conditions(&self, changed: &[Dial]) -> Vec<Warning> {
        let given = self.conditions_in_play();
        let of_conditions =
            changed.iter().filter(|dial| dial.keys[0] == "conditions" && !given.contains(&dial.keys[1]));
        let idle = of_conditions.unique_by(|dial| &dial.keys[1]).collect_vec();
        fn keys(dial: &Dial) -> Vec<&str> {
            dial.keys.iter().map(String::as_str).collect()
        }
        // One `conditions.*` changes them all, and gets one warning.
        let place = |dial: &Dial| self.draft.origin_of(&keys(dial)).place();
        let warn = |dials: &[&Dial]| {
            let (name, names) = (&dials[0].keys[1], dials.iter().map(|dial| &dial.keys[1]).collect_vec());
            let module = RULED_CONDITIONS.iter().find(|(ruled, _)| *ruled == name.as_str()).map(|(_, it)| it.key());
            let remedy = match (module, nearest(name, given.iter().map(String::as_str))) {
                (Some(module), _) => format!("To play the rule that gives it, set `{module}.enabled = true`"),
                (_, Some(near)) => format!("If you meant `{near}`, write that"),
                _ => "Name it as the `condition` of an attack, an action, a trial or a house rule".to_owned(),
            };
            let first = self.located(&keys(dials[0]));
            warning(format!("{first} has no effect, since nothing gives {}", listed(&names)), remedy)
        };
        idle.chunk_by(|a, b| place(a) == place(b)).map(warn).collect()
    }
}
