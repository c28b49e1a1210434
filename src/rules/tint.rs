//! Blood and its colors: losing it and regaining it.

use crate::dials::{Color, Loss};
use crate::dice::Hand;
use crate::lanes::{Isa, Lanes, Mask, Number, Wide, on_lanes};
use crate::plan::{Formula, Member};
use crate::state::{Event, Healing, Play, Who, note};

#[on_lanes]
impl<S: Isa> Play<'_, S> {
    /// Starting Blood is shared by weight, and the remainder goes to the best-ranked color named.
    #[step]
    pub(super) fn tint_starting_blood(&mut self, member: &Member) {
        if !self.plan.dials.tint.enabled {
            return;
        }
        let (blood, weights) = (self[member.blood()], &member.start.tint);
        let total: i32 = weights.iter().map(|(_, weight)| weight).sum();
        let mut rest = blood;
        for &(color, weight) in &weights[1..] {
            let share = (Wide::from(blood) * weight / total).narrow();
            self[member.colors().at(color as usize)] = share;
            rest -= share;
        }
        self[member.colors().at(weights[0].0 as usize)] = rest;
    }

    /// Takes `points`, which the member must have, from the worst colors held.
    pub(super) fn bleed(&mut self, mask: Mask<S>, member: &Member, points: Lanes<S>) {
        let tint = &self.plan.dials.tint;
        let before = self.is_watched(mask).then(|| member.colors().all().map(|color| self[color].first()));
        match tint.loss {
            _ if !tint.enabled => {}
            Loss::Random => self.bleed_at_random(mask, member, points),
            Loss::Chosen => {
                let mut rest = points;
                for color in member.liked.into_iter().rev() {
                    let lost = rest.min(self[color]);
                    self[color] -= lost;
                    rest -= lost;
                }
            }
        }
        self[member.blood()] -= points;
        if let Some(before) = before {
            self.note_bleeding(member, before);
        }
    }

    #[rare]
    fn bleed_at_random(&mut self, mask: Mask<S>, member: &Member, points: Lanes<S>) {
        for point in 0..points.only(mask).most() {
            let bleeding = mask & points.above(point);
            let held = (self[member.blood()] - point).max(1);
            let mut drawn = self.dice.below_any(bleeding, held);
            for color in member.colors().all() {
                let lost = bleeding & drawn.at_least(0) & drawn.below(self[color]);
                drawn -= self[color];
                self[color] = self[color].down(lost);
            }
        }
    }

    #[cold]
    fn note_bleeding(&mut self, member: &Member, before: [i32; 5]) {
        let lost =
            |color: Color| (color.name(), before[color as usize] - self[member.colors().at(color as usize)].first());
        let colors: indexmap::IndexMap<_, _> = Color::ALL.map(lost).into_iter().filter(|(_, lost)| *lost > 0).collect();
        if !colors.is_empty() {
            self.log.write(Event::Bleeds { member: member.name.clone(), colors });
        }
    }

    /// Adds Blood of a color, which there must be room for.
    pub(super) fn add_blood(&mut self, member: &Member, color: Color, points: Lanes<S>) {
        self[member.blood()] += points;
        if self.plan.dials.tint.enabled {
            self[member.colors().at(color as usize)] += points;
        }
    }

    /// Healing beyond the maximum is lost, and never recolors. The caller counts what it gives.
    #[step]
    pub(super) fn heal(
        &mut self,
        mask: Mask<S>,
        member: &Member,
        (amount, color): (&Formula, Color),
        by: Healing,
    ) -> Lanes<S> {
        let mask = self.may_heal(mask, Who::Member(member));
        let rolled = self.value_with(mask, amount, &mut Hand::empty(), None);
        self.heal_by(mask, member, (amount, color), rolled, by)
    }

    /// As `heal`, with the amount just rolled.
    pub(super) fn heal_by(
        &mut self,
        mask: Mask<S>,
        member: &Member,
        (amount, color): (&Formula, Color),
        rolled: Lanes<S>,
        by: Healing,
    ) -> Lanes<S> {
        let regained = rolled.min(self[member.max_blood()] - self[member.blood()]).only(mask);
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
                blood: self[member.blood()].first(),
            }
        );
        regained
    }
}
