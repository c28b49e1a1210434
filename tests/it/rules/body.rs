use super::case::{Case, duel, plain, struck_by};

/// Food and water for the asking.
pub fn body() -> Case {
    plain().with("body.enabled = true; supplies.food.nuts = 'unlimited'")
}

fn starving() -> Case {
    body().with("tactics.meals = 0")
}

fn parched() -> Case {
    body().with("land.water_chance = 0")
}

/// A sure blow by a member of this size.
fn blow(size: i32, damage: i32, hp: i32) -> Case {
    let member = format!("party.a = {{ size = {size}, attack = 100, damage = {damage} }}");
    duel().with("body.enabled = true").with(member).with(format!("monsters.orc.hp = {hp}"))
}

/// A sure blow on a member with 1,000 Blood and no SDC.
fn blow_taken(damage: i32) -> Case {
    struck_by(&format!("{{ bonus = 100, damage = {damage} }}"))
        .with("body = { enabled = true, sdc_scale = 0 }; party.a.max_blood = 1000")
}

#[test]
fn every_size_has_the_row_of_its_text() {
    for (size, food, iq, ps, pe, spd, sdc) in [
        (0.0, 40, -20, -30, -10, 100, 0),
        (0.5, 20, -10, -15, -8, 20, 2),
        (1.0, 10, -8, -12, -4, 10, 5),
        (2.0, 9, -6, -6, -2, 5, 10),
        (3.0, 8, -4, -3, -1, 3, 15),
        (4.0, 7, -2, -2, 0, 0, 20),
        (5.0, 6, 0, -1, 0, 0, 25),
        (6.0, 5, 0, 0, 0, 0, 30),
        (7.0, 4, 0, 1, 0, 0, 30),
        (8.0, 3, 0, 2, 0, 0, 35),
        (9.0, 2, 0, 3, 1, 0, 35),
        (10.0, 1, 0, 4, 2, 0, 35),
        (11.0, 2, 0, 5, 3, -1, 40),
        (12.0, 3, 0, 6, 4, -2, 40),
        (13.0, 4, 0, 7, 5, -3, 45),
        (14.0, 5, 0, 8, 6, -4, 50),
        (15.0, 6, 0, 9, 7, -5, 55),
        (16.0, 7, 0, 10, 8, -6, 60),
        (17.0, 8, 0, 11, 9, -7, 65),
        (18.0, 9, 0, 12, 10, -8, 70),
        (19.0, 10, 0, 13, 11, -9, 75),
        (20.0, 20, 0, 14, 12, -10, 80),
        (21.0, 30, -2, 15, 13, -12, 90),
        (22.0, 40, -4, 16, 14, -15, 100),
        (23.0, 60, -6, 17, 15, -20, 120),
        (24.0, 80, -8, 18, 16, -25, 150),
        (25.0, 100, -10, 19, 17, -30, 200),
    ] {
        let sized = body().with("body = { size_modifiers = 'as_written', sdc_scale = 1 }");
        let sized = sized.with(format!("party.a = {{ size = {size}, int = 40, str = 40, con = 40, speed = 40 }}"));
        sized.reads("daily_need", 3 * food).reads("sdc", sdc).reads("size", f64::floor(size));
        sized.reads("int - 40", iq).reads("str - 40", ps).reads("con - 40", pe).reads("speed - 40", spd);
    }
}

#[test]
fn by_default_size_counts_from_a_human_and_leaves_at_least_one() {
    body().with("body.size_modifiers = 'relative'").reads("str", 10).reads("con", 10);
    let giant = body().with("party.a = { size = 14, max_blood = '10 + con_mod' }");
    giant.reads("str", 14).reads("con", 14).reads("speed", 8).reads("max_blood", 12);
    body().with("party.a.size = 0").reads("str", 1).reads("con", 1).reads("int", 1);
    body().with("party.a.size = 25").reads("speed", 1);
}

