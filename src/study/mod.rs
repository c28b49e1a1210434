//! Study.

pub mod axis;
