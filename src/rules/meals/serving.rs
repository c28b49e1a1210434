//! What a serving is made of: one food, a soup, or scraps. Amounts are `N`: 16 bits where a camp's food fits them.

use crate::dials::limits;
use crate::lanes::{Column, Isa, Lanes, Mask, Number, simd};
use crate::plan::Member;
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
    /// Goes down the menu until a food has a full portion, and falls back on scraps.
    #[inline(always)]
    pub(super) fn serve<N: Number<S>>(&mut self, mask: Mask<S>, member: &Member, can_cook: Mask<S>) -> Dish<S> {
        let portion = N::all(member.appetite.portion);
        let before = self.is_watched(mask).then(|| self.stocks());
        let (mut waiting, mut food) = (mask, Lanes::zero());
        for course in &member.diet.menu {
            let left: N = self.read(course.on_table);
            let mut taking = waiting & left.at_least(portion);
            if !course.edible_raw {
                std::hint::cold_path();
                taking &= can_cook & Mask::when(course.cookable);
            }
            self.write(course.on_table, left - portion.only(taking));
            food = food.replace(taking, course.food);
            waiting &= !taking;
        }
        let (is_meal, cookable) = (mask & !waiting, self.plan.kitchen.cookable.read(food).positive());
        let mut dish = Dish { is_meal, to_cook: is_meal & cookable & can_cook, foods: [food; _], variety: 1 };
        self.add_food(member.eaten, portion.only(dish.is_meal));
        if member.diet.ingredients.program.range.high > 1 {
            self.make_soup::<N>(dish.to_cook, member, &mut dish);
        }
        if waiting.any() {
            self.gather_scraps::<N>(waiting, member, &mut dish);
        }
        if let Some(before) = before {
            self.note_serving(member, &before);
        }
        dish
    }

    #[inline(always)]
    fn add_food<N: Number<S>>(&mut self, column: Column, amount: N) {
        self.write(column, self.read::<N>(column) + amount);
    }

    /// Scrapes a raw portion together, with the colors of its first scrap. It is a meal only if it is whole.
    #[simd]
    #[inline(never)]
    fn gather_scraps<N: Number<S>>(&mut self, mask: Mask<S>, member: &Member, dish: &mut Dish<S>) {
        let portion = N::all(member.appetite.portion).only(mask);
        let (mut lacking, mut first) = (portion, dish.foods[0]);
        for course in member.diet.menu.iter().filter(|course| course.edible_raw) {
            let left: N = self.read(course.on_table);
            let taken = lacking.min(left);
            first = first.replace(lacking.equals(portion), course.food);
            self.write(course.on_table, left - taken);
            lacking = lacking - taken;
        }
        for food in &mut dish.foods {
            *food = food.replace(mask, first);
        }
        self.add_food(member.eaten, portion - lacking);
        dish.is_meal |= mask & !lacking.positive();
    }

    /// Where enough cookable foods hold a share, the portion goes back and the soup is served in its place.
    #[simd]
    #[inline(never)]
    fn make_soup<N: Number<S>>(&mut self, mask: Mask<S>, member: &Member, dish: &mut Dish<S>) {
        let (portion, wanted) = (member.appetite.portion, self.value(mask, &member.diet.ingredients));
        let menu = member.diet.menu.iter().filter(|course| course.cookable);
        for count in 2..=limits::INGREDIENTS {
            let trying = mask & wanted.equals(count);
            if !trying.any() {
                continue;
            }
            // The first ingredient gives the odd hundredths.
            let (share, odd, whole) = (N::all(portion / count), N::all(portion % count), N::all(portion));
            let (mut found, mut chosen) = (Lanes::zero(), dish.foods);
            for course in menu.clone() {
                let held = self.read::<N>(course.on_table) + whole.only(dish.foods[0].equals(course.food));
                let fits = found.below(count) & held.positive() & held.at_least(share + odd.only(found.equals(0)));
                for (place, food) in (0..).zip(&mut chosen) {
                    *food = food.replace(fits & found.at_most(place), course.food);
                }
                found = found.up(fits);
            }
            let soup = trying & found.equals(count);
            for course in menu.clone() {
                let leads = chosen[0].equals(course.food);
                let taken =
                    share.only(leads | chosen[1].equals(course.food) | chosen[2].equals(course.food)) + odd.only(leads);
                self.add_food(course.on_table, (whole.only(dish.foods[0].equals(course.food)) - taken).only(soup));
            }
            for (food, chosen) in dish.foods.iter_mut().zip(chosen) {
                *food = food.replace(soup, chosen);
            }
            dish.variety = count as usize;
        }
    }

    #[cold]
    fn stocks(&self) -> Vec<i32> {
        self.plan.kitchen.foods.iter().map(|food| self.stock(food).first()).collect()
    }

    #[cold]
    fn note_serving(&mut self, member: &Member, before: &[i32]) {
        let (pantry, after) = (&self.plan.kitchen.foods, self.stocks());
        let menu = member.diet.menu.iter().map(|course| course.food as usize);
        let taken = menu.map(|at| (pantry[at].name.clone(), before[at] - after[at]));
        let foods: indexmap::IndexMap<_, _> = taken.filter(|(_, taken)| *taken > 0).collect();
        if !foods.is_empty() {
            self.log.write(Event::Served { member: member.name.clone(), foods });
        }
    }
}