#[test]
fn a_row_of_the_table_can_be_changed() {
    let row = "sizes.12 = { food_water = 7, iq = 1, ps = 6, pe = 5, spd = 4, sdc = 100 }; party.a.size = 12";
    let changed = body().with(row);
    changed
        .reads("daily_need", 21)
        .reads("int", 11)
        .reads("str", 12)
        .reads("con", 13)
        .reads("speed", 16)
        .reads("sdc", 20);
    body().with("party.a.size = 0.5; [sizes.0.5]; sdc = 50").reads("sdc", 10).reads("daily_need", 60);
}

#[test]
fn sdc_is_scaled_and_comes_back_by_night() {
    body().with("body.sdc_scale = 0.5").reads("sdc", 17);
    body().hurt(7).reads_daily("sdc", &[7, 2, 4, 6, 7]).is("blood", 100);
    body().hurt(7).with("body.sdc_per_night = 5").reads_daily("sdc", &[7, 5, 7]);
}

#[test]
fn small_members_lose_a_d6_of_damage_and_large_ones_gain_it() {
    blow(6, 10, 9).wins(0.95 / 6.0);
    blow(6, 1, 1).wins(0.95);
    blow(7, 10, 10).wins(0.95);
    blow(13, 1, 2).is("fight_win", 0);
    blow(14, 1, 7).wins(0.95 / 6.0);
    blow(14, 1, 8).with("fight.critical = true").is("fight_win", 0);
    blow_taken(3).with("monsters.orc.size = 14").loses(0.95 * 3.0);
}

#[test]
fn the_sizes_and_the_die_of_odd_weapons_are_dials() {
    blow(10, 10, 9).with("body.small_weapons_up_to = 10").wins(0.95 / 6.0);
    blow(10, 1, 7).with("body.giant_weapons_from = 10").wins(0.95 / 6.0);
    blow(14, 1, 9).with("body.weapon_size_damage = '2d4'").wins(0.95 / 16.0);
    blow(11, 1, 100).with("body.mega_damage_from = 11").wins(0.95);
}

#[test]
fn mega_damage_is_multiplied_going_down_and_divided_going_up() {
    blow(19, 1, 8).is("fight_win", 0);
    blow(20, 1, 700).wins(0.95 / 6.0);
    blow(20, 1, 70).with("body.mega_damage = 10").wins(0.95 / 6.0);
    blow(20, 1, 7).with("monsters.orc.size = 20").wins(0.95 / 6.0);
    blow(10, 99, 1).with("monsters.orc.size = 20").is("fight_win", 0);
    blow(10, 299, 2).with("monsters.orc.size = 20").wins(0.95).with("monsters.orc.hp = 3").is("fight_win", 0);
    blow_taken(3).with("monsters.orc.size = 20").loses(0.95 * 300.0).with("party.a.size = 20").loses(0.95 * 3.0);
    blow_taken(250).with("party.a.size = 20").loses(0.95 * 2.0);
    blow_taken(99).with("party.a.size = 20").is("blood", 1000);
    blow_taken(400).with("monsters.orc.size = 20").averages("wipe", 0.95);
}

#[test]
fn mega_damage_comes_after_a_save_and_only_in_fights() {
    let breath = "monsters.orc = { size = 20, attacks = [{ save = 'will', dc = 11, damage = 3, half = true }] }";
    blow_taken(0).with(breath).loses(0.5 * 300.0 + 0.5 * 100.0);
    body().with("party.a.size = 20; body.sdc_scale = 0").hurt(30).is("blood", 70);
}

#[test]
fn a_mega_damage_gap_is_in_unscaled_points() {
    // 750 hit points take an 8. A d6 and 1 comes within 3 of that half the time.
    blow(20, 1, 750).with("tint.enabled = true").wins(0.95 / 2.0).averages("blood_spent", 0.95);
    blow(10, 198, 2).with("tint.enabled = true; monsters.orc.size = 20").wins(0.95).averages("blood_spent", 1.9);
}

#[test]
fn need_follows_size() {
    parched().with("party.a.size = 12; supplies.water = 10").reads_daily("water", &[10, 7, 4, 1, 0]);
    body().with("body.rations_per_unit = 2").reads("daily_need", 2).reads_daily("fat_days", &[0, 0, 1, 1, 2]);
    body().with("body.rations_per_unit = 4").is("days.hungry", 1);
}

