//! What members and monsters both have in a fight.

use indexmap::IndexMap;

use super::attacks::{Action, Uses};
use super::choices::Rank;
use super::declaration::*;
use super::limits::*;
use super::names::{Formula, Scope};

fn damage_types() -> Kind {
    list(Kind::Name(Names::DamageType), 0, ENTRIES)
}

section! {
    pub struct Creature {
        /// Types of damage that it halves.
        resist: Vec<String> = "[]", damage_types(), ADDED;
        /// Types of damage that it takes double from.
        vulnerable: Vec<String> = "[]", damage_types(), ADDED;
        /// Types of damage and conditions that do nothing to it.
        immune: Vec<String> = "[]", list(Kind::Name(Names::Immunity), 0, ENTRIES), ADDED;
        /// Types of damage and conditions against which its saves in a fight have advantage.
        save_advantage: Vec<String> = "[]", list(Kind::Name(Names::Immunity), 0, ENTRIES), ADDED;
        /// Types of damage that heal it, by as much as they would have dealt.
        absorb: Vec<String> = "[]", damage_types(), ADDED;
        /// Leaves it 1 hit point when damage in a fight would fell it.
        stays_up: Option<StaysUp> = "none", StaysUp::kind().or_else_none(), ADDED;
        /// Hit points regained as its turn starts, if it stands.
        regenerate: Formula = "0", formula(Scope::Attacker, 0, BLOOD), ADDED;
        /// Types of damage that stop its next regeneration.
        regenerate_unless: Vec<String> = "[]", damage_types(), ADDED;
        /// While any of its side's front rank stands, only `ranged` attacks reach the back.
        rank: Rank = "front", Rank::kind(), ADDED;
        /// What it may do in place of its attacks. It takes the first that is ready and whose `when` holds.
        actions: IndexMap<String, Action> = "{}", map(Names::New, Action::kind(), ACTIONS), ADDED;
    }

    pub struct StaysUp {
        /// Whether it does so this time.
        when: Formula = "true", condition(Scope::Blow), ADDED;
        /// How often it can stay up. A monster's uses are always for one fight.
        uses: Option<Uses> = "none", Uses::kind().or_else_none(), ADDED;
        /// Types of damage that fell it all the same.
        unless: Vec<String> = "[]", damage_types(), ADDED;
    }
}
