//! A compiled formula, and running it on lanes.

use super::{Choice, Dice, Keep, Op, Range, Term};
use crate::dice::{Fistful, Hand, Roller};
use crate::lanes::{Column, Columns, Isa, Lanes, Mask, Number, Wide, simd};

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

/// A few dice that are all kept, plus a term.
#[derive(Clone, Copy, Debug)]
pub struct Throw {
    pub(super) dice: Fistful,
    pub(super) term: Term,
}

#[derive(Clone, Debug)]
pub(super) enum Operand {
    Number(i32),
    Column(Column),
    Dice(Dice),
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

/// What a formula reads and rolls with.
pub struct Rolling<'a, 'k, S: Isa> {
    pub columns: &'a Columns<'a, S>,
    pub roller: &'a mut Roller<'k, S>,
    pub hand: &'a mut Hand<S>,
    /// The lanes that roll each dice term twice.
    pub critical: Option<Mask<S>>,
}

impl Operand {
    pub(super) fn length(&self) -> usize {
        if let Operand::Chain(chain) = self { 1 + chain.steps.len() } else { 0 }
    }
}

impl Program {
    pub fn constant(&self) -> Option<i32> {
        if let Shape::Constant(value) = self.shape { Some(value) } else { None }
    }

    /// Its 16-bit value as a column plus a constant, if it is no more than that.
    pub fn as_term(&self) -> Option<Term> {
        match self.shape {
            Shape::Constant(value) => Term::of(&Operand::Number(value)),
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

    /// The value in every lane of `mask`, saturated to fit `N`. Other lanes hold anything, and roll nothing.
    #[inline(always)]
    pub fn run<S: Isa, N: Number<S>>(&self, mask: Mask<S>, rolling: &mut Rolling<S>) -> N {
        match &self.shape {
            Shape::Constant(value) => N::all(*value),
            Shape::Term(term) => term.read(rolling.columns).into(),
            Shape::Throw(throw) => throw.roll(mask, rolling).into(),
            Shape::Choice(choice) => choice.run(rolling.columns).into(),
            Shape::General(operand) => rolling.general(mask, operand),
        }
    }
}

impl Throw {
    /// Only some vectors roll a critical's dice, so the hand must not be used after one.
    #[inline(always)]
    pub fn roll<S: Isa>(self, mask: Mask<S>, rolling: &mut Rolling<S>) -> Lanes<S> {
        let total = rolling.roller.add_dice(mask, rolling.hand, self.dice, self.term.read(rolling.columns));
        match rolling.critical {
            Some(critical) => {
                total.replace(critical, rolling.roller.add_dice(critical, rolling.hand, self.dice, total))
            }
            None => total,
        }
    }
}

impl<S: Isa> Rolling<'_, '_, S> {
    #[simd]
    fn general<N: Number<S>>(&mut self, mask: Mask<S>, operand: &Operand) -> N {
        self.operand(mask, operand)
    }

    #[inline(always)]
    fn operand<N: Number<S>>(&mut self, mask: Mask<S>, operand: &Operand) -> N {
        match operand {
            Operand::Number(number) => N::all(*number),
            Operand::Column(column) => self.columns.read(*column),
            Operand::Dice(dice) => self.term(mask, *dice),
            Operand::Choice(choice) => self.choose(mask, choice).into(),
            Operand::Chain(chain) if chain.wide => N::from_wide(self.chain::<Wide<S>>(mask, chain)),
            Operand::Chain(chain) => self.chain::<Lanes<S>>(mask, chain).into(),
        }
    }

    #[simd]
    fn chain<N: Number<S>>(&mut self, mask: Mask<S>, chain: &Chain) -> N {
        let mut value: N = self.operand(mask, &chain.first);
        for step in &chain.steps {
            value = match step {
                Step::Apply(op, operand) => apply(*op, value, self.operand(mask, operand)),
                Step::Choose(then, otherwise) => {
                    let then: N = self.operand(mask, then);
                    self.operand::<N>(mask, otherwise).replace(value.nonzero(), then)
                }
            };
        }
        value
    }

    #[simd]
    #[inline(never)]
    fn choose(&self, _: Mask<S>, choice: &Choice) -> Lanes<S> {
        choice.run(self.columns)
    }

    #[simd]
    #[inline(never)]
    fn term<N: Number<S>>(&mut self, mask: Mask<S>, dice: Dice) -> N {
        let mut total: N = roll(mask, self.roller, self.hand, dice);
        if let Some(critical) = self.critical {
            // Only some vectors roll these, so they share no word with the rest.
            total = total + roll_again::<S, N>(critical, self.roller, dice).only(critical);
        }
        total
    }
}

#[inline(always)]
fn apply<S: Isa, N: Number<S>>(op: Op, a: N, b: N) -> N {
    let holds = match op {
        Op::Add => return a + b,
        Op::Sub => return a - b,
        Op::Mul => return a.fitting_product(b),
        Op::Div => return a / b,
        Op::Min => return a.min(b),
        Op::Max => return a.max(b),
        Op::Eq => a.equals(b),
        Op::Ne => !a.equals(b),
        Op::Lt => a.below(b),
        Op::Le => a.at_most(b),
        Op::Gt => a.above(b),
        Op::Ge => a.at_least(b),
        Op::And => a.nonzero() & b.nonzero(),
        Op::Or => a.nonzero() | b.nonzero(),
    };
    holds.count().into()
}

#[simd]
#[inline(never)]
fn roll_again<S: Isa, N: Number<S>>(mask: Mask<S>, roller: &mut Roller<S>, dice: Dice) -> N {
    roll(mask, roller, &mut Hand::empty(), dice)
}

#[inline(always)]
fn roll<S: Isa, N: Number<S>>(mask: Mask<S>, roller: &mut Roller<S>, hand: &mut Hand<S>, dice: Dice) -> N {
    if dice.keep != Keep::All {
        return roll_and_keep(mask, roller, hand, dice);
    }
    let mut total = N::zero();
    for _ in 0..dice.count {
        total = total + face(mask, roller, hand, dice.sides).into();
    }
    total
}

/// Each die sinks through the kept ones, which stay sorted.
#[simd]
#[inline(never)]
fn roll_and_keep<S: Isa, N: Number<S>>(mask: Mask<S>, roller: &mut Roller<S>, hand: &mut Hand<S>, dice: Dice) -> N {
    let lowest = matches!(dice.keep, Keep::Lowest(_));
    let mut kept = vec![Lanes::all(if lowest { dice.sides.into() } else { 1 }); dice.kept().into()];
    for _ in 0..dice.count {
        let mut die = face(mask, roller, hand, dice.sides);
        for held in &mut kept {
            let (low, high) = (die.min(*held), die.max(*held));
            (*held, die) = if lowest { (low, high) } else { (high, low) };
        }
    }
    let mut total = N::zero();
    for held in kept {
        total = total + held.into();
    }
    total
}

#[inline(always)]
fn face<S: Isa>(mask: Mask<S>, roller: &mut Roller<S>, hand: &mut Hand<S>, sides: u16) -> Lanes<S> {
    roller.add_dice(mask, hand, Fistful::one(sides), Lanes::zero())
}
