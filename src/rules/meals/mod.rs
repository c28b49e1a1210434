//! Camp: meals in sittings, then water.

mod cooking;
mod digestion;
mod drinking;
mod serving;

use self::cooking::Stove;
use self::digestion::Mouthful;
use self::serving::Pot;
use crate::dials::MealBonus;
use crate::lanes::{Isa, Lanes, Mask, Number, Wide, simd};
use crate::plan::{Food, Member, bonus_bit};
use crate::state::{Cooking, Event, Play, note};

/// What lasts for one camp.
struct Camp<'a, S: Isa> {
    stove: Stove<'a, S>,
    sitting: i32,
    pot: Pot<S>,
    /// By first helpings, which the limits on members, meals and points keep within 16 bits.
    healed: Lanes<S>,
    ruined: Lanes<S>,
    with_bonus: Lanes<S>,
}

impl<'a, S: Isa> Play<'a, S> {
    #[simd]
    pub(super) fn camp(&mut self, mask: Mask<S>) {
        let (plan, party, anyone_able) = (self.plan, self.party, self.anyone_able());
        let zero = Lanes::zero();
        let stove = self.light_stove(mask & anyone_able, mask);
        let mut camp = Camp { stove, sitting: 0, pot: Pot::new(), healed: zero, ruined: zero, with_bonus: zero };

        let mut sittings = zero;
        for member in &plan.members {
            let eating = self.can_partake(mask, member, anyone_able) & Mask::when(!member.appetite.is_robot());
            self[member.wants] = self.value(eating, &member.diet.meals).only(eating);
            sittings = sittings.max(self[member.wants]);
            (self[member.meals_tonight], self[member.raw_tonight], self[member.bonuses_tonight]) = (zero, zero, zero);
            self.write(member.eaten, Lanes::zero());
        }
        self.lay_the_table();
        for sitting in 0..sittings.most() {
            camp.sitting = sitting;
            for member in &plan.members {
                let hungry = self[member.wants].above(sitting);
                if hungry.any() {
                    self.eat(hungry, member, &mut camp);
                }
            }
        }
        self.clear_the_table();
        if plan.dials.body.enabled {
            self.drink(mask, anyone_able);
        }
        self.fill_skins(mask & self[party.at_source]);

        let (mut meals, mut raw) = (zero, zero);
        for member in &plan.members {
            meals += self[member.meals_tonight];
            raw += self[member.raw_tonight];
            self.break_camp(mask & self[member.alive], member);
        }
        self.count(party.healed_by_meals, camp.healed);
        self.count(party.meals, meals);
        self.count(party.meals_cooked, meals - raw);
        self.count(party.meals_ruined, camp.ruined);
        self.count(party.meals_with_bonus, camp.with_bonus);
    }

    /// The comatose need someone able to feed them.
    #[inline(always)]
    fn can_partake(&self, mask: Mask<S>, member: &Member, anyone_able: Mask<S>) -> Mask<S> {
        mask & self[member.alive] & (anyone_able | !self[member.in_coma])
    }

    /// One serving.
    #[simd]
    fn eat(&mut self, mask: Mask<S>, member: &Member, camp: &mut Camp<'a, S>) {
        let can_cook = self.holds(mask & camp.stove.lit, &member.diet.cook);
        let dish = match self.plan.kitchen.small_servings {
            true => self.serve::<Lanes<S>>(mask, member, can_cook, &mut camp.pot),
            false => self.serve::<Wide<S>>(mask, member, can_cook, &mut camp.pot),
        };
        // One word covers an ordinary meal. The colors' dice come first, since raw food has them too.
        let hand = &mut self.dice.hand(dish.is_meal);
        let (faces, mut cooked) = (self.dice.four_d6(dish.is_meal, hand), dish.to_cook);
        if self.plan.dials.meals.enabled && dish.to_cook.any() {
            cooked = self.cook(dish, member, hand, camp);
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
            let (raw, table) = (dish.is_meal & !cooked, self.table_of(dish.food, cooked));
            let points = self.meal_points([cooked, raw], member, hand);
            camp.healed += self.digest(points, member, Mouthful { table, faces }, &camp.pot);
            if member.diet.helpings > 1 {
                std::hint::cold_path();
                self.digest_more_helpings(table.apart(), [cooked.apart(), raw.apart()], member, &camp.pot);
            }
        }
    }

    /// Tonight's meals now decide bonuses and sickness, and yesterday's lapse.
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
    fn lay_the_table(&mut self) {
        for food in &self.plan.kitchen.foods {
            if let Some(supply) = food.supply.as_ref().filter(|_| food.unlimited) {
                (self[food.stock], self[supply.left]) = (Wide::all(Food::PLENTY), Wide::all(Food::PLENTY));
            }
            self.write(food.on_table, self[food.stock]);
        }
        self.at_table = true;
    }

    /// Takes what was eaten out of the pantry. Starting supplies go before found food of the same kind.
    #[inline(always)]
    fn clear_the_table(&mut self) {
        for food in &self.plan.kitchen.foods {
            let (before, left) = (self[food.stock], self.left_after_meals(food));
            self[food.stock] = left;
            if let Some(supply) = &food.supply {
                let eaten = before.less(left).min(self[supply.left]);
                note!(
                    self,
                    eaten.positive(),
                    Event::EatsSupplies { food: food.name.clone(), hundredths: eaten.first(), copper: food.copper }
                );
                self[supply.left] = self[supply.left].less(eaten);
                self.count(supply.eaten, eaten);
            }
        }
        self.at_table = false;
    }
}
