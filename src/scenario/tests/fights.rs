//! The dials of attacks, actions, defenses and conditions.

use super::*;
use crate::dials::*;

/// A hero against a troll, as dotted keys so that anything may follow.
const DUEL: &str = "days = 1
tint.enabled = false\nmeals.enabled = false\npools.enabled = false\nbody.enabled = false
party.hero.damage = '1d8 + 2'
encounters.bridge = { on_days = [1], monsters = { troll = 2 } }
monsters.troll.hp = 20\nmonsters.troll.armor_class = 13\nmonsters.troll.attacks = [{ bonus = 4, damage = 5 }]
";

#[track_caller]
fn duel(more: &str) -> Scenario {
    read(&format!("{DUEL}{more}"))
}

#[track_caller]
fn warns(more: &str, phrases: &[&str]) {
    let warnings = duel(more).warnings();
    let [warning] = &warnings[..] else { panic!("expected one warning for {more}, but found {warnings:?}") };
    assert_says(&warning.to_string(), phrases);
}

#[track_caller]
fn is_quiet(more: &str) {
    assert_eq!(duel(more).warnings(), [], "{more}");
}

#[test]
fn a_member_s_plain_attack_takes_its_keys_from_the_sheet() {
    let scenario = duel("party.hero.damage_type = ' Cold Iron'\nparty.hero.critical = 19\nparty.hero.attacks = 2");
    let listed = "party.pim.attacks = [{ bonus = 'attack_mod', damage = '1d8 + 2', count = 2, type = 'cold-iron', critical = 19 }]";
    assert_eq!(scenario.party["hero"].routine(), duel(listed).party["pim"].routine());
}

#[test]
fn a_defense_knows_weapons_by_two_more_names() {
    let types = |attack: &str, is_magic| {
        let scenario = duel(&format!("party.hero.attacks = [{{ damage = 1, {attack} }}]"));
        scenario.party["hero"].routine()[0].damage_types(is_magic).join(" ")
    };
    assert_eq!(types("bonus = 1", false), "weapon ordinary");
    assert_eq!(types("type = 'Slashing'", true), "slashing weapon");
    assert_eq!(types("type = 'fire'", false), "fire");
    assert_eq!(types("always_hits = true", false), "");
}

#[test]
fn names_have_one_spelling_however_they_are_typed() {
    let scenario = duel(
        "conditions.'On Fire'.ongoing = '1d4 + has.PRONE'\nmonsters.troll.immune = ['on-fire', 'ACID']
        party.hero.actions.torch = { condition = 'ON_FIRE', when = 'encounter.Bridge', targets = 'All' }",
    );
    let torch = &scenario.party["hero"].creature.actions["torch"];
    assert_eq!(scenario.monsters["troll"].creature.immune, ["On Fire", "acid"]);
    assert_eq!((torch.attack.strike.condition.as_deref(), &torch.attack.targets), (Some("On Fire"), &Targets::All));
    assert!(torch.when.expr.names().eq([&Name::Encounter("bridge".into())]));
    assert!(scenario.conditions["On Fire"].ongoing.expr.names().eq([&Name::Has("prone".into())]));
    assert_eq!(scenario.conditions_in_play(), ["On Fire"]);
}

#[test]
fn a_resolved_file_has_the_added_dials_that_are_set_and_no_others() {
    let plain = duel("").to_toml();
    assert!(plain.contains("attacks = [{ bonus = 4, damage = 5, count = 1, half = false }]"), "{plain}");
    for word in ["target", "resist", "surprise", "hostile", "poisoned", "nauseated =", "acts"] {
        assert!(!plain.contains(word), "{word} in {plain}");
    }
    // Each of these is a declared default, and is not what would hold if it were left out.
    let rich = duel(
        "tactics.target = 'weakest'\nparty.hero.tactics.target = 'first'\nconditions.stunned.acts = true
        conditions.prone.enabled = false\nconditions.marked = {}\nfight.surprise.party = 0.5",
    );
    let rich = rich.with(["encounters.bridge.surprise={}"]).unwrap();
    assert!(read(&rich.to_toml()) == rich, "{}", rich.to_toml());
}

#[test]
fn a_table_that_may_be_absent_is_listed_changed_and_taken_back() {
    let path = "monsters.troll.attacks.0.on_hit";
    let scenario = duel("").with([format!("{path}.damage=1d6")]).unwrap();
    assert_eq!([value(&duel(""), path), value(&scenario, &format!("{path}.damage"))], ["none", "1d6"]);
    assert!(scenario.with([format!("{path}=none")]).unwrap() == duel(""));
    assert_eq!(duel("").dials().iter().filter(|dial| dial.is_changed()).count(), duel("").changed_dials().len());
}

