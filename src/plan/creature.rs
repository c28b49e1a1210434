//! What members and monsters both bring to a fight.

use super::amounts::odds;
use super::attack::{Arms, Attack, Part};
use super::compiler::{Count, Site};
use super::defenses::Defenses;
use super::formula::{Formula, Use};
use super::tracker::Tracker;
use crate::dials::{self, Condition, Occasion, Rank, Size};
use crate::dice::Odds;

pub struct Creature {
    pub armor_class: Formula,
    /// By `Save`.
    pub saves: [Formula; 3],
    pub attacks: Vec<Attack>,
    pub actions: Vec<Action>,
    /// What a giant weapon adds or a small one loses.
    pub weapon_size: Option<Formula>,
    pub is_mega: bool,
    pub rank: Rank,
    pub defenses: Defenses,
    pub save_advantage: Vec<String>,
    pub regenerate: Option<Formula>,
    /// The `when` of its `stays_up`.
    pub stays_up: Option<Formula>,
    /// It absorbs some type of damage, or stays up.
    pub is_hardy: bool,
    pub burdens: Burdens,
    /// Something may happen to it as its turn starts.
    pub has_upkeep: bool,
    /// Something may happen as its turn closes.
    pub has_closing: bool,
    /// It has an action at its fall, or can give a grip.
    pub leaves_a_wake: bool,
    /// It is a monster, and some formula of its reads its own names.
    pub(super) reads_itself: bool,
}

pub struct Action {
    pub name: String,
    pub when: Formula,
    pub at: Occasion,
    pub is_free: bool,
    pub recharge: Odds,
    pub attack: Attack,
    pub counters: Vec<Count>,
}

/// Each condition that has a key, by its place among the creature's `bearings`, with that key's value.
pub type Burden = Vec<(usize, Formula)>;

/// What the conditions that a creature can have do to it. A member's sheet already shows `rolls` and `damage`.
#[derive(Default)]
pub struct Burdens {
    pub attack: Burden,
    pub saves: Burden,
    pub armor_class: Burden,
    pub damage: Burden,
    pub advantage: Burden,
    pub disadvantage: Burden,
    /// These two leave out what is always so, which is among the tracker's `marks`.
    pub exposed: Burden,
    pub guarded: Burden,
    pub ongoing: Vec<(usize, Part)>,
    /// Those with a formula that bears on an attack roll against it.
    pub marking: Vec<usize>,
    /// Those with `acts = false`.
    pub stopping: Vec<usize>,
    pub waking: Vec<usize>,
    /// Those with `heals = false`.
    pub festering: Vec<usize>,
    /// Those that an attack or an action can give.
    pub held: Vec<usize>,
    /// Those that have an `affliction`.
    pub lasting: Vec<usize>,
}

/// The dials of a member or a monster that mean the same for both.
pub(super) struct Block<'a> {
    pub armor_class: &'a dials::Formula,
    pub saves: [&'a dials::Formula; 3],
    pub attacks: &'a [dials::Attack],
    pub size: Size,
    pub rest: &'a dials::Creature,
}

impl Creature {
    pub(super) fn new(arms: Arms, block: Block, tracker: &Tracker) -> Creature {
        let (site, body) = (arms.site, &arms.site.compiler.scenario.body);
        let action = |(name, action): (&String, &dials::Action)| Action {
            name: name.clone(),
            when: site.compile(&action.when, Use::Any),
            at: action.at,
            is_free: action.free,
            recharge: action.recharge.map_or(Odds::NEVER, odds),
            attack: Attack::new(arms, &action.attack, Some(action)),
            counters: site.counts(&action.counters, false),
        };
        let regenerate = Some(site.compile(&block.rest.regenerate, Use::POINTS)).filter(is_something);
        let burdens = Burdens::new(site, tracker);
        let recharges = tracker.actions.iter().any(|action| action.spent.is_some());
        let mut creature = Creature {
            armor_class: site.compile(block.armor_class, Use::BONUS),
            saves: block.saves.map(|save| site.compile(save, Use::BONUS)),
            attacks: block.attacks.iter().map(|attack| Attack::new(arms, attack, None)).collect(),
            actions: block.rest.actions.iter().map(action).collect(),
            weapon_size: arms.weapon_size.map(|size| site.compile_expr(size, &body.weapon_size_damage.text, Use::Any)),
            is_mega: body.enabled && block.size.whole() >= body.mega_damage_from,
            rank: block.rest.rank,
            defenses: site.compiler.damage_types.defenses(block.rest),
            save_advantage: block.rest.save_advantage.clone(),
            stays_up: block.rest.stays_up.as_ref().map(|stays_up| site.compile(&stays_up.when, Use::Any)),
            is_hardy: block.rest.stays_up.is_some() || !block.rest.absorb.is_empty(),
            has_upkeep: regenerate.is_some() || recharges || !burdens.ongoing.is_empty() || tracker.faced.is_some(),
            has_closing: !burdens.held.is_empty() || site.compiler.minds_falls,
            leaves_a_wake: block.rest.actions.values().any(|action| action.at == Occasion::Fall),
            regenerate,
            burdens,
            reads_itself: site.own.is_some_and(|own| own.is_read.get()),
        };
        let conditions = &site.compiler.scenario.conditions;
        let grips = creature.deeds().flat_map(Attack::gifts).any(|gift| conditions[gift.condition].grip);
        creature.leaves_a_wake |= grips;
        creature
    }

