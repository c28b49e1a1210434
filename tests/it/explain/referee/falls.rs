//! What keeps a creature from falling or from healing, and what follows a fall.

use super::sheets::list;
use super::{Referee, whole};

impl Referee<'_> {
    pub(super) fn foes_of(&self, who: usize) -> usize {
        self.standing(!self.creatures[who].is_member).len()
    }

    /// Says whether a condition keeps it from healing, and if so reads that.
    pub(super) fn cannot_heal(&mut self, who: usize) -> bool {
        let mut names = self.creatures[who].conditions();
        names.retain(|name| self.rules.condition(name, "heals") == false);
        if !names.is_empty() {
            let told = list(&self.take_for("cannot_heal", who)["conditions"]);
            self.rules_that(names == told.iter().filter_map(|it| it.as_str()).collect(), "its conditions are named");
        }
        !names.is_empty()
    }

    pub(super) fn absorb(&mut self, who: usize, damage: i64) {
        if damage > 0 && self.stands(who) {
            let told = &self.peek()["roll"]["total"];
            self.rules_that(told.is_null() || *told == damage, "it heals by what it absorbs");
            self.heal(who, "absorption");
        }
    }

    /// Gives the damage that it takes. The books have no temporary HP or SDC, so the wound tells what it had to lose.
    pub(super) fn stay_up(&mut self, who: usize, damage: i64, is_critical: bool) -> i64 {
        let rule = &self.creatures[who].sheet["stays_up"];
        if rule.is_null() || !self.stands(who) || !self.is_ready(who, "stays_up", rule) {
            return damage;
        }
        let event = self.is_next("stays_up").then(|| self.take_for("stays_up", who));
        let wound = self.peek();
        let left = wound["blood_left"].as_i64().or(wound["hp"].as_i64());
        let Some(event) = event else {
            self.rules_that(left != Some(0), "it may stay up");
            return damage;
        };
        let holds = match rule["when"].as_str() {
            None => true,
            Some("damage <= 4") => damage <= 4,
            Some("not is_critical and d6 > 3") => !is_critical && whole(&event["roll"]["dice"][0], "face") > 3,
            Some(other) => panic!("teach the referee to read `{other}`"),
        };
        let is_right = event["damage"] == damage && event["success"] == holds && left == Some(holds.into());
        self.rules_that(
            is_right && (!holds || whole(wound, "damage") < damage),
            "it stays up at 1 if its `when` holds",
        );
        *self.creatures[who].uses.entry("stays_up").or_default() += i64::from(holds);
        if holds { whole(wound, "damage") } else { damage }
    }

    pub(super) fn act_at(&mut self, occasion: &str, who: usize) {
        for (name, action) in self.actions(who).filter(|(_, action)| action["at"] == occasion) {
            let is_able = if occasion == "fall" { self.foes_of(who) > 0 } else { self.can_act(who) };
            if is_able && self.is_ready(who, name, action) && self.is_wanted(who, action) {
                self.take_action(who, name, action);
            }
        }
    }

    pub(super) fn follow_falls(&mut self) {
        let mut is_looking = true;
        while std::mem::take(&mut is_looking) {
            for who in 0..self.creatures.len() {
                if self.creatures[who].stood && !self.stands(who) {
                    (self.creatures[who].stood, is_looking) = (false, true);
                    self.let_go(who);
                    if self.hp(who) == 0 {
                        self.act_at("fall", who);
                    }
                }
            }
        }
        self.mark_standing();
    }

    pub(super) fn mark_standing(&mut self) {
        for who in 0..self.creatures.len() {
            self.creatures[who].stood = self.stands(who);
        }
    }

    fn let_go(&mut self, giver: usize) {
        for who in [self.standing(true), self.standing(false)].concat() {
            let grips = self.held(who, |name, hold| hold.giver == giver && self.rules.condition(name, "grip") == true);
            self.lift(who, grips, "release");
        }
    }
}
