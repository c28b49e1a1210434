//! Members, their tactics and what they carry.

use indexmap::IndexMap;

use super::attacks::{Attack, Edge, Strike, Targets, damage_type};
use super::choices::{Ability, Aim, Color, PowerSource, Save};
use super::creature::Creature;
use super::declaration::Fallback::Like;
use super::declaration::Module::{Body, Meals, Pools, Tint};
use super::declaration::*;
use super::limits::*;
use super::names::{Formula, Scope};
use super::setting::{FromSetting, Setting};
use super::units::{Chance, Hundredths, Price, Share, Size, Stock};

/// A member's `attacks`.
#[derive(Clone, Debug, PartialEq)]
pub enum Attacks {
    /// So many with the member's `attack` and `damage`.
    Count(Formula),
    List(Vec<Attack>),
}

fn score() -> Kind {
    formula(Scope::Dice, 0, SCORE)
}

section! {
    pub struct Member {
        /// How many such members there are.
        count: u32 = "1", whole(0, MEMBERS), OURS;
        /// Whether the member counts in the metrics and toward a wipe. A hireling or a mule does not.
        counts: bool = "true", Kind::Switch, ADDED;
        /// Strength. Dice are rolled once for each expedition, as for the other scores.
        str: Formula = "10", score(), OURS;
        /// Dexterity.
        dex: Formula = "10", score(), OURS;
        /// Constitution. A member dies when it reaches 0.
        con: Formula = "10", score(), OURS;
        /// Intelligence.
        int: Formula = "10", score(), OURS;
        /// Wisdom.
        wis: Formula = "10", score(), OURS;
        /// Charisma.
        cha: Formula = "10", score(), OURS;
        /// Speed in points. A point is 2.5 feet, so `"30 ft"` is 12.
        speed: Formula = "12", Kind::Speed(Box::new(score())), OURS;
        /// The member's row of the size table; a human is 10.
        size: Size = "10", Kind::Size, text(Body);
        /// Sides of the class's hit die. It sets the pool multiplier and nothing else.
        hit_die: i32 = "8", whole(1, HIT_DIE), text(Pools);
        /// Maximum Blood, rolled once and at least 1. It may be written `hp`.
        max_blood: Formula = Like("tint.blood"), formula(Scope::Start, 0, BLOOD), always(Tint);
        /// What a monster's attack roll must reach.
        armor_class: Formula = "10 + dex_mod", bonus(Scope::Member), OURS;
        /// The ability behind attack and damage rolls: it gives `attack_mod` and the color spent on them.
        attack_ability: Ability = "str", Ability::kind(), OURS;
        /// Added to the d20 of an attack.
        attack: Formula = "attack_mod", bonus(Scope::Member), OURS;
        /// Damage of a hit, at least 1.
        damage: Formula = "1d6 + attack_mod", points(Scope::Member), OURS;
        /// The type of that damage: any name.
        damage_type: Option<String> = "none", damage_type(), ADDED;
        /// Whether the member's weapons get past a defense against `ordinary` ones.
        magic_weapon: bool = "false", Kind::Switch, ADDED;
        /// Attacks in a turn, or a list like a monster's that takes the place of `attack` and `damage`.
        attacks: Attacks = "1", list(Attack::kind(), 0, ATTACKS).or(formula(Scope::Member, 0, ATTACKS)), OURS;
        /// This member's chance of getting up from 0 Blood.
        recover_chance: Chance = Like("fight.recover_chance"), Kind::Chance, OURS;
        /// Added to Fortitude saves.
        fort: Formula = "con_mod", bonus(Scope::Member), OURS;
        /// Added to Reflex saves.
        reflex: Formula = "dex_mod", bonus(Scope::Member), OURS;
        /// Added to Will saves.
        will: Formula = "wis_mod", bonus(Scope::Member), OURS;
        /// Added to cooking checks. The able member with the best does the cooking.
        cooking: Formula = "int_mod", bonus(Scope::Member), text(Meals);
        /// Added to foraging checks.
        foraging: Formula = "wis_mod", bonus(Scope::Member), OURS;
        /// Weights that share out starting Blood among the colors. With none, all is of the color most wanted.
        tint: IndexMap<Color, i32> = "{}", Kind::Map(Box::new(Color::kind()), Box::new(whole(0, BLOOD)), 5), text(Tint);
        /// Starting ranks, by kind of monster or `general`.
        pools: IndexMap<String, i32> = "{}", map(Names::Pool, whole(0, POOL_RANK), MONSTERS), text(Pools);
        /// Starting fat, in days of need.
        fat: Hundredths = "0", Kind::Amount(PERIOD), text(Body);
        /// The chance each day of needing only `body.fasting_share` of the usual food, water or fuel.
        fasting: Chance = "0", Kind::Chance, text(Body);
        /// The share taken off the need for food, water or fuel.
        preservation: Share = "0", Kind::Share(1), text(Body);
        /// Makes the member a robot, which burns fuel and neither eats nor drinks.
        power_source: Option<PowerSource> = "none", PowerSource::kind().or_none(), text(Body);
        /// This member's departures from `[tactics]`.
        tactics: Tactics = Like("tactics"), Tactics::kind(), OURS;
        ..edge: Edge,
        ..creature: Creature
    }

    /// What each member decides alone.
    pub struct Tactics {
        /// Colors from most to least wanted. Those left out follow: the attack ability's, then red, green, blue,
        /// black, white.
        colors: Vec<Color> = "[]", list(Color::kind(), 0, 5), ours(Tint);
        /// Points of Blood to spend on a roll, from the color that feeds its ability.
        spend_blood: Formula = "if(gap <= 3 and 2 * (blood - gap) >= max_blood, gap, 0)", points(Scope::Roll), ours(Tint);
        /// Whether to spend pool points on a roll that falls short.
        spend_pool: Formula = "not is_damage", condition(Scope::Roll), ours(Pools);
        /// Meals wanted at camp.
        meals: Formula = "3", formula(Scope::Member, 0, MEALS), OURS;
        /// Foods to eat first. The rest follow, the most perishable first and then by name.
        menu: Vec<String> = "[]", list(Kind::Name(Names::Food), 0, FOODS), OURS;
        /// Whether to have a meal cooked when it can be.
        cook: Formula = "true", condition(Scope::Member), OURS;
        /// Foods in a cooked serving; more than 1 makes a soup.
        ingredients: Formula = "1", formula(Scope::Member, 1, INGREDIENTS), always(Tint);
        /// Whether the cook takes 10 in place of rolling.
        take_ten: Formula = "false", condition(Scope::Member), ours(Meals);
        /// Whether to eat one meal uncooked after a fight.
        snack_when: Formula = "false", condition(Scope::Member), ADDED;
        /// Which standing monster to attack: the first, one at random, or the one with fewest or most hit points.
        target: Aim = "first", Aim::kind(), ADDED;
    }

    /// `[tactics]`: what the party decides together, and each member's defaults.
    pub struct PartyTactics {
        /// Whether the party rests today.
        rest_when: Formula = "false", condition(Scope::Party), OURS;
        /// Whether a party that is not resting forages today.
        forage_when: Formula = "rations < 2 * daily_need", condition(Scope::Party), OURS;
        /// Whether the party flees, asked at the start of each of its turns.
        flee_when: Formula = "false", condition(Scope::Party), OURS;
        ..each: Tactics
    }

    pub struct Supplies {
        /// Starting rations of each food.
        food: IndexMap<String, Stock> = "{}", map(Names::Food, word("unlimited").or(Kind::Amount(STOCK)), FOODS), OURS;
        /// Starting units of water, which is also what the skins hold.
        water: Hundredths = "0", Kind::Amount(STOCK), OURS;
        /// Starting units of gasoline for robots.
        fuel: Hundredths = "0", Kind::Amount(STOCK), ours(Body);
        /// The money that the party sets out with. A bare number is cp.
        gold: Price = "0 cp", Kind::Price, ADDED;
        /// The cooking kit carried: one of `[kits]`.
        kit: String = "none", Kind::Name(Names::Kit), always(Meals);
        /// What the party cooks on: one of `[heat]`. A `fire` must be lit, and `none` cooks nothing.
        heat: String = "fire", Kind::Name(Names::Heat), always(Meals);
    }
}

