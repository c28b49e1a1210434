//! The form of most tactics: a few weighted sums, each held against a bound, that choose between two terms.
//!
//! `2 * (blood - gap) >= max_blood` becomes 2 × blood − 2 × gap − max_blood > −1, with no step to decode.

use super::expr::{Expr, Op, Range};
use super::slot::Slot;
use super::term::Term;
use crate::lanes::{Apart, Column, Columns, Isa, Lanes, Mask, Narrow, Number, Wide};

/// Names in one comparison. Shorter sums are padded, so that running one takes no loop.
const NAMES: usize = 3;

#[derive(Clone, Debug)]
pub struct Choice {
    narrow: Vec<Threshold<Narrow, i16>>,
    wide: Vec<Threshold<Column, i32>>,
    /// Where every threshold is passed, and elsewhere.
    terms: [Term; 2],
}

/// It is passed where the weighted sum is above the bound.
#[derive(Clone, Debug)]
struct Threshold<Place, Weight> {
    names: [(Place, Weight); NAMES],
    bound: Weight,
}

/// Names with their weights, plus a constant.
#[derive(Clone, Default)]
struct Sum {
    names: Vec<(Slot, i32)>,
    plus: i32,
}

/// It holds where all the sums are positive or, if `negated`, where they are not.
struct Condition {
    sums: Vec<Sum>,
    negated: bool,
}

impl Choice {
    /// `None` unless the condition has this form.
    pub(super) fn of(condition: &Expr<Slot>, [then, otherwise]: [Term; 2]) -> Option<Choice> {
        let Condition { sums, negated } = Condition::of(condition)?;
        let terms = if negated { [otherwise, then] } else { [then, otherwise] };
        let mut choice = Choice { narrow: Vec::new(), wide: Vec::new(), terms };
        for sum in sums.into_iter().filter(Sum::can_fail) {
            let narrow = |column| if let Column::Narrow(column) = column { column.near() } else { None };
            match sum.threshold(narrow) {
                Some(threshold) => choice.narrow.push(threshold),
                None => choice.wide.push(sum.threshold(Some)?),
            }
        }
        Some(choice)
    }

    pub fn is_narrow(&self) -> bool {
        self.wide.is_empty()
    }

    #[inline(always)]
    pub fn run<S: Isa>(&self, columns: &Columns<S>) -> Lanes<S> {
        let mut passed = Mask::every();
        for threshold in &self.wide {
            let mut sum = Wide::zero();
            for (column, weight) in threshold.names {
                sum = sum.plus_times(columns.read(column), weight);
            }
            passed &= sum.above(threshold.bound);
        }
        self.finish(passed, columns)
    }

    /// Only for one that `is_narrow`.
    #[inline(always)]
    pub fn run_narrow<S: Isa>(&self, columns: &Columns<S>) -> Lanes<S> {
        self.finish(Mask::every(), columns)
    }

    #[inline(always)]
    fn finish<S: Isa>(&self, mut passed: Mask<S>, columns: &Columns<S>) -> Lanes<S> {
        for threshold in &self.narrow {
            let mut sum = Lanes::zero();
            for (column, weight) in &threshold.names {
                sum = sum.plus_times(columns[*column], *weight);
            }
            passed = (passed & sum.above(Lanes::splat(threshold.bound))).apart();
        }
        self.terms[1].read(columns).replace(passed, self.terms[0].read(columns))
    }
}

impl Condition {
    fn of(expr: &Expr<Slot>) -> Option<Condition> {
        let all = |sums, negated| Some(Condition { sums, negated });
        let Expr::Binary(op, sides) = expr else { return Condition::is_zero(Sum::of(expr)?).map(Condition::not) };
        let excess = |of: usize| Sum::of(&sides[of])?.add(Sum::of(&sides[1 - of])?, -1);
        match op {
            Op::Gt | Op::Le => all(vec![excess(0)?], *op == Op::Le),
            Op::Lt | Op::Ge => all(vec![excess(1)?], *op == Op::Ge),
            Op::Eq if sides[1] == Expr::Number(0) => Condition::of(&sides[0]).map(Condition::not),
            Op::Eq => Condition::is_zero(excess(0)?),
            Op::Ne => Condition::is_zero(excess(0)?).map(Condition::not),
            Op::And => all([Condition::of(&sides[0])?.sums()?, Condition::of(&sides[1])?.sums()?].concat(), false),
            Op::Or => {
                let [left, right] = sides.each_ref().map(|side| Condition::of(side)?.not().sums());
                all([left?, right?].concat(), true)
            }
            _ => Condition::is_zero(Sum::of(expr)?).map(Condition::not),
        }
    }

