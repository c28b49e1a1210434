//! `full`: all of a stat block that the dials can say.

use itertools::Itertools;

use super::changes::add_action;
use super::{bearing, grips, openings, stages, traits};
use crate::dials::ORDINARY;
use crate::dials::limits::ACTIONS;
use crate::scenario::bestiary::amount::Amount;
use crate::scenario::bestiary::attack::{Action, Attack, Usage};
use crate::scenario::bestiary::condition::Condition;
use crate::scenario::bestiary::deed::{Deed, Turn};
use crate::scenario::bestiary::grammar::defenses::damage_type;
use crate::scenario::bestiary::grammar::effects;
use crate::scenario::bestiary::grammar::text::{plain, sentences};
use crate::scenario::bestiary::monster::Monster;
use crate::scenario::bestiary::note::Note;
use crate::scenario::bestiary::stat_block::StatBlock;
use crate::scenario::bestiary::synonyms::Defense;

pub fn monster(block: &StatBlock) -> Monster {
    let mut monster = block.body.clone();
    let turn = Turn::choose(&block.turns, &block.deeds, Deed::worth);
    monster.notes.clone_from(&turn.notes);
    let (mut usual_worth, mut routine) = (0.0, Vec::new());
    for step in &turn.steps {
        let deed = &block.deeds[step.deed];
        let Some(mut attack) = played(deed).filter(|_| deed.is_at_will()) else { continue };
        if step.follows_a_hit {
            attack.count = Amount::parse("1d2 - 1").expect("this is a formula");
            monster.notes.push(
                Note::assumed("attacks", "made in half of all rounds, since it needs a hit first").of(&deed.name),
            );
        } else if attack.count.text == "1" {
            attack.count = step.count.clone();
        }
        usual_worth += step.count.mean() * deed.worth().unwrap_or(0.0);
        monster.attacks.push(attack);
        routine.push(deed);
        monster.notes.extend(notes(deed));
    }
    // A monster takes the first action that is ready, so the best come first.
    let others = block
        .deeds
        .iter()
        .enumerate()
        .filter(|(at, deed)| !(turn.has(*at) && deed.is_at_will() && deed.attack.is_some()));
    let mut has_shared = false;
    let grapples =
        block.routine_grapples || turn.steps.iter().any(|step| block.deeds[step.deed].text.contains("escape dc"));
    for (at, deed) in others.sorted_by_key(|(_, deed)| std::cmp::Reverse(rank(deed))) {
        if stages::add_in_stages(deed, turn.has(at), &mut monster) || stages::add_growth(deed, &routine, &mut monster) {
            continue;
        }
        let Some(attack) = played(deed).or_else(|| swallow(deed, &block.deeds)) else {
            if !traits::add_help(deed, &mut monster) {
                monster.notes.extend(bearing::of_unsayable(deed));
            }
            continue;
        };
        let is_better = !deed.has_attack_roll() && deed.worth() > Some(usual_worth);
        let is_a_spare = deed.shares_usage && std::mem::replace(&mut has_shared, true);
        let unplayed = |why: &str| format!("{} ({why}: {})", deed.name, attack.swing());
        if deed.attack.is_none() || (deed.needs_an_opening && grapples && deed.text.contains("grappl")) {
            // What a multiattack ends in comes on top of its attacks.
            let action = Action::new(attack, Some(Usage::ONCE), deed.is_free || block.routine_grapples);
            add_action(&mut monster, &deed.name, Action { when: Some("round > 1"), ..action });
            let doubt = Note::assumed("actions", "taken once, from round 2, as if it held its target by then");
            monster.notes.extend([doubt].iter().chain(&deed.notes).chain(&deed.full_notes).map(|it| it.of(&deed.name)));
        } else if let Some(against) = openings::needed_by(deed) {
            let action = Action::new(Attack { against: Some(against), ..attack }, deed.usage, deed.is_free);
            add_action(&mut monster, &deed.name, action);
            monster.notes.extend(deed.notes.iter().chain(&deed.full_notes).map(|it| it.of(&deed.name)));
        } else if deed.needs_an_opening && !deed.text.contains("one prone") {
            monster.notes.push(Note::lost("attacks", unplayed("needs a certain target")));
        } else if is_a_spare || deed.needs_an_opening || (deed.is_at_will() && !is_better) {
            monster.notes.push(Note::aside("attacks", unplayed("unused action")));
        } else {
            let is_a_swap = !turn.has(at) && block.turns.iter().any(|other| other.has(at));
            let doubts = [
                (deed.is_at_will(), "taken once, as a fight opens"),
                (is_a_swap && !deed.is_free, "takes its whole turn"),
            ];
            let doubts =
                doubts.into_iter().filter(|it| it.0).map(|(_, doubt)| Note::assumed("actions", doubt).of(&deed.name));
            monster.notes.extend(notes(deed).chain(doubts));
            let usage = deed.usage.or(deed.is_at_will().then_some(Usage::ONCE));
            add_action(&mut monster, &deed.name, Action::new(attack, usage, deed.is_free || turn.has(at)));
        }
    }
    grips::add(&routine, &mut monster);
    add_defenses(block, &mut monster);
    traits::add_all(block, &mut monster);
    note_conditions(&mut monster);
    for name in monster.actions.split_off(monster.actions.len().min(ACTIONS as usize)).into_keys() {
        monster.notes.push(Note::lost("actions", format!("{name} (past the limit of {ACTIONS} actions)")));
    }
    monster
}

