//! A roll against a target, and what a member may spend on it.

use crate::dials::{Ability, Check, Color, MealBonus, Save, Spend};
use crate::dice::Hand;
use crate::lanes::{Isa, Lanes, Mask, Number};
use crate::plan::{Formula, Member, RollKind, bonus_bit};
use crate::state::{Event, Modifier, Play, note};

/// What an average d20 counts as, for taking ten and for spending before the roll.
pub const TEN: i32 = 10;

/// It succeeds when `rolled + bonus` reaches `target`. For damage, success is a kill.
#[derive(Clone, Copy)]
pub struct Roll<S: Isa> {
    pub kind: RollKind,
    pub rolled: Lanes<S>,
    pub bonus: Lanes<S>,
    pub target: Lanes<S>,
}

/// Which d20 roll a member makes.
#[derive(Clone, Copy)]
pub struct Test<'a> {
    pub name: &'static str,
    pub kind: RollKind,
    pub ability: Ability,
    pub save: Option<Save>,
    /// In a fight, the foe's name and the pool for its kind.
    pub foe: Option<(&'a str, usize)>,
}

impl<'a> Test<'a> {
    pub fn check(name: &'static str, ability: Ability) -> Self {
        Test { name, kind: RollKind::Check, ability, save: None, foe: None }
    }

    pub fn save(save: Save) -> Self {
        Test { kind: RollKind::Save, save: Some(save), ..Test::check(save.name(), save.ability()) }
    }

    pub fn of_trial(check: Check) -> Self {
        match check {
            Check::Ability(ability) => Test::check(ability.name(), ability),
            Check::Save(save) => Test::save(save),
        }
    }
}

impl<S: Isa> Roll<S> {
    #[inline(always)]
    pub fn apart(&self) -> Self {
        Roll { kind: self.kind, rolled: self.rolled.apart(), bonus: self.bonus.apart(), target: self.target.apart() }
    }

    #[inline(always)]
    fn has_naturals(&self) -> bool {
        matches!(self.kind, RollKind::Attack | RollKind::Save)
    }

    /// Where the die shows `face` on a roll that naturals decide: an attack or a save.
    #[inline(always)]
    pub fn natural(&self, face: i32) -> Mask<S> {
        if self.has_naturals() { self.rolled.equals(face) } else { Mask::none() }
    }

    /// The least that can be rolled for a success.
    #[inline(always)]
    pub fn needed(&self) -> Lanes<S> {
        let needed = self.target - self.bonus;
        if self.has_naturals() { needed.clamp(2, 20) } else { needed }
    }

    /// What it lacks to succeed. A natural 20 lacks nothing, and a natural 1 always lacks something.
    #[inline(always)]
    pub fn gap(&self) -> Lanes<S> {
        (self.target - self.bonus - self.rolled).max(self.natural(1).count()).only(!self.natural(20))
    }

    #[inline(always)]
    pub fn succeeds(&self) -> Mask<S> {
        self.rolled.at_least(self.needed())
    }

    /// How far it would fall short if it came up `average`.
    #[inline(always)]
    pub fn gap_before(&self, average: Lanes<S>) -> Lanes<S> {
        (self.target - self.bonus - average).max(0)
    }
}

