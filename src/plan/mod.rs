//! A scenario made ready to play: names resolved to columns, formulas compiled, nothing left to change.

mod appetite;
mod columns;
mod compiler;
pub mod conditions;
mod effects;
mod encounter;
mod kitchen;
mod ladder;
mod land;
mod member;
mod packing;
mod points;

pub use appetite::Appetite;
pub use columns::{MemberColumns, PartyColumns, Pool};
pub use compiler::{Derived, Formula, Luck, Quick, RollKind};
pub use effects::{Effects, HouseRule, Trial};
pub use encounter::{Attack, Encounter, Group};
pub use kitchen::{Food, Kitchen};
pub use ladder::Ladder;
pub use land::Land;
pub use member::{Member, bonus_bit};

use self::compiler::Compiler;
use self::conditions::Tolls;
use self::points::Points;
use crate::dials::{Ability, BILLION, Chance, Color};
use crate::dice::Odds;
use crate::lanes::{Layout, Packing};
use crate::scenario::Scenario;

/// Food, water and fuel are counted in hundredths.
pub const HUNDRED: i32 = 100;

pub struct Plan {
    /// For the dials that are plain numbers and choices.
    pub dials: Scenario,
    pub layout: Layout,
    pub party: PartyColumns,
    /// With copies, in the order in which they act.
    pub members: Vec<Member>,
    pub points: Points,
    pub tolls: Tolls,
    /// By `Ability`: the color that its rolls spend.
    pub feeds: [Color; 6],
    pub land: Land,
    pub kitchen: Kitchen,
    pub trials: Vec<Trial>,
    pub encounters: Vec<Encounter>,
    pub yardstick: Option<usize>,
    pub house_rules: Vec<HouseRule>,
    /// The general pool, then one for each kind of monster.
    pub ladders: Vec<Ladder>,
    /// What a `power` probe brings back.
    pub probe_result: Packing,
    pub every_column: Packing,
}

impl Plan {
    pub fn new(scenario: &Scenario) -> Plan {
        let mut compiler = Compiler::new(scenario);
        let ladders = Ladder::for_pools(scenario);
        let kitchen = Kitchen::new(&mut compiler);
        let members = (0..compiler.sheets.len()).map(|at| Member::new(&mut compiler, at, &kitchen)).collect();
        let trials = scenario.trials.iter().map(|trial| Trial::new(&compiler, trial, &kitchen)).collect();
        let house_rules =
            scenario.house_rules.iter().map(|rule| HouseRule::new(&mut compiler, rule, &kitchen)).collect();
        let encounters = Encounter::all(&mut compiler, &kitchen);
        let party = compiler.party.clone();
        let mut plan = Plan {
            dials: scenario.clone(),
            feeds: Ability::ALL.map(|ability| *scenario.tint.feeds.color(ability)),
            points: Points::new(scenario),
            tolls: Tolls::new(scenario),
            land: Land::new(&compiler, &kitchen),
            yardstick: scenario.yardstick.as_ref().and_then(|name| scenario.encounters.get_index_of(name)),
            probe_result: [party.probe_fought.into(), party.probe_won.into()].into_iter().collect(),
            every_column: compiler.layout.columns().collect(),
            layout: compiler.layout.clone(),
            party,
            members,
            kitchen,
            trials,
            encounters,
            house_rules,
            ladders,
        };
        packing::choose_columns(&mut plan);
        plan
    }
}

pub fn odds(chance: Chance) -> Odds {
    Odds::of(chance.0.into(), BILLION.into())
}

/// For drawing by weight: the odds of each entry or an earlier one. The last, a certainty, is left out.
fn running_odds(weights: &[u32]) -> Vec<Odds> {
    let total = weights.iter().copied().map(u64::from).sum();
    let mut sum = 0;
    let mut running = |weight: &u32| {
        sum += u64::from(*weight);
        Odds::of(sum, total)
    };
    weights[..weights.len().saturating_sub(1)].iter().map(&mut running).collect()
}

fn saturate(value: impl TryInto<i32>) -> i32 {
    value.try_into().unwrap_or(i32::MAX)
}
