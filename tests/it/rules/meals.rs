use super::case::{Case, duel, plain};

/// Plenty of venison that keeps: 3 sp a ration, so DC 10.
fn camp() -> Case {
    plain().with("meals.enabled = true; supplies.food.deer = 100; foods.deer.spoil_chance = 0")
}

/// The cook takes ten and any miss ruins the meal, so `meals.cooked` is 1 or 0.
fn exacting() -> Case {
    camp().with("tactics.take_ten = true; meals.ruin_margin = 1")
}

/// One meal a day, always with a bonus. It lasts two days, so that the second can show the first's bonus.
fn feast() -> Case {
    camp().with("days = 2; tactics.meals = 1; meals.values = [{ dc = 0, chance = 1 }]")
}

fn bonus_table(first_half: &str, second_half: &str) -> String {
    format!("meals.bonus_table = {:?}", [[first_half; 10], [second_half; 10]].concat())
}

#[track_caller]
fn assert_cooking_needed(case: &Case, cooking: i32) {
    case.with(format!("party.a.cooking = {cooking}")).is("meals.cooked", 1);
    case.with(format!("party.a.cooking = {}", cooking - 1)).is("meals.ruined", 1);
}

#[test]
fn a_member_decides_once_on_up_to_twelve_meals() {
    camp().reads("meals_eaten", 3).reads("rations", 97);
    camp().with("tactics.meals = 'if(rations == 100, 5, 1)'").reads("meals_eaten", 5);
    camp().with("tactics.meals = '20 * day'").reads("meals_eaten", 12);
    camp().with("tactics.meals = '-day'").reads("meals_eaten", 0).reads("rations", 100);
}

#[test]
fn a_portion_is_the_food_number_of_the_eaters_size() {
    camp().with("body.enabled = true; party.a.size = 13").reads("rations", 88).reads("meals_eaten", 3);
    camp().with("party.a.size = 13").reads("rations", 97);
}

#[test]
fn the_menu_goes_by_spoilage_then_by_name_unless_given() {
    // The bill tells which was eaten: deer 30 cp, insects 1, fruits 5, trail rations 15.
    let larder = plain().with("tactics.meals = 1; supplies.food = { trail_rations = 1, fruits = 1 }");
    larder.is("food_cost", 0.05);
    let full = larder.with("supplies.food = { insects = 1, deer = 1 }");
    full.is("food_cost", 0.3).with("tactics.meals = 2").is("food_cost", 0.31);
    let picky = full.with("tactics.menu = ['trail_rations', 'insects']");
    picky.is("food_cost", 0.15).with("tactics.meals = 3").is("food_cost", 0.46);
    full.with("party.a.tactics.menu = ['fruits']").is("food_cost", 0.05);
    full.with("foods.trail_rations.spoil_chance = 0.5").is("food_cost", 0.15);
}

#[test]
fn a_food_short_of_a_portion_is_passed_over_until_only_scraps_are_left() {
    let big = camp().with("body.enabled = true; party.a.size = 11; tactics.meals = 1; supplies.food.deer = 1");
    big.with("supplies.food.nuts = 2").is("food_cost", 0.1);
    let scraps = big.with("supplies.food.nuts = 1");
    scraps.reads("meals_eaten", 1).reads("raw_meals", 1).is("food_cost", 0.35).is("meals.cooked", 0);
    let tinted = scraps.with("tint = { enabled = true, night = 0 }; party.a.tint.white = 1");
    tinted.averages("blood.red", 1.0 / 3.0).is("blood.white", 99);
}

#[test]
fn less_than_a_portion_is_food_but_no_meal() {
    let crumbs = camp().with("body.enabled = true; party.a.size = 11; supplies.food.deer = 1");
    crumbs.reads("rations", 0).reads("meals_eaten", 0).reads("fed", 0).reads("starving_days", 0);
}

#[test]
fn cooking_takes_a_cookable_food_a_willing_eater_and_heat() {
    exacting().is("meals.cooked", 1).reads("raw_meals", 0);
    for change in ["foods.deer.cookable = false", "party.a.tactics.cook = false", "supplies.heat = 'none'"] {
        exacting().with(change).is("meals.cooked", 0).is("meals.ruined", 0).reads("raw_meals", 3);
    }
    exacting().with("days = 2; tactics.cook = 'day == 1'").is("meals.cooked", 0.5);
}

