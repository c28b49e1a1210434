//! Traits that keep a monster from falling, or that follow a fall.

use winnow::combinator::{alt, delimited, preceded};

use super::changes::add_action;
use crate::scenario::bestiary::attack::{Action, Attack, Targets, Usage};
use crate::scenario::bestiary::deed::Deed;
use crate::scenario::bestiary::grammar::defenses::damage_type;
use crate::scenario::bestiary::grammar::prose;
use crate::scenario::bestiary::grammar::text::{found, mentions, plain, sentences, whole, words};
use crate::scenario::bestiary::monster::{Monster, StaysUp};
use crate::scenario::bestiary::note::Note;
use crate::scenario::bestiary::stat_block::Feature;
use crate::scenario::bestiary::synonyms::Sort;

const TO_ONE: &str = "to 1 hit point instead";

pub fn shrugs_off_a_light_blow(feature: &Feature, monster: &mut Monster) -> Option<Vec<Note>> {
    let most = found(&feature.text, delimited("takes ", whole, " damage or less"))?;
    let usage = feature.usage.filter(|usage| matches!(usage, Usage::Uses { .. }) && feature.text.contains(TO_ONE))?;
    monster.defenses.stays_up =
        Some(StaysUp { when: format!("damage <= {most}"), usage: Some(usage), unless: Vec::new() });
    Some(Vec::new())
}

/// A Constitution save whose DC grows with the damage.
pub fn saves_to_stay_up(feature: &Feature, monster: &mut Monster) -> Option<Vec<Note>> {
    let text = &feature.text;
    let plus = alt(("+the damage", " + the damage", " plus the damage"));
    let dc = found(text, delimited(alt(("dc of ", "dc ")), whole, plus))?;
    let exceptions = text.split_once("unless").and_then(|(_, rest)| sentences(rest).next()).unwrap_or_default();
    let sparing = if exceptions.contains("critical hit") { "not is_critical and " } else { "" };
    let fort = monster.defenses.fort.unwrap_or(0);
    let stays_up = StaysUp {
        when: format!("{sparing}d20 {} {} >= {dc} + damage", if fort < 0 { '-' } else { '+' }, fort.abs()),
        usage: None,
        unless: words(exceptions).filter_map(damage_type).collect(),
    };
    let is_plain = text.contains("constitution sav") && text.contains(TO_ONE) && feature.usage.is_none();
    monster.defenses.stays_up = Some(is_plain.then_some(stays_up)?);
    Some(Vec::new())
}

pub fn absorption(feature: &Feature, monster: &mut Monster) -> Option<Vec<Note>> {
    let (_, rest) = feature.text.split_once("is subjected to ")?;
    let (kind, rest) = rest.split_once(" damage")?;
    let is_whole = rest.contains(&format!("hit points equal to the {kind} damage")) && !rest.contains("half");
    monster.defenses.absorb.push(damage_type(kind).filter(|_| is_whole && rest.contains("regains"))?);
    Some(Vec::new())
}

pub fn burst(feature: &Feature, monster: &mut Monster) -> Option<Vec<Note>> {
    sentences(&feature.text).next().filter(|it| mentions(it, &["dies, it explodes", "explodes when it dies"]))?;
    let deed = prose::deed(&feature.name, &feature.text);
    let attack = deed.attack.clone().filter(|_| !deed.has_attack_roll())?;
    let feet = found(&feature.text, preceded(alt(("within ", "in a ")), whole));
    let attack = Attack { targets: Some(Targets::Area), ranged: feet.is_none_or(|feet| feet > 10), ..attack };
    add_action(monster, &feature.name, Action { at: Some("fall"), ..Action::new(attack, None, false) });
    let doubt = Note::assumed("actions", "it catches members, and no other monsters");
    Some([doubt].into_iter().chain(deed.notes).chain(deed.full_notes).collect())
}

/// One more attack, once it has felled someone.
pub fn rampage(feature: &Feature, deeds: &[Deed], monster: &mut Monster) -> Option<Vec<Note>> {
    let (_, then) =
        feature.text.split_once("reduces a creature to 0 hit points").filter(|_| feature.sort == Sort::Trait)?;
    let is_named =
        |deed: &&Deed| deed.has_attack_roll() && then.contains(&format!("make a {} attack", plain(&deed.name)));
    let deed = deeds.iter().find(is_named)?;
    let action = Action::new(deed.attack.clone()?, feature.usage, false);
    add_action(monster, &feature.name, Action { at: Some("kill"), ..action });
    Some(deed.notes.iter().chain(&deed.full_notes).cloned().collect())
}
