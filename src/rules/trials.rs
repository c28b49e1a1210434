//! Trials: every able member rolls, and takes the effects of success or failure.

use super::rolls::Test;
use crate::dials::Check;
use crate::dice::{Hand, Purpose};
use crate::lanes::{Isa, Mask, simd};
use crate::plan::{Member, Trial};
use crate::state::{Cause, Event, Play, note};

impl<S: Isa> Play<'_, S> {
    #[simd]
    pub(super) fn trials(&mut self, mask: Mask<S>) {
        let plan = self.plan;
        for (number, trial) in (0..).zip(&plan.trials) {
            self.roll_for(Purpose::Trial(number));
            let happening = self.lucky(mask & self.anyone_alive(), &trial.chance);
            if happening.any() {
                note!(self, happening, Event::Trial { name: trial.name.clone() });
                for members in plan.members.chunks(Hand::<S>::D20S) {
                    let hand = &mut self.dice.d20s(happening);
                    for member in members {
                        self.face_trial(happening & self.able(member), member, trial, hand);
                    }
                }
            }
        }
    }

    #[inline(always)]
    fn face_trial(&mut self, mask: Mask<S>, member: &Member, trial: &Trial, hand: &mut Hand<S>) {
        let part = &trial.parts[member.index];
        let bonus = match trial.check {
            Check::Ability(ability) => self[member.modifiers[ability as usize]],
            Check::Save(save) => self.value(mask, &member.saves[save as usize]),
        };
        let dc = self.value(mask, &part.dc);
        let passed = self.roll_d20(mask, member, &Test::of_trial(trial.check), [bonus, dc], hand).succeeds();
        for (lanes, effects) in [(mask & passed, &part.success), (mask & !passed, &part.failure)] {
            if !effects.is_empty() && lanes.any() {
                self.affect(lanes, member, effects, Some(Cause::Trial));
                self.change_counters(lanes, member, effects);
                self.affect_further(lanes, member, effects, Cause::Trial);
            }
        }
    }
}
