//! What a monster can do only to a foe who is off guard.

use winnow::Parser;
use winnow::ascii::alpha1;
use winnow::combinator::{delimited, preceded};

use super::changes::rolled;
use crate::dials::limits::EXTRAS;
use crate::scenario::bestiary::amount::Amount;
use crate::scenario::bestiary::attack::Damage;
use crate::scenario::bestiary::condition::{self, Condition};
use crate::scenario::bestiary::deed::Deed;
use crate::scenario::bestiary::grammar::effects;
use crate::scenario::bestiary::grammar::text::{found, sentences};
use crate::scenario::bestiary::monster::Monster;
use crate::scenario::bestiary::note::Note;
use crate::scenario::bestiary::stat_block::Feature;

pub const SURPRISED: &str = "party_surprised";

/// The condition in `targets one frightened creature`. Nobody stays prone for long enough to be worth a turn.
pub fn needed_by(deed: &Deed) -> Option<Condition> {
    let named = delimited("one ", alpha1.verify_map(condition::named), " creature");
    let base = found(sentences(&deed.text).next()?, named).filter(|base| *base != "prone" && deed.needs_an_opening)?;
    Some(Condition::new(base))
}

pub fn surprise_damage(feature: &Feature, monster: &mut Monster) -> Option<Vec<Note>> {
    let (_, then) = feature.text.split_once("surprises a creature and hits it")?;
    let extra = found(then, preceded("an extra ", effects::damage))?;
    for attack in rolled(monster).filter(|attack| attack.extra.len() < EXTRAS as usize) {
        let kind = extra.kind.or(attack.strike.damage.as_ref().and_then(|main| main.kind));
        attack.extra.push(Damage { damage: Amount::number(0).unless(SURPRISED, &extra.damage), kind });
    }
    Some(vec![Note::assumed(
        "attacks",
        "the party is surprised only as often as `fight.surprise` or the encounter says",
    )])
}
