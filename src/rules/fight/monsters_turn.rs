//! The monsters' turn: every attack of every monster picks its own victim among those standing.

use super::Fight;
use super::ledger::Exchange;
use super::scale::Scale;
use crate::dials::Save;
use crate::dice::Hand;
use crate::lanes::{Isa, Lanes, Mask, Number, simd};
use crate::plan::{Attack, RollKind};
use crate::rules::pools::Purse;
use crate::rules::rolls::{Roll, Test, d20_event, verdict};
use crate::state::{Event, Play, note};

/// One monster, by its pack and its place from the last. It has a name only while the journal watches.
struct Attacker<'a> {
    pack: usize,
    from_last: usize,
    name: &'a str,
}

impl<S: Isa> Play<'_, S> {
    #[simd]
    pub(super) fn monsters_turn(&mut self, mask: Mask<S>, fight: &mut Fight<S>) {
        for pack in 0..fight.foes.packs.len() {
            let (group, standing) = (fight.foes.packs[pack].group, fight.foes.packs[pack].standing.only(mask));
            for from_last in (0..standing.most()).rev() {
                let acting = standing.above(from_last);
                let name = if self.is_watched(acting) { fight.foes.packs[pack].name(from_last) } else { String::new() };
                let attacker = Attacker { pack, from_last: from_last as usize, name: &name };
                for attack in &group.attacks {
                    let count = self.value(acting, &attack.count);
                    for swing in 0..attack.count.program.range.high {
                        let targets = self.standing_count();
                        let swinging = acting & count.above(swing) & targets.positive();
                        if !swinging.any() {
                            break;
                        }
                        self.monster_attacks(swinging, &attacker, attack, targets, fight);
                    }
                }
            }
        }
    }

    #[simd]
    fn monster_attacks(
        &mut self,
        mask: Mask<S>,
        attacker: &Attacker,
        attack: &Attack,
        targets: Lanes<S>,
        fight: &mut Fight<S>,
    ) {
        let (plan, hand) = (self.plan, &mut Hand::empty());
        let group = fight.foes.packs[attacker.pack].group;
        let victim = self.draw_victim(mask, targets, hand);
        let bonus_or_dc = self.value(mask, &attack.bonus_or_dc);
        let (hit, critical) = match attack.save {
            None => self.monster_hits(mask, attacker, [victim, bonus_or_dc], hand, fight),
            Some(save) => (
                mask & !self.victim_saves(mask, (attacker.name, group.kind), save, [victim, bonus_or_dc]),
                Mask::none(),
            ),
        };
        let landed = if attack.half { mask } else { hit };
        if !landed.any() {
            return;
        }
        let rolled = self.value_with(landed, &attack.damage, hand, critical.any().then_some(&critical));
        note!(
            self,
            landed,
            Event::Damage {
                who: attacker.name.to_owned(),
                roll: self.rolled(&attack.damage, rolled.first()),
                critical: critical.first(),
                modifiers: Vec::new(),
            }
        );
        for member in &plan.members {
            let struck = landed & victim.equals(member.index as i32);
            if struck.any() {
                let mut scale = Scale::between(group.is_mega, member.is_mega, plan.dials.body.mega_damage);
                scale.halved = attack.half.then_some(!hit);
                let removed = self.hurt(struck, member, scale.apply(rolled.max(1)));
                let member_felled = struck & !self.standing(member);
                let exchange = Exchange { hit: struck & hit, removed, monster_slain: Mask::none(), member_felled };
                fight.ledger.record((attacker.pack, group), member, exchange);
            }
        }
    }

    /// The place in the party of one of the standing members.
    #[inline(always)]
    fn draw_victim(&mut self, mask: Mask<S>, standing: Lanes<S>, hand: &mut Hand<S>) -> Lanes<S> {
        let members = &self.plan.members;
        let (mut to_pass, mut victim) = (self.dice.below(mask, hand, standing, members.len() as u16), Lanes::zero());
        for member in members {
            to_pass = to_pass.down(self.standing(member));
            victim = victim.up(to_pass.above(-1));
        }
        victim
    }

    /// Gives the hits, and the criticals among them. A monster with a pool spends its points on misses.
    #[inline(always)]
    fn monster_hits(
        &mut self,
        mask: Mask<S>,
        attacker: &Attacker,
        [victim, bonus]: [Lanes<S>; 2],
        hand: &mut Hand<S>,
        fight: &mut Fight<S>,
    ) -> (Mask<S>, Mask<S>) {
        let (plan, mut armor_class) = (self.plan, Lanes::zero());
        for member in &plan.members {
            let attacked = mask & victim.equals(member.index as i32);
            armor_class = armor_class.replace(attacked, self.value(attacked, &member.armor_class));
        }
        let mut roll =
            Roll { kind: RollKind::Attack, rolled: self.dice.die(mask, hand, 20), bonus, target: armor_class };
        note!(self, mask, {
            let victim = &plan.members[victim.first() as usize].name;
            d20_event(attacker.name, "attack", Some(victim), &roll, &[("sheet", bonus.first())])
        });
        if let Some(points) = fight.foes.packs[attacker.pack].points.get_mut(attacker.from_last) {
            let mut purse = Purse { who: attacker.name, member: None, for_this_kind: *points, general: Lanes::zero() };
            self.spend_points(mask, &mut purse, &mut roll, None);
            *points = purse.for_this_kind;
        }
        note!(self, mask, verdict(attacker.name, &roll));
        (mask & roll.succeeds(), mask & roll.natural(20) & Mask::when(plan.dials.fight.critical))
    }

    #[simd]
    fn victim_saves(&mut self, mask: Mask<S>, foe: (&str, usize), save: Save, [victim, dc]: [Lanes<S>; 2]) -> Mask<S> {
        let (test, mut saved) = (Test { foe: Some(foe), ..Test::save(save) }, Mask::none());
        for member in &self.plan.members {
            let saving = mask & victim.equals(member.index as i32);
            if saving.any() {
                saved |= self.passes(saving, member, &test, &member.saves[save as usize], dc);
            }
        }
        saved
    }
}
