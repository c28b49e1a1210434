//! Each edit, made to what a scenario's files and changes say.

use std::path::Path;
use std::sync::Arc;

use itertools::Itertools;

use super::notes;
use super::place::{Holder, Place, is_same, refusal};
use super::references::{self, POOLS};
use super::starters::{FIRST_MONSTER, MONSTER, encounter_with};
use crate::dials::{Attacks, Fallback, Kind, Names, Setting, Taxonomy, fold};
use crate::scenario::catalog::{BUILT_INS, gives};
use crate::scenario::draft::Draft;
use crate::scenario::error::{Origin, ScenarioError};
use crate::scenario::keys::{self, ENABLED};
use crate::scenario::node::{Node, Value, to_toml};
use crate::scenario::resolved::Scenario;
use crate::scenario::{bestiary, path};

type Done = Result<(), ScenarioError>;

pub(super) struct Editor<'a> {
    /// As it was before any of the edits, which may be good only together.
    before: &'a Scenario,
    /// All that is said of it, with what is built in or from a bestiary.
    layered: Node,
    draft: Draft,
    made: Option<String>,
    /// A table, and the order that its entries are meant to come out in.
    order: Option<(Vec<String>, Vec<String>)>,
    /// What to say in place of the error, if what was removed is missed.
    missed: Option<ScenarioError>,
}