#[test]
fn keys_that_contradict_one_another_are_refused_at_their_line() {
    for (action, cause) in [
        ("when = true", "`damage` is missing"),
        ("damage = 1, save = 'will', dc = 9, always_hits = true", "not both"),
        ("damage = 1, rounds = 2", "`rounds` needs a `condition`"),
        ("condition = 'prone', save_ends = true", "`save_ends` needs a `save`"),
        ("damage = 1, save = 'will', dc = 9, save_ends = true", "`save_ends` needs a `condition`"),
        ("damage = 1, on_hit = { save = 'fort', damage = 1 }", "on_hit: `save` and `dc` go together"),
        ("damage = 1, on_hit = { save = 'fort', dc = 9 }", "needs a `damage`, a `condition` or both"),
        ("damage = 1, on_hit = 'prone'", "expected a table"),
        ("damage = 1, uses = 2", "fight, day, expedition"),
        ("damage = 1, uses = { fight = 1, day = 2 }", "exactly one"),
        ("condition = 'paralysed'", "did you mean `paralyzed`?"),
        ("damage = 1, when = 'has.dizzy'", "there is no condition `dizzy`"),
        ("damage = 1, when = 'prone'", "did you mean `has.prone`?"),
        ("damage = 1, when = 'encounter.brige'", "did you mean `bridge`?"),
        ("damage = 1, recharge = 5", "5 or 6 on a d6"),
        ("damage = 1, critical = 21", "past the limit of 20"),
    ] {
        for owner in ["party.hero", "monsters.troll"] {
            refuses(&format!("{DUEL}{owner}.actions.x = {{ {action} }}"), &["game.toml:11", cause]);
        }
    }
    for (more, cause) in [
        ("monsters.troll.actions.x = { damage = 'str' }", "the monster's `blood`"),
        ("monsters.troll.actions.x = { counters.n = 1 }\ncounters.n = 0", "only members have counters"),
        ("monsters.troll.resist = 'fire, cold'", "write a list"),
        ("conditions.obese.enabled = false", "not dropped"),
        ("conditions.hex.attack = '-cha_mod'\nparty.hero.actions.x.condition = 'hex'", "which has no `cha_mod`"),
    ] {
        refuses(&format!("{DUEL}{more}"), &["game.toml:11", cause]);
    }
    is_quiet("conditions.hex.attack = '-cha_mod'\nmonsters.troll.actions.x.condition = 'hex'");
    is_quiet("monsters.troll.actions.x = { when = '2 * blood < max_blood and foes > 1', damage = 'weakest_foe' }");
}

#[test]
fn an_action_that_can_never_fire() {
    let action =
        |owner: &str, keys: &str| format!("{owner}.actions.zap = {{ damage = 1, {keys} }}\ncounters.slots = 0");
    for (keys, cause) in [
        ("uses.day = 0", "`uses` is 0"),
        ("count = 0", "`count` is 0"),
        ("targets = 0", "`targets` is 0"),
        ("when = false", "never holds"),
        ("when = 'foes >= 3'", "never holds"),
        ("when = 'round == 0 or round > 50'", "never holds"),
        ("when = 'round > 3 and round < 2'", "never holds"),
        ("when = 'has.blessed'", "never holds"),
        ("when = 'strongest_foe > 20'", "never holds"),
        ("when = 'counter.slots > 0'", "never holds"),
    ] {
        warns(&action("party.hero", keys), &["`party.hero.actions.zap` (game.toml:11) can never fire", cause]);
    }
    warns(&action("monsters.troll", "when = 'blood > 20'"), &["never holds"]);
    for keys in ["when = 'foes >= 2 and round == 50'", "when = 'has.prone', condition = 'prone'", "recharge = 0"] {
        is_quiet(&action("party.hero", keys));
    }
    is_quiet(&action("party.hero", "when = 'counter.slots < 0', counters.slots = -1"));

    let pair = |first: &str, second: &str| {
        format!("party.hero.actions = {{ a = {{ damage = 1, {first} }}, b = {{ damage = 1, {second} }} }}")
    };
    warns(&pair("when = 'round > 0'", "uses.fight = 1"), &["actions.b", "`a` comes first"]);
    for first in ["free = true", "uses.day = 3", "recharge = 0.5", "when = 'round == 1'"] {
        is_quiet(&pair(first, "free = false"));
    }
    is_quiet(&pair("free = false", "free = true"));
}

#[test]
fn a_key_that_does_not_do_what_it_seems_to() {
    for (more, said) in [
        ("party.hero.actions.cure = { heal = 4 }", "heals the foes"),
        ("party.hero.actions.x = { damage = 1, always_hits = true, advantage = true }", "no attack roll"),
        ("party.hero.actions.x = { heal = 1, side = 'allies', save = 'will', dc = 9 }", "always lands"),
        ("party.hero.actions.x = { heal = 1, side = 'self', targets = 2 }", "side = \"self\""),
        ("party.hero.actions.x = { condition = 'prone', type = 'fire' }", "without a `damage`"),
        ("party.hero.actions.x = { damage = 1, at = 'kill', free = true }", "no part of a turn"),
        ("party.hero.actions.x = { damage = 1, against = 'prone' }", "nothing gives that condition"),
        (
            "conditions.prone.grip = true\nmonsters.troll.actions.x.condition = 'prone'\n\
             party.hero.actions.x = { damage = 1, against = 'prone' }",
            "another creature's grip",
        ),
        ("monsters.troll.absorb = 'fire'", "nothing deals"),
        ("monsters.troll.stays_up = { uses.fight = 1, unless = 'fire' }", "nothing deals"),
        ("party.pim = { critical = 19, attacks = [{ damage = 1 }] }", "`attacks` is a list"),
        ("monsters.troll.regenerate_unless = 'weapon'", "`regenerate` is 0"),
        ("fight.area_targets = 3", "stat_blocks"),
        ("conditions.slowed.attack = -2", "nothing gives `slowed`"),
        ("conditions = { slowed.attack = -2, dazed.acts = false }", "nothing gives `slowed`, `dazed`"),
        ("conditions.fatigued.str = -4", "`meals.enabled = true`"),
        ("conditions.pron.attack = -2\nparty.hero.actions.x.condition = 'prone'", "If you meant `prone`"),
    ] {
        warns(more, &[said]);
    }
}

