//! What a creature makes of each type of damage.

use indexmap::IndexSet;

use crate::dials;
use crate::scenario::Scenario;

/// Every type of damage that some creature has a defense against. No other makes a difference.
pub(super) struct DamageTypes<'a>(IndexSet<&'a str>);

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Defense {
    pub is_immune: bool,
    pub resists: bool,
    pub is_vulnerable: bool,
    pub stops_regeneration: bool,
    /// It is immune as well.
    pub absorbs: bool,
    /// It does not stay up against this.
    pub fells: bool,
}

/// By type of damage. It is empty for a creature that takes every blow as it comes.
pub struct Defenses(Vec<Defense>);

impl<'a> DamageTypes<'a> {
    pub fn new(scenario: &'a Scenario) -> Self {
        let members = scenario.party.values().map(|member| &member.creature);
        let creatures = members.chain(scenario.monsters.values().map(|monster| &monster.creature));
        let lists = creatures.flat_map(|it| {
            let lists = [&it.immune, &it.resist, &it.vulnerable, &it.regenerate_unless, &it.absorb];
            lists.into_iter().chain(it.stays_up.as_ref().map(|stays_up| &stays_up.unless))
        });
        DamageTypes(lists.flatten().map(String::as_str).collect())
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn find<'n>(&self, names: impl IntoIterator<Item = &'n str>) -> Vec<usize> {
        names.into_iter().filter_map(|name| self.0.get_index_of(name)).collect()
    }

    pub fn defenses(&self, creature: &dials::Creature) -> Defenses {
        let defense = |name: &&str| {
            let is_in = |list: &[String]| list.iter().any(|listed| listed == name);
            Defense {
                is_immune: is_in(&creature.immune) || is_in(&creature.absorb),
                resists: is_in(&creature.resist),
                is_vulnerable: is_in(&creature.vulnerable),
                stops_regeneration: is_in(&creature.regenerate_unless),
                absorbs: is_in(&creature.absorb),
                fells: creature.stays_up.as_ref().is_some_and(|stays_up| is_in(&stays_up.unless)),
            }
        };
        let mut all: Vec<Defense> = self.0.iter().map(defense).collect();
        all.truncate(all.iter().rposition(|defense| *defense != Defense::default()).map_or(0, |last| last + 1));
        all.resize(all.len().max(creature.stays_up.is_some().into()), Defense::default());
        Defenses(all)
    }
}

impl Defenses {
    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Against damage that goes by all these names. Two resistances halve it only once.
    #[inline]
    pub fn against(&self, types: &[usize]) -> Defense {
        types.iter().filter_map(|at| self.0.get(*at)).fold(Defense::default(), |all, one| Defense {
            is_immune: all.is_immune | one.is_immune,
            resists: all.resists | one.resists,
            is_vulnerable: all.is_vulnerable | one.is_vulnerable,
            stops_regeneration: all.stops_regeneration | one.stops_regeneration,
            absorbs: all.absorbs | one.absorbs,
            fells: all.fells | one.fells,
        })
    }
}
