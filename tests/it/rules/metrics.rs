use super::case::{Case, duel, plain, struck_by};

/// `a` dies on day 2, and `b` lives with 7 Blood.
fn bereaved() -> Case {
    plain().with(
        "days = 4; party.b.max_blood = 7; supplies.food.nuts = 99
         house_rules.doom = { at = 'dawn', when = 'day == 2', who = ['a'], con = -10 }",
    )
}

/// The duel's orc is only the yardstick.
fn measured() -> Case {
    duel().without("encounters.fray.on_days")
}

#[test]
fn survival_counts_members_and_wipes_count_expeditions() {
    bereaved().is("survival", 0.5).is("survival.a", 0).is("survival.b", 1).is("wipe", 0).is("all_survive", 0);
    bereaved().is("days_survived", 2.5).follows("survival", &[1.0, 1.0, 0.5]).with("days = 1").is("all_survive", 1);
}

#[test]
fn one_who_dies_on_the_way_keeps_only_their_own_nights() {
    bereaved().with("days = 10; land.distance = 72").is("arrival", 1).is("days_survived", 5.5);
}

#[test]
fn a_mean_over_the_living_pools_all_expeditions() {
    bereaved().is("blood", 7).follows("blood", &[53.5, 53.5, 7.0]);
    // Half the time 100 and 7 live, and half the time only 7: three people in two expeditions.
    bereaved().with("house_rules.doom.when = 'day == 2 and d2 == 1'").averages("blood", 114.0 / 3.0);
}

#[test]
fn a_mean_over_nobody_is_missing() {
    let results = measured().with("days = 2; metrics.vigor = 'str'").at_first_dawn("con = -10").run(100);
    for metric in ["blood", "pool.general", "vigor", "member.a.blood", "power", "fight_win", "meals.cooked"] {
        assert!(results.metric(metric).is_none(), "{metric}");
    }
    let known: Vec<_> = results.curve("blood").unwrap().iter().map(Option::is_some).collect();
    assert_eq!(known, [true, false, false]);
    assert!(bereaved().run(10).metric("member.a.blood").is_none());
}

#[test]
fn a_certain_outcome_still_leaves_room_for_doubt() {
    for runs in [1, 1000] {
        let lived = plain().with("party.a.count = 4").run(runs).metric("survival").unwrap();
        assert!(lived.value == 1.0 && lived.low < 1.0 && lived.high == 1.0, "{lived:?}");
        let died = plain().at_first_dawn("con = -10").run(runs).metric("survival").unwrap();
        assert!(died.value == 0.0 && died.low == 0.0 && died.high > 0.0, "{died:?}");
    }
}

#[test]
fn fights_are_counted_together_and_by_encounter() {
    let two = duel().with(
        "days = 2; monsters.rock = { hp = 999, armor_class = 9, attacks = [] }
         encounters.quarry = { on_days = [1, 2], monsters.rock = 1 }",
    );
    two.is("fights", 3).wins(0.5 / 3.0).averages("fight_win.fray", 0.5).is("fight_win.quarry", 0);
}

#[test]
fn only_carried_food_costs_anything_and_it_is_eaten_first() {
    let gleaner = plain().with("supplies.food.nuts = 4; land = { forage.nuts = 1, forage_dc = 0 }");
    gleaner.is("food_cost", 0.15).with("days = 5").is("food_cost", 0.2);
    let spoiled = gleaner.with("days = 2; foods.nuts.spoil_chance = 1");
    spoiled.is("food_cost", 0.15).is("food_found", 6).is("food_spoiled", 4);
}

#[test]
fn power_is_the_chance_to_beat_the_yardstick_as_the_party_stands() {
    measured().averages("power", 0.5).is("fights", 0);
    let growing = measured().with("house_rules.drill = { at = 'night', str = 4 }");
    growing.follows("power", &[0.5, 0.6, 0.7, 0.8]);
    let two = measured().with("encounters.pair.monsters.orc = 2");
    two.averages("power", 0.5).with("yardstick = 'pair'").is("power", 0);
}

#[test]
fn the_probe_cannot_flee_and_leaves_out_an_empty_yardstick() {
    measured().with("tactics.flee_when = true").averages("power", 0.5);
    measured().with("encounters.fray.monsters.orc = '1d2 - 1'").averages("power", 0.5);
}

#[test]
fn the_probe_uses_pools_and_round_rules() {
    measured().with("pools.enabled = true; party.a.pools.orc = 1").averages("power", 0.75).is("pool_spent", 0);
    measured().with("house_rules.rage = { at = 'round', str = 4 }").averages("power", 0.6).reads("str", 10);
}

#[test]
fn the_probe_leaves_the_expedition_untouched() {
    let wanderer = struck_by("{ bonus = 0, damage = '1d20' }").with(
        "days = 6; land.encounter_chance = 0.5; encounters.fray.weight = 1; party.a.attacks = 1; pools.enabled = true
         encounters.army = { weight = 0, monsters.orc = 30 }; tint.enabled = true",
    );
    let (easy, hard) = (wanderer.run(500), wanderer.with("yardstick = 'army'").run(500));
    assert_ne!(easy.metric("power"), hard.metric("power"));
    for metric in ["survival", "blood", "fights", "blood_spent", "pool_spent", "pool.general"] {
        assert_eq!(easy.metric(metric), hard.metric(metric), "{metric}");
    }
}

#[test]
fn an_earlier_day_is_probed_by_the_expeditions_whose_number_leaves_it() {
    let probed: Vec<_> =
        measured().with("days = 4").run(2).curve("power").unwrap().iter().map(Option::is_some).collect();
    assert_eq!(probed, [true, true, false, false, true]);
}

#[test]
fn a_party_that_has_arrived_is_still_measured() {
    measured().with("land.distance = 1").follows("power", &[0.5; 4]).goes("blood", &[100; 4]);
}

#[test]
fn a_designers_metric_may_be_negative_or_large() {
    bereaved().with("metrics.debt = '-1000000 * blood'").is("debt", -7_000_000).is("member.b.debt", -7_000_000);
}

#[test]
fn the_seed_picks_the_dice() {
    let digest =
        |seed: i32| duel().with(format!("seed = {seed}; party.a.max_blood = '1d100'")).run(100).digest().to_string();
    assert_eq!(digest(1), digest(1));
    assert_ne!(digest(1), digest(2));
}
