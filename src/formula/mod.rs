//! Dice formulas: parsed, checked, compiled for lanes, and solved exactly.

mod expr;
mod odds;
mod parse;
mod step;
mod token;

pub use expr::{Dice, Expr, Keep, Op, Range};
pub use odds::{Distribution, OddsError, odds};
pub use parse::parse;
pub use step::step_dice;
pub use token::FormulaError;
