//! Before the first blow: reaction, surprise and initiative.

use std::cmp::Reverse;

use super::course::{Fight, THEM, US};
use crate::dials::{Ability, Initiative};
use crate::dice::{Hand, Odds};
use crate::lanes::{Isa, Lanes, Mask, Number, on_lanes};
use crate::plan::{Encounter, PARTY};
use crate::state::{Event, Monster, Place, Play, Side, note};

#[on_lanes]
impl<S: Isa> Play<'_, S> {
    /// Gives the lanes in which the monsters are hostile. In the others the fight is avoided.
    pub(super) fn reaction(&mut self, met: Mask<S>, encounter: &Encounter) -> Mask<S> {
        let Some(formula) = &encounter.hostile else { return met };
        let rolled = self.value(met, formula);
        let hostile = met & rolled.nonzero();
        note!(
            self,
            met,
            Event::Reaction {
                encounter: encounter.name.clone(),
                monsters: self.head_count(encounter),
                roll: self.rolled(formula, rolled.first()),
                hostile: hostile.first(),
            }
        );
        self.count(PARTY.fights_avoided(), (met & !hostile).count());
        hostile
    }

    /// If both sides are surprised, neither loses a turn.
    pub(super) fn surprise(&mut self, fight: &mut Fight<S>) {
        let [ours, theirs] = fight.encounter.surprise;
        if ours != Odds::NEVER || theirs != Odds::NEVER {
            let (party, monsters) = (self.dice.chance(fight.began, ours), self.dice.chance(fight.began, theirs));
            note!(self, party | monsters, Event::Surprise { party: party.first(), monsters: monsters.first() });
            (fight.surprised[US], fight.surprised[THEM]) = (party & !monsters, monsters & !party);
        }
        self[PARTY.surprised()] = fight.surprised[US].count() + fight.surprised[THEM].times(2);
    }

    /// Settles which side is `first` in these lanes.
    pub(super) fn roll_initiative(&mut self, mask: Mask<S>, first: &mut [Mask<S>; 2], fight: &Fight<S>) {
        first[US] = (first[US] & !mask) | (mask & self.party_goes_first(mask, fight));
        first[THEM] = !first[US];
    }

    /// Each side adds the best bonus of those who stand, and a tie is the party's.
    #[step]
    fn party_goes_first(&mut self, mask: Mask<S>, fight: &Fight<S>) -> Mask<S> {
        let setting = self.plan.dials.fight.initiative;
        if matches!(setting, Initiative::Party | Initiative::Monsters) {
            note!(self, mask, Event::Initiative { rolls: None, party_first: setting == Initiative::Party });
            return Mask::when(setting == Initiative::Party);
        }
        let (mut ours, mut theirs) = (Lanes::all(i32::MIN), Lanes::all(i32::MIN));
        for member in fight.members.chunks(1) {
            let (stands, bonus) = self.initiative_of(mask, Side::Party(member));
            ours = ours.replace(stands, ours.max(bonus));
        }
        for pack in fight.monsters.chunk_by(Monster::is_packed_with) {
            let (stands, bonus) = self.initiative_of(mask, Side::Monsters(pack));
            theirs = theirs.replace(stands, theirs.max(bonus));
        }
        let hand = &mut Hand::empty();
        let (our_die, their_die) = (self.dice.die(mask, hand, 20), self.dice.die(mask, hand, 20));
        let party_first = (our_die + ours).at_least(their_die + theirs);
        note!(
            self,
            mask,
            Event::Initiative {
                rolls: Some([(our_die.first(), ours.first()), (their_die.first(), theirs.first())]),
                party_first: party_first.first(),
            }
        );
        party_first
    }

    /// Individual initiative. Gives each actor's place in the round, from 0. Ties go to the earlier in the list.
    pub(super) fn roll_places(&mut self, actors: &[Side], fight: &Fight<S>) -> Vec<Lanes<S>> {
        let (mut totals, mut order) = (Vec::new(), Vec::new());
        for actor in actors {
            let (stands, bonus) = self.initiative_of(fight.began, *actor);
            let die = self.dice.die(stands, &mut Hand::empty(), 20);
            if self.is_watched(stands) {
                order.push(Place { who: name_of(*actor), die: die.first(), bonus: bonus.first() });
            }
            totals.push((die + bonus).replace(!stands, i32::MIN));
        }
        order.sort_by_key(|place| Reverse(place.die + place.bonus));
        note!(self, fight.began, Event::Order { order });
        let mut places = vec![Lanes::zero(); actors.len()];
        for (at, total) in totals.iter().enumerate() {
            for earlier in 0..at {
                let is_ahead = total.above(totals[earlier]);
                (places[earlier], places[at]) = (places[earlier].up(is_ahead), places[at].up(!is_ahead));
            }
        }
        places
    }

    /// For one member or one name of monster: where any of them stands, and what they add to the die.
    fn initiative_of(&mut self, mask: Mask<S>, actor: Side) -> (Mask<S>, Lanes<S>) {
        let mut stands = Mask::none();
        for who in actor {
            stands |= mask & self.stands(who);
        }
        let bonus = match actor {
            Side::Party(member) => self[member[0].modifiers().at(Ability::Dex as usize)],
            Side::Monsters(pack) => self.value(stands, &pack[0].group.initiative),
        };
        (stands, bonus)
    }
}

#[cold]
fn name_of(actor: Side) -> String {
    match actor {
        Side::Party(member) => member[0].name.clone(),
        Side::Monsters(pack) => pack[0].group.name.clone(),
    }
}