    fn is_zero(sum: Sum) -> Option<Condition> {
        let sides = [Sum::one().add(sum.clone(), 1)?, Sum::one().add(sum, -1)?];
        // A side that always holds would keep a flag's negation from joining an `and`.
        let sums = sides.into_iter().filter(Sum::can_fail);
        Some(Condition { sums: sums.collect(), negated: false })
    }

    fn not(self) -> Condition {
        Condition { negated: !self.negated, ..self }
    }

    /// The same condition as sums that must all be positive, if it can be put so.
    fn sums(mut self) -> Option<Vec<Sum>> {
        match (self.negated, self.sums.len()) {
            (false, _) => Some(self.sums),
            (true, 0) => Some(vec![Sum::default()]),
            (true, 1) => Some(vec![Sum::one().add(self.sums.pop()?, -1)?]),
            _ => None,
        }
    }
}

impl Sum {
    fn one() -> Sum {
        Sum { names: Vec::new(), plus: 1 }
    }

    /// `None` too where any part of the expression could saturate, since a sum is reordered.
    fn of(expr: &Expr<Slot>) -> Option<Sum> {
        let sum = match expr {
            Expr::Number(number) => Sum { names: Vec::new(), plus: *number },
            Expr::Name(slot) => Sum { names: vec![(*slot, 1)], plus: 0 },
            Expr::Binary(op @ (Op::Add | Op::Sub | Op::Mul), sides) => {
                match (op, Sum::of(&sides[0])?, Sum::of(&sides[1])?) {
                    (Op::Add, left, right) => left.add(right, 1)?,
                    (Op::Sub, left, right) => left.add(right, -1)?,
                    (_, factor, sum) | (_, sum, factor) if factor.names.is_empty() => {
                        Sum::default().add(sum, factor.plus)?
                    }
                    _ => return None,
                }
            }
            _ => return None,
        };
        sum.bounds().iter().all(|bound| i32::try_from(bound + i64::from(sum.plus)).is_ok()).then_some(sum)
    }

    fn add(mut self, other: Sum, times: i32) -> Option<Sum> {
        self.plus = self.plus.checked_add(other.plus.checked_mul(times)?)?;
        for (slot, weight) in other.names {
            // Weights of 16 bits keep the bounds within 64.
            self.names.push((slot, i16::try_from(weight.checked_mul(times)?).ok()?.into()));
        }
        (self.names.len() <= NAMES).then_some(self)
    }

    /// It is not always positive.
    fn can_fail(&self) -> bool {
        self.bounds()[0] + i64::from(self.plus) <= 0
    }

    /// The least and the most that its names can come to.
    fn bounds(&self) -> [i64; 2] {
        self.names.iter().fold([0, 0], |[least, most], (Slot { range: Range { low, high }, .. }, weight)| {
            let [a, b] = [low, high].map(|end| i64::from(*end) * i64::from(*weight));
            [least + a.min(b), most + a.max(b)]
        })
    }

    /// `None` if its columns or its values do not fit these types.
    fn threshold<Place: Copy, Weight: Copy + TryFrom<i64>>(
        &self,
        place: impl Fn(Column) -> Option<Place>,
    ) -> Option<Threshold<Place, Weight>> {
        let fit = |number: i64| Weight::try_from(number).ok();
        let mut names = [(place(Narrow::ZERO.into())?, fit(0)?); NAMES];
        for (name, (slot, weight)) in names.iter_mut().zip(&self.names) {
            *name = (place(slot.column)?, fit((*weight).into())?);
        }
        let bound = fit(-i64::from(self.plus))?;
        self.bounds().into_iter().all(|end| fit(end).is_some()).then_some(Threshold { names, bound })
    }
}
