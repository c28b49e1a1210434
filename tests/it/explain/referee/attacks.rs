//! An attack: whom it may be aimed at, and whether it lands.

use serde_json::Value;

use super::blows::Blow;
use super::sheets::{either, list};
use super::{Referee, whole, word};

impl<'a> Referee<'a> {
    /// The next event, past any dice of advantage.
    pub(super) fn next_roll(&self) -> &'a Value {
        self.coming().find(|(_, event)| event["event"] != "edge").unwrap().1
    }

    pub(super) fn attack(&mut self, who: usize, attack: &Value) {
        for _ in 0..self.value(&attack["count"], who).unwrap_or(1) {
            if (self.stands(who) || attack["at"] == "fall") && self.foes_of(who) > 0 {
                self.swing(who, attack);
            }
        }
    }

    fn swing(&mut self, who: usize, attack: &Value) {
        let (open, is_at_foes) = (self.open_targets(who, attack), attack["side"].is_null());
        if open.is_empty() {
            return;
        }
        let may_find_none = !attack["against"].is_null() || (attack["at"] == "fall" && !is_at_foes);
        let is_one = (attack["targets"].is_null() || attack["side"] == "self") && !may_find_none;
        let wanted = match &attack["targets"] {
            all if all == "all" => open.len(),
            count => open.len().min(self.value(count, who).unwrap_or(1) as usize),
        };
        let due = self.due_targets(who, attack, &open, wanted);
        let is_sure = !is_at_foes || attack["always_hits"] == true;
        let blow = Blow { who, attack, is_area: !is_one, is_rolled: false, is_critical: false };

        let mut targets = Vec::new();
        if !is_sure && attack["save"].is_null() {
            for _ in 0..wanted {
                self.rules_that(self.next_roll()["test"] == "attack", &format!("{} attacks", self.creatures[who].name));
                let target = self.find(&self.next_roll()["against"]);
                if let Some(is_critical) = self.attack_roll(who, attack, target) {
                    self.land(Blow { is_area: false, is_rolled: true, is_critical, ..blow }, &[target]);
                }
                targets.push(target);
            }
        } else {
            let named =
                if is_one && !is_sure { &self.next_roll()["who"] } else { &self.take_for("aims", who)["targets"] };
            let names = if named.is_array() { list(named) } else { std::slice::from_ref(named) };
            targets.extend(names.iter().map(|name| self.find(name)));
            self.land(blow, &targets);
        }
        let is_open = targets.is_sorted_by(|one, next| one < next) && targets.iter().all(|it| open.contains(it));
        let is_right = is_open && targets.len() == wanted && due.as_ref().is_none_or(|due| *due == targets);
        self.rules_that(is_right, &format!("{wanted} of {open:?} are chosen, namely {due:?}, and not {targets:?}"));
    }

    pub(super) fn open_targets(&self, who: usize, attack: &Value) -> Vec<usize> {
        let bears = |target: &usize| match (attack["against"].as_str(), &self.creatures[*target]) {
            (Some(name), target) if self.rules.condition(name, "grip") == true => {
                target.holds.get(name).is_some_and(|hold| hold.giver == who)
            }
            (name, target) => name.is_none_or(|name| target.conditions().contains(name)),
        };
        self.within_reach(who, attack).into_iter().filter(bears).collect()
    }

    fn within_reach(&self, who: usize, attack: &Value) -> Vec<usize> {
        let is_member = self.creatures[who].is_member;
        match attack["side"].as_str() {
            Some("self") => vec![who],
            Some(_) if is_member && !attack["heal"].is_null() => {
                self.side(true).into_iter().filter(|ally| !self.creatures[*ally].is_gone).collect()
            }
            Some(_) => self.standing(is_member),
            None => {
                let foes = self.standing(!is_member);
                let front: Vec<_> =
                    foes.iter().copied().filter(|it| self.creatures[*it].sheet["rank"] != "back").collect();
                if front.is_empty() || attack["ranged"] == true { foes } else { front }
            }
        }
    }

    /// `None` if the dice choose.
    fn due_targets(&self, who: usize, attack: &Value, open: &[usize], wanted: usize) -> Option<Vec<usize>> {
        let (creature, mut ranked) = (&self.creatures[who], open.to_vec());
        let own = either(&creature.sheet["tactics"]["target"], self.rules.dial("tactics", "target"));
        let usual = match (attack["side"].is_null(), creature.is_member) {
            (false, _) => "weakest",
            (_, true) => own.as_str().unwrap_or("first"),
            (_, false) => creature.sheet["target"].as_str().unwrap_or("random"),
        };
        match attack["target"].as_str().unwrap_or(usual) {
            "random" => return None,
            "weakest" => ranked.sort_by_key(|it| self.hp(*it)),
            "strongest" => ranked.sort_by_key(|it| -self.hp(*it)),
            _ => {}
        }
        ranked.truncate(wanted);
        ranked.sort_unstable();
        Some(ranked)
    }

    /// Reads a d20 roll that has advantage, disadvantage or, with `None`, neither.
    pub(super) fn d20(&mut self, who: usize, is_better: Option<bool>) -> &'a Value {
        let edge = is_better.map(|better| (self.take("edge"), better));
        let roll = self.take_for("d20", who);
        if let Some((edge, better)) = edge {
            let dice = list(&edge["dice"]).iter().filter_map(Value::as_i64);
            let kept = if better { dice.max() } else { dice.min() };
            self.rules_that(edge["advantage"] == better && roll["die"].as_i64() == kept, "the right die is kept");
        }
        roll
    }

    /// On a hit, says whether it is a critical.
    fn attack_roll(&mut self, who: usize, attack: &Value, target: usize) -> Option<bool> {
        let [better, worse] = [("advantage", "exposed"), ("disadvantage", "guarded")].map(|(own, theirs)| {
            self.holds(&attack[own], who) || self.suffers(who, own) || self.suffers(target, theirs)
        });
        self.d20(who, (better != worse).then_some(better));
        let (verdict, die) = (self.take_for("verdict", who), self.rolls.kept as i64);
        let is_sure = die >= attack["critical"].as_i64().unwrap_or(20);
        self.rules_that(verdict["natural"].is_null() != (is_sure || die == 1), "only a natural settles it");
        let is_helpless = self.suffers(target, "helpless") && attack["ranged"] != true;
        (verdict["success"] == true).then(|| (is_sure || is_helpless) && self.rules.dial("fight", "critical") != false)
    }

    /// Gives the DC and, if the save fails, what it falls short by.
    pub(super) fn save(&mut self, Blow { who, attack, .. }: Blow, target: usize) -> (&'a Value, Option<i64>) {
        let (listed, on_hit) = (&self.creatures[target].sheet["save_advantage"], &attack["on_hit"]);
        let mut stakes = [attack, &attack["worse"]]
            .into_iter()
            .chain(list(&attack["extra"]))
            .chain(on_hit["save"].is_null().then_some(on_hit));
        let has_advantage = stakes.any(|it| {
            self.rules.covers(listed, &it["condition"]) || !it["damage"].is_null() && list(listed).contains(&it["type"])
        });
        let roll = self.d20(target, has_advantage.then_some(true));
        let is_right = word(roll, "test") == attack["save"] && roll["against"] == self.creatures[who].name;
        self.rules_that(is_right && (attack["dc"].is_string() || roll["target"] == attack["dc"]), "it is this save");
        let verdict = self.take_for("verdict", target);
        (&roll["target"], (verdict["success"] == false).then(|| whole(roll, "target") - whole(verdict, "total")))
    }
}
