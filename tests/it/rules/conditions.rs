//! What conditions do, and how long they last.

use super::case::{Case, duel, struck_by};

/// The orc goes first and does this once. `counter.seen` is how many of four turns `a` then has.
fn hexed(keys: &str) -> Case {
    duel()
        .with("party.a.attacks = 0; fight = { initiative = 'monsters', max_rounds = 4 }")
        .with(format!("monsters.orc.actions.hex = {{ uses.fight = 1, {keys} }}"))
        .noting("round", "1")
}

/// `a` has a condition of the scenario's own all day.
fn cursed(case: &Case, keys: &str) -> Case {
    case.with(keys).at_first_dawn("condition = 'cursed'")
}

#[test]
fn each_key_bears_on_the_bearers_attacks() {
    cursed(&duel(), "conditions.cursed.attack = '-1d4'").wins(0.375);
    cursed(&duel(), "conditions.cursed.advantage = 'blood > 50'").wins(0.75).with("party.a.max_blood = 9").wins(0.5);
    cursed(&duel(), "conditions.cursed.disadvantage = true").wins(0.25);
    cursed(&duel(), "conditions.cursed.acts = false").is("fight_win", 0);
}

#[test]
fn each_key_bears_on_attacks_against_the_bearer() {
    let blow = struck_by("{ bonus = 0, damage = 1 }");
    cursed(&blow, "conditions.cursed.armor_class = 5").loses(0.3);
    cursed(&blow, "conditions.cursed.exposed = true").loses(1.0 - 0.45 * 0.45);
    cursed(&blow, "conditions.cursed.guarded = true").loses(0.55 * 0.55);
    cursed(&struck_by("{ save = 'will', dc = 11, damage = 1 }"), "conditions.cursed.saves = -4").loses(0.7);
}

#[test]
fn a_hit_on_the_helpless_is_a_critical_unless_it_is_ranged() {
    let bound = |attack| {
        cursed(&struck_by(attack), "fight.critical = true; conditions.cursed = { helpless = true, exposed = true }")
    };
    let (hits, twenties) = (1.0 - 0.45 * 0.45, 1.0 - 0.95 * 0.95);
    bound("{ bonus = 0, damage = '1d1' }").loses(2.0 * hits).with("fight.critical = false").loses(hits);
    bound("{ bonus = 0, damage = '1d1', ranged = true }").loses(hits + twenties);
    bound("{ always_hits = true, damage = '1d1' }").is("blood", 99);
}

#[test]
fn a_blessing_adds_a_d4_to_attacks_and_saves_and_does_not_stack() {
    let bless = "party.a.actions.bless = { free = true, side = 'self', condition = 'blessed', count = 2 }";
    duel().with(bless).wins(0.625).reads("has.blessed", 0);
    struck_by("{ save = 'will', dc = 11, damage = 1 }").with(bless).loses(0.375);
    duel().at_first_dawn("condition = 'blessed'").tested("fort", 11).passes(0.625);
}

#[test]
fn a_monster_feels_only_the_rolls_and_damage_of_a_sheets_condition() {
    let weakened = struck_by("{ bonus = 0, damage = 5 }")
        .with("party.a.attacks = [{ always_hits = true, condition = 'sickened' }]; conditions.sickened.str = -9");
    weakened.loses(0.45 * 3.0).with("monsters.orc.immune = ['sickened']").loses(0.55 * 5.0);
}

#[test]
fn immunity_stops_whatever_counts_as_what_it_names() {
    let numbed = hexed("always_hits = true, condition = 'numb'").with("conditions.numb.acts = false");
    let immune = numbed.with("party.a.immune = ['poisoned']");
    immune.sees(0).with("conditions.numb.counts_as = ['poisoned']").sees(4).with("party.a.immune = []").sees(0);
    let ill = duel().at_first_dawn("condition = 'sickened'").with("party.a.immune = ['disease']");
    ill.wins(0.4).with("conditions.sickened.counts_as = ['disease']").wins(0.5);
}

