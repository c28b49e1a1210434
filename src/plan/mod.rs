//! A scenario made ready to play: names resolved to columns, formulas compiled, nothing left to change.

mod amounts;
mod appetite;
mod attack;
mod binding;
mod buffet;
mod columns;
mod compiler;
pub mod conditions;
mod creature;
mod defenses;
mod effects;
mod encounter;
mod formula;
mod group;
mod kitchen;
mod ladder;
mod land;
mod member;
mod outcomes;
mod points;
mod regions;
mod stops;
mod tracker;

pub use amounts::{HUNDRED, odds};
pub use attack::{Attack, Gift, Landing, Manner, Part, Reach, Targets};
pub use buffet::Buffet;
pub use columns::{PARTY, Pool};
pub use compiler::Count;
pub use creature::{Burden, Creature};
pub use defenses::Defense;
pub use effects::{Effects, HouseRule, RulePart, Trial};
pub use encounter::{Encounter, Field};
pub use formula::{Derived, Formula, Luck, Quick, RollKind};
pub use group::{Group, MonsterSlot};
pub use kitchen::{Food, Kitchen, bonus_bit};
pub use ladder::Ladder;
pub use land::{Forage, Land, Weights};
pub use member::Member;
pub use outcomes::{Feats, Outcome};
pub use regions::{Area, Region, Regional};
pub use stops::{Purchase, Stop};
pub use tracker::{Tracker, mark};

use itertools::Itertools;

use self::compiler::Compiler;
use self::conditions::Tolls;
use self::effects::HouseRules;
use self::points::Points;
use crate::dials::{Ability, Color, Spend};
use crate::lanes::{Flag, Layout, Narrow};
use crate::scenario::Scenario;

pub struct Plan {
    /// For the dials that are plain numbers and choices.
    pub dials: Scenario,
    pub layout: Layout,
    /// With copies, in the order in which they act.
    pub members: Vec<Member>,
    /// The `alive` of each member who is no hireling.
    pub counted: Vec<Flag>,
    /// The `blood` of the same.
    pub counted_blood: Vec<Narrow>,
    /// Where the metrics find how many of those are alive.
    pub living: Narrow,
    pub outcomes: Vec<Outcome>,
    /// Some outcome can change from round to round, and so must be read as each ends.
    pub watches_rounds: bool,
    pub points: Points,
    pub tolls: Tolls,
    /// When Blood is spent on rolls; `None` with tint off.
    pub spends_blood: Option<Spend>,
    /// By `Ability`: the color that its rolls spend.
    pub feeds: [Color; 6],
    pub land: Land,
    pub regions: Vec<Region>,
    pub stops: Vec<Stop>,
    /// What they are set to at the start.
    pub party_counters: Vec<Count>,
    /// Some formula reads how a fight came out.
    pub reads_aftermath: bool,
    pub anyone_snacks: bool,
    /// Some formula of a foraging check reads the pantry.
    pub foragers_mind_stocks: bool,
    pub kitchen: Kitchen,
    /// Present if everyone is served alike.
    pub buffet: Option<Buffet>,
    pub trials: Vec<Trial>,
    pub encounters: Vec<Encounter>,
    pub yardstick: Option<usize>,
    pub house_rules: HouseRules,
    /// The general pool, then one for each kind of monster.
    pub ladders: Vec<Ladder>,
}

impl Plan {
    pub fn new(scenario: &Scenario) -> Plan {
        let mut compiler = Compiler::new(scenario);
        let kitchen = Kitchen::new(&mut compiler);
        let members: Vec<_> = (0..compiler.sheets.len()).map(|at| Member::new(&mut compiler, at, &kitchen)).collect();
        let trials = scenario.trials.iter().map(|trial| Trial::new(&compiler, trial, &kitchen)).collect();
        let house_rules = HouseRules::new(&mut compiler, &kitchen);
        let land = Land::new(&mut compiler, &kitchen);
        let regions = Region::all(&mut compiler);
        // One day's march may pass several, which the party comes to in the order of the road.
        let stops = scenario.stops.iter().sorted_by_key(|(_, stop)| stop.at_mile.unwrap_or(i32::MAX));
        let stops = stops.map(|stop| Stop::new(&mut compiler, stop, &kitchen)).collect();
        let outcomes = Outcome::all(&mut compiler);
        let counted: Vec<_> = members.iter().filter(|member| member.counts).map(|member| member.alive()).collect();
        let encounters = Encounter::all(&mut compiler, &members, &kitchen);
        let checks = members.iter().flat_map(|it| [&it.foraging, &it.spend_blood[RollKind::Check as usize]]);
        let rolls = land.forage.iter().flat_map(|(_, forage)| [&forage.tries, &forage.dc]);
        let foragers_mind_stocks = checks.chain(rolls).any(Formula::reads_stocks);
        Plan {
            living: if counted.len() == members.len() { PARTY.alive() } else { PARTY.living() },
            watches_rounds: outcomes::heals_in_fights(scenario)
                || outcomes.iter().any(|it| it.keeping.watches_rounds()),
            party_counters: compiler.for_party().counts(&scenario.party_counters, true),
            reads_aftermath: compiler.reads_aftermath.get(),
            anyone_snacks: members.iter().any(|member| member.snacking.is_some()),
            counted,
            counted_blood: members.iter().filter(|member| member.counts).map(|member| member.blood()).collect(),
            outcomes,
            regions,
            stops,
            foragers_mind_stocks,
            buffet: Buffet::new(&members, &kitchen),
            dials: scenario.clone(),
            spends_blood: scenario.tint.enabled.then_some(scenario.tint.spend),
            feeds: Ability::ALL.map(|ability| *scenario.tint.feeds.color(ability)),
            points: Points::new(scenario),
            tolls: Tolls::new(scenario),
            yardstick: scenario.yardstick.as_ref().and_then(|name| scenario.encounters.get_index_of(name)),
            ladders: Ladder::for_pools(scenario),
            layout: compiler.layout,
            land,
            members,
            kitchen,
            trials,
            encounters,
            house_rules,
        }
    }

    /// The size of a vector that has room for any of its fights.
    pub fn arena_bytes(&self) -> usize {
        self.encounters.iter().map(|encounter| encounter.bytes).fold(self.layout.bytes(), usize::max)
    }
}
