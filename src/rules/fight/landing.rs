//! Whether an attack lands: the attack roll, or its targets' saves.

use super::course::Fight;
use crate::dials::Save;
use crate::dice::Hand;
use crate::lanes::{Isa, Lanes, Mask, Number, on_lanes};
use crate::plan::Reach;
use crate::rules::blow::Deed;
use crate::rules::d20::Test;
use crate::state::{Event, Play, note};

#[on_lanes]
impl<S: Isa> Play<'_, S> {
    /// Gives the hits, and the criticals among them.
    pub(super) fn roll_to_hit(
        &mut self,
        mask: Mask<S>,
        deed: Deed,
        bonus: Lanes<S>,
        hand: &mut Hand<S>,
        fight: &Fight<S>,
    ) -> (Mask<S>, Mask<S>) {
        let mut armor_class = Lanes::zero();
        for target in deed.side {
            let aimed = self[target.aimed()];
            armor_class = armor_class.union(self.value(aimed, &target.creature().armor_class).only(aimed));
        }
        let (mut die, mut helpless) = (self.dice.die(mask, hand, 20), Mask::none());
        if deed.manner.has_edge || deed.field.has_edges {
            let dice = [die, self.dice.die(mask, hand, 20)];
            (die, armor_class, helpless) = self.weigh_edges(mask, deed, dice, armor_class);
        }
        let test = Test {
            kinds: fight.encounter.kinds(),
            against: self.watched_target(deed.side),
            critical: deed.manner.critical,
            ..Test::attack(deed.attacker)
        };
        let roll = self.test(mask, deed.attacker, &test, [die, bonus, armor_class]);
        let hit = mask & roll.succeeds();
        (hit, if self.plan.dials.fight.critical { hit & (roll.is_sure() | helpless) } else { Mask::none() })
    }

    /// Advantage keeps the better of two dice and disadvantage the worse, and any of each cancel. Gives the die that
    /// counts, the armor class with what conditions add, and the lanes in which a hit would find its target helpless.
    fn weigh_edges(
        &mut self,
        mask: Mask<S>,
        Deed { attacker, attack, side, manner, .. }: Deed,
        dice: [Lanes<S>; 2],
        mut armor_class: Lanes<S>,
    ) -> (Lanes<S>, Lanes<S>, Mask<S>) {
        let (own, mut helpless) = (&attacker.creature().burdens, Mask::none());
        let mut better = self.burden_holds(mask, attacker, &own.advantage);
        let mut worse = self.burden_holds(mask, attacker, &own.disadvantage);
        if manner.has_edge {
            better |= self.holds(mask, &attack.edge[0]);
            worse |= self.holds(mask, &attack.edge[1]);
        }
        for target in side {
            let theirs = &target.creature().burdens;
            let marked = self[target.aimed()] & self.has_any(target, &theirs.marking);
            if marked.any() {
                better |= self.burden_holds(marked, target, &theirs.exposed);
                worse |= self.burden_holds(marked, target, &theirs.guarded);
                armor_class += self.burden(marked, target, &theirs.armor_class);
                helpless |= marked & self.has_any(target, &theirs.helpless) & Mask::when(!attack.ranged);
            }
        }
        note!(self, better ^ worse, Event::Edge { advantage: better.first(), dice: dice.map(Lanes::first) });
        let die = dice[0].replace(better & !worse, dice[0].max(dice[1])).replace(worse & !better, dice[0].min(dice[1]));
        (die, armor_class, helpless)
    }

    /// Each target saves alone, and is marked `saved` where it does. Gives the lanes in which one fails.
    pub(super) fn force_saves(
        &mut self,
        mask: Mask<S>,
        deed: Deed,
        save: Save,
        dc: Lanes<S>,
        hand: &mut Hand<S>,
        fight: &Fight<S>,
    ) -> Mask<S> {
        let Deed { attacker, side, manner, .. } = deed;
        let test = Test { kinds: fight.encounter.kinds(), against: Some(attacker), ..Test::save(save) };
        let (mut bonus, mut die, mut failed) = (Lanes::zero(), Lanes::zero(), Mask::none());
        self.face(Mask::every(), attacker);
        // Where no lane has two targets, one die serves them all.
        if !manner.is_crowded {
            for target in side {
                let saving = mask & self[target.aimed()];
                bonus = bonus.replace(saving, self.value(saving, &target.creature().saves[save as usize]));
            }
            // The first release gave a save a word of its own, and digests depend on that.
            if matches!(manner.reach, Reach::First | Reach::Random) {
                die = self.dice.die(mask, &mut Hand::empty(), 20);
            } else {
                die = self.dice.die(mask, hand, 20);
            }
        }
        for target in side {
            let (saving, mut saved) = (mask & self[target.aimed()], Mask::none());
            if saving.any() {
                if manner.is_crowded {
                    bonus = self.value(saving, &target.creature().saves[save as usize]);
                    die = self.dice.die(saving, &mut Hand::empty(), 20);
                }
                let roll = self.test(saving, target, &test, [die, bonus, dc]);
                saved = saving & roll.succeeds();
                if let Some(fell_short) = target.tracker().fell_short {
                    self[fell_short] = roll.target - roll.bonus - roll.rolled;
                }
            }
            self[target.saved()] = saved;
            self[target.aimed()] = saving & (!saved | Mask::when(manner.half));
            failed |= saving & !saved;
        }
        failed
    }
}
