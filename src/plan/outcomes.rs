//! What is kept of each expedition: the designer's outcomes, and each member's part in its fights.

use super::compiler::Compiler;
use super::formula::{Formula, Use};
use crate::dials::{self, Keeping, Moment, Scope, limits};
use crate::lanes::{Broad, Column, Far, Flag, Layout, Narrow};
use crate::scenario::Scenario;

pub struct Outcome {
    pub name: String,
    pub keeping: Keeping,
    /// The formula for the party, or else for each member who counts, with the flag that says they are alive.
    pub readings: Vec<(Option<Flag>, Formula)>,
    pub value: Far<Broad>,
    /// The formula has held or, for the kinds that keep its value, been read.
    pub has_come_up: Far<Flag>,
}

/// What one member does and suffers in fights.
#[derive(Clone, Copy)]
pub struct Feats {
    pub damage_dealt: Column,
    pub damage_taken: Column,
    pub kills: Column,
    pub downed: Column,
}

impl Outcome {
    pub(super) fn all(compiler: &mut Compiler) -> Vec<Outcome> {
        let outcomes = compiler.scenario.outcomes.iter();
        let kinds = outcomes.filter_map(|(name, outcome)| Some((name, outcome.kinds().next()?)));
        kinds.map(|(name, (keeping, formula))| Outcome::new(compiler, name, keeping, formula)).collect()
    }

    fn new(compiler: &mut Compiler, name: &str, keeping: Keeping, formula: &dials::Formula) -> Outcome {
        let readings = if formula.expr.names().all(|name| Scope::Party.has(name)) {
            vec![(None, compiler.for_party().compile(formula, Use::Any))]
        } else {
            let counted = compiler.sheets.iter().enumerate().filter(|(_, sheet)| sheet.dials.counts);
            let read = |at| compiler.for_member(at).compile(formula, Use::Any);
            counted.map(|(at, sheet)| (Some(sheet.columns.alive()), read(at))).collect()
        };
        let (value, has_come_up) = (compiler.layout.lasting(), compiler.layout.lasting());
        Outcome { name: name.to_owned(), keeping, readings, value, has_come_up }
    }
}

impl Feats {
    /// Each is in 16 bits if a whole expedition's must fit them, since those are cheaper to take to every fight.
    pub(super) fn allot(scenario: &Scenario, most_to_lose: i32, layout: &mut Layout) -> Feats {
        let watches = scenario.countries().map(|it| it.watches.range().high.clamp(0, limits::WATCHES)).max();
        let scripted: usize = scenario.encounters.values().map(|encounter| encounter.on_days.len()).sum();
        let fights = i64::from(scenario.days) * i64::from(watches.unwrap_or(0)) + scripted as i64;
        let in_one_fight = |each: &dyn Fn(&dials::Monster) -> i32| {
            let sum = |encounter: &dials::Encounter| {
                let count =
                    |count: &dials::Formula| i64::from(count.range().high.clamp(0, limits::MONSTERS_IN_A_FIGHT));
                encounter.monsters.iter().map(|(name, it)| count(it) * i64::from(each(&scenario.monsters[name]))).sum()
            };
            scenario.encounters.values().map(sum).max().unwrap_or(0)
        };
        let times = if heals_in_fights(scenario) { i64::MAX } else { fights };
        let mut column = |in_a_fight: i64, times: i64| match in_a_fight.saturating_mul(times) < i16::MAX.into() {
            true => layout.lasting::<Narrow>().into(),
            false => layout.lasting::<Broad>().into(),
        };
        Feats {
            damage_dealt: column(in_one_fight(&|monster| monster.hp.range().high.clamp(1, limits::BLOOD)), times),
            damage_taken: column(most_to_lose.into(), times),
            kills: column(in_one_fight(&|_| 1), fights),
            downed: column(1, times),
        }
    }
}

/// Whether anyone can gain hit points during a fight. If not, each loses no more than they brought to it.
pub(super) fn heals_in_fights(scenario: &Scenario) -> bool {
    let members = scenario.party.values().map(|member| &member.creature);
    let mut creatures = members.chain(scenario.monsters.values().map(|monster| &monster.creature));
    let heals = |it: &dials::Creature| {
        it.regenerate.range().high > 0 || !it.absorb.is_empty() || it.actions.values().any(|it| it.heal.is_some())
    };
    let mut rules = scenario.house_rules.values().filter(|it| matches!(it.at, Moment::Round | Moment::BeforeFight));
    creatures.any(heals) || rules.any(|rule| rule.effects.heal.is_some() || rule.effects.max_blood.is_some())
}
