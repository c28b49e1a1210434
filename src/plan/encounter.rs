//! Encounters, and how many of their monsters need a place of their own.

use std::collections::HashMap;

use super::amounts::odds;
use super::attack::Attack;
use super::columns::Pool;
use super::compiler::Compiler;
use super::creature::Creature;
use super::effects::Effects;
use super::formula::{Formula, RollKind, Use};
use super::group::{Company, Group};
use super::kitchen::Kitchen;
use super::member::Member;
use super::tracker::{Tracker, deeds, gifts};
use crate::dials::{self, Basis, MonsterPools, Rank};
use crate::dice::Odds;
use crate::lanes::{Broad, Far};
use crate::scenario::Scenario;

pub struct Encounter {
    pub name: String,
    /// Its place among the encounters.
    pub index: usize,
    pub on_days: Vec<u16>,
    pub groups: Vec<Group>,
    /// `None` if they always are.
    pub hostile: Option<Formula>,
    /// The party's chance of being surprised, and the monsters'.
    pub surprise: [Odds; 2],
    /// Each monster has a slot. Otherwise only the first that stands can be touched, and the rest wait in queues.
    pub is_spread: bool,
    /// How many slots its groups have between them.
    pub slots: usize,
    pub has_morale: bool,
    /// Someone in it `leaves_a_wake`.
    pub minds_falls: bool,
    /// That of the party's attacks, and that of the monsters'.
    pub fields: [Field; 2],
    /// For the party, and for the monsters: a save of theirs is only its die and what is added to it.
    pub has_bare_saves: [bool; 2],
    /// The pools that it feeds and draws on: the general one, and then its `kinds`.
    pub pools: Vec<usize>,
    /// One for each member, or none.
    pub on_win: Vec<Effects>,
    pub fought: Far<Broad>,
    pub won: Far<Broad>,
    pub killed: Far<Broad>,
    /// The size of a vector that has room for its monsters too.
    pub bytes: usize,
}

/// Which steps every attack of one side in an encounter goes through.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Field {
    /// A condition can bear on an attack roll by more than a bonus.
    pub has_edges: bool,
    /// Some of that is for a formula of a foe's condition to say.
    pub weighs_foes: bool,
    /// A foe has a defense, or mega-damage comes into it.
    pub adjusts_damage: bool,
    pub counts_hits: bool,
}

type Fighter<'a> = (&'a Creature, &'a Tracker);

impl Field {
    pub const PLAIN: Field = Field { has_edges: false, weighs_foes: false, adjusts_damage: false, counts_hits: false };

    /// The nearest in which nothing but a condition's `marks` and edges comes into an attack.
    #[inline(always)]
    pub fn simple(self) -> Field {
        Field { has_edges: self.has_edges, ..Field::PLAIN }
    }

    fn new(scenario: &Scenario, attackers: &[Fighter], foes: &[Fighter]) -> Field {
        let has_an_edge = |(it, _): &Fighter| !(it.burdens.advantage.is_empty() && it.burdens.disadvantage.is_empty());
        let weighs_foes = foes.iter().any(|(it, _)| !it.burdens.marking.is_empty());
        Field {
            has_edges: weighs_foes
                || attackers.iter().any(has_an_edge)
                || foes.iter().any(|(_, tracker)| !tracker.marks.is_empty()),
            weighs_foes,
            adjusts_damage: attackers.iter().chain(foes).any(|(it, _)| it.is_mega)
                || foes.iter().any(|(it, _)| !it.defenses.is_empty()),
            counts_hits: scenario.pools.enabled && scenario.pools.basis == Basis::Hits,
        }
    }
}

