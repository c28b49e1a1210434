//! A record read as a stat block: all that it says, before a setting chooses what to play.

mod actions;
mod cells;
mod features;
mod pairing;
mod vitals;

use itertools::Itertools;

pub use features::Feature;

use super::deed::{Deed, Turn};
use super::grammar::text::{plain, unmarked};
use super::monster::Monster;
use super::note::{Note, excerpt};
use super::record::{Record, text_of};
use super::synonyms::{Defense, Field, Sort};

pub struct StatBlock {
    /// Its hit points, armor class and the like, with no attacks yet.
    pub body: Monster,
    pub deeds: Vec<Deed>,
    /// Every way to make several attacks in a round.
    pub turns: Vec<Turn>,
    /// The one of plain attacks that it takes under `basic`.
    pub usual: Turn,
    /// Whether its multiattack can end in a grapple.
    pub routine_grapples: bool,
    /// All that has a name and is no deed.
    pub features: Vec<Feature>,
    pub saves: vitals::Saves,
    pub morale: Option<(i32, Option<String>)>,
    /// Each list as it is written, made plain.
    pub defenses: Vec<(Defense, String)>,
    /// Whether it has the marks of a game before the third edition.
    pub is_old_school: bool,
    /// The text of its traits and its description, made plain.
    pub lore: String,
    /// What is left out under either setting, and is no deed or feature.
    pub notes: Vec<Note>,
}

impl StatBlock {
    pub fn read(record: &Record) -> Result<StatBlock, String> {
        let mut vitals = vitals::read(record)?;
        let (actions, features): (Vec<_>, Vec<_>) =
            features::all(record)?.into_iter().partition(|it| matches!(it.sort, Sort::Action | Sort::BonusAction));
        let description = record.text(Field::Description).map(|text| plain(&unmarked(&text)));
        let lore = features.iter().filter(|it| it.sort == Sort::Trait).map(|it| &it.text).chain(&description).join(" ");
        let from_cells = cells::read(record, &vitals, &lore, !actions.is_empty())?;
        let routine_grapples =
            actions.iter().any(|it| plain(&it.name) == "multiattack" && it.text.contains("escape dc"));
        let routine = actions::read(actions, from_cells, &lore)?;
        let mut notes = std::mem::take(&mut vitals.body.notes);
        notes.extend(unmodelled(record));
        Ok(StatBlock {
            saves: vitals::saves(record, &mut notes),
            morale: vitals::minor(record, Field::Morale, "morale", &mut notes, super::grammar::cell::morale),
            defenses: defenses(record),
            is_old_school: vitals.is_old_school,
            body: vitals.body,
            deeds: routine.deeds,
            turns: routine.turns,
            usual: routine.usual,
            routine_grapples,
            features,
            lore,
            notes: routine.notes.into_iter().chain(notes).collect(),
        })
    }
}

fn defenses(record: &Record) -> Vec<(Defense, String)> {
    let mut lists = Vec::new();
    for defense in [Defense::Vulnerability, Defense::Resistance, Defense::Immunity] {
        match record.value(Field::Defense(defense)) {
            Some(serde_json::Value::Array(items)) => lists.extend(items.iter().map(|it| (defense, text_of(it)))),
            other => lists.extend(other.map(|list| (defense, text_of(list)))),
        }
        if record.value(Field::AgainstOrdinary(defense)).is_some_and(|flag| text_of(flag).eq_ignore_ascii_case("true"))
        {
            lists.push((defense, "nonmagical attacks".into()));
        }
    }
    lists.extend(record.text(Field::ConditionImmunities).map(|list| (Defense::Immunity, list)));
    // Basic Fantasy marks the armor class of what only magic or silver can hurt.
    let armor = record.text(Field::ArmorClass).unwrap_or_default();
    if armor.contains("(m)") || armor.contains("(s)") {
        lists.push((Defense::Immunity, "nonmagical weapons".into()));
    }
    lists.into_iter().map(|(defense, list)| (defense, plain(&unmarked(&list)))).collect()
}

fn unmodelled(record: &Record) -> impl Iterator<Item = Note> {
    record.unmodelled.iter().filter_map(|(key, value)| {
        let (key, text) = (key.to_lowercase(), text_of(value).split_whitespace().join(" "));
        let note = if key.contains("spell") || key.contains("legendary") { Note::aside } else { Note::lost };
        let is_figure = text.parse::<f64>().is_ok_and(|figure| figure == 0.0 || !value.is_string());
        (!is_figure && text != "false").then(|| note("", format!("{key}: {}", excerpt(&text))))
    })
}
