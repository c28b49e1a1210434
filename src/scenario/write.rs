//! Scenarios as TOML text.

use toml::{Table, Value};

use super::catalog::BUILT_INS;
use super::defaults::{self, DEFAULTS};
use super::keys::ENABLED;
use super::node::to_toml;
use super::path::toml_key;
use super::resolved::Scenario;
use crate::dials::{FIRST_CONDITIONS, Fallback, Kind, Member, Region, Setting, Settings, limits};

/// Tables whose entries are too long for a line each.
const LONG_ENTRIES: [&str; 7] = ["party", "regions", "stops", "trials", "encounters", "monsters", "house_rules"];

impl Scenario {
    /// One file that needs no other and plays exactly as this scenario does, with the first release's defaults written out.
    pub fn to_toml(&self) -> String {
        document(&self.whole_file())
    }

    pub(super) fn whole_file(&self) -> Table {
        let mut tree = Setting::clone(&self.tree);
        // What is taken from other dials is left out, so that those dials still work on the new file.
        for (table, section) in [("party", Member::section()), ("regions", Region::section())] {
            for (name, entry) in tree.entries_mut()[table].entries_mut() {
                for dial in section.dials.iter().filter(|dial| matches!(dial.default, Fallback::Like(_))) {
                    match (&mut entry.entries_mut()[dial.key], self.draft.written(&[table, name, dial.key])) {
                        (own, None) => *own = Setting::Unset,
                        (Setting::Table(own), Some(written)) => own.retain(|key, _| written.find(key).is_some()),
                        _ => {}
                    }
                }
            }
        }
        if self.land.distance.is_none() && self.length_of_regions().is_some() {
            tree.entries_mut()["land"].entries_mut()["distance"] = Setting::Text("none".into());
        }
        for (key, built_in) in BUILT_INS.entries() {
            let table = tree.entries_mut()[key].entries_mut();
            for (name, _) in built_in.entries() {
                let dropped = || Setting::Table([(ENABLED.to_owned(), Setting::Switch(false))].into());
                table.entry(name.clone()).or_insert_with(dropped);
            }
        }
        let usual = DEFAULTS.get("conditions");
        let conditions = tree.entries_mut()["conditions"].entries_mut();
        conditions.retain(|name, row| FIRST_CONDITIONS.contains(&name.as_str()) || row != usual.get(name));
        leave_out_added(&Settings::kind(), &mut tree, &DEFAULTS);
        let mut file = Table::from_iter([("format".to_owned(), limits::FORMAT.into())]);
        file.extend(tree.entries().iter().filter_map(|(key, setting)| Some((key.clone(), to_toml(setting)?))));
        file.retain(|_, value| value.as_table().is_none_or(|table| !table.is_empty()));
        file
    }
}

/// Unsets each added dial that is at its default. `usual` is the same value in a scenario that says nothing.
fn leave_out_added(kind: &Kind, setting: &mut Setting, usual: &Setting) {
    match (kind, setting) {
        (Kind::Either(first, _), setting) => leave_out_added(first, setting, usual),
        (Kind::List(item, _), Setting::List(items)) => {
            items.iter_mut().for_each(|it| leave_out_added(item, it, &Setting::Unset));
        }
        (Kind::Map(_, values, _), Setting::Table(entries)) => {
            entries.iter_mut().for_each(|(name, entry)| leave_out_added(values, entry, usual.get(name)));
        }
        (Kind::Section(section), Setting::Table(fields)) => {
            // What a member has in place of the party's dial stays, even if it is the default.
            for dial in section.dials.iter().filter(|dial| !matches!(dial.default, Fallback::Like(_))) {
                let Some(field) = fields.get_mut(dial.key) else { continue };
                let is_default = |field: &Setting| match usual {
                    Setting::Unset => *field == defaults::declared(dial),
                    _ => field == usual.get(dial.key),
                };
                if dial.is_added && is_default(field) {
                    *field = Setting::Unset;
                } else {
                    leave_out_added(&dial.kind, field, usual.get(dial.key));
                }
            }
        }
        _ => {}
    }
}

/// A file laid out as a designer would write it.
pub fn document(file: &Table) -> String {
    let line = |(key, value): (&String, &Value)| format!("{} = {value}\n", toml_key(key));
    let block = |header: &str, table: &Table| format!("\n[{header}]\n{}", table.iter().map(line).collect::<String>());
    let mut text: String = file.iter().filter(|(_, value)| !value.is_table()).map(line).collect();
    for (key, table) in file.iter().filter_map(|(key, value)| Some((key, value.as_table()?))) {
        if LONG_ENTRIES.contains(&key.as_str()) && !table.is_empty() {
            let entries = table.iter().filter_map(|(name, entry)| Some((toml_key(name), entry.as_table()?)));
            text.extend(entries.map(|(name, entry)| block(&format!("{key}.{name}"), entry)));
        } else {
            text += &block(key, table);
        }
    }
    text
}
