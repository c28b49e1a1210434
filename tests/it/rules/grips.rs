//! Attacks that need an opening: a condition, a grip, surprise, or a save that fails badly.

use super::case::{Case, duel, struck_by};

/// Each orc grabs the strongest, and then squeezes for 10.
fn wrestling() -> Case {
    struck_by("{ always_hits = true, damage = 1, condition = 'held', target = 'strongest' }").with(
        "conditions.held.grip = true; fight.max_rounds = 2; party.b = { max_blood = 100, attacks = 0 }
         monsters.orc.actions.squeeze = { against = 'held', always_hits = true, damage = 10, target = 'first' }",
    )
}

#[test]
fn an_attack_against_a_condition_finds_only_its_bearers() {
    let tripping = "{ save = 'fort', dc = 11, condition = 'prone', target = 'weakest' }";
    let stamping = struck_by(&format!("{tripping}, {{ against = 'prone', bonus = 0, damage = 10 }}"))
        .with("party.a.armor_class = 11; party.b = { max_blood = 200, attacks = 0 }");
    // Half are tripped, and are then hit with advantage.
    stamping.reads_for("b", "blood", 200).averages("blood", 150.0 - 0.5 * 0.75 * 10.0 / 2.0);
}

#[test]
fn an_action_with_no_bearer_to_aim_at_is_not_taken() {
    wrestling().with("fight.max_rounds = 1").reads_for("a", "blood", 99);
    wrestling().with("monsters.orc.actions.squeeze.uses.fight = 1").reads_for("a", "blood", 89);
}

#[test]
fn only_its_giver_finds_a_grip() {
    let pair = wrestling().with("encounters.fray.monsters.orc = 2");
    pair.reads_for("a", "blood", 89).reads_for("b", "blood", 89);
    pair.with("conditions.held.grip = false").reads_for("a", "blood", 69).reads_for("b", "blood", 100);
}

#[test]
fn a_grip_ends_when_its_giver_falls_or_runs() {
    let rescue = wrestling().with(
        "fight.initiative = 'monsters'; encounters.fray.monsters.rat = 1
         monsters.rat = { hp = 100, armor_class = 11, attacks = [] }
         party.a.attacks = [{ always_hits = true, damage = 1, target = 'weakest' }]",
    );
    rescue.in_round(2, "has.held").reads_for("a", "counter.seen", 0);
    rescue.with("conditions.held.grip = false").in_round(2, "has.held").reads_for("a", "counter.seen", 1);
    let rout = rescue.with(
        "monsters.orc = { hp = 50, morale = 0 }; encounters.fray.monsters.gnat = 1
         monsters.gnat = { hp = 1, armor_class = 11, attacks = [] }",
    );
    rout.in_round(2, "has.held").reads_for("a", "counter.seen", 0).is("fight_rout", 1);
}

#[test]
fn a_save_that_fails_badly_gives_a_worse_condition_too() {
    let glare = "save = 'will', dc = 15, condition = 'frightened'";
    let cowed = |worse: &str| struck_by(&format!("{{ {glare}, worse = {{ condition = 'prone'{worse} }} }}"));
    cowed("").in_round(2, "has.prone").sees_about(0.5);
    cowed("").in_round(2, "has.frightened").sees_about(0.7);
    cowed(", by = 12").in_round(2, "has.prone").sees_about(0.15);
    // It has two chances to be given, but the first has worn off.
    cowed("").in_round(3, "has.prone").sees_about(0.75);
    cowed(", rounds = 1").in_round(3, "has.prone").sees_about(0.5);
    let sting = "{ always_hits = true, damage = 1, on_hit = { save = 'fort', dc = 11, worse.condition = 'prone' } }";
    struck_by(sting).in_round(2, "has.prone").sees_about(0.3);
    let curse =
        "party.a.actions.curse = { save = 'will', dc = 11, worse = { by = 6, condition = 'stunned', rounds = 1 } }";
    struck_by("{ always_hits = true, damage = 4 }").with(curse).loses(3.0);
    struck_by("{ damage = 1, worse.condition = 'prone' }").is_refused_for("`worse` needs a `save`");
}

#[test]
fn formulas_know_who_alone_is_surprised_and_only_in_round_1() {
    let ambush = struck_by("{ always_hits = true, damage = '1 + 10 * party_surprised + 50 * foes_surprised' }")
        .with("fight.max_rounds = 2; fight.surprise = { party = 0.5, monsters = 0.2 }");
    ambush.loses(2.0 + 10.0 * 0.5 * 0.8 - 0.2 * 0.5);
    let stalking = duel().with("party.a.attacks = 0; fight = { max_rounds = 3, surprise.monsters = 0.3 }");
    stalking.noting("round", "foes_surprised").sees_about(0.3);
    stalking.noting("after_fight", "foes_surprised").sees(0);
}
