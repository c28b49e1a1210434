//! Conditions: what they add to a roll, and how they come and go.

use crate::lanes::{Isa, Lanes, Mask, Number, on_lanes};
use crate::plan::{Burden, Member};
use crate::state::{Cause, Event, Play, Relief, Who, note};

#[on_lanes]
impl<S: Isa> Play<'_, S> {
    /// The sum of one key over the conditions that a creature has, rolled afresh. It is 0 outside `mask`.
    #[step]
    pub(super) fn burden(&mut self, mask: Mask<S>, who: Who, burden: &Burden) -> Lanes<S> {
        let mut sum = Lanes::zero();
        for (at, formula) in burden {
            let has = mask & self[who.tracker().bearings[*at].has];
            if has.any() {
                sum += self.value(has, formula).only(has);
            }
        }
        sum
    }

    /// The lanes of `mask` in which a creature has a condition for which this key is true.
    pub(super) fn burden_holds(&mut self, mask: Mask<S>, who: Who, burden: &Burden) -> Mask<S> {
        let mut holds = Mask::none();
        for (at, formula) in burden {
            let has = mask & self[who.tracker().bearings[*at].has];
            holds |= self.holds(has, formula);
        }
        holds
    }

    /// The lanes in which it has one of these of its `bearings`.
    pub(super) fn has_any(&self, who: Who, bearings: &[usize]) -> Mask<S> {
        let mut has = Mask::none();
        for at in bearings {
            has |= self[who.tracker().bearings[*at].has];
        }
        has
    }

    /// The lanes of `mask` in which no condition keeps it from regaining hit points.
    pub(super) fn may_heal(&mut self, mask: Mask<S>, who: Who) -> Mask<S> {
        if who.creature().burdens.festering.is_empty() { mask } else { mask & !self.festers(mask, who) }
    }

    #[rare]
    fn festers(&mut self, mask: Mask<S>, who: Who) -> Mask<S> {
        let festering = &who.creature().burdens.festering;
        let festers = mask & self.has_any(who, festering) & Mask::when(self.encounter.is_some());
        note!(self, festers, Event::CannotHeal { who: self.name(who), conditions: self.names_among(who, festering) });
        festers
    }

    /// A trial or a house rule gives a condition, which lasts until the end of the next camp.
    pub(super) fn afflict(&mut self, mask: Mask<S>, member: &Member, condition: usize, cause: Cause) {
        match member.tracker.find(condition) {
            Some(at) => self.set_affliction(mask, true, member, at),
            None => note!(self, mask, self.shrugs(Who::Member(member), condition)),
        }
        self.settle_sheet(mask, member, cause);
    }

    pub(super) fn end_afflictions(&mut self, mask: Mask<S>, member: &Member) {
        self[member.afflictions()] = self[member.afflictions()].only(!mask);
        for at in &member.creature.burdens.lasting {
            let ending = mask & self[member.tracker.bearings[*at].has];
            if ending.any() {
                self.set_affliction(ending, false, member, *at);
                self.refresh_sheet(ending, member);
            }
        }
    }

    /// The caller refreshes the sheet.
    #[rare]
    fn set_affliction(&mut self, mask: Mask<S>, is_given: bool, member: &Member, at: usize) {
        let (bearing, given) = (&member.tracker.bearings[at], mask & Mask::when(is_given));
        let Some(affliction) = bearing.affliction else {
            let (mix, bit) = (self[member.afflictions()], member.ruled_bits[at]);
            return self[member.afflictions()] = mix.without(mask.times(bit)).union(given.times(bit));
        };
        note!(
            self,
            mask & (self[affliction] ^ given),
            Event::Condition {
                member: member.name.clone(),
                condition: self.condition_name(Who::Member(member), at),
                gained: is_given,
            }
        );
        self[affliction] = (self[affliction] & !mask) | given;
        self.gather_sources(member, at);
    }

    /// Ends a condition that was given in this fight.
    #[step]
    pub(super) fn lift(&mut self, mask: Mask<S>, who: Who, at: usize, by: Option<Relief>) {
        let Some(hold) = &who.tracker().bearings[at].hold else { return };
        let lifted = mask & self[hold.held];
        if lifted.any() {
            if let Some(by) = by {
                note!(self, lifted, {
                    let from_before = who.tracker().bearings[at].affliction.is_some_and(|has| self[has].first());
                    let lingers = from_before && !matches!(by, Relief::Waking);
                    Event::Lifts { who: self.name(who), condition: self.condition_name(who, at), by, lingers }
                });
            }
            self[hold.held] ^= lifted;
            self.settle_hold(lifted, who, at);
        }
    }

    /// Call it when a hold has begun or ended.
    pub(super) fn settle_hold(&mut self, mask: Mask<S>, who: Who, at: usize) {
        let Who::Member(member) = who else { return };
        self.gather_sources(member, at);
        let has = member.tracker.bearings[at].has;
        if member.ruled_bits[at] != 0 || member.tolls.iter().any(|toll| toll.has == has) {
            self.seldom(|play| play.settle_sheet(mask, member, Cause::Fight));
        } else if member.creature.burdens.stopping.contains(&at) {
            self.refresh_fitness(member);
        }
    }

    /// A member may have one condition both from an effect and from an attack.
    fn gather_sources(&mut self, member: &Member, at: usize) {
        let bearing = &member.tracker.bearings[at];
        if let (Some(hold), Some(affliction)) = (&bearing.hold, bearing.affliction) {
            self[bearing.has] = self[hold.held] | self[affliction];
        }
    }

    /// A wound ends the conditions that `wakes`, and a fall ends all that were given in this fight.
    #[step]
    pub(super) fn mind_wound(&mut self, wounded: Mask<S>, who: Who) {
        let (burdens, fallen) = (&who.creature().burdens, wounded & !self.stands(who));
        for at in &burdens.waking {
            self.lift(wounded & !fallen, who, *at, Some(Relief::Waking));
            let (bearing, Who::Member(member)) = (&who.tracker().bearings[*at], who) else { continue };
            let sleeping = wounded & self[bearing.has];
            if (bearing.affliction.is_some() || member.ruled_bits[*at] != 0) && sleeping.any() {
                self.seldom(|play| {
                    play.set_affliction(sleeping, false, member, *at);
                    play.refresh_sheet(sleeping, member);
                });
            }
        }
        if matches!(who, Who::Member(_)) && fallen.any() {
            for at in &burdens.held {
                self.lift(fallen, who, *at, Some(Relief::Falling));
            }
        }
    }

    #[cold]
    pub(super) fn condition_name(&self, who: Who, at: usize) -> String {
        self.name_of_condition(who.tracker().bearings[at].condition)
    }

    /// Those of these `bearings` that it has in the lane that is watched.
    #[cold]
    pub(super) fn names_among(&self, who: Who, bearings: &[usize]) -> Vec<String> {
        let borne = bearings.iter().filter(|at| self.has_any(who, &[**at]).first());
        borne.map(|at| self.condition_name(who, *at)).collect()
    }

    #[cold]
    pub(super) fn shrugs(&self, who: Who, condition: usize) -> Event {
        Event::Shrugs { who: self.name(who), condition: self.name_of_condition(condition) }
    }

    #[cold]
    fn name_of_condition(&self, condition: usize) -> String {
        self.plan.dials.conditions.keys().nth(condition).cloned().unwrap_or_default()
    }
}
