//! What a creature does in its turn. Members and monsters share all of it.

use indexmap::IndexMap;

use super::choices::{Aim, Occasion, Save, Side};
use super::declaration::Fallback::{Required, Unset};
use super::declaration::*;
use super::limits::*;
use super::names::{Formula, Scope};
use super::setting::{FromSetting, Setting};
use super::units::Chance;

/// A defense against this holds against all weapon damage.
pub const WEAPON: &str = "weapon";
/// A defense against this holds against weapon damage, unless the weapon is magic.
pub const ORDINARY: &str = "ordinary";
/// The types that a weapon's damage may have.
const PHYSICAL: [&str; 3] = ["bludgeoning", "piercing", "slashing"];

/// How many creatures an attack is aimed at.
#[derive(Clone, Debug, PartialEq)]
pub enum Targets {
    All,
    Count(Formula),
}

/// What an action's uses are counted over.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Span {
    Fight,
    Day,
    Expedition,
}

pub(super) fn damage_type() -> Kind {
    Kind::Name(Names::DamageType).or_none()
}

pub(super) fn targets(scope: Scope) -> Kind {
    word("all").or(formula(scope, 0, MONSTERS_IN_A_FIGHT))
}

section! {
    /// An attack roll with `bonus`, or else a `save` against a `dc`, or else `always_hits`.
    pub struct Attack {
        /// Added to the d20 of the attack.
        bonus: Formula = "0", bonus(Scope::Attacker), OURS;
        /// Damage of a hit or a failed save, at least 1. It may be left out where something else happens.
        damage: Option<Formula> = Unset, points(Scope::Attacker), OURS;
        /// How many times it is made in a turn.
        count: Formula = "1", formula(Scope::Attacker, 0, ATTACKS), OURS;
        /// More damage with the same blow.
        extra: Vec<Extra> = "[]", list(Extra::kind(), 0, EXTRAS), ADDED;
        /// Whether it lands with no roll.
        always_hits: bool = "false", Kind::Switch, ADDED;
        /// Whom it is aimed at. Without this it follows its creature's `target`, or goes to the weakest ally.
        target: Option<Aim> = "none", Aim::kind().or_none(), ADDED;
        /// How many different creatures it is aimed at.
        targets: Targets = "1", targets(Scope::Attacker), ADDED;
        /// A condition that its target must have. If nobody has, it is not made.
        against: Option<String> = "none", Kind::Name(Names::Condition).or_none(), ADDED;
        /// Whether it can reach the back rank.
        ranged: bool = "false", Kind::Switch, ADDED;
        /// What follows a hit or a failed save, if the target still stands.
        on_hit: Option<OnHit> = "none", OnHit::kind().or_else_none(), ADDED;
        ..edge: Edge,
        ..strike: Strike
    }

    /// What bears on the d20 of an attack roll.
    pub struct Edge {
        /// Whether the attack rolls two d20 and keeps the better.
        advantage: Formula = "false", condition(Scope::Attacker), ADDED;
        /// Whether it keeps the worse of two. With advantage as well, it rolls one.
        disadvantage: Formula = "false", condition(Scope::Attacker), ADDED;
        /// The lowest natural roll that always hits and is a critical.
        critical: i32 = "20", whole(1, 20), ADDED;
    }

    /// What an attack and its `on_hit` have in common.
    pub struct Strike {
        /// The save that the target rolls, in place of an attack roll.
        save: Option<Save> = Unset, Save::kind(), OURS;
        /// What that save must reach.
        dc: Option<Formula> = Unset, bonus(Scope::Attacker), OURS;
        /// Whether a successful save still takes half.
        half: bool = "false", Kind::Switch, OURS;
        /// The type of its `damage`: any name.
        r#type: Option<String> = "none", damage_type(), ADDED;
        /// The condition that a hit or a failed save gives, after the damage.
        condition: Option<String> = "none", Kind::Name(Names::Condition).or_none(), ADDED;
        /// Turns of the bearer's that the condition lasts. With none, it lasts for the fight.
        rounds: Option<Formula> = "none", formula(Scope::Attacker, 1, ROUNDS).or_none(), ADDED;
        /// Whether the bearer repeats the save as each of its turns closes, to end the condition.
        save_ends: bool = "false", Kind::Switch, ADDED;
        /// What a target that fails the save badly gets as well.
        worse: Option<Worse> = "none", Worse::kind().or_else_none(), ADDED;
    }

    pub struct Worse {
        /// The save must fall short of the DC by this much or more.
        by: i32 = "5", whole(1, BONUS), ADDED;
        /// The condition that such a failure gives. No save ends it.
        condition: String = Required, Kind::Name(Names::Condition), ADDED;
        /// Turns of the bearer's that it lasts. With none, it lasts for the fight.
        rounds: Option<Formula> = "none", formula(Scope::Attacker, 1, ROUNDS).or_none(), ADDED;
    }

    pub struct Extra {
        /// Damage that comes with the blow, at least 0.
        damage: Formula = Required, points(Scope::Attacker), ADDED;
        /// Its type: any name.
        r#type: Option<String> = "none", damage_type(), ADDED;
    }

    /// With no `save`, it always lands.
    pub struct OnHit {
        /// Damage that follows, at least 1. A critical does not double it.
        damage: Option<Formula> = Unset, points(Scope::Attacker), ADDED;
        ..strike: Strike
    }

    pub struct Action {
        /// When it comes: in the creature's turn, after a turn in which it felled a foe, or once it has fallen.
        at: Occasion = "turn", Occasion::kind(), ADDED;
        /// Whether to take it.
        when: Formula = "true", condition(Scope::Attacker), ADDED;
        /// How often it can be taken. A monster's uses are always for one fight.
        uses: Option<Uses> = "none", Uses::kind().or_else_none(), ADDED;
        /// Once used, the chance that it is ready again as a turn starts. 5 or 6 on a d6 is `"33.33%"`.
        recharge: Option<Chance> = "none", Kind::Chance.or_none(), ADDED;
        /// Whether the creature still has its turn afterward.
        free: bool = "false", Kind::Switch, ADDED;
        /// Among whom it chooses. On allies, which include the creature, and on itself it always lands.
        side: Side = "foes", Side::kind(), ADDED;
        /// Hit points that each target regains, by a roll of its own.
        heal: Option<Formula> = Unset, points(Scope::Attacker), ADDED;
        /// What is added, once, to each of these counters of the member who acts.
        counters: IndexMap<String, Formula> = "{}", map(Names::Counter, points(Scope::Attacker), ENTRIES), ADDED;
        ..attack: Attack
    }

    /// It has one of the three.
    pub struct Uses {
        /// Uses in each fight.
        fight: Option<i32> = Unset, whole(0, BLOOD), ADDED;
        /// Uses in each day.
        day: Option<i32> = Unset, whole(0, BLOOD), ADDED;
        /// Uses in the whole expedition.
        expedition: Option<i32> = Unset, whole(0, BLOOD), ADDED;
    }
}

