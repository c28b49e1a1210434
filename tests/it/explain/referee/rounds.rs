//! A fight from the muster to its end: who acts when, and who runs away.

use std::cmp::Reverse;

use serde_json::Value;

use super::creatures::Creature;
use super::sheets::{either, list};
use super::{Referee, whole, word};

/// Those who act together: a side, or with individual initiative a member or a name of monster.
type Actor = Vec<usize>;

/// Which tests of morale have been made: for the first to fall, and for half.
type Tested = [bool; 2];

impl<'a> Referee<'a> {
    pub(super) fn fight(&mut self, event: &'a Value) {
        self.muster(event);
        let surprised = self.surprise();
        self.is_one_side_surprised = surprised.is_some();
        self.mark_standing();
        let has_fled = self.rounds(surprised);
        let outcome = match (self.standing(true).is_empty(), self.standing(false).is_empty()) {
            (_, true) if !has_fled => "won",
            (true, _) => "lost",
            _ if has_fled => "fled",
            _ => "stalemate",
        };
        let end = self.take("fight_ends");
        self.rules_that(end["outcome"] == outcome && end["rounds"] == self.round, &format!("the fight is {outcome}"));
        self.creatures.retain(|creature| creature.is_member);
        for member in &mut self.creatures {
            (member.holds, member.spent, member.is_scorched) = Default::default();
            member.renew_uses("fight");
        }
    }

    fn muster(&mut self, event: &'a Value) {
        (self.encounter, self.round) = (word(event, "encounter"), 0);
        for (key, count) in event["monsters"].as_object().unwrap() {
            for number in 1..=count.as_i64().unwrap() {
                let name = if count == 1 { key.clone() } else { format!("{key} {number}") };
                self.creatures.push(Creature::new(name, self.rules.dial("monsters", key), false));
            }
        }
        for rolled in std::mem::take(&mut self.hit_points) {
            let who = self.find(&rolled["monster"]);
            self.creatures[who].roll_hit_points(rolled);
        }
        self.read_consequences();
    }

    /// If one side alone is surprised, says whether it is the party.
    fn surprise(&mut self) -> Option<bool> {
        let own = &self.rules.dial("encounters", self.encounter)["surprise"];
        let chances = either(own, self.rules.dial("fight", "surprise"));
        let event = self.is_next("surprise").then(|| self.take("surprise"))?;
        let is_possible = ["party", "monsters"].iter().all(|side| event[side] == false || !chances[side].is_null());
        self.rules_that(is_possible, "only a side with a chance of it is surprised");
        (event["party"] != event["monsters"]).then_some(event["party"] == true)
    }

    /// Says whether the party fled.
    fn rounds(&mut self, surprised: Option<bool>) -> bool {
        let (setting, mut tested) = (self.rules.dial("fight", "initiative"), Tested::default());
        let mut order = match setting.as_str() {
            Some("individual") => self.places(),
            Some("each_round") => Vec::new(),
            _ => self.sides(setting),
        };
        while self.round < self.rules.dial("fight", "max_rounds").as_i64().unwrap_or(50) {
            self.round += 1;
            let round = self.take("round");
            self.rules_that(round["round"] == self.round, "rounds are counted");
            if setting == "each_round" {
                order = self.sides(setting);
            }
            let (off_guard, mut has_begun) = (surprised.filter(|_| self.round == 1), [false; 2]);
            for actor in &order {
                let is_party = self.creatures[actor[0]].is_member;
                if off_guard == Some(is_party) || !actor.iter().any(|who| self.stands(*who)) {
                    continue;
                }
                match (std::mem::replace(&mut has_begun[usize::from(is_party)], true), is_party) {
                    (false, true) if self.flight(off_guard.is_some()) => return true,
                    (false, false) => self.morale(&mut tested),
                    _ => {}
                }
                actor.iter().for_each(|who| self.turn(*who));
                if self.is_decided() {
                    return false;
                }
            }
        }
        false
    }

