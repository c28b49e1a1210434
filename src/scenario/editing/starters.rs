//! What a new entry or item starts as, and the names that it may have.

use itertools::Itertools;
use toml::Value;

use super::place::Place;
use crate::dials::{Kind, Names, Setting};
use crate::scenario::lookup::GENERAL;
use crate::scenario::node::to_toml;
use crate::scenario::path::toml_key;
use crate::scenario::resolved::Scenario;

pub(super) const FIRST_MONSTER: &str = "bandit";
pub(super) const MONSTER: &str = r#"{ hp = "2d8", armor_class = 12, attacks = [{ bonus = 3, damage = "1d6 + 1" }] }"#;

/// By the key of a top-level table.
const OF_TABLES: [(&str, &str); 13] = [
    ("monsters", MONSTER),
    ("regions", "{ miles = 50 }"),
    ("stops", "{ at_mile = 20 }"),
    ("trials", r#"{ chance = "10%", check = "dex", dc = 10, failure = { damage = "1d4" } }"#),
    ("house_rules", r#"{ at = "night", heal = 1 }"#),
    ("foods", r#"{ colors = ["blue", "blue", "blue", "green", "green", "red"] }"#),
    ("params", "1"),
    ("counters", "0"),
    ("party_counters", "0"),
    ("metrics", r#""blood""#),
    ("outcomes", r#"{ lowest = "party_blood" }"#),
    ("targets", "{ min = 0 }"),
    ("tolerance", r#""5%""#),
];

/// By a key inside one.
const OF_FIELDS: [(&str, &str); 12] = [
    ("actions", r#"{ uses = { fight = 1 }, damage = "2d6" }"#),
    ("attacks", r#"{ bonus = 2, damage = "1d6" }"#),
    ("extra", r#"{ damage = "1d4" }"#),
    ("on_hit", r#"{ damage = "1d4" }"#),
    ("worse", r#"{ condition = "stunned", rounds = 1 }"#),
    ("stays_up", "{ uses = { fight = 1 } }"),
    ("uses", "{ fight = 1 }"),
    ("on_win", "{ gold = 10 }"),
    ("effects", r#"{ heal = "1d6" }"#),
    ("food", "10"),
    ("sells", r#""5 sp""#),
    ("buy", "10"),
];

pub(super) fn encounter_with(monster: &str) -> String {
    format!("{{ monsters = {{ {} = 1 }} }}", toml_key(monster))
}

impl Scenario {
    /// A valid new entry or item for this table or list, as `--set` takes it.
    pub fn starter(&self, table: &Place) -> String {
        let listed = if table.above().is_empty() { &OF_TABLES[..] } else { &OF_FIELDS };
        match (table.name(), table.form()) {
            (key, _) if let Some((_, starter)) = listed.iter().find(|(listed, _)| *listed == key) => (*starter).into(),
            ("encounters", Kind::Map(_, values, _)) if values.is_table() => {
                encounter_with(self.monsters.keys().next().map_or(FIRST_MONSTER, String::as_str))
            }
            ("values", _) => self.dearer_food(table.setting),
            (_, Kind::Map(_, values, _)) if !values.is_table() => "1".into(),
            _ => "{}".into(),
        }
    }

    /// The last row of `meals.values` with a top above the others'.
    fn dearer_food(&self, rows: &Setting) -> String {
        let top = self.meals.values.iter().filter_map(|row| row.up_to).max().map_or(1, |price| 2 * price.0 + 1);
        let last = if let Setting::List(rows) = rows { rows.last().and_then(to_toml) } else { None };
        let mut row = last.as_ref().and_then(Value::as_table).cloned().unwrap_or_default();
        row.insert("up_to".into(), format!("{top} cp").into());
        Value::from(row).to_string()
    }

    /// What a name of this kind may be, where the scenario can tell.
    pub fn names_for(&self, kind: &Kind) -> Vec<String> {
        match kind {
            Kind::None => vec!["none".into()],
            Kind::Choice(choices) => choices.iter().map(ToString::to_string).collect(),
            Kind::List(item, _) => self.names_for(item),
            Kind::Either(first, second) => [first, second].iter().flat_map(|it| self.names_for(it)).unique().collect(),
            Kind::Name(names) => {
                let of = |table: &str| self.tree.get(table).entries().keys().cloned().collect_vec();
                match names {
                    Names::Food => of("foods"),
                    Names::Kit => of("kits"),
                    Names::Heat => of("heat"),
                    Names::Member => of("party"),
                    Names::Encounter => of("encounters"),
                    Names::Condition | Names::Immunity => of("conditions"),
                    Names::Region => of("regions"),
                    Names::Trial => of("trials"),
                    Names::Counter => [of("counters"), of("party_counters")].concat(),
                    Names::Pool => [GENERAL].into_iter().chain(self.kinds()).map(String::from).collect(),
                    Names::Monster => {
                        let listed = self.bestiary().filter(|(_, entry)| entry.monster.is_ok());
                        of("monsters").into_iter().chain(listed.map(|(name, _)| name.clone())).unique().collect()
                    }
                    Names::DamageType | Names::Metric | Names::New | Names::NewFood => Vec::new(),
                }
            }
            _ => Vec::new(),
        }
    }
}
