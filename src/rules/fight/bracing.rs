//! Sharing a wound out among temporary HP, SDC and the colors is slow, so it is done once for all of a pack's blows
//! where that changes nothing. Until then `blood` holds all that a member can lose. A story tells of each blow.

use super::course::Fight;
use crate::lanes::{Isa, Lanes, Number, on_lanes};
use crate::plan::Group;
use crate::state::{Monster, Play, Who};

#[on_lanes]
impl<S: Isa> Play<'_, S> {
    pub(super) fn brace(&mut self, group: &Group, monsters: i32, fight: &mut Fight<S>) {
        if !S::IS_WATCHED && group.blows_add_up && monsters > 1 && !fight.is_braced {
            fight.is_braced = true;
            for member in fight.members {
                let all = (self[member.blood()] + self.cushion(member)).only(self.standing(member));
                (self[member.blood()], self[member.braced()]) = (all, all);
            }
        }
    }

    pub(super) fn wound_the_braced(&mut self, damage: Lanes<S>, fight: &mut Fight<S>) {
        let mut standing = Lanes::zero();
        for member in fight.members {
            let left = self[member.blood()].drained(damage.only(self[member.aimed()]));
            self[member.blood()] = left;
            standing = standing.up(left.positive());
        }
        fight.standing = standing;
    }

    pub(super) fn settle_wounds(&mut self, attacker: Monster, fight: &mut Fight<S>) {
        if std::mem::take(&mut fight.is_braced) {
            for member in fight.members {
                let lost = self[member.braced()] - self[member.blood()];
                self[member.blood()] = self[member.braced()].drained(self.cushion(member));
                if lost.positive().any() {
                    self.wound_member(lost.positive(), Who::Monster(attacker), member, lost);
                }
            }
        }
    }
}
