//! One machine's part of a study, as a file, and the checks that make a set of such files one whole.

use std::fmt::{self, Display, Formatter};
use std::fs::File;
use std::io::BufReader;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::str::FromStr;

use itertools::Itertools;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use crate::engine::{Detail, Game};
use crate::scenario::{Draft, Scenario};

const FORMAT: u32 = 1;
const VERSION: &str = env!("CARGO_PKG_VERSION");
const MOST_SHARDS: u32 = 10_000;

/// `--shard I/N`, with I from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Part {
    pub index: u32,
    pub count: u32,
}

/// A study's `results` for one part of its work. `settings` is whatever else its parts must agree on.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Shard<S, R> {
    format: u32,
    version: String,
    study: String,
    part: Part,
    origin: Origin,
    settings: S,
    results: R,
    /// Of the whole shard, with this left empty.
    checksum: String,
}

/// What the unsplit command had, and its report needs.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Origin {
    pub command: String,
    pub warnings: Vec<String>,
    /// Fully resolved, so that merging needs no other file.
    scenario: String,
    /// The digest of a few expeditions, which tells apart builds that share a version number but not their rules.
    rules: String,
}

/// Every shard of one study.
pub struct Whole<S, R> {
    pub scenario: Scenario,
    pub origin: Origin,
    pub settings: S,
    /// In the order of the parts.
    pub results: Vec<R>,
}

/// What every format of shard begins with.
#[derive(Deserialize)]
struct Heading {
    format: u32,
    version: String,
    study: String,
}

#[derive(Debug, thiserror::Error)]
pub enum ShardError {
    #[error("{} {cause}", path.display())]
    File { path: PathBuf, cause: String },
    #[error("{} and {} {cause}", first.display(), second.display())]
    Pair { first: PathBuf, second: PathBuf, cause: String },
    #[error("missing {} of {count} shards: {}", missing.len(), some_of(missing))]
    Missing { missing: Vec<u32>, count: u32 },
    #[error("there are no shards to merge; they are the files named shard-I-of-N.json")]
    None,
}

impl Part {
    /// This part's share of `0..total`. Shares are in order, and differ in length by at most 1.
    pub fn of(self, total: u64) -> Range<u64> {
        let edge = |index: u32| (u128::from(total) * u128::from(index) / u128::from(self.count)) as u64;
        edge(self.index - 1)..edge(self.index)
    }

    pub fn file_name(self) -> String {
        format!("shard-{}-of-{}.json", self.index, self.count)
    }

    fn checked(self) -> Result<Part, String> {
        match self {
            Part { count: 0, .. } => Err("there must be at least 1 shard".into()),
            Part { count, .. } if count > MOST_SHARDS => Err(format!("the limit is {MOST_SHARDS} shards")),
            Part { index, count } if index == 0 || index > count => {
                Err(format!("shards are numbered from 1 to {count}"))
            }
            _ => Ok(self),
        }
    }
}

impl FromStr for Part {
    type Err = String;

    fn from_str(text: &str) -> Result<Part, String> {
        let numbers = text.split('/').map(|number| number.trim().parse()).collect_tuple();
        let Some((Ok(index), Ok(count))) = numbers else {
            return Err("write I/N, such as 2/8 for the second of eight shards".into());
        };
        Part { index, count }.checked()
    }
}

impl Display for Part {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        write!(out, "shard {} of {}", self.index, self.count)
    }
}

impl Origin {
    pub fn new(scenario: &Scenario, command: String, warnings: Vec<String>) -> Origin {
        Origin { command, warnings, scenario: scenario.to_toml(), rules: rules(scenario) }
    }
}

impl<S: Serialize, R: Serialize> Shard<S, R> {
    pub fn new(study: &str, part: Part, origin: Origin, settings: S, results: R) -> Self {
        let (version, study) = (VERSION.into(), study.into());
        let shard = Shard { format: FORMAT, version, study, part, origin, settings, results, checksum: String::new() };
        Shard { checksum: shard.sum(), ..shard }
    }

    pub fn to_json(&self) -> Vec<u8> {
        serde_json::to_vec(self).expect("shards hold only what JSON can")
    }

