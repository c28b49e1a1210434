//! A draft laid over the built-in tables and its bestiaries, and the names that can then be referred to.

use std::sync::{Arc, LazyLock};

use indexmap::IndexMap;

use super::bestiary::Entry;
use super::draft::Draft;
use super::error::{Origin, ScenarioError, Source, nearest, offer, shortened};
use super::node::{Node, Value};
use super::{keys, syntax};
use crate::dials::{AREA_TARGETS, BUILT_IN, Names, Settings, StatBlocks, fold, fold_word};

pub static BUILT_INS: LazyLock<Node> = LazyLock::new(|| {
    let source = Arc::new(Source { name: "the built-in tables".to_owned(), text: BUILT_IN.to_owned() });
    let mut root = syntax::file(&source).expect("the built-in tables are TOML");
    keys::tidy(&mut root, &Settings::kind()).expect("the built-in tables have known keys");
    root
});

/// Everything that is said about a scenario, short of each dial's own default.
pub struct Layered<'a> {
    pub root: Node,
    /// The key in `monsters` of each bestiary monster in play, by its name in the bestiary.
    borrowed: IndexMap<&'a str, String>,
    draft: &'a Draft,
}

impl Draft {
    pub(super) fn layered(&self) -> Result<Layered<'_>, ScenarioError> {
        let mut layered = Layered { root: BUILT_INS.clone(), borrowed: IndexMap::new(), draft: self };
        layered.root.merge(Node::clone(&self.root));
        if !self.bestiaries.is_empty() {
            layered.borrow_monsters()?;
        }
        Ok(layered)
    }

    /// A root in which at least this top-level key has all its layers.
    pub(super) fn seen(&self, key: &str) -> Result<Arc<Node>, ScenarioError> {
        let has_layers = BUILT_INS.get(key).is_some() || (key == "monsters" && !self.bestiaries.is_empty());
        Ok(if has_layers { Arc::new(self.layered()?.root) } else { self.root.clone() })
    }

    /// A monster's canonical name and its entry, from the last bestiary that has it.
    pub(super) fn in_bestiary(&self, name: &str) -> Option<(&String, &Entry)> {
        self.bestiaries.iter().rev().find_map(|(_, bestiary)| bestiary.find(name))
    }

    /// How many a bestiary's area attack catches.
    pub(super) fn area_targets(&self) -> toml::Value {
        self.written(&["fight", "area_targets"]).map_or(AREA_TARGETS.into(), Node::to_toml)
    }

    /// Monsters are borrowed before any value is checked. One that is neither setting is refused then.
    pub(super) fn stat_blocks(&self) -> StatBlocks {
        match self.written(&["fight", "stat_blocks"]).map(|node| &node.value) {
            Some(Value::Text(word)) if fold_word(word) == StatBlocks::Full.to_string() => StatBlocks::Full,
            _ => StatBlocks::Basic,
        }
    }
}

/// Whether anything in a monster still gives or reads this condition, once the designer's changes are made.
pub fn gives(node: &Node, condition: &str) -> bool {
    match &node.value {
        Value::Text(text) if ["condition", "against"].contains(&node.name.as_str()) => text == condition,
        Value::Text(text) => text.contains(&format!("has.{condition},")),
        Value::List(items) => items.iter().any(|item| gives(item, condition)),
        _ => node.is_enabled() && node.entries().any(|(_, entry)| gives(entry, condition)),
    }
}

