//! The exact odds of a formula that reads no names.

mod dice;
mod distribution;
mod mean;

pub use distribution::Distribution;

use super::{Expr, Op};

/// Steps, each about one multiplication and addition, that `odds` may take: under a second's worth.
const BUDGET: u64 = 500_000_000;
/// The steps that it takes to visit one part of a formula.
const NODE_COST: u64 = 100;
/// The most different results at any point of the working.
const MAX_OUTCOMES: usize = 1_000_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum OddsError {
    #[error("exact odds need a formula of dice and numbers alone")]
    ReadsName,
    #[error("exact odds for this formula are past the limit of 500 million steps of work; try fewer or smaller dice")]
    TooMuchWork,
    #[error("this formula is past the limit of a million different results; try fewer or smaller dice")]
    TooManyResults,
}

/// Every result that the formula can give, with its probability. Nothing is sampled.
pub fn odds<N>(formula: &Expr<N>) -> Result<Distribution, OddsError> {
    solve(formula, &mut Budget(BUDGET))
}

/// The steps left. Work is paid for before it is done, so that a refusal is quick.
struct Budget(u64);

impl Budget {
    fn spend(&mut self, steps: u64) -> Result<(), OddsError> {
        self.0 = self.0.checked_sub(steps).ok_or(OddsError::TooMuchWork)?;
        Ok(())
    }
}

fn solve<N>(formula: &Expr<N>, budget: &mut Budget) -> Result<Distribution, OddsError> {
    budget.spend(NODE_COST)?;
    match formula {
        Expr::Number(number) => Ok(Distribution::certain(*number)),
        Expr::Dice(term) => dice::distribution(*term, budget),
        Expr::Name(_) => Err(OddsError::ReadsName),
        Expr::Binary(op, parts) => solve_binary(*op, parts, budget),
        Expr::If(parts) => solve_if(parts, budget),
    }
}

fn solve_binary<N>(op: Op, [left, right]: &[Expr<N>; 2], budget: &mut Budget) -> Result<Distribution, OddsError> {
    solve(left, budget)?.combine(op, &solve(right, budget)?, budget)
}

fn solve_if<N>([condition, then, otherwise]: &[Expr<N>; 3], budget: &mut Budget) -> Result<Distribution, OddsError> {
    let holds = solve(condition, budget)?.combine(Op::Ne, &Distribution::certain(0), budget)?;
    let mut outcomes = Vec::new();
    for &(held, chance) in holds.outcomes() {
        let arm = solve(if held != 0 { then } else { otherwise }, budget)?;
        outcomes.extend(arm.outcomes().iter().map(|&(value, probability)| (value, chance * probability)));
    }
    Distribution::sorted(outcomes.len() as u64, outcomes.into_iter(), budget)
}

#[cfg(test)]
mod tests;
