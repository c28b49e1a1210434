//! What players call things.

/// The ends of paths, and what someone who looks for that dial might type.
const OTHER_WORDS: [(&[&str], &str); 45] = [
    (&["max_blood", "hp", "tint.blood"], "hp hit points hitpoints health life toughness"),
    (&["armor_class"], "ac armour defense defence"),
    (&["attack", "bonus"], "to hit tohit accuracy thac0"),
    (&["damage"], "dmg weapon"),
    (&["attacks", "count"], "number multiattack how many"),
    (&["encounter_chance", "watches"], "random encounters wandering monsters frequency rate how often danger"),
    (&["encounters.*.weight"], "random encounters table rarity how often"),
    (&["days"], "length duration long time"),
    (&["runs"], "simulations samples iterations games"),
    (&["seed"], "random luck dice rng"),
    (&["str"], "strength"),
    (&["dex"], "dexterity agility"),
    (&["con"], "constitution stamina"),
    (&["int"], "intelligence"),
    (&["wis"], "wisdom"),
    (&["cha"], "charisma"),
    (&["fort", "reflex", "will", "save", "saves"], "saving throws saves fortitude"),
    (&["dc", "forage_dc"], "difficulty class target number"),
    (&["critical"], "crits natural 20"),
    (&["initiative"], "turn order who goes first"),
    (&["recover_chance"], "death saves dying stabilize unconscious downed lethality"),
    (&["natural_healing", "tint.night"], "long rest sleep healing recovery"),
    (&["tint.breath", "tint.breaths"], "short rest healing recovery"),
    (&["heal"], "healing cure potion"),
    (&["actions", "uses", "recharge"], "spells slots magic powers abilities special breath"),
    (&["targets"], "area aoe blast"),
    (&["morale", "flee_when"], "run away retreat escape rout flee"),
    (&["surprise", "surprise.party", "surprise.monsters"], "ambush"),
    (&["hostile"], "reaction friendly"),
    (&["resist", "immune", "vulnerable"], "resistances immunities vulnerabilities weakness"),
    (&["save_advantage"], "brave resilience fey ancestry saving throws"),
    (&["regenerate"], "regeneration"),
    (&["stays_up"], "relentless endurance undead fortitude last stand"),
    (&["grip", "against"], "grapple grab constrict hold"),
    (&["speed", "pace"], "movement travel miles per day"),
    (&["distance", "miles"], "journey length travel far"),
    (&["gold", "price", "value", "sells", "buy"], "money coins gp cost shop"),
    (&["on_win"], "treasure loot reward xp"),
    (&["supplies.food", "tactics.meals"], "rations provisions eat hunger starvation"),
    (&["water", "water_chance"], "thirst drink waterskins"),
    (&["forage", "forage_tries", "forage_dc", "foraging", "forage_when"], "hunting gathering survival"),
    (&["party"], "characters players pcs heroes adventurers"),
    (&["counts"], "hirelings henchmen retainers npcs"),
    (&["trials"], "traps hazards weather skill checks"),
    (&["stops"], "towns villages shops markets inns"),
];

/// By the key of a table or list.
const ENTRIES: [(&str, &str); 21] = [
    ("party", "member"),
    ("house_rules", "house rule"),
    ("party_counters", "counter"),
    ("kits", "cooking kit"),
    ("heat", "source of heat"),
    ("tolerance", "tolerance"),
    ("food", "food"),
    ("forage", "food"),
    ("sells", "food"),
    ("buy", "food"),
    ("set", "counter"),
    ("tally", "pool"),
    ("tint", "color"),
    ("extra", "extra damage"),
    ("values", "row"),
    ("on_hit", "effect on a hit"),
    ("worse", "effect of a badly failed save"),
    ("stays_up", "way to stay up"),
    ("on_win", "reward for winning"),
    ("uses", "limit on its uses"),
    ("surprise", "chance of surprise"),
];

const TITLES: [(&str, &str); 7] = [
    ("hp", "hit points"),
    ("max_blood", "max Blood (HP)"),
    ("dc", "DC"),
    ("forage_dc", "forage DC"),
    ("xp", "XP"),
    ("sdc", "SDC"),
    ("set", "counters to set"),
];

/// An entry of a table of plain values, such as one food carried, is found by that table's words too.
pub fn for_search(keys: &[String], is_entry: bool) -> String {
    let keys = &keys[..keys.len() - usize::from(is_entry)];
    let fits = |end: &&str| {
        let mut keys = keys.iter().rev();
        end.rsplit('.').all(|step| keys.next().is_some_and(|key| step == "*" || step == key))
    };
    let fitting = OTHER_WORDS.iter().filter(|(ends, _)| ends.iter().any(fits));
    fitting.map(|(_, words)| *words).collect::<Vec<_>>().join(" ")
}

/// What one entry or item of this table or list is called.
pub fn entry_of(key: &str) -> &str {
    listed(&ENTRIES, key).unwrap_or(key.strip_suffix('s').unwrap_or(key))
}

/// What a control for this key is called.
pub fn title(key: &str) -> String {
    match crate::dials::Ability::named(key) {
        Some(_) => key.to_uppercase(),
        None => listed(&TITLES, key).unwrap_or(key).replace('_', " "),
    }
}

fn listed(table: &[(&str, &'static str)], key: &str) -> Option<&'static str> {
    table.iter().find(|(listed, _)| *listed == key).map(|(_, word)| *word)
}
