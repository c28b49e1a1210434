//! A formula as a tree, and what each operator means.

use super::dice::Dice;

/// A formula whose names are of type `N`.
#[derive(Clone, Debug, PartialEq)]
pub enum Expr<N> {
    Number(i32),
    Dice(Dice),
    /// Dice whose number is worked out first. Their own `count` is the most that there can be.
    Pool(Box<Expr<N>>, Dice),
    Name(N),
    /// Unary minus is `0 - x`, and `not x` is `x == 0`.
    Binary(Op, Box<[Expr<N>; 2]>),
    /// Condition, then, otherwise.
    If(Box<[Expr<N>; 3]>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Op {
    Add,
    Sub,
    Mul,
    Div,
    Min,
    Max,
    Eq,
    Ne,
    Lt,
    Le,
    Gt,
    Ge,
    And,
    Or,
}

/// Bounds on a formula's value, both included. They may be wider than what can really come up.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Range {
    pub low: i32,
    pub high: i32,
}

impl Op {
    /// Arithmetic saturates, division rounds down, and dividing by zero gives 0.
    pub fn apply(self, a: i32, b: i32) -> i32 {
        match self {
            Op::Add => a.saturating_add(b),
            Op::Sub => a.saturating_sub(b),
            Op::Mul => a.saturating_mul(b),
            Op::Div if b == 0 => 0,
            Op::Div => {
                let inexact = a.wrapping_rem(b) != 0;
                a.saturating_div(b) - i32::from(inexact && (a < 0) != (b < 0))
            }
            Op::Min => a.min(b),
            Op::Max => a.max(b),
            Op::Eq => (a == b).into(),
            Op::Ne => (a != b).into(),
            Op::Lt => (a < b).into(),
            Op::Le => (a <= b).into(),
            Op::Gt => (a > b).into(),
            Op::Ge => (a >= b).into(),
            Op::And => (a != 0 && b != 0).into(),
            Op::Or => (a != 0 || b != 0).into(),
        }
    }

    /// The bounds of `a OP b`.
    pub fn range(self, a: Range, b: Range) -> Range {
        match self {
            Op::And | Op::Or => {
                let [a, b] = [a, b].map(Range::truth);
                Range::new(self.apply(a.low, b.low), self.apply(a.high, b.high))
            }
            Op::Eq | Op::Ne if a.low < a.high || b.low < b.high => Range::new(0, 1),
            _ => {
                // Each is monotonic on either side of zero, so its extremes lie at these points.
                let rights = [b.low, b.high, -1, 0, 1].map(|right| right.clamp(b.low, b.high));
                let corners = rights.into_iter().flat_map(|right| [a.low, a.high].map(|left| self.apply(left, right)));
                corners.map(Range::exactly).fold(Range::exactly(self.apply(a.low, b.low)), Range::union)
            }
        }
    }
}

impl Range {
    pub const ANY: Range = Range::new(i32::MIN, i32::MAX);

    pub const fn new(low: i32, high: i32) -> Range {
        Range { low, high }
    }

    pub const fn exactly(value: i32) -> Range {
        Range::new(value, value)
    }

    pub(super) fn of_dice(dice: Dice) -> Range {
        let (kept, (least, most)) = (i32::from(dice.kept()), dice.bounds_of_one());
        Range::new(kept * least, kept * most)
    }

    pub(super) fn of_pool(count: Range, dice: Dice) -> Range {
        Range::of_dice(dice.so_many(count.low)).union(Range::of_dice(dice.so_many(count.high)))
    }

    /// The bounds of the value as a condition: 0 for false, and 1 for true.
    pub fn truth(self) -> Range {
        Range::new((self.low > 0 || self.high < 0).into(), (self != Range::exactly(0)).into())
    }

    pub fn union(self, other: Range) -> Range {
        Range::new(self.low.min(other.low), self.high.max(other.high))
    }
}

impl<N> Expr<N> {
    pub fn binary(op: Op, left: Expr<N>, right: Expr<N>) -> Expr<N> {
        Expr::Binary(op, Box::new([left, right]))
    }

