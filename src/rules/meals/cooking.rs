//! The cook, the cooking check, and meal bonuses.

use super::serving::{Dish, Pot};
use crate::dials::{Ability, MealBonus, Spend, limits};
use crate::dice::{Hand, Purpose};
use crate::lanes::{Isa, Lanes, Mask, Number, on_lanes};
use crate::plan::{Member, RollKind};
use crate::rules::d20::Test;
use crate::rules::rolls::{Roll, TEN};
use crate::state::{Event, Play, Who, note};

pub struct Stove<'a, S: Isa> {
    /// There is heat, and someone able to cook.
    pub lit: Mask<S>,
    /// The members who are the cook in some lane, and then `None`.
    cooks: [Option<&'a Member>; limits::MEMBERS as usize],
    /// As last read: the cook's `cooking`, that with all that is added to it, and whether they take ten.
    skill: Lanes<S>,
    bonus: Lanes<S>,
    takes_ten: Mask<S>,
    /// The cook may have Blood to spend on a check, and would on none that fails by more than this.
    can_pay: Mask<S>,
    widest_gap: i16,
    /// Tonight's meals so far.
    pub ruined: Lanes<S>,
    pub with_bonus: Lanes<S>,
}

#[on_lanes]
impl<'a, S: Isa> Play<'a, S> {
    /// Finds heat, and picks one cook for the whole camp by `cooking`. Ties go to the earlier member.
    pub(super) fn light_stove(&mut self, mask: Mask<S>, anyone_able: Mask<S>) -> Stove<'a, S> {
        let (plan, kitchen, zero) = (self.plan, &self.plan.kitchen, Lanes::zero());
        let heat =
            if kitchen.needs_fire { self.locally_lucky(mask, &plan.land.fire) } else { Mask::when(kitchen.has_heat) };
        let lit = mask & heat & anyone_able;
        let mut stove = Stove {
            lit,
            cooks: [None; _],
            skill: zero,
            bonus: zero,
            takes_ten: Mask::none(),
            can_pay: Mask::none(),
            widest_gap: 0,
            ruined: zero,
            with_bonus: zero,
        };
        let (mut best, mut cook) = (Lanes::all(i32::MIN), zero);
        for member in &plan.members {
            let able = stove.lit & self.able(member);
            let skill = self.value(able, &member.cooking);
            let better = able & skill.above(best);
            (best, cook) = (best.replace(better, skill), cook.replace(better, member.index as i32));
        }
        let mut found = 0;
        for member in &plan.members {
            self[member.is_cook()] = stove.lit & cook.equals(member.index as i32);
            stove.cooks[found] = self[member.is_cook()].any().then_some(member);
            found += usize::from(stove.cooks[found].is_some());
            stove.widest_gap = stove.widest_gap.max(member.widest_gap[RollKind::Check as usize]);
            self.mind_cooks_blood(member, &mut stove);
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

    /// Call it when a member may have gained Blood.
    pub(super) fn mind_cooks_blood(&self, member: &Member, stove: &mut Stove<S>) {
        stove.can_pay |= self[member.is_cook()] & self[self.color_for(member, Ability::Int)].positive();
    }

    #[step]
    fn read_cooks_sheet(&mut self, mask: Mask<S>, stove: &mut Stove<S>) {
        stove.takes_ten = Mask::none();
        for cook in stove.cooks.iter().map_while(|cook| *cook) {
            let cooking = mask & self[cook.is_cook()];
            stove.skill = stove.skill.replace(cooking, self.value(cooking, &cook.cooking));
            let added = self.added_to(cooking, Who::Member(cook), &self.cooking_test("cooking"));
            stove.bonus = stove.bonus.replace(cooking, stove.skill + added);
            stove.takes_ten |= self.holds(cooking, &cook.diet.take_ten);
        }
    }

    /// One check for a serving, against the DC of its dearest food. Gives the lanes in which it is not ruined.
    pub(super) fn cook(
        &mut self,
        dish: Dish<S>,
        pot: &Pot<S>,
        (eater, sitting): (&Member, i32),
        hand: &mut Hand<S>,
        stove: &mut Stove<S>,
    ) -> Mask<S> {
        let (mask, kitchen) = (dish.to_cook, &self.plan.kitchen);
        if !kitchen.steady_cooks {
            self.read_cooks_sheet(mask, stove);
        }
        let mut row = kitchen.value_rows.read(dish.food);
        for food in pot {
            row = row.max(kitchen.value_rows.read(*food));
        }
        let die = self.dice.die(mask, hand, 20).replace(stove.takes_ten, TEN);
        let lucky = self.dice.chance_in(mask, hand, &kitchen.bonus_odds, row);
        let gap = self.cooking_check(mask, stove, die, kitchen.dcs.read(row));

        let ruined = mask & gap.at_least(self.plan.dials.meals.ruin_margin.max(1));
        stove.ruined = stove.ruined.up(ruined);
        let lucky = lucky & gap.equals(0);
        if lucky.any() && !kitchen.bonus_faces.is_empty() {
            stove.with_bonus = stove.with_bonus.up(self.roll_bonus(lucky, eater, sitting));
        }
        mask & !ruined
    }

    fn cooking_test(&self, name: &'static str) -> Test<'static> {
        Test { gear: self.plan.kitchen.gear_bonus, ..Test::check(name, Ability::Int) }
    }

    /// Gives how far it falls short. Who the cook is matters only where they may spend Blood, or a story is told.
    fn cooking_check(&mut self, mask: Mask<S>, stove: &Stove<S>, die: Lanes<S>, dc: Lanes<S>) -> Lanes<S> {
        let gap = Roll::of(RollKind::Check, [die, stove.bonus, dc]).gap().only(mask);
        let may_spend = stove.can_pay & gap.positive() & gap.at_most(Lanes::splat(stove.widest_gap));
        if S::IS_WATCHED || self.plan.spends_blood == Some(Spend::Before) || may_spend.any() {
            return self.test_each_cook(mask, stove, die, dc);
        }
        gap
    }

    #[step]
    fn test_each_cook(&mut self, mask: Mask<S>, stove: &Stove<S>, die: Lanes<S>, dc: Lanes<S>) -> Lanes<S> {
        let test = self.cooking_test(if self.is_watched(stove.takes_ten) { "take_ten" } else { "cooking" });
        let mut gap = Lanes::zero();
        for cook in stove.cooks.iter().map_while(|cook| *cook) {
            let cooking = mask & self[cook.is_cook()];
            gap = gap.union(self.test(cooking, Who::Member(cook), &test, [die, stove.skill, dc]).gap().only(cooking));
        }
        gap
    }

    /// Gives the lanes in which the table gave something. Its die is its own, so a new table moves no other.
    fn roll_bonus(&mut self, mask: Mask<S>, eater: &Member, sitting: i32) -> Mask<S> {
        let kitchen = &self.plan.kitchen;
        let serving = Purpose::Bonus((sitting * limits::MEMBERS).cast_unsigned() + eater.index as u32);
        let place = self.dice.lone_below(self.day, serving, kitchen.bonus_faces.len() as u16);
        let bit = kitchen.bonus_bits.read(place).only(mask);
        note!(self, mask, {
            let (face, bonus) = kitchen.bonus_faces[place.first() as usize];
            Event::MealBonus { member: eater.name.clone(), face, bonus: bonus_name(bonus) }
        });
        self[eater.bonuses_tonight()] = self[eater.bonuses_tonight()].union(bit);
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
