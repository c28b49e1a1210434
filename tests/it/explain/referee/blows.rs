//! What an attack that lands does to each target.

use std::collections::BTreeSet;

use serde_json::Value;

use super::creatures::Hold;
use super::sheets::list;
use super::{Referee, whole, word};

#[derive(Clone, Copy)]
pub struct Blow<'b> {
    pub who: usize,
    /// An attack, an action or an `on_hit`.
    pub attack: &'b Value,
    pub is_area: bool,
    pub is_rolled: bool,
    pub is_critical: bool,
}

/// Damage of one type, and the names by which defenses know it.
struct Part<'b> {
    /// `None` for the main part, on which more may yet be spent.
    rolled: Option<i64>,
    names: Vec<&'b str>,
}

impl<'a> Referee<'a> {
    pub(super) fn land(&mut self, blow: Blow, targets: &[usize]) {
        let (attack, mut dc, mut reached) = (blow.attack, &Value::Null, Vec::new());
        let mut failed_badly = Vec::new();
        for &target in targets {
            let mut is_saved = false;
            if !attack["save"].is_null() {
                let short;
                (dc, short) = self.save(blow, target);
                let is_bad = |by: &i64| *by >= attack["worse"]["by"].as_i64().unwrap_or(5);
                failed_badly.extend(short.filter(|by| is_bad(by) && !attack["worse"].is_null()).map(|by| (target, by)));
                is_saved = short.is_none();
            }
            reached.extend((!is_saved || attack["half"] == true).then_some((target, is_saved)));
        }
        let mut struck: Vec<_> = reached.iter().filter(|(_, is_saved)| !is_saved).map(|(target, _)| *target).collect();
        if !attack["heal"].is_null() {
            struck.iter().for_each(|target| self.heal(*target, "action"));
        }
        let parts = if reached.is_empty() { Vec::new() } else { self.roll_parts(blow) };
        for (target, is_saved) in reached.into_iter().filter(|_| !parts.is_empty()) {
            self.deal(blow, &parts, target, is_saved);
        }
        struck.retain(|target| self.stands(*target));
        if !attack["condition"].is_null() {
            struck.iter().for_each(|target| self.give(attack, dc, [blow.who, *target]));
        }
        for (target, by) in failed_badly {
            if self.stands(target) {
                let event = self.take_for("fails_badly", target);
                self.rules_that(event["by"] == by, "the save fell so far short");
                self.give(&attack["worse"], dc, [blow.who, target]);
            }
        }
        struck.retain(|target| self.stands(*target));
        if !attack["on_hit"].is_null() && !struck.is_empty() {
            self.take_for("rider", blow.who);
            self.land(Blow { attack: &attack["on_hit"], is_rolled: false, is_critical: false, ..blow }, &struck);
        }
    }

