//! The party's turn: each able member in order attacks the first standing monster.

use super::Fight;
use super::ledger::Exchange;
use super::scale::Scale;
use crate::dials::{Save, Spend};
use crate::dice::Hand;
use crate::lanes::{Isa, Lanes, Mask, Number, simd};
use crate::plan::{Member, RollKind};
use crate::rules::rolls::{Roll, Test, d20_event, modifiers, verdict};
use crate::state::{Event, Play, note};

/// A member's hit, whose damage is to be rolled.
pub struct Blow<'a, S: Isa> {
    member: &'a Member,
    attack: usize,
    critical: Mask<S>,
}

impl<S: Isa> Blow<'_, S> {
    #[inline(always)]
    pub fn apart(&self) -> Self {
        Blow { critical: self.critical.apart(), ..*self }
    }
}

impl<S: Isa> Play<'_, S> {
    #[simd]
    pub(super) fn party_turn(&mut self, mask: Mask<S>, fight: &mut Fight<S>) {
        let plan = self.plan;
        for member in &plan.members {
            let mut acting = mask & self.able(member) & fight.foes.standing.positive();
            if !acting.any() {
                continue;
            }
            if !plan.house_rules.is_empty() {
                std::hint::cold_path();
                acting &= !self.house_rules_in_turn(acting.apart(), member) & self.able(member);
                fight.standing = self.standing_count();
            }
            for (attack, details) in member.attacks.iter().enumerate() {
                let count = self.value(acting, &details.count);
                for swing in 0..details.most {
                    let swinging = acting & count.above(swing) & fight.foes.standing.positive();
                    if !swinging.any() {
                        break;
                    }
                    let front = fight.foes.front;
                    for pack in 0..fight.foes.packs.len() {
                        let striking = swinging & front.equals(pack as i32);
                        if striking.any() {
                            self.strike(striking, (member, attack), pack, fight);
                        }
                    }
                }
            }
        }
    }

    #[simd]
    fn strike(&mut self, mask: Mask<S>, (member, attack): (&Member, usize), at: usize, fight: &mut Fight<S>) {
        let (dials, details, pack) = (&self.plan.dials, &member.attacks[attack], &fight.foes.packs[at]);
        let (group, hand) = (pack.group, &mut self.dice.hand(mask));
        let name = if self.is_watched(mask) { pack.first_name() } else { String::new() };
        let bonus_or_dc = self.value(mask, &details.bonus_or_dc);
        let (hit, critical) = match details.save {
            None => {
                let test = Test {
                    kind: RollKind::Attack,
                    foe: Some((&name, group.kind)),
                    ..Test::check("attack", member.attack_ability)
                };
                let armor_class = self.value(mask, &group.armor_class);
                let roll = self.roll_d20(mask, member, &test, [bonus_or_dc, armor_class], hand);
                (mask & roll.succeeds(), self.critical(mask, &roll))
            }
            Some(save) => {
                (mask & !self.monster_saves(mask.apart(), (&name, member), save, bonus_or_dc.apart()), Mask::none())
            }
        };
        let landed = if details.half { mask } else { hit };
        if !landed.any() {
            return;
        }

        let foes = &mut fight.foes;
        let blow = Blow { member, attack, critical };
        let scale = Scale::of(details.half.then_some(!hit), [member.is_mega, group.is_mega], dials.body.mega_damage);
        let to_kill = if let Some(scale) = &scale { scale.least_to_kill(foes.hp.apart()).apart() } else { foes.hp };
        let rolled = self.deal_damage(landed, &blow, group.kind, to_kill, hand);
        let damage = if let Some(scale) = &scale { scale.apply(rolled.apart()).apart() } else { rolled };
        let removed = damage.min(foes.hp).only(landed);
        foes.hp -= removed;
        note!(self, landed, Event::Wounds { monster: name.clone(), damage: damage.first(), hp: foes.hp.first() });
        let slain = landed & foes.hp.equals(0);
        let exchange = Exchange { hit, removed, monster_slain: slain, member_felled: Mask::none() };
        foes.packs[at].ledger.record(group, exchange, |index| Mask::when(index == member.index));
        foes.packs[at].standing = foes.packs[at].standing.down(slain);
        foes.standing = foes.standing.down(slain);
        let party = self.party;
        self[party.foes] = foes.standing;
        self.step_up(slain, foes);
    }

    #[inline(always)]
    pub(super) fn critical(&self, mask: Mask<S>, roll: &Roll<S>) -> Mask<S> {
        if self.plan.dials.fight.critical { mask & roll.natural(20) } else { Mask::none() }
    }

    /// A monster has no sheet, so it saves with a plain d20.
    #[simd]
    #[inline(never)]
    fn monster_saves(
        &mut self,
        mask: Mask<S>,
        (monster, member): (&str, &Member),
        save: Save,
        dc: Lanes<S>,
    ) -> Mask<S> {
        let rolled = self.dice.die(mask, &mut Hand::empty(), 20);
        let roll = Roll { kind: RollKind::Save, rolled, bonus: Lanes::zero(), target: dc };
        note!(self, mask, d20_event(monster, save.name(), Some(&member.name), &roll, &[]));
        note!(self, mask, verdict(monster, &roll));
        roll.succeeds()
    }

    /// Rolls damage, with whatever the member spends toward a kill.
    #[inline(always)]
    fn deal_damage(
        &mut self,
        mask: Mask<S>,
        blow: &Blow<S>,
        pool: usize,
        to_kill: Lanes<S>,
        hand: &mut Hand<S>,
    ) -> Lanes<S> {
        let (member, ability) = (blow.member, blow.member.attack_ability);
        let mut roll = Roll { kind: RollKind::Damage, rolled: Lanes::zero(), bonus: Lanes::zero(), target: to_kill };
        if self.color_to_spend(Spend::Before, ability).is_some() {
            std::hint::cold_path();
            let [plain, critical] = &member.mean_damage[blow.attack];
            let mean = self.value(mask, plain).replace(blow.critical, self.value(mask, critical));
            roll.bonus = self.spend_ahead(mask, member, ability, &roll, (mean + self[member.damage_penalty]).max(1));
        }
        roll.rolled = self.roll_damage(mask, blow, hand);
        self.spend_own_points(mask, member, pool, &mut roll, Some(blow));
        self.spend_after(mask, member, ability, &mut roll);
        roll.rolled + roll.bonus
    }

    /// A hit deals at least 1. A critical rolls each dice term twice, but not the dice for a weapon's size.
    #[inline(always)]
    pub(in crate::rules) fn roll_damage(&mut self, mask: Mask<S>, blow: &Blow<S>, hand: &mut Hand<S>) -> Lanes<S> {
        let (member, critical) = (blow.member, mask & blow.critical);
        let size = match &member.weapon_size {
            Some(dice) => self.value(mask, dice),
            None => Lanes::zero(),
        };
        let (formula, conditions) = (&member.attacks[blow.attack].damage, self[member.damage_penalty]);
        let rolled = self.value_with(mask, formula, hand, critical.any().then_some(critical));
        note!(
            self,
            mask,
            Event::Damage {
                who: member.name.clone(),
                roll: self.rolled(formula, rolled.first()),
                critical: critical.first(),
                modifiers: modifiers(&[("size", size.first()), ("conditions", conditions.first())]),
            }
        );
        (rolled + size + conditions).max(1)
    }
}
