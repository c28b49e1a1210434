//! Monsters from other people's files: the 5e-database's JSON, and a spreadsheet's CSV.

mod cell;
mod columns;
mod monster;
mod routine;
mod sheet;
mod stat_block;

use std::fmt;
use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use indexmap::IndexMap;
use indexmap::map::Entry as Slot;
use itertools::Itertools;
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

pub use monster::{Attack, Monster, Roll};

use crate::dials::limits::FILE_BYTES;

/// The monsters of one file.
#[derive(Clone, Debug, Default)]
pub struct Bestiary {
    /// By canonical name, in the file's order.
    pub entries: IndexMap<String, Entry>,
    /// Rows that have no name, so that no scenario can use them.
    pub nameless: Vec<BestiaryError>,
    /// The headers of a spreadsheet's columns that mean nothing to us.
    pub unread_columns: Vec<String>,
}

#[derive(Clone, Debug)]
pub struct Entry {
    /// The name as the file writes it.
    pub title: String,
    pub line: usize,
    /// An error here matters only to a scenario that uses this monster.
    pub monster: Result<Monster, BestiaryError>,
}

/// Why a file, or one monster in it, cannot be read.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub struct BestiaryError {
    pub file: PathBuf,
    pub line: Option<usize>,
    pub cause: String,
}

impl fmt::Display for BestiaryError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let line = self.line.map(|line| format!(":{line}")).unwrap_or_default();
        write!(f, "{}{line}: {}", self.file.display(), self.cause)
    }
}

/// A file named `.json` is read as the 5e-database, and any other as a spreadsheet.
pub fn read(path: &Path) -> Result<Bestiary, BestiaryError> {
    let refuse = |cause: String| BestiaryError { file: path.into(), line: None, cause };
    let mut bytes = Vec::new();
    File::open(path)
        .and_then(|file| file.take(FILE_BYTES + 1).read_to_end(&mut bytes))
        .map_err(|error| refuse(format!("cannot read this bestiary: {error}")))?;
    if bytes.len() as u64 > FILE_BYTES {
        return Err(refuse(format!("this file is past the limit of {} MB", FILE_BYTES >> 20)));
    }
    let (text, _, garbled) = encoding_rs::UTF_8.decode(&bytes);
    if garbled {
        return Err(refuse("this is not UTF-8 text; from a spreadsheet, save it as \"CSV UTF-8\"".into()));
    }
    from_text(path, &text)
}

fn from_text(path: &Path, text: &str) -> Result<Bestiary, BestiaryError> {
    let mut reading = Reading { path, bestiary: Bestiary::default() };
    let is_json = path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("json"));
    if is_json { stat_block::read(text, &mut reading) } else { sheet::read(text, &mut reading) }?;
    Ok(reading.bestiary)
}

/// Lower case, with `_` between words, so that a formula can name it: `Giant Rat` and `giant-rat` are `giant_rat`.
pub fn canonical(name: &str) -> String {
    let lower: String = name.to_lowercase().nfc().filter(|letter| !"'’".contains(*letter)).collect();
    let between_words = |letter: char| !letter.is_alphanumeric() && !is_combining_mark(letter);
    lower.split(between_words).filter(|word| !word.is_empty()).join("_")
}

impl Bestiary {
    /// The canonical name and the entry of the monster that goes by this name or title, however it is spelled.
    pub fn find(&self, name: &str) -> Option<(&String, &Entry)> {
        let name = canonical(name);
        let by_title = || self.entries.iter().find(|(_, entry)| canonical(&entry.title) == name);
        self.entries.get_key_value(&name).or_else(by_title)
    }
}

/// A bestiary as its rows come in.
struct Reading<'a> {
    path: &'a Path,
    bestiary: Bestiary,
}

impl Reading<'_> {
    fn error(&self, line: Option<usize>, cause: impl Into<String>) -> BestiaryError {
        BestiaryError { file: self.path.into(), line, cause: cause.into() }
    }

    fn add(&mut self, name: &str, title: &str, line: usize, monster: Result<Monster, String>) {
        let name = canonical(name);
        if name.is_empty() {
            let nameless = self.error(Some(line), "this monster has no name");
            return self.bestiary.nameless.push(nameless);
        }
        let unreadable = |cause: String| {
            let cause = format!("cannot read `{name}`: {cause}");
            BestiaryError { file: self.path.into(), line: Some(line), cause }
        };
        let monster = monster.map_err(unreadable);
        match self.bestiary.entries.entry(name.clone()) {
            Slot::Vacant(slot) => drop(slot.insert(Entry { title: title.nfc().collect(), line, monster })),
            Slot::Occupied(slot) if slot.get().monster == monster => {}
            Slot::Occupied(slot) => {
                let first = slot.into_mut();
                first.monster = Err(unreadable(format!("line {} has the same name; rename one", first.line)));
            }
        }
    }
}

/// Turns rising byte offsets into line numbers, in one pass over the text.
struct Lines<'a> {
    text: &'a [u8],
    offset: usize,
    line: usize,
}

impl Lines<'_> {
    fn new(text: &str) -> Lines<'_> {
        Lines { text: text.as_bytes(), offset: 0, line: 1 }
    }

    /// The line of the first byte from `offset` on that is not a line break.
    fn at(&mut self, offset: usize) -> usize {
        while let [byte, rest @ ..] = &self.text[self.offset..]
            && (self.offset < offset || b"\r\n".contains(byte))
        {
            self.line += usize::from(*byte == b'\n' || (*byte == b'\r' && !rest.starts_with(b"\n")));
            self.offset += 1;
        }
        self.line
    }
}

#[cfg(test)]
mod tests;
