//! An attack in hand, and the damage roll of a hit.

use super::d20::modifiers;
use crate::dice::Hand;
use crate::lanes::{Apart, Isa, Lanes, Mask, Number, on_lanes};
use crate::plan::{Attack, Field, Manner, Part, Reach};
use crate::state::{Event, Play, Side, Who, note};

/// An attack as it is being made.
#[derive(Clone, Copy)]
pub struct Deed<'a> {
    pub attacker: Who<'a>,
    pub attack: &'a Attack,
    /// Those among whom it is aimed.
    pub side: Side<'a>,
    /// The attack's and the encounter's. They stand here so that plain ones can be known when the rules are compiled.
    pub manner: Manner,
    pub field: Field,
}

impl Apart for Deed<'_> {
    #[inline(always)]
    fn apart(&self) -> Self {
        Deed { attacker: self.attacker.apart(), ..*self }
    }
}

/// A hit whose damage is to be rolled.
#[on_lanes]
#[derive(Clone, Copy)]
pub struct Blow<'a, S: Isa> {
    pub deed: Deed<'a>,
    pub critical: Mask<S>,
}

#[on_lanes]
impl<S: Isa> Play<'_, S> {
    /// Its main part, which is at least 1. A critical rolls each dice term twice, but not the dice for a weapon's size.
    /// Neither those nor conditions add to an `on_hit`.
    pub(super) fn roll_damage(&mut self, mask: Mask<S>, blow: &Blow<S>, hand: &mut Hand<S>) -> Lanes<S> {
        let Deed { attacker, attack: Attack { damage: Part { formula, type_name, .. }, .. }, manner, .. } = blow.deed;
        if !manner.has_damage {
            return Lanes::zero();
        }
        let (mut size, mut conditions, critical) = (Lanes::zero(), Lanes::zero(), mask & blow.critical);
        if manner.reach != Reach::Rider {
            if let Some(dice) = &attacker.creature().weapon_size {
                size = self.value(mask, dice);
            }
            conditions = self.damage_penalty(mask, attacker);
        }
        let rolled = self.value_with(mask, formula, hand, critical.any().then_some(critical));
        note!(
            self,
            mask,
            Event::Damage {
                who: self.name(attacker),
                roll: self.rolled(formula, rolled.first()),
                critical: critical.first(),
                modifiers: modifiers(&[("size", size.first()), ("conditions", conditions.first())]),
                type_name: type_name.clone(),
            }
        );
        (rolled + size + conditions).max(1)
    }

    /// What it would deal if every die came up average.
    #[rare]
    pub(super) fn mean_damage(&mut self, mask: Mask<S>, blow: Blow<S>) -> Lanes<S> {
        let [plain, critical] = &blow.deed.attack.mean_damage;
        let mean = self.value(mask, plain).replace(blow.critical, self.value(mask, critical));
        (mean + self.damage_penalty(mask, blow.deed.attacker)).max(1)
    }

    fn damage_penalty(&mut self, mask: Mask<S>, who: Who) -> Lanes<S> {
        match who {
            Who::Member(member) => self[member.damage_penalty()],
            Who::Monster(_) if who.creature().burdens.damage.is_empty() => Lanes::zero(),
            Who::Monster(_) => self.burden(mask, who, &who.creature().burdens.damage),
        }
    }
}
