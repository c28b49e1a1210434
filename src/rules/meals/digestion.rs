//! A meal turned into Blood.

use super::serving::Dish;
use crate::dice::Hand;
use crate::lanes::{ByteMask, Bytes, Isa, Lanes, Mask, Number, simd};
use crate::plan::{Formula, Member};
use crate::state::{Event, Play, note};

/// A member's Blood while a meal's points arrive, with the colors from the most wanted.
/// A meal has at most 100 points, so 127 of anything is as good as more, and bytes are enough.
#[derive(Clone, Copy)]
struct Stomach<S: Isa> {
    held: [Bytes<S>; 5],
    room: Bytes<S>,
}

impl<S: Isa> Stomach<S> {
    /// With no room, the point pushes out the least wanted color but its own, if any is held.
    #[inline(always)]
    fn take(&mut self, mask: ByteMask<S>, rank: Bytes<S>) {
        let mut blocked = mask & self.room.equals(0);
        self.room = self.room.down(mask & !blocked);
        for (at, held) in self.held.iter_mut().enumerate().rev() {
            let sheds = blocked & !held.equals(0) & !rank.equals(at as u8);
            *held = held.down(sheds);
            blocked = blocked & !sheds;
        }
        let taken = mask & !blocked;
        for (at, held) in self.held.iter_mut().enumerate() {
            *held = held.up(taken & rank.equals(at as u8));
        }
    }
}

impl<S: Isa> Play<'_, S> {
    /// Points arrive one at a time, each a d6 on the food's table. Gives the Blood regained.
    #[simd]
    pub(super) fn digest(&mut self, points: Lanes<S>, member: &Member, dish: &Dish<S>, cooked: Mask<S>) -> Lanes<S> {
        let room = Bytes::capped(self[member.max_blood] - self[member.blood]);
        let mut before = Stomach { held: [room; 5], room };
        for (held, color) in before.held.iter_mut().zip(member.liked) {
            *held = Bytes::capped(self[color]);
        }
        let (mut stomach, count, most) = (before, Bytes::low(points), points.most());
        // With special gear a cooked meal's colors are chosen: each face of a second table has the best of the first.
        let chosen = cooked & Mask::when(self.plan.kitchen.special_gear);
        let (mut tables, second) = (dish.foods, chosen.times(self.plan.kitchen.foods.len() as i32));
        for table in &mut tables {
            *table = (*table + second).fitting_product(Lanes::all(6));
        }
        for first in (0..most).step_by(4) {
            for (point, face) in (first..most).zip(self.dice.four_d6(points.above(first))) {
                // A soup gives the best color that its ingredients have on this face.
                let mut rank = member.diet.ranks.read_byte(tables[0], face);
                for table in &tables[1..dish.variety] {
                    rank = rank.min(member.diet.ranks.read_byte(*table, face));
                }
                note!(self, points.above(point), digests(member, (face.unsigned() + 1).only(!chosen), rank, stomach));
                stomach.take(count.above(point as i8), rank);
            }
        }
        for (at, color) in member.liked.into_iter().enumerate() {
            self[color] += stomach.held[at].minus(before.held[at]).signed();
        }
        let regained = before.room.minus(stomach.room).unsigned();
        self[member.blood] += regained;
        regained
    }

    #[inline(always)]
    pub(super) fn meal_points(
        &mut self,
        mask: Mask<S>,
        member: &Member,
        formula: &Formula,
        hand: &mut Hand<S>,
    ) -> Lanes<S> {
        let points = self.value_with(mask, formula, hand, None);
        note!(
            self,
            mask,
            Event::MealPoints { member: member.name.clone(), roll: self.rolled(formula, points.first()) }
        );
        points.only(mask)
    }
}

/// `face` is 0 where the color was chosen.
#[cold]
#[inline(never)]
fn digests<S: Isa>(member: &Member, face: Lanes<S>, rank: Bytes<S>, before: Stomach<S>) -> Event {
    let mut after = before;
    after.take(Mask::every().into(), rank);
    let replaced = (0..5).find(|at| after.held[*at].unsigned().first() < before.held[*at].unsigned().first());
    Event::Digests {
        member: member.name.clone(),
        face: Some(face.first()).filter(|face| *face > 0),
        color: member.tastes[rank.unsigned().first() as usize].name(),
        healed: before.room.unsigned().first() > 0,
        replaced: replaced.map(|at| member.tastes[at].name()),
    }
}
