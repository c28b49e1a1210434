//! Data as polars frames, and frames as CSV and Parquet.

use std::borrow::Cow;

use polars::prelude::{Column, CsvWriter, DataFrame, ParquetCompression, ParquetWriter, PolarsResult, SerWriter};

use super::data::Values;
use super::files::Cause;
use super::{CsvStyle, Data};

impl Data {
    pub fn frame(&self) -> PolarsResult<DataFrame> {
        self.frame_with(|text| text.into())
    }

    pub(super) fn csv(&self, style: CsvStyle) -> Result<Vec<u8>, Cause> {
        let european = style == CsvStyle::European;
        let mut bytes = Vec::new();
        CsvWriter::new(&mut bytes)
            .with_separator(if european { b';' } else { b',' })
            .with_decimal_comma(european)
            .with_float_scientific(Some(false))
            .n_threads(1)
            .finish(&mut self.frame_with(defused)?)?;
        Ok(bytes)
    }

    pub(super) fn parquet(&self) -> Result<Vec<u8>, Cause> {
        let mut bytes = Vec::new();
        let writer = ParquetWriter::new(&mut bytes).with_compression(ParquetCompression::Snappy);
        writer.set_parallel(false).finish(&mut self.frame()?)?;
        Ok(bytes)
    }

    /// Empty text and the open end of an interval are missing, like a mean over nobody.
    fn frame_with(&self, spell: fn(&str) -> Cow<'_, str>) -> PolarsResult<DataFrame> {
        let column = |(heading, values): &(String, Values)| {
            let name = spell(heading).as_ref().into();
            match values {
                Values::Text(texts) => {
                    let cells = texts.iter().map(|text| (!text.is_empty()).then(|| spell(text)));
                    Column::new(name, cells.collect::<Vec<_>>())
                }
                Values::Integers(integers) => Column::new(name, integers),
                Values::Numbers(numbers) => {
                    let cells = numbers.iter().map(|number| number.filter(|number| number.is_finite()));
                    Column::new(name, cells.collect::<Vec<_>>())
                }
                Values::Flags(flags) => Column::new(name, flags),
            }
        };
        DataFrame::new_infer_height(self.columns.iter().map(column).collect())
    }
}

/// Puts an apostrophe before text that a spreadsheet would run as a formula. A signed number is harmless.
fn defused(text: &str) -> Cow<'_, str> {
    let is_number = text.parse().is_ok_and(f64::is_finite);
    if text.trim_start().starts_with(['=', '+', '-', '@']) && !is_number {
        format!("'{text}").into()
    } else {
        text.into()
    }
}