impl<'a> Editor<'a> {
    pub fn new(before: &'a Scenario) -> Result<Editor<'a>, ScenarioError> {
        let (layered, draft) = (before.draft.layered()?.root, before.draft.clone());
        Ok(Editor { before, layered, draft, made: None, order: None, missed: None })
    }

    pub fn finish(self) -> Result<(Scenario, Option<String>), ScenarioError> {
        let scenario = self.draft.resolve().map_err(|error| self.missed.unwrap_or(error))?;
        if let Some((table, names)) = self.order
            && scenario.with_every_monster().place_of(&table).is_some_and(|table| names_in(&table) != names)
        {
            return Err(refusal("what is built in, or comes from a bestiary, keeps its place in the order")
                .with_help("make a copy, of the whole monster if it is one's, and change that"));
        }
        Ok((scenario, self.made))
    }

    pub fn set(&mut self, path: &str, value: &str, start: &Scenario) -> Done {
        let Some(place) = self.before.place(path) else { return self.draft.set(&format!("{path}={value}")) };
        // A save takes the place of the roll to hit.
        let gone: &[&str] = match (place.name(), place.holder) {
            ("save", Holder::Section) if value.is_empty() => &["dc", "half", "save_ends", "worse"],
            ("save", Holder::Section) => &["bonus", "always_hits"],
            _ => &[],
        };
        for key in gone {
            let other = self.before.place_of(place.above().iter().chain([&(*key).to_owned()]));
            other.map_or(Ok(()), |other| self.clear(&other, start))?;
        }
        if value.is_empty() {
            return self.clear(&place, start);
        }
        self.reach(place.above());
        self.draft.set(&format!("{}={}", place.path(), place.spelled_out(value)))
    }

    fn clear(&mut self, place: &Place, start: &Scenario) -> Done {
        match (place.holder, place.declaration.default) {
            (Holder::Section, _) if place.above().is_empty() && start.draft.written(&place.keys).is_some() => {
                let default = self.before.dial(&place.path()).and_then(|dial| dial.default);
                self.draft.set(&format!("{}={}", place.path(), default.unwrap_or("none".into())))
            }
            (Holder::Section, default) => {
                self.reach(place.above()).table_mut().shift_remove(place.name());
                if self.draft.layered()?.root.at(&place.keys).is_none() {
                    return Ok(());
                }
                let Fallback::Value(default) = default else {
                    return Err(refusal(format!(
                        "`{}` is built in or from a bestiary, and needs a value",
                        place.name()
                    )));
                };
                self.draft.set(&format!("{}={default}", place.path()))
            }
            _ => Err(refusal("this needs a value").with_help("to take it out, press Remove")),
        }
    }

    pub fn restore(&mut self, path: &str, start: &Scenario) -> Done {
        let keys = self.before.found(path)?.keys;
        let is_in_list =
            (1..keys.len()).any(|length| start.place_of(&keys[..length]).is_some_and(|it| it.is_written_whole()));
        let was = match start.draft.written(&keys) {
            None if is_in_list => start.draft.layered()?.root.at(&keys).cloned().or_else(|| {
                let place =
                    start.place_of(&keys).filter(|it| !matches!(it.holder, Holder::Section) || it.keys[0] == "meals");
                place.and_then(|place| node_of(&place))
            }),
            written => written.cloned(),
        };
        match was {
            Some(was) => *self.reach(&keys) = was,
            None => drop(take_out(self.reach(&keys[..keys.len() - 1]), &keys[keys.len() - 1])),
        }
        Ok(())
    }

    pub fn add(&mut self, table: &Place, name: Option<&str>) -> Done {
        let (starter, count) = (self.before.starter(table), table.inside().len());
        match (table.form(), name) {
            (Kind::Map(keys, values, _), Some(name)) => {
                let listed = self.before.draft.in_bestiary(name).filter(|_| table.keys == ["monsters"]);
                let name = self.free_name(table, keys, listed.map_or(name, |(name, _)| name))?;
                let is_given = listed.is_some()
                    || BUILT_INS.at(&[&table.keys[..], std::slice::from_ref(&name)].concat()).is_some();
                if let Some((_, entry)) = listed {
                    entry.monster.as_ref().map_err(|error| refusal(error.to_string()))?;
                }
                // An encounter that is named after a monster is with that monster.
                let monsters = self.before.names_for(&Kind::Name(Names::Monster));
                let namesake = monsters.iter().find(|it| table.keys == ["encounters"] && is_same(it, &name));
                let starter = namesake.map_or(starter, |monster| encounter_with(monster));
                if table.keys == ["encounters"] && self.before.monsters.is_empty() && namesake.is_none() {
                    self.draft.set(&format!("monsters.{FIRST_MONSTER}={MONSTER}"))?;
                }
                // Only the last region may go on without end.
                let is_endless =
                    table.keys == ["regions"] && self.before.regions.last().is_some_and(|(_, it)| it.miles.is_none());
                let before = table.inside().pop().filter(|_| is_endless);
                let at = before.and_then(|last| self.place_in_file(&last));
                self.insert(&table.keys, at, parsed(&name, if is_given { "{}" } else { &starter }, values)?);
            }
            (Kind::List(item, _), None) => {
                if !matches!(table.setting, Setting::List(_)) {
                    *self.reach(&table.keys) = self.own_attack(table)?;
                }
                let at = (table.name() == "values").then(|| count - 1);
                self.insert(&table.keys, at, parsed("", &starter, item)?);
            }
            (Kind::Section(_), None) if *table.setting == Setting::Unset => {
                self.made = Some(table.path());
                self.draft.set(&format!("{}={starter}", table.path()))?;
            }
            _ => return Err(refusal(format!("nothing can be added to `{}` in this way", table.path()))),
        }
        Ok(())
    }

    /// A member's usual attack, as the first of a list.
    fn own_attack(&self, attacks: &Place) -> Result<Node, ScenarioError> {
        let member = attacks.keys.get(1).and_then(|name| self.before.party.get_key_value(name));
        let Some((name, _)) = member.filter(|(_, member)| matches!(member.attacks, Attacks::Count(_))) else {
            return parsed(attacks.name(), "[]", attacks.kind);
        };
        let (sheet, written) = (self.before.tree.get("party").get(name), self.layered.at(attacks.above()));
        let usual = [("bonus", "attack"), ("damage", "damage"), ("count", "attacks")];
        let special = [
            ("type", "damage_type"),
            ("advantage", "advantage"),
            ("disadvantage", "disadvantage"),
            ("critical", "critical"),
        ];
        let special = special.into_iter().filter(|(_, own)| written.is_some_and(|member| member.get(own).is_some()));
        let fields =
            usual.into_iter().chain(special).filter_map(|(key, own)| Some((key.to_owned(), to_toml(sheet.get(own))?)));
        Ok(Node::from_toml(attacks.name(), &vec![toml::Table::from_iter(fields)].into(), &Origin::default()))
    }

    pub fn copy(&mut self, entry: &Place, name: Option<&str>) -> Done {
        let copy = match (entry.holder, name) {
            (Holder::Map(keys), Some(name)) => self.under_name(entry, keys, name)?,
            (Holder::List, _) => self.reach(&entry.keys).clone(),
            _ => return Err(refusal(format!("`{}` cannot be copied", entry.path()))),
        };
        let at = self.place_in_file(entry).map(|at| at + 1);
        self.insert(entry.above(), at, copy);
        Ok(())
    }

    pub fn rename(&mut self, entry: &Place, name: &str) -> Done {
        let Holder::Map(keys) = entry.holder else { return Err(refusal(format!("`{}` has no name", entry.path()))) };
        let (old, mut renamed) = (entry.name(), self.under_name(entry, keys, name)?);
        let (table, new) = (entry.above(), renamed.name.clone());
        let keeps_its_pool = table == ["monsters"] && self.keep_family(old, &mut renamed);
        let at = self.place_in_file(entry);
        take_out(self.reach(table), old);
        self.insert(table, at, renamed);
        if let [table] = table {
            references::rename(self.root(), table, [old, &new]);
            if table == "monsters" && !keeps_its_pool {
                references::rename(self.root(), POOLS, [old, &new]);
            }
        } else if let Some(table) = self.before.place_of(table) {
            let names = names_in(&table).into_iter().map(|name| if name == old { new.clone() } else { name });
            self.order = matches!(keys, Kind::Name(Names::New)).then(|| (table.keys.clone(), names.collect()));
        }
        if is_same(old, &new) { Ok(()) } else { self.drop_if_given(entry) }
    }

    /// A monster that shares a family of its own name stays in it. Says whether a pool still has that name.
    fn keep_family(&self, name: &str, renamed: &mut Node) -> bool {
        let (scenario, family) = (self.before, &self.before.monsters[name].family);
        let others = scenario.monsters.iter().filter(|(other, _)| *other != name);
        if others.flat_map(|(_, it)| [&it.family, &it.r#type]).any(|kind| is_same(kind, family)) {
            let family = Node::new("family", Value::Text(family.clone()), &Origin::default());
            renamed.table_mut().entry("family".into()).or_insert(family);
        }
        scenario.pools.taxonomy != Taxonomy::Name
            && renamed.get("family").is_some()
            && is_same(scenario.kind_of(name), name)
    }

    pub fn shift(&mut self, entry: &Place, is_up: bool) -> Done {
        let table = self.before.place_of(entry.above()).filter(|_| !matches!(entry.holder, Holder::Section));
        let table = table.ok_or_else(|| refusal(format!("`{}` cannot be moved", entry.path())))?;
        let (entries, mut names) = (table.inside(), names_in(&table));
        let from = names.iter().position(|name| name == entry.name()).unwrap_or(0);
        let Some(to) = from.checked_add_signed(if is_up { -1 } else { 1 }).filter(|to| *to < names.len()) else {
            return Ok(());
        };
        if table.keys == ["monsters"] {
            entries.iter().for_each(|monster| _ = self.reach(&monster.keys));
        }
        let places = self.place_in_file(&entries[from]).zip(self.place_in_file(&entries[to]));
        match (&mut self.reach(&table.keys).value, places) {
            (Value::List(items), Some((one, other))) => items.swap(one, other),
            (Value::Table(written), Some((one, other))) => written.swap_indices(one, other),
            _ => {}
        }
        self.made = Some(entries[if let Holder::List = entry.holder { to } else { from }].path());
        names.swap(from, to);
        self.order = matches!(entry.holder, Holder::Map(_)).then_some((table.keys, names));
        Ok(())
    }

    pub fn remove(&mut self, entry: &Place, start: &Scenario) -> Done {
        if let Holder::Section = entry.holder {
            return self.clear(entry, start);
        }
        take_out(self.reach(entry.above()), entry.name());
        if let [table] = entry.above() {
            let users = references::rename(&mut self.root().clone(), table, [entry.name(), "_"]);
            let cause = format!("`{}` is still named in `{}`", entry.name(), users.iter().take(3).join("` and `"));
            self.missed = (!users.is_empty()).then(|| refusal(cause).with_help("take it out of there first"));
        }
        self.drop_if_given(entry)
    }

    /// What is built in or from a bestiary goes only by being disabled.
    fn drop_if_given(&mut self, entry: &Place) -> Done {
        if entry.kind.is_table()
            && matches!(entry.holder, Holder::Map(_))
            && self.draft.layered()?.root.at(&entry.keys).is_some()
        {
            let off = Node::new(ENABLED, Value::Switch(false), &Origin::default());
            self.reach(&entry.keys).table_mut().insert(ENABLED.into(), off);
        }
        Ok(())
    }

    pub fn paste(&mut self, text: &str) -> Done {
        let pasted = bestiary::read_stream(Path::new(bestiary::PASTED), text.as_bytes());
        let pasted = pasted.map_err(|error| refusal(error.to_string()))?;
        pasted.entries.iter().try_for_each(|(name, entry)| self.copy_in(name, entry))
    }

    /// Writes a monster out in full, under the first name like its own that is free.
    pub fn copy_in(&mut self, name: &str, entry: &bestiary::Entry) -> Done {
        let readings = entry.monster.as_ref().map_err(|error| refusal(error.to_string()))?;
        let monster = readings.under(self.draft.stat_blocks());
        let names = (1..).map(|count| if count == 1 { name.to_owned() } else { format!("{name}_{count}") });
        let is_taken =
            |name: &String| self.draft.in_bestiary(name).is_some() || self.draft.written(&["monsters", name]).is_some();
        let name = names.into_iter().find(|name| !is_taken(name)).unwrap_or_default();
        for (condition, row) in monster.conditions().iter().filter(|(it, _)| !self.before.conditions.contains_key(*it))
        {
            self.draft.set(&format!("{}={row}", path::join(&["conditions", condition])))?;
        }
        let (path, mut table) = (path::join(&["monsters", &name]), monster.table(&self.draft.area_targets()));
        notes::write_in(&mut table, &monster.notes);
        self.draft.set(&format!("{path}={}", toml::Value::from(table)))?;
        self.made = Some(path);
        Ok(())
    }

    /// The whole of an entry under another name, with any condition that only its bestiary had brought.
    fn under_name(&mut self, entry: &Place, keys: &Kind, name: &str) -> Result<Node, ScenarioError> {
        let table = self.before.found(&path::join(entry.above()))?;
        let is_respelled = fold(name) == fold(entry.name()) && name.trim() != entry.name();
        let name = if is_respelled { name.trim().to_owned() } else { self.free_name(&table, keys, name)? };
        if table.keys == ["monsters"] && !is_respelled && self.draft.in_bestiary(&name).is_some() {
            return Err(refusal(format!("a bestiary has a monster called `{name}`")).with_help("choose another name"));
        }
        let node = self.layered.at(&entry.keys).cloned().or_else(|| node_of(entry)).unwrap_or_default();
        let conditions = self.layered.get("conditions").into_iter().flat_map(Node::entries);
        let brought =
            conditions.filter(|(key, it)| gives(&node, &it.name) && BUILT_INS.at(&["conditions", key]).is_none());
        for (key, condition) in brought.map(|(key, it)| (key.clone(), it.clone())).collect_vec() {
            self.reach(&["conditions".into()]).table_mut().insert(key, condition);
        }
        Ok(Node { name, ..node })
    }

    /// The name as it will be spelled, if the table has none like it.
    fn free_name(&self, table: &Place, keys: &Kind, name: &str) -> Result<String, ScenarioError> {
        let mut entry = Node::new(name, Value::default(), &Origin::default());
        keys::rename(&mut entry, keys)?;
        match names_in(table).iter().find(|other| is_same(other, &entry.name)) {
            Some(other) => Err(refusal(format!("there is already one called `{other}`"))),
            None => Ok(entry.name),
        }
    }

    /// It goes last, unless it has a place.
    fn insert(&mut self, table: &[String], at: Option<usize>, node: Node) {
        let name = match &mut self.reach(table).value {
            Value::List(items) => {
                let at = at.unwrap_or(items.len());
                items.insert(at, node);
                at.to_string()
            }
            Value::Table(entries) => {
                let name = node.name.clone();
                entries.shift_remove(&fold(&name));
                entries.shift_insert(at.unwrap_or(usize::MAX).min(entries.len()), fold(&name), node);
                name
            }
            _ => return,
        };
        self.made = Some(path::join(&[table, &[name]].concat()));
    }

    /// Its number among what is written of its table or list.
    fn place_in_file(&mut self, entry: &Place) -> Option<usize> {
        let table = self.reach(entry.above());
        match &table.value {
            Value::List(_) => entry.name().parse().ok(),
            _ => table.table()?.get_index_of(&table.key_for(entry.name())?),
        }
    }

    fn root(&mut self) -> &mut Node {
        Arc::make_mut(&mut self.draft.root)
    }

    /// What is written at these keys. Tables on the way are made, and a list that is not written is written out.
    fn reach(&mut self, keys: &[String]) -> &mut Node {
        let mut node = Arc::make_mut(&mut self.draft.root);
        for (length, key) in (1..).zip(keys) {
            let whole = self.before.place_of(&keys[..length]).filter(Place::is_written_whole);
            let fresh = || {
                let given = whole.as_ref().and_then(|it| self.layered.at(&it.keys).cloned().or_else(|| node_of(it)));
                given.unwrap_or_else(|| Node::new(key, Value::default(), &Origin::default()))
            };
            node = match (key.parse::<usize>(), &node.value) {
                (Ok(at), Value::List(items)) if at < items.len() => node.item_mut(at),
                _ => {
                    let key = node.key_for(key).unwrap_or_else(|| fold(key));
                    node.table_mut().entry(key).or_insert_with(fresh)
                }
            };
        }
        node
    }
}

fn names_in(table: &Place) -> Vec<String> {
    table.inside().iter().map(|entry| entry.name().to_owned()).collect()
}

fn take_out(holder: &mut Node, name: &str) -> Option<Node> {
    match &mut holder.value {
        Value::List(items) => name.parse().ok().filter(|at| *at < items.len()).map(|at| items.remove(at)),
        _ => holder.key_for(name).and_then(|key| holder.table_mut().shift_remove(&key)),
    }
}

/// Its present value, as if it were written.
fn node_of(place: &Place) -> Option<Node> {
    let mut node = Node::from_toml(place.name(), &to_toml(place.setting)?, &Origin::default());
    keys::tidy(&mut node, place.kind).ok().map(|()| node)
}

fn parsed(name: &str, text: &str, kind: &Kind) -> Result<Node, ScenarioError> {
    let value: toml::Value = text.parse().map_err(|error| refusal(format!("{error}")))?;
    let mut node = Node::from_toml(name, &value, &Origin::default());
    keys::tidy(&mut node, kind).map(|()| node)
}