#[test]
fn a_fire_is_lit_once_a_camp_and_a_stove_needs_no_luck() {
    let damp = exacting().with("supplies.heat = 'fire'; land.fire_chance = 0.3");
    damp.reads_about("raw_meals == 0", 0.3).reads_about("raw_meals == 3", 0.7);
    damp.with("supplies.heat = 'stove'").is("meals.cooked", 1);
}

#[test]
fn a_near_miss_is_still_cooked_and_a_bad_one_is_raw() {
    camp().averages("meals.cooked", 0.75).averages("meals.ruined", 0.25).averages("meals.bonus", 0.55 * 0.1);
    camp().reads_about("raw_meals == 3", 1.0 / 64.0);
    camp().with("meals.ruin_margin = 2").averages("meals.ruined", 0.4);
    camp().with("party.a.int = 16").averages("meals.ruined", 0.1);
    exacting().with("party.a.cooking = -1; meals.ruin_margin = 2").is("meals.cooked", 1).is("meals.bonus", 0);
    let ruined = camp().with("party.a.cooking = -30; tint = { enabled = true, night = 0 }").hurt(20);
    ruined.is("healing.meals", 3).reads("fed", 1);
}

#[test]
fn dearer_food_is_harder_to_cook_and_likelier_to_give_a_bonus() {
    for (value, dc, chance) in [
        ("1", 0, 0.0),
        ("2", 5, 0.05),
        ("'5 cp'", 5, 0.05),
        ("'6 cp'", 10, 0.1),
        ("'5 sp'", 10, 0.1),
        ("51", 15, 0.2),
        ("'5 gp'", 15, 0.2),
        ("501", 20, 0.4),
    ] {
        let dish = exacting().with(format!("foods.deer.value = {value}"));
        assert_cooking_needed(&dish, dc - 10);
        dish.with("party.a.cooking = 10").averages("meals.bonus", chance);
    }
}

#[test]
fn the_table_of_values_can_be_replaced() {
    let table = exacting().with("meals.values = [{ up_to = '3 sp', dc = 7, chance = 0.5 }, { dc = 13, chance = 1 }]");
    assert_cooking_needed(table.averages("meals.bonus", 0.5), -3);
    assert_cooking_needed(&table.with("foods.deer.value = 31"), 3);
}

#[test]
fn gear_has_the_bonus_price_and_weight_of_its_text() {
    for (gear, bonus, price, weight) in [
        ("supplies.kit = 'none'", 0, 0, 0),
        ("supplies.kit = 'basic'", 1, 1, 5),
        ("supplies.kit = 'large'", 2, 10, 10),
        ("supplies.kit = 'kitchen'", 4, 200, 100),
        ("supplies.heat = 'stove'", 1, 1, 100),
        ("supplies.heat = 'oven'", 2, 2, 200),
        ("supplies = { kit = 'kitchen', heat = 'oven' }", 6, 202, 300),
        ("supplies.kit = 'basic'; kits.basic.bonus = 3", 3, 1, 5),
        ("supplies.kit = 'wok'; kits.wok = { bonus = 5, price = '7 gp', weight = 9 }", 5, 7, 9),
        ("supplies.heat = 'lava'; heat.lava = { bonus = -2, price = '30 sp', weight = 4 }", -2, 3, 4),
    ] {
        let equipped = exacting().with("supplies.food.deer = 3").with(gear);
        assert_cooking_needed(equipped.is("gear_cost", price).reads("load", weight), -bonus);
    }
}

#[test]
fn the_best_able_cook_serves_everyone_and_the_first_wins_a_tie() {
    let pair = exacting().with("party.a.cooking = -1; party.b.cooking = 0");
    pair.is("meals.cooked", 1);
    pair.with("house_rules.faint = { at = 'dawn', who = ['b'], str = -10 }").is("meals.ruined", 1);
    let tied = pair.with("party.a.cooking = 0");
    tied.with("party.b.tactics.take_ten = false").is("meals.cooked", 1);
    tied.with("party.a.tactics.take_ten = false").averages("meals.cooked", 0.55);
}

