//! What a condition does to its bearer.

use super::attacks::damage_type;
use super::declaration::Module::{Body, Meals};
use super::declaration::*;
use super::limits::*;
use super::names::{Formula, Scope};
use super::tables::TABLED;

/// The conditions that the rules of meals and of the body give, each with its module. They cannot be dropped.
pub const RULED_CONDITIONS: [(&str, Module); 5] =
    [("fatigued", Meals), ("exhausted", Meals), ("sickened", Meals), ("obese", Body), ("nauseated", Meals)];

/// The rows that the first release had. A resolved file writes the others only once they are changed.
pub const FIRST_CONDITIONS: [&str; 4] = ["fatigued", "exhausted", "sickened", "obese"];

section! {
    /// Of the keys before `rolls`, none affects a monster.
    pub struct Condition {
        /// Added to STR.
        str: i32 = TABLED, signed(SCORE), always(Meals);
        /// Added to DEX.
        dex: i32 = TABLED, signed(SCORE), always(Meals);
        /// Added to CON.
        con: i32 = TABLED, signed(SCORE), always(Meals);
        /// Added to INT.
        int: i32 = TABLED, signed(SCORE), always(Meals);
        /// Added to WIS.
        wis: i32 = TABLED, signed(SCORE), always(Meals);
        /// Added to CHA.
        cha: i32 = TABLED, signed(SCORE), always(Meals);
        /// Added to speed.
        speed: i32 = TABLED, signed(SCORE), always(Body);
        /// Added to maximum SDC, before `body.sdc_scale`.
        sdc: i32 = TABLED, signed(BLOOD), text(Body);
        /// Added to d20 rolls.
        rolls: i32 = TABLED, signed(BONUS), always(Meals);
        /// Added to the main damage of every attack and action.
        damage: i32 = TABLED, signed(BONUS), always(Meals);
        /// Whether its bearer can act. A member who cannot is not able.
        acts: bool = "true", Kind::Switch, ADDED;
        /// Added to its bearer's attack rolls.
        attack: Formula = "0", bonus(Scope::Attacker), ADDED;
        /// Added to its bearer's saves.
        saves: Formula = "0", bonus(Scope::Attacker), ADDED;
        /// Added to its bearer's armor class.
        armor_class: Formula = "0", bonus(Scope::Attacker), ADDED;
        /// Whether its bearer's attack rolls have advantage.
        advantage: Formula = "false", condition(Scope::Attacker), ADDED;
        /// Whether they have disadvantage.
        disadvantage: Formula = "false", condition(Scope::Attacker), ADDED;
        /// Whether attack rolls against its bearer have advantage.
        exposed: Formula = "false", condition(Scope::Attacker), ADDED;
        /// Whether they have disadvantage.
        guarded: Formula = "false", condition(Scope::Attacker), ADDED;
        /// Whether an attack roll that hits its bearer, and is not `ranged`, is a critical.
        helpless: bool = "false", Kind::Switch, ADDED;
        /// Damage as its bearer's turn starts, at least 0.
        ongoing: Formula = "0", points(Scope::Attacker), ADDED;
        /// The type of that damage: any name.
        ongoing_type: Option<String> = "none", damage_type(), ADDED;
        /// Whether it ends when its bearer loses hit points.
        wakes: bool = "false", Kind::Switch, ADDED;
        /// Whether its bearer can regain hit points in a fight.
        heals: bool = "true", Kind::Switch, ADDED;
        /// Whether it belongs to whoever gave it: it ends when they fall, and only their own `against` finds it.
        grip: bool = "false", Kind::Switch, ADDED;
        /// Other names by which `immune` and `save_advantage` know it, such as `poisoned` or `disease`.
        counts_as: Vec<String> = "[]", list(Kind::Name(Names::Immunity), 0, ENTRIES), ADDED;
    }
}

by_ability!(Condition::score -> i32);

impl Condition {
    /// Each of its formulas, with its key.
    pub fn formulas(&self) -> [(&'static str, &Formula); 8] {
        [
            ("attack", &self.attack),
            ("saves", &self.saves),
            ("armor_class", &self.armor_class),
            ("advantage", &self.advantage),
            ("disadvantage", &self.disadvantage),
            ("exposed", &self.exposed),
            ("guarded", &self.guarded),
            ("ongoing", &self.ongoing),
        ]
    }
}
