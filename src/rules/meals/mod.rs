//! Camp: meals in sittings, then water.

mod cooking;
mod digestion;
mod drinking;
mod serving;

use self::cooking::Stove;
use crate::dials::MealBonus;
use crate::dice::Hand;
use crate::lanes::{Isa, Lanes, Mask, Number, Wide, simd};
use crate::plan::{Food, Member, bonus_bit};
use crate::state::{Cooking, Event, Play, note};

/// What lasts for one camp.
struct Camp<S: Isa> {
    stove: Stove<S>,
    ruined: Lanes<S>,
    with_bonus: Lanes<S>,
    healed: Lanes<S>,
}

impl<S: Isa> Play<'_, S> {
    #[simd]
    pub(super) fn camp(&mut self, mask: Mask<S>) {
        let (plan, party, anyone_able) = (self.plan, self.party, self.anyone_able());
        let zero = Lanes::zero();
        let mut camp =
            Camp { stove: self.light_stove(mask & anyone_able, mask), ruined: zero, with_bonus: zero, healed: zero };
        self.lay_out_supplies();

        let mut sittings = zero;
        for member in &plan.members {
            let eating = self.at_table(mask, member, anyone_able) & Mask::when(!member.appetite.is_robot());
            self[member.wants] = self.value(eating, &member.diet.meals).only(eating);
            sittings = sittings.max(self[member.wants]);
            (self[member.meals_tonight], self[member.raw_tonight], self[member.bonuses_tonight]) = (zero, zero, zero);
            self[member.eaten] = Wide::zero();
        }
        for sitting in 0..sittings.most() {
            for member in &plan.members {
                let hungry = self[member.wants].above(sitting);
                if hungry.any() {
                    self.eat(hungry, member, &mut camp);
                }
            }
        }
        self.count_supplies_eaten();
        if plan.dials.body.enabled {
            self.drink(mask, anyone_able);
        }

        let (mut meals, mut raw) = (zero, zero);
        for member in &plan.members {
            meals += self[member.meals_tonight];
            raw += self[member.raw_tonight];
            self.break_camp(mask & self[member.alive], member);
        }
        self.count(party.meals, meals);
        self.count(party.meals_cooked, meals - raw);
        self.count(party.meals_ruined, camp.ruined);
        self.count(party.meals_with_bonus, camp.with_bonus);
        self.count(party.healed_by_meals, camp.healed);
    }

    /// A member in a coma eats and drinks only while another is able.
    #[inline(always)]
    fn at_table(&self, mask: Mask<S>, member: &Member, anyone_able: Mask<S>) -> Mask<S> {
        mask & self[member.alive] & (anyone_able | !self[member.in_coma])
    }

    /// One serving.
    #[simd]
    fn eat(&mut self, mask: Mask<S>, member: &Member, camp: &mut Camp<S>) {
        let can_cook = self.holds(mask & camp.stove.lit, &member.diet.cook);
        let dish = self.serve(mask, member, can_cook);
        let hand = &mut Hand::empty();
        let mut cooked = dish.to_cook;
        if self.plan.dials.meals.enabled && cooked.any() {
            cooked = self.cook(dish.to_cook, member, &dish, hand, camp);
        }
        note!(
            self,
            dish.is_meal,
            Event::Meal {
                member: member.name.clone(),
                cooking: match (cooked.first(), dish.to_cook.first()) {
                    (true, _) => Cooking::Cooked,
                    (_, true) => Cooking::Ruined,
                    _ => Cooking::Raw,
                },
            }
        );
        self[member.meals_tonight] = self[member.meals_tonight].up(dish.is_meal);
        self[member.raw_tonight] = self[member.raw_tonight].up(dish.is_meal & !cooked);
        if self.plan.dials.tint.enabled {
            for _ in 0..member.diet.helpings {
                camp.healed += self.digest(dish.is_meal, member, &dish, cooked, hand);
            }
        }
    }

    /// Bonuses and sickness take hold as camp ends, replacing the last camp's.
    #[inline(always)]
    fn break_camp(&mut self, mask: Mask<S>, member: &Member) {
        let temp_hp =
            self[member.bonuses_tonight].has(bonus_bit(MealBonus::TempHp)).times(self.plan.dials.meals.bonus_size);
        for (column, tonight) in [
            (member.meals_eaten, self[member.meals_tonight]),
            (member.raw_meals, self[member.raw_tonight]),
            (member.bonuses, self[member.bonuses_tonight]),
            (member.temp_hp, temp_hp),
            (member.afflictions, Lanes::zero()),
        ] {
            self[column] = self[column].replace(mask, tonight);
        }
        self.refresh_sheet(Mask::none(), member);
        self[member.days_sickened] = self[member.days_sickened].up(mask & self[member.sickened]);
    }

    #[inline(always)]
    fn lay_out_supplies(&mut self) {
        for food in &self.plan.kitchen.foods {
            if let Some(supply) = &food.supply {
                if food.unlimited {
                    (self[food.stock], self[supply.left]) = (Wide::all(Food::PLENTY), Wide::all(Food::PLENTY));
                }
                self[supply.before_camp] = self[food.stock];
            }
        }
    }

    /// Starting supplies are eaten before found food of the same kind.
    #[inline(always)]
    fn count_supplies_eaten(&mut self) {
        for food in &self.plan.kitchen.foods {
            if let Some(supply) = &food.supply {
                let eaten = self[supply.before_camp].less(self[food.stock]).min(self[supply.left]);
                note!(
                    self,
                    eaten.positive(),
                    Event::EatsSupplies { food: food.name.clone(), hundredths: eaten.first(), copper: food.copper }
                );
                self[supply.left] = self[supply.left].less(eaten);
                self.count(supply.eaten, eaten);
            }
        }
    }
}
