//! Running away: the party's flight, and the monsters' morale.

use super::course::{Fight, THEM};
use crate::dice::Hand;
use crate::lanes::{Isa, Lanes, Mask, Number, on_lanes};
use crate::plan::PARTY;
use crate::state::{Dismay, Event, Monster, Play, Who, note};

#[on_lanes]
impl<S: Isa> Play<'_, S> {
    /// The party flees if it wants to and someone is able. Gives the lanes in which the monsters get a parting turn.
    #[step]
    pub(super) fn flee(&mut self, mask: Mask<S>, fight: &mut Fight<S>) -> Mask<S> {
        if !fight.is_real {
            return Mask::none();
        }
        let fleeing = self.holds(mask & self.anyone_able(), &self.plan.land.flee_when);
        if !fleeing.any() {
            return fleeing;
        }
        let (slowest, mut fastest) = (self.slowest(self.plan.dials.fight.leave_fallen), Lanes::zero());
        for monster in fight.monsters {
            fastest = fastest.max(self[monster.slot.standing].positive().times(monster.group.speed));
        }
        let unnoticed = fight.caught_off_guard(THEM);
        note!(
            self,
            fleeing,
            Event::Flees { slowest: slowest.first(), fastest_monster: fastest.first(), unnoticed: unnoticed.first() }
        );
        fight.fled |= fleeing;
        fleeing & !unnoticed & slowest.at_most(fastest)
    }

    pub(super) fn test_morale(&mut self, mask: Mask<S>, fight: &mut Fight<S>) {
        if fight.encounter.has_morale {
            self.test_morale_if_due(mask, fight);
        }
    }

    /// A test is due after the first has fallen, and after half have. One that began alone tests at half its hit points.
    #[step]
    fn test_morale_if_due(&mut self, mask: Mask<S>, fight: &mut Fight<S>) {
        let (mut began, mut left, mut wounded) = (Lanes::zero(), Lanes::zero(), Mask::none());
        for group in &fight.encounter.groups {
            let slot = &group.slots[0];
            (began, left) = (began + self[group.began], left + self[group.left]);
            wounded |= self[group.began].positive() & self[slot.blood].at_most(self[slot.max_blood].halved());
        }
        let (fallen, alone) = (began - left - self[PARTY.foes()], began.equals(1));
        let first = mask & !fight.tested[0] & (fallen.positive() | (alone & wounded));
        let half = mask & !fight.tested[1] & (fallen + fallen).at_least(began);
        fight.tested = [fight.tested[0] | first, fight.tested[1] | half];
        if (first | half).any() {
            let after = match (self.is_watched(alone), self.is_watched(half)) {
                (true, _) => Dismay::Wounded,
                (_, true) => Dismay::HalfFallen,
                _ => Dismay::FirstFallen,
            };
            let hand = &mut Hand::empty();
            for pack in fight.monsters.chunk_by(Monster::is_packed_with) {
                self.roll_morale(first | half, pack, hand, after);
            }
            self.step_up(first | half, fight);
        }
    }

    /// Each name of monster rolls 2d6. Above its `morale`, all of that name who can act leave.
    fn roll_morale(&mut self, mask: Mask<S>, pack: &[Monster], hand: &mut Hand<S>, after: Dismay) {
        let (group, mut testing, mut left) = (pack[0].group, Mask::none(), Lanes::zero());
        let Some(morale) = group.morale else { return };
        for monster in pack {
            testing |= mask & self.stands(Who::Monster(*monster));
        }
        // Even a name of which none stands has dice, so that they can all share a hand.
        let dice = [self.dice.die(mask, hand, 6), self.dice.die(mask, hand, 6)];
        let broken = testing & (dice[0] + dice[1]).above(morale);
        for monster in pack {
            let leaving = self[monster.slot.standing].only(broken & self.can_act(Who::Monster(*monster)));
            self[monster.slot.standing] -= leaving;
            left += leaving;
        }
        self[group.left] += left;
        self[PARTY.foes()] -= left;
        note!(
            self,
            testing,
            Event::Morale {
                monster: group.name.clone(),
                after,
                dice: dice.map(Lanes::first),
                morale,
                left: left.first()
            }
        );
    }
}
