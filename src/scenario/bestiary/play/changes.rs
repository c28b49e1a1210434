//! The changes that readers make to a monster.

use crate::scenario::bestiary::amount::Amount;
use crate::scenario::bestiary::attack::{Action, Attack, Roll};
use crate::scenario::bestiary::condition::Condition;
use crate::scenario::bestiary::grammar::text::mentions;
use crate::scenario::bestiary::monster::Monster;
use crate::scenario::bestiary::name::canonical;

pub fn add_action(monster: &mut Monster, name: &str, action: Action) {
    let name = Some(canonical(name)).filter(|name| !name.is_empty() && name != "enabled").unwrap_or("action".into());
    let names = [name.clone()].into_iter().chain((2..).map(|number| format!("{name}_{number}")));
    let name = { names }.find(|name| !monster.actions.contains_key(name)).unwrap_or_default();
    monster.actions.insert(name, action);
}

pub fn rolled(monster: &mut Monster) -> impl Iterator<Item = &mut Attack> {
    let actions = monster.actions.values_mut().map(|action| &mut action.attack);
    monster.attacks.iter_mut().chain(actions).filter(|attack| matches!(attack.strike.roll, Some(Roll::ToHit { .. })))
}

pub fn giving(base: &'static str, more: Option<(&'static str, Amount)>) -> Attack {
    let mut attack = Attack::new(None, Vec::new());
    attack.strike.condition = Some(Condition { more, ..Condition::new(base) });
    attack
}

/// Drops the notes of this name that mention one of these phrases, now that those are played.
pub fn settle(monster: &mut Monster, name: &str, phrases: &[&str]) {
    let opening = format!("{name} (");
    monster.notes.retain(|note| !(note.text.starts_with(&opening) && mentions(&note.text, phrases)));
}
