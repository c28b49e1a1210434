//! One attack, by a member or a monster: it is aimed, it lands or not, and then it heals, hurts and afflicts.

use super::course::Fight;
use crate::dials::Basis;
use crate::dice::Hand;
use crate::lanes::{Isa, Lanes, Mask, Number, on_lanes};
use crate::plan::{Gift, Landing, Reach};
use crate::rules::blow::{Blow, Deed};
use crate::state::{Event, Healing, Play, Side, Who, note};

#[on_lanes]
impl<S: Isa> Play<'_, S> {
    /// It lands on a hit or a failed save or, with `half`, whatever the save.
    pub(super) fn attack<'f>(&mut self, mask: Mask<S>, deed: Deed<'f>, fight: &mut Fight<'f, S>) {
        let manner = deed.manner;
        let hand = &mut if manner.shares_a_hand() { self.dice.hand(mask) } else { Hand::empty() };
        let mask = self.aim(mask, deed, hand, fight);
        if matches!(deed.attacker, Who::Member(_)) || matches!(manner.landing, Landing::Save(_)) {
            self.face(deed, fight);
        }
        if manner.reach != Reach::Rider && (manner.is_crowded || manner.landing == Landing::Always) {
            self.note_targets(mask, deed);
        }
        let bonus_or_dc = self.value(mask, &deed.attack.bonus_or_dc);
        let (hit, critical) = match manner.landing {
            Landing::Roll => self.roll_to_hit(mask, deed, bonus_or_dc, hand, fight),
            Landing::Save(save) => (self.force_saves(mask, deed, save, bonus_or_dc, hand, fight), Mask::none()),
            Landing::Always => (mask, Mask::none()),
        };
        let landed = if manner.half { mask } else { hit };
        if !landed.any() {
            return;
        }

        if deed.field.counts_hits || manner.heals {
            self.touch(hit, deed, fight);
        }
        if manner.has_damage || manner.has_extras {
            self.deal_damage([landed, hit], Blow { deed, critical }, hand, fight);
        }
        if manner.has_sequel {
            self.follow_up(hit, deed, bonus_or_dc, fight);
        }
    }

    /// Where this target was hit, or failed its save.
    fn is_struck(&self, hit: Mask<S>, deed: Deed, target: Who) -> Mask<S> {
        hit & self[target.aimed()] & !self.is_halved(deed, target)
    }

    /// Before any damage, a hit counts toward the pools, and each target heals by a roll of its own.
    #[step]
    fn touch(&mut self, hit: Mask<S>, deed: Deed, fight: &mut Fight<S>) {
        for target in deed.side.filter(|_| deed.manner.reach != Reach::Rider) {
            let struck = self.is_struck(hit, deed, target);
            self.earn(Basis::Hits, [deed.attacker, target], [struck.count(); 2]);
            if let Some(amount) = deed.attack.heal.as_ref().filter(|_| struck.any()) {
                self.mend(struck, target, (amount, Healing::Action), fight);
            }
        }
    }

    /// Each target that was struck and still stands gets the attack's condition, and last of all its `on_hit`.
    fn follow_up<'f>(&mut self, hit: Mask<S>, deed: Deed<'f>, dc: Lanes<S>, fight: &mut Fight<'f, S>) {
        let (Deed { attacker, attack, side, .. }, mut any_struck) = (deed, Mask::none());
        for target in side {
            let struck = self.is_struck(hit, deed, target) & self.stands(target);
            self[target.aimed()] = struck;
            any_struck |= struck;
        }
        if let Some(gift) = attack.gift.as_ref().filter(|_| any_struck.any()) {
            any_struck = self.give_to_the_struck(any_struck, (attacker, side), gift, dc, fight);
        }
        if let Some((by, gift)) = attack.worse.as_ref().filter(|_| any_struck.any()) {
            any_struck = self.worsen(deed, (*by, gift), fight);
        }
        if let Some(rider) = attack.on_hit.as_ref().filter(|_| deed.manner.reach != Reach::Rider && any_struck.any()) {
            note!(self, any_struck, Event::Rider { who: self.name(attacker) });
            self.swing(any_struck, attacker, rider, fight);
        }
    }

    /// Gives the lanes in which one of them still stands.
    #[step]
    fn give_to_the_struck(
        &mut self,
        mask: Mask<S>,
        (attacker, side): (Who, Side),
        gift: &Gift,
        dc: Lanes<S>,
        fight: &mut Fight<S>,
    ) -> Mask<S> {
        let rounds = gift.rounds.as_ref().map_or(Lanes::zero(), |rounds| self.value(mask, rounds));
        let mut any_stands = Mask::none();
        for target in side {
            if self[target.aimed()].any() {
                self.give(self[target.aimed()], [attacker, target], gift, [rounds, dc], fight);
                // A condition that takes all a member's CON kills them.
                self[target.aimed()] = self[target.aimed()] & self.stands(target);
                any_stands |= self[target.aimed()];
            }
        }
        fight.standing = self.standing_count();
        any_stands
    }

    /// Each target that failed its save `by` so much gets a further condition. Gives the lanes in which one still stands.
    #[rare]
    fn worsen(&mut self, Deed { attacker, side, .. }: Deed, (by, gift): (i32, &Gift), fight: &mut Fight<S>) -> Mask<S> {
        let mut any_stands = Mask::none();
        for target in side {
            let fell_short = target.tracker().fell_short.map_or(Lanes::zero(), |column| self[column]);
            let failed = self[target.aimed()] & fell_short.at_least(by);
            if failed.any() {
                note!(self, failed, Event::FailsBadly { who: self.name(target), by: fell_short.first() });
                let rounds = gift.rounds.as_ref().map_or(Lanes::zero(), |rounds| self.value(failed, rounds));
                self.give(failed, [attacker, target], gift, [rounds, Lanes::zero()], fight);
            }
            self[target.aimed()] = self[target.aimed()] & self.stands(target);
            any_stands |= self[target.aimed()];
        }
        fight.standing = self.standing_count();
        any_stands
    }
}
