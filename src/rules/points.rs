//! The points that Blood Pools give in a fight, and what they buy.

use super::fight::Blow;
use super::rolls::Roll;
use crate::dials::Modifier;
use crate::dice::Hand;
use crate::lanes::{Isa, Lanes, Mask, Number, simd};
use crate::plan::Member;
use crate::state::{Event, Play, note};

#[derive(Clone, Copy)]
pub enum Spender<'a> {
    /// With the pool for the foe's kind, which is spent before the general one.
    Member(&'a Member, usize),
    /// It has no tactics, and always spends.
    Monster(&'a str),
}

impl Spender<'_> {
    #[cold]
    fn name(self) -> String {
        match self {
            Spender::Member(member, _) => member.name.clone(),
            Spender::Monster(name) => name.to_owned(),
        }
    }
}

impl<S: Isa> Play<'_, S> {
    /// `blow` is what a damage roll rerolls.
    #[inline(always)]
    pub(super) fn spend_own_points(
        &mut self,
        mask: Mask<S>,
        member: &Member,
        kind: usize,
        roll: &mut Roll<S>,
        blow: Option<&Blow<S>>,
    ) {
        if member.spends_points[roll.kind as usize] == Some(false) {
            return;
        }
        let (own, general) = (member.pools[kind].points, member.pools[0].points);
        let spent = self.spend_points(mask, Spender::Member(member, kind), self[own] + self[general], roll, blow);
        let from_own = spent.min(self[own]);
        self[own] -= from_own;
        self[general] -= spent - from_own;
    }

    /// Gives how many of `points` were spent.
    #[inline(always)]
    pub(super) fn spend_points(
        &mut self,
        mask: Mask<S>,
        spender: Spender,
        points: Lanes<S>,
        roll: &mut Roll<S>,
        blow: Option<&Blow<S>>,
    ) -> Lanes<S> {
        let pools = &self.plan.points;
        let budget = points.min(Lanes::splat(pools.most_on_a_roll));
        let able = mask & !roll.succeeds() & budget.at_least(Lanes::splat(pools.cost));
        if !able.any() {
            return Lanes::zero();
        }
        let (able, budget, copy) = (able.apart(), budget.apart(), roll.apart());
        let (improved, spent) = match (pools.modifier, blow) {
            (Modifier::Reroll, None) => self.reroll_d20(able, spender, budget, copy),
            (Modifier::Reroll, Some(blow)) => self.reroll_damage(able, spender, budget, copy, &blow.apart()),
            (Modifier::Bonus, _) => self.buy_bonus(able, spender, budget, copy),
        };
        match pools.modifier {
            Modifier::Reroll => roll.rolled = improved.apart(),
            Modifier::Bonus => roll.bonus = improved.apart(),
        }
        spent.apart()
    }

    #[simd]
    #[inline(never)]
    fn reroll_d20(&mut self, mask: Mask<S>, spender: Spender, budget: Lanes<S>, roll: Roll<S>) -> (Lanes<S>, Lanes<S>) {
        self.reroll(mask, spender, budget, roll, None)
    }

    #[simd]
    #[inline(never)]
    fn reroll_damage(
        &mut self,
        mask: Mask<S>,
        spender: Spender,
        budget: Lanes<S>,
        roll: Roll<S>,
        blow: &Blow<S>,
    ) -> (Lanes<S>, Lanes<S>) {
        self.reroll(mask, spender, budget, roll, Some(blow))
    }

    /// A reroll keeps the better result, and those bought but not needed are lost. Gives that result, and the price.
    #[inline(always)]
    fn reroll(
        &mut self,
        mask: Mask<S>,
        spender: Spender,
        budget: Lanes<S>,
        roll: Roll<S>,
        blow: Option<&Blow<S>>,
    ) -> (Lanes<S>, Lanes<S>) {
        let (pools, needed, hand) = (&self.plan.points, roll.needed(), &mut Hand::empty());
        let (mut trying, mut best, mut spent, cost) = (mask, roll.rolled, Lanes::zero(), Lanes::splat(pools.cost));
        while trying.any() {
            trying = self.wants_to_spend(trying, spender, Roll { rolled: best, ..roll });
            if self.is_watched(trying) {
                self.note_payment(spender, spent.first(), cost.first(), 0);
            }
            spent += cost.only(trying);
            for _ in 0..pools.ratio {
                let again = match blow {
                    Some(blow) => self.roll_damage(trying, blow, &mut Hand::empty()),
                    None => self.dice.die(trying, hand, 20),
                };
                best = best.max(again.only(trying));
                note!(self, trying, Event::Rerolls { who: spender.name(), result: again.first(), kept: best.first() });
                trying &= best.below(needed);
            }
            trying &= (spent + cost).at_most(budget);
        }
        (best, spent)
    }

    /// All or nothing: a bonus is bought only where it turns the roll into a success. Gives bonus and price.
    #[simd]
    #[inline(never)]
    fn buy_bonus(&mut self, mask: Mask<S>, spender: Spender, budget: Lanes<S>, roll: Roll<S>) -> (Lanes<S>, Lanes<S>) {
        let pools = &self.plan.dials.pools;
        let uses = (roll.gap() + (pools.ratio - 1)) / pools.ratio;
        let (price, bonus) = (uses * pools.cost, uses * pools.ratio);
        let buying = self.wants_to_spend(mask & !roll.natural(1) & price.at_most(budget), spender, roll);
        if self.is_watched(buying) {
            self.note_payment(spender, 0, price.first(), bonus.first());
        }
        (roll.bonus + bonus.only(buying), price.only(buying))
    }

    #[inline(always)]
    fn wants_to_spend(&mut self, mask: Mask<S>, spender: Spender, roll: Roll<S>) -> Mask<S> {
        match spender {
            Spender::Member(member, _) if member.spends_points[roll.kind as usize].is_none() => {
                std::hint::cold_path();
                self.ask_to_spend(mask.apart(), member, roll.apart()).apart()
            }
            _ => mask,
        }
    }

    #[simd]
    #[inline(never)]
    fn ask_to_spend(&mut self, mask: Mask<S>, member: &Member, roll: Roll<S>) -> Mask<S> {
        let party = self.party;
        self[party.gap] = roll.gap();
        self.holds(mask, &member.spend_pool[roll.kind as usize])
    }

    /// `earlier` points have gone on this roll already.
    #[cold]
    fn note_payment(&mut self, spender: Spender, earlier: i32, price: i32, mut bonus: i32) {
        let parts = match spender {
            Spender::Monster(_) => vec![(None, price)],
            Spender::Member(member, kind) => {
                let own = (self[member.pools[kind].points].first() - earlier).clamp(0, price);
                [(kind, own), (0, price - own)]
                    .map(|(at, points)| (Some(self.plan.ladders[at].name.clone()), points))
                    .into()
            }
        };
        for (pool, points) in parts.into_iter().filter(|(_, points)| *points > 0) {
            self.log.write(Event::SpendsPoints {
                who: spender.name(),
                pool,
                points,
                bonus: std::mem::take(&mut bonus),
            });
        }
    }
}
