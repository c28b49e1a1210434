//! Blood Pools: ranks that follow a tally, and the points that they give in a fight.

use super::fight::Blow;
use super::rolls::Roll;
use crate::dials::{Modifier, SpendLimit, limits};
use crate::dice::Hand;
use crate::lanes::{Isa, Lanes, Mask, Number, Wide, simd};
use crate::plan::{Ladder, Member, Pool};
use crate::state::{Event, Play, note};

/// The points that someone can spend on one roll.
pub struct Purse<'a, S: Isa> {
    pub who: &'a str,
    /// `None` for a monster, who has no tactics and always spends.
    pub member: Option<(&'a Member, usize)>,
    /// Spent before the general ones.
    pub for_this_kind: Lanes<S>,
    pub general: Lanes<S>,
}

impl<S: Isa> Play<'_, S> {
    #[inline(always)]
    pub(super) fn start_pools(&mut self, member: &Member) {
        if self.plan.dials.pools.enabled {
            for ((pool, ladder), rank) in member.pools.iter().zip(&self.plan.ladders).zip(&member.start.ranks) {
                self.start_pool(pool, ladder, *rank);
            }
        }
    }

    #[inline(always)]
    pub(super) fn start_pool(&mut self, pool: &Pool, ladder: &Ladder, rank: i32) {
        let (rank, tally) = ladder.start(rank);
        (self[pool.rank], self[pool.tally]) = (Lanes::all(rank), Wide::all(tally));
    }

    /// Moves a tally, which stops at 0. The rank follows it down only if it falls.
    #[simd]
    pub(super) fn move_tally(
        &mut self,
        mask: Mask<S>,
        (who, name): (&str, Option<&str>),
        pool: &Pool,
        ladder: &Ladder,
        by: Wide<S>,
    ) {
        let (before, rank_before) = (self[pool.tally], self[pool.rank]);
        let tally = (before + by.only(mask)).max(0);
        if (mask & tally.equals(i32::MAX)).any() {
            self.log.reach_ceiling("a pool's tally reached its ceiling of 2,147,483,647; lower `pools.multiplier`");
        }
        if ladder.limits.is_none() && (mask & tally.above(ladder.first.saturating_mul(limits::POOL_RANK + 1))).any() {
            self.log.reach_ceiling("a pool's rank stopped at its ceiling of 1,000; lower `pools.multiplier`");
        }
        self[pool.tally] = tally;
        self[pool.rank] =
            rank_before.replace(mask, limits_passed(mask, tally, ladder).max(rank_before.only(!tally.below(before))));
        note!(
            self,
            mask & !tally.equals(before),
            Event::PoolChanges {
                who: who.to_owned(),
                pool: name.map(str::to_owned),
                by: tally.first() - before.first(),
                tally: tally.first(),
                rank: self[pool.rank].first(),
                rank_before: rank_before.first(),
            }
        );
    }

    /// A member spends points from the pool for a kind and the general one. `blow` is what a damage roll rerolls.
    #[inline(always)]
    pub(super) fn spend_own_points(
        &mut self,
        mask: Mask<S>,
        member: &Member,
        kind: usize,
        roll: &mut Roll<S>,
        blow: Option<&Blow<S>>,
    ) {
        if !self.plan.dials.pools.enabled || member.spend_pool[roll.kind as usize].program.constant() == Some(0) {
            return;
        }
        let (own, general) = (member.pools[kind].points, member.pools[0].points);
        let mut purse =
            Purse { who: &member.name, member: Some((member, kind)), for_this_kind: self[own], general: self[general] };
        self.spend_points(mask, &mut purse, roll, blow);
        (self[own], self[general]) = (purse.for_this_kind, purse.general);
    }

    #[simd]
    pub(super) fn spend_points(
        &mut self,
        mask: Mask<S>,
        purse: &mut Purse<S>,
        roll: &mut Roll<S>,
        blow: Option<&Blow<S>>,
    ) {
        let pools = &self.plan.dials.pools;
        let limit = if let SpendLimit::Points(most) = pools.spend_limit { most } else { i32::MAX };
        match pools.modifier {
            // A reroll keeps the better result, and those bought but not needed are lost.
            Modifier::Reroll => {
                let (mut trying, mut hand) = (mask, Hand::empty());
                for _ in 0..(limit / pools.cost).min(limits::REROLLS / pools.ratio) {
                    let gap = roll.gap();
                    trying &= gap.positive() & (purse.for_this_kind + purse.general).at_least(pools.cost);
                    if !trying.any() {
                        break;
                    }
                    trying = self.wants_to_spend(trying, purse, roll, gap);
                    self.pay(trying, purse, Lanes::all(pools.cost), Lanes::zero());
                    for _ in 0..pools.ratio {
                        trying &= !roll.succeeds();
                        let again = match blow {
                            Some(blow) => self.roll_damage(trying, blow, &mut Hand::empty()),
                            None => self.dice.die(trying, &mut hand, 20),
                        };
                        roll.rolled = roll.rolled.max(again.only(trying));
                        note!(
                            self,
                            trying,
                            Event::Rerolls {
                                who: purse.who.to_owned(),
                                result: again.first(),
                                kept: roll.rolled.first()
                            }
                        );
                    }
                }
            }
            // All or nothing: a bonus is bought only where it turns the roll into a success.
            Modifier::Bonus => {
                let gap = roll.gap();
                let uses = (gap + (pools.ratio - 1)) / pools.ratio;
                let (price, bonus) = (uses * pools.cost, uses * pools.ratio);
                let can =
                    gap.positive() & !roll.natural(1) & price.at_most((purse.for_this_kind + purse.general).min(limit));
                let buying = self.wants_to_spend(mask & can, purse, roll, gap);
                self.pay(buying, purse, price, bonus);
                roll.bonus += bonus.only(buying);
            }
        }
    }

    #[inline(always)]
    fn wants_to_spend(&mut self, mask: Mask<S>, purse: &Purse<S>, roll: &Roll<S>, gap: Lanes<S>) -> Mask<S> {
        let (Some((member, _)), party) = (purse.member, self.party) else { return mask };
        self[party.gap] = gap;
        self.holds(mask, &member.spend_pool[roll.kind as usize])
    }

    #[inline(always)]
    fn pay(&mut self, mask: Mask<S>, purse: &mut Purse<S>, price: Lanes<S>, bonus: Lanes<S>) {
        let price = price.only(mask);
        let own = price.min(purse.for_this_kind);
        purse.for_this_kind -= own;
        purse.general -= price - own;
        if self.is_watched(mask) {
            self.note_payment(purse, [own.first(), price.first() - own.first()], bonus.first());
        }
    }

    #[cold]
    fn note_payment(&mut self, purse: &Purse<S>, points: [i32; 2], mut bonus: i32) {
        let pools =
            purse.member.map_or([None, None], |(_, kind)| [kind, 0].map(|at| Some(self.plan.ladders[at].name.clone())));
        for (pool, points) in pools.into_iter().zip(points).filter(|(_, points)| *points > 0) {
            self.log.write(Event::SpendsPoints {
                who: purse.who.to_owned(),
                pool,
                points,
                bonus: std::mem::take(&mut bonus),
            });
        }
    }
}

/// The rank that a tally earns. Landing exactly on a limit earns nothing.
#[inline(always)]
fn limits_passed<S: Isa>(mask: Mask<S>, tally: Wide<S>, ladder: &Ladder) -> Lanes<S> {
    let Some(limits) = &ladder.limits else {
        return ((tally - 1) / ladder.first).narrow().clamp(0, limits::POOL_RANK);
    };
    let mut rank = Lanes::zero();
    for limit in limits {
        let passed = mask & tally.above(*limit);
        if !passed.any() {
            break;
        }
        rank = rank.up(passed);
    }
    rank
}