    fn roll_parts<'b>(&mut self, Blow { who, attack, is_rolled, is_critical, .. }: Blow<'b>) -> Vec<Part<'b>> {
        let is_roll_of = |event: &Value, part: &Value| {
            let formula = part["damage"].as_str().map_or_else(|| part["damage"].to_string(), String::from);
            event["roll"]["formula"] == formula && event["type"] == part["type"]
        };
        let mut parts = Vec::new();
        for extra in list(&attack["extra"]) {
            let event = self.take("extra");
            self.rules_that(is_roll_of(event, extra), "each extra is rolled");
            let (rolled, names) = (whole(&event["roll"], "total").max(0), Vec::from_iter(extra["type"].as_str()));
            parts.push(Part { rolled: Some(rolled), names });
        }
        if !attack["damage"].is_null() {
            let event = self.take_for("damage", who);
            self.rules_that(is_roll_of(event, attack) && event["critical"] == is_critical, "this damage is rolled");
            let mut names = Vec::from_iter(attack["type"].as_str());
            if is_rolled && names.iter().all(|name| ["bludgeoning", "piercing", "slashing"].contains(name)) {
                names.push("weapon");
                names.extend((self.creatures[who].sheet["magic_weapon"] != true).then_some("ordinary"));
            }
            parts.insert(0, Part { rolled: None, names });
        }
        parts
    }

    fn deal(&mut self, blow: Blow, parts: &[Part], target: usize, is_saved: bool) {
        let sheets = [blow.who, target].map(|who| self.creatures[who].sheet);
        let lists =
            |key: &str, part: &Part| list(&sheets[1][key]).iter().any(|it| part.names.iter().any(|name| it == name));
        let is_defended =
            parts.iter().any(|part| ["immune", "absorb", "resist", "vulnerable"].iter().any(|key| lists(key, part)));
        let is_itemized = blow.is_area || is_defended || !blow.attack["extra"].is_null();
        let told = is_itemized.then(|| self.take_for("takes", target));
        self.read_spending();

        let main = (self.rolls.kept + self.rolls.added) as i64;
        let dealt = |part: &Part| {
            let mut amount = part.rolled.unwrap_or(main) >> u8::from(is_saved);
            amount >>= u8::from(lists("resist", part));
            amount <<= u8::from(lists("vulnerable", part));
            if lists("immune", part) || lists("absorb", part) { 0 } else { amount }
        };
        let is_told =
            |told: &Value| list(&told["parts"]).iter().map(|it| whole(it, "dealt")).eq(parts.iter().map(dealt));
        let expected = self.rules.scaled(parts.iter().map(dealt).sum(), sheets);
        let absorbed = parts.iter().filter(|part| lists("absorb", part));
        let absorbed = absorbed.map(|part| part.rolled.unwrap_or(main) >> u8::from(is_saved)).sum();
        self.absorb(target, self.rules.scaled(absorbed, sheets));
        let unless = list(&sheets[1]["stays_up"]["unless"]);
        let fells =
            parts.iter().any(|part| dealt(part) > 0 && part.names.iter().any(|name| unless.contains(&(*name).into())));
        let due = if fells { expected } else { self.stay_up(target, expected, blow.is_critical) };
        let damage = self.wound(target);
        self.rules_that(damage == due && told.is_none_or(is_told), &format!("the blow deals {expected}"));
        let scorches = parts.iter().any(|part| dealt(part) > 0 && lists("regenerate_unless", part));
        self.creatures[target].is_scorched |= scorches && expected > 0;
    }

    /// Reads a wound and the conditions that it ends, and gives its damage.
    pub(super) fn wound(&mut self, who: usize) -> i64 {
        let (is_member, before) = (self.creatures[who].is_member, self.hp(who));
        if !is_member {
            // The next may step up as this one falls, so it is struck off ahead of that.
            self.creatures[who].hp = (before - self.peek()["damage"].as_i64().unwrap_or(0)).max(0);
        }
        let event = self.take_for(if is_member { "hurt" } else { "wounds" }, who);
        self.rules_that(is_member || event["hp"] == self.hp(who), "a monster loses the damage");
        let (damage, has_fallen) = (whole(event, "damage"), event["blood_left"] == 0 || event["hp"] == 0);
        if damage > 0 && !has_fallen {
            self.lift(who, self.held(who, |name, _| self.rules.condition(name, "wakes") == true), "waking");
        } else if has_fallen && is_member && before > 0 {
            self.lift(who, self.held(who, |_, _| true), "falling");
        }
        damage
    }

    pub(super) fn heal(&mut self, who: usize, by: &str) {
        if self.cannot_heal(who) {
            return;
        }
        let (is_member, before) = (self.creatures[who].is_member, self.hp(who));
        let event = self.take_for(if is_member { "heals" } else { "regains" }, who);
        let after = (before + whole(&event["roll"], "total")).min(self.creatures[who].max_hp);
        self.creatures[who].hp = after;
        let is_right = event[if is_member { "blood" } else { "hp" }] == after && event["regained"] == after - before;
        self.rules_that(is_right && event["by"] == by, "healing stops at the maximum");
    }

    fn give(&mut self, attack: &Value, dc: &Value, [giver, target]: [usize; 2]) {
        let is_immune = self.rules.covers(&self.creatures[target].sheet["immune"], &attack["condition"]);
        let gift = self.take_for(if is_immune { "shrugs" } else { "afflicts" }, target);
        self.rules_that(gift["condition"] == attack["condition"], "it is this condition");
        if !is_immune {
            let save = if attack["save_ends"] == true { [&attack["save"], dc] } else { [&Value::Null; 2] };
            let lasts =
                if attack["rounds"].is_string() { gift["rounds"].is_u64() } else { gift["rounds"] == attack["rounds"] };
            self.rules_that(lasts && [&gift["save"], &gift["dc"]] == save, "it lasts as the attack says");
            self.creatures[target].holds.insert(word(gift, "condition"), Hold { gift, giver, turns_begun: 0 });
        }
    }

    /// Some of the conditions that a creature was given in this fight.
    pub(super) fn held(&self, who: usize, is_wanted: impl Fn(&str, &Hold) -> bool) -> BTreeSet<&'a str> {
        self.creatures[who].holds.iter().filter(|(name, hold)| is_wanted(name, hold)).map(|(name, _)| *name).collect()
    }
}
