//! What the scenario's text says, with the manual's defaults.

use std::sync::LazyLock;

use serde_json::{Value, json};

use super::Referee;

static BUILT_IN: LazyLock<Value> = LazyLock::new(|| {
    json!({
        "fatigued": { "str": -2, "dex": -2 },
        "exhausted": { "str": -6, "dex": -6 },
        "obese": { "str": 6, "dex": -2 },
        "nauseated": { "acts": false },
        "poisoned": { "disadvantage": true },
        "frightened": { "disadvantage": true },
        "prone": { "exposed": true },
        "restrained": { "exposed": true, "disadvantage": true },
        "stunned": { "acts": false, "exposed": true },
        "paralyzed": { "acts": false, "exposed": true, "helpless": true },
        "asleep": { "acts": false, "exposed": true, "helpless": true, "wakes": true },
    })
});

pub struct Rules(Value);

/// A story does not show the dice inside a count or a truth, so formulas that the referee can work out take their place.
pub fn with_open_dice(scenario: &str) -> String {
    let changes = [
        ("count = '1d3 - 1'", "count = 'min(round - 1, 2)'"),
        ("count = '1d2'", "count = 'min(round, 2)'"),
        ("count = '1d3'", "count = 'min(round, 3)'"),
        ("targets = '1d3'", "targets = 'min(round, 3)'"),
        ("has.hexed or d2 == 1", "has.hexed"),
    ];
    changes.into_iter().fold(scenario.to_owned(), |text, (hidden, open)| text.replace(hidden, open))
}

/// The first that is written.
pub fn either<'a>(first: &'a Value, second: &'a Value) -> &'a Value {
    if first.is_null() { second } else { first }
}

pub fn list(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

impl Rules {
    pub fn of(scenario: &str) -> Rules {
        Rules(toml::from_str(scenario).unwrap())
    }

    pub fn dial(&self, table: &str, key: &str) -> &Value {
        &self.0[table][key]
    }

    pub fn condition(&self, name: &str, key: &str) -> &Value {
        either(&self.dial("conditions", name)[key], &BUILT_IN[name][key])
    }

    /// Whether a sheet's list has a condition, or something that it counts as.
    pub fn covers(&self, listed: &Value, condition: &Value) -> bool {
        let others = condition.as_str().map_or(&[][..], |name| list(self.condition(name, "counts_as")));
        list(listed).iter().any(|name| name == condition || others.contains(name))
    }

    /// What a blow between two sheets comes to after mega-damage.
    pub fn scaled(&self, damage: i64, sheets: [&Value; 2]) -> i64 {
        let from = self.dial("body", "mega_damage_from").as_f64().unwrap_or(20.0);
        let is_mega =
            |sheet: &Value| self.dial("body", "enabled") != false && sheet["size"].as_f64().unwrap_or(10.0) >= from;
        let factor = self.dial("body", "mega_damage").as_i64().unwrap_or(100);
        match sheets.map(is_mega) {
            [true, false] => damage * factor,
            [false, true] => damage / factor,
            _ => damage,
        }
    }
}

/// A creature's `attacks`, as a list.
pub fn routine(sheet: &Value) -> Vec<Value> {
    if sheet["attacks"].is_array() {
        return list(&sheet["attacks"]).to_vec();
    }
    let mut attack = json!({ "count": sheet["attacks"], "type": sheet["damage_type"], "damage": "1d6 + attack_mod" });
    for key in ["damage", "advantage", "disadvantage", "critical"].into_iter().filter(|key| !sheet[key].is_null()) {
        attack[key] = sheet[key].clone();
    }
    vec![attack]
}

impl Referee<'_> {
    /// One of the formulas that the scenarios under test have, as this creature reads it. `None` if it is not written.
    pub(super) fn value(&self, formula: &Value, who: usize) -> Option<i64> {
        let Some(text) = formula.as_str() else { return formula.as_i64().or(formula.as_bool().map(i64::from)) };
        let monsters: Vec<_> = self.standing(false).into_iter().map(|monster| self.hp(monster)).collect();
        let (foes, round, standing) = (monsters.len(), self.round, self.standing(true).len());
        let alive = self.creatures.iter().filter(|it| it.is_member && !it.is_gone).count();
        Some(match text {
            "min(round - 1, 2)" => (round - 1).min(2),
            "min(round, 2)" => round.min(2),
            "min(round, 3)" => round.min(3),
            "1 + (foes > 2)" => 1 + i64::from(foes > 2),
            "foes > 1" | "foes >= 2" => (foes > 1).into(),
            "party_surprised or foes_surprised" => (round == 1 && self.is_one_side_surprised).into(),
            "round == 1" => (round == 1).into(),
            "round > 2 and foes > 1" => (round > 2 && foes > 1).into(),
            "standing < alive" => (standing < alive).into(),
            "standing * 2 < alive" => (standing * 2 < alive).into(),
            "2 * blood < max_blood" => (2 * self.hp(who) < self.creatures[who].max_hp).into(),
            "has.hexed" => self.creatures[who].conditions().contains("hexed").into(),
            "not encounter.coven" => (self.encounter != "coven").into(),
            "weakest_foe < 5 or strongest_foe > 15" => {
                (foes == 0 || monsters.iter().any(|hp| !(5..=15).contains(hp))).into()
            }
            _ => panic!("teach the referee to read `{text}`"),
        })
    }

    pub(super) fn holds(&self, formula: &Value, who: usize) -> bool {
        self.value(formula, who).is_some_and(|value| value != 0)
    }

    /// Some condition of the creature's has this key, and it is true.
    pub(super) fn suffers(&self, who: usize, key: &str) -> bool {
        self.creatures[who].conditions().into_iter().any(|name| self.holds(self.rules.condition(name, key), who))
    }
}
