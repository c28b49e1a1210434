//! Seeded random scenarios that reach every dial, for the property tests.

// The engine's tests take this file in by its path, from where a plain `mod` would not find its folder.
#[path = "random_scenario/fights.rs"]
mod fights;
#[path = "random_scenario/options.rs"]
mod options;
#[path = "random_scenario/world.rs"]
mod world;

use options::*;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

/// The text of a valid scenario, the same for the same seed. It has only keys that version 0.1.0 reads.
pub fn random_scenario(seed: u64) -> String {
    random_scenario_with(seed, false)
}

/// A scenario with rich fights, and a world that changes laid over it. It draws on every dial.
pub fn random_world(seed: u64) -> String {
    fn lay_over(table: &mut toml::Table, more: toml::Table) {
        for (key, value) in more {
            match (table.get_mut(&key), value) {
                (Some(toml::Value::Table(inner)), toml::Value::Table(more)) => lay_over(inner, more),
                (_, value) => drop(table.insert(key, value)),
            }
        }
    }
    let mut file = File { rng: Xoshiro256PlusPlus::seed_from_u64(!seed), lines: Vec::new(), rich_fights: true };
    file.world();
    let mut table = random_scenario_with(seed, true).parse().unwrap();
    lay_over(&mut table, file.lines.join("\n").parse().unwrap());
    table.to_string()
}

/// With `rich_fights`, it draws on every dial of a fight.
pub fn random_scenario_with(seed: u64, rich_fights: bool) -> String {
    let mut file = File { rng: Xoshiro256PlusPlus::seed_from_u64(seed), lines: Vec::new(), rich_fights };
    let days = file.rng.random_range(1..=16);
    file.line(format!("name = 'Random {seed}'\nseed = {seed}\ndays = {days}\ncounters = {{ slots = 2 }}"));
    file.some_of(&[("runs", &["3000"]), ("yardstick", &["'band'"])], 0.4);
    let boldness = file.rng.random_range(0.05..0.5);
    for member in 0..file.rng.random_range(1..=4) {
        file.line(format!("[party.m{member}]"));
        file.some_of(MEMBER, boldness);
        file.some_of(ROBOT, 0.15);
        file.rich(&[fights::MEMBER, fights::EDGE, fights::CREATURE], 0.2);
        file.line(format!("[party.m{member}.tactics]"));
        file.some_of(TACTICS, boldness / 2.0);
        file.rich(&[fights::TACTICS], 0.3);
    }
    for &(table, options) in TABLES {
        file.line(format!("[{table}]"));
        let is_redrawn = |key: &str| rich_fights && table == "fight" && key == "initiative";
        file.some_of(&Vec::from_iter(options.iter().copied().filter(|(key, _)| !is_redrawn(key))), boldness);
        match table {
            "fight" => file.rich(&[fights::FIGHT], 0.5),
            "conditions.sickened" => file.rich(&[fights::CONDITION], 0.05),
            "land" => file.some_of(&[("encounter_chance", VARYING_CHANCE)], 0.85),
            "tactics" => {
                file.some_of(TACTICS, boldness);
                file.rich(&[fights::TACTICS], 0.3);
            }
            "supplies" => file.pantry(),
            _ => {}
        }
    }
    file.line("[foods.gruel]\ncolors = ['red', 'red', 'white', 'black', 'blue', 'green']\nspoil_chance = 0.2".into());
    file.some_of(FOOD, boldness);
    file.monsters();
    file.drawn_rules(boldness);
    if rich_fights {
        file.coven();
    }
    for rule in RULES {
        if file.rng.random_bool(boldness) {
            file.line(rule.to_string());
        }
    }
    file.lines.join("\n") + "\n"
}

struct File {
    rng: Xoshiro256PlusPlus,
    lines: Vec<String>,
    rich_fights: bool,
}

impl File {
    fn line(&mut self, line: String) {
        self.lines.push(line);
    }

