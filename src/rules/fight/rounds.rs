//! A fight from start to end, and its rounds.

use super::course::{Fight, THEM, US};
use crate::dials::{Initiative, Moment};
use crate::dice::Purpose;
use crate::lanes::{Isa, Lanes, Mask, Number, on_lanes};
use crate::plan::{Encounter, PARTY};
use crate::state::{Event, Monster, Play, Side, note};

#[on_lanes]
impl<'a, S: Isa> Play<'a, S> {
    /// Meets an encounter, fights it if it is hostile, and plays the aftermath. `number` tells the day's fights apart.
    #[step]
    pub fn meet(&mut self, mask: Mask<S>, encounter: &'a Encounter, number: u32) {
        let monsters = self.muster(mask, encounter, number);
        let hostile = self.reaction(self[PARTY.foes()].positive(), encounter);
        let mut fight = self.new_fight(hostile, (encounter, &monsters), true);
        let killed_before = self.killed_in_fights();
        let won = self.fight(&mut fight);
        self.aftermath(won, killed_before, &fight);
        self[PARTY.encounter()] = Lanes::zero();
    }

    /// Fights the yardstick to the end, for `power`. The columns must be a copy.
    #[step]
    pub fn probe(&mut self, mask: Mask<S>, encounter: &'a Encounter) {
        let monsters = self.muster(mask, encounter, u32::MAX);
        let mut fight = self.new_fight(self[PARTY.foes()].positive(), (encounter, &monsters), false);
        self[PARTY.probe_fought()] = fight.began;
        self[PARTY.probe_won()] = self.fight(&mut fight);
    }

    /// Hit points have their own dice, so that they do not depend on how the fight goes.
    pub(super) fn take_up_dice(&mut self, number: u32) {
        self.roll_for(Purpose::Monsters(number));
        self.dice.switch();
        self.roll_for(Purpose::Onlooker(number));
        self.dice.switch_with_onlooker();
        self.roll_for(Purpose::Fight(number));
    }

    /// Gives the lanes in which it is won.
    #[step]
    fn fight(&mut self, fight: &mut Fight<S>) -> Mask<S> {
        note!(self, fight.began, self.fight_event(fight.encounter));
        if fight.encounter.minds_falls {
            self.mark_standing(Mask::every(), fight);
        }
        if !self.plan.house_rules.at(Moment::BeforeFight).is_empty() {
            self.house_rules(fight.began, Moment::BeforeFight);
            fight.standing = self.standing_count();
        }
        self.deal_points(fight);
        for last_round in self.plan.house_rules.at(Moment::Round).iter().filter_map(|rule| rule.last_round) {
            self[last_round] = Lanes::zero();
        }
        self.surprise(fight);
        match self.plan.dials.fight.initiative {
            Initiative::Individual => self.take_turns_singly(fight),
            _ => self.take_turns_by_side(fight),
        }

        if fight.is_real {
            self.watch_round(fight.began);
        }
        let won = fight.began & !fight.fled & self[PARTY.foes()].equals(0);
        (self[PARTY.foes()], self[PARTY.round()], self.encounter) = (Lanes::zero(), Lanes::zero(), None);
        won
    }

    /// All lanes alternate together, so a lane's round may begin with either side's turn.
    fn take_turns_by_side(&mut self, fight: &mut Fight<S>) {
        let mut first = [Mask::none(); 2];
        if self.plan.dials.fight.initiative != Initiative::EachRound {
            self.roll_initiative(fight.began, &mut first, fight);
        }
        self.step_up(fight.began, fight);
        // A side is due until it has had its turn in this round.
        let (mut going, mut due, mut parting) = (fight.began, [Mask::none(); 2], Mask::none());
        while going.any() {
            going &= !self.renew_round(going & !parting, &mut due, &mut first, fight);
            let acting = going & !parting & due[THEM] & (first[THEM] | !due[US]);
            due[THEM] &= !acting;
            self.test_morale(acting, fight);
            self.monsters_turn(acting | parting, fight.monsters, fight);
            going &= self.both_sides_stand(fight) & !parting;
            if !going.any() || self.log.stop.is_asked() {
                break;
            }

            going &= !self.renew_round(going, &mut due, &mut first, fight);
            let acting = going & due[US] & (first[US] | !due[THEM]);
            due[US] &= !acting;
            parting = self.flee(acting, fight);
            self.party_turn(acting & !fight.fled, fight.members, fight);
            going &= self.both_sides_stand(fight) & (parting | !fight.fled);
        }
    }

