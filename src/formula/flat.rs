//! The quickest form of a formula: one flat list of 16-bit steps, for those that roll nothing and nest little.

use super::Op;
use super::program::{Operand, Step, apply};
use crate::lanes::{Column, Columns, Isa, Lanes, Mask, Narrow, Number};

/// A column plus a constant. Either may be 0.
#[derive(Clone, Copy, Debug)]
pub struct Term {
    pub(super) column: Narrow,
    pub(super) plus: i32,
}

#[derive(Clone, Debug)]
pub struct Flat {
    first: Term,
    steps: Vec<(Action, Term)>,
}

/// What a step does with the running value and its term.
#[derive(Clone, Copy, Debug)]
enum Action {
    Apply(Op),
    /// Sets the value aside, and starts again from the term.
    SetAside,
    /// Applies the operator to what was set aside and the value.
    Rejoin(Op),
    /// Takes the value as a condition, and starts again from the term.
    Then,
    /// Takes the term where that condition was false.
    Otherwise,
}

impl Term {
    pub(super) fn of(operand: &Operand) -> Option<Term> {
        match operand {
            Operand::Number(number) => Some(Term { column: Narrow::ZERO, plus: *number }),
            Operand::Column(Column::Narrow(column)) => Some(Term { column: *column, plus: 0 }),
            _ => None,
        }
    }

    #[inline(always)]
    pub fn read<S: Isa>(self, columns: &Columns<S>) -> Lanes<S> {
        columns[self.column] + self.plus
    }
}

impl Flat {
    pub(super) fn of(operand: &Operand) -> Option<Flat> {
        Flat::nested(operand, true)
    }

    /// There is room to set aside only one value.
    fn nested(operand: &Operand, may_nest: bool) -> Option<Flat> {
        let Operand::Chain(chain) = operand else { return None };
        let mut flat = Flat { first: Term::of(&chain.first).filter(|_| !chain.wide)?, steps: Vec::new() };
        for step in &chain.steps {
            match step {
                Step::Choose(then, otherwise) => {
                    flat.steps.extend([(Action::Then, Term::of(then)?), (Action::Otherwise, Term::of(otherwise)?)]);
                }
                Step::Apply(op, inner @ Operand::Chain(_)) if may_nest => {
                    let inner = Flat::nested(inner, false)?;
                    flat.steps.push((Action::SetAside, inner.first));
                    flat.steps.extend(inner.steps);
                    flat.steps.push((Action::Rejoin(*op), inner.first));
                }
                Step::Apply(op, operand) => flat.steps.push((Action::Apply(*op), Term::of(operand)?)),
            }
        }
        Some(flat)
    }

    #[inline(always)]
    pub fn run<S: Isa>(&self, columns: &Columns<S>) -> Lanes<S> {
        let (mut value, mut aside, mut condition) = (self.first.read(columns), Lanes::zero(), Mask::none());
        for &(action, term) in &self.steps {
            let term = term.read(columns);
            match action {
                Action::Apply(op) => value = apply(op, value, term),
                Action::SetAside => (aside, value) = (value, term),
                Action::Rejoin(op) => value = apply(op, aside, value),
                Action::Then => (condition, value) = (value.nonzero(), term),
                Action::Otherwise => value = term.replace(condition, value),
            }
        }
        value
    }
}
