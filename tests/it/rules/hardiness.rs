//! Staying up, absorbing damage, and wounds that do not heal.

use super::case::{Case, duel, struck_by};

/// `a` deals the orc 5 in each of nine rounds.
fn hacking() -> Case {
    duel().with("fight.max_rounds = 9; party.a.attacks = [{ always_hits = true, damage = 5 }]; monsters.orc.hp = 5")
}

#[test]
fn each_use_of_staying_up_takes_one_more_blow() {
    let stubborn = hacking().with("monsters.orc.stays_up.uses.fight = 2");
    stubborn.is("fight_rounds", 3).in_round(2, "weakest_foe").sees(1);
    stubborn.with("encounters.fray.monsters.orc = 3").is("fight_rounds", 9).is("fight_win", 1);
    // A blow that would not fell it costs no use.
    stubborn.with("monsters.orc.hp = 11").is("fight_rounds", 5);
}

#[test]
fn staying_up_reads_all_the_damage_that_gets_through() {
    let boar = hacking().with("monsters.orc.stays_up = { when = 'damage <= 4', uses.fight = 1 }; monsters.orc.hp = 2");
    boar.is("fight_rounds", 1);
    boar.with("monsters.orc.resist = ['fire']; party.a.attacks = [{ always_hits = true, damage = 9, type = 'fire' }]")
        .is("fight_rounds", 2);
    boar.with("party.a.attacks = [{ always_hits = true, damage = 3, extra = [{ damage = 2 }] }]").is("fight_rounds", 1);
}

#[test]
fn a_zombie_saves_against_all_but_criticals_and_its_bane() {
    let zombie = duel().with(
        "fight.critical = true; party.a.damage = 4; party.a.damage_type = 'radiant'
         monsters.orc.stays_up.when = 'not is_critical and d20 + 3 >= 5 + damage'",
    );
    // Nine faces hit, and the save then fails on 1 to 5. One more is a critical.
    zombie.wins(0.45 * 0.25 + 0.05);
    zombie.with("monsters.orc.stays_up.unless = ['radiant']").wins(0.5);
    // Each in a queue has its own rolls.
    let horde = "party.a.attacks = [{ always_hits = true, damage = 4, count = 2 }]; encounters.fray.monsters.orc = 2";
    zombie.with(horde).wins(0.25 * 0.25);
}

#[test]
fn a_member_stays_up_so_often_in_a_day_and_against_ongoing_damage_too() {
    let doomed = struck_by("{ always_hits = true, damage = 500 }")
        .with("days = 2; encounters.fray.on_days = [1, 2]; party.a.stays_up.when = 'damage > con'");
    doomed.with("party.a.stays_up.uses.day = 1").is("blood", 1);
    doomed.with("party.a.stays_up.uses.expedition = 1").is("survival.a", 0);
    let burning = struck_by("{ always_hits = true, condition = 'burning' }")
        .with("conditions.burning.ongoing = 500; fight.max_rounds = 2; party.a.stays_up.uses.fight = 1");
    burning.is("blood", 1).with("fight.max_rounds = 3").is("survival.a", 0);
}

#[test]
fn a_fight_with_one_that_never_falls_ends() {
    hacking().without("fight.max_rounds").with("monsters.orc.stays_up.when = true").is("fight_rounds", 50);
}

#[test]
fn what_is_absorbed_heals_up_to_the_maximum_before_the_rest_lands() {
    let blow = "{ always_hits = true, damage = 10, extra = [{ damage = 4, type = 'fire' }] }";
    let golem = hacking().with(format!("party.a.attacks = [{blow}]; monsters.orc = {{ hp = 50, absorb = ['fire'] }}"));
    golem.in_round(2, "weakest_foe").sees(40);
    golem.in_round(4, "weakest_foe").sees(28);
    let member = struck_by("{ save = 'fort', dc = 11, half = true, damage = 9, type = 'fire' }").hurt(20);
    member.with("party.a.absorb = ['fire']").averages("healing.fight", 6.5).averages("blood", 86.5);
}

#[test]
fn a_condition_can_stop_all_healing_in_a_fight_and_none_after_it() {
    let rotting = struck_by("{ always_hits = true, damage = 10, condition = 'rotting' }")
        .with("conditions.rotting.heals = false; fight.max_rounds = 3");
    for cure in [
        "party.a.regenerate = 2",
        "party.a.actions.cure = { side = 'self', heal = 2 }",
        "house_rules.potion = { at = 'round', heal = 2 }",
    ] {
        rotting.with(cure).is("blood", 70).with("conditions.rotting.heals = true").is("blood", 74);
    }
    rotting.at_first_dawn("condition = 'rotting'").with("fight.natural_healing = 5").is("blood", 75);
    let troll = hacking().with("conditions.rotting.heals = false; monsters.orc = { hp = 15, regenerate = 5 }");
    troll.with("party.a.attacks = [{ always_hits = true, damage = 5, condition = 'rotting' }]").is("fight_rounds", 3);
}

#[test]
fn a_blows_names_have_no_meaning_elsewhere() {
    duel().with("party.a.damage = 'damage'").is_refused_for("`damage` has no meaning here");
    duel().with("party.a.tactics.spend_blood = 'is_critical'").is_refused_for("`is_critical` has no meaning here");
    duel().with("monsters.orc.stays_up.when = 'damage < con'").is_refused_for("`con` has no meaning here");
    duel().with("party.a.stays_up.uses = { day = 1, fight = 1 }").is_refused_for("exactly one");
}