impl Encounter {
    /// These must be compiled last, since the columns of their fights lie past all others.
    pub(super) fn all(compiler: &mut Compiler, members: &[Member], kitchen: &Kitchen) -> Vec<Encounter> {
        let (scenario, layout) = (compiler.scenario, &mut compiler.layout);
        let has_pool = |monster: &dials::Monster| match scenario.pools.monsters {
            MonsterPools::None => false,
            MonsterPools::Heroes => scenario.pools.enabled && monster.hero,
            MonsterPools::All => scenario.pools.enabled,
        };
        let with_pools = scenario.monsters.iter().filter(|(_, monster)| has_pool(monster));
        let pools = with_pools.map(|(name, _)| (name, Pool::allot(layout))).collect();
        let counts: Vec<_> = scenario.encounters.values().map(|_| [(); 3].map(|()| layout.lasting())).collect();

        let routines: Vec<_> = scenario.party.values().map(|member| (member.routine(), &member.creature)).collect();
        let from_party = gifts(routines.iter().flat_map(|(attacks, creature)| deeds(attacks, creature)), true);
        let compiler = &*compiler;
        let encounter = |(index, (encounter, counts)): (usize, (&dials::Encounter, [Far<Broad>; 3]))| {
            let monsters = encounter.monsters.keys().map(|name| &scenario.monsters[name]);
            let from_allies = gifts(monsters.flat_map(|monster| deeds(&monster.attacks, &monster.creature)), false);
            let gifts = [from_party.clone(), from_allies].concat();
            let mut company = Company { compiler, members, kitchen, gifts, is_spread: false };
            let in_queues = Encounter::new(&company, index, &pools, counts);
            company.is_spread = !in_queues.suits_queues(&company);
            if company.is_spread { Encounter::new(&company, index, &pools, counts) } else { in_queues }
        };
        scenario.encounters.values().zip(counts).enumerate().map(encounter).collect()
    }

    fn new(
        company: &Company,
        index: usize,
        pools: &HashMap<&String, Pool>,
        [fought, won, killed]: [Far<Broad>; 3],
    ) -> Encounter {
        let (compiler, scenario) = (company.compiler, company.compiler.scenario);
        let (name, encounter) = scenario.encounters.get_index(index).expect("the index is an encounter's");
        let mut annex = compiler.layout.annex();
        let group = |(at, (name, count))| Group::new(company, (at, name, count), pools.get(name).copied(), &mut annex);
        let groups: Vec<Group> = encounter.monsters.iter().enumerate().map(group).collect();
        let mut pools: Vec<usize> = groups.iter().map(|group| group.kind).chain([0]).collect();
        pools.sort_unstable();
        pools.dedup();
        let hostile = compiler.for_party().compile(&encounter.hostile, Use::Any);
        let on_win = Effects::for_each_member(compiler, encounter.on_win.as_ref(), company.kitchen);
        let surprise = encounter.surprise.as_ref().unwrap_or(&scenario.fight.surprise);
        let monsters: Vec<_> = groups.iter().map(|it| (&*it.slots[0].creature, &it.slots[0].tracker)).collect();
        let members: Vec<_> = company.members.iter().map(|member| (&member.creature, &member.tracker)).collect();
        let fields = [(&members, &monsters), (&monsters, &members)].map(|(us, foes)| Field::new(scenario, us, foes));
        let strives = company.members.iter().any(|member| member.strives[RollKind::Save as usize]);
        let rolls_dice = |it: &Creature| it.burdens.saves.iter().any(|(_, formula)| formula.program.has_dice);
        let is_bare =
            |(it, tracker): &Fighter| tracker.fell_short.is_none() && it.save_advantage.is_empty() && !rolls_dice(it);
        let are_bare = |side: &[Fighter]| side.iter().all(is_bare);
        Encounter {
            name: name.clone(),
            index,
            on_days: encounter.on_days.clone(),
            hostile: hostile.program.constant().is_none_or(|truth| truth == 0).then_some(hostile),
            surprise: [surprise.party, surprise.monsters].map(odds),
            is_spread: company.is_spread,
            slots: groups.iter().map(|group| group.slots.len()).sum(),
            has_morale: groups.iter().any(|group| group.morale.is_some()),
            minds_falls: members.iter().chain(&monsters).any(|(it, _)| it.leaves_a_wake),
            has_bare_saves: [!strives && are_bare(&members), are_bare(&monsters)],
            fields,
            bytes: annex.bytes(),
            groups,
            pools,
            on_win,
            fought,
            won,
            killed,
        }
    }

    /// No rule can touch a monster but the first that stands, or tell the others apart.
    fn suits_queues(&self, company: &Company) -> bool {
        let is_plain = |group: &Group| {
            let it = &group.slots[0].creature;
            let counts_uses = group.slots[0].tracker.actions.iter().any(|action| action.uses.is_some());
            let keeps_track = it.has_upkeep || it.leaves_a_wake || counts_uses;
            it.actions.is_empty() && !keeps_track && it.rank == Rank::Front && !it.reads_itself
        };
        let mut deeds = company.members.iter().flat_map(|member| member.creature.deeds());
        !company.compiler.reads_foes.get() && deeds.all(Attack::suits_a_queue) && self.groups.iter().all(is_plain)
    }

    /// The pools for its kinds of monster.
    #[inline(always)]
    pub fn kinds(&self) -> &[usize] {
        &self.pools[1..]
    }
}
