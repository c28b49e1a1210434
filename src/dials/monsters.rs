//! Monsters, encounters and the rules of a fight.

use indexmap::IndexMap;

use super::choices::{Initiative, Save};
use super::declaration::Fallback::{Derived, Required, Unset};
use super::declaration::Module::{Body, Pools};
use super::declaration::*;
use super::limits::*;
use super::names::{Formula, Scope};
use super::setting::Setting;
use super::units::{Chance, Size};

section! {
    pub struct Fight {
        /// Which side goes first. `roll` sets d20 + the party's best DEX modifier against the monsters' roll.
        initiative: Initiative = "roll", Initiative::kind(), OURS;
        /// Whether a natural 20 rolls the damage dice twice.
        critical: bool = "true", Kind::Switch, OURS;
        /// Rounds after which a fight is a stalemate.
        max_rounds: i32 = "50", whole(1, ROUNDS), OURS;
        /// The chance that a member at 0 Blood gets up with 1, unless the fight was lost or fled.
        recover_chance: Chance = "0.6", Kind::Chance, OURS;
        /// What a night heals when `[tint]` is off.
        natural_healing: Formula = "1", points(Scope::Member), OURS;
    }

    pub struct Monster {
        /// Hit points, rolled for each monster and at least 1.
        hp: Formula = Required, formula(Scope::Dice, 0, BLOOD), OURS;
        /// What a member's attack roll must reach.
        armor_class: Formula = Required, bonus(Scope::Party), OURS;
        /// All that it does in a turn; `[]` for nothing.
        attacks: Vec<Attack> = Required, list(Attack::kind(), 0, ATTACKS), OURS;
        /// Its worth on the `hd` basis, and its pool's first limit on the `hd` and `hits` bases.
        hit_dice: i32 = "1", whole(1, HIT_DIE), text(Pools);
        /// Sides of its hit die, for the multiplier of its own pool.
        hit_die: i32 = "8", whole(1, HIT_DIE), text(Pools);
        /// Added to the monsters' initiative roll; the best in the fight counts.
        initiative: Formula = "0", bonus(Scope::Party), OURS;
        /// Speed in points, or in feet. A party must be faster to flee without a parting turn.
        speed: i32 = "12", Kind::Speed(Box::new(whole(0, SCORE))), OURS;
        /// Its size, which decides only whether it deals mega-damage.
        size: Size = "10", Kind::Size, text(Body);
        /// Its kind when `pools.taxonomy` is `family`.
        family: String = Derived("its name", |around| Setting::Text(around.name.to_owned())), Kind::Text, text(Pools);
        /// Its kind when `pools.taxonomy` is `type`.
        r#type: String = Derived("its family", |around| around.siblings["family"].clone()), Kind::Text, text(Pools);
        /// Whether it has a pool when `pools.monsters` is `heroes`.
        hero: bool = "false", Kind::Switch, text(Pools);
        /// Its starting rank against the party, if it has a pool.
        pool: i32 = "0", whole(0, POOL_RANK), text(Pools);
        /// The food that each one slain in a won fight yields.
        meat: Option<String> = "none", Kind::Name(Names::Food).or_none(), OURS;
    }

    /// An attack roll with `bonus`, or else a `save` against a `dc`; those two come together.
    pub struct Attack {
        /// Added to the d20 of the attack.
        bonus: Formula = "0", bonus(Scope::Attacker), OURS;
        /// Damage of a hit or a failed save, at least 1.
        damage: Formula = Required, points(Scope::Attacker), OURS;
        /// How many times it is made in a turn.
        count: Formula = "1", formula(Scope::Attacker, 0, ATTACKS), OURS;
        /// The save that the target rolls, in place of an attack roll.
        save: Option<Save> = Unset, Save::kind(), OURS;
        /// What that save must reach.
        dc: Option<Formula> = Unset, bonus(Scope::Attacker), OURS;
        /// Whether a successful save still takes half.
        half: bool = "false", Kind::Switch, OURS;
    }

    pub struct Encounter {
        /// How many of each monster. The party attacks them in this order.
        monsters: IndexMap<String, Formula> =
            Required, map(Names::Monster, formula(Scope::Party, 0, MONSTERS_IN_A_FIGHT), MONSTERS_IN_A_FIGHT), OURS;
        /// Days on which it is certain to happen.
        on_days: Vec<u16> = "[]", list(whole(1, DAYS), 0, DAYS), OURS;
        /// How often it is the one drawn, against the other encounters' weights.
        weight: u32 = Derived("1, or 0 with `on_days`", usual_weight), whole(0, WEIGHTS), OURS;
    }
}

fn usual_weight(around: &Around) -> Setting {
    Setting::Whole((around.siblings["on_days"] == Setting::List(Vec::new())).into())
}
