//! A report as text for the terminal.

use std::fmt::{self, Display, Formatter};

use comfy_table::{Cell, CellAlignment, ColumnConstraint, ContentArrangement, LineStyle, TableStyle};

use super::table::Row;
use super::{Report, Table};

/// Fixed, so that the text is the same on a terminal, in a pipe and in a log.
const WIDTH: u16 = 100;

impl Display for Report {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        let heading = [&self.title, &self.subtitle].into_iter().filter(|line| !line.is_empty());
        let mut blocks = vec![heading.map(|line| wrapped(line, "")).collect::<String>()];
        blocks.push(self.findings.iter().map(|finding| wrapped(finding, "- ")).collect());
        blocks.extend(self.tables.iter().filter(|table| table.in_terminal).map(Table::to_string));
        // Notes hold commands and digests, which must stay on one line to be copied.
        blocks.push(self.notes.iter().map(|note| printable(note) + "\n").collect());
        blocks.retain(|block| !block.is_empty());
        out.write_str(&blocks.join("\n"))
    }
}

impl Display for Table {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        let mut table = comfy_table::Table::new();
        table.load_style(TableStyle::new().header_separator(LineStyle::none().fill('─')));
        table.set_content_arrangement(ContentArrangement::Dynamic).set_width(WIDTH);
        table.set_header(self.columns.iter().map(|column| printable(&column.heading)));
        let mut indent = "";
        for row in &self.rows {
            match row {
                Row::Group(name) => {
                    indent = "  ";
                    table.add_row([printable(name)]);
                }
                Row::Cells(cells) => {
                    let indents = std::iter::once(indent).chain(std::iter::repeat(""));
                    table.add_row(
                        indents.zip(cells).map(|(indent, cell)| Cell::new(format!("{indent}{}", printable(cell)))),
                    );
                }
            }
        }
        let last = self.columns.len().saturating_sub(1);
        for (drawn, column) in table.column_iter_mut().zip(&self.columns) {
            drawn.set_padding((0, if drawn.index == last { 0 } else { 2 }));
            if column.is_figures {
                drawn.set_cell_alignment(CellAlignment::Right);
                drawn.set_constraint(ColumnConstraint::ContentWidth);
            }
        }
        if !self.title.is_empty() {
            writeln!(out, "{}", printable(&self.title))?;
        }
        writeln!(out, "{}", table.trim_fmt())
    }
}

/// Users' text with its control characters spelled out, so that it cannot move the cursor or break a picture.
pub fn printable(text: &str) -> String {
    let mut safe = String::with_capacity(text.len());
    for letter in text.chars() {
        if letter.is_control()
            || matches!(letter, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | '\u{fffe}' | '\u{ffff}')
        {
            safe.extend(letter.escape_default());
        } else {
            safe.push(letter);
        }
    }
    safe
}

/// A paragraph broken between words, whose first line opens with `bullet`.
fn wrapped(text: &str, bullet: &str) -> String {
    let mut lines = bullet.to_owned();
    let mut used = bullet.len();
    for word in printable(text).split(' ') {
        let length = word.chars().count();
        if used > bullet.len() {
            let fits = used + 1 + length <= usize::from(WIDTH);
            lines += &if fits { " ".into() } else { format!("\n{}", " ".repeat(bullet.len())) };
            used = if fits { used + 1 } else { bullet.len() };
        }
        lines += word;
        used += length;
    }
    lines + "\n"
}
