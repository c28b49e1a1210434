//! Dice formulas: parsed, checked, compiled for lanes, and solved exactly.

mod expr;

pub use expr::{Dice, Expr, Keep, Op, Range};
