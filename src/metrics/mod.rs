//! What is measured: each metric's declaration and reader.

mod metric;

pub use metric::{Metric, Unit};
