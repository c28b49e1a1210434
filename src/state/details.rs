//! The rolls, sheets and words that events carry. As those are, they are a public format.

use indexmap::IndexMap;
use serde::Serialize;

use crate::dice::Die;

/// A formula as it came out.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Rolled {
    pub formula: String,
    pub dice: Vec<Die>,
    pub total: i32,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Modifier {
    pub source: &'static str,
    pub amount: i32,
}

/// One part of a blow: `rolled` with all that was added, and `dealt` after a save's halving and the defenses.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Taken {
    #[serde(rename = "type")]
    pub type_name: Option<String>,
    pub rolled: i32,
    pub immune: bool,
    pub resists: bool,
    pub vulnerable: bool,
    pub dealt: i32,
}

/// A member's roll for initiative, or that of a name of monster.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Place {
    pub who: String,
    pub die: i32,
    pub bonus: i32,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Status {
    pub name: String,
    pub alive: bool,
    #[serde(rename = "hireling", skip_serializing_if = "std::ops::Not::not")]
    pub is_hireling: bool,
    pub blood: i32,
    pub max_blood: i32,
    pub colors: IndexMap<&'static str, i32>,
    pub temp_hp: i32,
    pub sdc: i32,
    pub scores: IndexMap<&'static str, i32>,
    pub speed: i32,
    pub conditions: Vec<String>,
    pub ranks: IndexMap<String, i32>,
    pub counters: IndexMap<String, i32>,
}

macro_rules! words {
    ($($(#[$about:meta])* $name:ident { $($variant:ident),* })*) => {$(
        $(#[$about])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
        #[serde(rename_all = "snake_case")]
        pub enum $name { $($variant),* }
    )*};
}

words! {
    Activity { Rest, Forage, Travel }
    Source { Forage, Meat, Effect }
    Outcome { Won, Lost, Fled, Stalemate }
    /// `Effect` is a trial's or a house rule's.
    Healing { Breath, Night, Effect, Action, Regeneration, Absorption }
    /// `Release` is for a grip whose giver has fallen or left.
    Relief { Save, Time, Waking, Falling, Release }
    /// `Wounded` is for a monster that began alone.
    Dismay { FirstFallen, HalfFallen, Wounded }
    Cooking { Raw, Ruined, Cooked }
    Want { Hunger, Starvation, Thirst, GoingWithout }
    Cause { Fight, Trial, Starvation, Thirst, Cannibalized, HouseRule }
}

impl Cause {
    /// What a member's `fate` column holds after this death.
    pub fn fate(self) -> i32 {
        self as i32 + 1
    }
}
