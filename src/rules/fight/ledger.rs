//! What each side has earned toward its pools in one fight.

use crate::dials::{Basis, Totals};
use crate::lanes::{Isa, Lanes, Mask, Number, Wide};
use crate::plan::{Group, Member, Plan};

/// Between the party and one pack.
pub struct Ledger<S: Isa> {
    /// `None` with pools off.
    basis: Option<Basis>,
    party: Wide<S>,
    /// Empty unless totals are individual.
    members: Vec<Wide<S>>,
    pub monsters: Wide<S>,
}

/// One blow between a member and a monster, in either direction.
pub struct Exchange<S: Isa> {
    /// For an attack with a save: the save failed.
    pub hit: Mask<S>,
    pub removed: Lanes<S>,
    pub monster_slain: Mask<S>,
    pub member_felled: Mask<S>,
}

impl<S: Isa> Ledger<S> {
    #[inline(always)]
    pub fn new(plan: &Plan) -> Self {
        let (pools, nothing) = (&plan.dials.pools, Wide::zero());
        let members = if pools.totals == Totals::Individual { vec![nothing; plan.members.len()] } else { Vec::new() };
        Ledger { basis: pools.enabled.then_some(pools.basis), party: nothing, members, monsters: nothing }
    }

    /// `took_part` gives the lanes in which the blow was a member's, by their place in the party.
    #[inline(always)]
    pub fn record(&mut self, group: &Group, exchange: Exchange<S>, took_part: impl Fn(usize) -> Mask<S>) {
        let (ours, theirs) = match self.basis {
            None => return,
            Some(Basis::Hp) => (exchange.removed, exchange.removed),
            Some(Basis::Hits) => (exchange.hit.count(), exchange.hit.count()),
            Some(Basis::Hd) => (exchange.monster_slain.times(group.hit_dice), exchange.member_felled.count()),
        };
        self.party = self.party.gain(ours);
        for (member, earned) in self.members.iter_mut().enumerate() {
            std::hint::cold_path();
            *earned = earned.gain(ours.only(took_part(member)));
        }
        if group.pool.is_some() {
            self.monsters = self.monsters.gain(theirs);
        }
    }

    #[inline(always)]
    pub fn earned(&self, member: &Member) -> Wide<S> {
        *self.members.get(member.index).unwrap_or(&self.party)
    }
}
