//! The quickest forms of a formula.

use crate::dice::Fistful;
use crate::lanes::{Columns, Isa, Lanes, Narrow};

/// A 16-bit column plus a constant. Either may be 0.
#[derive(Clone, Copy, Debug)]
pub struct Term {
    pub(super) column: Narrow,
    pub(super) plus: i16,
}

/// A few dice that are all kept, plus a term.
#[derive(Clone, Copy, Debug)]
pub struct Throw {
    pub(super) dice: Fistful,
    pub(super) term: Term,
}

impl Term {
    pub(super) fn constant(number: i32) -> Option<Term> {
        Some(Term { column: Narrow::ZERO, plus: number.try_into().ok()? })
    }

    #[inline(always)]
    pub fn read<S: Isa>(&self, columns: &Columns<S>) -> Lanes<S> {
        columns[self.column] + Lanes::splat(self.plus)
    }
}
