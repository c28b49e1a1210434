//! Spending Blood on a roll.

use super::rolls::Roll;
use crate::dials::{Ability, Color, Spend};
use crate::formula::Choice;
use crate::lanes::{Isa, Lanes, Mask, Narrow, Number, on_lanes};
use crate::plan::{Formula, Member, PARTY, Quick, RollKind};
use crate::state::{Event, Play, Who, note};

#[on_lanes]
impl<S: Isa> Play<'_, S> {
    /// The creature as a member, if it can spend Blood at this time.
    pub(super) fn spender<'w>(&self, who: Who<'w>, time: Spend) -> Option<&'w Member> {
        match who {
            Who::Member(member) if self.plan.spends_blood == Some(time) => Some(member),
            _ => None,
        }
    }

    /// With `tint.spend = "before"`: the Blood spent, whatever the die then shows.
    pub(super) fn spend_blood_ahead(
        &mut self,
        mask: Mask<S>,
        who: Who,
        ability: Ability,
        roll: &Roll<S>,
        average: Lanes<S>,
    ) -> Lanes<S> {
        match self.spender(who, Spend::Before) {
            Some(member) => self.spend_unseen(mask, member, (roll.kind, ability), roll.gap_before(average)),
            None => Lanes::zero(),
        }
    }

    #[rare]
    fn spend_unseen(&mut self, mask: Mask<S>, member: &Member, roll: (RollKind, Ability), gap: Lanes<S>) -> Lanes<S> {
        self.spend_blood(mask, member, roll, gap)
    }

    /// With `tint.spend = "after"`: only where there is a gap, and never on a natural 1.
    pub(super) fn spend_blood_after(&mut self, mask: Mask<S>, who: Who, ability: Ability, roll: &mut Roll<S>) {
        if let Some(member) = self.spender(who, Spend::After) {
            let (failing, gap) = (mask & !roll.succeeds() & !roll.is_fumble(), roll.target - roll.bonus - roll.rolled);
            roll.bonus += self.spend_blood(failing, member, (roll.kind, ability), gap);
        }
    }

    /// Asks `spend_blood` how much to spend of the color that feeds this ability. Gives the points spent.
    fn spend_blood(
        &mut self,
        mask: Mask<S>,
        member: &Member,
        (kind, ability): (RollKind, Ability),
        gap: Lanes<S>,
    ) -> Lanes<S> {
        let held = self.color_for(member, ability);
        let can_pay = mask & gap.at_most(Lanes::splat(member.widest_gap[kind as usize])) & self[held].positive();
        let color = self.plan.feeds[ability as usize];
        if !can_pay.any() {
            return Lanes::zero();
        }
        self[PARTY.gap()] = gap;
        let tactic = &member.spend_blood[kind as usize];
        match &tactic.quick {
            Quick::Choice(choice) => self.choose_blood(can_pay, member, color, choice),
            _ => self.offer_blood(can_pay, member, color, tactic),
        }
    }

    /// The Blood that a member spends on an ability's rolls.
    pub(super) fn color_for(&self, member: &Member, ability: Ability) -> Narrow {
        member.colors().at(self.plan.feeds[ability as usize] as usize)
    }

    /// The usual tactic is a choice, and is asked often enough to have a step that calls nothing.
    #[step]
    fn choose_blood(&mut self, mask: Mask<S>, member: &Member, color: Color, choice: &Choice) -> Lanes<S> {
        self.pay_blood(mask, member, color, choice.run_narrow(&self.columns))
    }

    #[rare]
    fn offer_blood(&mut self, mask: Mask<S>, member: &Member, color: Color, tactic: &Formula) -> Lanes<S> {
        let points = self.value(mask, tactic);
        self.pay_blood(mask, member, color, points)
    }

    /// A member pays all that was asked or nothing, and never their last Blood.
    fn pay_blood(&mut self, mask: Mask<S>, member: &Member, color: Color, points: Lanes<S>) -> Lanes<S> {
        let held = member.colors().at(color as usize);
        let spending = mask & points.positive() & points.at_most(self[held]) & points.below(self[member.blood()]);
        let points = points.only(spending);
        self[held] -= points;
        self[member.blood()] -= points;
        self.count_for(member, PARTY.blood_spent(), points);
        note!(
            self,
            spending,
            Event::SpendsBlood {
                member: member.name.clone(),
                color: color.name(),
                points: points.first(),
                blood: self[member.blood()].first(),
            }
        );
        points
    }
}
