//! A member's sheet: rolled at the start, and refreshed when a loss or a condition changes it.

use crate::dials::{Ability, WithMeals, limits};
use crate::dice::Purpose;
use crate::lanes::{Flag, Isa, Lanes, Mask, Number, Wide, on_lanes};
use crate::plan::conditions::{EXHAUSTED, FATIGUED, NAUSEATED, OBESE, RULED, SICKENED};
use crate::plan::{Formula, Member};
use crate::state::{Event, Play, Who, note};

#[on_lanes]
impl<S: Isa> Play<'_, S> {
    /// A fresh sheet: fed and unhurt.
    #[step]
    pub(super) fn roll_up(&mut self, mask: Mask<S>, member: &Member) {
        let start = &member.start;
        self.roll_for(Purpose::Start(member.index as u32));
        for (at, ability) in Ability::ALL.into_iter().enumerate() {
            let score = self.roll_at_start(mask, member, ability.name(), &start.scores[at]);
            self[member.base_scores().at(at)] = (score + start.size_scores[at]).max(1);
        }
        self[member.base_speed()] = (self.roll_at_start(mask, member, "speed", &start.speed) + start.size_speed).max(1);
        (self[member.alive()], self[member.fed()]) = (mask, mask);
        self[member.reserve()] = Wide::all(member.appetite.reserve);
        self.take_on_conditions(self.conditions_due(member), member);
        self.refresh_scores(member);

        let blood = self.roll_at_start(mask, member, "max_blood", &start.max_blood).max(1).only(mask);
        (self[member.blood()], self[member.max_blood()]) = (blood, blood);
        self[member.base_blood()] = blood - self[member.modifiers().at(Ability::Con as usize)];
        self[member.sdc()] = self[member.max_sdc()];
        self.tint_starting_blood(member);
        self.start_pools(member);
        for (counter, start) in member.counters.iter().zip(&start.counters) {
            self[*counter] = self.value(mask, start);
        }
    }

    fn roll_at_start(&mut self, mask: Mask<S>, member: &Member, what: &'static str, formula: &Formula) -> Lanes<S> {
        let value = self.value(mask, formula);
        if formula.program.has_dice {
            note!(
                self,
                mask,
                Event::Starts { member: member.name.clone(), what, roll: self.rolled(formula, value.first()) }
            );
        }
        value
    }

    /// Call it after anything that the sheet is worked out from has changed; `changed` is where a score's part did.
    pub(super) fn refresh_sheet(&mut self, changed: Mask<S>, member: &Member) {
        let due = self.conditions_due(member);
        if (changed | !due.equals(self[member.conditions()])).any() {
            self.rework_sheet(changed, member, due);
        }
    }

    #[step]
    fn rework_sheet(&mut self, changed: Mask<S>, member: &Member, conditions: Lanes<S>) {
        let moved = conditions.differences(self[member.conditions()]).has(self.plan.tolls.on_scores | NAUSEATED);
        self.take_on_conditions(conditions, member);
        let changed = (changed | moved) & self[member.alive()];
        if changed.any() {
            self.refresh_scores(member);
            self.refresh_max_blood(changed, member);
        }
    }

    /// The mix of conditions that meals, fat, effects and attacks now call for.
    fn conditions_due(&self, member: &Member) -> Lanes<S> {
        let (meals, appetite, mut due) = (&self.plan.dials.meals, &member.appetite, self[member.afflictions()]);
        if meals.enabled {
            let (unfed, eaten) = (self[member.unfed_days()], self[member.meals_eaten()]);
            due = (due.union(unfed.at_least(meals.fatigued_after).times(FATIGUED)))
                .union(unfed.at_least(meals.exhausted_after).times(EXHAUSTED))
                .union(eaten.above(meals.sickened_above).times(SICKENED))
                .union(eaten.above(meals.nauseated_above).times(NAUSEATED));
        }
        if !appetite.is_robot() {
            due = due.union(self[member.reserve()].at_least(appetite.obese_from).times(OBESE));
        }
        for (held, bit) in &member.held_bits {
            due = due.union(self[*held].times(*bit));
        }
        let due = due.without(Lanes::splat(member.immune_bits));
        due.without(due.has(EXHAUSTED).times(FATIGUED))
    }

    /// Everything that follows from conditions, but for scores.
    fn take_on_conditions(&mut self, conditions: Lanes<S>, member: &Member) {
        self[member.conditions()] = conditions;
        for (name, bit, flag) in RULED {
            self.set_condition(conditions.has(bit), member, flag(**member), name);
        }

        let tolls = &self.plan.tolls;
        let (mut speed, mut sdc) = (tolls.speed.read(conditions), member.sdc_table.read(conditions));
        let (mut rolls, mut damage) = (tolls.rolls.read(conditions), tolls.damage.read(conditions));
        for toll in &member.tolls {
            let has = self[toll.has];
            (speed, sdc) = (speed + has.times(toll.speed), sdc + has.times(toll.sdc));
            (rolls, damage) = (rolls + has.times(toll.rolls), damage + has.times(toll.damage));
        }
        self[member.speed()] = (self[member.base_speed()] + speed).clamp(0, limits::SCORE);
        (self[member.roll_penalty()], self[member.damage_penalty()]) = (rolls, damage);
        self[member.max_sdc()] = sdc.clamp(0, limits::BLOOD);
        self[member.sdc()] = self[member.sdc()].min(self[member.max_sdc()]);
    }

    /// Gives the lanes in which it changed.
    pub(super) fn set_condition(
        &mut self,
        has: Mask<S>,
        member: &Member,
        flag: Flag,
        condition: &'static str,
    ) -> Mask<S> {
        let changed = has ^ self[flag];
        self[flag] = has;
        note!(
            self,
            changed & self[member.alive()],
            Event::Condition { member: member.name.clone(), condition: condition.to_owned(), gained: has.first() }
        );
        changed
    }

    #[step]
    pub(super) fn refresh_scores(&mut self, member: &Member) {
        let (dials, tolls, mix) = (&self.plan.dials, &self.plan.tolls, self[member.conditions()]);
        for (at, ability) in Ability::ALL.into_iter().enumerate() {
            let (mut penalty, mut others) = (tolls.penalties[at].read(mix), tolls.others[at].read(mix));
            for toll in &member.tolls {
                others += self[toll.has].times(toll.scores[at]);
            }
            if ability == Ability::Con {
                penalty += self[member.con_damage()];
            }
            let lost = match dials.body.with_meals {
                WithMeals::Worse => penalty.max(self[member.losses().at(at)]),
                WithMeals::Both => penalty + self[member.losses().at(at)],
            };
            let score = (self[member.base_scores().at(at)] - lost + others).clamp(0, limits::SCORE);
            self[member.scores().at(at)] = score;
            self[member.modifiers().at(at)] = (score - 10).halved();
        }
        self.refresh_fitness(member);
    }

    pub(super) fn refresh_fitness(&mut self, member: &Member) {
        let [str, dex] = [Ability::Str, Ability::Dex].map(|ability| member.scores().at(ability as usize));
        let is_held = self.has_any(Who::Member(member), &member.creature.burdens.stopping);
        let is_out = self[member.in_coma()] | self[member.stopped()] | is_held;
        self[member.fit()] = self[str].min(self[dex]).positive() & !is_out;
    }

    /// Maximum Blood moves with the CON modifier, never below 1, and Blood above it is lost.
    pub(super) fn refresh_max_blood(&mut self, mask: Mask<S>, member: &Member) {
        let most =
            (self[member.base_blood()] + self[member.modifiers().at(Ability::Con as usize)]).clamp(1, limits::BLOOD);
        let moved = mask & !most.equals(self[member.max_blood()]);
        if moved.any() {
            note!(self, moved, Event::MaxBlood { member: member.name.clone(), max_blood: most.first() });
            self[member.max_blood()] = self[member.max_blood()].replace(moved, most);
            self.bleed(moved, member, (self[member.blood()] - most).max(0).only(moved));
        }
    }
}