by_ability!(Member::score -> Formula);

impl Member {
    pub fn save(&self, save: Save) -> &Formula {
        [&self.fort, &self.reflex, &self.will][save as usize]
    }

    pub fn may_snack(&self) -> bool {
        self.tactics.snack_when.range().truth().high > 0
    }

    /// The member's `attacks` as a list like a monster's.
    pub fn routine(&self) -> Vec<Attack> {
        let count = match &self.attacks {
            Attacks::List(attacks) => return attacks.clone(),
            Attacks::Count(count) => count.clone(),
        };
        let r#type = self.damage_type.clone();
        vec![Attack {
            bonus: self.attack.clone(),
            damage: Some(self.damage.clone()),
            count,
            extra: Vec::new(),
            always_hits: false,
            target: None,
            targets: Targets::Count(Formula::number(1)),
            against: None,
            ranged: false,
            on_hit: None,
            edge: self.edge.clone(),
            strike: Strike {
                save: None,
                dc: None,
                half: false,
                r#type,
                condition: None,
                rounds: None,
                save_ends: false,
                worse: None,
            },
        }]
    }
}

impl FromSetting for Attacks {
    fn from_setting(setting: &Setting) -> Attacks {
        match setting {
            Setting::List(_) => Attacks::List(Vec::from_setting(setting)),
            _ => Attacks::Count(Formula::from_setting(setting)),
        }
    }
}
