//! The cook, the cooking check, and meal bonuses.

use super::Camp;
use super::serving::Dish;
use crate::dials::{Ability, MealBonus, limits};
use crate::dice::{Hand, Purpose};
use crate::lanes::{Isa, Lanes, Mask, Number, simd};
use crate::plan::{Member, RollKind};
use crate::rules::rolls::{Roll, TEN, Test, verdict};
use crate::state::{Event, Play, note};

pub struct Stove<'a, S: Isa> {
    /// There is heat, and someone able to cook.
    pub lit: Mask<S>,
    /// The members who are the cook in some lane, and then `None`.
    cooks: [Option<&'a Member>; limits::MEMBERS as usize],
    /// The cook's whole bonus, and whether they take ten, as last read.
    bonus: Lanes<S>,
    takes_ten: Mask<S>,
}

fn test() -> Test<'static> {
    Test::check("cooking", Ability::Int)
}

impl<'a, S: Isa> Play<'a, S> {
    /// Finds heat, and picks one cook for the whole camp by `cooking`. Ties go to the earlier member.
    #[simd]
    pub(super) fn light_stove(&mut self, anyone_able: Mask<S>, mask: Mask<S>) -> Stove<'a, S> {
        let (plan, kitchen) = (self.plan, &self.plan.kitchen);
        let heat = if kitchen.needs_fire { self.lucky(mask, &plan.land.fire) } else { Mask::when(kitchen.has_heat) };
        let mut stove =
            Stove { lit: heat & anyone_able, cooks: [None; _], bonus: Lanes::zero(), takes_ten: Mask::none() };
        let (mut best, mut cook) = (Lanes::all(i32::MIN), Lanes::zero());
        for member in &plan.members {
            let able = stove.lit & self.able(member);
            let skill = self.value(able, &member.cooking);
            let better = able & skill.above(best);
            (best, cook) = (best.replace(better, skill), cook.replace(better, member.index as i32));
        }
        let mut found = 0;
        for member in &plan.members {
            self[member.is_cook] = stove.lit & cook.equals(member.index as i32);
            stove.cooks[found] = self[member.is_cook].any().then_some(member);
            found += usize::from(stove.cooks[found].is_some());
        }
        note!(
            self,
            mask,
            Event::Camp {
                has_heat: heat.first(),
                cook: stove.lit.first().then(|| plan.members[cook.first() as usize].name.clone()),
            }
        );
        if kitchen.steady_cooks {
            self.read_cooks_sheet(stove.lit, &mut stove);
        }
        stove
    }

    #[simd]
    #[inline(never)]
    fn read_cooks_sheet(&mut self, mask: Mask<S>, stove: &mut Stove<S>) {
        stove.takes_ten = Mask::none();
        for cook in stove.cooks.iter().map_while(|cook| *cook) {
            let cooking = mask & self[cook.is_cook];
            let bonus =
                self.value(cooking, &cook.cooking) + self.circumstances(cook, test()) + self.plan.kitchen.gear_bonus;
            stove.bonus = stove.bonus.replace(cooking, bonus);
            stove.takes_ten |= self.holds(cooking, &cook.diet.take_ten);
        }
    }

    /// One check for a serving, against the DC of its dearest food. Gives the lanes in which it is not ruined.
    #[inline(always)]
    pub(super) fn cook(
        &mut self,
        dish: Dish<S>,
        eater: &Member,
        hand: &mut Hand<S>,
        camp: &mut Camp<'a, S>,
    ) -> Mask<S> {
        let (mask, kitchen, stove) = (dish.to_cook, &self.plan.kitchen, &mut camp.stove);
        if !kitchen.steady_cooks {
            std::hint::cold_path();
            self.read_cooks_sheet(mask.apart(), stove);
        }
        let mut row = kitchen.value_rows.read(dish.food);
        for food in &camp.pot {
            std::hint::cold_path();
            row = row.max(kitchen.value_rows.read(*food));
        }
        let rolled = self.dice.die(mask, hand, 20).replace(stove.takes_ten, TEN);
        let lucky = kitchen.bonus_odds.roll(mask, row, &mut self.dice, hand);
        let roll = Roll { kind: RollKind::Check, rolled, bonus: stove.bonus, target: kitchen.dcs.read(row) };
        let gap = self.cooks_effort(mask, roll, stove).gap();

        let ruined = mask & gap.at_least(self.plan.dials.meals.ruin_margin.max(1));
        camp.ruined = camp.ruined.up(ruined);
        let lucky = lucky & gap.equals(0);
        if lucky.any() && !kitchen.bonus_faces.is_empty() {
            camp.with_bonus = camp.with_bonus.up(self.roll_bonus(lucky, eater, camp.sitting));
        }
        mask & !ruined
    }

    /// The check, with whatever Blood the cook spends on it.
    #[inline(always)]
    fn cooks_effort(&mut self, mask: Mask<S>, mut roll: Roll<S>, stove: &Stove<S>) -> Roll<S> {
        for cook in stove.cooks.iter().map_while(|cook| *cook) {
            let cooking = mask & self[cook.is_cook];
            let ahead = self.spend_ahead(cooking, cook, Ability::Int, &roll, Lanes::all(TEN));
            note!(self, cooking, self.check_event(cook, &roll, stove));
            roll.bonus += ahead;
            self.spend_after(cooking, cook, Ability::Int, &mut roll);
            note!(self, cooking, verdict(&cook.name, &roll));
        }
        roll
    }

    #[cold]
    fn check_event(&self, cook: &Member, roll: &Roll<S>, stove: &Stove<S>) -> Event {
        let name = if stove.takes_ten.first() { "take_ten" } else { test().name };
        self.d20_event(cook, &Test { name, ..test() }, roll, self.plan.kitchen.gear_bonus)
    }

    /// Gives the lanes in which the table gave something. Its die is its own, so a new table moves no other.
    #[inline(always)]
    fn roll_bonus(&mut self, mask: Mask<S>, eater: &Member, sitting: i32) -> Mask<S> {
        let kitchen = &self.plan.kitchen;
        let serving = Purpose::Bonus((sitting * limits::MEMBERS).cast_unsigned() + eater.index as u32);
        let place = self.dice.lone_below(self.day, serving, kitchen.bonus_faces.len() as u16);
        let bit = kitchen.bonus_bits.read(place).only(mask);
        note!(self, mask, {
            let (face, bonus) = kitchen.bonus_faces[place.first() as usize];
            Event::MealBonus { member: eater.name.clone(), face, bonus: bonus_name(bonus) }
        });
        self[eater.bonuses_tonight] = self[eater.bonuses_tonight].union(bit);
        bit.nonzero()
    }
}

fn bonus_name(bonus: MealBonus) -> Option<&'static str> {
    match bonus {
        MealBonus::TempHp => Some("temp_hp"),
        MealBonus::Save(save) => Some(save.name()),
        MealBonus::Ability(ability) => Some(ability.name()),
        MealBonus::Gap => None,
    }
}