#[test]
fn small_sizes_may_be_read_as_fractions() {
    let mouse = parched().with("party.a.size = 1; supplies = { water = 20, food.nuts = 60 }");
    mouse.with("body.small_sizes = 'as_written'").reads("water", 10).reads("rations", 30);
    let tenth = mouse.with("body.small_sizes = 'reciprocal'; days = 10");
    tenth.reads("water", 19).reads("rations", 57).reads("daily_need", 1).is("days.hungry", 0);
    // A third rounds up to 0.34, so one unit does not last three days. Three meals still meet the need.
    let third = tenth.with("party.a.size = 8; supplies.water = 1");
    third.reads_daily("thirsty_days", &[0, 0, 0, 1]).with("days = 3").is("days.hungry", 0);
    tenth.with("party.a.size = 12").reads("daily_need", 9);
}

#[test]
fn preservation_lowers_both_needs() {
    let camel = parched().with("party.a.preservation = 0.5; supplies.water = 2; tactics.meals = 2");
    camel.reads("daily_need", 2).reads_daily("thirsty_days", &[0, 0, 0, 0, 0, 1]).is("days.hungry", 0);
    camel.with("party.a.count = 2").reads("daily_need", 3);
}

#[test]
fn one_fasting_roll_lowers_both_needs_for_a_day() {
    let monk = parched().with("party.a = { size = 11, fasting = 0.3 }; supplies.water = 1; tactics.meals = 2");
    monk.averages("days.hungry", 0.7).reads("hungry_days == thirsty_days", 1).reads("daily_need", 6);
    monk.with("body.fasting_share = 0.6").averages("days.hungry", 0.7).is("days.thirsty", 1);
    monk.with("party.a = { fasting = 1, preservation = 0.5 }; days = 2; tactics.meals = 1").is("days.thirsty", 0);
}

#[test]
fn a_surplus_is_stored_as_fat_and_drawn_on_later() {
    let bear = body().with("tactics.meals = 'if(day < 3, 6, 0)'");
    bear.reads_daily("fat_days", &[0, 1, 2, 1, 0, 0]).reads_daily("hungry_days", &[0, 0, 0, 0, 0, 1]);
    starving().with("party.a = { fat = 2, size = 12 }").reads_daily("starving_days", &[0, 0, 0, 1]);
}

#[test]
fn fat_may_stand_in_for_a_meal() {
    let plump = starving().with("meals.enabled = true; party.a.fat = 1");
    plump.reads_daily("fed", &[1, 1, 0]).with("body.fat_feeds = false").reads("fed", 0).is("days.hungry", 0);
    // A fourth meal leaves one ration of fat: a portion, though not a day's need.
    let snack = body().with("meals.enabled = true; tactics.meals = 'if(day == 1, 4, 0)'");
    snack.reads_daily("fed", &[1, 1, 1, 0]).reads_daily("hungry_days", &[0, 0, 1, 2]);
    plump.with("party.a.preservation = 0.9").reads_daily("fed", &[1, 1, 1, 1]);
}

#[test]
fn starting_obesity_that_takes_all_con_kills_before_the_first_day() {
    let frail = body().with("party.a = { fat = 20, con = 4 }; conditions.obese.con = -4");
    frail.goes("survival", &[0, 0]).is("death.starvation", 1).is("days_survived", 0);
    frail.with("party.a.con = 5").goes("survival", &[1, 1]).reads_daily("con", &[1, 1]);
}

#[test]
fn two_weeks_of_fat_is_obese() {
    body().with("party.a.fat = 13").is("obese", 0);
    body().with("party.a = { fat = 13, preservation = 0.5 }; tactics.meals = 2").is("obese", 0);
    let stout = body().with("party.a.fat = 14");
    stout.goes("obese", &[1, 1]).reads("str", 16).reads("dex", 8).reads("cha", 8).reads("speed", 7);
    stout.reads_daily("sdc", &[13, 13]).with("conditions.obese.sdc = 65").reads("sdc", 20);
    stout.with("tactics.meals = 2").reads_daily("obese", &[1, 0]).reads("str", 10).reads("sdc", 7);
}

