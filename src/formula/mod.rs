//! Dice formulas: parsed, checked, compiled for lanes, and solved exactly.

mod average;
mod compile;
mod expr;
mod flat;
mod odds;
mod parse;
mod program;
mod step;
mod token;

pub use compile::Slot;
pub use expr::{Dice, Expr, Keep, Op, Range};
pub use flat::Term;
pub use odds::{Distribution, odds};
pub use parse::parse;
pub use program::{Program, Rolling};
pub use step::step_dice;
pub use token::FormulaError;

#[cfg(test)]
mod program_tests;
