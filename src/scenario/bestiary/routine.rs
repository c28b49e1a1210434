//! Which of a 5e stat block's actions the monster takes every round.

use itertools::Itertools;
use serde::Deserialize;
use serde_json::Value;

use super::monster::{Amount, Attack, Roll};
use super::{canonical, cell};
use crate::scenario::error::shortened;

const NUMBER_WORDS: [&str; 12] =
    ["one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve"];

#[derive(Deserialize)]
pub(super) struct Action {
    name: String,
    #[serde(default)]
    desc: String,
    attack_bonus: Option<i32>,
    dc: Option<Dc>,
    #[serde(default)]
    damage: Vec<Damage>,
    usage: Option<Usage>,
    /// A multiattack's parts.
    #[serde(default)]
    actions: Vec<Step>,
    /// A multiattack's alternatives.
    action_options: Option<Choice<Step>>,
}

#[derive(Deserialize)]
struct Dc {
    dc_type: Reference,
    dc_value: i32,
    success_type: Option<String>,
}

#[derive(Deserialize)]
struct Reference {
    index: String,
}

/// Dice, or a choice of dice.
#[derive(Deserialize)]
struct Damage {
    damage_dice: Option<String>,
    from: Option<Options<Damage>>,
    dc: Option<Value>,
}

#[derive(Deserialize)]
struct Usage {
    #[serde(rename = "type")]
    kind: String,
    min_value: Option<i32>,
    times: Option<i32>,
}

#[derive(Deserialize)]
struct Choice<T> {
    from: Options<T>,
}

#[derive(Deserialize)]
struct Options<T> {
    options: Vec<T>,
}

/// So many uses of a named action, or else a group of such `items`.
#[derive(Deserialize)]
struct Step {
    #[serde(default)]
    action_name: String,
    #[serde(default)]
    count: Value,
    #[serde(default)]
    items: Vec<Step>,
}

pub(super) struct Routine {
    pub attacks: Vec<Attack>,
    pub ignored: Vec<String>,
}

/// One way to spend a round.
#[derive(Default)]
struct Turn<'a> {
    strikes: Vec<(&'a Action, Attack)>,
    notes: Vec<String>,
}

impl Routine {
    /// The best multiattack, or else the best single action. `traits` is the text of the monster's traits.
    pub fn choose(actions: &[Action], traits: &str) -> Result<Routine, String> {
        let multiattacks = actions.iter().filter(|action| action.usage.is_none()).flat_map(Action::alternatives);
        let multiattacks = multiattacks.map(|steps| Turn::multiattack(steps, actions, traits));
        let turn = match best(multiattacks.try_collect()?) {
            Some(turn) => turn,
            None => best(actions.iter().map(Turn::single).try_collect()?).unwrap_or_default(),
        };
        let mut ignored = turn.notes;
        for action in actions {
            if turn.strikes.iter().any(|(played, _)| played.name == action.name) {
                ignored.extend(action.left_out());
            } else if action.usage.is_some() || action.alternatives().is_empty() {
                let why = action.usage.as_ref().map_or("unused action".into(), Usage::describe);
                ignored.push(format!("{} ({why})", action.name));
            }
        }
        Ok(Routine { attacks: turn.strikes.into_iter().map(|(_, attack)| attack).collect(), ignored })
    }
}

/// Fights have no positions, so a turn that works on anyone comes first, then melee, then the most damage.
fn best(turns: Vec<Turn>) -> Option<Turn> {
    let merit = |turn: &Turn| {
        let all = |holds: fn(&Action) -> bool| turn.strikes.iter().all(|(action, _)| holds(action));
        let damage = turn.strikes.iter().map(|(_, attack)| attack.count.formula.mean() * attack.damage.formula.mean());
        (all(|action| !action.needs_an_opening()), all(Action::is_melee), (damage.sum::<f64>() * 1000.0) as i64)
    };
    turns.into_iter().filter(|turn| !turn.strikes.is_empty()).rev().max_by_key(merit)
}