impl<S: Isa> Play<'_, S> {
    /// What conditions and a meal add to a d20 roll. Different meal bonuses do not add up.
    #[inline(always)]
    pub(super) fn circumstances(&self, member: &Member, test: Test) -> Lanes<S> {
        let bits =
            bonus_bit(MealBonus::Ability(test.ability)) | test.save.map_or(0, |save| bonus_bit(MealBonus::Save(save)));
        self[member.roll_penalty] + self[member.bonuses].has(bits).times(self.plan.dials.meals.bonus_size)
    }

    /// The color that a roll of this ability spends, if Blood is spent at this time.
    #[inline(always)]
    pub(super) fn color_to_spend(&self, time: Spend, ability: Ability) -> Option<Color> {
        let tint = &self.plan.dials.tint;
        (tint.enabled && tint.spend == time).then_some(self.plan.feeds[ability as usize])
    }

    /// A member's d20 roll: Blood first if it is spent ahead, then the die, then pool points, then Blood.
    #[inline(always)]
    pub(super) fn roll_d20(
        &mut self,
        mask: Mask<S>,
        member: &Member,
        test: &Test,
        [bonus, target]: [Lanes<S>; 2],
        hand: &mut Hand<S>,
    ) -> Roll<S> {
        let bonus = bonus + self.circumstances(member, *test);
        let mut roll = Roll { kind: test.kind, rolled: self.dice.die(mask, hand, 20), bonus, target };
        let ahead = self.spend_ahead(mask, member, test.ability, &roll, Lanes::all(TEN));
        note!(self, mask, self.d20_event(member, test, &roll, 0));
        roll.bonus += ahead;
        if let Some((_, pool)) = test.foe {
            self.spend_own_points(mask, member, pool, &mut roll, None);
        }
        self.spend_after(mask, member, test.ability, &mut roll);
        note!(self, mask, verdict(&member.name, &roll));
        roll
    }

    /// The lanes of `mask` in which a member passes a test with a bonus from the sheet.
    #[inline(always)]
    pub(super) fn passes(
        &mut self,
        mask: Mask<S>,
        member: &Member,
        test: &Test,
        (bonus, target): (&Formula, Lanes<S>),
        hand: &mut Hand<S>,
    ) -> Mask<S> {
        let bonus = self.value(mask, bonus);
        mask & self.roll_d20(mask, member, test, [bonus, target], hand).succeeds()
    }

    /// With `tint.spend = "before"`: the Blood spent, whatever the die then shows.
    #[inline(always)]
    pub(super) fn spend_ahead(
        &mut self,
        mask: Mask<S>,
        member: &Member,
        ability: Ability,
        roll: &Roll<S>,
        average: Lanes<S>,
    ) -> Lanes<S> {
        match self.color_to_spend(Spend::Before, ability) {
            Some(color) => self.spend_blood(mask, member, (roll.kind, color), roll.gap_before(average)),
            None => Lanes::zero(),
        }
    }

    /// With `tint.spend = "after"`: only where there is a gap, and never on a natural 1.
    #[inline(always)]
    pub(super) fn spend_after(&mut self, mask: Mask<S>, member: &Member, ability: Ability, roll: &mut Roll<S>) {
        if let Some(color) = self.color_to_spend(Spend::After, ability) {
            let (failing, gap) = (mask & !roll.succeeds() & !roll.natural(1), roll.target - roll.bonus - roll.rolled);
            roll.bonus += self.spend_blood(failing, member, (roll.kind, color), gap);
        }
    }

    #[cold]
    pub(super) fn d20_event(&self, member: &Member, test: &Test, roll: &Roll<S>, gear: i32) -> Event {
        let conditions = self[member.roll_penalty].first();
        let meal = self.circumstances(member, *test).first() - conditions;
        let sheet = roll.bonus.first() - conditions - meal - gear;
        let parts = [("sheet", sheet), ("gear", gear), ("conditions", conditions), ("meal", meal)];
        d20_event(&member.name, test.name, test.foe.map(|(name, _)| name), roll, &parts)
    }
}

#[cold]
pub fn d20_event<S: Isa>(
    who: &str,
    test: &'static str,
    against: Option<&str>,
    roll: &Roll<S>,
    parts: &[(&'static str, i32)],
) -> Event {
    let (die, target) = (roll.rolled.first(), roll.target.first());
    Event::D20 {
        who: who.to_owned(),
        test,
        against: against.map(str::to_owned),
        die,
        modifiers: modifiers(parts),
        target,
    }
}

pub fn modifiers(parts: &[(&'static str, i32)]) -> Vec<Modifier> {
    parts.iter().filter(|(_, amount)| *amount != 0).map(|&(source, amount)| Modifier { source, amount }).collect()
}

#[cold]
pub fn verdict<S: Isa>(who: &str, roll: &Roll<S>) -> Event {
    let natural = [1, 20].into_iter().find(|face| roll.natural(*face).first());
    Event::Verdict {
        who: who.to_owned(),
        total: roll.rolled.first() + roll.bonus.first(),
        success: roll.succeeds().first(),
        natural,
    }
}
