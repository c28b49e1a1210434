//! Checks that take more than one dial, and the last touches that make a scenario ready to plan.

use std::collections::{HashMap, HashSet};

use indexmap::IndexMap;
use itertools::Itertools;

use super::check::PoolMention;
use super::error::{ScenarioError, shortened};
use super::lookup::GENERAL;
use super::resolved::Scenario;
use crate::dials::{Effects, Tolerance, fold, limits};

type Verdict = Result<(), ScenarioError>;

impl Scenario {
    pub(super) fn settle(&mut self, pools: &[PoolMention]) -> Verdict {
        self.check_party()?;
        self.check_attacks()?;
        self.settle_journey()?;
        self.check_encounters()?;
        self.check_tables()?;
        self.check_goals()?;
        self.drop_absent_members();
        self.keep_monsters_in_play(pools)?;
        self.check_conditions()?;
        self.unify_kinds();
        let general = self.monsters.keys().find(|monster| fold(self.kind_of(monster)) == GENERAL);
        general.map_or(Ok(()), |monster| {
            let error = self.error_at(&["monsters", monster], "`general` is the name of the pool against all monsters");
            Err(error.with_help("give this monster another name, family or type"))
        })
    }

    fn check_party(&self) -> Verdict {
        match self.headcount() {
            0 => Err(self
                .error_at(&["party"], "there is no party")
                .with_help("add a member: the line [party.hero] is enough")),
            count if count > limits::MEMBERS => {
                Err(self
                    .error_at(&["party"], format!("there are {count} members, and the limit is {}", limits::MEMBERS)))
            }
            _ => Ok(()),
        }?;
        let anyone_counts = self.party.values().any(|member| member.counts && member.count > 0);
        self.require(anyone_counts, &["party"], "every member has `counts = false`, so there is nobody to measure")?;
        self.require(self.tactics.each.colors.iter().all_unique(), &["tactics", "colors"], "a color is ranked twice")?;
        for (name, member) in &self.party {
            let colors = ["party", name, "tactics", "colors"];
            self.require(member.tactics.colors.iter().all_unique(), &colors, "a color is ranked twice")?;
            let has_weight = member.tint.is_empty() || member.tint.values().any(|weight| *weight > 0);
            self.require(has_weight, &["party", name, "tint"], "all the weights are 0")?;
        }
        Ok(())
    }

    fn check_encounters(&self) -> Verdict {
        for (name, encounter) in &self.encounters {
            let least: i64 = encounter.monsters.values().map(|count| i64::from(count.range().low.max(0))).sum();
            if least > limits::MONSTERS_IN_A_FIGHT.into() {
                let cause =
                    format!("there are {least} monsters or more, and the limit is {}", limits::MONSTERS_IN_A_FIGHT);
                return Err(self.error_at(&["encounters", name, "monsters"], cause));
            }
        }
        Ok(())
    }

    fn check_tables(&self) -> Verdict {
        let tops = self.meals.values.iter().map(|row| row.up_to).collect_vec();
        let is_closed = tops.iter().position(Option::is_none) == Some(tops.len() - 1);
        self.require(is_closed, &["meals", "values"], "every row has an `up_to`, except the last")?;
        self.require(
            tops.iter().flatten().is_sorted_by(|a, b| a < b),
            &["meals", "values"],
            "`up_to` must rise from row to row",
        )?;
        self.require(
            self.pools.xp.is_sorted_by(|a, b| a < b),
            &["pools", "xp"],
            "each threshold must be above the one before",
        )?;
        for (keys, effects) in self.effects() {
            let is_known = effects.food.as_ref().is_none_or(|food| self.foods.contains_key(food));
            self.require(is_known, &keys, "`rations` needs a `food`, since `trail_rations` has `enabled = false`")?;
        }
        Ok(())
    }