impl<'a> Turn<'a> {
    fn single(action: &'a Action) -> Result<Turn<'a>, String> {
        let strike = action.attack(Amount::number(1))?.map(|attack| (action, attack));
        Ok(Turn { strikes: strike.into_iter().collect(), notes: Vec::new() })
    }

    fn multiattack(steps: &[Step], actions: &'a [Action], traits: &str) -> Result<Turn<'a>, String> {
        let mut turn = Turn::default();
        for step in steps {
            let name = &step.action_name;
            let exact = actions.iter().find(|action| action.name == *name);
            let Some(action) = exact.or_else(|| actions.iter().find(|action| stem(&action.name) == stem(name))) else {
                turn.notes.push(format!("{name} (part of its multiattack)"));
                continue;
            };
            let written = step.count.as_str().map_or_else(|| step.count.to_string(), str::to_owned);
            let count = cell::amount(&written).unwrap_or_else(|_| {
                let count = count_in_traits(&written, traits).unwrap_or(1);
                turn.notes.push(format!("{written} (taken as {count} for {name})"));
                Amount::number(count)
            });
            turn.strikes.extend(action.attack(count)?.map(|attack| (action, attack)));
        }
        Ok(turn)
    }
}

/// `Claws` and `Claw (Oni Form Only)` both refer to `Claw`.
fn stem(name: &str) -> String {
    canonical(name.split('(').next().unwrap_or_default()).trim_end_matches('s').into()
}

/// `Number of Heads` is 5 for a monster that "has five heads".
fn count_in_traits(count: &str, traits: &str) -> Option<i32> {
    let (count, traits) = (canonical(count), canonical(traits));
    let things = count.strip_prefix("number_of_")?;
    (1..).zip(NUMBER_WORDS).find(|(_, word)| traits.contains(&format!("has_{word}_{things}"))).map(|(count, _)| count)
}

impl Action {
    /// The ways to take this multiattack; none for any other action.
    fn alternatives(&self) -> Vec<&[Step]> {
        let options = self.action_options.iter().flat_map(|choice| &choice.from.options);
        let options = options.map(|step| if step.items.is_empty() { std::slice::from_ref(step) } else { &step.items });
        options.chain([self.actions.as_slice()]).filter(|steps| !steps.is_empty()).collect()
    }

    /// `None` unless it deals damage, has a roll, and can be used every round.
    fn attack(&self, count: Amount) -> Result<Option<Attack>, String> {
        let dice = self.damage_dice();
        if self.usage.is_some() || dice.is_empty() {
            return Ok(None);
        }
        let explain = |text: &str, cause| format!("`{}` has `{}`: {cause}", self.name, shortened(text).escape_debug());
        let roll = match (self.attack_bonus, &self.dc) {
            (Some(bonus), _) => Roll::ToHit { bonus },
            (None, Some(Dc { dc_type: Reference { index }, dc_value, success_type })) => Roll::Save {
                save: cell::save(index).map_err(|cause| explain(index, cause))?,
                dc: *dc_value,
                half: success_type.as_deref() == Some("half"),
            },
            (None, None) => return Ok(None),
        };
        let damage = dice.join(" plus ");
        Ok(Some(Attack { roll, damage: cell::damage(&damage).map_err(|cause| explain(&damage, cause))?, count }))
    }

    /// The damage that always comes with a hit, taking the first of any choice.
    fn damage_dice(&self) -> Vec<&str> {
        // When an attack also forces a save, the entries after its first depend on that save.
        let certain = if self.attack_bonus.is_some() && self.dc.is_some() { 1 } else { self.damage.len() };
        let entries = self.damage.iter().take(certain).filter(|damage| damage.dc.is_none());
        let chosen = entries.map(|damage| damage.from.as_ref().and_then(|from| from.options.first()).unwrap_or(damage));
        chosen.filter_map(|damage| damage.damage_dice.as_deref()).collect()
    }

    /// What this action does beyond the attack that is played.
    fn left_out(&self) -> impl Iterator<Item = String> {
        let entries = self.damage_dice().len();
        let says_more = self.desc.split_once("Hit:").is_some_and(|(_, hit)| {
            let ends_with_damage = hit.trim_end().trim_end_matches('.').ends_with("damage");
            !ends_with_damage || hit.matches("damage").count() != entries
        });
        let has_more = says_more || entries < self.damage.len() || self.dc.is_some();
        let notes = [
            has_more.then(|| format!("{} (all but its basic damage to one target)", self.name)),
            self.needs_an_opening().then(|| format!("{} (its limit on targets)", self.name)),
        ];
        notes.into_iter().flatten()
    }

    fn needs_an_opening(&self) -> bool {
        let targets = self.desc.split_once("Hit:").map_or("", |(targets, _)| targets);
        ["prone", "willing", "is grappled"].iter().any(|state| targets.contains(state))
    }

    fn is_melee(&self) -> bool {
        self.attack_bonus.is_some() && !self.desc.starts_with("Ranged")
    }
}

impl Usage {
    fn describe(&self) -> String {
        match (self.min_value, self.times) {
            (Some(6), _) => "recharge 6".into(),
            (Some(least), _) => format!("recharge {least}-6"),
            (None, Some(times)) => format!("{times} {}", self.kind),
            (None, None) => self.kind.clone(),
        }
    }
}