#[test]
fn a_soup_takes_equal_shares_and_the_first_gives_the_odd_hundredth() {
    let pot = plain().with(
        "tactics.meals = 1; supplies.food = { deer = 1, fish = 1, tubers = 1 }
         foods = { deer.value = '10000 cp', fish.value = '100 cp', tubers.value = 0 }",
    );
    pot.with("tactics.ingredients = 1").is("food_cost", 100);
    pot.with("tactics.ingredients = 2").is("food_cost", 50.5);
    pot.with("party.a.tactics.ingredients = 3").is("food_cost", 34.33);
    pot.with("tactics.ingredients = 2; foods.fish.cookable = false").is("food_cost", 50);
    pot.with("tactics.ingredients = 3; foods.fish.cookable = false").is("food_cost", 100);
    pot.with("tactics = { ingredients = 3, cook = false }").is("food_cost", 100);
    // After the first soup no food has a whole portion, so the second meal is raw scraps.
    pot.with("tactics = { ingredients = 3, meals = 2 }").reads("meals_eaten", 2).reads("raw_meals", 1);
}

#[test]
fn a_soup_is_as_hard_as_its_dearest_ingredient() {
    let soup = exacting().with("supplies.food.worms = 100; tactics = { ingredients = 2, menu = ['worms'] }");
    assert_cooking_needed(&soup, 0);
    assert_cooking_needed(&soup.with("tactics.ingredients = 1"), -10);
}

#[test]
fn cold_only_passes_over_what_cannot_be_eaten_uncooked() {
    let fireless = camp().with("supplies.heat = 'none'");
    fireless.with("meals.raw = 'anything'").reads("meals_eaten", 3);
    let strict = fireless.with("meals.raw = 'cold_only'");
    strict.reads("meals_eaten", 0).reads("rations", 100);
    strict.with("supplies.food.nuts = 2").reads("meals_eaten", 2).is("food_cost", 0.1);
    strict.with("foods.deer.cold = true").reads("meals_eaten", 3);
    strict.with("supplies.heat = 'fire'; party.a.cooking = -30").reads("meals_eaten", 3);
    strict.with("meals.enabled = false").reads("meals_eaten", 3);
    let scraps = strict.with("body.enabled = true; party.a.size = 11; supplies = { heat = 'fire', food.deer = 1 }");
    scraps.with("supplies.food.nuts = 1").reads("meals_eaten", 0).reads("rations", 1);
}

#[test]
fn the_built_in_foods_have_their_yields_values_and_keeping() {
    let meats = [("birds", 1), ("cat", 1), ("deer", 5), ("dog", 2), ("fish", 1), ("fox", 1), ("horse", 12)];
    let more_meats = [("kodkod", 1), ("otter", 1), ("rat", 1), ("sea_lion", 10), ("wolf", 3)];
    let meats = meats.into_iter().chain(more_meats).map(|(food, rations)| (food, rations, 0.3, false, 0.3));
    for (food, rations, gp, cold, spoils) in meats.chain([
        ("insects", 1, 0.01, false, 0.3),
        ("worms", 1, 0.01, false, 0.3),
        ("fruits", 2, 0.05, true, 0.1),
        ("leaves", 1, 0.05, true, 0.1),
        ("tubers", 2, 0.05, false, 0.1),
        ("mushrooms", 1, 0.05, false, 0.1),
        ("nuts", 1, 0.05, true, 0.0),
        ("trail_rations", 1, 0.15, true, 0.0),
        ("gruel", 1, 0.05, false, 0.0),
    ]) {
        let known = plain().with("foods.gruel.colors = ['red', 'red', 'red', 'red', 'red', 'red']; tactics.meals = 1");
        known
            .with(format!("land = {{ forage.{food} = 1, forage_tries = 1, forage_dc = 0 }}"))
            .is("food_found", rations);
        let carried = known.with(format!("supplies.food.{food} = 2"));
        carried.is("food_cost", gp).is("meals.cooked", food != "trail_rations").averages("food_spoiled", spoils);
        carried.with("meals = { enabled = true, raw = 'cold_only' }; tactics.cook = false").reads("meals_eaten", cold);
    }
    plain().with("land = { forage.nuts = 1, forage_dc = 0 }; foods.nuts.yield = 7").is("food_found", 21);
}

