use super::case::{Case, duel, plain};

/// A foraging day on which nothing is eaten.
fn foraging() -> Case {
    plain().with("tactics.meals = 0; land.forage.deer = 1; foods.deer.spoil_chance = 0")
}

/// The duel's orc, met at random.
fn road() -> Case {
    duel().without("encounters.fray.on_days").with("party.a.attacks = 0; land.encounter_chance = 1")
}

#[test]
fn an_expedition_lasts_its_days() {
    plain().without("days").is("days_survived", 30);
    plain().reads_daily("day", &[0, 1, 2, 3]);
}

#[test]
fn the_moments_of_a_day_come_in_order() {
    // Each moment advances the count only if all those before it have.
    let step = |from: i32| format!("counters.seen = 'counter.seen == {from}'");
    let mut day =
        duel().with(format!("counters.seen = 0; trials.ford = {{ check = 'str', dc = 0, success.{} }}", step(1)));
    for (at, from) in [("night", 5), ("after_meal", 4), ("after_fight", 3), ("round", 2), ("dawn", 0)] {
        day = day.with(format!("house_rules.{at} = {{ at = '{at}', {} }}", step(from)));
    }
    day.reads("counter.seen", 6);
}

#[test]
fn the_party_rests_or_else_forages_or_else_travels() {
    foraging().with("tactics = { rest_when = true, forage_when = true }").is("miles", 0).is("food_found", 0);
    foraging().with("tactics.forage_when = true").is("miles", 12);
    foraging().with("tactics.forage_when = false").is("miles", 24).is("food_found", 0);
    plain().with("tactics.forage_when = true").is("miles", 24);
    plain().with("days = 3; tactics.rest_when = 'day == 2'").is("miles", 48);
}

#[test]
fn by_default_it_forages_below_two_days_of_food() {
    foraging().with("supplies.food.nuts = 5").is("miles", 12);
    foraging().with("supplies.food.nuts = 6").is("miles", 24);
}

#[test]
fn each_foraging_success_is_one_yield() {
    foraging().averages("food_found", 3.0 * 0.45 * 5.0);
    foraging().with("party.a.count = 2").averages("food_found", 6.0 * 0.45 * 5.0);
    foraging().with("land.forage_tries = '1d3'").averages("food_found", 2.0 * 0.45 * 5.0);
    foraging().with("land.forage_dc = 6").averages("food_found", 3.0 * 0.75 * 5.0);
    foraging().with("party.a.wis = 14").averages("food_found", 3.0 * 0.55 * 5.0);
    foraging().with("party.a.foraging = 11").is("food_found", 15).reads("rations", 15);
    foraging().with("party.a.foraging = -9").is("food_found", 0);
}

#[test]
fn a_forager_draws_one_food_by_weight() {
    let sure = foraging().with("land = { forage_dc = 0, forage.nuts = 3 }");
    sure.reads("rations == 3 or rations == 15", 1).reads_about("rations == 15", 0.25);
    sure.with("party.a.count = 2").reads_about("rations == 18", 2.0 * 0.25 * 0.75);
}

#[test]
fn a_source_quenches_everyone_and_fills_the_skins() {
    let walker = plain().with("body.enabled = true; supplies.food.nuts = 20");
    walker.is("days.thirsty", 0);
    walker.with("land.water_chance = 0.25").averages("days.thirsty", 0.75);
    let oasis = walker.with("supplies.water = 3; land.water_chance.percent = 'if(day == 3, 100, 0)'");
    oasis.reads_daily("water", &[3, 2, 1, 3, 2, 1, 0, 0]).reads_daily("thirsty_days", &[0, 0, 0, 0, 0, 0, 0, 1]);
}

#[test]
fn a_source_fills_the_skins_when_found_and_again_at_camp() {
    let leaky = duel().with("body.enabled = true; supplies.water = 5").at_first_dawn("water = -5");
    leaky.noting("round", "water").reads("counter.seen", 5);
    let holed = leaky.with("house_rules.leak = { at = 'after_fight', water = -2 }");
    holed.reads("water", 5).with("body.enabled = false").reads("water", 5);
}

#[test]
fn a_trial_has_a_chance_a_check_and_two_outcomes() {
    let trial = plain().with("trials.ford = { check = 'str', dc = 6, success.damage = 1, failure.damage = 5 }");
    trial.loses(0.75 + 0.25 * 5.0);
    trial.with("trials.ford.chance = 0.5").loses(1.0);
    trial.with("trials.ford.dc = '10 + day'").loses(3.0);
    trial.with("tactics.rest_when = true").is("blood", 100);
    // It befalls the whole party, and each rolls alone.
    let pair = trial.with("party.a.count = 2; trials.ford.chance = 0.5");
    pair.reads_about("party_blood == 200", 0.5).reads_about("party_blood == 194", 0.5 * 2.0 * 0.75 * 0.25);
}

#[test]
fn only_attacks_and_saves_have_natural_ones_and_twenties() {
    plain().tested("will", 0).passes(0.95);
    plain().tested("will", 40).passes(0.05);
    plain().tested("wis", 1).reads("counter.made", 1);
    plain().tested("wis", 21).reads("counter.made", 0);
}

