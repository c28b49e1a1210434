//! One creature's turn, step by step.

use std::collections::BTreeSet;

use serde_json::Value;

use super::creatures::Creature;
use super::sheets::{list, routine};
use super::{Referee, whole, word};

impl<'a> Referee<'a> {
    pub(super) fn turn(&mut self, who: usize) {
        if !self.stands(who) || self.is_decided() {
            return;
        }
        self.creatures[who].holds.values_mut().for_each(|hold| hold.turns_begun += 1);
        self.ongoing(who);
        if self.stands(who) {
            self.open_turn(who);
        }
        if self.stands(who) && !self.is_decided() {
            self.close_turn(who);
        }
        self.follow_falls();
    }

    fn open_turn(&mut self, who: usize) {
        self.regenerate(who);
        self.recharge(who);
        if self.stopping(who).is_empty() {
            let (faced, could_act) = (self.foes_of(who), self.is_fit(who));
            self.act(who);
            if could_act && self.foes_of(who) < faced {
                self.act_at("kill", who);
            }
        } else {
            let told = list(&self.take_for("cannot_act", who)["conditions"]);
            let told: BTreeSet<_> = told.iter().filter_map(Value::as_str).collect();
            self.rules_that(told == self.stopping(who), "the conditions that stop it are named");
        }
    }

    fn ongoing(&mut self, who: usize) {
        let mut due = self.creatures[who].conditions();
        loop {
            // One condition's damage can end another.
            let has = self.creatures[who].conditions();
            due.retain(|name| has.contains(name) && !self.rules.condition(name, "ongoing").is_null());
            if due.is_empty() || !self.stands(who) {
                return;
            }
            let event = self.take_for("ongoing", who);
            self.rules_that(due.remove(word(event, "condition")), "each condition deals its damage once");
            let (sheet, rolled) = (self.creatures[who].sheet, whole(&event["roll"], "total").max(0));
            let kind = self.rules.condition(word(event, "condition"), "ongoing_type");
            let [immune, absorbs, resists, doubles, scorches] =
                ["immune", "absorb", "resist", "vulnerable", "regenerate_unless"]
                    .map(|key| list(&sheet[key]).contains(kind));
            let fells = list(&sheet["stays_up"]["unless"]).contains(kind);
            let dealt = if immune || absorbs { 0 } else { (rolled >> u8::from(resists)) << u8::from(doubles) };
            if immune || absorbs || resists || doubles {
                let told = self.take_for("takes", who);
                self.rules_that(told["parts"][0]["dealt"] == dealt, "what it makes of the damage is told");
            }
            self.absorb(who, if absorbs { rolled } else { 0 });
            self.creatures[who].is_scorched |= scorches && dealt > 0;
            let due = if fells { dealt } else { self.stay_up(who, dealt, false) };
            let damage = self.wound(who);
            self.rules_that(damage == due, "ongoing damage meets the defenses against its type");
        }
    }

    fn regenerate(&mut self, who: usize) {
        if self.creatures[who].sheet["regenerate"].is_null() {
            return;
        }
        if std::mem::take(&mut self.creatures[who].is_scorched) {
            self.take_for("scorched", who);
        } else {
            self.heal(who, "regeneration");
        }
    }