#[test]
fn each_reading_of_the_missing_rows_gives_its_own_odds() {
    // Faces for temporary HP, then for each save with its ability's face, and how many faces count.
    for (gap, temp_hp, will, fort, reflex, faces) in
        [("reroll", 5, 3, 3, 4, 18.0), ("nothing", 5, 3, 3, 4, 20.0), ("respace", 5, 4, 4, 4, 20.0)]
    {
        let feast = feast().with(format!("meals.gap = '{gap}'"));
        feast.reads_about("temp_hp", f64::from(temp_hp) / faces);
        // A bonus of 10 turns a roll that takes a 20 into one that takes a 10.
        let abilities = ["str", "dex", "con", "int", "wis", "cha"].map(|ability| (ability, 1));
        for (check, helped) in [("will", will), ("fort", fort), ("reflex", reflex)].into_iter().chain(abilities) {
            feast.with("meals.bonus_size = 10").tested(check, 20).passes(0.05 + 0.5 * f64::from(helped) / faces);
        }
    }
}

#[test]
fn an_empty_row_is_no_bonus() {
    feast().with("meals.gap = 'nothing'").averages("meals.bonus", 0.9);
    feast().with(bonus_table("gap", "temp_hp")).reads("temp_hp", 1);
    feast().with(bonus_table("gap", "temp_hp")).with("meals.gap = 'nothing'").reads_about("temp_hp", 0.5);
}

#[test]
fn an_abilitys_bonus_helps_every_d20_of_that_ability_and_not_damage() {
    let wise = feast().with(bonus_table("wis", "wis"));
    wise.tested("will", 11).passes(0.55);
    wise.tested("fort", 11).passes(0.5);
    wise.with("tactics.forage_when = 'day == 2'; land = { forage.nuts = 1, forage_dc = 2 }").is("food_found", 3);
    feast().with(bonus_table("will", "will")).tested("wis", 11).passes(0.5);
    let strong = duel().with(
        "days = 2; encounters.fray.on_days = [2]; supplies.food.deer = 1; party.a.damage = 1
         meals = { enabled = true, values = [{ dc = 0, chance = 1 }] }",
    );
    strong.with(bonus_table("str", "str")).wins(0.55).with("monsters.orc.hp = 2").is("fight_win", 0);
}

#[test]
fn bonuses_coexist_and_do_not_stack() {
    let three = feast().with("tactics.meals = 3");
    three.with(bonus_table("will", "wis")).tested("will", 11).passes(0.55);
    let mixed = three.with(bonus_table("temp_hp", "str"));
    mixed.reads_about("temp_hp", 0.875).tested("str", 21).passes(0.875 * 0.05);
}

#[test]
fn simple_bonuses_are_all_temporary_hp_and_last_one_day() {
    let simple = feast().with("meals.simple = true; tactics.meals = 'if(day < 3, 3, 0)'");
    simple.reads_daily("temp_hp", &[0, 1, 1, 0]).tested("str", 21).reads("counter.made", 0);
    simple.with("meals.bonus_size = 3").reads("temp_hp", 3);
}

#[test]
fn too_many_meals_sicken_and_then_nauseate_until_the_next_camp() {
    let growing = camp().with("tactics.meals = 'if(day < 8, day, 3)'");
    growing.reads_daily("sickened + nauseated", &[0, 0, 0, 0, 1, 1, 1, 2, 0]).with("days = 8").is("days.sickened", 4);
    let delicate = growing.with("meals = { sickened_above = 1, nauseated_above = 2 }");
    delicate.reads_daily("sickened + nauseated", &[0, 0, 1, 2]);
}

#[test]
fn sickness_takes_two_from_rolls_and_damage_once_camp_is_over() {
    exacting().with("tactics.meals = 5").is("meals.cooked", 1).with("days = 2").is("meals.cooked", 0.5);
    let queasy = duel().with(
        "days = 2; encounters.fray.on_days = [2]; meals.enabled = true; supplies.food.trail_rations = 20
         tactics.meals = 4; party.a.damage = 5; monsters.orc.hp = 3",
    );
    queasy.wins(0.4).tested("cha", 11).passes(0.4);
    queasy.with("monsters.orc.hp = 4").is("fight_win", 0);
    queasy.with("monsters.orc.hp = 4; conditions.sickened = { rolls = -5, damage = -1 }").wins(0.25);
    queasy.with("tactics.meals = 7").without("fight.max_rounds").is("fight_win", 0).is("fight_rounds", 50);
}

