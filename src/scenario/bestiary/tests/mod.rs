//! Every list here is made up, in the shape of a real one.

mod cells;
mod database;
mod files;
mod full;
mod fuzz;
mod powers;
mod prose;

use std::path::Path;

use itertools::Itertools;

use super::{Bearing, Bestiary, Monster, Readings, read_stream};

fn from_text(name: &str, text: &str) -> Bestiary {
    read_stream(Path::new(name), text.as_bytes()).unwrap()
}

fn sheet(text: &str) -> Bestiary {
    from_text("m.csv", text)
}

fn database(text: &str) -> Bestiary {
    from_text("m.json", text)
}

#[track_caller]
fn readings(bestiary: &Bestiary, name: &str) -> Readings {
    bestiary.find(name).unwrap().1.monster.clone().unwrap()
}

#[track_caller]
fn monster(bestiary: &Bestiary, name: &str) -> Monster {
    readings(bestiary, name).basic
}

#[track_caller]
fn fault(bestiary: &Bestiary, name: &str) -> String {
    bestiary.find(name).unwrap().1.monster.clone().unwrap_err().to_string()
}

fn all(bestiary: &Bestiary) -> Vec<(String, Readings)> {
    bestiary.entries.keys().map(|name| (name.clone(), readings(bestiary, name))).collect()
}

fn notes(monster: &Monster) -> Vec<&str> {
    monster.notes.iter().map(|note| note.text.as_str()).collect()
}

/// As `2 x +4 for 1d6; 1 x +1 for 1d8`.
fn round(monster: &Monster) -> String {
    monster.attacks.iter().map(|attack| format!("{} x {}", attack.count.compact(), attack.swing())).join("; ")
}

/// Holds these keys of the monster's table.
#[track_caller]
fn assert_has(monster: &Monster, expected: &str) {
    for (key, value) in expected.parse::<toml::Table>().unwrap() {
        assert_eq!(monster.usual_table().get(&key), Some(&value), "{key} of {}", monster.usual_table());
    }
}

/// Holds these keys under `basic`, and all its notes.
#[track_caller]
fn assert_reads(bestiary: &Bestiary, name: &str, expected: &str, noted: &[&str]) {
    assert_has(&monster(bestiary, name), expected);
    assert_eq!(notes(&monster(bestiary, name)), noted);
}

#[track_caller]
fn assert_notes(monster: &Monster, bearing: Bearing, phrase: &str) {
    assert!(monster.noted(bearing).iter().any(|note| note.contains(phrase)), "no {phrase:?} in {:#?}", monster.notes);
}