    /// Begins a round where both sides have had their turn. Gives the lanes that have no rounds left.
    fn renew_round(
        &mut self,
        mask: Mask<S>,
        due: &mut [Mask<S>; 2],
        first: &mut [Mask<S>; 2],
        fight: &mut Fight<S>,
    ) -> Mask<S> {
        let over = mask & !(due[US] | due[THEM]);
        let fresh = self.begin_round(over, fight);
        for side in [US, THEM] {
            due[side] |= fresh & !fight.caught_off_guard(side);
        }
        if self.plan.dials.fight.initiative == Initiative::EachRound {
            self.roll_initiative(fresh, first, fight);
        }
        over & !fresh
    }

    /// Each member and each name of monster has a place of its own in the round.
    #[rare]
    fn take_turns_singly(&mut self, fight: &mut Fight<S>) {
        let packs = fight.monsters.chunk_by(Monster::is_packed_with).map(Side::Monsters);
        let actors: Vec<Side> = fight.members.chunks(1).map(Side::Party).chain(packs).collect();
        let (places, mut going) = (self.roll_places(&actors, fight), fight.began);
        self.step_up(going, fight);
        while going.any() {
            going = self.begin_round(going, fight);
            let mut waiting = [US, THEM].map(|_| going);
            for place in 0..actors.len() as i32 {
                for (actor, own_place) in actors.iter().zip(&places) {
                    let acting = going & own_place.equals(place);
                    if acting.any() {
                        self.take_place(acting, *actor, &mut waiting, fight);
                        going &= self.both_sides_stand(fight) & !fight.fled;
                    }
                }
            }
            going &= Mask::when(!self.log.stop.is_asked());
        }
    }

    /// What comes as a side's turn starts comes before the first of it who stands. `waiting` is where that is yet to be.
    fn take_place<'f>(&mut self, mask: Mask<S>, actor: Side<'f>, waiting: &mut [Mask<S>; 2], fight: &mut Fight<'f, S>) {
        let (side, mut stands) = (if matches!(actor, Side::Party(_)) { US } else { THEM }, Mask::none());
        for who in actor {
            stands |= self.stands(who);
        }
        let acting = mask & stands & !fight.caught_off_guard(side);
        let opening = acting & waiting[side];
        waiting[side] &= !acting;
        match actor {
            Side::Party(member) => {
                let parting = self.flee(opening, fight);
                if parting.any() {
                    self.monsters_turn(parting, fight.monsters, fight);
                }
                self.party_turn(acting & !fight.fled, member, fight);
            }
            Side::Monsters(pack) => {
                self.test_morale(opening, fight);
                self.monsters_turn(acting, pack, fight);
            }
        }
    }

    /// Gives the lanes of `mask` that have a round left. The others end in a stalemate.
    fn begin_round(&mut self, mask: Mask<S>, fight: &mut Fight<S>) -> Mask<S> {
        let fresh = mask & fight.rounds.below(self.plan.dials.fight.max_rounds);
        if self.plan.watches_rounds && fight.is_real {
            self.watch_round(fresh & fight.rounds.positive());
        }
        fight.rounds = fight.rounds.up(fresh);
        self[PARTY.round()] = fight.rounds;
        note!(self, fresh, Event::Round { round: fight.rounds.first() });
        fresh
    }
}