    fn sum(&self) -> String {
        Sha256::digest(self.to_json()).iter().map(|byte| format!("{byte:02x}")).join("")
    }
}

impl<S: Serialize + DeserializeOwned + PartialEq, R: Serialize + DeserializeOwned> Shard<S, R> {
    fn read(path: &Path) -> Result<Self, ShardError> {
        let mut shard: Self = read_json(path)?;
        if std::mem::take(&mut shard.checksum) != shard.sum() || shard.part.checked().is_err() {
            return Err(about(path, "was changed or damaged after it was written; play that shard again"));
        }
        Ok(shard)
    }

    /// How the two cannot be parts of one whole, if so.
    fn quarrel(&self, other: &Self) -> Option<String> {
        if self.origin.scenario != other.origin.scenario {
            let example = first_difference(&self.origin.scenario, &other.origin.scenario);
            Some(format!("differ in their scenario, bestiary, seed or runs: {example}"))
        } else if self.origin.rules != other.origin.rules {
            Some("come from builds of provender that play by different rules".into())
        } else if self.settings != other.settings {
            Some(format!("come from different {} commands", self.study))
        } else if self.part.count != other.part.count {
            Some(format!("come from different splits, into {} and into {}", self.part.count, other.part.count))
        } else {
            None
        }
    }
}

/// The study that these shards are from, if it is one study and this version of provender wrote them.
pub fn study_of(paths: &[PathBuf]) -> Result<String, ShardError> {
    let mut first: Option<(&Path, String)> = None;
    for path in paths {
        let Heading { format, version, study } = read_json(path)?;
        if format != FORMAT || version != VERSION {
            let theirs = format!("provender version {version} (shard format {format})");
            return Err(about(
                path,
                format!("is from {theirs}, and this is {VERSION} (format {FORMAT}); use one version throughout"),
            ));
        }
        let (first_path, first_study) = first.get_or_insert((path, study.clone()));
        if *first_study != study {
            return Err(between(first_path, path, format!("come from different commands, {first_study} and {study}")));
        }
    }
    first.map(|(_, study)| study).ok_or(ShardError::None)
}

/// Reads shards, named in any order, and refuses them unless they are each part of one study exactly once.
pub fn gather<S, R>(paths: &[PathBuf]) -> Result<Whole<S, R>, ShardError>
where
    S: Serialize + DeserializeOwned + PartialEq,
    R: Serialize + DeserializeOwned,
{
    let mut shards: Vec<(&Path, Shard<S, R>)> =
        paths.iter().map(|path| Ok((path.as_path(), Shard::read(path)?))).collect::<Result<_, ShardError>>()?;
    shards.sort_by_key(|(_, shard)| shard.part.index);
    check_whole(&shards)?;

    let mut shards = shards.into_iter();
    let (path, first) = shards.next().ok_or(ShardError::None)?;
    let scenario = Draft::from_text("scenario.toml", &first.origin.scenario)
        .and_then(|draft| draft.resolve())
        .map_err(|error| about(path, format!("holds a scenario that cannot be read:\n{error}")))?;
    if rules(&scenario) != first.origin.rules {
        return Err(about(path, "is from a build of provender that plays by other rules; use one version throughout"));
    }
    let results = [first.results].into_iter().chain(shards.map(|(_, shard)| shard.results)).collect();
    Ok(Whole { scenario, origin: first.origin, settings: first.settings, results })
}

/// The shards are in order.
fn check_whole<S, R>(shards: &[(&Path, Shard<S, R>)]) -> Result<(), ShardError>
where
    S: Serialize + DeserializeOwned + PartialEq,
    R: Serialize + DeserializeOwned,
{
    for ((first_path, first), (second_path, second)) in shards.iter().tuple_windows() {
        let repeated = || (first.part == second.part).then(|| format!("are both {}; name each shard once", first.part));
        if let Some(cause) = first.quarrel(second).or_else(repeated) {
            return Err(between(first_path, second_path, cause));
        }
    }
    let count = shards.first().map_or(0, |(_, shard)| shard.part.count);
    let is_missing = |index: &u32| shards.binary_search_by_key(index, |(_, shard)| shard.part.index).is_err();
    let missing: Vec<u32> = (1..=count).filter(is_missing).collect();
    if missing.is_empty() { Ok(()) } else { Err(ShardError::Missing { missing, count }) }
}