#[test]
fn a_save_has_advantage_against_what_failing_it_would_bring() {
    let saves = |attack: &str, names: &str| {
        struck_by(&format!("{{ {attack} }}")).with(format!("party.a.save_advantage = {names}"))
    };
    let gas = "save = 'fort', dc = 11, damage = 1, type = 'poison'";
    saves(gas, "['poison']").loses(0.25);
    saves(gas, "['fire', 'poisoned']").loses(0.5);
    saves(&format!("{gas}, targets = 'all'"), "['poison']").loses(0.25);
    saves(&format!("{gas}, condition = 'prone'"), "['prone']").loses(0.25);
    saves(&format!("{gas}, condition = 'prone'"), "['shove']")
        .with("conditions.prone.counts_as = ['shove']")
        .loses(0.25);
    saves(&format!("{gas}, extra = [{{ damage = 1, type = 'fire' }}]"), "['fire']").loses(0.5);
    saves(&format!("{gas}, on_hit.condition = 'prone'"), "['prone']").loses(0.25);
    saves(&format!("{gas}, on_hit = {{ save = 'will', dc = 9, condition = 'prone' }}"), "['prone']").loses(0.5);
    saves(&format!("always_hits = true, on_hit = {{ {gas} }}"), "['poison']").loses(0.25);
}

#[test]
fn a_repeated_save_has_advantage_too() {
    let dread = hexed("save = 'will', dc = 11, condition = 'stunned', save_ends = true");
    // A turn is lost if the first save and every repeat before that turn have failed.
    let turns = |fails: f64| (1..=4).map(|saves| 1.0 - fails.powi(saves)).sum::<f64>();
    dread.sees_about(turns(0.5)).with("party.a.save_advantage = ['stunned']").sees_about(turns(0.25));
}

#[test]
fn rounds_count_the_bearers_turns_that_start_afterward() {
    let stun = hexed("always_hits = true, condition = 'stunned', rounds = 2");
    stun.sees(2).with("fight.initiative = 'party'").sees(2);
    stun.with("monsters.orc.actions.hex.uses.fight = 2").sees(1);
    stun.with("monsters.orc.actions.hex.rounds = '1d3'").sees_about(2.0);
    stun.without("monsters.orc.actions.hex.rounds").sees(0).reads("has.stunned", 0);
    // The turn in which it is taken does not count.
    let trance = "party.a.actions.trance = { uses.fight = 1, side = 'self', condition = 'stunned', rounds = 2 }";
    stun.without("monsters.orc.actions").with(trance).sees(2);
}

#[test]
fn a_save_is_repeated_as_each_turn_closes() {
    let hold = hexed("save = 'will', dc = 11, condition = 'paralyzed', save_ends = true");
    hold.sees_about(0.5 + 0.75 + 0.875 + 0.9375);
    hold.with("monsters.orc.actions.hex.rounds = 2").sees_about(0.5 + 0.75 + 2.0);
    let veteran = hold.with("pools.enabled = true; party.a.pools.orc = 1; tactics.spend_pool = 'round == 2'");
    veteran.sees_about(0.5 + 0.75 + (1.0 - 0.25 / 4.0) + (1.0 - 0.25 / 8.0));
}

#[test]
fn each_condition_stands_alone_against_immunity() {
    let lullaby = hexed("always_hits = true, condition = 'asleep'");
    lullaby.with("party.a.immune = ['paralyzed']").sees(0).with("party.a.immune = ['asleep']").sees(4);
}

#[test]
fn a_wound_wakes_a_sleeper_but_not_the_wound_that_brings_the_sleep() {
    let poke = "monsters.orc.actions.poke = { when = 'round == 3', always_hits = true, damage = 1, type = 'fire' }";
    let sleep = hexed("always_hits = true, damage = 1, condition = 'asleep'").with(poke);
    sleep.sees(2).with("party.a.resist = ['fire']").sees(0);
    sleep.with("conditions.asleep.wakes = false").sees(0);
    sleep.without("monsters.orc.actions.hex").at_first_dawn("condition = 'asleep'").sees(2);
}