    /// Writes each key with the given chance.
    fn some_of(&mut self, options: &[(&str, &[&str])], chance: f64) {
        for (key, values) in options {
            if self.rng.random_bool(chance) {
                let value = values.choose(&mut self.rng).expect("every key has a value");
                self.line(format!("{key} = {value}"));
            }
        }
    }

    /// The same for keys of rich fights. Without them it draws nothing, so that a seed keeps its older scenario.
    fn rich(&mut self, groups: &[Options], chance: f64) {
        if self.rich_fights {
            self.some_of(&groups.concat(), chance);
        }
    }

    /// Writes all of these keys with the given chance, and says whether it did.
    fn all_or_none(&mut self, options: Options, chance: f64) -> bool {
        let is_written = self.rng.random_bool(chance);
        self.some_of(options, if is_written { 1.0 } else { 0.0 });
        is_written
    }

    fn pantry(&mut self) {
        self.line("[supplies.food]".into());
        const STOCK: &[&str] = &["1", "7", "40", "300"];
        self.some_of(&[("trail_rations", STOCK), ("deer", STOCK), ("nuts", STOCK), ("gruel", STOCK)], 0.5);
    }

    /// A trial and a house rule whose effects are drawn one by one.
    fn drawn_rules(&mut self, boldness: f64) {
        if self.rng.random_bool(0.5) {
            self.line("[trials.cache]\nchance = 0.3\ndc = 13".into());
            self.some_of(&[("check", &["'wis'", "'str'", "'cha'", "'int'", "'dex'", "'fort'", "'will'"])], 1.0);
            for outcome in ["success", "failure"] {
                self.line(format!("[trials.cache.{outcome}]"));
                self.some_of(EFFECTS, boldness);
                self.some_of(STORES, 0.5);
            }
        }
        if self.rng.random_bool(0.4) {
            self.line("[house_rules.whim]".into());
            self.some_of(&[("at", &["'dawn'", "'round'", "'after_fight'", "'night'"])], 1.0);
            self.some_of(WHIM, 0.5);
            self.some_of(EFFECTS, boldness);
        }
    }

    fn monsters(&mut self) {
        for monster in ["imp", "ogre", "wisp"] {
            self.line(format!("[monsters.{monster}]"));
            self.some_of(MONSTER_BASICS, 1.0);
            self.some_of(MONSTER, 0.25);
            self.rich(&[fights::MONSTER, fights::CREATURE], 0.25);
        }
        self.line("[encounters.imps]\nweight = 3\nmonsters = { imp = '1d4 - 1' }".into());
        self.line("[encounters.band]\nmonsters = { wisp = 1, imp = '1d2', ogre = 'alive / 2' }".into());
        self.line("[encounters.lair]\non_days = [1]\nmonsters = { ogre = 1 }".into());
        self.some_of(&[("weight", &["1"]), ("enabled", &["false"])], 0.4);
    }

    fn world(&mut self) {
        self.some_of(world::TOP, 0.4);
        self.line(
            "params = { level = 3, storm = 'counter.sky > param.level' }\nparty_counters = { sky = 'd6' }".into(),
        );
        self.line("[house_rules.sky]\nat = 'dawn'\ntarget = 'party'\nset = { sky = 'd6' }".into());
        self.line("[outcomes]".into());
        self.some_of(world::OUTCOMES, 0.5);
        for (region, miles) in
            [("plains", "20"), ("hills", "35"), ("peaks", if self.rng.random() { "60" } else { "'none'" })]
        {
            self.line(format!("[regions.{region}]\nmiles = {miles}"));
            self.some_of(world::REGION, 0.3);
        }
        self.line("[stops.inn]\nat_mile = 30\nsells = { nuts = '5 cp', deer = '1 gp' }".into());
        self.some_of(world::STOP, 0.6);
        self.line("[trials.ford]\nchance = 0.4\ncheck = 'wis'\ndc = 12".into());
        self.some_of(&[("roller", &["'best'"])], 0.6);
        self.line("[house_rules.rally]\nwhen = 'd3 == 1'".into());
        self.some_of(&[("at", &["'before_fight'", "'after_fight'"])], 1.0);
        self.some_of(&[world::EFFECTS, &EFFECTS[..3]].concat(), 0.3);
        for effects in ["stops.inn.effects", "encounters.coven.on_win", "trials.ford.success", "trials.ford.failure"] {
            if self.rng.random_bool(0.6) {
                self.line(format!("[{effects}]"));
                self.some_of(&[world::EFFECTS, EFFECTS, STORES].concat(), 0.2);
            }
        }
    }

