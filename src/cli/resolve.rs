//! `provender resolve`

use std::path::PathBuf;

use super::playing::Changes;
use super::{Done, Exit, console};

/// Check a scenario, and print it as one file that needs no other
#[derive(clap::Args)]
#[command(after_help = "Example:
  provender resolve game.toml --set days=60 > frozen.toml")]
pub struct Args {
    /// A scenario file [default: the built-in example]
    #[arg(value_hint = clap::ValueHint::FilePath)]
    scenario: Option<PathBuf>,

    #[command(flatten)]
    changes: Changes,
}

impl Args {
    pub fn execute(self) -> Done {
        console::print(self.changes.load(self.scenario.as_deref())?.to_toml())?;
        Ok(Exit::Fine)
    }
}