    pub(super) fn actions(&self, who: usize) -> impl Iterator<Item = (&'a str, &'a Value)> + use<'a> {
        let actions = self.creatures[who].sheet["actions"].as_object().into_iter().flatten();
        actions.map(|(name, action)| (name.as_str(), action))
    }

    fn recharge(&mut self, who: usize) {
        for (name, action) in self.actions(who) {
            if self.creatures[who].spent.contains(name) {
                let event = self.take_for("recharges", who);
                let is_ready = event["success"] == true;
                let is_possible = action["recharge"] != i64::from(!is_ready);
                self.rules_that(event["action"] == name && is_possible, "each spent action rolls to recharge");
                self.creatures[who].spent.retain(|spent| !is_ready || *spent != name);
            }
        }
    }

    /// Where a member's scores leave it in doubt, the story is believed.
    pub(super) fn can_act(&self, who: usize) -> bool {
        let (creature, next) = (&self.creatures[who], self.next_roll());
        let actor = match word(next, "event") {
            "d20" if next["test"] != "attack" => &next["against"],
            "d20" | "acts" | "aims" => &next["who"],
            "house_rule" => &next["member"],
            _ => &Value::Null,
        };
        self.is_fit(who) && !self.is_decided() && (!creature.may_be_too_weak() || *actor == creature.name)
    }

    fn act(&mut self, who: usize) {
        let mut has_turn = true;
        while self.is_next("house_rule") && self.peek()["member"] == self.creatures[who].name {
            self.rules_that(self.can_act(who), "only the able fire their house rules");
            has_turn &= self.house_rule()["takes_turn"] != true;
        }
        for is_free in [true, false] {
            let actions = self.actions(who).filter(|(_, action)| action["at"].is_null());
            for (name, action) in actions.filter(|(_, action)| (action["free"] == true) == is_free) {
                let is_wanted = self.is_wanted(who, action);
                if (is_free || has_turn) && is_wanted && self.is_ready(who, name, action) && self.can_act(who) {
                    self.take_action(who, name, action);
                    has_turn &= is_free;
                }
            }
        }
        if has_turn && self.can_act(who) {
            routine(self.creatures[who].sheet).iter().for_each(|attack| self.attack(who, attack));
        }
    }

    pub(super) fn is_wanted(&self, who: usize, action: &Value) -> bool {
        self.value(&action["when"], who) != Some(0) && !self.open_targets(who, action).is_empty()
    }

    /// Reads a house rule and its effects, and gives the rule.
    fn house_rule(&mut self) -> &'a Value {
        let (name, mut has_healed) = (word(self.take("house_rule"), "name"), false);
        loop {
            match word(self.peek(), "event") {
                "heals" if self.peek()["by"] == "effect" => _ = self.take("heals"),
                "shrugs" => _ = self.take("shrugs"),
                "cannot_heal" if !self.rules.dial("house_rules", name)["heal"].is_null() && !has_healed => {
                    let who = self.find(&self.peek()["who"]);
                    has_healed = self.cannot_heal(who);
                }
                "harm" => {
                    let member = &self.take("harm")["member"];
                    self.wound(self.find(member));
                }
                _ => return self.rules.dial("house_rules", name),
            }
        }
    }

    pub(super) fn is_ready(&self, who: usize, name: &str, action: &Value) -> bool {
        let creature = &self.creatures[who];
        let most = ["fight", "day", "expedition"].iter().find_map(|span| action["uses"][span].as_i64());
        most.is_none_or(|most| *creature.uses.get(name).unwrap_or(&0) < most) && !creature.spent.contains(name)
    }

    pub(super) fn take_action(&mut self, who: usize, name: &'a str, action: &Value) {
        let event = self.take_for("acts", who);
        self.rules_that(
            event["action"] == name && event["at"] == action["at"],
            &format!("{name} is the action to take"),
        );
        let creature = &mut self.creatures[who];
        *creature.uses.entry(name).or_default() += 1;
        creature.spent.extend((!action["recharge"].is_null()).then_some(name));
        self.attack(who, action);
    }

    fn close_turn(&mut self, who: usize) {
        let mut due = self.held(who, |_, hold| !hold.gift["save"].is_null());
        while !due.is_empty() {
            let name = word(self.take_for("struggles", who), "condition");
            self.rules_that(due.remove(name), "each save is repeated once");
            let Creature { sheet, holds, .. } = &self.creatures[who];
            let (gift, has_advantage) = (holds[name].gift, self.rules.covers(&sheet["save_advantage"], &name.into()));
            let roll = self.d20(who, has_advantage.then_some(true));
            self.rules_that(roll["test"] == gift["save"] && roll["target"] == gift["dc"], "it is the same save");
            if self.take_for("verdict", who)["success"] == true {
                self.lift(who, [name].into(), "save");
            }
        }
        let over = self.held(who, |_, hold| hold.gift["rounds"] == hold.turns_begun);
        self.lift(who, over, "time");
    }

    /// Reads the end of each of these conditions, in any order.
    pub(super) fn lift(&mut self, who: usize, mut names: BTreeSet<&str>, by: &str) {
        while !names.is_empty() {
            let event = self.take_for("lifts", who);
            self.rules_that(names.remove(word(event, "condition")) && event["by"] == by, &format!("it ends by {by}"));
            self.creatures[who].holds.remove(word(event, "condition"));
        }
    }
}
