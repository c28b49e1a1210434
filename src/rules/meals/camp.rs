//! Camp: meals in sittings, then water.

use super::buffet::Queue;
use super::cooking::Stove;
use super::digestion::Mouthful;
use super::serving::Pot;
use crate::dials::MealBonus;
use crate::lanes::{Isa, Lanes, Mask, Number, Wide, on_lanes};
use crate::plan::{Food, Member, PARTY, bonus_bit};
use crate::state::{Cooking, Event, Play, note};

/// What lasts for one camp.
struct Camp<'a, S: Isa> {
    stove: Stove<'a, S>,
    sitting: i32,
    queue: Queue<S>,
    pot: Pot<S>,
    /// By first helpings, which the limits on members, meals and points keep within 16 bits.
    healed: Lanes<S>,
}

#[on_lanes]
impl<'a, S: Isa> Play<'a, S> {
    #[step]
    pub(in crate::rules) fn camp(&mut self, mask: Mask<S>) {
        let (plan, anyone_able) = (self.plan, self.anyone_able());
        let zero = Lanes::zero();
        let stove = self.light_stove(mask, anyone_able);
        let mut camp = Camp { stove, sitting: 0, queue: Queue::empty(), pot: Pot::new(), healed: zero };

        let mut sittings = zero;
        for member in &plan.members {
            let eating = self.can_partake(mask, member, anyone_able) & Mask::when(!member.appetite.is_robot());
            self[member.wants()] = self.value(eating, &member.diet.meals).only(eating);

            (self[member.meals_tonight()], self[member.raw_tonight()], self[member.bonuses_tonight()]) =
                (zero, zero, zero);
            self.write(member.eaten, Lanes::zero());
            if plan.anyone_snacks {
                self.count_snacks(member);
            }
            sittings = sittings.max(self[member.wants()]);
        }
        self.lay_the_table(&mut camp.queue);
        for sitting in 0..sittings.most() {
            camp.sitting = sitting;
            for member in &plan.members {
                let hungry = self[member.wants()].above(sitting);
                if hungry.any() {
                    self.eat(hungry, member, &mut camp);
                }
            }
        }
        self.clear_the_table(&camp.queue);
        if plan.dials.body.enabled {
            self.drink(mask, anyone_able);
        }
        self.fill_skins(mask & self[PARTY.at_source()]);

        let (mut meals, mut raw) = (zero, zero);
        for member in &plan.members {
            meals += self[member.meals_tonight()];
            raw += self[member.raw_tonight()];
            self.break_camp(mask & self[member.alive()], member);
        }
        self.count(PARTY.healed_by_meals(), camp.healed);
        self.count(PARTY.meals(), meals);
        self.count(PARTY.meals_cooked(), meals - raw);
        self.count(PARTY.meals_ruined(), camp.stove.ruined);
        self.count(PARTY.meals_with_bonus(), camp.stove.with_bonus);
    }

    /// The comatose need someone able to feed them.
    pub(super) fn can_partake(&self, mask: Mask<S>, member: &Member, anyone_able: Mask<S>) -> Mask<S> {
        mask & self[member.alive()] & (anyone_able | !self[member.in_coma()])
    }

    /// One serving.
    #[step]
    fn eat(&mut self, mask: Mask<S>, member: &Member, camp: &mut Camp<'a, S>) {
        let can_cook = self.holds(mask & camp.stove.lit, &member.diet.cook);
        let dish = match self.buffet() {
            Some(buffet) => {
                let (dish, waiting) = self.take_from_queue(mask, member, can_cook, (buffet, &mut camp.queue));
                self.fall_back_on_scraps::<Lanes<S>>(waiting, member, dish)
            }
            None => self.serve_from_pantry(mask, member, can_cook, &mut camp.pot),
        };
        // One word covers an ordinary meal. The colors' dice come first, since raw food has them too.
        let hand = &mut self.dice.hand(dish.is_meal);
        let (faces, mut cooked) = (self.dice.four_d6(dish.is_meal, hand), dish.to_cook);
        if self.plan.dials.meals.enabled && dish.to_cook.any() {
            cooked = self.cook(dish, &camp.pot, (member, camp.sitting), hand, &mut camp.stove);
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
        self[member.meals_tonight()] = self[member.meals_tonight()].up(dish.is_meal);
        self[member.raw_tonight()] = self[member.raw_tonight()].up(dish.is_meal & !cooked);
        if self.plan.dials.tint.enabled {
            let (raw, table) = (dish.is_meal & !cooked, self.table_of(dish.food, cooked));
            let healed = self.nourish([cooked, raw], member, Mouthful { table, faces }, hand, &camp.pot);
            self.mind_cooks_blood(member, &mut camp.stove);
            if member.counts {
                camp.healed += healed;
            }
        }
    }

    /// Tonight's meals now decide bonuses and sickness, and yesterday's lapse.
    fn break_camp(&mut self, mask: Mask<S>, member: &Member) {
        let temp_hp =
            self[member.bonuses_tonight()].has(bonus_bit(MealBonus::TempHp)).times(self.plan.dials.meals.bonus_size);
        for (column, tonight) in [
            (member.meals_eaten(), self[member.meals_tonight()]),
            (member.raw_meals(), self[member.raw_tonight()]),
            (member.bonuses(), self[member.bonuses_tonight()]),
            (member.temp_hp(), temp_hp),
        ] {
            self[column] = self[column].replace(mask, tonight);
        }
        self.end_afflictions(mask, member);
        self.refresh_sheet(Mask::none(), member);
        self[member.days_sickened()] = self[member.days_sickened()].up(mask & self[member.sickened()]);
    }

    fn lay_the_table(&mut self, queue: &mut Queue<S>) {
        self.set_out_food();
        if let Some(buffet) = self.buffet() {
            self.form_queue(buffet, queue);
        }
    }

    pub(super) fn set_out_food(&mut self) {
        for food in &self.plan.kitchen.foods {
            if let Some(supply) = food.supply.as_ref().filter(|_| food.unlimited) {
                (self[food.stock], self[supply.left]) = (Wide::all(Food::PLENTY), Wide::all(Food::PLENTY));
            }
            self.write(food.on_table, self[food.stock]);
        }
        self.at_table = true;
    }
    fn clear_the_table(&mut self, queue: &Queue<S>) {
        if let Some(buffet) = self.buffet() {
            self.break_up_queue(buffet, queue);
        }
        self.put_food_away();
    }

    /// Takes what was eaten out of the pantry. Starting supplies go before other food of the same kind.
    pub(super) fn put_food_away(&mut self) {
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
