//! A meal turned into Blood.

use super::serving::Pot;
use crate::dice::Hand;
use crate::lanes::{ByteMask, Bytes, Isa, Lanes, Mask, Number, on_lanes};
use crate::plan::{Formula, Member, PARTY};
use crate::state::{Event, Play, note};

/// A member's Blood while a meal's points arrive, with the colors from the most wanted.
/// Only four come at a time, so 127 of anything is as good as more, and bytes are enough.
#[derive(Clone, Copy)]
struct Stomach<S: Isa> {
    held: [Bytes<S>; 5],
    room: Bytes<S>,
}

#[on_lanes]
impl<S: Isa> Stomach<S> {
    /// With no room, the point pushes out the least wanted color but its own, if any is held.
    fn take(&mut self, mask: ByteMask<S>, rank: Bytes<S>) {
        let heals = mask.count().min(self.room);
        self.room = self.room.minus(heals);
        let mut excess = mask.count().minus(heals);
        for (at, held) in self.held.iter_mut().enumerate().rev() {
            let is_other = !rank.equals(at as u8);
            (*held, excess) = (held.drained(excess.only(is_other)), excess.drained(held.only(is_other)));
        }
        let taken = mask.count().minus(excess);
        for (at, held) in self.held.iter_mut().enumerate() {
            *held = held.plus(taken.only(rank.equals(at as u8)));
        }
    }
}

/// A dish's first food on the table of colors, and the first four dice to read there.
#[derive(Clone, Copy)]
pub struct Mouthful<S: Isa> {
    pub table: Table<S>,
    pub faces: [Bytes<S>; 4],
}

/// A food's place in the pantry or, where colors are chosen, that plus the number of foods: each food has a second
/// table, whose every face is the best of its first.
type Table<S> = Lanes<S>;

#[on_lanes]
impl<S: Isa> Play<'_, S> {
    /// With special gear a cooked meal's colors are chosen.
    pub(super) fn table_of(&self, food: Lanes<S>, cooked: Mask<S>) -> Table<S> {
        let kitchen = &self.plan.kitchen;
        if kitchen.special_gear { food + cooked.times(kitchen.foods.len() as i32) } else { food }
    }

    fn is_chosen(&self, table: Table<S>) -> Mask<S> {
        table.at_least(self.plan.kitchen.foods.len() as i32)
    }

    /// A meal's points arrive one at a time, each a d6 on the food's table. Gives the Blood from its first helping.
    pub(super) fn nourish(
        &mut self,
        [cooked, raw]: [Mask<S>; 2],
        member: &Member,
        mouthful: Mouthful<S>,
        hand: &mut Hand<S>,
        pot: &Pot<S>,
    ) -> Lanes<S> {
        let points = self.meal_points([cooked, raw], member, hand);
        let mut regained = self.digest_four(points, member, mouthful, pot);
        if points.above(4).any() {
            regained += self.digest_afresh((points - 4).max(0), member, mouthful.table, pot);
        }
        if member.diet.helpings > 1 {
            self.digest_more_helpings(mouthful.table, [cooked, raw], member, pot);
        }
        regained
    }

    /// With dice of its own. Gives the Blood regained.
    #[rare]
    fn digest_afresh(&mut self, mut points: Lanes<S>, member: &Member, table: Table<S>, pot: &Pot<S>) -> Lanes<S> {
        let mut regained = Lanes::zero();
        while points.positive().any() {
            let faces = self.dice.four_d6(points.positive(), &mut Hand::empty());
            regained += self.digest_four(points, member, Mouthful { table, faces }, pot);
            points = (points - 4).max(0);
        }
        regained
    }

    #[rare]
    fn digest_more_helpings(&mut self, table: Table<S>, [cooked, raw]: [Mask<S>; 2], member: &Member, pot: &Pot<S>) {
        for _ in 1..member.diet.helpings {
            let points = self.meal_points([cooked, raw], member, &mut Hand::empty());
            let regained = self.digest_afresh(points, member, table, pot);
            self.count_for(member, PARTY.healed_by_meals(), regained);
        }
    }

    fn digest_four(&mut self, points: Lanes<S>, member: &Member, mouthful: Mouthful<S>, pot: &Pot<S>) -> Lanes<S> {
        let Mouthful { table, faces } = mouthful;
        let mut ranks = member.diet.ranks.read(Lanes::zero().plus_times(table, 6), faces);
        if !pot.is_empty() {
            ranks = self.best_of_soup(table, member, (faces, ranks), pot);
        }
        let room = Bytes::from(self[member.max_blood()] - self[member.blood()]);
        let mut before = Stomach { held: [room; 5], room };
        for (held, color) in before.held.iter_mut().zip(member.liked) {
            *held = self[color].into();
        }
        let (mut stomach, count) = (before, Bytes::from(points));
        for point in 0..4 {
            let (face, rank) = (faces[point], ranks[point]);
            note!(self, points.above(point as i32), digests(member, face, self.is_chosen(table), rank, stomach));
            stomach.take(count.above(point as i8), rank);
        }
        for (at, color) in member.liked.into_iter().enumerate() {
            self[color] += stomach.held[at].minus(before.held[at]).signed();
        }
        let regained = before.room.minus(stomach.room).signed();
        self[member.blood()] += regained;
        regained
    }

    /// A soup gives the best color that its ingredients have on each face.
    #[rare]
    fn best_of_soup(
        &self,
        table: Table<S>,
        member: &Member,
        (faces, mut best): ([Bytes<S>; 4], [Bytes<S>; 4]),
        pot: &Pot<S>,
    ) -> [Bytes<S>; 4] {
        for food in pot {
            let start = Lanes::zero().plus_times(self.table_of(*food, self.is_chosen(table)), 6);
            for (best, rank) in best.iter_mut().zip(member.diet.ranks.read(start, faces)) {
                *best = best.min(rank);
            }
        }
        best
    }

    fn meal_points(&mut self, [cooked, raw]: [Mask<S>; 2], member: &Member, hand: &mut Hand<S>) -> Lanes<S> {
        let diet = &member.diet;
        let if_cooked = self.value_with(cooked, &diet.cooked_points, hand, None);
        note!(self, cooked, self.points_event(member, &diet.cooked_points, if_cooked));
        let if_raw = self.value(raw, &diet.raw_points);
        note!(self, raw, self.points_event(member, &diet.raw_points, if_raw));
        if_raw.only(raw).replace(cooked, if_cooked)
    }

    #[cold]
    fn points_event(&mut self, member: &Member, formula: &Formula, points: Lanes<S>) -> Event {
        Event::MealPoints { member: member.name.clone(), roll: self.rolled(formula, points.first()) }
    }
}

#[cold]
fn digests<S: Isa>(member: &Member, face: Bytes<S>, is_chosen: Mask<S>, rank: Bytes<S>, before: Stomach<S>) -> Event {
    let mut after = before;
    after.take(rank.above(-1), rank);
    let replaced = (0..5).find(|at| after.held[*at].minus(before.held[*at]).signed().first() < 0);
    Event::Digests {
        member: member.name.clone(),
        face: (!is_chosen.first()).then(|| face.signed().first() + 1),
        color: member.tastes[rank.signed().first() as usize].name(),
        healed: before.room.signed().first() > 0,
        replaced: replaced.map(|at| member.tastes[at].name()),
    }
}
