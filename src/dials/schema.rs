//! The declarations as a JSON Schema, with which editors complete and check a scenario.

use serde_json::{Map, Value, json};

use super::declaration::{Kind, Names, Section};
use super::limits;
use super::settings::Settings;
use super::spelling::aliases;
use super::units::Size;

/// No key is required, since a file may leave any of them to the one that it extends or to a bestiary.
pub fn schema() -> Value {
    let texts = |about| json!({ "type": ["array", "string"], "items": { "type": "string" }, "description": about });
    let mut properties = Map::from_iter([
        ("format".into(), json!({ "const": limits::FORMAT, "description": "The version of the file format." })),
        ("extends".into(), json!({ "type": "string", "description": "A scenario that this one changes." })),
        ("replace".into(), texts("Paths at which nothing is inherited.")),
        ("bestiary".into(), texts("JSON or CSV files of monsters.")),
    ]);
    properties.extend(keys(Settings::section()));
    json!({
        "$schema": "http://json-schema.org/draft-07/schema#",
        "title": "A provender scenario",
        "type": "object",
        "properties": properties,
        "additionalProperties": false,
    })
}

fn keys(section: &Section) -> Map<String, Value> {
    let mut keys = Map::new();
    for dial in &section.dials {
        let mut schema = of_kind(&dial.kind);
        schema["description"] = format!("{}{}", dial.meaning, if dial.is_ours() { " †" } else { "" }).into();
        if let Some(default) = dial.default.value().filter(|_| !dial.kind.is_table()) {
            schema["default"] = json!(default);
        }
        let others = aliases(dial.key).chain((dial.key == "max_blood").then_some("hp"));
        keys.extend([dial.key].into_iter().chain(others).map(|key| (key.to_owned(), schema.clone())));
    }
    keys
}

fn of_kind(kind: &Kind) -> Value {
    let or_percent = |number: Value| json!({ "anyOf": [number, { "type": "string", "pattern": "%\\s*$" }] });
    let up_to = |most: i32| json!({ "type": "number", "minimum": 0, "maximum": most });
    match kind {
        Kind::None => json!({ "const": "none" }),
        Kind::Switch => json!({ "type": "boolean" }),
        Kind::Whole(range) => {
            let integer = json!({ "type": "integer", "minimum": range.start(), "maximum": range.end() });
            let digits = json!({ "type": "string", "pattern": "^[0-9]+$" });
            if *range.end() > i128::from(i64::MAX) { json!({ "anyOf": [integer, digits] }) } else { integer }
        }
        Kind::Chance => or_percent(up_to(1)),
        Kind::Share(most) => or_percent(up_to(*most)),
        Kind::Amount(most) => up_to(*most),
        Kind::Price => json!({ "anyOf": [up_to(limits::PRICE), { "type": "string", "pattern": "[gscGSC][pP]\\s*$" }] }),
        Kind::Size => {
            json!({ "enum": Size::all().map(|size| size.to_string().parse().ok()).collect::<Option<Vec<Value>>>() })
        }
        Kind::Number => or_percent(json!({ "type": "number" })),
        Kind::Text | Kind::Name(_) => json!({ "type": "string" }),
        Kind::Choice(words) => {
            json!({ "enum": words.iter().copied().chain(words.iter().flat_map(|word| aliases(word))).collect::<Vec<_>>() })
        }
        Kind::Formula(_, cap) => {
            json!({ "type": ["string", "integer", "boolean"], "minimum": cap.low, "maximum": cap.high })
        }
        Kind::Speed(points) => json!({ "anyOf": [of_kind(points), { "type": "string" }] }),
        Kind::List(item, lengths) => {
            let (least, most) = (lengths.start(), lengths.end());
            let list = json!({ "type": "array", "items": of_kind(item), "minItems": least, "maxItems": most });
            if lengths.contains(&1) { json!({ "anyOf": [list, of_kind(item)] }) } else { list }
        }
        Kind::Map(keys, values, _) => {
            let mut entry = of_kind(values);
            if values.is_table() {
                entry["properties"]["enabled"] = json!({ "type": "boolean", "description": "False drops this entry." });
            }
            // An unquoted name with a dot is a table within a table.
            match (&**keys, values.is_table()) {
                (Kind::Size | Kind::Name(Names::Metric), true) => {
                    entry["additionalProperties"] = json!({ "type": "object" })
                }
                (Kind::Name(Names::Metric | Names::New), false) => {
                    entry = json!({ "anyOf": [entry, { "type": "object" }] })
                }
                _ => {}
            }
            json!({ "type": "object", "additionalProperties": entry })
        }
        Kind::Section(section) => {
            json!({ "type": "object", "properties": keys(section), "additionalProperties": false })
        }
        Kind::Either(first, second) => json!({ "anyOf": [of_kind(second), of_kind(first)] }),
    }
}
