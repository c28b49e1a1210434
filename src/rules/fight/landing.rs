//! Whether an attack lands: the attack roll, or its targets' saves.

use super::course::{Fight, THEM, US};
use crate::dials::Save;
use crate::dice::Hand;
use crate::lanes::{Isa, Lanes, Mask, Number, on_lanes};
use crate::plan::{Reach, RollKind, mark};
use crate::rules::blow::Deed;
use crate::rules::d20::Test;
use crate::rules::rolls::Roll;
use crate::state::{Event, Play, Side, note};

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
        let has_edges = deed.manner.has_edge || deed.field.has_edges;
        let (mut armor_class, mut marks) = (Lanes::zero(), Lanes::zero());
        for target in deed.side {
            let aimed = self[target.aimed()];
            armor_class = armor_class.union(self.value(aimed, &target.creature().armor_class).only(aimed));
            if has_edges {
                for (has, bits) in &target.tracker().marks {
                    marks = marks.union(Lanes::splat(*bits).only(aimed & self[*has]));
                }
            }
        }
        let (mut die, mut helpless) = (self.dice.die(mask, hand, 20), Mask::none());
        if has_edges {
            if deed.field.weighs_foes {
                (armor_class, marks) = self.weigh_target(deed.side, armor_class, marks);
            }
            let dice = [die, self.dice.die(mask, hand, 20)];
            die = self.weigh_edges(mask, deed, dice, marks);
            helpless = marks.has(mark::HELPLESS) & Mask::when(!deed.attack.ranged);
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

    /// Adds what the formulas of the target's conditions make of its armor class and its marks.
    #[rare]
    fn weigh_target(&mut self, side: Side, mut armor_class: Lanes<S>, mut marks: Lanes<S>) -> (Lanes<S>, Lanes<S>) {
        for target in side {
            let theirs = &target.creature().burdens;
            let marked = self[target.aimed()] & self.has_any(target, &theirs.marking);
            if marked.any() {
                marks = marks.union(self.burden_holds(marked, target, &theirs.exposed).times(mark::EXPOSED));
                marks = marks.union(self.burden_holds(marked, target, &theirs.guarded).times(mark::GUARDED));
                armor_class += self.burden(marked, target, &theirs.armor_class);
            }
        }
        (armor_class, marks)
    }

    /// Advantage keeps the better of two dice and disadvantage the worse, and any of each cancel.
    fn weigh_edges(&mut self, mask: Mask<S>, deed: Deed, dice: [Lanes<S>; 2], marks: Lanes<S>) -> Lanes<S> {
        let Deed { attacker, attack, manner, .. } = deed;
        let own = &attacker.creature().burdens;
        let mut better = self.burden_holds(mask, attacker, &own.advantage) | marks.has(mark::EXPOSED);
        let mut worse = self.burden_holds(mask, attacker, &own.disadvantage) | marks.has(mark::GUARDED);
        if manner.has_edge {
            better |= self.holds(mask, &attack.edge[0]);
            worse |= self.holds(mask, &attack.edge[1]);
        }
        note!(self, better ^ worse, Event::Edge { advantage: better.first(), dice: dice.map(Lanes::first) });
        dice[0].replace(better & !worse, dice[0].max(dice[1])).replace(worse & !better, dice[0].min(dice[1]))
    }

    /// Gives the lanes in which a target fails its save.
    pub(super) fn force_saves(
        &mut self,
        mask: Mask<S>,
        deed: Deed,
        save: Save,
        dc: Lanes<S>,
        hand: &mut Hand<S>,
        fight: &Fight<S>,
    ) -> Mask<S> {
        let Deed { side, manner, .. } = deed;
        if manner.is_crowded {
            return self.save_one_by_one(mask, deed, save, dc, None, fight);
        }
        // No lane has two targets, so one die serves them all. With nothing to spend or tell, so does one test.
        let is_bare = fight.encounter.has_bare_saves[if matches!(side, Side::Party(_)) { US } else { THEM }];
        let (is_one_test, mut bonus) = (is_bare && !S::IS_WATCHED, Lanes::zero());
        for target in side {
            let saving = mask & self[target.aimed()];
            let mut own = self.value(saving, &target.creature().saves[save as usize]);
            if is_one_test {
                own += self.added_to(saving, target, &Test::save(save));
            }
            bonus = bonus.union(own.only(saving));
        }
        // The first release gave a save a word of its own, and digests depend on that.
        let die = match manner.reach {
            Reach::First | Reach::Random => self.dice.die(mask, &mut Hand::empty(), 20),
            _ => self.dice.die(mask, hand, 20),
        };
        if !is_one_test {
            return self.save_one_by_one(mask, deed, save, dc, Some([die, bonus]), fight);
        }
        let saved = Roll::of(RollKind::Save, [die, bonus, dc]).succeeds();
        if manner.half {
            for target in side {
                self[target.saved()] = saved;
            }
        }
        mask & !saved
    }

    /// Each is marked `saved` where it does. Unless a die and a bonus are `given`, each has its own.
    #[step]
    fn save_one_by_one(
        &mut self,
        mask: Mask<S>,
        Deed { attacker, attack, side, manner, .. }: Deed,
        save: Save,
        dc: Lanes<S>,
        given: Option<[Lanes<S>; 2]>,
        fight: &Fight<S>,
    ) -> Mask<S> {
        let test = Test { kinds: fight.encounter.kinds(), against: Some(attacker), ..Test::save(save) };
        let mut failed = Mask::none();
        for target in side {
            let (saving, mut saved) = (mask & self[target.aimed()], Mask::none());
            if saving.any() {
                let [die, bonus] = given.unwrap_or_else(|| {
                    let bonus = self.value(saving, &target.creature().saves[save as usize]);
                    [self.dice.die(saving, &mut Hand::empty(), 20), bonus]
                });
                let test = Test { has_advantage: target.creature().has_advantage_against(attack), ..test };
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
