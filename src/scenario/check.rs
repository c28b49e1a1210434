//! Goes through a scenario's tables with their declarations, checking what is written and filling in the rest.

use std::collections::{HashMap, HashSet};
use std::sync::LazyLock;

use indexmap::IndexMap;
use itertools::Itertools;

use super::catalog::Layered;
use super::error::{Origin, ScenarioError, nearest, shortened};
use super::formulas::Formulas;
use super::keys::ENABLED;
use super::node::{Node, Value};
use super::values;
use crate::dials::{
    Around, Declaration, Fallback, Kind, Name, Names, Scope, Section, Setting, Settings, declarations, fold_word,
};
use crate::formula::Range;

type Checked = Result<Setting, ScenarioError>;
type Fields = IndexMap<String, Setting>;

/// The name of a pool and its place. Pools can be told only once the monsters are known.
pub type PoolMention = (String, Origin);

pub struct Checker<'a> {
    layered: &'a Layered<'a>,
    /// The top-level dials that are done.
    top: Setting,
    attacker: Scope,
    /// The formulas being read are those of `[params]`.
    is_in_params: bool,
    formulas: Formulas<'a>,
    pools: Vec<PoolMention>,
}

/// What a scenario's formulas and keys refer to.
pub struct Mentions {
    pub pools: Vec<PoolMention>,
    /// By their folded names.
    pub params: HashSet<String>,
}

/// Every dial's setting, and what they name.
pub fn everything(layered: &Layered, title: &str) -> Result<(Setting, Mentions), ScenarioError> {
    let mut checker = Checker::new(layered);
    for dial in &Settings::section().dials {
        checker.attacker = if dial.key == "monsters" { Scope::Monster } else { Scope::Member };
        checker.is_in_params = dial.key == "params";
        let setting = match (layered.root.get(dial.key), dial.default) {
            (None, Fallback::Derived(_, derive)) => derive(&Around { name: title, siblings: checker.top.entries() }),
            _ => checker.field(dial, &layered.root, &Fields::new())?,
        };
        checker.top.entries_mut().insert(dial.key.to_owned(), setting);
    }
    Ok((checker.top, Mentions { pools: checker.pools, params: checker.formulas.used_params }))
}

/// A declaration's default, read once.
pub fn default_node(text: &str) -> &'static Node {
    static NODES: LazyLock<HashMap<&str, Node>> = LazyLock::new(|| {
        let read = |default| match default {
            Fallback::Value(text) => Some((text, Node::from_toml("", &default.value()?, &Origin::default()))),
            _ => None,
        };
        declarations().iter().filter_map(|listed| read(listed.declaration.default)).collect()
    });
    &NODES[text]
}

