//! Traits that harden a monster against conditions.

use itertools::Itertools;

use crate::scenario::bestiary::grammar::defenses;
use crate::scenario::bestiary::grammar::text::{has_word, sentences, words};
use crate::scenario::bestiary::monster::Monster;
use crate::scenario::bestiary::note::{Bearing, Note};
use crate::scenario::bestiary::stat_block::Feature;

/// Any other word might narrow a trait, or add to it.
#[rustfmt::skip]
const FILLERS: &[&str] = &[
    "being", "and", "or", "as", "well", "to", "resist", "the", "condition", "conditions", "damage", "effects", "that",
    "would", "knock", "knocked", "it", "other",
];
const MAGIC: [&str; 4] = ["spells", "magic", "magical", "illusions"];

/// Advantage on saves against some conditions or types of damage.
pub fn save_advantage(feature: &Feature, monster: &mut Monster) -> Option<Vec<Note>> {
    let (saves, rest) = said_of_itself(feature, " has advantage on ")?.split_once(" against ")?;
    let (perils, sleep) = rest.split_once("magic can't put").unwrap_or((rest, ""));
    let is_telling = |word: &&str| !FILLERS.contains(word) && !MAGIC.contains(word);
    let mut names: Vec<_> = words(perils).filter(is_telling).map(defenses::name).collect::<Option<_>>()?;
    let is_of_saves = saves.contains("sav") && !saves.contains("attack");
    if names.is_empty() || !is_of_saves || !(sleep.is_empty() || sleep.ends_with(" to sleep")) {
        return None;
    }
    names.extend(names.contains(&"poison").then_some("poisoned"));
    let own = &mut monster.defenses;
    own.save_advantage = own.save_advantage.iter().copied().chain(names).unique().collect();

    let mut notes = Vec::new();
    if has_word(perils, &MAGIC) {
        notes.push(Note { bearing: Bearing::Aside, key: "", text: "advantage on saves against magic".into() });
    }
    if !sleep.is_empty() {
        notes.push(grant_immunity(monster, "asleep", "all sleep counts as magical"));
    }
    Some(notes)
}

/// Courage that it draws from company.
pub fn steadfast(feature: &Feature, monster: &mut Monster) -> Option<Vec<Note>> {
    let proviso = said_of_itself(feature, " can't be frightened while ")?;
    has_word(proviso, &["ally", "allied"])
        .then(|| vec![grant_immunity(monster, "frightened", "it is so even when alone")])
}

/// The rest of a trait of one sentence, which opens with the monster and then these words.
fn said_of_itself<'a>(feature: &'a Feature, verb: &str) -> Option<&'a str> {
    let (subject, rest) = sentences(&feature.text).exactly_one().ok()?.split_once(verb)?;
    let is_named = subject.starts_with("the ") && !subject.contains(['\'', ',']) && !has_word(subject, &["and"]);
    (subject == "it" || is_named).then_some(rest)
}

fn grant_immunity(monster: &mut Monster, condition: &'static str, doubt: &str) -> Note {
    let immune = &mut monster.defenses.immune;
    immune.extend((!immune.contains(&condition)).then_some(condition));
    Note::assumed("immune", doubt)
}