#[test]
fn going_without_tires_then_exhausts_then_costs_con() {
    let fast = camp().with("tactics.meals = 0");
    fast.reads_daily("fatigued", &[0, 1, 0, 0]).reads_daily("exhausted", &[0, 0, 1, 1]).reads_daily("fed", &[1, 0]);
    fast.reads_daily("str", &[10, 8, 4, 4]).reads_daily("dex", &[10, 8, 4, 4]).reads_daily("con", &[10, 10, 10, 9, 8]);
    fast.reads_daily("unfed_days", &[0, 1, 2, 3]).with("days = 5").is("days.exhausted", 4);
    let hardy = fast.with("meals = { fatigued_after = 2, exhausted_after = 4, con_damage = 3 }");
    hardy.reads_daily("str", &[10, 10, 8, 8, 4]).reads_daily("con", &[10, 10, 10, 10, 10, 7, 4]);
}

#[test]
fn one_meal_ends_the_conditions_and_begins_to_mend_con() {
    let relieved = camp().with("tactics.meals = 'day > 5'");
    relieved.reads_daily("str", &[10, 8, 4, 4, 4, 4, 10]).reads_daily("con", &[10, 10, 10, 9, 8, 7, 8, 9, 10, 10]);
    relieved.with("meals.con_healing = 2").reads_daily("con", &[10, 10, 10, 9, 8, 7, 9, 10]);
}

#[test]
fn every_condition_can_be_given_every_penalty() {
    let start = duel().with(
        "days = 3; encounters.fray.on_days = [3]; meals.enabled = true; supplies.food.trail_rations = 99
         body = { enabled = true, starving_loss = 0 }; party.a = { attack = 0, damage = 1 }; monsters.orc.hp = 4",
    );
    for (condition, cause) in [
        ("fatigued", "tactics.meals = 0; meals.exhausted_after = 9"),
        ("exhausted", "tactics.meals = 0; meals.con_damage = 0"),
        ("sickened", "tactics.meals = 4"),
        ("obese", "tactics.meals = 6; meals.sickened_above = 6; body.obese_days = 1"),
    ] {
        let afflicted = start.with(cause).with(format!(
            "[conditions.{condition}]; str = -1; dex = -2; con = -3; int = -4; wis = -5; cha = -6
             speed = -7; sdc = -10; rolls = 4; damage = 3"
        ));
        afflicted.reads("str == 9 and dex == 8 and con == 7 and int == 6 and wis == 5 and cha == 4", 1);
        afflicted.reads(condition, 1).reads("speed", 5).reads("sdc", 5).reads("max_blood", 98).wins(0.7);
    }
    camp().with("tactics.meals = 0; conditions.fatigued.str = -1").reads("str", 9).reads("dex", 8);
}

#[test]
fn without_the_module_cooking_never_fails_and_meals_do_no_harm() {
    let off = feast().with("meals.enabled = false; party.a.cooking = -30; tactics.meals = 9");
    off.is("meals.cooked", 1).is("meals.bonus", 0).reads("temp_hp + sickened + nauseated", 0);
    off.with("supplies.heat = 'none'").is("meals.cooked", 0);
    off.with("days = 30; tactics.meals = 0").reads("str + dex + con", 30).reads("fatigued + exhausted", 0);
}

/// Two settings are told apart far sooner if all else rolls the same.
#[test]
fn the_bonus_table_moves_no_other_die_at_camp() {
    let camp = |gap: &str| {
        let changes = ["days=1", "supplies.food={deer=99}", &format!("meals.gap={gap}")];
        changes.iter().fold(provender::Scenario::example(), |scenario, change| scenario.set(change).unwrap()).run(2000)
    };
    let [reroll, nothing] = ["reroll", "nothing"].map(camp);
    let value = |results: &provender::Results, name| results.metric(name).unwrap().value;
    assert!(value(&reroll, "meals.bonus") > value(&nothing, "meals.bonus"));
    for name in ["meals.ruined", "healing.meals", "blood.green", "blood.red"] {
        assert_eq!(value(&reroll, name), value(&nothing, name), "{name}");
    }
}
