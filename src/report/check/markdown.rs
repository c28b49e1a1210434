//! `check --markdown`, for a pull request.

use std::cmp::Reverse;

use itertools::Itertools;

use super::{section, summary};
use crate::report::table::Row;
use crate::report::{Table, printable};
use crate::study::check::{Checked, Verdict};

/// The worst files come first.
pub fn markdown(files: &[Checked]) -> String {
    let mut blocks = vec![format!("## Balance check: {}", Verdict::of_all(files).word()), summary(files)];
    for file in files.iter().sorted_by_key(|file| Reverse(file.verdict())) {
        let section = section(file);
        blocks.push(format!("### {}: {}", escaped(&file.path.to_string_lossy()), file.verdict().word()));
        match &file.result {
            Ok(_) => blocks.push(section.findings.iter().map(|finding| format!("- {}", escaped(finding))).join("\n")),
            // Indented, since an error may quote a fence.
            Err(error) => blocks.push(error.lines().map(|line| format!("    {}", printable(line))).join("\n")),
        }
        blocks.extend(section.tables.iter().filter(|table| table.in_terminal).map(table));
    }
    blocks.join("\n\n") + "\n"
}

fn table(table: &Table) -> String {
    let line = |cells: Vec<String>| format!("| {} |", cells.join(" | "));
    let headings = table.columns.iter().map(|column| escaped(&column.heading)).collect();
    let rule = table.columns.iter().map(|column| if column.is_figures { "--:" } else { "---" }.into()).collect();
    let rows = table.rows.iter().map(|row| match row {
        Row::Group(name) => vec![escaped(name)],
        Row::Cells(cells) => cells.iter().map(|cell| escaped(cell)).collect(),
    });
    format!("**{}**\n\n{}", escaped(&table.title), [headings, rule].into_iter().chain(rows).map(line).join("\n"))
}

/// Text that stays text: no markup, no HTML, no table cell cut in two, and nobody notified by an `@name`.
fn escaped(text: &str) -> String {
    let text = printable(text);
    let mut safe = String::new();
    for (at, letter) in text.char_indices() {
        let is_in_word =
            || text[..at].ends_with(char::is_alphanumeric) && text[at + 1..].starts_with(char::is_alphanumeric);
        match letter {
            '_' if is_in_word() => safe.push(letter),
            '\\' | '`' | '*' | '_' | '[' | ']' | '|' | '~' | '#' | '$' => safe.extend(['\\', letter]),
            '<' => safe += "&lt;",
            '>' => safe += "&gt;",
            '&' => safe += "&amp;",
            '@' => safe += "@&#8203;",
            _ => safe.push(letter),
        }
    }
    safe
}