#[test]
fn turning_obese_raises_only_the_maximum_sdc() {
    let glutton = body().with("tactics.meals = 6; body.obese_days = 2");
    glutton.goes("obese", &[0, 0, 1]).reads_daily("sdc", &[7, 7, 9, 11, 13, 13]);
}

#[test]
fn a_giant_turns_obese_on_the_same_day_as_anyone() {
    for size in [19, 25] {
        let giant = body().with(format!("party.a.size = {size}; tactics.meals = 6"));
        giant.with("days = 13").is("obese", 0).with("days = 14").is("obese", 1).reads("fat_days", 14);
    }
}

#[test]
fn every_three_weeks_of_hunger_cost_str_dex_and_wis() {
    let lean = body().with("tactics.meals = 2");
    lean.with("days = 20").is("ability_loss", 0).is("days.hungry", 20);
    lean.with("days = 21").reads("str == 9 and dex == 9 and wis == 9", 1).is("ability_loss", 3);
    let on_and_off = body().with("body.hungry_period = 2; tactics.meals = 'if(day / 2 * 2 == day, 3, 2)'");
    on_and_off.reads_daily("str", &[10, 10, 10, 9, 9, 9, 9, 8]);
}

#[test]
fn starving_is_under_a_tenth_of_the_need() {
    let giant = body().with("party.a.size = 19");
    giant.with("supplies.food.nuts = 3").is("starving", 0).is("days.hungry", 1);
    giant.with("supplies.food.nuts = 2").is("starving", 1).is("days.hungry", 1);
    body().with("tactics.meals = 1").is("starving", 0).with("body.starving_share = 0.5").is("starving", 1);
}

#[test]
fn every_second_starving_day_in_a_row_costs_all_but_int() {
    for ability in ["str", "dex", "con", "wis", "cha"] {
        starving().reads_daily(ability, &[10, 10, 9, 9, 8]);
    }
    starving().with("days = 4").reads("int", 10).reads("max_blood", 99);
    body().with("tactics.meals = 'day == 2'").reads_daily("str", &[10, 10, 10, 10, 9]);
}

#[test]
fn a_week_of_thirst_costs_five_once() {
    parched().with("days = 6").is("ability_loss", 0);
    parched().with("days = 14").reads("str == 5 and con == 5 and wis == 5", 1).is("ability_loss", 15);
    let twice = body().with("body.thirsty_after = 2; party.a.wis = 20; party.a.con = 20; party.a.str = 20");
    twice.with("land.water_chance.percent = 'if(day == 4, 100, 0)'").reads_daily("wis", &[20, 20, 15, 15, 15, 15, 10]);
}

#[test]
fn the_size_of_each_loss_is_a_dial() {
    body().with("tactics.meals = 2; body = { hungry_period = 1, hungry_loss = 3 }").reads_daily("dex", &[10, 7, 4]);
    starving().with("body = { starving_period = 3, starving_loss = 2 }").reads_daily("cha", &[10, 10, 10, 8, 8, 8, 6]);
    parched().with("body = { thirsty_after = 1, thirsty_loss = 2 }").reads_daily("wis", &[10, 8, 8]);
}

#[test]
fn the_number_of_saves_is_a_dial() {
    let frail =
        "body = { starving_grace = 0, thirsty_grace = 0, coma_save = 50, starving_saves = 3, thirsty_saves = 1 }";
    starving().with(frail).follows("survival", &[1.0, 1.0, 0.125]);
    parched().with(frail).follows("survival", &[1.0, 1.0, 0.5]);
}

#[test]
fn a_little_too_little_water_is_thirst() {
    parched().with("party.a.size = 12; supplies.water = 2").is("days.thirsty", 1).reads("water", 0);
}

#[test]
fn past_the_grace_come_saves_then_a_coma_then_death() {
    let frail = "body = { starving_grace = 2, thirsty_grace = 1, coma_save = 30 }";
    starving().with(frail).follows("survival", &[1.0, 1.0, 1.0, 1.0, 0.3, 0.09]);
    parched().with(frail).follows("survival", &[1.0, 1.0, 1.0, 0.09, 0.0081]);
    let both =
        starving().with("land.water_chance = 0; body = { starving_grace = 1, thirsty_grace = 1, coma_save = 80 }");
    both.follows("survival", &[1.0, 1.0, 1.0, 0.512]);
    // Day 2 has already taken CON to 9.
    starving().with("body = { starving_grace = 1, coma_save = '10 * con' }").follows("survival", &[1.0, 1.0, 1.0, 0.9]);
}

