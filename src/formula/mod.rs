//! Dice formulas: parsed, checked, compiled for lanes, and solved exactly.

mod expr;
mod parse;
mod step;
mod token;

pub use expr::{Dice, Expr, Keep, Op, Range};
pub use parse::parse;
pub use step::step_dice;
pub use token::FormulaError;