    #[inline]
    pub fn has_advantage_against(&self, attack: &Attack) -> bool {
        self.save_advantage.iter().any(|name| attack.stakes.contains(name))
    }

    /// Its attacks, and those of its actions.
    pub(super) fn deeds(&self) -> impl Iterator<Item = &Attack> {
        self.attacks.iter().chain(self.actions.iter().map(|action| &action.attack))
    }
}

impl Burdens {
    fn new(site: Site, tracker: &Tracker) -> Burdens {
        let mut all = Burdens::default();
        for (at, bearing) in tracker.bearings.iter().enumerate() {
            let it: &Condition = &site.compiler.scenario.conditions[bearing.condition];
            let (bonus, truth) = (|key| site.compile(key, Use::BONUS), |key| site.compile(key, Use::Any));
            let varying =
                |key: &dials::Formula| Vec::from_iter(key.constant().is_none().then(|| site.compile(key, Use::Any)));
            let off_sheet = |amount| site.constant(if site.sheet.is_some() { 0 } else { amount });
            for (burden, formulas) in [
                (&mut all.attack, vec![bonus(&it.attack), off_sheet(it.rolls)]),
                (&mut all.saves, vec![bonus(&it.saves), off_sheet(it.rolls)]),
                (&mut all.armor_class, vec![bonus(&it.armor_class)]),
                (&mut all.damage, vec![off_sheet(it.damage)]),
                (&mut all.advantage, vec![truth(&it.advantage)]),
                (&mut all.disadvantage, vec![truth(&it.disadvantage)]),
                (&mut all.exposed, varying(&it.exposed)),
                (&mut all.guarded, varying(&it.guarded)),
            ] {
                burden.extend(formulas.into_iter().filter(is_something).map(|formula| (at, formula)));
            }
            let (formula, type_name) = (site.compile(&it.ongoing, Use::POINTS), it.ongoing_type.clone());
            if is_something(&formula) {
                let types = site.compiler.damage_types.find(type_name.as_deref());
                all.ongoing.push((at, Part { formula, type_name, types }));
            }
            let is_last_of = |burden: &Burden| burden.last().is_some_and(|(last, _)| *last == at);
            let marks = [&all.armor_class, &all.exposed, &all.guarded].into_iter().any(is_last_of);
            for (list, is_in) in [
                (&mut all.marking, marks),
                (&mut all.lasting, bearing.affliction.is_some()),
                (&mut all.stopping, !it.acts),
                (&mut all.waking, it.wakes),
                (&mut all.festering, !it.heals),
                (&mut all.held, bearing.hold.is_some()),
            ] {
                list.extend(is_in.then_some(at));
            }
        }
        all
    }

    /// Nothing that an attack on the bearer or by it reads depends on how badly anyone is hurt.
    pub(super) fn ignore_wounds(&self) -> bool {
        let own = [&self.attack, &self.saves, &self.advantage, &self.disadvantage];
        let read = own.into_iter().chain([&self.armor_class, &self.exposed, &self.guarded]);
        read.flatten().all(|(_, formula)| formula.ignores_wounds)
    }
}

fn is_something(formula: &Formula) -> bool {
    formula.program.constant() != Some(0)
}
