//! From a blow's dice to the damage that each target takes.

use super::course::Fight;
use crate::dials::Spend;
use crate::dice::Hand;
use crate::lanes::{Isa, Lanes, Mask, Number, Wide, on_lanes};
use crate::plan::{Defense, Member, PARTY, Part, Reach, RollKind};
use crate::rules::blow::{Blow, Deed};
use crate::rules::rolls::Roll;
use crate::state::{Event, Play, Side, Taken, Who, note};

/// What it would take to kill a target that is immune. Nothing is spent toward that.
const OUT_OF_REACH: i32 = i16::MAX as i32;

#[on_lanes]
impl<S: Isa> Play<'_, S> {
    /// It is rolled once for all its targets.
    pub(super) fn deal_damage(
        &mut self,
        [mask, hit]: [Mask<S>; 2],
        blow: Blow<S>,
        hand: &mut Hand<S>,
        fight: &mut Fight<S>,
    ) {
        let deed = blow.deed;
        if deed.manner.has_extras {
            self.roll_extras(mask, blow);
        }
        let rolled = match deed.attacker {
            Who::Member(member) => self.strive_to_kill(mask, member, blow, hand, fight),
            Who::Monster(_) => self.roll_damage(mask, &blow, hand),
        };
        let plain = if deed.manner.half { rolled.halved().replace(hit, rolled) } else { rolled };
        if deed.manner.deals_its_roll() && !deed.field.adjusts_damage {
            return self.wound_the_aimed(mask, deed, plain, fight);
        }
        self.wound_each([mask, blow.critical], deed, [rolled, plain], fight);
    }

    /// `plain` is what a target takes that has no defenses.
    #[step]
    fn wound_each(
        &mut self,
        [mask, critical]: [Mask<S>; 2],
        deed: Deed,
        [rolled, plain]: [Lanes<S>; 2],
        fight: &mut Fight<S>,
    ) {
        for target in deed.side {
            let struck = mask & self[target.aimed()];
            if struck.any() {
                let damage = if takes_the_roll(deed, target) {
                    plain
                } else if !S::IS_WATCHED && !deed.manner.has_extras && !deed.field.adjusts_damage {
                    rolled.replace(self.is_halved(deed, target), rolled.halved())
                } else {
                    self.adjust([struck, critical], deed, target, rolled)
                };
                self.wound(struck, deed.attacker, target, damage, fight);
            }
        }
    }

    /// Each is at least 0.
    #[step]
    fn roll_extras(&mut self, mask: Mask<S>, blow: Blow<S>) {
        let critical = mask & blow.critical;
        for (extra, column) in blow.deed.attack.extras.iter().zip(PARTY.extras().all()) {
            let rolled = self.value_with(mask, &extra.formula, &mut Hand::empty(), critical.any().then_some(critical));
            note!(
                self,
                mask,
                Event::Extra { roll: self.rolled(&extra.formula, rolled.first()), type_name: extra.type_name.clone() }
            );
            self[column] = rolled.max(0);
        }
    }

    /// Rolls the main part of a member's damage, with whatever they spend on it toward the nearest kill.
    fn strive_to_kill(
        &mut self,
        mask: Mask<S>,
        member: &Member,
        blow: Blow<S>,
        hand: &mut Hand<S>,
        fight: &Fight<S>,
    ) -> Lanes<S> {
        let (Deed { attacker, side, manner, .. }, ability) = (blow.deed, member.attack_ability);
        if manner.reach == Reach::Rider || !manner.has_damage || matches!(side, Side::Party(_)) {
            return self.roll_side_damage(mask, blow);
        }
        if !member.strives[RollKind::Damage as usize] {
            return self.roll_damage(mask, &blow, hand);
        }
        let mut to_kill = Lanes::all(OUT_OF_REACH);
        for target in side {
            let aimed = self[target.aimed()];
            if takes_the_roll(blow.deed, target) && !manner.half {
                to_kill = to_kill.replace(aimed, to_kill.min(self[target.blood()]));
            } else if aimed.any() {
                to_kill = to_kill.replace(aimed, to_kill.min(self.least_to_kill(blow.deed, target)));
            }
        }
        let striving = mask & to_kill.below(OUT_OF_REACH);
        let mut roll = Roll::of(RollKind::Damage, [Lanes::zero(), Lanes::zero(), to_kill]);
        if self.spender(attacker, Spend::Before).is_some() {
            let mean = self.mean_damage(mask, blow);
            roll.bonus = self.spend_blood_ahead(striving, attacker, ability, &roll, mean);
        }
        roll.rolled = self.roll_damage(mask, &blow, hand);
        self.spend_points(striving, attacker, fight.encounter.kinds(), &mut roll, Some(blow));
        self.spend_blood_after(striving, attacker, ability, &mut roll);
        roll.rolled + roll.bonus
    }

    /// Nothing is spent on an `on_hit`, or on hurting an ally.
    #[step]
    fn roll_side_damage(&mut self, mask: Mask<S>, blow: Blow<S>) -> Lanes<S> {
        self.roll_damage(mask, &blow, &mut Hand::empty())
    }

    /// Each part is halved by a save, and then meets the target's defenses. Their sum is scaled for mega-damage.
    #[step]
    fn adjust(&mut self, [mask, critical]: [Mask<S>; 2], deed: Deed, target: Who, rolled: Lanes<S>) -> Lanes<S> {
        let (halved, mut sum, mut scorching) = (self.is_halved(deed, target), Wide::zero(), Mask::none());
        let mut told = Vec::new();
        for (part, rolled) in self.parts(deed, rolled) {
            let defense = target.creature().defenses.against(&part.types);
            let dealt = after_defenses(rolled, halved, defense);
            sum = sum.gain(dealt);
            if defense.stops_regeneration {
                scorching |= dealt.positive();
            }
            if self.is_watched(mask) {
                told.push(taken(part, defense, [rolled.first(), dealt.first()]));
            }
        }
        let is_defended = told.iter().any(|part| part.immune || part.resists || part.vulnerable);
        if is_defended || deed.manner.has_extras || deed.manner.is_crowded {
            note!(self, mask, Event::Takes { who: self.name(target), halved: halved.first(), parts: told });
        }
        let damage = self.scale(sum, deed, target);
        if let Some(scorched) = target.tracker().scorched {
            self[scorched] |= mask & scorching & damage.positive();
        }
        if target.creature().is_hardy {
            self.withstand([mask, critical], deed, target, [rolled, damage])
        } else {
            damage
        }
    }

    /// The least main roll that takes all of a target's hit points.
    #[step]
    fn least_to_kill(&self, deed: Deed, target: Who) -> Lanes<S> {
        let (halved, defenses) = (self.is_halved(deed, target), &target.creature().defenses);
        let mut needed = self[target.blood()].wide();
        if let (times, over) = self.mega_damage(deed, target)
            && times != over
        {
            needed = ((needed - 1) / times + 1) * over;
        }
        for (part, rolled) in self.extras(deed) {
            needed = needed.less(after_defenses(rolled, halved, defenses.against(&part.types))).max(0);
        }
        let defense = defenses.against(&deed.attack.damage.types);
        if defense.is_vulnerable {
            needed = (needed + 1).over::<2>();
        }
        let needed = needed.narrow();
        let needed = if defense.resists { needed + needed } else { needed };
        if defense.is_immune { Lanes::all(OUT_OF_REACH) } else { (needed + needed.only(halved)).min(OUT_OF_REACH - 1) }
    }

    /// Each part of a blow, with what it rolled.
    pub(super) fn parts<'f>(&self, deed: Deed<'f>, rolled: Lanes<S>) -> impl Iterator<Item = (&'f Part, Lanes<S>)> {
        deed.manner.has_damage.then_some((&deed.attack.damage, rolled)).into_iter().chain(self.extras(deed))
    }

    fn extras<'f>(&self, deed: Deed<'f>) -> impl Iterator<Item = (&'f Part, Lanes<S>)> {
        deed.attack.extras.iter().enumerate().map(|(at, part)| (part, self[PARTY.extras().at(at)]))
    }

    pub(super) fn is_halved(&self, deed: Deed, target: Who) -> Mask<S> {
        if deed.manner.half { self[target.saved()] } else { Mask::none() }
    }

    pub(super) fn scale(&self, damage: Wide<S>, deed: Deed, target: Who) -> Lanes<S> {
        match self.mega_damage(deed, target) {
            (1, 1) => damage.narrow(),
            (times, over) => (damage * times / over).narrow(),
        }
    }

    /// What the damage is multiplied by, and what it is divided by.
    fn mega_damage(&self, deed: Deed, target: Who) -> (i32, i32) {
        match (deed.attacker.creature().is_mega, target.creature().is_mega) {
            (true, false) => (self.plan.dials.body.mega_damage, 1),
            (false, true) => (1, self.plan.dials.body.mega_damage),
            _ => (1, 1),
        }
    }
}

/// Most blows deal just what is rolled, or half of it after a save.
#[on_lanes]
fn takes_the_roll(Deed { attacker, manner, field, .. }: Deed, target: Who) -> bool {
    let (ours, theirs) = (attacker.creature(), target.creature());
    manner.deals_its_roll() && (!field.adjusts_damage || (theirs.defenses.is_empty() && ours.is_mega == theirs.is_mega))
}

/// Halves round down.
#[on_lanes]
pub(super) fn after_defenses<S: Isa>(rolled: Lanes<S>, halved: Mask<S>, defense: Defense) -> Wide<S> {
    let damage = rolled.replace(halved, rolled.halved()).only(Mask::when(!defense.is_immune));
    let damage = if defense.resists { damage.halved() } else { damage }.wide();
    if defense.is_vulnerable { damage.gain(damage) } else { damage }
}

#[cold]
pub(super) fn taken(part: &Part, defense: Defense, [rolled, dealt]: [i32; 2]) -> Taken {
    let Defense { is_immune: immune, resists, is_vulnerable: vulnerable, .. } = defense;
    Taken { type_name: part.type_name.clone(), rolled, immune, resists, vulnerable, dealt }
}
