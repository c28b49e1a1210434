//! How a member, a monster or another long entry is laid out: what comes first, and what waits under "More".

use itertools::Itertools;

use super::words::title;
use crate::dials::Setting;
use crate::scenario::Place;

/// A heading, and the keys that stand side by side under it. With no heading, they stand one under another.
pub type Block = (&'static str, &'static [&'static str]);

const SAVES: Block = ("Saves", &["fort", "reflex", "will"]);
const EFFECTS: &[Block] = &[("", &["heal", "damage", "rations", "water", "gold", "condition"])];

/// By the key of the table or list that the entry is in. Any other entry shows all its dials in order.
pub fn blocks(key: &str) -> Option<&'static [Block]> {
    Some(match key {
        "party" => &[
            ("Abilities", &["str", "dex", "con", "int", "wis", "cha"]),
            ("In a fight", &["max_blood", "armor_class", "attack", "damage"]),
            SAVES,
            ("", &["attacks", "actions", "count"]),
        ],
        "monsters" => {
            &[("In a fight", &["hp", "armor_class", "initiative", "morale"]), SAVES, ("", &["attacks", "actions"])]
        }
        "attacks" => &[
            ("Roll to hit", &["bonus", "damage", "count", "type"]),
            ("Or a save instead", &["save", "dc", "half"]),
            ("", &["on_hit"]),
        ],
        "actions" => &[
            ("What it does", &["bonus", "damage", "heal", "side", "targets", "condition"]),
            ("A save instead of a roll to hit", &["save", "dc", "half"]),
            ("", &["when", "uses", "recharge"]),
        ],
        "house_rules" => &[("", &["at", "when", "heal", "damage", "rations", "water", "gold", "condition"])],
        "success" | "failure" | "effects" | "on_win" => EFFECTS,
        _ => return None,
    })
}

/// An entry in a few words, for the line that stands for it while it is folded.
pub fn gist(entry: &Place, text: impl Fn(&Place) -> Option<String>) -> String {
    const TOLD: [(&str, &str); 13] = [
        ("max_blood", "HP "),
        ("hp", "HP "),
        ("armor_class", "AC "),
        ("at", "at "),
        ("save", ""),
        ("check", ""),
        ("dc", "DC "),
        ("damage", "damage "),
        ("heal", "heals "),
        ("miles", "miles "),
        ("at_mile", "mile "),
        ("min", "at least "),
        ("max", "at most "),
    ];
    let fields = entry.inside();
    let field = |key: &str| fields.iter().find(|it| it.name() == key && *it.setting != Setting::Unset);
    let is_table_row = ["conditions", "sizes"].contains(&entry.keys[0].as_str());
    let told = TOLD
        .iter()
        .filter(|(key, _)| !is_table_row && (*key != "damage" || entry.keys.len() > 2 || entry.keys[0] != "party"));
    let told = told.filter_map(|(key, word)| Some(format!("{word}{}", text(field(key)?)?)));
    // Nearly every action is taken in a turn.
    let told = told.filter(|words| words != "at turn");
    let monsters = field("monsters").map(Place::inside).unwrap_or_default();
    let monsters = monsters.iter().filter_map(|monster| Some(format!("{} {}", text(monster)?, title(monster.name()))));
    told.chain(monsters).join(" · ")
}
