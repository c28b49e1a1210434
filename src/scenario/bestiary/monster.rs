//! A monster as a bestiary gives it.

use indexmap::IndexMap;
use itertools::Itertools;
use serde::Serialize;

use super::amount::Amount;
use super::attack::{Action, Attack, Usage};
use super::note::{Bearing, Note};
use crate::dials::{AREA_TARGETS, StatBlocks};

/// One stat block under each setting of `fight.stat_blocks`.
#[derive(Clone, Debug, PartialEq)]
pub struct Readings {
    pub basic: Monster,
    pub full: Monster,
}

/// The fields are those of `[monsters.NAME]`; one that is `None` or empty takes its default there.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Monster {
    pub hp: Amount,
    pub armor_class: i32,
    pub attacks: Vec<Attack>,
    pub hit_dice: Option<i32>,
    pub hit_die: Option<i32>,
    pub initiative: Option<i32>,
    pub speed: Option<i32>,
    pub size: Option<Size>,
    pub family: Option<String>,
    #[serde(rename = "type")]
    pub kind: Option<String>,
    pub hero: Option<bool>,
    pub pool: Option<i32>,
    pub meat: Option<String>,
    #[serde(flatten)]
    pub defenses: Defenses,
    #[serde(skip_serializing_if = "IndexMap::is_empty")]
    pub actions: IndexMap<String, Action>,
    #[serde(skip)]
    pub notes: Vec<Note>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Defenses {
    pub fort: Option<i32>,
    pub reflex: Option<i32>,
    pub will: Option<i32>,
    pub morale: Option<i32>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub resist: Vec<&'static str>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub vulnerable: Vec<&'static str>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub immune: Vec<&'static str>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub save_advantage: Vec<&'static str>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub absorb: Vec<&'static str>,
    pub stays_up: Option<StaysUp>,
    pub regenerate: Option<i32>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub regenerate_unless: Vec<&'static str>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct StaysUp {
    pub when: String,
    #[serde(flatten)]
    pub usage: Option<Usage>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub unless: Vec<&'static str>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(untagged)]
pub enum Size {
    Whole(i32),
    Fraction(f64),
}

impl Readings {
    pub fn under(&self, setting: StatBlocks) -> &Monster {
        match setting {
            StatBlocks::Basic => &self.basic,
            StatBlocks::Full => &self.full,
        }
    }

    /// Whether `full` leaves out nothing that is `Lost`.
    pub fn is_whole(&self) -> bool {
        self.full.noted(Bearing::Lost).is_empty()
    }
}

impl Monster {
    /// A monster with no attacks and every other field at its default, but for hit dice, which follow `hp`'s.
    pub(super) fn new(hp: Amount, armor_class: i32) -> Monster {
        let dice = hp.first_dice();
        Monster {
            hp,
            armor_class,
            attacks: Vec::new(),
            hit_dice: dice.map(|dice| dice.count.into()),
            hit_die: dice.map(|dice| dice.sides.into()),
            initiative: None,
            speed: None,
            size: None,
            family: None,
            kind: None,
            hero: None,
            pool: None,
            meat: None,
            defenses: Defenses::default(),
            actions: IndexMap::new(),
            notes: Vec::new(),
        }
    }

    pub fn noted(&self, bearing: Bearing) -> Vec<&str> {
        self.notes.iter().filter(|note| note.bearing == bearing).map(|note| note.text.as_str()).collect()
    }

    pub fn is_harmless(&self) -> bool {
        self.attacks.is_empty() && self.actions.values().all(|action| action.side.is_some())
    }

    /// The mean of `hp` rounded down, as stat blocks print it.
    pub fn mean_hp(&self) -> i32 {
        self.hp.formula.mean_rounded_down()
    }

    /// The same monster as a `[monsters.NAME]` table, given the value of `fight.area_targets`.
    pub fn table(&self, area_targets: &toml::Value) -> toml::Table {
        let mut table = toml::Table::try_from(self).expect("every field of a monster has a TOML form");
        let deeds = table.iter_mut().flat_map(|(_, value)| match value {
            toml::Value::Array(attacks) => attacks.iter_mut().collect_vec(),
            toml::Value::Table(actions) => actions.iter_mut().map(|(_, action)| action).collect(),
            _ => Vec::new(),
        });
        for targets in deeds.filter_map(|deed| deed.get_mut("targets")).filter(|it| it.as_str() == Some("area")) {
            *targets = area_targets.clone();
        }
        table
    }

    /// The same where `fight.area_targets` has its default.
    pub fn usual_table(&self) -> toml::Table {
        self.table(&AREA_TARGETS.into())
    }

    /// The `[conditions]` that it gives and that are not built in.
    pub fn conditions(&self) -> toml::Table {
        let attacks = self.attacks.iter().chain(self.actions.values().map(|action| &action.attack));
        attacks.flat_map(Attack::conditions).filter_map(|it| Some((it.name(), it.table()?.into()))).collect()
    }
}
