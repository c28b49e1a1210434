//! Blood and its colors: losing it, regaining it, and spending it.

use crate::dials::{Color, Loss};
use crate::dice::Hand;
use crate::formula::Choice;
use crate::lanes::{Isa, Lanes, Mask, Number, Wide, simd};
use crate::plan::{Formula, Member, Quick, RollKind};
use crate::state::{Event, Healing, Play, note};

impl<S: Isa> Play<'_, S> {
    /// Starting Blood is shared by weight, and the remainder goes to the best-ranked color named.
    #[simd]
    pub(super) fn tint_starting_blood(&mut self, _: Mask<S>, member: &Member) {
        if !self.plan.dials.tint.enabled {
            return;
        }
        let (blood, weights) = (self[member.blood], &member.start.tint);
        let total: i32 = weights.iter().map(|(_, weight)| weight).sum();
        let mut rest = blood;
        for &(color, weight) in &weights[1..] {
            let share = (Wide::from(blood) * weight / total).narrow();
            self[member.colors[color as usize]] = share;
            rest -= share;
        }
        self[member.colors[weights[0].0 as usize]] = rest;
    }

    /// Takes `points`, which the member must have, from the worst colors held.
    #[inline(always)]
    pub(super) fn bleed(&mut self, mask: Mask<S>, member: &Member, points: Lanes<S>) {
        let tint = &self.plan.dials.tint;
        let before = self.is_watched(mask).then(|| member.colors.map(|color| self[color].first()));
        match tint.loss {
            _ if !tint.enabled => {}
            Loss::Random => {
                std::hint::cold_path();
                self.bleed_at_random(mask.apart(), member, points.apart());
            }
            Loss::Chosen => {
                let mut rest = points;
                for color in member.liked.into_iter().rev() {
                    let lost = rest.min(self[color]);
                    self[color] -= lost;
                    rest -= lost;
                }
            }
        }
        self[member.blood] -= points;
        if let Some(before) = before {
            self.note_bleeding(member, before);
        }
    }

    #[simd]
    #[inline(never)]
    fn bleed_at_random(&mut self, mask: Mask<S>, member: &Member, points: Lanes<S>) {
        for point in 0.. {
            let bleeding = mask & points.above(point);
            if !bleeding.any() {
                break;
            }
            let held = (self[member.blood] - point).max(1);
            let mut drawn = self.dice.below(bleeding, &mut Hand::empty(), held, usize::MAX);
            for color in member.colors {
                let lost = bleeding & drawn.at_least(0) & drawn.below(self[color]);
                drawn -= self[color];
                self[color] = self[color].down(lost);
            }
        }
    }

    #[cold]
    fn note_bleeding(&mut self, member: &Member, before: [i32; 5]) {
        let lost = |color: Color| (color.name(), before[color as usize] - self[member.colors[color as usize]].first());
        let colors: indexmap::IndexMap<_, _> = Color::ALL.map(lost).into_iter().filter(|(_, lost)| *lost > 0).collect();
        if !colors.is_empty() {
            self.log.write(Event::Bleeds { member: member.name.clone(), colors });
        }
    }

    /// Adds Blood of a color, which there must be room for.
    #[inline(always)]
    pub(super) fn add_blood(&mut self, member: &Member, color: Color, points: Lanes<S>) {
        self[member.blood] += points;
        if self.plan.dials.tint.enabled {
            self[member.colors[color as usize]] += points;
        }
    }

    /// Healing beyond the maximum is lost, and never recolors. The caller counts what it gives.
    #[simd]
    pub(super) fn heal(
        &mut self,
        mask: Mask<S>,
        member: &Member,
        (amount, color): (&Formula, Color),
        by: Healing,
    ) -> Lanes<S> {
        let rolled = self.value_with(mask, amount, &mut Hand::empty(), None);
        self.heal_by(mask, member, (amount, color), rolled, by)
    }

    /// As `heal`, with the amount just rolled.
    #[inline(always)]
    pub(super) fn heal_by(
        &mut self,
        mask: Mask<S>,
        member: &Member,
        (amount, color): (&Formula, Color),
        rolled: Lanes<S>,
        by: Healing,
    ) -> Lanes<S> {
        let regained = rolled.min(self[member.max_blood] - self[member.blood]).only(mask);
        self.add_blood(member, color, regained);
        note!(
            self,
            mask,
            Event::Heals {
                member: member.name.clone(),
                by,
                roll: self.rolled(amount, rolled.first()),
                color: self.plan.dials.tint.enabled.then(|| color.name()),
                regained: regained.first(),
                blood: self[member.blood].first(),
            }
        );
        regained
    }

    /// Asks `spend_blood`, and gives the points spent: never a part of what was asked, and never a member's last
    /// Blood.
    #[inline(always)]
    pub(super) fn spend_blood(
        &mut self,
        mask: Mask<S>,
        member: &Member,
        (kind, color): (RollKind, Color),
        gap: Lanes<S>,
    ) -> Lanes<S> {
        let is_near = gap.at_most(Lanes::splat(member.widest_gap[kind as usize]));
        let can_pay = mask & is_near & self[member.colors[color as usize]].positive();
        if !can_pay.any() {
            return Lanes::zero();
        }
        let (tactic, party) = (&member.spend_blood[kind as usize], self.party);
        self[party.gap] = gap;
        match &tactic.quick {
            Quick::Choice(choice) => self.choose_blood(can_pay.apart(), member, color, choice).apart(),
            _ => {
                std::hint::cold_path();
                self.offer_blood(can_pay.apart(), member, color, tactic).apart()
            }
        }
    }

    /// The usual tactic is a choice, and is asked often enough to have a function that calls nothing.
    #[simd]
    #[inline(never)]
    fn choose_blood(&mut self, mask: Mask<S>, member: &Member, color: Color, choice: &Choice) -> Lanes<S> {
        self.pay_blood(mask, member, color, self.choose(choice))
    }

    #[simd]
    #[inline(never)]
    fn offer_blood(&mut self, mask: Mask<S>, member: &Member, color: Color, tactic: &Formula) -> Lanes<S> {
        let points = self.value(mask, tactic);
        self.pay_blood(mask, member, color, points)
    }

    #[inline(always)]
    fn pay_blood(&mut self, mask: Mask<S>, member: &Member, color: Color, points: Lanes<S>) -> Lanes<S> {
        let (party, held) = (self.party, member.colors[color as usize]);
        let spending = mask & points.positive() & points.at_most(self[held]) & points.below(self[member.blood]);
        let points = points.only(spending);
        self[held] -= points;
        self[member.blood] -= points;
        self.count(party.blood_spent, points);
        note!(
            self,
            spending,
            Event::SpendsBlood {
                member: member.name.clone(),
                color: color.name(),
                points: points.first(),
                blood: self[member.blood].first(),
            }
        );
        points
    }
}
