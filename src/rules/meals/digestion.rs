//! A meal turned into Blood.

use super::serving::Dish;
use crate::dice::Hand;
use crate::lanes::{Isa, Lanes, Mask, Number, simd};
use crate::plan::{Formula, Member};
use crate::state::{Event, Play, note};

/// A member's Blood while points arrive, with the colors from the most wanted.
struct Stomach<S: Isa> {
    held: [Lanes<S>; 5],
    room: Lanes<S>,
}

impl<S: Isa> Stomach<S> {
    /// At full Blood a point replaces the worst of another color, or does nothing if there is no other.
    #[inline(always)]
    fn take(&mut self, mask: Mask<S>, rank: Lanes<S>) {
        let has_room = mask & self.room.positive();
        self.room = self.room.down(has_room);
        let mut blocked = mask & !has_room;
        for at in (0..5).rev() {
            let sheds = blocked & self.held[at].positive() & !rank.equals(at as i32);
            self.held[at] = self.held[at].down(sheds);
            blocked &= !sheds;
        }
        for at in 0..5 {
            self.held[at] = self.held[at].up(mask & !blocked & rank.equals(at as i32));
        }
    }
}

impl<S: Isa> Play<'_, S> {
    /// Points arrive one at a time, each a d6 on the food's table. Gives the Blood regained.
    #[simd]
    pub(super) fn digest(
        &mut self,
        mask: Mask<S>,
        member: &Member,
        dish: &Dish<S>,
        cooked: Mask<S>,
        cooks_hand: &mut Hand<S>,
    ) -> Lanes<S> {
        let diet = &member.diet;
        let points = self.meal_points(cooked, member, &diet.cooked_points, cooks_hand)
            + self.meal_points(mask & !cooked, member, &diet.raw_points, &mut Hand::empty());
        let chosen = cooked & Mask::when(self.plan.kitchen.special_gear);

        let colors = member.tastes.map(|color| member.colors[color as usize]);
        let room = self[member.max_blood] - self[member.blood];
        let mut stomach = Stomach { held: colors.map(|color| self[color]), room };
        let hand = &mut Hand::empty();
        for point in 0..points.most() {
            let arriving = points.above(point);
            let face = self.dice.die(arriving, hand, 6);
            // In a soup the die may be read on any ingredient's table.
            let mut rank = Lanes::all(i32::MAX);
            for food in &dish.foods[..dish.variety] {
                let mut offered = diet.face_ranks.read(food.fitting_product(Lanes::all(6)) + face - 1);
                if self.plan.kitchen.special_gear {
                    offered = offered.replace(chosen, diet.best_ranks.read(*food));
                }
                rank = rank.min(offered);
            }
            let before = self.is_watched(arriving).then(|| (stomach.held.map(Lanes::first), stomach.room.first()));
            stomach.take(arriving, rank);
            if let Some((held, room)) = before {
                let replaced = (0..5).find(|at| stomach.held[*at].first() < held[*at]);
                self.log.write(Event::Digests {
                    member: member.name.clone(),
                    face: (!chosen.first()).then(|| face.first()),
                    color: member.tastes[rank.first() as usize].name(),
                    healed: room > 0,
                    replaced: replaced.map(|at| member.tastes[at].name()),
                });
            }
        }
        for (color, held) in colors.into_iter().zip(stomach.held) {
            self[color] = held;
        }
        let regained = room - stomach.room;
        self[member.blood] += regained;
        regained
    }

    #[inline(always)]
    fn meal_points(&mut self, mask: Mask<S>, member: &Member, formula: &Formula, hand: &mut Hand<S>) -> Lanes<S> {
        let points = self.value_with(mask, formula, hand, None);
        note!(
            self,
            mask,
            Event::MealPoints { member: member.name.clone(), roll: self.rolled(formula, points.first()) }
        );
        points.only(mask)
    }
}
