//! The d20 test: every attack roll, save and check, by a member or a monster.

use super::rolls::{Roll, TEN};
use crate::dials::{Ability, Check, MealBonus, Save};
use crate::dice::Hand;
use crate::lanes::{Isa, Lanes, Mask, Number, on_lanes};
use crate::plan::{Formula, RollKind, bonus_bit};
use crate::state::{Event, Modifier, Play, Who, note};

/// Which d20 roll is made.
#[derive(Clone, Copy)]
pub struct Test<'a> {
    pub name: &'static str,
    pub kind: RollKind,
    pub ability: Ability,
    pub save: Option<Save>,
    /// A save has advantage. An attack roll comes with its die already chosen.
    pub has_advantage: bool,
    /// The lowest natural that always succeeds.
    pub critical: i16,
    /// What a cook's kit and stove add.
    pub gear: i32,
    /// In a fight, the pools for its kinds of monster. Elsewhere there are none, and no points are spent.
    pub kinds: &'a [usize],
    /// For the journal.
    pub against: Option<Who<'a>>,
}

#[on_lanes]
impl Test<'_> {
    pub fn check(name: &'static str, ability: Ability) -> Self {
        let kind = RollKind::Check;
        Test { name, kind, ability, save: None, has_advantage: false, critical: 20, gear: 0, kinds: &[], against: None }
    }

    pub fn attack(attacker: Who) -> Self {
        let ability = if let Who::Member(member) = attacker { member.attack_ability } else { Ability::Str };
        Test { kind: RollKind::Attack, ..Test::check("attack", ability) }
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

#[on_lanes]
impl<S: Isa> Play<'_, S> {
    /// Blood is spent first if it is spent ahead. Then the die is seen, and pool points are spent, and then Blood.
    pub(super) fn test(
        &mut self,
        mask: Mask<S>,
        who: Who,
        test: &Test,
        [die, bonus, target]: [Lanes<S>; 3],
    ) -> Roll<S> {
        let die = if test.has_advantage { self.better_of_two(mask, die) } else { die };
        let added = self.added_to(mask, who, test);
        let bonus = bonus + added;
        let mut roll = Roll { sure_from: test.critical, ..Roll::of(test.kind, [die, bonus, target]) };
        let ahead = self.spend_blood_ahead(mask, who, test.ability, &roll, Lanes::all(TEN));
        note!(self, mask, self.d20_event(who, test, &roll, added.first()));
        roll.bonus += ahead;
        self.spend_points(mask, who, test.kinds, &mut roll, None);
        self.spend_blood_after(mask, who, test.ability, &mut roll);
        note!(self, mask, self.verdict(who, &roll));
        roll
    }

    #[rare]
    fn better_of_two(&mut self, mask: Mask<S>, die: Lanes<S>) -> Lanes<S> {
        let other = self.dice.die(mask, &mut Hand::empty(), 20);
        note!(self, mask, Event::Edge { advantage: true, dice: [die.first(), other.first()] });
        die.max(other)
    }

    /// The lanes of `mask` in which a test is passed, with a bonus from the sheet and a die from the hand.
    pub(super) fn passes(
        &mut self,
        mask: Mask<S>,
        who: Who,
        test: &Test,
        (bonus, target): (&Formula, Lanes<S>),
        hand: &mut Hand<S>,
    ) -> Mask<S> {
        let bonus = self.value(mask, bonus);
        let die = self.dice.die(mask, hand, 20);
        mask & self.test(mask, who, test, [die, bonus, target]).succeeds()
    }

    /// What conditions, meals and gear add to the bonus on the sheet.
    pub(super) fn added_to(&mut self, mask: Mask<S>, who: Who, test: &Test) -> Lanes<S> {
        self.conditions_on(mask, who, test.kind) + self.meal_bonus(who, test) + test.gear
    }

    /// What a creature's conditions add to a d20 roll.
    fn conditions_on(&mut self, mask: Mask<S>, who: Who, kind: RollKind) -> Lanes<S> {
        let on_sheet = if let Who::Member(member) = who { self[member.roll_penalty()] } else { Lanes::zero() };
        let burden = match kind {
            RollKind::Attack => &who.creature().burdens.attack,
            RollKind::Save => &who.creature().burdens.saves,
            _ => return on_sheet,
        };
        if burden.is_empty() { on_sheet } else { on_sheet + self.burden(mask, who, burden) }
    }

    /// Different meal bonuses do not add up.
    fn meal_bonus(&self, who: Who, test: &Test) -> Lanes<S> {
        let (Who::Member(member), true) = (who, self.plan.dials.meals.enabled) else { return Lanes::zero() };
        let for_save = test.save.map_or(0, |save| bonus_bit(MealBonus::Save(save)));
        let has_one = self[member.bonuses()].has(bonus_bit(MealBonus::Ability(test.ability)) | for_save);
        has_one.times(self.plan.dials.meals.bonus_size)
    }

    #[cold]
    fn d20_event(&self, who: Who, test: &Test, roll: &Roll<S>, added: i32) -> Event {
        let meal = self.meal_bonus(who, test).first();
        let (sheet, conditions) = (roll.bonus.first() - added, added - meal - test.gear);
        Event::D20 {
            who: self.name(who),
            test: test.name,
            against: test.against.map(|foe| self.name(foe)),
            die: roll.rolled.first(),
            modifiers: modifiers(&[("sheet", sheet), ("gear", test.gear), ("conditions", conditions), ("meal", meal)]),
            target: roll.target.first(),
        }
    }

    #[cold]
    fn verdict(&self, who: Who, roll: &Roll<S>) -> Event {
        Event::Verdict {
            who: self.name(who),
            total: roll.rolled.first() + roll.bonus.first(),
            success: roll.succeeds().first(),
            natural: (roll.is_sure() | roll.is_fumble()).first().then(|| roll.rolled.first()),
        }
    }
}

pub fn modifiers(parts: &[(&'static str, i32)]) -> Vec<Modifier> {
    parts.iter().filter(|(_, amount)| *amount != 0).map(|&(source, amount)| Modifier { source, amount }).collect()
}