/// What a designer would not expect of the conditions that it gives its foes.
fn note_conditions(monster: &mut Monster) {
    let actions = monster.actions.values().filter(|action| action.side.is_none()).map(|action| &action.attack);
    let doubts = monster.attacks.iter().chain(actions).flat_map(Attack::conditions).filter_map(Condition::doubt);
    monster.notes.extend(doubts.unique().map(|doubt| Note::assumed("attacks", doubt)));
}

/// Damage comes before conditions, so that a dragon breathes fire and not sleep.
fn rank(deed: &Deed) -> (bool, i64) {
    (deed.attack.as_ref().is_some_and(|it| it.strike.damage.is_some()), (deed.worth().unwrap_or(0.0) * 1000.0) as i64)
}

fn played(deed: &Deed) -> Option<Attack> {
    let mut attack = deed.attack.clone()?;
    if let (Some(main), Some(weakened)) = (&mut attack.strike.damage, &deed.weakened) {
        main.damage = main.damage.unless("blood * 2 <= max_blood", weakened);
    }
    Some(attack)
}

/// `makes one bite attack against a target it is grappling`, and what the target then suffers inside.
fn swallow(deed: &Deed, deeds: &[Deed]) -> Option<Attack> {
    let opening =
        sentences(&deed.text).next().filter(|it| it.ends_with("it is grappling") && !it.contains("small or"))?;
    let bite = deeds.iter().find(|other| opening.contains(&format!("one {} attack", plain(&other.name))))?;
    let inside = sentences(&deed.text).find(|it| it.contains("swallowed") && it.contains("start of each"))?;
    let mut attack = Attack { on_hit: None, ..bite.attack.clone()? };
    attack.strike.condition = Some(effects::read(inside).direct.strike(None).condition?);
    Some(attack)
}

fn notes(deed: &Deed) -> impl Iterator<Item = Note> {
    let opening = deed.needs_an_opening.then(|| Note::assumed("attacks", "it may strike any target"));
    deed.notes.iter().chain(&deed.full_notes).cloned().chain(opening).map(|note| note.of(&deed.name))
}

fn add_defenses(block: &StatBlock, monster: &mut Monster) {
    let own = &mut monster.defenses;
    [own.fort, own.reflex, own.will] = block.saves.bonuses;
    own.morale = block.morale.as_ref().map(|(morale, _)| *morale);
    monster.notes.extend(block.saves.doubt.iter().map(|doubt| Note::assumed("fort", doubt)));
    monster.notes.extend(block.morale.iter().filter_map(|(_, doubt)| Some(Note::assumed("morale", doubt.as_ref()?))));
    for (defense, list) in &block.defenses {
        traits::add_defense(monster, *defense, list);
    }
    // Where no ordinary weapon gets through, whatever does is magic.
    let is_of_good_magic = |(defense, list): &&(Defense, String)| {
        *defense == Defense::Vulnerability && list.ends_with(" from magic weapons wielded by good creatures")
    };
    if let Some((defense, list)) = block.defenses.iter().find(is_of_good_magic)
        && let Some(kind) = list.split_once(" from ").and_then(|(kind, _)| damage_type(kind))
        && monster.defenses.immune.contains(&ORDINARY)
    {
        monster.defenses.vulnerable.push(kind);
        for note in monster.notes.iter_mut().filter(|note| note.text == defense.against(list)) {
            *note = Note::assumed(note.key, format!("{} (every member counts as good)", note.text));
        }
    }
}
