//! Attacks that take hold of their target, and what the monster then does to the one that it holds.

use winnow::combinator::{alt, delimited, preceded};

use super::changes::{add_action, giving, settle};
use crate::scenario::bestiary::amount::Amount;
use crate::scenario::bestiary::attack::{Action, Attack, Roll, Targets};
use crate::scenario::bestiary::condition::Condition;
use crate::scenario::bestiary::deed::Deed;
use crate::scenario::bestiary::grammar::effects;
use crate::scenario::bestiary::grammar::text::{found, mentions, plain, sentences, whole};
use crate::scenario::bestiary::monster::Monster;
use crate::scenario::bestiary::note::Note;
use crate::scenario::bestiary::stat_block::StatBlock;

const NO_ESCAPE: &str = "nobody spends a turn to get free, and a member is held by one monster at a time";

/// An attack that takes hold, and what follows from it.
struct Grip {
    taking: Attack,
    /// It is made on whoever is held, in place of `taking` unless it `is_free`.
    holding: Attack,
    is_free: bool,
    /// Words of the notes that it makes untrue.
    settled: &'static [&'static str],
    doubt: &'static str,
}

/// `routine` has the deed of each of its attacks. One of them at most becomes a grip.
pub fn add(routine: &[&Deed], monster: &mut Monster) {
    let has_other_actions = monster.actions.values().any(|action| !action.free);
    for (at, deed) in routine.iter().enumerate() {
        let attack = &monster.attacks[at];
        let readers = [grapple, crush, latch, suck, petrify];
        let Some(grip) = readers.iter().find_map(|read| read(deed, attack)).filter(|_| attack.count.text == "1") else {
            continue;
        };
        // An action takes the place of all the attacks, so the others become free actions, which come in every turn.
        let splits = !grip.is_free && routine.len() > 1;
        if splits && has_other_actions {
            continue;
        }
        monster.attacks[at] = grip.taking;
        if splits {
            let mut others = std::mem::take(&mut monster.attacks).into_iter().zip(routine).collect::<Vec<_>>();
            monster.attacks.push(others.remove(at).0);
            for (other, deed) in others {
                add_action(monster, &deed.name, Action::new(other, None, true));
                monster.notes.push(Note::assumed("actions", "made in every turn, as a free action").of(&deed.name));
            }
        }
        put_first(monster, &deed.name, Action::new(grip.holding, None, grip.is_free));
        settle(monster, &deed.name, grip.settled);
        return monster.notes.push(Note::assumed("actions", grip.doubt).of(&deed.name));
    }
}

fn put_first(monster: &mut Monster, name: &str, action: Action) {
    add_action(monster, &format!("{name} held"), action);
    monster.actions.move_index(monster.actions.len() - 1, 0);
}

fn grip(base: &'static str) -> Condition {
    Condition { is_grip: true, ..Condition::new(base) }
}

