//! `provender dials`

use std::fmt;
use std::path::PathBuf;

use serde::Serialize;
use serde_json::json;

use super::playing::Changes;
use super::{Done, Exit, console};
use crate::dials::{Declaration, Declared, FIRST_CONDITIONS, Fallback, Kind, Module, Name, Scope, declarations, fold};
use crate::report::{Table, printable};
use crate::scenario::Dial;
use crate::study::JSON_FORMAT;

/// List every dial with its value, default, range, meaning and source
#[derive(clap::Args)]
#[command(after_help = "Examples:
  provender dials --find fat
  provender dials game.toml --changed")]
pub struct Args {
    /// A scenario file [default: every dial that a scenario can have]
    #[arg(value_hint = clap::ValueHint::FilePath)]
    scenario: Option<PathBuf>,

    /// Only dials with this in their path or meaning
    #[arg(long, value_name = "TEXT")]
    find: Option<String>,

    /// Only dials that differ from their defaults
    #[arg(long, requires = "scenario")]
    changed: bool,

    /// List the names that formulas read, in place of the dials
    #[arg(long, conflicts_with_all = ["scenario", "find", "json", "set"])]
    names: bool,

    /// Print JSON in place of the list
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    changes: Changes,
}

#[derive(Serialize)]
struct Entry {
    path: String,
    value: Option<toml::Value>,
    default: Option<toml::Value>,
    /// A default that is no value, in words: `required`, or the dial that it follows.
    default_note: Option<String>,
    range: String,
    /// The names that its formula may use.
    reads: Option<&'static str>,
    meaning: &'static str,
    /// The module whose text it is from, or `ours`.
    source: &'static str,
    /// The module that must be on for it to matter.
    module: Option<&'static str>,
}

impl Args {
    pub fn execute(self) -> Done {
        if self.names {
            console::print(names())?;
            return Ok(Exit::Fine);
        }
        let mut entries: Vec<Entry> = if self.scenario.is_none() && self.changes.set.is_empty() {
            declarations().iter().flat_map(by_name).filter_map(|listed| Entry::declared(&listed)).collect()
        } else {
            let scenario = self.changes.load(self.scenario.as_deref())?;
            let dials = if self.changed { scenario.changed_dials() } else { scenario.dials() };
            dials.into_iter().map(Entry::of).collect()
        };
        if let Some(text) = self.find.as_deref().map(fold) {
            entries.retain(|entry| fold(&entry.path).contains(&text) || fold(entry.meaning).contains(&text));
        }
        if self.json {
            console::print_json(&json!({ "format": JSON_FORMAT, "dials": entries }))?;
        } else if entries.is_empty() {
            console::note("No dial matches.");
        } else {
            console::print(entries.iter().map(Entry::to_string).collect::<String>())?;
        }
        Ok(Exit::Fine)
    }
}

/// A declaration, and the same under each condition by whose name scripts have always found it.
fn by_name(&Declared { ref path, declaration }: &Declared) -> Vec<Declared> {
    let key = path.strip_prefix("conditions.NAME.").filter(|_| !declaration.is_added);
    let named = key.into_iter().flat_map(|key| FIRST_CONDITIONS.map(|name| format!("conditions.{name}.{key}")));
    [path.clone()].into_iter().chain(named).map(|path| Declared { path, declaration }).collect()
}

fn names() -> Table {
    let mut table = Table::new("Names that formulas read").text("Name").text("Of").text("Meaning");
    let named =
        [Name::Counter, Name::PartyCounter, Name::Has, Name::Encounter, Name::Region].map(|name| name("NAME".into()));
    for name in Name::all().chain([Name::Pool("KIND".into())]).chain(named) {
        let owner = match name.scope() {
            Scope::Party => "the party",
            Scope::Roll => "a roll",
            Scope::Blow => "a blow, in `stays_up`",
            _ if Scope::Monster.has(&name) => "a member or a monster",
            _ => "a member",
        };
        table.row([&name.to_string(), owner, name.meaning()]);
    }
    table.row(["param.NAME", "the scenario", "One of its `[params]`, as if it were written here in brackets."]);
    table
}

impl Entry {
    fn new(path: String, declaration: &Declaration, kind: &Kind) -> Entry {
        Entry {
            path,
            value: None,
            default: None,
            default_note: (!matches!(declaration.default, Fallback::Value(_))).then(|| declaration.default.to_string()),
            range: kind.to_string(),
            reads: kind.scope().map(|scope| scope.reads()),
            meaning: declaration.meaning,
            source: declaration.source.map_or("ours", Module::key),
            module: declaration.module.map(Module::key),
        }
    }

    fn of(dial: Dial) -> Entry {
        let entry = Entry::new(dial.path, dial.declaration, dial.kind);
        let default_note =
            dial.inherits.map(|path| format!("as `{path}`")).or(entry.default_note.filter(|_| dial.default.is_none()));
        Entry { value: dial.value, default: dial.default, default_note, module: dial.module.map(Module::key), ..entry }
    }

    /// None for a table that is only its keys.
    fn declared(Declared { path, declaration }: &Declared) -> Option<Entry> {
        let kind = Some(&declaration.kind).filter(|kind| !(kind.is_table() && kind.inner_section().is_some()))?;
        let default = declaration.default.value();
        Some(Entry { value: default.clone(), default, ..Entry::new(path.clone(), declaration, kind) })
    }
}

impl fmt::Display for Entry {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let value = self.value.as_ref().map(|value| format!(" = {value}")).unwrap_or_default();
        let note = match (&self.default_note, &self.default) {
            (Some(note), _) if note == "required" => note.clone(),
            (Some(note), _) => format!("default: {note}"),
            _ if self.value == self.default => "the default".to_owned(),
            (None, Some(default)) => format!("default: {default}"),
            (None, None) => "default: none".to_owned(),
        };
        let reads = self.reads.map(|names| format!(", reading {names}")).unwrap_or_default();
        let source =
            if self.source == "ours" { "Ours †".to_owned() } else { format!("From the {} text", self.source) };
        let needs = self.module.map(|module| format!("; needs [{module}]")).unwrap_or_default();
        writeln!(f, "{}", printable(&format!("{}{value}  # {note}", self.path)))?;
        writeln!(f, "    {}\n    Takes {}{reads}. {source}{needs}.", self.meaning, self.range)
    }
}
