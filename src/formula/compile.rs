//! From a tree to a program: fold what is fixed, and use 16 bits wherever the bounds allow.

use super::choice::Choice;
use super::dice::{Dice, Keep};
use super::expr::{Expr, Op, Range};
use super::program::{Chain, Operand, Program, Shape, Step};
use super::slot::Slot;
use super::term::{Term, Throw};
use crate::dice::Fistful;
use crate::lanes::{Column, Narrow};

/// A compiled part of a formula.
struct Part {
    operand: Operand,
    range: Range,
    has_dice: bool,
}

impl Program {
    /// With `criticals`, the bounds leave room for each dice term to be rolled twice.
    pub fn compile(expr: &Expr<Slot>, criticals: bool) -> Program {
        let Part { operand, range, has_dice } = part(expr, criticals);
        let shape = match operand {
            Operand::Number(number) => Shape::Constant(number),
            Operand::Choice(choice) => Shape::Choice(*choice),
            operand => simple_sum(&operand).unwrap_or(Shape::General(operand)),
        };
        Program { shape, range, has_dice }
    }
}

fn fits_16_bits(range: Range) -> bool {
    i16::try_from(range.low).is_ok() && i16::try_from(range.high).is_ok()
}

fn part(expr: &Expr<Slot>, criticals: bool) -> Part {
    let part = match expr {
        Expr::Number(number) => {
            Part { operand: Operand::Number(*number), range: Range::exactly(*number), has_dice: false }
        }
        Expr::Name(slot) => Part { operand: Operand::Column(slot.column), range: slot.range, has_dice: false },
        Expr::Dice(dice) if dice.is_twisted() => pool(&Expr::Number(dice.count.into()), *dice, criticals),
        Expr::Dice(dice) => dice_term(Operand::Dice(*dice), Range::of_dice(*dice), criticals),
        Expr::Pool(count, dice) => pool(count, *dice, criticals),
        Expr::Binary(op, sides) => {
            let part = binary(*op, part(&sides[0], criticals), part(&sides[1], criticals));
            let is_truth = part.range == Range::new(0, 1);
            let choice = is_truth.then(|| quick_choice(expr, [&Operand::Number(1), &Operand::Number(0)]));
            Part { operand: choice.flatten().unwrap_or(part.operand), ..part }
        }
        Expr::If(parts) => choice(&parts[0], parts.each_ref().map(|each| part(each, criticals))),
    };
    if part.range.low == part.range.high {
        return Part { operand: Operand::Number(part.range.low), has_dice: false, ..part };
    }
    part
}

fn pool(count: &Expr<Slot>, dice: Dice, criticals: bool) -> Part {
    let count = part(count, false);
    dice_term(Operand::Pool(Box::new((count.operand, dice))), Range::of_pool(count.range, dice), criticals)
}

fn dice_term(operand: Operand, once: Range, criticals: bool) -> Part {
    let range = if criticals { once.union(Op::Add.range(once, once)) } else { once };
    let term = Part { operand, range, has_dice: true };
    if fits_16_bits(range) { term } else { Part { operand: chain(term.operand, true, None), ..term } }
}

fn binary(op: Op, left: Part, right: Part) -> Part {
    let range = op.range(left.range, right.range);
    let wide = ![range, left.range, right.range].into_iter().all(fits_16_bits);
    let has_dice = left.has_dice || right.has_dice;
    // Carrying on with the longer side saves a call. Two sides with dice keep their order.
    let longer_right = right.operand.length() > left.operand.length() && !(left.has_dice && right.has_dice);
    let operand = match mirrored(op) {
        Some(op) if longer_right => chain(right.operand, wide, Some(Step::Apply(op, left.operand))),
        _ => chain(left.operand, wide, Some(Step::Apply(op, right.operand))),
    };
    Part { operand, range, has_dice }
}

/// The operator that gives the same result with its sides swapped.
fn mirrored(op: Op) -> Option<Op> {
    match op {
        Op::Sub | Op::Div => None,
        Op::Lt => Some(Op::Gt),
        Op::Le => Some(Op::Ge),
        Op::Gt => Some(Op::Lt),
        Op::Ge => Some(Op::Le),
        same => Some(same),
    }
}

fn choice(written: &Expr<Slot>, [condition, then, otherwise]: [Part; 3]) -> Part {
    match condition.range.truth() {
        Range { low: 1, .. } => then,
        Range { high: 0, .. } => otherwise,
        _ => {
            let range = then.range.union(otherwise.range);
            let has_dice = condition.has_dice || then.has_dice || otherwise.has_dice;
            let operand = quick_choice(written, [&then.operand, &otherwise.operand]).unwrap_or_else(|| {
                // A saturated condition is still true or false as it was.
                chain(condition.operand, !fits_16_bits(range), Some(Step::Choose(then.operand, otherwise.operand)))
            });
            Part { operand, range, has_dice }
        }
    }
}

fn quick_choice(condition: &Expr<Slot>, [then, otherwise]: [&Operand; 2]) -> Option<Operand> {
    Choice::of(condition, [then.as_term()?, otherwise.as_term()?]).map(|choice| Operand::Choice(Box::new(choice)))
}

/// Adds a step to what `first` computes, in the same chain if that has the same width.
fn chain(first: Operand, wide: bool, step: Option<Step>) -> Operand {
    let mut chain = match first {
        Operand::Chain(chain) if chain.wide == wide => chain,
        first => Box::new(Chain { first, steps: Vec::new(), wide }),
    };
    chain.steps.extend(step);
    Operand::Chain(chain)
}

/// Recognizes most sheet values: at most one dice term, one 16-bit column and a constant, added up.
fn simple_sum(operand: &Operand) -> Option<Shape> {
    let mut terms = Vec::new();
    match operand {
        Operand::Chain(chain) if !chain.wide => {
            terms.push((Op::Add, &chain.first));
            for step in &chain.steps {
                let Step::Apply(op, operand) = step else { return None };
                terms.push((*op, operand));
            }
        }
        other => terms.push((Op::Add, other)),
    }
    let (mut dice, mut column, mut plus) = (None, None, 0);
    for term in terms {
        match term {
            (op @ (Op::Add | Op::Sub), Operand::Number(number)) => plus = op.apply(plus, *number),
            (Op::Add, Operand::Dice(term)) if dice.is_none() && term.keep == Keep::All => dice = Some(*term),
            (Op::Add, Operand::Column(Column::Narrow(term))) if column.is_none() => column = Some(term.near()?),
            _ => return None,
        }
    }
    let term = Term { column: column.unwrap_or(Narrow::ZERO), plus: plus.try_into().ok()? };
    let Some(Dice { count, sides, .. }) = dice else { return Some(Shape::Term(term)) };
    // The column and the constant are added first. Dice only add, so a sum that saturated low could come back wrong.
    (plus >= 0 || column.is_none()).then_some(Shape::Throw(Throw { dice: Fistful::new(count, sides)?, term }))
}