    /// Numbers, dice and names, in the order written.
    pub fn terms(&self) -> Vec<&Expr<N>> {
        let (mut terms, mut rest) = (Vec::new(), vec![self]);
        while let Some(expr) = rest.pop() {
            match expr {
                Expr::Binary(_, parts) => rest.extend(parts.iter().rev()),
                Expr::If(parts) => rest.extend(parts.iter().rev()),
                Expr::Pool(count, _) => {
                    terms.push(expr);
                    rest.push(count);
                }
                term => terms.push(term),
            }
        }
        terms
    }

    fn has_term(&self, is_sought: &impl Fn(&Expr<N>) -> bool) -> bool {
        match self {
            Expr::Binary(_, parts) => parts.iter().any(|part| part.has_term(is_sought)),
            Expr::If(parts) => parts.iter().any(|part| part.has_term(is_sought)),
            Expr::Pool(count, _) => is_sought(self) || count.has_term(is_sought),
            term => is_sought(term),
        }
    }

    pub fn has_name(&self, is_sought: impl Fn(&N) -> bool) -> bool {
        self.has_term(&|term| matches!(term, Expr::Name(name) if is_sought(name)))
    }

    pub fn names(&self) -> impl Iterator<Item = &N> {
        self.terms().into_iter().filter_map(|term| match term {
            Expr::Name(name) => Some(name),
            _ => None,
        })
    }

    pub fn has_dice(&self) -> bool {
        self.has_term(&|term| matches!(term, Expr::Dice(_) | Expr::Pool(..)))
    }

    pub fn explodes(&self) -> bool {
        self.has_term(&|term| matches!(term, Expr::Dice(dice) | Expr::Pool(_, dice) if dice.twists.explode.is_some()))
    }

    /// The same formula with each name replaced.
    pub fn substitute<M>(&self, replace: &mut impl FnMut(&N) -> Expr<M>) -> Expr<M> {
        match self {
            Expr::Number(number) => Expr::Number(*number),
            Expr::Dice(dice) => Expr::Dice(*dice),
            Expr::Pool(count, dice) => Expr::Pool(Box::new(count.substitute(replace)), *dice),
            Expr::Name(name) => replace(name),
            Expr::Binary(op, parts) => Expr::binary(*op, parts[0].substitute(replace), parts[1].substitute(replace)),
            Expr::If(parts) => Expr::If(Box::new(parts.each_ref().map(|part| part.substitute(replace)))),
        }
    }

    /// Bounds on the value, given bounds on each name.
    pub fn range(&self, of_name: &impl Fn(&N) -> Range) -> Range {
        match self {
            Expr::Number(number) => Range::exactly(*number),
            Expr::Dice(dice) => Range::of_dice(*dice),
            Expr::Pool(count, dice) => Range::of_pool(count.range(of_name), *dice),
            Expr::Name(name) => of_name(name),
            Expr::Binary(op, parts) => op.range(parts[0].range(of_name), parts[1].range(of_name)),
            Expr::If(parts) => match parts[0].range(of_name).truth() {
                Range { low: 1, .. } => parts[1].range(of_name),
                Range { high: 0, .. } => parts[2].range(of_name),
                _ => parts[1].range(of_name).union(parts[2].range(of_name)),
            },
        }
    }

    /// The plain tree evaluator: the meaning that compiled formulas are tested against.
    /// `roll` gives the total of one dice term; both arms of an `if` are rolled.
    pub fn evaluate(&self, read: &impl Fn(&N) -> i32, roll: &mut impl FnMut(Dice) -> i32) -> i32 {
        match self {
            Expr::Number(number) => *number,
            Expr::Dice(dice) => roll(*dice),
            Expr::Pool(count, dice) => {
                let count = count.evaluate(read, roll);
                roll(dice.so_many(count))
            }
            Expr::Name(name) => read(name),
            Expr::Binary(op, parts) => op.apply(parts[0].evaluate(read, roll), parts[1].evaluate(read, roll)),
            Expr::If(parts) => {
                let [condition, then, otherwise] = parts.each_ref().map(|part| part.evaluate(read, roll));
                if condition != 0 { then } else { otherwise }
            }
        }
    }

    /// The value of a formula with no names and no dice.
    pub fn constant(&self) -> Option<i32> {
        let fixed = !self.has_term(&|term| !matches!(term, Expr::Number(_)));
        fixed.then(|| self.evaluate(&|_| 0, &mut |_| 0))
    }
}
