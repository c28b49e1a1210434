//! A compiled formula.

use super::choice::Choice;
use super::dice::Dice;
use super::expr::{Op, Range};
use super::term::{Term, Throw};
use crate::lanes::Column;

#[derive(Clone, Debug)]
pub struct Program {
    pub(super) shape: Shape,
    pub range: Range,
    pub has_dice: bool,
}

#[derive(Clone, Debug)]
pub(super) enum Shape {
    Constant(i32),
    Term(Term),
    Throw(Throw),
    Choice(Choice),
    General(Operand),
}

#[derive(Clone, Debug)]
pub(super) enum Operand {
    Number(i32),
    Column(Column),
    Dice(Dice),
    /// Dice with a twist, or whose number is worked out. It is that number, and then the dice.
    Pool(Box<(Operand, Dice)>),
    Choice(Box<Choice>),
    Chain(Box<Chain>),
}

/// A value that stays in registers while step after step is applied to it.
#[derive(Clone, Debug)]
pub(super) struct Chain {
    pub first: Operand,
    pub steps: Vec<Step>,
    pub wide: bool,
}

#[derive(Clone, Debug)]
pub(super) enum Step {
    Apply(Op, Operand),
    /// The first where the value is true, and the second elsewhere.
    Choose(Operand, Operand),
}

impl Operand {
    pub(super) fn length(&self) -> usize {
        if let Operand::Chain(chain) = self { 1 + chain.steps.len() } else { 0 }
    }

    pub(super) fn as_term(&self) -> Option<Term> {
        match self {
            Operand::Number(number) => Term::constant(*number),
            Operand::Column(Column::Narrow(column)) => Some(Term { column: column.near()?, plus: 0 }),
            _ => None,
        }
    }
}

impl Program {
    pub fn constant(&self) -> Option<i32> {
        if let Shape::Constant(value) = self.shape { Some(value) } else { None }
    }

    /// Its 16-bit value as a column plus a constant, if it is no more than that.
    pub fn as_term(&self) -> Option<Term> {
        match self.shape {
            Shape::Constant(value) => Term::constant(value),
            Shape::Term(term) => Some(term),
            _ => None,
        }
    }

    pub fn as_throw(&self) -> Option<Throw> {
        if let Shape::Throw(throw) = self.shape { Some(throw) } else { None }
    }

    pub fn as_choice(&self) -> Option<&Choice> {
        if let Shape::Choice(choice) = &self.shape { Some(choice) } else { None }
    }
}
