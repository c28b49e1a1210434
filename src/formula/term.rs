//! The quickest form of a formula.

use super::program::Operand;
use crate::lanes::{Column, Columns, Isa, Lanes, Narrow};

/// A 16-bit column plus a constant. Either may be 0.
#[derive(Clone, Copy, Debug)]
pub struct Term {
    pub(super) column: Narrow,
    pub(super) plus: i16,
}

impl Term {
    pub(super) fn of(operand: &Operand) -> Option<Term> {
        match operand {
            Operand::Number(number) => Some(Term { column: Narrow::ZERO, plus: (*number).try_into().ok()? }),
            Operand::Column(Column::Narrow(column)) => Some(Term { column: *column, plus: 0 }),
            _ => None,
        }
    }

    #[inline(always)]
    pub fn read<S: Isa>(self, columns: &Columns<S>) -> Lanes<S> {
        columns[self.column] + Lanes::splat(self.plus)
    }
}