#[test]
fn a_defense_against_what_nothing_deals() {
    warns("monsters.troll.resist = 'fire'", &["`monsters.troll.resist` (game.toml:11)", "`fire`", "nothing deals"]);
    warns("party.hero.immune = 'fire'\nparty.hero.damage_type = 'fire'", &["nothing deals to a member"]);
    warns("monsters.troll.vulnerable = 'fier'\nparty.hero.damage_type = 'fire'", &["If you meant `fire`"]);
    warns("monsters.troll.immune = 'paralysed'", &["If you meant `paralyzed`"]);
    warns("monsters.troll.resist = 'prone'", &["belongs in `immune`"]);
    warns("monsters.troll.save_advantage = 'frightend'", &["If you meant `frightened`"]);
    warns("monsters.troll.save_advantage = 'fire'\nparty.hero.damage_type = 'fire'", &["by a save", "List conditions"]);
    let burns =
        "party.hero.actions.x = { condition = 'burning', uses.fight = 1 }\nconditions.burning.ongoing_type = 'fire'";
    warns(burns, &["without an `ongoing`"]);
    is_quiet(&format!("{burns}\nconditions.burning.ongoing = 2\nmonsters.troll.resist = 'fire'"));
    let venom = "party.hero.actions.x = { condition = 'venom', uses.fight = 1 }\nconditions.venom.counts_as";
    warns(&format!("{venom} = 'poisond'"), &["`conditions.venom.counts_as`", "If you meant `poisoned`"]);
    is_quiet(&format!("{venom} = 'Disease'\nmonsters.troll.immune = 'disease'"));
    warns("monsters.troll.resist = 'ordinary'\nparty.hero.magic_weapon = true", &["`ordinary`"]);
    is_quiet("monsters.troll.resist = 'ordinary'\nmonsters.troll.immune = 'asleep'");
    is_quiet(
        "monsters.troll.resist = 'fire'\nparty.hero.actions.x = { damage = 1, extra = { damage = 1, type = 'Fire' } }",
    );
}

#[test]
fn a_fight_that_the_party_cannot_win() {
    let place = "`encounters.bridge.monsters.troll` (game.toml:7)";
    let fireproof = "monsters.troll.immune = 'fire'\nparty.hero.damage_type = 'fire'\n";
    warns(fireproof, &[place, "no member can hurt it"]);
    warns("monsters.troll.immune = 'ordinary'", &["no member can hurt it"]);
    warns("party.hero.attacks = 0", &["no member can hurt it"]);
    is_quiet(&format!("{fireproof}conditions.cut.ongoing = 1\nparty.hero.actions.x.condition = 'cut'"));
    is_quiet(&format!("{fireproof}party.hero.actions.x = {{ damage = 1, uses.day = 1 }}"));

    warns("monsters.troll.absorb = 'weapon'", &["no member can hurt it"]);
    warns("monsters.troll.stays_up.when = true", &[place, "always stays up"]);
    is_quiet("monsters.troll.stays_up.unless = 'weapon'");

    // The best blow is a critical for 18, against 20 hit points.
    let healing = "monsters.troll.regenerate = 18\n";
    warns(healing, &[place, "regenerates faster"]);
    is_quiet("monsters.troll.regenerate = 17");
    for remedy in [
        "monsters.troll.regenerate_unless = 'weapon'",
        "monsters.troll.vulnerable = 'weapon'",
        "monsters.troll.morale = 8",
        "party.hero.count = 2",
        "conditions.poisoned.heals = false\nparty.hero.actions.x.condition = 'poisoned'",
        "fight.initiative = 'each_round'",
        "fight.surprise.monsters = 0.1",
    ] {
        is_quiet(&format!("{healing}{remedy}"));
    }
}

#[test]
fn the_examples_of_the_manual_s_page_work_together() {
    let page = include_str!("../../../docs/fights.md");
    let parts: Vec<&str> = page.split("```toml").skip(1).filter_map(|rest| rest.split("```").next()).collect();
    assert!(parts.len() >= 6);
    assert_eq!(read(&format!("supplies.food.nuts = 400\n{}", parts.concat())).warnings(), []);
}
