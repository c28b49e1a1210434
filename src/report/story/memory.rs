//! What the narrator keeps in mind from one event to the next.

use indexmap::IndexMap;

/// The roll that is being told.
#[derive(Default)]
pub struct Roll {
    /// `None` once it has been settled.
    pub kind: Option<Kind>,
    pub target: i32,
    /// For damage: the best roll so far, and what is added to it.
    pub kept: i32,
    pub added: i32,
    pub is_spent_on: bool,
    /// Blood spent before the dice fall: how much, and the words for it.
    pub ahead: Option<(i32, String)>,
    /// The last d20 was a save that succeeded, so any damage that follows is halved.
    pub is_saved: bool,
    /// The two dice of the d20 roll to come, and whether it keeps the better.
    pub edge: Option<(bool, [i32; 2])>,
    /// What the target at hand makes of a blow, if that has been told.
    pub taken: Option<i32>,
}

/// The attack, action or repeated save that is being told.
#[derive(Default)]
pub struct Deed<'a> {
    /// Whose action has just been named, with no targets yet.
    pub announced_by: Option<&'a str>,
    /// How many it is aimed at, or 0 if that is just one.
    pub area: usize,
    /// How many more saves can be against it.
    pub saves_due: usize,
    /// Its `on_hit` has begun, and has had no save.
    pub is_rider: bool,
    /// Extra damage that is rolled but not yet told.
    pub extras: Vec<String>,
    /// The condition that the next save may end.
    pub struggle: Option<&'a str>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Attack,
    Save,
    Cooking,
    Check,
    Damage,
}

/// What is remembered through one camp.
#[derive(Default)]
pub struct Table<'a> {
    pub fasting: Vec<&'a str>,
    /// Each member's last serving, if it was a raw meal. Another like it goes on the same line.
    pub raw: IndexMap<&'a str, RawMeals<'a>>,
    /// The mark that goes before the next point of Blood.
    pub mark: &'static str,
}

pub struct RawMeals<'a> {
    pub foods: &'a IndexMap<String, i32>,
    pub line: usize,
    pub count: i32,
}

impl Table<'_> {
    /// For when something happens that a later meal must not be told ahead of.
    pub fn stop_folding(&mut self) {
        self.raw.clear();
    }
}