/// Every hit takes hold, and it then has advantage on that target.
fn with_advantage(attack: &Attack, base: &'static str, settled: &'static [&'static str]) -> Option<Grip> {
    let mut taking = Some(attack.clone()).filter(|it| it.conditions().next().is_none())?;
    taking.strike.condition = Some(grip(base));
    let holding = Attack { against: Some(grip(base)), advantage: Some("true"), ..attack.clone() };
    Some(Grip { taking, holding, is_free: false, settled, doubt: NO_ESCAPE })
}

fn grapple(deed: &Deed, attack: &Attack) -> Option<Grip> {
    sentences(&deed.text).find(|it| it.contains("only the grappled creature") && it.contains("has advantage"))?;
    with_advantage(attack, "grappled", &["grapple"])
}

/// It cannot miss the one that it has restrained.
fn crush(deed: &Deed, attack: &Attack) -> Option<Grip> {
    sentences(&deed.text).find(|it| it.contains("can automatically hit") && it.contains("against other targets"))?;
    let mut taking = attack.clone();
    let held = taking.on_hit.as_mut()?.condition.as_mut()?;
    held.is_grip = true;
    let mut holding = Attack { against: Some(held.clone()), on_hit: None, ..attack.clone() };
    holding.strike.roll = Some(Roll::ALWAYS);
    let doubt = "a member is held by one monster at a time";
    Some(Grip { taking, holding, is_free: false, settled: &["can automatically hit"], doubt })
}

/// What a text says after `attaches to the target`, unless it shares its wounds with the target.
fn once_attached(deed: &Deed) -> Option<&str> {
    let (_, after) = deed.text.split_once("attaches to the target")?;
    (!mentions(after, &["half", "halve", "saving throw"])).then_some(after)
}

fn latch(deed: &Deed, attack: &Attack) -> Option<Grip> {
    let after = once_attached(deed).filter(|after| !after.contains("damage") && !after.contains("hit points"))?;
    sentences(after).find(|it| it.starts_with("while attached") && it.contains("has advantage"))?;
    let mut grip = with_advantage(attack, "clutched", &["attaches"])?;
    if after.contains("blinded") {
        (grip.holding.strike.condition, grip.holding.strike.rounds) = (Some(Condition::new("blinded")), Some(1));
        grip.doubt = "nobody spends a turn to get free, and each hit on the one that it holds blinds for a round";
    }
    Some(grip)
}

/// It hangs on and draws blood, and may let go when it is full.
fn suck(deed: &Deed, attack: &Attack) -> Option<Grip> {
    let after = once_attached(deed).filter(|after| mentions(after, &["doesn't attack", "can't make"]))?;
    let feeding = sentences(after).find(|it| it.contains("at the start of each"))?;
    let draught = found(feeding, preceded(alt(("loses ", "takes ")), effects::damage))?;
    let full = found(after, delimited("drains ", whole, " hit points"));
    let draughts = full.map(|full| (f64::from(full) / draught.damage.mean().max(1.0)).ceil().min(100.0) as i32);
    let mut grip = with_advantage(attack, "clutched", &["attaches"])?;
    // The bearer's first turn closes before the first draught.
    grip.taking.strike.rounds = draughts.map(|draughts| draughts + 1);
    grip.holding = Attack { against: grip.holding.against, ..Attack::new(Some(Roll::ALWAYS), vec![draught]) };
    if full.is_some() {
        grip.doubt = "nobody spends a turn to get free, a member is held by one monster at a time, and it is full after \
                      the average number of turns";
    }
    Some(grip)
}

/// Whoever still has the first condition at the monster's next turn has failed the second save.
fn petrify(deed: &Deed, attack: &Attack) -> Option<Grip> {
    let (last, mut taking) = (deed.second?, attack.clone());
    let first = taking.on_hit.as_mut().filter(|it| it.rounds == Some(1))?;
    let held = first.condition.as_mut()?;
    (held.is_grip, held.cause) = (true, (last == "petrified").then_some(last).or(held.cause));
    (first.rounds, first.save_ends) = (None, true);
    let mut holding =
        Attack { against: first.condition.clone(), targets: Some(Targets::All), ranged: true, ..giving(last, None) };
    holding.strike.roll = Some(Roll::ALWAYS);
    let doubt = "the second failure takes effect in the monster's next turn, if it still stands; if it acts twice \
                 running, there is no second save";
    Some(Grip { taking, holding, is_free: true, settled: &["on a second failed save"], doubt })
}

/// One attack sticks to its target, on whom it then has advantage. Gives the names of the two traits that say so.
pub fn add_stickiness<'a>(block: &'a StatBlock, monster: &mut Monster) -> Vec<&'a str> {
    let find = |phrase| block.features.iter().find(|feature| feature.text.contains(phrase));
    let sticking = |(glue, wrestler)| {
        let names = |deed: &&Deed| deed.text.contains("subjected to its") && deed.has_attack_roll();
        let deed = block.deeds.iter().filter(names).find(|deed| mentions_trait(deed, glue))?;
        Some((deed, with_advantage(deed.attack.as_ref()?, "grappled", &[])?, [glue, wrestler]))
    };
    let traits = find("adheres to anything").zip(find("advantage on attack rolls against any creature grappled by it"));
    let found = traits.map(|(glue, wrestler)| (glue.name.as_str(), wrestler.name.as_str())).and_then(sticking);
    let (Some((deed, grip, names)), [usual]) = (found, &monster.attacks[..]) else { return Vec::new() };
    let holding = Attack { against: grip.holding.against, advantage: grip.holding.advantage, ..usual.clone() };
    monster.attacks = vec![Attack { count: Amount::number(1), ..grip.taking }];
    put_first(monster, "attack", Action::new(holding, None, false));
    settle(monster, &deed.name, &["unused action", "subjected to its"]);
    let doubt = format!("it strikes with {} until that sticks; {NO_ESCAPE}", deed.name);
    monster.notes.push(Note::assumed("attacks", doubt).of(names[0]));
    names.into()
}

fn mentions_trait(deed: &Deed, name: &str) -> bool {
    deed.text.contains(plain(name).split(" (").next().unwrap_or_default())
}
