//! The monsters' turn: every attack of every monster picks its own victim among those standing.

use super::Fight;
use super::ledger::Exchange;
use super::scale::Scale;
use crate::dials::Save;
use crate::dice::Hand;
use crate::lanes::{Isa, Lanes, Mask, Number, simd};
use crate::plan::{Attack, RollKind};
use crate::rules::points::Spender;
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
                    for swing in 0..attack.most {
                        let swinging = acting & count.above(swing) & fight.standing.positive();
                        if !swinging.any() {
                            break;
                        }
                        self.monster_attacks(swinging, &attacker, attack, fight);
                    }
                }
            }
        }
    }

    #[simd]
    fn monster_attacks(&mut self, mask: Mask<S>, attacker: &Attacker, attack: &Attack, fight: &mut Fight<S>) {
        let (plan, hand) = (self.plan, &mut self.dice.hand(mask));
        let group = fight.foes.packs[attacker.pack].group;
        self.draw_victim(mask, fight.standing, hand);
        let bonus_or_dc = self.value(mask, &attack.bonus_or_dc);
        let (hit, critical) = match attack.save {
            None => self.monster_hits(mask, attacker, bonus_or_dc, hand, fight),
            Some(save) => {
                (mask & !self.victim_saves(bonus_or_dc.apart(), (attacker.name, group.kind), save), Mask::none())
            }
        };
        let landed = if attack.half { mask } else { hit };
        if !landed.any() {
            return;
        }
        let rolled = self.value_with(landed, &attack.damage, hand, critical.any().then_some(critical));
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
        let (rolled, halved) = (rolled.max(1), attack.half.then_some(!hit));
        let mut exchange =
            Exchange { hit, removed: Lanes::zero(), monster_slain: Mask::none(), member_felled: Mask::none() };
        for member in &plan.members {
            let struck = landed & self[member.is_victim];
            if struck.any() {
                let scale = Scale::of(halved, [group.is_mega, member.is_mega], plan.dials.body.mega_damage);
                let damage = if let Some(scale) = &scale { scale.apply(rolled.apart()).apart() } else { rolled };
                exchange.removed += self.hurt(struck, member, damage);
                exchange.member_felled |= struck & !self.standing(member);
            }
        }
        fight.standing = fight.standing.down(exchange.member_felled);
        fight.foes.packs[attacker.pack].ledger.record(group, exchange, |index| self[plan.members[index].is_victim]);
    }

    /// Marks one of the standing members.
    #[inline(always)]
    fn draw_victim(&mut self, mask: Mask<S>, standing: Lanes<S>, hand: &mut Hand<S>) {
        let members = &self.plan.members;
        let mut to_pass = self.dice.below(mask, hand, standing, members.len()).replace(!mask, -1);
        for member in members {
            let standing = self.standing(member);
            self[member.is_victim] = standing & to_pass.equals(0);
            to_pass = to_pass.down(standing);
        }
    }

    /// Gives the hits, and the criticals among them. A monster with a pool spends its points on misses.
    #[inline(always)]
    fn monster_hits(
        &mut self,
        mask: Mask<S>,
        attacker: &Attacker,
        bonus: Lanes<S>,
        hand: &mut Hand<S>,
        fight: &mut Fight<S>,
    ) -> (Mask<S>, Mask<S>) {
        let (plan, mut armor_class) = (self.plan, Lanes::zero());
        for member in &plan.members {
            let attacked = self[member.is_victim];
            armor_class = armor_class.replace(attacked, self.value(attacked, &member.armor_class));
        }
        let mut roll =
            Roll { kind: RollKind::Attack, rolled: self.dice.die(mask, hand, 20), bonus, target: armor_class };
        note!(self, mask, {
            let victim = plan.members.iter().find(|member| self[member.is_victim].first());
            d20_event(
                attacker.name,
                "attack",
                victim.map(|member| member.name.as_str()),
                &roll,
                &[("sheet", bonus.first())],
            )
        });
        if let Some(points) = fight.foes.packs[attacker.pack].points.get_mut(attacker.from_last) {
            std::hint::cold_path();
            *points -= self.spend_points(mask, Spender::Monster(attacker.name), *points, &mut roll, None);
        }
        note!(self, mask, verdict(attacker.name, &roll));
        (mask & roll.succeeds(), self.critical(mask, &roll))
    }

    #[simd]
    #[inline(never)]
    fn victim_saves(&mut self, dc: Lanes<S>, foe: (&str, usize), save: Save) -> Mask<S> {
        let (test, mut saved) = (Test { foe: Some(foe), ..Test::save(save) }, Mask::none());
        for member in &self.plan.members {
            let saving = self[member.is_victim];
            if saving.any() {
                saved |= self.passes(saving, member, &test, (&member.saves[save as usize], dc), &mut Hand::empty());
            }
        }
        saved
    }
}
