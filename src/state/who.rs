//! A creature of either side, so that one rule serves both.

use std::hint::black_box;

use super::play::Play;
use crate::lanes::{Anywhere, Apart, Flag, Isa, Mask, Narrow, Number, on_lanes};
use crate::plan::{Creature, Group, Member, MonsterSlot, Tracker};

/// With a tag of its own, the choice costs nothing once a rule is part of its caller.
#[derive(Clone, Copy)]
#[repr(usize)]
pub enum Who<'a> {
    Member(&'a Member),
    Monster(Monster<'a>),
}

#[derive(Clone, Copy)]
pub struct Monster<'a> {
    pub group: &'a Group,
    pub slot: &'a MonsterSlot,
    /// Its place in its slot's queue, counted from the last, or `FIRST`.
    pub from_last: usize,
}

/// The creatures of one side that can be aimed at, in order.
#[derive(Clone, Copy)]
pub enum Side<'a> {
    Party(&'a [Member]),
    Monsters(&'a [Monster<'a>]),
}

/// Columns that members and monsters both have.
macro_rules! shared_columns {
    ($($column:ident: $place:ty),*) => {
        impl Who<'_> {$(
            #[inline(always)]
            pub fn $column(self) -> Anywhere<$place> {
                match self {
                    Who::Member(member) => Anywhere::Near(member.$column()),
                    Who::Monster(monster) => Anywhere::Far(monster.slot.$column),
                }
            }
        )*}
    };
}

shared_columns!(blood: Narrow, max_blood: Narrow, aimed: Flag, saved: Flag, open: Flag, chosen: Flag);

#[on_lanes]
impl<'a> Who<'a> {
    pub fn creature(self) -> &'a Creature {
        match self {
            Who::Member(member) => &member.creature,
            Who::Monster(monster) => &monster.slot.creature,
        }
    }

    pub fn tracker(self) -> &'a Tracker {
        match self {
            Who::Member(member) => &member.tracker,
            Who::Monster(monster) => &monster.slot.tracker,
        }
    }

    /// No other creature in the fight has the same. A member's is their place in the party.
    pub fn badge(self) -> i16 {
        match self {
            Who::Member(member) => member.index as i16,
            Who::Monster(monster) => (monster.group.badge + monster.slot.number) as i16,
        }
    }

    pub fn is(self, other: Who) -> bool {
        std::ptr::eq(self.tracker(), other.tracker())
    }
}

/// Without the black box, the optimizer would see that this is the same creature, and keep the first in memory.
impl Apart for Who<'_> {
    #[inline(always)]
    fn apart(&self) -> Self {
        match *self {
            Who::Member(member) => Who::Member(member),
            Who::Monster(monster) => Who::Monster(Monster { from_last: black_box(monster.from_last), ..monster }),
        }
    }
}

impl Monster<'_> {
    /// Whichever is the first that stands.
    pub const FIRST: usize = usize::MAX;

    /// They have the same name.
    #[inline(always)]
    pub fn is_packed_with(&self, other: &Monster) -> bool {
        std::ptr::eq(self.group, other.group)
    }
}

#[on_lanes]
impl<'a> Iterator for Side<'a> {
    type Item = Who<'a>;

    fn next(&mut self) -> Option<Who<'a>> {
        Some(match self {
            Side::Party(members) => Who::Member(members.split_off_first()?),
            Side::Monsters(monsters) => Who::Monster(*monsters.split_off_first()?),
        })
    }
}

#[on_lanes]
impl<S: Isa> Play<'_, S> {
    pub fn stands(&self, who: Who) -> Mask<S> {
        match who {
            Who::Member(member) => self.standing(member),
            Who::Monster(monster) => self[monster.slot.standing].positive(),
        }
    }

    /// For the journal. A monster is numbered if there are several.
    #[cold]
    pub fn name(&self, who: Who) -> String {
        let Monster { group, slot, from_last } = match who {
            Who::Member(member) => return member.name.clone(),
            Who::Monster(monster) => monster,
        };
        let from_last = i32::try_from(from_last).unwrap_or_else(|_| self[slot.standing].first() - 1);
        match self[group.began].first() {
            1 => group.name.clone(),
            _ if group.slots.len() > 1 => format!("{} {}", group.name, slot.number + 1),
            began => format!("{} {}", group.name, began - from_last),
        }
    }
}
