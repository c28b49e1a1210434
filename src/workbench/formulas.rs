//! What a formula comes to, and the names that it may use, while it is being typed.

use std::collections::HashMap;

use itertools::{Itertools, chain};
use serde::Serialize;

use super::refusal::{Refusal, Status};
use crate::dials::{Ability, Kind, Name, Names, Scope};
use crate::engine::Game;
use crate::formula::{self, Expr, Range};
use crate::scenario::{Place, Scenario};
use crate::state::Event;

/// Enough for the setting out of the largest party.
const FIRST_EVENTS: usize = 5000;

#[derive(Serialize)]
pub struct Reading {
    /// Its mean and range, or what is wrong with it so far.
    gist: String,
    fine: bool,
    names: Vec<Word>,
}

#[derive(Serialize)]
struct Word {
    name: String,
    meaning: &'static str,
}

/// The scope and bounds of the formulas that a dial takes, if it takes any.
pub fn formula_in(kind: &Kind) -> Option<(Scope, Range)> {
    match kind {
        Kind::Formula(scope, range) => Some((*scope, *range)),
        Kind::Either(first, second) => formula_in(first).or_else(|| formula_in(second)),
        Kind::Section(section) => section.get("percent").and_then(|percent| formula_in(&percent.kind)),
        Kind::Speed(inner) => formula_in(inner),
        _ => None,
    }
}

pub fn read(scenario: &Scenario, path: &str, text: &str) -> Result<Reading, Refusal> {
    let whole = scenario.with_every_monster();
    let found = whole.place(path).and_then(|place| Some((formula_in(place.kind)?, place)));
    let ((scope, bounds), place) = found.ok_or_else(|| Refusal::new(Status::Invalid, "that is no formula"))?;
    let scope = if place.keys[0] == "monsters" { scope.for_monster() } else { scope };
    let names = names(scenario, scope);
    let text = text.trim();
    // A plain chance, a speed in feet and a word such as `none` are no formulas.
    let is_other =
        text.is_empty() || text.ends_with("ft") || scenario.names_for(place.kind).iter().any(|word| word == text);
    let is_chance = place.is_varying_chance() && !(text.ends_with('%') && text.contains(char::is_alphabetic));
    if is_other || is_chance {
        return Ok(Reading { gist: String::new(), fine: true, names });
    }
    let is_test = bounds == Range::ANY && !["metrics", "outcomes"].contains(&place.keys[0].as_str());
    Ok(match scenario.formula(scope, text.strip_suffix('%').filter(|_| place.is_varying_chance()).unwrap_or(text)) {
        Ok(formula) => Reading { gist: gist(&formula.expr, scenario, &place, is_test), fine: true, names },
        Err(error) => Reading { gist: Refusal::from(error).message, fine: false, names },
    })
}

fn names(scenario: &Scenario, scope: Scope) -> Vec<Word> {
    let of = |names| scenario.names_for(&Kind::Name(names)).into_iter();
    let dotted = chain!(
        scenario.counters.keys().cloned().map(Name::Counter),
        scenario.party_counters.keys().cloned().map(Name::PartyCounter),
        of(Names::Condition).map(Name::Has),
        of(Names::Encounter).map(Name::Encounter),
        of(Names::Region).map(Name::Region),
        of(Names::Pool).map(Name::Pool),
    );
    let own = Name::all().chain(dotted).filter(|name| scope.has(name));
    let params = scenario.params.iter().filter(|(_, param)| param.expr.names().all(|name| scope.has(name)));
    let params =
        params.map(|(name, _)| Word { name: format!("param.{name}"), meaning: "One of the scenario's params." });
    own.map(|name| Word { name: name.to_string(), meaning: name.meaning() }).chain(params).collect()
}

/// The odds are exact. A name stands for the member's own figure as it sets out, where that is known, and else for 0.
fn gist(expr: &Expr<Name>, scenario: &Scenario, place: &Place, is_test: bool) -> String {
    let known = if expr.names().next().is_some() { known(scenario, place).unwrap_or_default() } else { HashMap::new() };
    let unknown = expr.names().filter(|name| !known.contains_key(name)).unique().join(", ");
    if !unknown.is_empty() && (is_test || !expr.has_dice()) {
        return format!("depends on {unknown}");
    }
    let odds =
        match formula::odds(&expr.substitute(&mut |name| Expr::<()>::Number(known.get(name).copied().unwrap_or(0)))) {
            Ok(odds) => odds,
            Err(error) => return error.to_string(),
        };
    let rounded = |number: f64| (number * 100.0).round() / 100.0 + 0.0;
    let (Range { low, high }, nought) = (odds.range(), odds.outcomes().iter().find(|(value, _)| *value == 0));
    let figures = match (is_test, nought) {
        (true, None) => "always true".into(),
        (true, Some(_)) if low == high => "never true".into(),
        (true, Some((_, chance))) => format!("true {}% of the time", rounded(100.0 * (1.0 - chance))),
        _ if low == high => format!("always {low}"),
        _ => format!("mean {}, from {low} to {high}", rounded(odds.mean())),
    };
    let taken = expr.names().unique().map(|name| format!("{name} is {}", known.get(name).unwrap_or(&0))).join(" and ");
    if taken.is_empty() { figures } else { format!("{}, when {taken}", figures.trim_start_matches("always ")) }
}

/// The scores of the member that a dial belongs to, unless they are rolled.
fn known(scenario: &Scenario, place: &Place) -> Option<HashMap<Name, i32>> {
    let name = place.keys.get(1).filter(|_| place.keys[0] == "party")?;
    let member = scenario.party.get(name).filter(|it| it.count > 0)?;
    let at: u32 = scenario.party.iter().take_while(|(other, _)| *other != name).map(|(_, it)| it.count).sum();
    let story = Game::new(&scenario.with(["days=1"]).unwrap_or(scenario.clone())).replay(0, 0..=0, FIRST_EVENTS);
    let status = story.events.iter().find_map(|event| match event {
        Event::DayEnds { members, .. } => members.get(at as usize),
        _ => None,
    })?;
    let mut known = HashMap::new();
    for (ability, &score) in
        Ability::ALL.into_iter().zip(status.scores.values()).filter(|(it, _)| !member.score(*it).expr.has_dice())
    {
        let modifier = (score - 10).div_euclid(2);
        known.extend([(Name::Score(ability), score), (Name::Modifier(ability), modifier)]);
        known.extend((ability == member.attack_ability).then_some((Name::AttackMod, modifier)));
    }
    Some(known)
}
