//! A creature's turn, in five steps.

use super::course::Fight;
use crate::dials::Moment;
use crate::lanes::{Isa, Lanes, Mask, Number, on_lanes};
use crate::plan::{Member, PARTY};
use crate::state::{Event, Healing, Monster, Play, Who, note};

#[on_lanes]
impl<S: Isa> Play<'_, S> {
    /// Each of these members who stands takes a turn, in order, for as long as a monster does.
    #[step]
    pub(super) fn party_turn<'f>(&mut self, mask: Mask<S>, members: &'f [Member], fight: &mut Fight<'f, S>) {
        for member in members {
            let standing = mask & self.standing(member) & self[PARTY.foes()].positive();
            if standing.any() {
                self.take_turn(standing, Who::Member(member), fight);
            }
        }
    }

    /// Each standing monster of these slots takes a turn, in order.
    #[step]
    pub(super) fn monsters_turn<'f>(&mut self, mask: Mask<S>, monsters: &[Monster<'f>], fight: &mut Fight<'f, S>) {
        let mut packs = monsters.chunk_by(Monster::is_packed_with).peekable();
        while let Some(pack) = packs.next() {
            // Unless a story names each, the first of a faceless pack takes a turn for all of it that stand.
            for queue in pack.chunks(if !S::IS_WATCHED && pack[0].group.is_faceless { pack.len() } else { 1 }) {
                let mut standing = Lanes::zero();
                for monster in queue {
                    standing += self[monster.slot.standing];
                }
                let (standing, first) = (standing.only(mask), queue[0]);
                let most = standing.most();
                self.brace(first.group, most * monsters.len() as i32, fight);
                for from_last in (0..most).rev() {
                    let monster = Monster { from_last: from_last as usize, ..first };
                    self.take_turn(standing.above(from_last), Who::Monster(monster), fight);
                }
            }
            // The pools must know which pack dealt a wound.
            if self.plan.points.basis.is_some() || !packs.peek().is_some_and(|next| next[0].group.blows_add_up) {
                self.settle_wounds(pack[0], fight);
            }
        }
    }

    fn take_turn<'f>(&mut self, began: Mask<S>, who: Who<'f>, fight: &mut Fight<'f, S>) {
        let (creature, mut mask) = (who.creature(), began);
        if creature.has_upkeep {
            mask = self.begin_turn(mask & self.both_sides_stand(fight), who, fight);
        }
        let acting = mask & self.can_act(who);
        note!(
            self,
            mask & self.has_any(who, &creature.burdens.stopping) & self.both_sides_stand(fight),
            self.cannot_act(who)
        );

        let mut has_turn = acting;
        if let Who::Member(member) = who
            && !self.plan.house_rules.at(Moment::Round).is_empty()
        {
            has_turn &= !self.house_rules_in_turn(acting, member) & self.able(member);
            fight.standing = self.standing_count();
        }
        if !creature.actions.is_empty() {
            has_turn = self.take_actions(acting, has_turn, who, fight);
        }
        for attack in &creature.attacks {
            self.make_attack(has_turn, who, attack, fight);
        }

        if creature.has_closing {
            if who.tracker().faced.is_some() {
                self.follow_kill(acting, who, fight);
            }
            self.close_turn(mask & self.stands(who) & self.both_sides_stand(fight), who, fight);
            if fight.encounter.minds_falls {
                self.follow_falls(began, fight);
            }
        }
    }

    /// It must stand as well.
    pub(super) fn can_act(&self, who: Who) -> Mask<S> {
        match who {
            Who::Member(member) => self[member.fit()],
            Who::Monster(_) => !self.has_any(who, &who.creature().burdens.stopping),
        }
    }

    /// It takes `ongoing` damage, regenerates, and rolls its recharges. Gives the lanes in which it still stands.
    #[step]
    fn begin_turn(&mut self, mut mask: Mask<S>, who: Who, fight: &mut Fight<S>) -> Mask<S> {
        let (creature, tracker) = (who.creature(), who.tracker());
        for (at, part) in &creature.burdens.ongoing {
            let suffering = mask & self[tracker.bearings[*at].has];
            if suffering.any() {
                self.suffer(suffering, who, (*at, part), fight);
                mask &= self.stands(who);
            }
        }
        if let Some(amount) = &creature.regenerate {
            let scorched = tracker.scorched.map_or(Mask::none(), |scorched| mask & self[scorched]);
            note!(self, scorched, Event::Scorched { who: self.name(who) });
            self.mend(mask & !scorched, who, (amount, Healing::Regeneration), fight);
            if let Some(flag) = tracker.scorched {
                self[flag] ^= scorched;
            }
        }
        self.recharge(mask, who);
        if let Some(faced) = tracker.faced {
            self[faced] = self.strength(fight.foes_of(who), fight);
        }
        mask
    }

    #[cold]
    fn cannot_act(&self, who: Who) -> Event {
        Event::CannotAct { who: self.name(who), conditions: self.names_among(who, &who.creature().burdens.stopping) }
    }
}
