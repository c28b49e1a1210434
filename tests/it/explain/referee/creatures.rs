//! What the referee has written down about each creature.

use std::collections::{BTreeMap, BTreeSet};

use serde_json::Value;

use super::sheets::list;
use super::{Referee, whole, word};

pub struct Creature<'a> {
    pub name: String,
    pub sheet: &'a Value,
    pub is_member: bool,
    /// A member has died, or a monster has run away.
    pub is_gone: bool,
    /// A monster's. A member's are in the books.
    pub hp: i64,
    pub max_hp: i64,
    /// The least that a member's STR and DEX can be.
    least_scores: [i64; 2],
    /// The conditions on a member's sheet.
    lasting: BTreeSet<&'a str>,
    /// Those given in this fight.
    pub holds: BTreeMap<&'a str, Hold<'a>>,
    /// By action: how often it has been taken, and whether it waits to recharge.
    pub uses: BTreeMap<&'a str, i64>,
    pub spent: BTreeSet<&'a str>,
    pub is_scorched: bool,
    /// It stood as the last turn closed.
    pub stood: bool,
}

pub struct Hold<'a> {
    /// The event that gave it.
    pub gift: &'a Value,
    pub giver: usize,
    pub turns_begun: i64,
}

impl<'a> Creature<'a> {
    /// A monster whose hit points are not yet rolled stands all the same.
    pub fn new(name: String, sheet: &'a Value, is_member: bool) -> Self {
        Creature {
            name,
            sheet,
            is_member,
            is_gone: false,
            hp: i64::MAX,
            max_hp: i64::MAX,
            least_scores: [0; 2],
            lasting: BTreeSet::new(),
            holds: BTreeMap::new(),
            uses: BTreeMap::new(),
            spent: BTreeSet::new(),
            is_scorched: false,
            stood: false,
        }
    }

    /// Copies are numbered after a space.
    pub fn key(&self) -> &str {
        self.name.split(' ').next().unwrap()
    }

    pub fn conditions(&self) -> BTreeSet<&'a str> {
        self.lasting.iter().chain(self.holds.keys()).copied().collect()
    }

    /// With STR or DEX at 0 a member is not able, and no event says so.
    pub fn may_be_too_weak(&self) -> bool {
        self.is_member && self.least_scores.iter().any(|score| *score <= 0)
    }

    pub fn renew_uses(&mut self, span: &str) {
        let limited = |name: &str| if name == "stays_up" { &self.sheet[name] } else { &self.sheet["actions"][name] };
        self.uses.retain(|name, _| limited(name)["uses"][span].is_null());
    }

    pub fn roll_hit_points(&mut self, event: &Value) {
        self.max_hp = whole(&event["hp"], "total").max(1);
        self.hp = self.max_hp;
    }
}

impl<'a> Referee<'a> {
    #[track_caller]
    pub(super) fn find(&self, name: &Value) -> usize {
        let found = self.creatures.iter().position(|creature| *name == creature.name);
        self.rules_that(found.is_some(), &format!("{name} is in the fight"));
        found.unwrap()
    }

    pub(super) fn hp(&self, who: usize) -> i64 {
        let creature = &self.creatures[who];
        if creature.is_member { self.books.blood(&creature.name) } else { creature.hp }
    }

    pub(super) fn stands(&self, who: usize) -> bool {
        !self.creatures[who].is_gone && self.hp(who) > 0
    }

    pub(super) fn side(&self, is_party: bool) -> Vec<usize> {
        (0..self.creatures.len()).filter(|who| self.creatures[*who].is_member == is_party).collect()
    }

    pub(super) fn standing(&self, is_party: bool) -> Vec<usize> {
        self.side(is_party).into_iter().filter(|who| self.stands(*who)).collect()
    }

    pub(super) fn is_decided(&self) -> bool {
        self.standing(true).is_empty() || self.standing(false).is_empty()
    }

    /// Its conditions with `acts = false`.
    pub(super) fn stopping(&self, who: usize) -> BTreeSet<&'a str> {
        let conditions = self.creatures[who].conditions();
        conditions.into_iter().filter(|name| self.rules.condition(name, "acts") == false).collect()
    }

    /// It stands, and no condition stops it.
    pub(super) fn is_fit(&self, who: usize) -> bool {
        let is_out = ["comatose", "stopped"].iter().any(|name| self.creatures[who].lasting.contains(name));
        self.stands(who) && !is_out && self.stopping(who).is_empty()
    }

    /// Takes note of what can happen outside the order of a fight.
    pub(super) fn mark_sheets(&mut self, event: &'a Value) {
        match word(event, "event") {
            "day_ends" => {
                list(&event["members"]).iter().enumerate().for_each(|(who, status)| self.copy_status(who, status))
            }
            "steps_up" => {
                let who = self.find(&event["monster"]);
                self.rules_that(self.standing(false)[0] == who, "the first that stands steps up");
                self.creatures[who].roll_hit_points(event);
            }
            _ => {}
        }
        let is_named = |it: &&mut Creature| event["member"] == it.name || event["who"] == it.name;
        let Some(creature) = self.creatures.iter_mut().find(is_named) else { return };
        match word(event, "event") {
            "condition" if event["gained"] == true => _ = creature.lasting.insert(word(event, "condition")),
            "condition" => _ = creature.lasting.remove(word(event, "condition")),
            "max_blood" => creature.max_hp = whole(event, "max_blood"),
            "dies" => creature.is_gone = true,
            _ => {}
        }
        for (least, ability) in creature.least_scores.iter_mut().zip(["str", "dex"]) {
            let by_condition =
                event["condition"].as_str().and_then(|name| self.rules.condition(name, ability).as_i64());
            *least -= by_condition.unwrap_or(0).abs();
            if event["what"] == ability && event["event"] == "changes" {
                *least += whole(event, "by").min(0);
            }
        }
    }

    fn copy_status(&mut self, who: usize, status: &'a Value) {
        if who == self.creatures.len() {
            let mut member = Creature::new(word(status, "name").into(), &Value::Null, true);
            member.sheet = self.rules.dial("party", member.key());
            self.creatures.push(member);
        }
        let member = &mut self.creatures[who];
        (member.is_gone, member.max_hp) = (status["alive"] == false, whole(status, "max_blood"));
        member.least_scores = ["str", "dex"].map(|ability| whole(&status["scores"], ability));
        member.lasting = list(&status["conditions"]).iter().filter_map(Value::as_str).collect();
        member.renew_uses("day");
    }
}
