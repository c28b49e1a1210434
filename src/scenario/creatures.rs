//! Members and monsters alike, and what each can do to whom.

use super::resolved::Scenario;
use crate::dials::{Action, Attack, Creature, Formula, RULED_CONDITIONS, Side, Strike};

/// A sheet of `[party]` or of `[monsters]`.
pub struct Fighter<'a> {
    pub name: &'a str,
    pub is_member: bool,
    pub has_magic_weapon: bool,
    pub creature: &'a Creature,
    attacks: Vec<Attack>,
}

/// An entry of `attacks`, or an action.
pub struct Deed<'a> {
    /// Its number or its name.
    key: String,
    pub attack: &'a Attack,
    pub action: Option<&'a Action>,
    pub by: &'a Fighter<'a>,
}

impl Scenario {
    pub(super) fn fighters(&self) -> Vec<Fighter<'_>> {
        let members = self.party.iter().map(|(name, member)| Fighter {
            name,
            is_member: true,
            has_magic_weapon: member.magic_weapon,
            creature: &member.creature,
            attacks: member.routine(),
        });
        let monsters = self.monsters.iter().map(|(name, monster)| Fighter {
            name,
            is_member: false,
            has_magic_weapon: false,
            creature: &monster.creature,
            attacks: monster.attacks.clone(),
        });
        members.chain(monsters).collect()
    }

    /// Every condition that a rule, an effect, an attack or an action can give. Some may come twice.
    pub fn conditions_in_play(&self) -> Vec<String> {
        let ruled = RULED_CONDITIONS.into_iter().filter(|(_, module)| self.is_on(*module)).map(|(name, _)| name);
        let of_effects = self.effects().filter_map(|(_, effects)| effects.condition.as_deref());
        let fighters = self.fighters();
        let of_deeds = fighters.iter().flat_map(Fighter::deeds).flat_map(|deed| deed.conditions());
        let mut names: Vec<String> = ruled.chain(of_effects).map(str::to_owned).collect();
        names.extend(of_deeds.map(str::to_owned));
        names
    }

    /// A condition's own name, and those that it `counts_as`.
    pub fn names_of<'a>(&'a self, condition: &'a str) -> impl Iterator<Item = &'a str> {
        let others = self.conditions.get(condition).into_iter().flat_map(|it| &it.counts_as);
        [condition].into_iter().chain(others.map(String::as_str))
    }

    /// Whether a list such as `immune` has a condition, by any of its names.
    pub fn is_listed(&self, condition: &str, list: &[String]) -> bool {
        list.iter().any(|listed| self.names_of(condition).any(|name| name == listed))
    }
}

impl Fighter<'_> {
    pub fn keys(&self) -> [&str; 2] {
        [if self.is_member { "party" } else { "monsters" }, self.name]
    }

    /// Its attacks, and then its actions.
    pub fn deeds(&self) -> Vec<Deed<'_>> {
        let attacks = self.attacks.iter().enumerate().map(|(index, attack)| (index.to_string(), attack, None));
        let actions = self.creature.actions.iter().map(|(name, action)| (name.clone(), &action.attack, Some(action)));
        attacks.chain(actions).map(|(key, attack, action)| Deed { key, attack, action, by: self }).collect()
    }
}

impl<'a> Deed<'a> {
    /// Its path, and then these keys.
    pub fn keys<'b>(&'b self, within: &[&'b str]) -> Vec<&'b str> {
        let table = if self.action.is_some() { "actions" } else { "attacks" };
        [&self.by.keys()[..], &[table, &self.key], within].concat()
    }

    pub fn is_at_foes(&self) -> bool {
        self.action.is_none_or(|action| action.side == Side::Foes)
    }

    pub fn is_at_members(&self) -> bool {
        self.by.is_member != self.is_at_foes()
    }

    pub fn conditions(&self) -> Vec<&'a str> {
        self.attack.strikes().flat_map(Strike::conditions).collect()
    }

    /// Each part of its damage, with the names by which a defense knows that part.
    pub fn damage(&self) -> Vec<(&'a Formula, Vec<&'a str>)> {
        let attack = self.attack;
        let main = attack.damage.as_ref().map(|damage| (damage, attack.damage_types(self.by.has_magic_weapon)));
        let extras = attack.extra.iter().map(|extra| (&extra.damage, &extra.r#type));
        let after = attack.on_hit.iter().filter_map(|it| Some((it.damage.as_ref()?, &it.strike.r#type)));
        let others = extras.chain(after).map(|(damage, r#type)| (damage, Vec::from_iter(r#type.as_deref())));
        main.into_iter().chain(others).collect()
    }
}
