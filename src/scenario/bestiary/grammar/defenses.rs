//! Types of damage, and what a monster resists.

use super::text::{brackets, mentions, words};
use crate::dials::{ORDINARY, WEAPON};
use crate::scenario::bestiary::condition;

const PHYSICAL: [&str; 3] = ["bludgeoning", "piercing", "slashing"];
const OTHER_TYPES: [&str; 10] =
    ["acid", "cold", "fire", "force", "lightning", "necrotic", "poison", "psychic", "radiant", "thunder"];
const NOT_MAGIC: [&str; 6] = ["nonmagic", "non-magic", "non magic", "mundane", "normal weapon", "aren't magic"];
const FILLERS: [&str; 10] = ["and", "or", "damage", "to", "the", "condition", "conditions", "all", "effects", "any"];

/// The fifth edition's name for a type of damage.
pub fn damage_type(word: &str) -> Option<&'static str> {
    match word {
        "electricity" | "electric" | "electrical" => Some("lightning"),
        "sonic" => Some("thunder"),
        _ => PHYSICAL.into_iter().chain(OTHER_TYPES).find(|name| *name == word),
    }
}

/// The names of a list such as `cold; slashing from nonmagical attacks`, and the items that say more than a name can.
pub fn read(text: &str) -> (Vec<&'static str>, Vec<&str>) {
    let (mut names, mut rest) = (Vec::new(), Vec::new());
    for clause in text.split(';').map(str::trim) {
        // In a clause about ordinary weapons, the weapons' three types have commas of their own.
        let weapons_at = PHYSICAL.iter().chain(&NOT_MAGIC).filter_map(|word| clause.find(word)).min();
        let (list, weapons) =
            clause.split_at(weapons_at.filter(|_| mentions(clause, &NOT_MAGIC)).unwrap_or(clause.len()));
        for item in list.split(',').map(str::trim) {
            let named: Option<Vec<_>> = words(item).filter(|word| !FILLERS.contains(word)).map(name).collect();
            named.map_or_else(|| rest.push(item), |named| names.extend(named));
        }
        match brackets(weapons) {
            (_, asides) if asides.iter().any(|aside| aside.starts_with("from")) => rest.push(weapons),
            _ => names.extend((!weapons.is_empty()).then_some(ORDINARY)),
        }
    }
    (names, rest)
}

/// A member's weapon needs no type, and must not slip past a defense against all three.
pub fn with_weapon(mut names: Vec<&'static str>) -> Vec<&'static str> {
    if PHYSICAL.iter().all(|physical| names.contains(physical)) && !names.contains(&WEAPON) {
        names.push(WEAPON);
    }
    names
}

/// A type of damage or a condition.
pub fn name(word: &str) -> Option<&'static str> {
    damage_type(word).or_else(|| condition::named(word)).or_else(|| condition::never_given(word))
}