    /// A member and a monster whose attacks and actions are drawn key by key, and a condition of the scenario's own.
    fn coven(&mut self) {
        self.line("[conditions.hexed]".into());
        self.rich(&[fights::CONDITION, CONDITION], 0.25);
        self.rich(&[fights::GRIP], 0.5);
        self.line("[encounters.coven]\nweight = 3\non_days = [1]\nmonsters = { hag = '1d3', imp = '1d4 - 1' }".into());
        self.rich(&[fights::ENCOUNTER], 0.4);
        if self.rng.random_bool(0.3) {
            self.line("[house_rules.omen]\nat = 'dawn'\nwhen = 'd4 == 1 and not has.hexed'".into());
            self.some_of(fights::AFFLICTION, 1.0);
        }
        for (table, sheet) in [("party.witch", "max_blood = 20"), ("monsters.hag", "hp = '4d6'\narmor_class = 12")] {
            self.line(format!("[{table}]\n{sheet}"));
            self.rich(&[fights::CREATURE], 0.2);
            self.line(format!("[[{table}.attacks]]"));
            self.attack(&format!("{table}.attacks"));
            for action in 0..self.rng.random_range(0..=3) {
                self.line(format!("[{table}.actions.a{action}]"));
                self.some_of(fights::ACTION, 0.5);
                self.some_of(fights::COUNTERS, if table == "party.witch" { 0.3 } else { 0.0 });
                let is_last = !self.all_or_none(fights::AT_A_KILL, 0.15) && self.all_or_none(fights::AT_A_FALL, 0.25);
                if self.all_or_none(if is_last { fights::LAST_HELP } else { fights::HELP }, 0.35) {
                    let heals = self.all_or_none(fights::HEAL, 0.7);
                    self.condition(false, if heals { 0.3 } else { 1.0 });
                    self.some_of(&[fights::ATTACK, fights::AGAINST].concat(), 0.15);
                } else {
                    self.attack(&format!("{table}.actions.a{action}"));
                }
            }
        }
    }

    /// The keys of an attack in the table that is open, whose path this is.
    fn attack(&mut self, path: &str) {
        let has_save = self.strike();
        if !has_save && !self.all_or_none(fights::ALWAYS_HITS, 0.2) {
            self.some_of(fights::BONUS, 0.9);
            self.some_of(fights::EDGE, 0.25);
        }
        self.some_of(fights::ATTACK, 0.3);
        self.some_of(fights::AGAINST, if path.ends_with("attacks") { 0.05 } else { 0.25 });
        if self.rng.random_bool(0.35) {
            self.line(format!("[{path}.on_hit]"));
            self.strike();
        }
    }

    /// Damage, a condition or both. Says whether there is a save against them.
    fn strike(&mut self) -> bool {
        let has_save = self.all_or_none(fights::SAVE, 0.45);
        let harms = self.all_or_none(fights::HARM, 0.8);
        self.some_of(fights::TYPED, if harms { 0.5 } else { 0.0 });
        self.some_of(fights::HALF, if harms && has_save { 0.5 } else { 0.0 });
        self.some_of(fights::WORSE, if has_save { 0.3 } else { 0.0 });
        self.condition(has_save, if harms { 0.4 } else { 1.0 });
        has_save
    }

    fn condition(&mut self, has_save: bool, chance: f64) {
        if self.all_or_none(fights::AFFLICTION, chance) {
            self.some_of(fights::ROUNDS, 0.5);
            self.some_of(fights::SAVE_ENDS, if has_save { 0.5 } else { 0.0 });
        }
    }
}
