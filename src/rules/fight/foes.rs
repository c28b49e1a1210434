//! The monsters of a fight.
//!
//! The party always attacks the first standing monster, so only that one can be hurt. The rest are a count,
//! and a fight of 200 costs no more for each roll than a fight of two.

use super::ledger::Ledger;
use crate::dials::limits;
use crate::dice::{Purpose, Stream};
use crate::lanes::{Isa, Lanes, Mask, Number, simd};
use crate::plan::{Encounter, Formula, Group};
use crate::state::{Event, Play, note};

pub struct Foes<'a, S: Isa> {
    pub packs: Vec<Pack<'a, S>>,
    pub standing: Lanes<S>,
    /// The pack that the first standing monster is in, and its hit points.
    pub front: Lanes<S>,
    pub hp: Lanes<S>,
    /// Hit points have their own dice, so that they do not depend on how the fight goes.
    hit_dice: Stream<S>,
}

/// The monsters of one name.
pub struct Pack<'a, S: Isa> {
    pub group: &'a Group,
    pub began: Lanes<S>,
    pub standing: Lanes<S>,
    /// If they have a pool, each one's points, counting from the last monster.
    pub points: Vec<Lanes<S>>,
    pub ledger: Ledger<S>,
}

impl<S: Isa> Pack<'_, S> {
    /// For the journal: a monster by its place from the last, numbered if there are several.
    #[cold]
    pub fn name(&self, from_last: i32) -> String {
        match self.began.first() {
            1 => self.group.name.clone(),
            began => format!("{} {}", self.group.name, began - from_last),
        }
    }

    #[cold]
    pub fn first_name(&self) -> String {
        self.name(self.standing.first() - 1)
    }
}

impl<'a, S: Isa> Play<'a, S> {
    #[simd]
    pub(super) fn muster(&mut self, mask: Mask<S>, encounter: &'a Encounter, number: u32) -> Foes<'a, S> {
        let (mut packs, mut standing, party) = (Vec::with_capacity(encounter.groups.len()), Lanes::zero(), self.party);
        for group in &encounter.groups {
            let (rolled, room) =
                (self.value(mask, &group.count).only(mask), Lanes::all(limits::MONSTERS_IN_A_FIGHT) - standing);
            note!(
                self,
                mask & Mask::when(group.count.program.has_dice),
                Event::Musters {
                    encounter: encounter.name.clone(),
                    monster: group.name.clone(),
                    roll: self.rolled(&group.count, rolled.first())
                }
            );
            if rolled.above(room).any() {
                self.log
                    .reach_ceiling("an encounter rolled more than 200 monsters, and was cut to that; lower its counts");
            }
            let count = rolled.min(room);
            standing += count;
            let points = match &group.pool {
                Some(pool) => vec![self[pool.columns.rank]; count.most() as usize],
                None => Vec::new(),
            };
            packs.push(Pack { group, began: count, standing: count, points, ledger: Ledger::new(self.plan) });
        }
        self[party.foes] = standing;
        note!(
            self,
            mask & standing.positive(),
            Event::Fight {
                encounter: encounter.name.clone(),
                monsters: packs
                    .iter()
                    .map(|pack| (pack.group.name.clone(), pack.began.first()))
                    .filter(|(_, count)| *count > 0)
                    .collect(),
            }
        );
        let hit_dice = Stream::new(self.day, Purpose::Monsters(number));
        Foes { packs, standing, front: Lanes::zero(), hp: Lanes::zero(), hit_dice }
    }

    /// The next monster comes to the front, with at least 1 hit point.
    #[simd]
    pub(super) fn step_up(&mut self, mask: Mask<S>, foes: &mut Foes<S>) {
        let mut waiting = mask;
        for (at, pack) in (0..).zip(&foes.packs) {
            let next = waiting & pack.standing.positive();
            if next.any() {
                let hp = self.hit_points(next, &pack.group.hp, &mut foes.hit_dice);
                note!(
                    self,
                    next,
                    Event::StepsUp { monster: pack.first_name(), hp: self.rolled(&pack.group.hp, hp.first()) }
                );
                foes.hp = foes.hp.replace(next, hp.max(1));
                foes.front = foes.front.replace(next, at);
                waiting &= !next;
            }
        }
    }

    #[inline(always)]
    fn hit_points(&mut self, mask: Mask<S>, hp: &Formula, dice: &mut Stream<S>) -> Lanes<S> {
        if !hp.program.has_dice {
            return self.value(mask, hp);
        }
        self.dice.swap(dice);
        let rolled = self.value(mask, hp);
        self.dice.swap(dice);
        rolled
    }
}