fn read_json<T: DeserializeOwned>(path: &Path) -> Result<T, ShardError> {
    let file = File::open(path).map_err(|error| about(path, format!("cannot be read: {error}")))?;
    serde_json::from_reader(BufReader::new(file)).map_err(|error| match error.classify() {
        serde_json::error::Category::Eof => about(path, "is cut short; play that shard again"),
        serde_json::error::Category::Io => about(path, format!("cannot be read: {error}")),
        _ => about(path, format!("is not a shard, or is damaged: {error}")),
    })
}

fn rules(scenario: &Scenario) -> String {
    let game = Game::new(scenario);
    game.digest(&game.play(0..32, Detail::FULL))
}

/// The first line on which two scenarios differ, with the table that it is in.
fn first_difference(first: &str, second: &str) -> String {
    let same = first.lines().zip(second.lines()).take_while(|(first, second)| first == second).count();
    let line = |text: &str| {
        text.lines().nth(same).filter(|line| !line.is_empty()).map_or("nothing".into(), |line| format!("`{line}`"))
    };
    let table = first.lines().take(same).filter(|line| line.starts_with('[')).last();
    format!(
        "{} against {}{}",
        line(first),
        line(second),
        table.map_or(String::new(), |table| format!(" after {table}"))
    )
}

fn some_of(indices: &[u32]) -> String {
    const SHOWN: usize = 20;
    indices.iter().take(SHOWN).join(", ") + if indices.len() > SHOWN { ", …" } else { "" }
}

fn about(path: &Path, cause: impl Into<String>) -> ShardError {
    ShardError::File { path: path.to_owned(), cause: cause.into() }
}

fn between(first: &Path, second: &Path, cause: String) -> ShardError {
    ShardError::Pair { first: first.to_owned(), second: second.to_owned(), cause }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::Tallies;

    #[test]
    fn parts_cover_the_work_once_and_evenly() {
        for (total, count) in [(0, 3), (2, 7), (1000, 7), (1_000_000_000_000, 10_000), (u64::MAX, 3)] {
            let ranges: Vec<_> = (1..=count).map(|index| Part { index, count }.of(total)).collect();
            assert_eq!((ranges[0].start, ranges[ranges.len() - 1].end), (0, total));
            assert!(ranges.windows(2).all(|pair| pair[0].end == pair[1].start));
            assert!(ranges.iter().all(|range| (range.end - range.start).abs_diff(total / u64::from(count)) <= 1));
        }
    }

    #[test]
    fn a_bad_part_is_refused_with_the_cause() {
        assert_eq!("2/8".parse(), Ok(Part { index: 2, count: 8 }));
        for (text, cause) in [
            ("0/4", "from 1 to 4"),
            ("5/4", "from 1 to 4"),
            ("1/0", "at least 1"),
            ("1/10001", "limit"),
            ("2", "I/N"),
            ("1/2/3", "I/N"),
        ] {
            assert!(text.parse::<Part>().unwrap_err().contains(cause), "{text}");
        }
    }

    #[test]
    fn sums_past_64_bits_survive_the_file() {
        let origin =
            Origin { command: String::new(), warnings: Vec::new(), scenario: String::new(), rules: String::new() };
        let file = tempfile::NamedTempFile::new().unwrap();
        std::fs::write(&file, Shard::new("run", Part { index: 1, count: 1 }, origin, (), i128::MAX).to_json()).unwrap();
        assert_eq!(study_of(&[file.path().to_owned()]).unwrap(), "run");
        assert_eq!(Shard::<(), i128>::read(file.path()).unwrap().results, i128::MAX);
    }

    #[test]
    fn a_shard_of_format_1_still_opens() {
        let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/shard-2-of-3.json");
        let shard = Shard::<(), Tallies>::read(&path).unwrap();
        assert_eq!((shard.format, shard.part, shard.results.runs), (1, Part { index: 2, count: 3 }, 100));
    }
}
