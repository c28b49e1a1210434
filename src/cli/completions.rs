//! `provender completions`

use clap_complete::Shell;

use super::{Done, Exit, console};

/// Print a script that lets your shell complete commands and flags
#[derive(clap::Args)]
#[command(after_help = "Examples:
  provender completions bash > ~/.local/share/bash-completion/completions/provender
  provender completions fish > ~/.config/fish/completions/provender.fish")]
pub struct Args {
    #[arg(ignore_case = true)]
    shell: Shell,
}

impl Args {
    pub fn execute(self) -> Done {
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut super::command(), "provender", &mut script);
        console::print(String::from_utf8_lossy(&script))?;
        Ok(Exit::Fine)
    }
}