#[test]
fn one_in_a_coma_needs_a_nurse_and_may_wake() {
    let stricken = body().with(
        "days = 4; body = { thirsty_grace = 1, coma_save = 0 }
         land.water_chance.percent = 'if(day > 2, 100, 0)'",
    );
    stricken.goes("survival", &[1, 1, 1, 0]);
    // The nurse is a robot, and so always passes; the patient faces the trial only if awake.
    let nursed = stricken.with("party.nurse.power_source = 'fusion'");
    nursed.is("survival", 1).tested("cha", 0).passes((1.0 + 0.5) / 2.0);
    nursed.with("body.wake_chance = 0.2; days = 5").tested("cha", 0).passes((1.0 + 0.36) / 2.0);
    let relapse = nursed.with("body.wake_chance = 0; land.water_chance.percent = 'if(day == 3, 100, 0)'");
    relapse.is("survival.a", 0).with("days = 3").is("survival.a", 1);
}

#[test]
fn a_death_is_thirsts_once_thirst_has_begun_to_tell() {
    parched().with("days = 7; party.a.con = 5").is("death.thirst", 1);
    let both = parched().with("tactics.meals = 0; days = 6; party.a.con = 3");
    both.is("death.starvation", 1).with("body.thirsty_after = 6").is("death.thirst", 1);
}

#[test]
fn losses_are_regained_on_rest_days_with_food_and_water() {
    let mending = body()
        .with("days = 2; body.hungry_period = 1; tactics = { meals = 'if(day == 1, 2, 3)', rest_when = 'day > 1' }");
    mending.reads_about("str", 9.5).reads_about("str + dex + wis == 30", 0.125);
    let sure = mending.with("body.rehab_chance = 1");
    sure.reads_daily("str", &[10, 9, 10, 10]).reads("con", 10);
    sure.is("ability_loss", 3).with("tactics.rest_when = false").reads("str", 9);
    sure.with("tactics.meals = 2").reads("str", 8);
    sure.with("land.water_chance = 0").reads("str", 9);
    body().with("tactics.rest_when = true; body.rehab_chance = 1").at_first_dawn("str = -2").reads("str", 8);
}

#[test]
fn the_two_hungers_take_the_worse_or_both() {
    // After four days the body has lost 2 of each; going without takes 6 STR and 2 CON.
    let famine = starving().with("days = 4; meals.enabled = true");
    famine.with("body.with_meals = 'worse'").reads("str", 4).reads("con", 8).reads("wis", 8);
    famine.with("body.with_meals = 'both'").reads("str", 2).reads("con", 6).reads("wis", 8);
    famine.with("conditions.exhausted.str = -1").reads("str", 8);
    famine.at_first_dawn("str = -1").reads("str", 3);
    famine.with("party.a.fat = 30; body.fat_feeds = false").reads("str", 10).reads("dex", 2);
}

#[test]
fn without_the_module_size_fat_and_thirst_do_nothing() {
    let giant = parched().with("body.enabled = false; days = 30; party.a = { size = 20, fat = 30 }; tactics.meals = 1");
    giant.reads("str + con", 20).reads("speed", 12).reads("sdc", 0).reads("daily_need", 3).reads("fat_days", 0);
    giant.is("obese", 0).is("days.thirsty", 0).is("days.hungry", 0).is("survival", 1);
    blow(20, 1, 2).with("body.enabled = false").is("fight_win", 0);
    blow_taken(3).with("body.enabled = false; monsters.orc.size = 20").loses(0.95 * 3.0);
}

#[test]
fn deaths_from_con_wait_for_everyones_reckoning() {
    // `a` reaches CON 0 on the third day, and is still alive while `b`'s loss is worked out.
    let pair = plain().with("days = 3; tactics.meals = 0; meals = { enabled = true, con_damage = 'alive' }");
    pair.with("party.a.con = 2; party.b.con = 10").is("survival.a", 0).reads_for("b", "con", 8);
}
