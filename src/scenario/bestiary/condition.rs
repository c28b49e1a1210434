//! The conditions that stat blocks give.

use std::sync::LazyLock;

use itertools::Itertools;
use serde::{Serialize, Serializer};

use super::amount::Amount;
use super::name::canonical;
use crate::dials::BUILT_IN;

/// From the worst, each with its other spellings and a rough worth in damage, for choosing among attacks.
const GIVEN: [(&str, &[&str], f64); 11] = [
    ("petrified", &["petrification"], 24.0),
    ("paralyzed", &["paralysed", "paralysis"], 20.0),
    ("asleep", &["unconscious", "sleep"], 20.0),
    ("stunned", &["stun", "stunning"], 16.0),
    ("incapacitated", &[], 16.0),
    ("charmed", &["charm"], 12.0),
    ("restrained", &[], 4.0),
    ("blinded", &["blindness"], 4.0),
    ("frightened", &["fear"], 3.0),
    ("poisoned", &[], 3.0),
    ("prone", &[], 1.0),
];

/// Those that are not built in.
const ADDED: &str = "
petrified = { acts = false, exposed = true }
incapacitated = { acts = false }
charmed = { acts = false, wakes = true }
blinded = { disadvantage = true, exposed = true }
hindered = { disadvantage = true }
parrying = { wakes = true }
reckless = { advantage = true, exposed = true }
unconscious = { acts = false, exposed = true, helpless = true }
enlarged = {}
invisible = { advantage = true, guarded = true }
";

static ROWS: LazyLock<toml::Table> = LazyLock::new(|| {
    let built_in: toml::Table = BUILT_IN.parse().expect("the built-in tables are TOML");
    let mut rows = built_in["conditions"].as_table().expect("the conditions are a table").clone();
    rows.extend(ADDED.parse::<toml::Table>().expect("the added conditions are TOML"));
    rows
});

/// A condition that an attack or action gives.
#[derive(Clone, Debug, PartialEq)]
pub struct Condition {
    pub base: &'static str,
    /// A key of `[conditions.NAME]` that it has besides, such as `ongoing`.
    pub more: Option<(&'static str, Amount)>,
    /// The type of its `ongoing` damage.
    pub kind: Option<&'static str>,
    /// It comes of being `poisoned`, or is a step toward being `petrified`.
    pub cause: Option<&'static str>,
    /// Its bearer cannot regain hit points.
    pub festers: bool,
    /// It belongs to whoever gave it.
    pub is_grip: bool,
}

pub(super) fn named(word: &str) -> Option<&'static str> {
    GIVEN.into_iter().find(|(name, others, _)| *name == word || others.contains(&word)).map(|(name, ..)| name)
}

/// A condition that a monster may be immune to, though no stat block's attack is played with it.
pub(super) fn never_given(word: &str) -> Option<&'static str> {
    let word = if word == "exhaustion" { "exhausted" } else { word };
    ["exhausted", "grappled", "deafened", "disease", "fatigued", "sickened"].into_iter().find(|name| *name == word)
}

/// An attack gives one condition, and the worst of several does nearly all that the others do.
pub(super) fn worst(names: &[&'static str]) -> Option<&'static str> {
    GIVEN.into_iter().map(|(name, ..)| name).find(|name| names.contains(name)).or(names.first().copied())
}

impl Condition {
    pub(super) fn new(base: &'static str) -> Condition {
        Condition { base, more: None, kind: None, cause: None, festers: false, is_grip: false }
    }

    /// Each variety has a name of its own, since two monsters may bring different ones. A few have only one.
    pub fn name(&self) -> String {
        if self.more.is_none() && ["grappled", "clutched", "cursed"].contains(&self.base) {
            return self.base.into();
        }
        let more = self.more.as_ref().map(|(_, amount)| amount.text.replace('-', " less "));
        let kind = self.kind.filter(|kind| !matches!((self.base, *kind), ("burning", "fire") | ("poisoned", "poison")));
        let (festers, grip) = (self.festers.then_some("unhealing"), self.is_grip.then_some("grip"));
        let marks = [Some(self.base), more.as_deref(), kind, festers, grip, self.cause_in_words()];
        canonical(&marks.into_iter().flatten().join(" "))
    }

    /// Its `[conditions.NAME]`, unless that is built in.
    pub fn table(&self) -> Option<toml::Table> {
        let mut table = ROWS.get(self.base).and_then(toml::Value::as_table).cloned().unwrap_or_default();
        table.extend(self.more.iter().map(|(key, amount)| ((*key).into(), amount.text.as_str().into())));
        table.extend(self.festers.then(|| ("heals".into(), false.into())));
        table.extend(self.is_grip.then(|| ("grip".into(), true.into())));
        table.extend(self.kind.map(|kind| ("ongoing_type".into(), kind.into())));
        let likeness = named(self.base).filter(|base| *base != self.name() && !self.outlives_its_base());
        let others = likeness.into_iter().chain(self.cause).collect_vec();
        table.extend((!others.is_empty()).then(|| ("counts_as".into(), others.into())));
        (*self != Condition::new(self.base) || ADDED.contains(&format!("\n{} =", self.base))).then_some(table)
    }

    /// It does harm that immunity to its base must not stop, as a swallow's acid does.
    fn outlives_its_base(&self) -> bool {
        (self.more.is_some() && self.base != "poisoned") || (self.is_grip && self.cause.is_some())
    }

    fn cause_in_words(&self) -> Option<&'static str> {
        self.cause.map(|cause| if cause == "poisoned" { "by poison" } else { "by stone" })
    }

    /// How it differs from what its stat block calls it, if it does.
    pub(super) fn doubt(&self) -> Option<String> {
        match named(self.base)? {
            "petrified" => Some("one who is turned to stone recovers as the fight ends".into()),
            base => self.outlives_its_base().then(|| format!("immunity to {base} does not stop {}", self.name())),
        }
    }

    /// `poisoned with ongoing 1d6 and no healing`
    pub(super) fn words(&self) -> String {
        let more = self.more.as_ref().map(|(key, amount)| [*key, &amount.text].into_iter().chain(self.kind).join(" "));
        let more = more.into_iter().chain(self.festers.then(|| "no healing".into())).join(" and ");
        let source = if self.is_grip { Some("by it") } else { self.cause_in_words() };
        let base = [self.base].into_iter().chain(source).join(" ");
        if more.is_empty() { base } else { format!("{base} with {more}") }
    }

    pub(super) fn worth(&self) -> f64 {
        let own = GIVEN.into_iter().find(|(name, ..)| *name == self.base).map_or(1.0, |(.., worth)| worth);
        own + self.more.as_ref().map_or(0.0, |(_, ongoing)| 2.0 * ongoing.mean())
    }
}

impl Serialize for Condition {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(&self.name())
    }
}
