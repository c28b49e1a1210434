//! Traits that harden a monster against conditions.

use itertools::Itertools;

use crate::scenario::bestiary::grammar::defenses;
use crate::scenario::bestiary::grammar::text::{has_word, mentions, sentences, words};
use crate::scenario::bestiary::monster::Monster;
use crate::scenario::bestiary::note::{Bearing, Note};
use crate::scenario::bestiary::stat_block::Feature;

/// Words that make a trait depend on something, or give it to others.
const PROVISOS: [&str; 8] = ["while", "when", "if", "unless", "until", "within", "allies", "disadvantage"];
const MAGIC: [&str; 3] = ["spell", "magic", "illusion"];

/// Advantage on saves against some conditions or types of damage.
pub fn save_advantage(feature: &Feature, monster: &mut Monster) -> Option<Vec<Note>> {
    let text = sentences(&feature.text).exactly_one().ok().filter(|text| !has_word(text, &PROVISOS))?;
    let (saves, rest) = text.split_once("advantage on ")?.1.split_once(" against ")?;
    let (perils, sleep) = rest.split_once("magic can't put").unwrap_or((rest, ""));
    let mut names = words(perils).filter_map(defenses::name).collect_vec();
    if names.is_empty() || !saves.contains("sav") || saves.contains("attack") {
        return None;
    }
    names.extend(names.contains(&"poison").then_some("poisoned"));
    let own = &mut monster.defenses;
    own.save_advantage = own.save_advantage.iter().copied().chain(names).unique().collect();

    let mut notes = Vec::new();
    if mentions(perils, &MAGIC) {
        notes.push(Note { bearing: Bearing::Aside, key: "", text: "advantage on saves against magic".into() });
    }
    if sleep.contains("sleep") {
        notes.push(grant_immunity(monster, "asleep", "all sleep counts as magical"));
    }
    Some(notes)
}

/// Courage that it draws from company.
pub fn steadfast(feature: &Feature, monster: &mut Monster) -> Option<Vec<Note>> {
    let text = sentences(&feature.text).exactly_one().ok()?;
    let (_, proviso) = text.split_once("can't be frightened while")?;
    has_word(proviso, &["ally", "allied"])
        .then(|| vec![grant_immunity(monster, "frightened", "it is so even when alone")])
}

fn grant_immunity(monster: &mut Monster, condition: &'static str, doubt: &str) -> Note {
    let immune = &mut monster.defenses.immune;
    immune.extend((!immune.contains(&condition)).then_some(condition));
    Note::assumed("immune", doubt)
}
