//! The scenario file in `--out` that extends the user's own with what a search found.

use std::fs;
use std::path::{Component, Path, PathBuf};

use itertools::Itertools;

use super::output::Outlet;
use super::{Failure, command_line};
use crate::report::{Report, TextFile};
use crate::scenario::Scenario;

pub struct Extension<'a> {
    name: &'static str,
    scenario: &'a Scenario,
    /// The scenario's file, as the user named it.
    path: &'a Path,
    /// The same file, as seen from the output folder, if there is one.
    extends: Option<String>,
}

impl<'a> Extension<'a> {
    /// Call it before the search, so that none is wasted on a file that cannot be written.
    pub fn new(name: &'static str, scenario: &'a Scenario, path: &'a Path, outlet: &Outlet) -> Result<Self, Failure> {
        let Some(folder) = &outlet.folder else { return Ok(Extension { name, scenario, path, extends: None }) };
        let folder = fs::canonicalize(folder.path())?;
        if let Ok(old) = fs::canonicalize(folder.join(name))
            && scenario.draft().files().iter().any(|file| fs::canonicalize(file).is_ok_and(|file| file == old))
        {
            return Err(
                format!("--out would replace {name}, which this scenario is read from: choose another folder").into()
            );
        }
        // The file itself may be a link, and what it extends in turn is found from where the link is.
        let home = fs::canonicalize(path.parent().filter(|parent| *parent != Path::new("")).unwrap_or(Path::new(".")))?;
        let route = route(&folder, &home).join(path.file_name().unwrap_or_default());
        let route = route.to_str().ok_or("the scenario's path is not UTF-8, so no file can extend it")?;
        Ok(Extension { name, scenario, path, extends: Some(route.replace(std::path::MAIN_SEPARATOR, "/")) })
    }

    /// Adds the file to the report, and a note with the command that plays the same expeditions without it.
    pub fn add_to(&self, report: &mut Report, heading: &str, changes: &[String]) -> Result<(), Failure> {
        let path = self.path.to_string_lossy();
        let sets = changes.iter().flat_map(|change| ["--set", change]);
        report
            .notes
            .push(format!("To play it: {}", command_line::quoted(["run", path.as_ref()].into_iter().chain(sets))));
        if let Some(extends) = &self.extends {
            let text = format!("# {heading}\n{}", self.scenario.draft().extension(Some(extends), changes)?);
            report.texts.push(TextFile { name: self.name, text });
        }
        Ok(())
    }
}

/// The way from one folder to another, so that both can move together. Between drives it is the whole path.
fn route(from: &Path, to: &Path) -> PathBuf {
    match from.components().zip(to.components()).take_while(|(a, b)| a == b).count() {
        0 => to.to_owned(),
        shared => {
            let up = from.components().skip(shared).map(|_| Component::ParentDir).collect_vec();
            up.into_iter().chain(to.components().skip(shared)).collect()
        }
    }
}
