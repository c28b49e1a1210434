//! How a fight stands.

use crate::lanes::{Isa, Lanes, Mask, Number, Wide, on_lanes};
use crate::plan::{Encounter, Field, Member, PARTY};
use crate::state::{Monster, Play, Side, Who};

/// Indexes what each side has one of.
pub const US: usize = 0;
pub const THEM: usize = 1;

#[inline(always)]
pub fn side_of(who: Who) -> usize {
    if matches!(who, Who::Member(_)) { US } else { THEM }
}

pub struct Fight<'a, S: Isa> {
    pub encounter: &'a Encounter,
    pub members: &'a [Member],
    /// Each slot that has a monster in some lane.
    pub monsters: &'a [Monster<'a>],
    /// The lanes that have a fight.
    pub began: Mask<S>,
    /// It is no probe: the party may flee, and outcomes watch it.
    pub is_real: bool,
    /// The field of the side's attacks is plain, or at least simple.
    pub is_plain: [bool; 2],
    pub is_simple: [bool; 2],
    pub fled: Mask<S>,
    pub rounds: Lanes<S>,
    /// The side alone is surprised.
    pub surprised: [Mask<S>; 2],
    /// Morale has been tested for the first to fall, and for half.
    pub tested: [Mask<S>; 2],
    pub members_at_start: Lanes<S>,
    /// How many members stand.
    pub standing: Lanes<S>,
    /// The party's pool points at initiative.
    pub points_dealt: Wide<S>,
    /// The party's wounds wait for the end of this pack's turn.
    pub is_braced: bool,
    /// The action in hand is one that a creature takes at its fall.
    pub is_falling: bool,
}

#[on_lanes]
impl<'a, S: Isa> Fight<'a, S> {
    pub fn foes_of(&self, who: Who) -> Side<'a> {
        match who {
            Who::Member(_) => Side::Monsters(self.monsters),
            Who::Monster(_) => Side::Party(self.members),
        }
    }

    pub fn allies_of(&self, who: Who) -> Side<'a> {
        match who {
            Who::Member(_) => Side::Party(self.members),
            Who::Monster(_) => Side::Monsters(self.monsters),
        }
    }

    /// How many a side could have, which must not depend on the other lanes.
    pub fn room_in(&self, side: Side) -> usize {
        match side {
            Side::Party(members) => members.len(),
            Side::Monsters(_) => self.encounter.slots,
        }
    }

    /// The lanes in which a side has no turn in this round.
    pub fn caught_off_guard(&self, side: usize) -> Mask<S> {
        self.surprised[side] & self.rounds.equals(1)
    }
}

#[on_lanes]
impl<'a, S: Isa> Play<'a, S> {
    pub(super) fn new_fight<'f>(
        &self,
        began: Mask<S>,
        (encounter, monsters): (&'f Encounter, &'f [Monster<'f>]),
        is_real: bool,
    ) -> Fight<'f, S>
    where
        'a: 'f,
    {
        let (none, standing) = (Mask::none(), self.standing_count());
        Fight {
            encounter,
            members: &self.plan.members,
            monsters,
            began,
            is_real,
            is_plain: encounter.fields.map(|field| field == Field::PLAIN),
            is_simple: encounter.fields.map(|field| field == field.simple()),
            fled: none,
            rounds: Lanes::zero(),
            surprised: [none; 2],
            tested: [none; 2],
            members_at_start: standing,
            standing,
            points_dealt: Wide::zero(),
            is_braced: false,
            is_falling: false,
        }
    }

    /// How many of a side stand.
    pub(super) fn strength(&self, side: Side, fight: &Fight<S>) -> Lanes<S> {
        match side {
            Side::Party(_) => fight.standing,
            Side::Monsters(_) => self[PARTY.foes()],
        }
    }

    pub(super) fn both_sides_stand(&self, fight: &Fight<S>) -> Mask<S> {
        fight.standing.min(self[PARTY.foes()]).positive()
    }
}
