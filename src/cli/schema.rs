//! `provender schema`

use super::{Done, Exit, console};
use crate::dials;

/// Print a JSON Schema, with which an editor completes and checks scenarios
#[derive(clap::Args)]
#[command(after_help = "Example:
  provender schema > scenario.schema.json

Then make the first line of a scenario: #:schema ./scenario.schema.json")]
pub struct Args {}

impl Args {
    pub fn execute(self) -> Done {
        console::print_json(&dials::schema())?;
        Ok(Exit::Fine)
    }
}
