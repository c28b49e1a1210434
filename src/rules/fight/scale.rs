//! Mega-damage, and halving for a save.

use crate::lanes::{Isa, Lanes, Mask, Number};

/// From a roll of at least 1 to the damage done. A save's halving comes before mega-damage.
#[derive(Clone, Copy)]
pub struct Scale<S: Isa> {
    pub halved: Option<Mask<S>>,
    mega: Mega,
}

#[derive(Clone, Copy)]
enum Mega {
    Even,
    Times(i32),
    Over(i32),
}

impl<S: Isa> Scale<S> {
    #[inline(always)]
    pub fn between(attacker_is_mega: bool, victim_is_mega: bool, factor: i32) -> Self {
        let mega = match (attacker_is_mega, victim_is_mega) {
            (true, false) => Mega::Times(factor),
            (false, true) => Mega::Over(factor),
            _ => Mega::Even,
        };
        Scale { halved: None, mega }
    }

    #[inline(always)]
    pub fn apply(&self, rolled: Lanes<S>) -> Lanes<S> {
        let damage = match self.halved {
            Some(halved) => rolled.replace(halved, rolled.halved()),
            None => rolled,
        };
        match self.mega {
            Mega::Even => damage,
            Mega::Times(factor) => damage * factor,
            Mega::Over(factor) => damage / factor,
        }
    }

    /// The least roll that takes `hp`.
    #[inline(always)]
    pub fn to_kill(self, hp: Lanes<S>) -> Lanes<S> {
        let needed = match self.mega {
            Mega::Even => hp,
            Mega::Times(factor) => (hp - 1) / factor + 1,
            Mega::Over(factor) => hp * factor,
        };
        match self.halved {
            Some(halved) => needed + needed.only(halved),
            None => needed,
        }
    }
}