    fn sides(&mut self, setting: &Value) -> Vec<Actor> {
        let event = self.take("initiative");
        let party_first = event["party_first"] == true;
        let is_right = match setting.as_str() {
            Some(side @ ("party" | "monsters")) => party_first == (side == "party"),
            _ => {
                let bonus = |who: usize| self.creatures[who].sheet["initiative"].as_i64().unwrap_or(0);
                event["rolls"]["monsters"]["bonus"].as_i64() == self.standing(false).into_iter().map(bonus).max()
            }
        };
        self.rules_that(is_right, "initiative follows the dial, with the best bonus of those who stand");
        vec![self.side(party_first), self.side(!party_first)]
    }

    fn packs(&self) -> Vec<Actor> {
        let is_alike = |one: &usize, other: &usize| self.creatures[*one].key() == self.creatures[*other].key();
        self.side(false).chunk_by(is_alike).map(<[usize]>::to_vec).collect()
    }

    fn places(&mut self) -> Vec<Actor> {
        let told = list(&self.take("order")["order"]);
        let mut actors: Vec<Actor> = self.standing(true).into_iter().map(|who| vec![who]).chain(self.packs()).collect();
        let name = |actor: &Actor| {
            let creature = &self.creatures[actor[0]];
            if creature.is_member { creature.name.as_str() } else { creature.key() }
        };
        let total = |actor: &Actor| {
            let place = told.iter().find(|place| place["who"] == name(actor));
            place.map(|place| whole(place, "die") + whole(place, "bonus"))
        };
        actors.sort_by_key(|actor| Reverse(total(actor)));
        let is_in_order = told.iter().map(|place| word(place, "who")).eq(actors.iter().map(name));
        self.rules_that(is_in_order, "the best roll goes first, and ties go to the earlier");
        actors
    }

    /// Says whether the party flees.
    fn flight(&mut self, is_unnoticed: bool) -> bool {
        let wants_to = self.holds(self.rules.dial("tactics", "flee_when"), 0);
        let leaders: Vec<_> = self.side(true).into_iter().filter(|who| wants_to && self.is_fit(*who)).collect();
        let is_sure = leaders.iter().any(|who| !self.creatures[*who].may_be_too_weak());
        if !is_sure && (leaders.is_empty() || !self.is_next("flees")) {
            return false;
        }
        let event = self.take("flees");
        let speed = |who: usize| self.creatures[who].sheet["speed"].as_i64().unwrap_or(12);
        let fastest = self.standing(false).into_iter().map(speed).max().unwrap();
        let is_right = event["fastest_monster"] == fastest && (event["unnoticed"] == true) == is_unnoticed;
        self.rules_that(is_right, "the monsters who stand and are not surprised give chase");
        if !is_unnoticed && whole(event, "slowest") <= fastest {
            self.side(false).into_iter().for_each(|who| self.turn(who));
        }
        true
    }

    fn morale(&mut self, tested: &mut Tested) {
        let all = self.side(false);
        let (fallen, lone) = (all.iter().filter(|who| self.hp(**who) == 0).count(), &self.creatures[all[0]]);
        let reached = match all.len() {
            1 => [lone.hp <= lone.max_hp / 2, false],
            began => [fallen > 0, fallen >= began.div_ceil(2)],
        };
        let after = match std::mem::replace(tested, [tested[0] || reached[0], tested[1] || reached[1]]) {
            [false, _] if reached[0] && all.len() == 1 => "wounded",
            [_, false] if reached[1] => "half_fallen",
            [false, _] if reached[0] => "first_fallen",
            _ => return,
        };
        // The next may step up as soon as the last has rolled, so those who leave are struck off ahead of that.
        for pack in self.packs() {
            let (first, stands) = (&self.creatures[pack[0]], pack.iter().any(|who| self.stands(*who)));
            let Some(morale) = first.sheet["morale"].as_i64().filter(|_| stands) else { continue };
            let event = self.peek();
            let is_due = event["monster"] == first.key() && event["after"] == after && event["morale"] == morale;
            self.rules_that(is_due, &format!("{} tests its morale, {after}", first.key()));
            let is_broken = list(&event["dice"]).iter().filter_map(Value::as_i64).sum::<i64>() > morale;
            let leaving: Vec<_> = pack.into_iter().filter(|who| is_broken && self.is_fit(*who)).collect();
            self.rules_that(event["left"] == leaving.len(), "above their morale, all who can act leave");
            leaving.into_iter().for_each(|who| self.creatures[who].is_gone = true);
            self.take("morale");
        }
    }
}
