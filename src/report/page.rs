//! A report as one web page that needs no other file.

use base64::prelude::{BASE64_STANDARD, Engine};
use minijinja::{Environment, UndefinedBehavior, Value, context};

use super::files::{Cause, OutputFile};
use super::table::Row;
use super::{ChangedDial, Passage, Report, Table, printable};

/// `pictures` holds the PNG of each of the report's charts.
pub(super) fn html(report: &Report, pictures: &[OutputFile]) -> Result<Vec<u8>, Cause> {
    let figures = report.charts.iter().zip(pictures).map(|(chart, picture)| {
        let png = Value::from_safe_string(BASE64_STANDARD.encode(&picture.bytes));
        context! { title => chart.title.as_str(), caption => chart.caption.as_str(), png }
    });
    let dials =
        report.dials.iter().cloned().map(|ChangedDial { path, value, default }| context! { path, value, default });
    let passages = report.passages.iter().cloned().map(|Passage { title, text }| context! { title, text });
    let contents = context! {
        title => report.title.clone(),
        subtitle => report.subtitle.clone(),
        findings => report.findings.clone(),
        warnings => report.warnings.clone(),
        notes => report.notes.clone(),
        command => report.command.clone(),
        figures => Value::from_iter(figures),
        tables => Value::from_iter(report.tables.iter().filter(|table| table.on_page).map(table)),
        dials => Value::from_iter(dials),
        passages => Value::from_iter(passages),
        version => env!("CARGO_PKG_VERSION"),
    };
    let mut templates = Environment::new();
    templates.set_undefined_behavior(UndefinedBehavior::Strict);
    // A name that ends in .html turns escaping on.
    let page = templates.render_named_str("page.html", include_str!("page.html"), contents)?;
    Ok(page.lines().map(|line| printable(line) + "\n").collect::<String>().into_bytes())
}

fn table(table: &Table) -> Value {
    let columns = table.columns.iter();
    let columns =
        columns.map(|column| context! { heading => column.heading.as_str(), is_figures => column.is_figures });
    let rows = table.rows.iter().cloned().map(|row| match row {
        Row::Group(group) => context! { group },
        Row::Cells(cells) => context! { cells },
    });
    let is_long = |row: &Row| matches!(row, Row::Cells(cells) if cells.last().is_some_and(|cell| cell.len() > 30));
    let ends_in_prose = table.columns.last().is_some_and(|last| !last.is_figures) && table.rows.iter().any(is_long);
    context! { title => table.title.as_str(), ends_in_prose, columns => Value::from_iter(columns), rows => Value::from_iter(rows) }
}