impl Attack {
    /// Whether, aimed at a foe, it rolls a d20 against armor class.
    pub fn is_rolled(&self) -> bool {
        self.strike.save.is_none() && !self.always_hits
    }

    /// Every name by which a defense knows the main part of this blow. Another part has only its own `type`.
    pub fn damage_types(&self, is_magic: bool) -> Vec<&str> {
        let own = self.strike.r#type.as_deref();
        let is_weapon = self.is_rolled() && own.is_none_or(|own| PHYSICAL.contains(&own));
        [own, is_weapon.then_some(WEAPON), (is_weapon && !is_magic).then_some(ORDINARY)].into_iter().flatten().collect()
    }

    /// Its own, and then that of its `on_hit`.
    pub fn strikes(&self) -> impl Iterator<Item = &Strike> {
        [&self.strike].into_iter().chain(self.on_hit.as_ref().map(|on_hit| &on_hit.strike))
    }
}

impl Strike {
    /// Its own, and then that of its `worse`.
    pub fn conditions(&self) -> impl Iterator<Item = &str> {
        self.condition.iter().chain(self.worse.as_ref().map(|worse| &worse.condition)).map(String::as_str)
    }
}

impl Uses {
    /// The limits that are written. A scenario that has been resolved has exactly one.
    pub fn limits(&self) -> impl Iterator<Item = (Span, i32)> {
        let all = [(Span::Fight, self.fight), (Span::Day, self.day), (Span::Expedition, self.expedition)];
        all.into_iter().filter_map(|(span, count)| Some((span, count?)))
    }
}

impl FromSetting for Targets {
    fn from_setting(setting: &Setting) -> Targets {
        match setting {
            Setting::Text(_) => Targets::All,
            _ => Targets::Count(Formula::from_setting(setting)),
        }
    }
}
