//! What each side has earned toward its pools in one fight.

use crate::dials::{Basis, Totals};
use crate::lanes::{Isa, Lanes, Mask, Number, Wide};
use crate::plan::{Encounter, Group, Member, Plan};

pub struct Ledger<S: Isa> {
    /// `None` with pools off.
    basis: Option<Basis>,
    /// For each pack: one account for each member, or one that they share.
    party: Vec<Wide<S>>,
    accounts: usize,
    /// For each pack.
    pub monsters: Vec<Wide<S>>,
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
    pub fn new(plan: &Plan, encounter: &Encounter) -> Self {
        let (pools, packs) = (&plan.dials.pools, encounter.groups.len());
        let accounts = if pools.totals == Totals::Individual { plan.members.len() } else { 1 };
        Ledger {
            basis: pools.enabled.then_some(pools.basis),
            party: vec![Wide::zero(); packs * accounts],
            accounts,
            monsters: vec![Wide::zero(); packs],
        }
    }

    #[inline(always)]
    pub fn record(&mut self, (pack, group): (usize, &Group), member: &Member, exchange: Exchange<S>) {
        let (ours, theirs) = match self.basis {
            None => return,
            Some(Basis::Hp) => (exchange.removed, exchange.removed),
            Some(Basis::Hits) => (exchange.hit.count(), exchange.hit.count()),
            Some(Basis::Hd) => (exchange.monster_slain.times(group.hit_dice), exchange.member_felled.count()),
        };
        let account = self.account(pack, member);
        self.party[account] = self.party[account].gain(ours);
        if group.pool.is_some() {
            self.monsters[pack] = self.monsters[pack].gain(theirs);
        }
    }

    #[inline(always)]
    pub fn earned(&self, pack: usize, member: &Member) -> Wide<S> {
        self.party[self.account(pack, member)]
    }

    #[inline(always)]
    fn account(&self, pack: usize, member: &Member) -> usize {
        pack * self.accounts + member.index.min(self.accounts - 1)
    }
}
