//! `provender merge`

use std::path::{Path, PathBuf};
use std::{fs, io};

use itertools::Itertools;

use super::output::Output;
use super::{Done, run, sweep};
use crate::study::shard;

/// Join the shards of a run or a sweep into exactly what the unsplit command gives
#[derive(clap::Args)]
#[command(after_help = "Examples:
  provender run game.toml --shard 1/2 --out shards      On one machine
  provender run game.toml --shard 2/2 --out shards      On another
  provender merge shards --out report                   Once the files are in one place")]
pub struct Args {
    /// Every shard, in any order; a folder stands for the shard-I-of-N.json files in it
    #[arg(required = true, value_name = "FILE", value_hint = clap::ValueHint::AnyPath)]
    shards: Vec<PathBuf>,

    #[command(flatten)]
    output: Output,
}

impl Args {
    pub fn execute(self) -> Done {
        let mut paths = Vec::new();
        for path in &self.shards {
            paths.extend(shards_at(path).map_err(|error| format!("cannot read {}: {error}", path.display()))?);
        }
        match shard::study_of(&paths)?.as_str() {
            run::STUDY => run::merge(&paths, &self.output),
            sweep::STUDY => sweep::merge(&paths, &self.output),
            other => Err(format!("these shards are from `{other}`, which this provender cannot merge").into()),
        }
    }
}

fn shards_at(path: &Path) -> io::Result<Vec<PathBuf>> {
    if !path.is_dir() {
        return Ok(vec![path.to_owned()]);
    }
    let is_shard = |name: &str| name.starts_with("shard-") && name.ends_with(".json");
    let entries: Vec<_> = fs::read_dir(path)?.try_collect()?;
    let shards = entries.iter().filter(|entry| entry.file_name().to_str().is_some_and(is_shard));
    Ok(shards.map(fs::DirEntry::path).sorted().collect())
}
