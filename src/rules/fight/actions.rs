//! Actions: what a creature does in place of its attacks, or before them.

use super::course::Fight;
use crate::dials::Occasion;
use crate::lanes::{Isa, Mask, Number, on_lanes};
use crate::state::{Event, Play, Who, note};

#[on_lanes]
impl<S: Isa> Play<'_, S> {
    /// It takes every free action that it can, and then, where it `has_turn`, the first other.
    /// Gives the lanes in which it has its turn still.
    #[step]
    pub(super) fn take_actions<'f>(
        &mut self,
        mask: Mask<S>,
        mut has_turn: Mask<S>,
        who: Who<'f>,
        fight: &mut Fight<'f, S>,
    ) -> Mask<S> {
        for is_free in [true, false] {
            let actions = who.creature().actions.iter().enumerate();
            for (at, _) in actions.filter(|(_, it)| it.is_free == is_free && it.at == Occasion::Turn) {
                let ready = self.is_ready(who, at) & self.may_go_on(who, fight) & if is_free { mask } else { has_turn };
                if ready.any() {
                    has_turn &= !self.take_action(ready, who, at, fight) | Mask::when(is_free);
                }
            }
        }
        has_turn & self.may_go_on(who, fight)
    }

    /// It takes one that is ready, where that has a target and its `when` holds. Gives those lanes.
    pub(super) fn take_action<'f>(
        &mut self,
        ready: Mask<S>,
        who: Who<'f>,
        at: usize,
        fight: &mut Fight<'f, S>,
    ) -> Mask<S> {
        let action = &who.creature().actions[at];
        let ready =
            if action.attack.may_find_none { self.finds_a_target(ready, who, &action.attack, fight) } else { ready };
        let taking = self.holds(ready, &action.when);
        if taking.any() {
            note!(self, taking, {
                let at = (action.at != Occasion::Turn).then(|| action.at.name());
                Event::Acts { who: self.name(who), action: action.name.clone(), at }
            });
            self.use_up(taking, who, at);
            self.make_attack(taking, who, &action.attack, fight);
            if let Who::Member(member) = who {
                self.change_counters([taking; 2], member, &action.counters);
            }
        }
        taking
    }

    /// An action may have ended the fight, or left its taker unable to act.
    pub(super) fn may_go_on(&self, who: Who, fight: &Fight<S>) -> Mask<S> {
        self.both_sides_stand(fight) & self.stands(who) & self.can_act(who)
    }

    pub(super) fn is_ready(&self, who: Who, action: usize) -> Mask<S> {
        let readiness = &who.tracker().actions[action];
        let has_uses = readiness.uses.map_or(Mask::every(), |(used, most, _)| self[used].below(most));
        has_uses & !readiness.spent.map_or(Mask::none(), |spent| self[spent])
    }

    pub(super) fn use_up(&mut self, mask: Mask<S>, who: Who, action: usize) {
        let readiness = &who.tracker().actions[action];
        if let Some((used, ..)) = readiness.uses {
            self[used] = self[used].up(mask);
        }
        if let Some(spent) = readiness.spent {
            self[spent] |= mask;
        }
    }

    pub(super) fn recharge(&mut self, mask: Mask<S>, who: Who) {
        for (action, readiness) in who.creature().actions.iter().zip(&who.tracker().actions) {
            let Some(spent) = readiness.spent else { continue };
            let rolling = mask & self[spent];
            if rolling.any() {
                let ready = self.dice.chance(rolling, action.recharge);
                note!(
                    self,
                    rolling,
                    Event::Recharges { who: self.name(who), action: action.name.clone(), success: ready.first() }
                );
                self[spent] ^= ready;
            }
        }
    }
}