#[test]
fn ongoing_damage_of_a_type_meets_the_bearers_defenses() {
    let burning = hexed("always_hits = true, condition = 'burning', rounds = 3")
        .with("conditions.burning = { ongoing = 5, ongoing_type = 'fire' }");
    for (defense, blood) in [("resist", 94), ("vulnerable", 70), ("immune", 100)] {
        burning.with(format!("party.a.{defense} = ['fire']")).is("blood", blood);
        burning.with(format!("party.a.{defense} = ['cold']")).is("blood", 85);
    }
    burning.with("party.a.absorb = ['fire']; monsters.orc.actions.hex.damage = 20").is("blood", 95);
    let troll = burning.with("party.a.regenerate = 2");
    troll.is("blood", 93).with("party.a.regenerate_unless = ['fire']").is("blood", 87);
    let zombie = burning.with("conditions.burning.ongoing = 500; party.a.stays_up.uses.fight = 3");
    zombie.is("blood", 1).with("party.a.stays_up.unless = ['fire']").is("survival", 0);
}

#[test]
fn ongoing_damage_comes_as_each_turn_starts_and_can_fell() {
    let burning = hexed("always_hits = true, condition = 'burning', rounds = 3").with("conditions.burning.ongoing = 5");
    burning.is("blood", 85).with("conditions.burning.ongoing = '1d4 - 2'").loses(3.0 * 0.75);
    burning.with("party.a.max_blood = 10").is("wipe", 1).is("fight_rounds", 2);
    let torch = "party.a.attacks = [{ always_hits = true, condition = 'burning' }]; conditions.burning.ongoing = 1";
    struck_by("{ always_hits = true, damage = 1 }").with(torch).is("fight_win", 1).is("blood", 100);
}

#[test]
fn a_fall_ends_what_the_fight_gave() {
    let raised = hexed("always_hits = true, condition = 'paralyzed', target = 'first'").with(
        "monsters.orc.actions.slay = { when = 'round == 2', always_hits = true, damage = 100, target = 'first' }
         party.b = { attacks = 0, actions.cure = { when = 'standing < alive', side = 'allies', heal = 1 } }",
    );
    raised.reads_for("a", "counter.seen", 2);
}

#[test]
fn a_trials_condition_outlasts_a_fight_and_ends_with_the_camp() {
    let fumes = duel().with(
        "days = 2; [trials.fumes]; chance.percent = 'if(day == 1, 100, 0)'; check = 'con'; dc = 99
         failure.condition = 'poisoned'",
    );
    fumes.wins(0.25).noting("after_fight", "has.poisoned").sees(1);
    fumes.with("encounters.fray.on_days = [2]").wins(0.5);
    fumes.with("party.a.immune = ['poisoned']").wins(0.5);
    // The same condition from an attack wears off, and the trial's stays.
    let both = fumes.with("monsters.orc.attacks = [{ always_hits = true, condition = 'poisoned', rounds = 1 }]");
    both.with("monsters.orc.hp = 999; fight.max_rounds = 3").noting("after_fight", "has.poisoned").sees(1);
}

#[test]
fn a_monster_reads_its_own_hit_points_and_conditions() {
    let pair = |damage: &str| {
        struck_by(&format!("{{ always_hits = true, damage = '{damage}' }}")).with(
            "monsters.orc.hp = 20; encounters.fray.monsters.orc = 2
             party.a.attacks = [{ always_hits = true, damage = 7, condition = 'prone' }]",
        )
    };
    pair("blood").is("blood", 100 - 13 - 20);
    pair("max_blood + 10 * has.prone").is("blood", 100 - 30 - 20);
}
