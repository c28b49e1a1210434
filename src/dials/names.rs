//! The names that formulas read, and where each has a meaning.

use super::choices::{Ability, Color};
use super::limits::{self, BLOOD, DAYS, MEALS, MEMBERS, SCORE};
use crate::formula::{Expr, Range};

#[derive(Clone, Debug, PartialEq)]
pub struct Formula {
    /// As the designer wrote it.
    pub text: String,
    pub expr: Expr<Name>,
}

/// Where a formula is read, and so which names it may use.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scope {
    /// No names: only numbers and dice.
    Dice,
    /// A member's scores, modifiers, size and speed, as the expedition starts.
    Start,
    Party,
    /// A member's names and the party's.
    Member,
    /// Those, and the names of a roll.
    Roll,
    /// The party's names, and a monster's own `blood`, `max_blood` and `has.NAME`.
    Monster,
    /// `Member` where it is a member's, and `Monster` where it is a monster's. A condition's is its bearer's.
    Attacker,
    /// A member's names, the party's, and those of a blow. Where it is a monster's, it is `MonsterBlow`.
    Blow,
    MonsterBlow,
}

macro_rules! names {
    ($($(#[doc = $meaning:literal])+ $variant:ident = $word:literal, $scope:ident, $low:expr, $high:expr;)*) => {
        #[derive(Clone, Debug, PartialEq, Eq, Hash)]
        pub enum Name {
            Score(Ability),
            Modifier(Ability),
            Color(Color),
            /// `general`, a kind, or a monster: see `Scenario::pool_index`.
            Pool(String),
            /// A key of `[counters]`.
            Counter(String),
            /// A key of `[party_counters]`.
            PartyCounter(String),
            /// A key of `[regions]`.
            Region(String),
            /// A key of `[conditions]`.
            Has(String),
            /// A key of `[encounters]`.
            Encounter(String),
            $($(#[doc = $meaning])+ $variant,)*
        }

        impl Name {
            const WORDS: &[(&str, Name)] = &[$(($word, Name::$variant)),*];

            /// The narrowest scope that has it, its bounds, and its meaning.
            fn facts(&self) -> (Scope, Range, &'static str) {
                let (scope, low, high, meaning) = match self {
                    Name::Score(_) => (Scope::Start, 0, SCORE, "An ability score, with all that changes it."),
                    Name::Modifier(_) => (Scope::Start, -5, SCORE / 2, "An ability's modifier: (score − 10) / 2."),
                    Name::Color(_) => (Scope::Member, 0, BLOOD, "Points of Blood of one color."),
                    Name::Pool(_) => (Scope::Member, 0, limits::POOL_RANK, "Rank in the pool for a kind of monster."),
                    Name::Counter(_) => (Scope::Member, -BLOOD, BLOOD, "One of the scenario's `[counters]`."),
                    Name::PartyCounter(_) => (Scope::Party, -BLOOD, BLOOD, "One of its `[party_counters]`."),
                    Name::Region(_) => (Scope::Party, 0, 1, "1 on a day that began in that region."),
                    Name::Has(_) => (Scope::Member, 0, 1, "1 while the member or monster has that condition."),
                    Name::Encounter(_) => (Scope::Party, 0, 1, "1 in that encounter and its aftermath."),
                    $(Name::$variant => (Scope::$scope, $low, $high, concat!($($meaning),+).trim()),)*
                };
                (scope, Range::new(low, high), meaning)
            }
        }
    };
}

names! {
    /// Speed, with all that changes it.
    Speed = "speed", Start, 0, SCORE;
    /// Size, rounded down.
    Size = "size", Start, 0, 25;
    /// The modifier of the member's `attack_ability`.
    AttackMod = "attack_mod", Start, -5, SCORE / 2;
    /// Blood of all colors: the member's hit points, or a monster's own.
    Blood = "blood", Member, 0, BLOOD;
    /// The most Blood that the member, or the monster, can hold.
    MaxBlood = "max_blood", Member, 1, BLOOD;
    /// Temporary hit points.
    TempHp = "temp_hp", Member, 0, BLOOD;
    /// SDC left.
    Sdc = "sdc", Member, 0, BLOOD;
    /// Rank in the general pool.
    GeneralPool = "general_pool", Member, 0, limits::POOL_RANK;
    /// Meals eaten at the last camp.
    MealsEaten = "meals_eaten", Member, 0, MEALS;
    /// How many of those were raw.
    RawMeals = "raw_meals", Member, 0, MEALS;
    /// Meals eaten after fights since the last camp.
    Snacks = "snacks", Member, 0, MEALS;
    /// Days in a row without being fed.
    UnfedDays = "unfed_days", Member, 0, DAYS;
    /// Days on which food and fat fell short of need, in a row or not.
    HungryDays = "hungry_days", Member, 0, DAYS;
    /// Starving days in a row.
    StarvingDays = "starving_days", Member, 0, DAYS;
    /// Days in a row short of water.
    ThirstyDays = "thirsty_days", Member, 0, DAYS;
    /// Whole days of need stored as fat.
    FatDays = "fat_days", Member, 0, i32::MAX;
    /// 1 if the member was fed at the last reckoning.
    Fed = "fed", Member, 0, 1;
    /// 1 while fatigued.
    Fatigued = "fatigued", Member, 0, 1;
    /// 1 while exhausted.
    Exhausted = "exhausted", Member, 0, 1;
    /// 1 while sickened.
    Sickened = "sickened", Member, 0, 1;
    /// 1 while nauseated.
    Nauseated = "nauseated", Member, 0, 1;
    /// 1 while obese.
    Obese = "obese", Member, 0, 1;

    /// Today's number, from 1.
    Day = "day", Party, 0, DAYS;
    /// Members alive.
    Alive = "alive", Party, 0, MEMBERS;
    /// Members alive with Blood above 0.
    Standing = "standing", Party, 0, MEMBERS;
    /// The Blood of all the living.
    PartyBlood = "party_blood", Party, 0, MEMBERS * BLOOD;
    /// The maximum Blood of all the living.
    PartyMaxBlood = "party_max_blood", Party, 0, MEMBERS * BLOOD;
    /// The STR of all the living.
    PartyStr = "party_str", Party, 0, MEMBERS * SCORE;
    /// The least speed among the living; half for one who is exhausted or not able.
    Slowest = "slowest", Party, 1, SCORE;
    /// Whole rations in the pantry.
    Rations = "rations", Party, 0, i32::MAX;
    /// Whole units of water in the skins.
    Water = "water", Party, 0, i32::MAX;
    /// Rations that the living need each day, rounded up.
    DailyNeed = "daily_need", Party, 0, MEMBERS * limits::FOOD_WATER * limits::RATIONS_PER_UNIT;
    /// Pounds carried: kit, stove, food and water.
    Load = "load", Party, 0, i32::MAX;
    /// Miles still to go; 0 without a `land.distance`.
    MilesLeft = "miles_left", Party, 0, limits::DISTANCE;
    /// Whole gold pieces in the party's purse.
    Gold = "gold", Party, 0, i32::MAX / 100;
    /// 1 after a fight that was won.
    Won = "won", Party, 0, 1;
    /// 1 after a fight from which the party fled.
    Fled = "fled", Party, 0, 1;
    /// After a fight, the monsters slain in it.
    Slain = "slain", Party, 0, limits::MONSTERS_IN_A_FIGHT;
    /// Monsters standing; 0 outside a fight.
    Foes = "foes", Party, 0, limits::MONSTERS_IN_A_FIGHT;
    /// The round, from 1; 0 outside a fight.
    Round = "round", Party, 0, limits::ROUNDS;
    /// The fewest hit points of a standing monster; 0 outside a fight.
    WeakestFoe = "weakest_foe", Party, 0, BLOOD;
    /// The most hit points of a standing monster; 0 outside a fight.
    StrongestFoe = "strongest_foe", Party, 0, BLOOD;
    /// 1 in round 1, if the party alone is surprised.
    PartySurprised = "party_surprised", Party, 0, 1;
    /// 1 in round 1, if the monsters alone are surprised.
    FoesSurprised = "foes_surprised", Party, 0, 1;

    /// All the damage of the blow that would fell it, after its defenses.
    Damage = "damage", Blow, 0, i16::MAX as i32;
    /// 1 if that blow is a critical.
    IsCritical = "is_critical", Blow, 0, 1;

    /// What the roll lacks to succeed or, for damage, to kill.
    Gap = "gap", Roll, 0, i32::MAX;
    /// 1 for an attack roll.
    IsAttack = "is_attack", Roll, 0, 1;
    /// 1 for a damage roll.
    IsDamage = "is_damage", Roll, 0, 1;
    /// 1 for a save.
    IsSave = "is_save", Roll, 0, 1;
    /// 1 for a check.
    IsCheck = "is_check", Roll, 0, 1;
}

impl Name {
    /// Every name but those with a dot.
    pub fn all() -> impl Iterator<Item = Name> {
        let abilities = Ability::ALL.map(Name::Score).into_iter().chain(Ability::ALL.map(Name::Modifier));
        abilities.chain(Color::ALL.map(Name::Color)).chain(Name::WORDS.iter().map(|(_, name)| name.clone()))
    }

    /// The one of [`Name::all`] that is spelled so.
    pub fn named(word: &str) -> Option<Name> {
        let listed = Name::WORDS.iter().find(|(listed, _)| *listed == word).map(|(_, name)| name.clone());
        listed
            .or_else(|| Ability::named(word).map(Name::Score))
            .or_else(|| word.strip_suffix("_mod").and_then(Ability::named).map(Name::Modifier))
            .or_else(|| Color::named(word).map(Name::Color))
    }

    /// The narrowest scope that has this name: `Start`, `Member`, `Party`, `Roll` or `Blow`.
    pub fn scope(&self) -> Scope {
        self.facts().0
    }

    /// Bounds that hold in any scenario.
    pub fn range(&self) -> Range {
        self.facts().1
    }

    pub fn meaning(&self) -> &'static str {
        self.facts().2
    }
}

impl std::fmt::Display for Name {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Name::Score(ability) => write!(f, "{ability}"),
            Name::Modifier(ability) => write!(f, "{ability}_mod"),
            Name::Color(color) => write!(f, "{color}"),
            Name::Pool(kind) => write!(f, "pool.{kind}"),
            Name::Counter(counter) | Name::PartyCounter(counter) => write!(f, "counter.{counter}"),
            Name::Region(region) => write!(f, "region.{region}"),
            Name::Has(condition) => write!(f, "has.{condition}"),
            Name::Encounter(encounter) => write!(f, "encounter.{encounter}"),
            _ => f.write_str(Name::WORDS.iter().find(|(_, name)| name == self).map_or("", |(word, _)| word)),
        }
    }
}

impl Scope {
    pub fn has(self, name: &Name) -> bool {
        match self {
            Scope::Dice => false,
            Scope::Start | Scope::Party => name.scope() == self,
            Scope::Member | Scope::Attacker => !matches!(name.scope(), Scope::Roll | Scope::Blow),
            Scope::Monster => {
                name.scope() == Scope::Party || matches!(name, Name::Blood | Name::MaxBlood | Name::Has(_))
            }
            Scope::Roll => name.scope() != Scope::Blow,
            Scope::Blow => name.scope() != Scope::Roll,
            Scope::MonsterBlow => name.scope() == Scope::Blow || Scope::Monster.has(name),
        }
    }

    /// What a scope that members and monsters share comes to under `[monsters]`.
    pub fn for_monster(self) -> Scope {
        match self {
            Scope::Attacker => Scope::Monster,
            Scope::Blow => Scope::MonsterBlow,
            other => other,
        }
    }

    /// What a formula in this scope reads, to follow "reads".
    pub fn reads(self) -> &'static str {
        match self {
            Scope::Dice => "no names",
            Scope::Start => "scores, modifiers, size and speed",
            Scope::Party => "the party's names",
            Scope::Member => "the member's and the party's names",
            Scope::Roll => "the roll's, the member's and the party's names",
            Scope::Monster => "the party's names, and the monster's `blood`, `max_blood` and `has.NAME`",
            Scope::Attacker => "the party's names, and those of the member or monster that has it",
            Scope::Blow => "`damage`, `is_critical`, the party's names, and those of the creature that is struck",
            Scope::MonsterBlow => {
                "`damage`, `is_critical`, the party's names, and the monster's `blood`, `max_blood` and `has.NAME`"
            }
        }
    }
}

impl Formula {
    pub fn number(number: i32) -> Formula {
        Formula { text: number.to_string(), expr: Expr::Number(number) }
    }

    /// Its value, if it has no names and no dice.
    pub fn constant(&self) -> Option<i32> {
        self.expr.constant()
    }
    /// Bounds that hold in any scenario.
    pub fn range(&self) -> Range {
        self.expr.range(&Name::range)
    }
}
