//! What a serving is made of: one food, a soup, or scraps.

use crate::dials::{Raw, limits};
use crate::lanes::{Isa, Lanes, Mask, Number, Wide, simd};
use crate::plan::{Food, Member};
use crate::state::{Event, Play};

pub struct Dish<S: Isa> {
    /// It is a whole portion.
    pub is_meal: Mask<S>,
    pub to_cook: Mask<S>,
    /// Places in the pantry. Outside a soup, all are the same.
    pub foods: [Lanes<S>; limits::INGREDIENTS as usize],
    /// How many of `foods` can differ.
    pub variety: usize,
}

impl<S: Isa> Play<'_, S> {
    /// Takes a serving out of the pantry: from the first food on the menu that holds a whole portion.
    #[inline(always)]
    pub(super) fn serve(&mut self, mask: Mask<S>, member: &Member, can_cook: Mask<S>) -> Dish<S> {
        let (foods, portion) = (&self.plan.kitchen.foods, Wide::all(member.appetite.portion));
        let before = self.is_watched(mask).then(|| self.stocks());
        let (mut waiting, mut food, mut to_cook) = (mask, Lanes::zero(), Mask::none());
        for &at in &member.diet.menu {
            let item = &foods[at];
            let would_cook = can_cook & Mask::when(item.cookable);
            let taking =
                waiting & self[item.stock].at_least(portion) & (would_cook | Mask::when(self.may_eat_raw(item)));
            self[item.stock] = self[item.stock].less(portion.only(taking));
            food = food.replace(taking, at as i32);
            to_cook |= taking & would_cook;
            waiting &= !taking;
        }
        let mut dish = Dish { is_meal: mask & !waiting, to_cook, foods: [food; _], variety: 1 };
        self.count(member.eaten, portion.only(dish.is_meal));
        if member.diet.ingredients.program.range.high > 1 {
            self.make_soup(to_cook, member, &mut dish);
        }
        if waiting.any() {
            self.gather_scraps(waiting, member, &mut dish);
        }
        if let Some(before) = before {
            self.note_serving(member, &before);
        }
        dish
    }

    #[inline(always)]
    fn may_eat_raw(&self, food: &Food) -> bool {
        let meals = &self.plan.dials.meals;
        food.cold || !meals.enabled || meals.raw == Raw::Anything
    }

    /// Scraps are gathered in menu order and eaten raw as the first of them. Less than a portion is no meal.
    #[simd]
    fn gather_scraps(&mut self, mask: Mask<S>, member: &Member, dish: &mut Dish<S>) {
        let portion = Wide::all(member.appetite.portion).only(mask);
        let mut lacking = portion;
        for &at in &member.diet.menu {
            let food = &self.plan.kitchen.foods[at];
            if self.may_eat_raw(food) {
                let (taken, is_first) = (lacking.min(self[food.stock]), mask & lacking.equals(portion));
                for place in &mut dish.foods {
                    *place = place.replace(is_first, at as i32);
                }
                self[food.stock] = self[food.stock].less(taken);
                lacking = lacking.less(taken);
            }
        }
        self.count(member.eaten, portion.less(lacking));
        dish.is_meal |= mask & lacking.equals(0);
    }

    /// Where enough cookable foods hold a share, the portion goes back and the soup is served in its place.
    #[simd]
    fn make_soup(&mut self, mask: Mask<S>, member: &Member, dish: &mut Dish<S>) {
        let (foods, portion) = (&self.plan.kitchen.foods, member.appetite.portion);
        let wanted = self.value(mask, &member.diet.ingredients);
        let menu = member.diet.menu.iter().filter(|at| foods[**at].cookable).map(|at| (*at as i32, foods[*at].stock));
        for count in 2..=limits::INGREDIENTS {
            let trying = mask & wanted.equals(count);
            if !trying.any() {
                continue;
            }
            // The first ingredient gives the odd hundredths.
            let (share, odd, whole) = (Wide::all(portion / count), Wide::all(portion % count), Wide::all(portion));
            let (mut found, mut chosen) = (Lanes::zero(), dish.foods);
            for (at, stock) in menu.clone() {
                let held = self[stock].gain(whole.only(dish.foods[0].equals(at)));
                let fits = found.below(count) & held.positive() & held.at_least(share.gain(odd.only(found.equals(0))));
                for (place, food) in (0..).zip(&mut chosen) {
                    *food = food.replace(fits & found.at_most(place), at);
                }
                found = found.up(fits);
            }
            let soup = trying & found.equals(count);
            for (at, stock) in menu.clone() {
                let is_in = soup & (chosen[0].equals(at) | chosen[1].equals(at) | chosen[2].equals(at));
                let taken = share.only(is_in).gain(odd.only(soup & chosen[0].equals(at)));
                self[stock] = self[stock].gain(whole.only(soup & dish.foods[0].equals(at))).less(taken);
            }
            for (food, chosen) in dish.foods.iter_mut().zip(chosen) {
                *food = food.replace(soup, chosen);
            }
            dish.variety = count as usize;
        }
    }

    #[cold]
    fn stocks(&self) -> Vec<i32> {
        self.plan.kitchen.foods.iter().map(|food| self[food.stock].first()).collect()
    }

    #[cold]
    fn note_serving(&mut self, member: &Member, before: &[i32]) {
        let (pantry, after) = (&self.plan.kitchen.foods, self.stocks());
        let taken = member.diet.menu.iter().map(|&at| (pantry[at].name.clone(), before[at] - after[at]));
        let foods: indexmap::IndexMap<_, _> = taken.filter(|(_, taken)| *taken > 0).collect();
        if !foods.is_empty() {
            self.log.write(Event::Served { member: member.name.clone(), foods });
        }
    }
}
