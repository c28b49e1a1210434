//! The designer's own outcomes: each is one whole number for every expedition.

use super::declaration::Fallback::Unset;
use super::declaration::*;
use super::names::{Formula, Name, Scope};

section! {
    /// It has exactly one of these.
    pub struct Outcome {
        /// The outcome is 1 if this ever held, and otherwise 0.
        ever: Option<Formula> = Unset, condition(Scope::Member), ADDED;
        /// The outcome is the first day on which this held.
        first_day: Option<Formula> = Unset, condition(Scope::Member), ADDED;
        /// The outcome is the number of days at whose end this held.
        days: Option<Formula> = Unset, condition(Scope::Member), ADDED;
        /// The outcome is the least that this ever was.
        lowest: Option<Formula> = Unset, condition(Scope::Member), ADDED;
        /// The outcome is the most that this ever was.
        highest: Option<Formula> = Unset, condition(Scope::Member), ADDED;
        /// The outcome is this as the expedition ends.
        r#final: Option<Formula> = Unset, condition(Scope::Party), ADDED;
    }
}

/// What an outcome makes of its formula.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Keeping {
    Ever,
    FirstDay,
    Days,
    Lowest,
    Highest,
    Final,
}

impl Keeping {
    /// Whether it is read as each round of a fight ends, as well as each day.
    #[inline(always)]
    pub fn watches_rounds(self) -> bool {
        !matches!(self, Keeping::Days | Keeping::Final)
    }
}

impl Outcome {
    /// A name in its formula that has a value only at moments when it is not read.
    pub fn unseen_name(&self) -> Option<&Name> {
        let (keeping, formula) = self.kinds().next()?;
        formula.expr.names().find(|name| match name {
            Name::Won | Name::Fled | Name::Slain | Name::Snacks => true,
            Name::Foes | Name::Round | Name::WeakestFoe | Name::StrongestFoe | Name::Encounter(_) => {
                !keeping.watches_rounds()
            }
            Name::PartySurprised | Name::FoesSurprised => !keeping.watches_rounds(),
            _ => false,
        })
    }
    /// The keys that are given. Loading makes sure that there is just one.
    pub fn kinds(&self) -> impl Iterator<Item = (Keeping, &Formula)> {
        let all = [
            (Keeping::Ever, &self.ever),
            (Keeping::FirstDay, &self.first_day),
            (Keeping::Days, &self.days),
            (Keeping::Lowest, &self.lowest),
            (Keeping::Highest, &self.highest),
            (Keeping::Final, &self.r#final),
        ];
        all.into_iter().filter_map(|(keeping, formula)| Some((keeping, formula.as_ref()?)))
    }
}
