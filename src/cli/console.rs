//! The two output streams. Results go to stdout and all else to stderr, and a reader that hangs up is no error.

use std::fmt::Display;
use std::io::{self, ErrorKind, Write};
use std::sync::{Mutex, PoisonError};

use itertools::Itertools;
use serde::Serialize;

use super::Failure;
use crate::report::printable;

static WARNINGS: Mutex<Vec<String>> = Mutex::new(Vec::new());

/// Writes a result to stdout as it stands.
pub fn print(text: impl Display) -> Result<(), Failure> {
    let mut stdout = io::stdout().lock();
    match stdout.write_all(text.to_string().as_bytes()).and_then(|()| stdout.flush()) {
        Err(error) if error.kind() != ErrorKind::BrokenPipe => Err(format!("cannot write the result: {error}").into()),
        _ => Ok(()),
    }
}

pub fn print_json(value: &impl Serialize) -> Result<(), Failure> {
    print(serde_json::to_string_pretty(value)? + "\n")
}

/// Writes a line to stderr.
pub fn note(text: impl Display) {
    let line = text.to_string().lines().map(printable).join("\n") + "\n";
    // With stderr gone there is nobody left to tell.
    io::stderr().write_all(line.as_bytes()).ok();
}

/// Warns on stderr, once however often it is called, and keeps the warning for the report's page.
pub fn warn(warning: impl Display) {
    let warning = warning.to_string();
    let mut given = WARNINGS.lock().unwrap_or_else(PoisonError::into_inner);
    if !given.contains(&warning) {
        note(format_args!("warning: {warning}"));
        given.push(warning);
    }
}

/// The warnings given so far, in order.
pub fn warnings() -> Vec<String> {
    WARNINGS.lock().unwrap_or_else(PoisonError::into_inner).clone()
}
