//! `provender init`

use std::io::{self, IsTerminal};
use std::path::PathBuf;

use super::{Done, Exit, command_line, console};
use crate::report::replace_file;

const STARTER: &str = include_str!("starter.toml");

/// Start a scenario of your own from a commented file
#[derive(clap::Args)]
#[command(after_help = "Example:
  provender init game.toml")]
pub struct Args {
    /// The new file [default: print it]
    #[arg(value_hint = clap::ValueHint::FilePath)]
    file: Option<PathBuf>,
}

impl Args {
    pub fn execute(self) -> Done {
        let Some(file) = self.file else {
            console::print(STARTER)?;
            if io::stdout().is_terminal() {
                console::note("\nTo save this as a file: provender init game.toml");
            }
            return Ok(Exit::Fine);
        };
        let name = file.display().to_string();
        if file.symlink_metadata().is_ok() {
            return Err(format!("{name} already exists; name a new file").into());
        }
        replace_file(&file, STARTER.as_bytes())?;
        console::note(format_args!("Wrote {name}. To play it: {}", command_line::quoted(["run", &name])));
        Ok(Exit::Fine)
    }
}
