//! The conditions that attacks and actions give, and the saves and rounds that end them.

use super::course::Fight;
use crate::dice::Hand;
use crate::lanes::{Isa, Lanes, Mask, Number, on_lanes};
use crate::plan::{Gift, PARTY};
use crate::rules::d20::Test;
use crate::state::{Event, Play, Relief, Who, note};

#[on_lanes]
impl<S: Isa> Play<'_, S> {
    /// Giving a condition again replaces its duration and its save. With `rounds` of 0 it has no limit.
    pub(super) fn give(
        &mut self,
        mask: Mask<S>,
        [giver, target]: [Who; 2],
        gift: &Gift,
        [rounds, dc]: [Lanes<S>; 2],
        fight: &Fight<S>,
    ) {
        let found = target.tracker().find(gift.condition);
        let Some((at, hold)) = found.and_then(|at| Some((at, target.tracker().bearings[at].hold.as_ref()?))) else {
            return note!(self, mask, self.shrugs(target, gift.condition));
        };
        note!(
            self,
            mask,
            Event::Afflicts {
                who: self.name(target),
                condition: self.condition_name(target, at),
                rounds: gift.rounds.as_ref().map(|_| rounds.first()),
                save: gift.save_ends.map(|save| save.name()),
                dc: gift.save_ends.map(|_| dc.first()),
            }
        );
        self[hold.held] |= mask;
        // Only turns that start later count, so the giver's own has one more to go.
        let rounds = rounds.up(rounds.positive() & Mask::when(giver.is(target) && !fight.is_falling));
        self[hold.rounds] = self[hold.rounds].replace(mask, rounds);
        for (save, ends) in &hold.saves {
            self[*ends] = (self[*ends] & !mask) | (mask & Mask::when(gift.save_ends == Some(*save)));
        }
        if gift.save_ends.is_some() {
            let kind = if let Who::Monster(monster) = giver { monster.group.kind } else { 0 };
            self[hold.dc] = self[hold.dc].replace(mask, dc);
            self[hold.kind] = self[hold.kind].replace(mask, kind as i32);
        }
        if matches!(target, Who::Monster(_)) || hold.is_grip {
            self[hold.giver] = self[hold.giver].replace(mask, Lanes::splat(giver.badge()));
        }
        self.settle_hold(mask, target, at);
    }

    /// Where one of its `bearings` is a grip of this creature's.
    pub(super) fn is_gripped(&self, who: Who, at: usize, by: Who) -> Mask<S> {
        match &who.tracker().bearings[at].hold {
            Some(hold) if hold.is_grip => self[hold.held] & self[hold.giver].equals(Lanes::splat(by.badge())),
            _ => Mask::none(),
        }
    }

    /// It repeats the save of each condition that one ends, and then counts down their `rounds`.
    pub(super) fn close_turn(&mut self, mask: Mask<S>, who: Who, fight: &mut Fight<S>) {
        let bearing = mask & self.has_any(who, &who.creature().burdens.held);
        if bearing.any() {
            self.wear_off(bearing, who, fight);
        }
    }

    #[step]
    fn wear_off(&mut self, mask: Mask<S>, who: Who, fight: &mut Fight<S>) {
        let bearings = &who.tracker().bearings;
        let holds = who.creature().burdens.held.iter().filter_map(|at| Some((*at, bearings[*at].hold.as_ref()?)));
        for (at, hold) in holds.clone() {
            for (save, ends) in &hold.saves {
                let saving = mask & self[hold.held] & self[*ends];
                if saving.any() {
                    note!(
                        self,
                        saving,
                        Event::Struggles { who: self.name(who), condition: self.condition_name(who, at) }
                    );
                    self[PARTY.foe_kind()] = self[hold.kind];
                    let (kinds, has_advantage) = (fight.encounter.kinds(), hold.has_advantage);
                    let test = Test { kinds, has_advantage, ..Test::save(*save) };
                    let against = (&who.creature().saves[*save as usize], self[hold.dc]);
                    let saved = self.passes(saving, who, &test, against, &mut Hand::empty());
                    self.lift(saved, who, at, Some(Relief::Save));
                }
            }
        }
        for (at, hold) in holds {
            let counting = mask & self[hold.held] & self[hold.rounds].positive();
            self[hold.rounds] = self[hold.rounds].down(counting);
            let over = counting & self[hold.rounds].equals(0);
            if over.any() {
                self.lift(over, who, at, Some(Relief::Time));
            }
        }
        fight.standing = self.standing_count();
    }

    /// The fight's end ends them all.
    pub(super) fn release_party(&mut self, mask: Mask<S>) {
        for member in &self.plan.members {
            for at in &member.creature.burdens.held {
                self.lift(mask, Who::Member(member), *at, None);
            }
        }
    }
}
