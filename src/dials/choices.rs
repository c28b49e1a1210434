//! Dials that take one of a few words.

/// The type of a dial that takes one of a few words.
pub trait Choice: Sized {
    fn words() -> Vec<&'static str>;

    fn of_word(word: &str) -> Option<Self>;
}

macro_rules! choices {
    ($($(#[doc = $about:literal])* $name:ident { $($variant:ident = $word:literal),+ })*) => {$(
        $(#[doc = $about])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub enum $name {
            $($variant),+
        }

        impl $name {
            pub const ALL: [$name; [$($word),+].len()] = [$($name::$variant),+];

            pub fn name(self) -> &'static str {
                [$($word),+][self as usize]
            }

            pub fn named(word: &str) -> Option<$name> {
                $name::ALL.into_iter().find(|choice| choice.name() == word)
            }
        }

        impl std::fmt::Display for $name {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.pad(self.name())
            }
        }

        impl Choice for $name {
            fn words() -> Vec<&'static str> {
                vec![$($word),+]
            }

            fn of_word(word: &str) -> Option<$name> {
                $name::named(word)
            }
        }
    )*};
}

choices! {
    Ability { Str = "str", Dex = "dex", Con = "con", Int = "int", Wis = "wis", Cha = "cha" }
    Save { Fort = "fort", Reflex = "reflex", Will = "will" }
    /// In the default order of preference.
    Color { Red = "red", Green = "green", Blue = "blue", Black = "black", White = "white" }

    Initiative { Roll = "roll", Party = "party", Monsters = "monsters", EachRound = "each_round", Individual = "individual" }
    /// Which of those standing an attack is aimed at. Ties go to the earliest.
    Aim { First = "first", Random = "random", Weakest = "weakest", Strongest = "strongest" }
    Rank { Front = "front", Back = "back" }
    /// Among whom an action chooses its targets.
    Side { Foes = "foes", Allies = "allies", Own = "self" }
    /// When an action is taken.
    Occasion { Turn = "turn", Kill = "kill", Fall = "fall" }
    StatBlocks { Basic = "basic", Full = "full" }

    Loss { Chosen = "chosen", Random = "random" }
    Spend { After = "after", Before = "before" }
    Per { Meal = "meal", Ration = "ration" }

    Raw { Anything = "anything", ColdOnly = "cold_only" }
    Gap { Reroll = "reroll", Nothing = "nothing", Respace = "respace" }

    Modifier { Reroll = "reroll", Bonus = "bonus" }
    Basis { Hp = "hp", Hd = "hd", Hits = "hits" }
    Totals { Averaged = "averaged", Individual = "individual" }
    PoolLimits { Doubling = "doubling", Fixed = "fixed", Xp = "xp" }
    FirstLimit { Average = "average", Maximum = "maximum" }
    Taxonomy { Family = "family", Name = "name", Type = "type" }
    MonsterPools { None = "none", Heroes = "heroes", All = "all" }

    SizeModifiers { Relative = "relative", AsWritten = "as_written" }
    SmallSizes { AsWritten = "as_written", Reciprocal = "reciprocal" }
    WithMeals { Worse = "worse", Both = "both" }
    PowerSource { Gasoline = "gasoline", Solar = "solar", Fusion = "fusion" }

    /// When a house rule fires.
    Moment {
        Dawn = "dawn", BeforeFight = "before_fight", Round = "round", AfterFight = "after_fight",
        AfterMeal = "after_meal", Night = "night"
    }
    /// Who rolls a trial.
    Roller { Each = "each", Best = "best" }
    /// Whom a house rule's effects reach.
    Recipient { Own = "self", Weakest = "weakest", All = "all", Party = "party" }
}

/// What a trial rolls.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Check {
    Ability(Ability),
    Save(Save),
}

/// A face of the table of meal bonuses.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MealBonus {
    TempHp,
    Save(Save),
    Ability(Ability),
    Gap,
}

impl Save {
    pub fn ability(self) -> Ability {
        match self {
            Save::Fort => Ability::Con,
            Save::Reflex => Ability::Dex,
            Save::Will => Ability::Wis,
        }
    }
}

impl Choice for Check {
    fn words() -> Vec<&'static str> {
        [Save::words(), Ability::words()].concat()
    }

    fn of_word(word: &str) -> Option<Check> {
        Save::named(word).map(Check::Save).or(Ability::named(word).map(Check::Ability))
    }
}

impl Choice for MealBonus {
    fn words() -> Vec<&'static str> {
        [vec!["temp_hp"], Check::words(), vec!["gap"]].concat()
    }

    fn of_word(word: &str) -> Option<MealBonus> {
        match word {
            "temp_hp" => Some(MealBonus::TempHp),
            "gap" => Some(MealBonus::Gap),
            _ => Save::named(word).map(MealBonus::Save).or(Ability::named(word).map(MealBonus::Ability)),
        }
    }
}
