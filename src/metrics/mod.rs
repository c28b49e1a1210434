//! What is measured: each metric's declaration and reader.

mod declarations;
mod metric;
mod reader;

pub use declarations::declare;
pub use metric::{Metric, Unit};
pub use reader::{Reader, Sum};
