//! Creatures that a blow heals, or fails to fell.

use super::damage::after_defenses;
use crate::dials::Color;
use crate::lanes::{Isa, Lanes, Mask, Number, Wide, on_lanes};
use crate::plan::{Defense, PARTY};
use crate::rules::blow::Deed;
use crate::state::{Event, Healing, Play, Rolled, Who, note};

#[on_lanes]
impl<S: Isa> Play<'_, S> {
    /// It absorbs what it can of a blow, and may then stay up. Gives what it takes of the `damage` that got through.
    #[rare]
    pub(super) fn withstand(
        &mut self,
        [mask, critical]: [Mask<S>; 2],
        deed: Deed,
        target: Who,
        [rolled, damage]: [Lanes<S>; 2],
    ) -> Lanes<S> {
        let (halved, mut absorbed, mut felling) = (self.is_halved(deed, target), Wide::zero(), Mask::none());
        for (part, rolled) in self.parts(deed, rolled) {
            let defense = target.creature().defenses.against(&part.types);
            if defense.absorbs {
                absorbed = absorbed.gain(after_defenses(rolled, halved, Defense::default()));
            }
            if defense.fells {
                felling |= after_defenses(rolled, halved, defense).positive();
            }
        }
        let absorbed = self.scale(absorbed, deed, target);
        let absorbing = mask & self.stands(target) & absorbed.positive();
        if absorbing.any() {
            self.absorb(absorbing, target, absorbed);
        }
        self.stay_up([mask & !felling, critical], target, damage)
    }

    pub(super) fn absorb(&mut self, mask: Mask<S>, who: Who, damage: Lanes<S>) {
        let mask = self.may_heal(mask, who);
        let regained = damage.min(self[who.max_blood()] - self[who.blood()]).only(mask);
        match who {
            Who::Member(member) => {
                self.add_blood(member, Color::White, regained);
                self.count_for(member, PARTY.healed_in_fights(), regained);
            }
            Who::Monster(_) => self[who.blood()] += regained,
        }
        note!(self, mask, self.absorption(who, damage.first(), regained.first()));
    }

    #[cold]
    fn absorption(&self, who: Who, damage: i32, regained: i32) -> Event {
        let roll = Rolled { formula: damage.to_string(), dice: Vec::new(), total: damage };
        let (name, by, hp) = (self.name(who), Healing::Absorption, self[who.blood()].first());
        let color = self.plan.dials.tint.enabled.then(|| Color::White.name());
        match who {
            Who::Member(_) => Event::Heals { member: name, by, roll, color, regained, blood: hp },
            Who::Monster(_) => Event::Regains { monster: name, by, roll, regained, hp },
        }
    }

    /// Gives the damage, cut to what leaves 1 hit point where it `stays_up`.
    #[rare]
    pub(super) fn stay_up(&mut self, [mask, critical]: [Mask<S>; 2], who: Who, damage: Lanes<S>) -> Lanes<S> {
        let Some(when) = &who.creature().stays_up else { return damage };
        let cushion = if let Who::Member(member) = who { self.cushion(member) } else { Lanes::zero() };
        let (to_lose, readiness) = (self[who.blood()] + cushion, who.creature().actions.len());
        let falling = mask & self.stands(who) & damage.at_least(to_lose) & self.is_ready(who, readiness);
        if !falling.any() {
            return damage;
        }
        (self[PARTY.damage()], self[PARTY.is_critical()]) = (damage.only(falling), critical);
        let rolled = self.value(falling, when);
        let staying = falling & rolled.nonzero();
        note!(
            self,
            falling,
            Event::StaysUp {
                who: self.name(who),
                damage: damage.first(),
                roll: self.rolled(when, rolled.first()),
                success: staying.first(),
            }
        );
        self.use_up(staying, who, readiness);
        damage.replace(staying, to_lose - 1)
    }
}
