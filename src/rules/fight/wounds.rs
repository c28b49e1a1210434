//! Hit points lost and regained in a fight.

use super::course::Fight;
use crate::dials::{Basis, Color};
use crate::dice::Hand;
use crate::lanes::{Isa, Lanes, Mask, Number, on_lanes};
use crate::plan::{Formula, Member, PARTY};
use crate::rules::blow::Deed;
use crate::state::{Event, Healing, Monster, Play, Side, Who, note};

#[on_lanes]
impl<S: Isa> Play<'_, S> {
    pub(super) fn wound(&mut self, mask: Mask<S>, attacker: Who, target: Who, damage: Lanes<S>, fight: &mut Fight<S>) {
        match target {
            Who::Monster(monster) => {
                let (removed, slain) = self.wound_monster(mask, attacker, monster, damage);
                self.count_blow(attacker, removed, slain, fight);
            }
            Who::Member(member) => self.wound_standing_member(mask, attacker, member, damage, fight),
        }
    }

    /// A blow that has one target in each lane, and deals the same whoever that is.
    pub(super) fn wound_the_aimed(&mut self, mask: Mask<S>, deed: Deed, damage: Lanes<S>, fight: &mut Fight<S>) {
        match deed.side {
            Side::Monsters(monsters) => {
                let (mut removed, mut slain) = (Lanes::zero(), Mask::none());
                for monster in monsters {
                    let (lost, fell) =
                        self.wound_monster(mask & self[monster.slot.aimed], deed.attacker, *monster, damage);
                    (removed, slain) = (removed.union(lost), slain | fell);
                }
                self.count_blow(deed.attacker, removed, slain, fight);
            }
            Side::Party(_) if fight.is_braced => self.wound_the_braced(damage.only(mask), fight),
            Side::Party(members) => {
                for member in members {
                    let struck = mask & self[member.aimed()];
                    if struck.any() {
                        self.wound_standing_member(struck, deed.attacker, member, damage, fight);
                    }
                }
            }
        }
    }

    fn wound_standing_member(
        &mut self,
        mask: Mask<S>,
        attacker: Who,
        member: &Member,
        damage: Lanes<S>,
        fight: &mut Fight<S>,
    ) {
        let stood = mask & self.standing(member);
        if fight.is_braced {
            self[member.blood()] = self[member.blood()].drained(damage.only(stood));
        } else {
            self.wound_member(stood, attacker, member, damage);
        }
        fight.standing = fight.standing.down(stood & !self.standing(member));
    }

    #[step]
    pub(super) fn wound_member(&mut self, mask: Mask<S>, attacker: Who, member: &Member, damage: Lanes<S>) {
        let (removed, pair) = (self.hurt(mask, member, damage), [attacker, Who::Member(member)]);
        self.earn(Basis::Hp, pair, [removed; 2]);
        self.earn(Basis::Hd, pair, [Lanes::zero(), (mask & !self.standing(member)).count()]);
    }

    /// Gives the hit points that it lost, and the lanes in which it is slain.
    fn wound_monster(
        &mut self,
        mask: Mask<S>,
        attacker: Who,
        monster: Monster,
        damage: Lanes<S>,
    ) -> (Lanes<S>, Mask<S>) {
        let (slot, target) = (monster.slot, Who::Monster(monster));
        let blood = &mut self[slot.blood];
        let removed = damage.min(*blood).only(mask);
        *blood -= removed;
        let slain = mask & blood.equals(0);
        note!(
            self,
            mask,
            Event::Wounds { monster: self.name(target), damage: damage.first(), hp: self[slot.blood].first() }
        );
        let standing = &mut self[slot.standing];
        *standing = standing.down(slain);
        if self.plan.points.basis.is_some() {
            self.earn(Basis::Hp, [attacker, target], [removed; 2]);
            self.earn(Basis::Hd, [attacker, target], [slain.times(monster.group.hit_dice), Lanes::zero()]);
        }
        if !slot.creature.burdens.waking.is_empty() && removed.positive().any() {
            self.mind_wound(removed.positive(), target);
        }
        (removed, slain)
    }

    fn count_blow(&mut self, attacker: Who, removed: Lanes<S>, slain: Mask<S>, fight: &Fight<S>) {
        if let Who::Member(member) = attacker {
            self.credit_blow(member, removed, slain);
        }
        self[PARTY.foes()] = self[PARTY.foes()].down(slain);
        self.step_up(slain, fight);
    }

    pub(super) fn credit_blow(&mut self, member: &Member, removed: Lanes<S>, slain: Mask<S>) {
        self.credit(member.feats.damage_dealt, removed);
        self.credit(member.feats.kills, slain.count());
    }

    /// Healing beyond the maximum is lost. A member's Blood comes back white, and one who had fallen stands again.
    #[step]
    pub(super) fn mend(&mut self, mask: Mask<S>, who: Who, (amount, by): (&Formula, Healing), fight: &mut Fight<S>) {
        if let Who::Member(member) = who {
            let regained = self.heal(mask, member, (amount, Color::White), by);
            self.count_for(member, PARTY.healed_in_fights(), regained);
            return fight.standing = self.standing_count();
        }
        let mask = self.may_heal(mask, who);
        let rolled = self.value_with(mask, amount, &mut Hand::empty(), None);
        let regained = rolled.min(self[who.max_blood()] - self[who.blood()]).only(mask);
        self[who.blood()] += regained;
        note!(
            self,
            mask,
            Event::Regains {
                monster: self.name(who),
                by,
                roll: self.rolled(amount, rolled.first()),
                regained: regained.first(),
                hp: self[who.blood()].first(),
            }
        );
    }

    pub(super) fn cushion(&self, member: &Member) -> Lanes<S> {
        self[member.temp_hp()] + self[member.sdc()]
    }
}