    fn check_goals(&self) -> Verdict {
        for (name, outcome) in &self.outcomes {
            let cause = "give exactly one of `ever`, `first_day`, `days`, `lowest`, `highest` and `final`";
            self.require(outcome.kinds().count() == 1, &["outcomes", name], cause)?;
            if let Some(unseen) = outcome.unseen_name() {
                let cause = format!("`{unseen}` has no meaning here: it is 0 at the moments when this outcome is read");
                let help = "count it in one of the [party_counters], by a house rule with at = \"after_fight\", and \
                            read that counter here";
                return Err(self.error_at(&["outcomes", name], cause).with_help(help));
            }
        }
        for (name, target) in &self.targets {
            self.require(
                target.min.or(target.max).is_some(),
                &["targets", name],
                "a target needs a `min`, a `max` or both",
            )?;
            let is_ordered = target.min.zip(target.max).is_none_or(|(min, max)| min <= max);
            self.require(is_ordered, &["targets", name], "`min` is above `max`")?;
        }
        self.tolerance.iter().try_for_each(|(name, Tolerance::Absolute(amount) | Tolerance::Relative(amount))| {
            self.require(*amount >= 0.0, &["tolerance", name], "a tolerance cannot be negative")
        })
    }

    /// Every set of effects, with its path.
    pub fn effects(&self) -> impl Iterator<Item = (Vec<&str>, &Effects)> {
        let of_trials = self.trials.iter().flat_map(|(name, trial)| {
            [(vec!["trials", name, "success"], &trial.success), (vec!["trials", name, "failure"], &trial.failure)]
        });
        let of_rules = self.house_rules.iter().map(|(name, rule)| (vec!["house_rules", name], &rule.effects));
        let of_stops =
            self.stops.iter().filter_map(|(name, it)| Some((vec!["stops", name, "effects"], it.effects.as_ref()?)));
        let of_wins = self
            .encounters
            .iter()
            .filter_map(|(name, it)| Some((vec!["encounters", name, "on_win"], it.on_win.as_ref()?)));
        of_trials.chain(of_rules).chain(of_stops).chain(of_wins)
    }

    fn drop_absent_members(&mut self) {
        let settings = &mut self.settings;
        settings.party.retain(|_, member| member.count > 0);
        for who in settings.house_rules.values_mut().filter_map(|rule| rule.who.as_mut()) {
            who.retain(|member| settings.party.contains_key(member));
        }
    }

    /// Keeps the monsters that encounters use, and one for each other pool that is named.
    fn keep_monsters_in_play(&mut self, pools: &[PoolMention]) -> Verdict {
        let mut kept: HashSet<String> = self.encounters.values().flat_map(|met| met.monsters.keys()).cloned().collect();
        let kinds: IndexMap<&String, String> =
            self.monsters.keys().map(|name| (name, fold(self.kind_of(name)))).collect();
        for (pool, origin) in pools.iter().unique_by(|(pool, _)| pool) {
            let folded = fold(pool);
            let of_kind = kinds.iter().filter(|(_, kind)| **kind == folded).map(|(name, _)| *name).collect_vec();
            if folded == GENERAL || of_kind.iter().any(|name| kept.contains(*name)) {
                continue;
            }
            let Some(monster) =
                of_kind.first().copied().or_else(|| self.monsters.keys().find(|name| fold(name) == folded))
            else {
                let cause = format!(
                    "there is no pool `{}`: no monster in play has that name or {}",
                    shortened(pool),
                    self.pools.taxonomy
                );
                let names = self.monsters.keys().flat_map(|name| [self.kind_of(name), name]);
                return Err(
                    ScenarioError::new(origin, cause).offering(pool, [GENERAL].into_iter().chain(names).unique())
                );
            };
            kept.insert(monster.clone());
        }
        if kept.len() < self.monsters.len() {
            self.every_monster = Some((self.monsters.clone(), self.tree.get("monsters").clone()).into());
        }
        self.settings.monsters.retain(|name, _| kept.contains(name));
        self.tree_mut()["monsters"].entries_mut().retain(|name, _| kept.contains(name));
        Ok(())
    }

    /// `Kobold` and `kobold` are one family, spelled as it first appears.
    fn unify_kinds(&mut self) {
        let mut spellings = HashMap::new();
        for monster in self.settings.monsters.values_mut() {
            for kind in [&mut monster.family, &mut monster.r#type] {
                *kind = spellings.entry(fold(kind)).or_insert_with(|| kind.clone()).clone();
            }
        }
    }
}
