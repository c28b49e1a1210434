//! Actions at a kill and at a fall.

use super::case::{Case, duel};

/// `a` fells an orc in each round, and each orc bursts for 7.
fn bursting() -> Case {
    duel().with(
        "fight.max_rounds = 9; party.a.attacks = [{ always_hits = true, damage = 5 }]
         monsters.orc.actions.burst = { at = 'fall', always_hits = true, damage = 7 }",
    )
}

#[test]
fn each_monster_bursts_once_and_only_as_it_falls() {
    bursting().is("blood", 93).is("fight_win", 1);
    bursting().with("encounters.fray.monsters.orc = 3").is("blood", 79);
    bursting().with("encounters.fray.monsters.orc = '1d4'").averages("blood", 100.0 - 7.0 * 2.5);
    bursting().with("monsters.orc.hp = 500").is("blood", 100);
    bursting().with("monsters.orc.actions.burst.at = 'turn'").is("blood", 100);
}

#[test]
fn a_burst_needs_no_wits_and_follows_any_damage() {
    let curse = "{ always_hits = true, condition = 'burning' }";
    let burning = bursting().with(format!("party.a.attacks = [{curse}]"));
    burning.with("conditions.burning = { acts = false, ongoing = 1 }").is("blood", 93).is("fight_rounds", 1);
}

#[test]
fn a_condition_from_a_burst_lasts_into_its_bearers_next_turn() {
    let dust = "encounters.fray.monsters.orc = 2; monsters.orc.actions.burst = { condition = 'stunned', rounds = 1 }";
    bursting().with(dust).is("fight_rounds", 3);
}

#[test]
fn those_who_run_away_do_not_burst() {
    bursting().with("encounters.fray.monsters.orc = 3; monsters.orc.morale = 0").is("blood", 93).is("fight_rout", 1);
}

#[test]
fn a_last_burst_that_fells_the_party_leaves_the_fight_won() {
    let pyrrhic = bursting().with("party.a.max_blood = 7; fight.recover_chance = 1");
    pyrrhic.is("fight_win", 1).is("blood", 1);
}

#[test]
fn one_fall_can_bring_on_the_next() {
    let kegs = bursting().with(
        "encounters.fray.monsters.orc = 4
         monsters.orc.actions.spark = { at = 'fall', side = 'allies', target = 'random', damage = 1 }",
    );
    kegs.is("fight_rounds", 1).is("blood", 72);
}

#[test]
fn members_who_raise_and_fell_each_other_do_not_go_on_for_ever() {
    let martyrs = duel().with(
        "party.a.count = 2; party.a.max_blood = 1; party.a.attacks = 0; fight.recover_chance = 1
         party.a.actions.flare = { at = 'fall', side = 'allies', targets = 'all', heal = 1, damage = 1 }
         monsters.orc.attacks = [{ always_hits = true, damage = 1 }]",
    );
    martyrs.is("fight_win", 0).is("fight_rounds", 1);
}

#[test]
fn a_kill_brings_one_more_attack_in_a_turn() {
    let cleaving = duel()
        .with("encounters.fray.monsters.orc = 2; party.a.actions.cleave = { at = 'kill', bonus = 0, damage = 1 }");
    cleaving.wins(0.25);
    cleaving.with("encounters.fray.monsters.orc = 3").is("fight_win", 0);
    let gnoll = duel().with(
        "party.a = { max_blood = 10, attacks = 0 }; party.b = { max_blood = 100, attacks = 0 }; fight.max_rounds = 3
         monsters.orc.attacks = [{ always_hits = true, damage = 5, target = 'first' }]
         monsters.orc.actions.rampage = { at = 'kill', always_hits = true, damage = 20 }",
    );
    gnoll.reads_for("b", "blood", 75);
}

#[test]
fn the_fallen_cannot_act_on_themselves() {
    bursting().with("monsters.orc.actions.burst.side = 'self'").is_refused_for("stays_up");
}