#[test]
fn every_watch_may_bring_an_encounter_even_at_rest() {
    road().without("land.encounter_chance").is("fights", 0);
    road().with("land.watches = 3; tactics.rest_when = true").is("fights", 3);
    road().with("land = { watches = '1d3', encounter_chance = 0.25 }").averages("fights", 0.5);
    road().with("land.watches = 0").is("fights", 0);
}

#[test]
fn encounters_are_drawn_by_weight() {
    let two = road().with("encounters.horde.monsters.orc = 5").noting("round", "foes");
    two.reads_about("counter.seen", 3.0);
    two.with("encounters.fray.weight = 3").reads_about("counter.seen", 2.0);
    two.with("encounters.fray.weight = 0").reads("counter.seen", 5);
    two.with("encounters.horde.enabled = false").reads("counter.seen", 1);
}

#[test]
fn scripted_encounters_follow_the_random_ones_and_are_not_drawn() {
    let lair = road().with("encounters.lair = { on_days = [2, 4], monsters.orc = 5 }");
    lair.noting("round", "foes").reads_daily("counter.seen", &[0, 1, 7, 8, 14]);
    lair.noting("round", "foes - counter.seen").reads_daily("counter.seen", &[0, 1, 5, 1]);
    lair.with("encounters.lair.weight = 1").noting("round", "foes").reads_about("counter.seen", 3.0);
}

#[test]
fn a_load_over_seven_times_str_slows_the_march() {
    let porter = plain().with("tactics.meals = 0; supplies.water = 8");
    porter.with("supplies.food.nuts = 20").reads("load", 70).is("miles", 24);
    porter.with("supplies.food.nuts = 21").reads("load", 71).is("miles", 16);
}

#[test]
fn the_slowest_sets_the_pace() {
    let pair = plain().with("party.b.speed = 9");
    pair.reads("slowest", 9).is("miles", 18);
    pair.at_first_dawn("str = -10").reads("slowest", 4);
    pair.at_first_dawn("speed = -20").reads("slowest", 1).is("miles", 2);
    pair.with("meals.enabled = true").reads_daily("slowest", &[9, 9, 4]);
}

#[test]
fn pace_is_a_formula_and_half_of_it_rounds_down() {
    plain().with("days = 3; land.pace = '10 * day'").is("miles", 60);
    foraging().with("land.pace = 7").is("miles", 3);
}

#[test]
fn arriving_ends_the_day_and_freezes_the_party() {
    let journey = plain().with("days = 5; land.distance = 50").noting("night", "1");
    journey.is("arrival", 1).is("days_survived", 5);
    journey.reads_daily("miles_left", &[50, 26, 2, 0, 0]).reads_daily("counter.seen", &[0, 1, 2, 3, 3, 3]);
    journey.with("land.distance = 48").reads("counter.seen", 2);
    journey.with("land.distance = 121").is("arrival", 0).reads("miles_left", 1);
    plain().is("arrival", 0).reads("miles_left", 0);
}

#[test]
fn a_party_that_dies_on_its_last_night_has_not_arrived() {
    let doomed = plain().with("land.distance = 10; house_rules.doom = { at = 'night', con = -10 }");
    doomed.is("wipe", 1).is("arrival", 0);
}

#[test]
fn a_wiped_party_does_nothing_more() {
    let doomed = duel().with("days = 5; encounters.fray.on_days = [1, 2, 3]");
    let doomed = doomed.with("house_rules.doom = { at = 'dawn', when = 'day == 2', damage = 100 }");
    doomed.is("wipe", 1).is("miles", 24).is("fights", 1).is("days_survived", 1);
}

#[test]
fn each_food_spoils_whole_and_by_itself() {
    let larder = plain().with("tactics.meals = 0; supplies.food = { deer = 10, fish = 1 }");
    larder.averages("food_spoiled", 3.3).reads_about("rations == 10", 0.7 * 0.3).reads_about("rations == 11", 0.49);
    larder.with("foods.deer.spoil_chance = 1; foods.fish.spoil_chance = 0").is("food_spoiled", 10);
}

#[test]
fn unlimited_food_never_runs_out() {
    let feast = foraging().with("days = 400; tactics.meals = 12; supplies.food.nuts = 'unlimited'");
    feast.reads("meals_eaten", 12).is("food_found", 0).is("food_cost", 240);
    feast.with("days = 1; foods.nuts.spoil_chance = 1").reads("load", 0).is("food_spoiled", 0);
}

#[test]
fn a_years_food_is_counted_exactly() {
    let year = plain().with("days = 364; body.enabled = true; party.a.count = 4; supplies.food.trail_rations = 4380");
    year.reads("rations", 12).is("days.hungry", 0);
}

#[test]
fn watches_are_counted_after_the_trials() {
    let ambushed = road().with("trials.fall = { check = 'str', dc = 100, failure.damage = 1 }");
    ambushed.with("land.watches = 'if(party_blood < party_max_blood, 2, 0)'").is("fights", 2);
}