impl<'a> Checker<'a> {
    pub fn new(layered: &'a Layered) -> Checker<'a> {
        let (top, formulas) = (Setting::Table(Fields::new()), Formulas::new(layered));
        Checker { layered, top, attacker: Scope::Member, is_in_params: false, formulas, pools: Vec::new() }
    }

    fn field(&mut self, dial: &Declaration, table: &Node, siblings: &Fields) -> Checked {
        let checked = match (table.get(dial.key), dial.default, &dial.kind) {
            (written, Fallback::Like(path), Kind::Section(section)) => {
                self.section(section, written.unwrap_or(&Node::default()), Some(path))
            }
            (Some(node), _, kind) => self.value(kind, node),
            (None, Fallback::Value(text), kind) => self.value(kind, default_node(text)),
            (None, Fallback::Like(path), _) => Ok(self.top.at(path).clone()),
            (None, Fallback::Derived(_, derive), _) => Ok(derive(&Around { name: &table.name, siblings })),
            (None, Fallback::Unset, _) => Ok(Setting::Unset),
            (None, Fallback::Required, kind) => {
                let help = format!("add `{}`, which takes {kind}. {}", dial.key, dial.meaning);
                return Err(table.name_error(format!("`{}` is missing", dial.key)).with_help(help));
            }
        };
        checked.map_err(|error| match dial.key {
            // Stat blocks give this as faces of a d6, and the usual help would turn a 5 into 5%.
            "recharge" => error.with_help("5 or 6 on a d6 is \"33.33%\", and a 6 is \"16.67%\"").within(dial.key),
            _ => error.within(dial.key),
        })
    }

    /// Keys that are not written are as in the table at the path `like`, if there is one.
    fn section(&mut self, section: &Section, node: &Node, like: Option<&str>) -> Checked {
        if node.table().is_none() {
            let keys = section.dials.iter().map(|dial| dial.key).join(", ");
            return Err(node.expected("a table").with_help(format!("its keys are {keys}")));
        }
        let mut fields = Fields::with_capacity(section.dials.len());
        for dial in &section.dials {
            let setting = match like.filter(|_| node.get(dial.key).is_none()) {
                Some(like) => self.top.at(like).get(dial.key).clone(),
                None => self.field(dial, node, &fields)?,
            };
            fields.insert(dial.key.to_owned(), setting);
        }
        Ok(Setting::Table(fields))
    }

    pub fn value(&mut self, kind: &Kind, node: &Node) -> Checked {
        match kind {
            Kind::Section(section) => self.section(section, node, None),
            Kind::Map(keys, values, most) => self.map(kind, keys, values, *most, node),
            Kind::List(item, lengths) => {
                let items = if let Value::List(items) = &node.value { items } else { std::slice::from_ref(node) };
                if !lengths.contains(&items.len()) {
                    let wanted = match (lengths.start(), lengths.end()) {
                        (least, most) if least == most => format!("exactly {most}"),
                        (least, most) => format!("at least {least}, and the limit is {most}"),
                    };
                    return Err(node.error(format!("this list has {} items; it needs {wanted}", items.len())));
                }
                let item = |(index, node): (usize, _)| {
                    self.value(item, node).map_err(|error| error.within(&index.to_string()))
                };
                let checked: Checked = items.iter().enumerate().map(item).try_collect().map(Setting::List);
                checked.map_err(|error| with_list_form(error, node))
            }
            Kind::Either(first, _) if values::has_form(first, node) => self.value(first, node),
            Kind::Either(_, second) if matches!(**second, Kind::None) && !values::has_form(second, node) => {
                let keys = kind.optional_section().into_iter().flat_map(|section| &section.dials);
                let keys = keys.map(|dial| dial.key).join(", ");
                Err(node
                    .expected("a table")
                    .with_help(format!("write it as {{ KEY = VALUE }}, with keys from: {keys}")))
            }
            Kind::Either(_, second) if matches!(**second, Kind::None) => Ok(Setting::Unset),
            Kind::Either(first, second) => {
                self.value(second, node).map_err(|error| with_other_form(error, first, node))
            }
            Kind::Speed(points) => self.value(points, values::feet_to_points(node).as_ref().unwrap_or(node)),
            Kind::Formula(scope, range) if self.attacker == Scope::Monster => {
                self.formula(scope.for_monster(), *range, node)
            }
            Kind::Formula(Scope::Attacker, range) => self.formula(self.attacker, *range, node),
            Kind::Formula(scope, range) => self.formula(*scope, *range, node),
            Kind::Name(names) => self.name(*names, &values::text(node, kind)?, &node.origin).map(Setting::Text),
            _ => values::plain(kind, node),
        }
    }

    fn map(&mut self, kind: &Kind, keys: &Kind, values: &Kind, most: usize, node: &Node) -> Checked {
        let unnamed = |error: ScenarioError| match values {
            Kind::Section(_) => error.with_help(format!("give each one a name, as in [{}.NAME]", node.name)),
            _ => error,
        };
        let Some(table) = node.table() else { return Err(unnamed(node.expected(&kind.to_string()))) };
        let kept = || table.values().filter(|entry| entry.is_enabled());
        // One size too many is a size that does not exist, which its key will say better.
        if let Some(extra) = kept().nth(most).filter(|_| !matches!(keys, Kind::Size)) {
            return Err(extra.name_error(format!("there are {} of these, and the limit is {most}", kept().count())));
        }
        let mut entries = Fields::with_capacity(table.len());
        for entry in table.values() {
            let within = |error: ScenarioError| error.within(&entry.name);
            if let Some(enabled) = entry.get(ENABLED).filter(|enabled| !matches!(enabled.value, Value::Switch(_))) {
                return Err(within(enabled.expected("true or false").within(ENABLED)));
            }
            if !entry.is_enabled() {
                if matches!(keys, Kind::Size) {
                    return Err(within(entry.name_error("a size can be changed, but not dropped")));
                }
                continue;
            }
            let is_dial = |section: &Section| section.dials.iter().any(|dial| dial.key == fold_word(&entry.name));
            if entry.table().is_none() && matches!(values, Kind::Section(section) if is_dial(section)) {
                return Err(within(unnamed(entry.expected("a table"))));
            }
            let name = match keys {
                Kind::Name(names) => self.name(*names, &entry.name, &entry.name_origin)?,
                _ => values::plain(keys, &Node::new("", Value::Text(entry.name.clone()), &entry.name_origin))
                    .map(|_| entry.name.clone())?,
            };
            if entries.insert(name.clone(), self.value(values, entry).map_err(within)?).is_some() {
                return Err(entry.name_error(format!("`{name}` is given twice")));
            }
        }
        Ok(Setting::Table(entries))
    }

    fn name(&mut self, names: Names, name: &str, origin: &Origin) -> Result<String, ScenarioError> {
        if names == Names::Pool {
            self.pools.push((name.to_owned(), origin.clone()));
        }
        self.layered.refer(names, name).map_err(|(cause, help)| {
            let mut error = ScenarioError::new(origin, cause);
            error.help = help;
            error
        })
    }

    fn formula(&mut self, scope: Scope, cap: Range, node: &Node) -> Checked {
        let formula = self.formulas.read(scope, cap, node)?;
        for name in formula.expr.names() {
            if let Name::Pool(pool) = name {
                self.pools.push((pool.clone(), node.origin.clone()));
            }
        }
        if self.is_in_params {
            self.formulas.add_param(&node.name, &formula);
        }
        Ok(Setting::Formula(formula))
    }
}

/// Shows the brackets to someone who wrote `red, blue`.
fn with_list_form(error: ScenarioError, node: &Node) -> ScenarioError {
    match &node.value {
        Value::Text(text) if text.contains(',') && !text.contains(['[', '{', '(']) => {
            let items = shortened(text).split(',').map(|item| format!("\"{}\"", item.trim())).join(", ");
            error.with_help(format!("for several, write a list: [{items}]"))
        }
        _ => error,
    }
}

/// Adds to the refusal of a string that the dial would also take a value of the kind `other`.
fn with_other_form(error: ScenarioError, other: &Kind, node: &Node) -> ScenarioError {
    let Value::Text(text) = &node.value else { return error };
    match other {
        Kind::Choice(words) if error.help.is_none() || nearest(text, words.iter().copied()).is_some() => {
            error.with_help(format!("it also takes {other}"))
        }
        Kind::None if error.help.is_none() => error.with_help(format!("it also takes {other}")),
        // With no name and no die it would not vary, and a sum of fractions would round down to 0.
        Kind::Section(_) if !text.contains(char::is_alphabetic) => error,
        Kind::Section(_) if (error.help.is_none() || text.contains("param.")) && !text.contains('%') => {
            error.with_help(format!("for a chance that varies, write {{ percent = \"{}\" }}", shortened(text)))
        }
        _ => error,
    }
}
