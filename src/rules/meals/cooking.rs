//! The cook, the cooking check, and meal bonuses.

use super::Camp;
use super::serving::Dish;
use crate::dials::{Ability, MealBonus, Spend};
use crate::dice::Hand;
use crate::lanes::{Isa, Lanes, Mask, Number, simd};
use crate::plan::{Member, RollKind};
use crate::rules::rolls::{Roll, TEN, Test, verdict};
use crate::state::{Event, Play, note};

pub struct Stove<S: Isa> {
    /// There is heat, and someone able to cook.
    pub lit: Mask<S>,
    /// The members who are the cook in some lane, a bit for each.
    cooks: u32,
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
    pub(super) fn light_stove(&mut self, anyone_able: Mask<S>, mask: Mask<S>) -> Stove<S> {
        let (plan, kitchen) = (self.plan, &self.plan.kitchen);
        let heat = if kitchen.needs_fire { self.lucky(mask, &plan.land.fire) } else { Mask::when(kitchen.has_heat) };
        let mut stove = Stove { lit: heat & anyone_able, cooks: 0, bonus: Lanes::zero(), takes_ten: Mask::none() };
        let (mut best, mut cook) = (Lanes::all(i32::MIN), Lanes::zero());
        for member in &plan.members {
            let able = stove.lit & self.able(member);
            let skill = self.value(able, &member.cooking);
            let better = able & skill.above(best);
            (best, cook) = (best.replace(better, skill), cook.replace(better, member.index as i32));
        }
        for member in &plan.members {
            self[member.is_cook] = stove.lit & cook.equals(member.index as i32);
            stove.cooks |= u32::from(self[member.is_cook].any()) << member.index;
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

    #[inline(always)]
    fn cooks(&self, stove: &Stove<S>) -> impl Iterator<Item = &'a Member> + use<'a, S> {
        let (members, mut cooks) = (&self.plan.members, stove.cooks);
        std::iter::from_fn(move || {
            let cook = members.get(cooks.trailing_zeros() as usize)?;
            cooks &= cooks - 1;
            Some(cook)
        })
    }

    #[simd]
    fn read_cooks_sheet(&mut self, mask: Mask<S>, stove: &mut Stove<S>) {
        stove.takes_ten = Mask::none();
        for cook in self.cooks(stove) {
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
        mask: Mask<S>,
        eater: &Member,
        dish: &Dish<S>,
        hand: &mut Hand<S>,
        camp: &mut Camp<S>,
    ) -> Mask<S> {
        let (kitchen, stove) = (&self.plan.kitchen, &mut camp.stove);
        if !kitchen.steady_cooks {
            self.read_cooks_sheet(mask, stove);
        }
        let mut row = Lanes::zero();
        for food in &dish.foods[..dish.variety] {
            row = row.max(kitchen.value_rows.read(*food));
        }
        let rolled = self.dice.die(mask, hand, 20).replace(stove.takes_ten, TEN);
        let mut roll = Roll { kind: RollKind::Check, rolled, bonus: stove.bonus, target: kitchen.dcs.read(row) };
        let (short, color) = (roll.gap(), self.color_to_spend(Spend::After, Ability::Int));
        for cook in self.cooks(stove) {
            let cooking = mask & self[cook.is_cook];
            let ahead = self.spend_ahead(cooking, cook, Ability::Int, &roll, Lanes::all(TEN));
            note!(self, cooking, {
                let name = if stove.takes_ten.first() { "take_ten" } else { test().name };
                self.d20_event(cook, &Test { name, ..test() }, &roll, kitchen.gear_bonus)
            });
            roll.bonus += ahead;
            if let Some(color) = color {
                roll.bonus += self.spend_blood(cooking & short.positive(), cook, (roll.kind, color), short);
            }
            note!(self, cooking, verdict(&cook.name, &roll));
        }

        let gap = roll.gap();
        let ruined = mask & gap.positive() & gap.at_least(self.plan.dials.meals.ruin_margin);
        camp.ruined = camp.ruined.up(ruined);
        let lucky = kitchen.bonus_odds.roll(mask, row, &mut self.dice, hand) & gap.equals(0);
        if lucky.any() && !kitchen.bonus_faces.is_empty() {
            camp.with_bonus = camp.with_bonus.up(self.roll_bonus(lucky, eater));
        }
        mask & !ruined
    }

    /// Gives the lanes in which the table gave something.
    #[simd]
    fn roll_bonus(&mut self, mask: Mask<S>, eater: &Member) -> Mask<S> {
        let kitchen = &self.plan.kitchen;
        let place = self.dice.die(mask, &mut Hand::empty(), kitchen.bonus_faces.len() as u16) - 1;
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
