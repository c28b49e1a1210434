//! What follows a fall, as the turn that brought it closes: actions at a kill and at a fall, and the end of grips.

use super::course::Fight;
use crate::dials::Occasion;
use crate::lanes::{Far, Flag, Isa, Mask, Number, on_lanes};
use crate::state::{Monster, Play, Relief, Side, Who};

#[on_lanes]
impl<S: Isa> Play<'_, S> {
    /// It comes once in a turn, however many foes fell, so a kill cannot set off a chain.
    #[rare]
    pub(super) fn follow_kill<'f>(&mut self, mask: Mask<S>, who: Who<'f>, fight: &mut Fight<'f, S>) {
        let Some(faced) = who.tracker().faced else { return };
        let killed = mask & self.strength(fight.foes_of(who), fight).below(self[faced]);
        self.act_at(Occasion::Kill, killed, who, fight);
    }

    /// One fall may bring another. Whoever is raised meanwhile is not marked until the end, so that the chain ends.
    #[rare]
    pub(super) fn follow_falls(&mut self, mask: Mask<S>, fight: &mut Fight<S>) {
        let mut looking = mask;
        while looking.any() {
            let mut found = Mask::none();
            for (who, stood) in watched(fight) {
                let gone = looking & self[stood] & !self.stands(who);
                if gone.any() {
                    self[stood] ^= gone;
                    self.let_go(gone, who, fight);
                    // One that has run away still has hit points.
                    self.act_at(Occasion::Fall, gone & self[who.blood()].equals(0), who, fight);
                    found |= gone;
                }
            }
            looking = found;
        }
        self.mark_standing(mask, fight);
    }

    #[rare]
    pub(super) fn mark_standing(&mut self, mask: Mask<S>, fight: &Fight<S>) {
        for (who, stood) in watched(fight) {
            self[stood] = (self[stood] & !mask) | (self.stands(who) & mask);
        }
    }

    /// It takes every such action that it can. At a fall, nothing keeps it from acting but the want of a foe.
    #[rare]
    fn act_at<'f>(&mut self, occasion: Occasion, mask: Mask<S>, who: Who<'f>, fight: &mut Fight<'f, S>) {
        fight.is_falling = occasion == Occasion::Fall;
        for (at, _) in who.creature().actions.iter().enumerate().filter(|(_, action)| action.at == occasion) {
            let is_able = match occasion {
                Occasion::Fall => self.strength(fight.foes_of(who), fight).positive(),
                _ => self.may_go_on(who, fight),
            };
            let ready = mask & is_able & self.is_ready(who, at);
            if ready.any() {
                self.take_action(ready, who, at, fight);
            }
        }
        fight.is_falling = false;
    }

    fn let_go(&mut self, mask: Mask<S>, giver: Who, fight: &mut Fight<S>) {
        for who in everyone(fight) {
            for at in &who.creature().burdens.held {
                let freed = mask & self.stands(who) & self.is_gripped(who, *at, giver);
                if freed.any() {
                    self.lift(freed, who, *at, Some(Relief::Release));
                }
            }
        }
        fight.standing = self.standing_count();
    }
}

#[inline(always)]
fn everyone<'f, S: Isa>(fight: &Fight<'f, S>) -> impl Iterator<Item = Who<'f>> + use<'f, S> {
    // One that acts has a slot to itself, and so is the last in it.
    let monsters = fight.monsters.iter().map(|monster| Who::Monster(Monster { from_last: 0, ..*monster }));
    Side::Party(fight.members).chain(monsters)
}

/// Those whose fall something follows, each with its `stood`.
#[inline(always)]
fn watched<'f, S: Isa>(fight: &Fight<'f, S>) -> impl Iterator<Item = (Who<'f>, Far<Flag>)> + use<'f, S> {
    everyone(fight).filter(|who| who.creature().leaves_a_wake).filter_map(|who| Some((who, who.tracker().stood?)))
}
