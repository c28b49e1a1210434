//! Serving where everyone has the same portion and menu. It gives just what `serving.rs` would, in a fifth of the time.
//!
//! The whole portions of every food stand in one queue, and only the scraps stay on the table. A story tells of each
//! serving, and so never uses it.

use super::serving::Dish;
use crate::lanes::{Bytes, Isa, Lanes, Mask, Number, on_lanes};
use crate::plan::{Buffet, Member};
use crate::state::Play;

pub struct Queue<S: Isa> {
    /// By course: how many portions there are of it and of those before it, which 127 is more than enough for.
    ends: [Bytes<S>; Buffet::COURSES],
    /// By course: its own portions.
    portions: [Lanes<S>; Buffet::COURSES],
    served: Lanes<S>,
}

#[on_lanes]
impl<S: Isa> Queue<S> {
    pub fn empty() -> Self {
        let zero = Lanes::zero();
        Queue { ends: [Lanes::splat(i16::MAX).into(); _], portions: [zero; _], served: zero }
    }
}

#[on_lanes]
impl<'a, S: Isa> Play<'a, S> {
    pub(super) fn buffet(&self) -> Option<&'a Buffet> {
        self.plan.buffet.as_ref().filter(|_| !S::IS_WATCHED)
    }

    pub(super) fn form_queue(&mut self, buffet: &Buffet, queue: &mut Queue<S>) {
        let mut total = Lanes::zero();
        for ((left, portions), end) in buffet.courses.iter().zip(&mut queue.portions).zip(&mut queue.ends) {
            (*portions, self[*left]) = self[*left].split_by(buffet.divisor);
            total += *portions;
            *end = total.into();
        }
    }

    /// Gives the dish, and the lanes that are still waiting because the queue has run out.
    pub(super) fn take_from_queue(
        &mut self,
        mask: Mask<S>,
        member: &Member,
        can_cook: Mask<S>,
        (buffet, queue): (&Buffet, &mut Queue<S>),
    ) -> (Dish<S>, Mask<S>) {
        let number = queue.served + 1;
        let (place, mut passed_over) = (Bytes::from(number), Bytes::from(Lanes::zero()));
        // No place is past the end of a course that the menu lacks, and a loop of known length is quicker.
        let (first, later) = queue.ends.split_at(Buffet::COURSES.div_ceil(2));
        for end in first {
            passed_over = passed_over.up(place.exceeds(*end));
        }
        if buffet.courses.len() > first.len() {
            for end in later {
                passed_over = passed_over.up(place.exceeds(*end));
            }
        }
        let course = passed_over.signed();
        let is_meal = mask & course.below(Lanes::splat(buffet.courses.len() as i16));
        queue.served = queue.served.up(is_meal);
        self.add_food(member.eaten, Lanes::splat(buffet.portion).only(is_meal));
        let to_cook = is_meal & can_cook & buffet.cookable.read(course).positive();
        (Dish { is_meal, to_cook, food: buffet.foods.read(course) }, mask ^ is_meal)
    }

    /// The portions that nobody took go back on the table.
    pub(super) fn break_up_queue(&mut self, buffet: &Buffet, queue: &Queue<S>) {
        let mut served = queue.served;
        for (left, portions) in buffet.courses.iter().zip(&queue.portions) {
            self[*left] = self[*left].plus_times(portions.drained(served), buffet.portion);
            served = served.drained(*portions);
        }
    }
}