impl Layered<'_> {
    /// Lays `[monsters.NAME]` over its bestiary entry, and adds the entries that encounters use as they stand.
    fn borrow_monsters(&mut self) -> Result<(), ScenarioError> {
        let draft = self.draft;
        let entries = |table: &'static str| draft.root.get(table).into_iter().flat_map(Node::entries);
        let encounters = entries("encounters").filter(|(_, encounter)| encounter.is_enabled());
        let met = encounters.filter_map(|(_, encounter)| encounter.get("monsters")).flat_map(Node::entries);
        let met: Vec<_> = met.filter_map(|(_, count)| Some((count, draft.in_bestiary(&count.name)?))).collect();
        let written = entries("monsters").filter_map(|(_, own)| Some((own, draft.in_bestiary(&own.name)?)));
        let area = draft.area_targets();

        for (is_written, (node, (name, entry))) in
            written.map(|found| (true, found)).chain(met.iter().map(|found| (false, *found)))
        {
            if !is_written && self.borrowed.contains_key(name.as_str()) {
                continue;
            }
            let monsters = self.root.table_mut().entry("monsters".to_owned()).or_default();
            let spelling = if is_written { &node.name } else { name };
            let key = fold(spelling);
            let reading = entry.monster.as_ref().map(|readings| readings.under(draft.stat_blocks()));
            let (table, conditions) = match (reading, met.iter().find(|(_, (used, ..))| *used == name)) {
                (Ok(monster), _) => (monster.table(&area), monster.conditions()),
                (Err(_), _) if !node.is_enabled() => Default::default(),
                (Err(error), Some((count, _))) => return Err(count.name_error(error.to_string())),
                (Err(_), None) => {
                    monsters.table_mut().shift_remove(&key);
                    continue;
                }
            };
            let origin = Origin::named(format!("{}:{}", entry.file.display(), entry.line));
            let mut monster = Node::from_toml(spelling, &table.into(), &origin);
            if is_written {
                monster.merge(node.clone());
            }
            let given = conditions.iter().filter(|(name, _)| monster.is_enabled() && gives(&monster, name));
            let given: Vec<_> = given.map(|(name, row)| Node::from_toml(name, row, &origin)).collect();
            monsters.table_mut().insert(key.clone(), monster);
            self.borrowed.insert(name, key);
            given.into_iter().for_each(|condition| self.borrow_condition(condition));
        }
        Ok(())
    }

    /// Lays `[conditions.NAME]` over a condition that a bestiary's monster gives.
    fn borrow_condition(&mut self, mut condition: Node) {
        let conditions = self.root.table_mut().entry("conditions".to_owned()).or_default().table_mut();
        let key = fold(&condition.name);
        if let Some(own) = conditions.get(&key) {
            condition.merge(own.clone());
        }
        conditions.insert(key, condition);
    }

    pub fn is_party_counter(&self, name: &str) -> bool {
        self.root.get("party_counters").is_some_and(|counters| counters.find(name).is_some())
    }

    /// The spelling under which a table has the entry that a name refers to, or else the cause and a remedy.
    pub fn refer(&self, names: Names, name: &str) -> Result<String, (String, Option<String>)> {
        let (table, noun) = match names {
            Names::Food => ("foods", "food"),
            Names::Kit => ("kits", "kit"),
            Names::Heat => ("heat", "source of heat"),
            Names::Member => ("party", "member"),
            Names::Monster => ("monsters", "monster"),
            Names::Encounter => ("encounters", "encounter"),
            Names::Counter if self.is_party_counter(name) => ("party_counters", "counter"),
            Names::Counter => ("counters", "counter"),
            Names::Region => ("regions", "region"),
            Names::Trial => ("trials", "trial"),
            Names::Condition => ("conditions", "condition"),
            Names::DamageType | Names::Immunity if name.contains(',') => {
                return Err((format!("`{}` is more than one name", shortened(name)), None));
            }
            // One spelling for each, which is a condition's if it is one.
            Names::DamageType | Names::Immunity => {
                let condition = self.root.get("conditions").and_then(|conditions| conditions.get(&fold(name)));
                return Ok(condition.map_or_else(|| fold(name), |condition| condition.name.clone()));
            }
            Names::Pool | Names::Metric | Names::New | Names::NewFood => return Ok(name.to_owned()),
        };
        let entries = self.root.get(table);
        let is_monster = names == Names::Monster;
        let borrowed = || self.borrowed.get(self.draft.in_bestiary(name).filter(|_| is_monster)?.0.as_str());
        match entries.and_then(|entries| entries.find(name).or_else(|| entries.get(borrowed()?))) {
            Some(entry) if entry.is_enabled() => Ok(entry.name.clone()),
            Some(entry) => Err((
                format!("the {noun} `{}` has `enabled = false`", entry.name),
                Some("name another, or enable it".to_owned()),
            )),
            None => {
                let of_party = self.root.get("party_counters").filter(|_| names == Names::Counter);
                let own =
                    entries.into_iter().chain(of_party).flat_map(Node::entries).filter(|(_, entry)| entry.is_enabled());
                let bestiaries = self.draft.bestiaries.iter().filter(|_| is_monster);
                let more = bestiaries.flat_map(|(_, bestiary)| bestiary.entries.keys());
                let valid: Vec<&str> = own.map(|(_, entry)| &entry.name).chain(more).map(String::as_str).collect();
                let add = format!("add it under [{table}]");
                let help = match offer(name, valid.iter().copied()) {
                    Some(offer) if nearest(name, valid).is_some() => offer,
                    Some(offer) => format!("{add}, or {offer}"),
                    None => add,
                };
                Err((format!("there is no {noun} `{}`", shortened(name)), Some(help)))
            }
        }
    }
}
