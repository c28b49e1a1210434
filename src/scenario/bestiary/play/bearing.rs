//! Whether something that is left out would have changed a fight. In doubt, it would.

use crate::scenario::bestiary::deed::Deed;
use crate::scenario::bestiary::grammar::text::{has_word, mentions, plain};
use crate::scenario::bestiary::note::{Bearing, Note};
use crate::scenario::bestiary::stat_block::Feature;
use crate::scenario::bestiary::synonyms::Sort;

#[rustfmt::skip]
const SPELLS: &[&str] = &[
    "spellcast", "spell-like", "spell resistance", "against spells", "against magic", "spell slot", "any spell",
    "by spells", "spell of", "spells of", "by a magic missile", "casts ", "can cast", "antimagic", "turn undead",
    "turns undead", "scrying", "to take only half damage", "legendary", "attacks are magical", "divination",
    "illusion that",
];
#[rustfmt::skip]
const MOVEMENT: &[&str] = &[
    "moves at least", "straight toward", "teleports", "opportunity attack", "ethereal plane", "difficult terrain",
    "speed is reduced", "turns invisible until", "become invisible until", "any opening", "polymorph", "shape-shifts",
    "pulls each", "repulsion",
];
/// What fights here never have.
#[rustfmt::skip]
const CIRCUMSTANCES: &[&str] = &[
    "while in sunlight", "underwater", "while in bright light", "moves in water", "running water",
    "objects and structures", "included in the", "riding it", "amulet", " days", "24 hours", "after a long rest",
    "creature grappling it", "a rock or similar", "has been dead", "new body", "revives", "disintegrates", "emotion",
    "telepath", "small or smaller",
];
#[rustfmt::skip]
const FIGHT_WORDS: &[&str] = &[
    "damage", "attack", "attacks", "save", "saving", "hit", "hits", "ac", "dies", "die", "grappled", "immune",
    "frightened", "charmed", "ally", "allies", "reaction", "summons", "summon", "harmed", "round",
];
/// Of features that are no more than a name.
#[rustfmt::skip]
const SENSES: &[&str] = &[
    "vision", "scent", "sense", "sight", "telepathy", "amphibious", "breathing", "hold breath", "keen",
];

fn bearing(name: &str, text: &str) -> Bearing {
    let whole = format!("{} {text}", plain(name));
    // What it does in a fight comes first, and how that is cured or lasts comes later.
    let opening = whole.split_inclusive(". ").next().unwrap_or_default();
    let is_aside = if name.is_empty() && !text.contains(". ") || text.is_empty() {
        mentions(&whole, SENSES) || has_word(&whole, &["spells"]) || mentions(&whole, SPELLS)
    } else {
        let is_harmless = !(has_word(text, FIGHT_WORDS) || text.contains("magical darkness extends"))
            || has_word(&whole[..whole.len() - text.len()], &["weaknesses", "weakness", "items"]);
        is_harmless || [SPELLS, MOVEMENT, CIRCUMSTANCES].iter().any(|phrases| mentions(opening, phrases))
    };
    if is_aside { Bearing::Aside } else { Bearing::Lost }
}

pub fn of_feature(feature: &Feature) -> Note {
    let bearing = match feature.sort {
        Sort::Legendary | Sort::Spells => Bearing::Aside,
        _ => bearing(&feature.name, &feature.text),
    };
    Note { bearing, key: "", text: feature.label.clone() }
}

/// For a deed of which the dials can say nothing.
pub fn of_unsayable(deed: &Deed) -> Vec<Note> {
    if deed.is_from_cells {
        return deed
            .notes
            .iter()
            .map(|note| if note.text == deed.name { note.clone() } else { note.of(&deed.name) })
            .collect();
    }
    let why = deed.usage.map_or(if deed.is_free { "bonus action" } else { "action" }.into(), |usage| usage.words());
    // Of several that share their uses, another is played.
    let bearing = if deed.shares_usage { Bearing::Aside } else { bearing(&deed.name, &deed.text) };
    vec![Note { bearing, key: "attacks", text: format!("{} ({why})", deed.name) }]
}
