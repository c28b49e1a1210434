use super::case::{Case, duel, plain};

const COLORS: [&str; 5] = ["red", "green", "blue", "black", "white"];

/// 20 Blood, and no rest at night.
pub fn tinted() -> Case {
    plain().with("tint = { enabled = true, night = 0 }; party.a.max_blood = 20")
}

/// One meal on full, White Blood, so that every point shows.
fn tasting() -> Case {
    tinted().with("party.a.tint.white = 1; tactics.meals = 1")
}

/// Four points of each color.
fn motley() -> Case {
    tinted().with("party.a.tint = { red = 1, green = 1, blue = 1, black = 1, white = 1 }")
}

#[track_caller]
fn assert_tint(case: &Case, points: [i32; 5]) {
    for (color, points) in COLORS.into_iter().zip(points) {
        case.is(&format!("blood.{color}"), points).reads(color, points);
    }
}

#[test]
fn blood_is_3d6_and_the_con_modifier() {
    let rolled = tinted().without("party.a.max_blood").with("party.a.con = 14");
    rolled.averages("blood", 12.5).reads_about("blood == 5", 1.0 / 216.0);
    rolled.with("tint.blood = 'con'").is("blood", 14);
}

#[test]
fn blood_starts_in_the_favorite_color() {
    assert_tint(&tinted(), [20, 0, 0, 0, 0]);
    assert_tint(&tinted().with("party.a.attack_ability = 'int'"), [0, 0, 0, 20, 0]);
    assert_tint(&tinted().with("tint.feeds.str = 'green'"), [0, 20, 0, 0, 0]);
    assert_tint(&tinted().with("tactics.colors = ['blue', 'red', 'green', 'black', 'white']"), [0, 0, 20, 0, 0]);
}

#[test]
fn weights_divide_it_and_the_best_color_named_takes_the_rest() {
    let mixed = tinted().with("party.a.tint = { blue = 2, green = 1 }");
    assert_tint(&mixed, [0, 7, 13, 0, 0]);
    assert_tint(&mixed.with("party.a.attack_ability = 'dex'"), [0, 6, 14, 0, 0]);
}

#[test]
fn a_loss_takes_the_worst_color_held() {
    assert_tint(&motley().with("tint.loss = 'chosen'").hurt(10), [4, 4, 2, 0, 0]);
    assert_tint(&motley().with("party.a.attack_ability = 'int'").hurt(10), [4, 2, 0, 4, 0]);
    let contrary = motley().with("party.a.tactics.colors = ['white', 'black', 'blue', 'green', 'red']");
    assert_tint(&contrary.hurt(5), [0, 3, 4, 4, 4]);
    assert_tint(&motley().with("tactics.colors = ['white']").hurt(6), [4, 4, 2, 0, 4]);
    assert_tint(&motley().at_first_dawn("con = -2"), [4, 4, 4, 4, 3]);
}

#[test]
fn a_random_loss_draws_points_without_putting_them_back() {
    let random = tinted().with("tint.loss = 'random'");
    random.with("party.a.tint = { red = 3, white = 1 }").hurt(10).averages("blood.white", 2.5).is("blood", 10);
    random.with("party.a = { max_blood = 4, tint = { red = 1, blue = 1 } }").hurt(2).reads_about("red == 1", 4.0 / 6.0);
    motley().with("tint.loss = 'random'").at_first_dawn("con = -8").averages("blood.red", 3.2);
}

#[test]
fn a_raw_meal_heals_one_and_a_cooked_meal_a_d4() {
    let hungry = tinted().with("supplies.food.deer = 3").hurt(15);
    hungry.averages("healing.meals", 7.5).with("tint.cooked = 4").is("healing.meals", 12);
    let raw = hungry.with("tactics.cook = false");
    raw.is("healing.meals", 3).is("blood", 8).with("tint.raw = 2").is("healing.meals", 6);
}

#[test]
fn every_food_has_the_colors_of_its_text() {
    // Faces of the d6 that are red, green, blue and black.
    for (food, faces) in [
        ("birds", [0, 0, 1, 5]),
        ("cat", [0, 1, 3, 2]),
        ("deer", [2, 3, 1, 0]),
        ("dog", [0, 5, 1, 0]),
        ("fish", [0, 0, 6, 0]),
        ("fox", [4, 1, 1, 0]),
        ("horse", [1, 2, 1, 2]),
        ("insects", [0, 0, 3, 3]),
        ("kodkod", [1, 2, 2, 1]),
        ("otter", [0, 1, 5, 0]),
        ("rat", [0, 2, 4, 0]),
        ("sea_lion", [0, 1, 5, 0]),
        ("wolf", [4, 2, 0, 0]),
        ("worms", [0, 5, 1, 0]),
        ("fruits", [1, 1, 4, 0]),
        ("tubers", [0, 6, 0, 0]),
        ("nuts", [0, 3, 3, 0]),
        ("leaves", [0, 3, 2, 1]),
        ("mushrooms", [1, 2, 2, 1]),
        ("trail_rations", [0, 3, 3, 0]),
    ] {
        let results = tasting().with(format!("tint = {{ raw = 6, cooked = 6 }}; supplies.food.{food} = 1")).run(2000);
        for (color, faces) in COLORS.into_iter().zip(faces.map(f64::from)) {
            let points = results.metric(&format!("blood.{color}")).unwrap().value;
            let error = (faces * (1.0 - faces / 6.0) / 2000.0).sqrt();
            assert!((points - faces).abs() <= 4.5 * error, "{food} gives {points} {color}, not {faces}");
        }
    }
}

#[test]
fn a_food_may_be_given_other_colors() {
    let dyed = "foods.fish.colors = ['black', 'black', 'black', 'black', 'black', 'red']";
    tasting().with(dyed).with("supplies.food.fish = 1; tint.cooked = 6").averages("blood.black", 5.0);
}

#[test]
fn the_texts_first_example_two_raw_fruits() {
    let fruits = tasting().with("supplies.food.fruits = 2; tactics = { meals = 2, cook = false }").hurt(5);
    fruits.is("healing.meals", 2).reads_about("blue == 1 and red == 1", 2.0 * 4.0 / 36.0);
}

#[test]
fn the_texts_second_example_a_cooked_bird() {
    let bird = tasting().with("supplies.food.birds = 1").hurt(5);
    bird.reads_about("black == 3 and blue == 0", 0.25 * (5.0_f64 / 6.0).powi(3));
}

#[test]
fn the_texts_third_example_a_soup_read_on_the_best_table() {
    let soup = tasting().with("supplies.food = { fish = 1, mushrooms = 1, tubers = 1 }; tactics.ingredients = 3");
    // Only a 4 offers Red, on the mushrooms; tubers turn every other face Green.
    soup.with("tint.cooked = 2").reads_about("red == 1 and green == 1", 2.0 * 5.0 / 36.0).is("blood.blue", 0);
}

#[test]
fn the_texts_fourth_example_rolls_a_die_for_every_point() {
    let venison = tasting().with("supplies.food.deer = 5; tactics.meals = 3").hurt(19);
    venison.reads_about("red + green + blue == 7", 12.0 / 64.0).averages("blood.red", 2.5);
}

#[test]
fn a_soup_reads_one_die_on_all_its_tables() {
    // Red is 2 and 3 on deer and 2 to 5 on fox, so four faces in all.
    let soup = tasting().with("supplies.food = { deer = 1, fox = 1 }; tactics.ingredients = 2; tint.cooked = 6");
    soup.averages("blood.red", 4.0).averages("blood.blue", 1.0);
    let ruined = soup.with("meals.enabled = true; party.a.cooking = -30");
    ruined.is("meals.ruined", 1).averages("blood.red", 4.0 / 6.0);
}

#[test]
fn special_gear_picks_the_best_color_on_the_table() {
    let venison = tasting().with("supplies.food.deer = 1; tint.cooked = 3");
    venison.with("supplies.kit = 'basic'").averages("blood.red", 1.0);
    venison.with("supplies.kit = 'basic'; tint.special_gear = 'basic'").is("blood.red", 3);
    venison.with("supplies.kit = 'kitchen'").is("blood.red", 3);
    let geared = venison.with("supplies.kit = 'large'");
    geared.is("blood.red", 3).with("tint.special_gear = 'kitchen'").averages("blood.red", 1.0);
    geared.with("tactics.colors = ['black', 'blue', 'red', 'green', 'white']").is("blood.blue", 3);
    geared.with("tactics.cook = false").averages("blood.red", 1.0 / 3.0);
    geared.with("meals.enabled = true; party.a.cooking = -30").averages("blood.red", 1.0 / 3.0);
}

#[test]
fn a_large_portion_heals_once_or_once_for_each_ration() {
    let ogre = tinted().with("body = { enabled = true, sdc_scale = 0 }; party.a.size = 12; tactics.meals = 1");
    let ogre = ogre.with("supplies.food.deer = 3").hurt(15);
    ogre.with("tint.per = 'meal'").averages("healing.meals", 2.5);
    let by_ration = ogre.with("tint.per = 'ration'");
    by_ration.averages("healing.meals", 7.5).reads_about("blood == 17", 1.0 / 64.0);
    by_ration.with("tactics.cook = false").is("healing.meals", 3);
}

#[test]
fn at_full_blood_a_point_replaces_the_worst_other_color() {
    let fish = motley().with("supplies.food.fish = 1; tint.cooked = 10");
    assert_tint(&fish, [4, 2, 14, 0, 0]);
    assert_tint(&fish.with("tint.loss = 'random'"), [4, 2, 14, 0, 0]);
    assert_tint(&fish.with("tint.cooked = 18"), [0, 0, 20, 0, 0]);
    fish.is("healing.meals", 0).hurt(3).is("healing.meals", 3).is("blood.blue", 14);
}

#[test]
fn points_arrive_one_at_a_time() {
    // With room for one point, only the last die of the meal shows.
    let tiny = tasting().with("party.a.max_blood = 1; supplies.food.deer = 1; tint.cooked = 4");
    tiny.averages("blood.red", 1.0 / 3.0).averages("blood.blue", 1.0 / 6.0);
}

#[test]
fn catching_breath_follows_each_fight() {
    let winded = duel().with("tint = { enabled = true, night = 0 }; tactics.spend_blood = 0").hurt(30);
    winded.averages("healing.breath", 2.5).averages("blood.white", 2.5);
    winded.with("tint.breaths = 2").averages("healing.breath", 5.0).reads_about("white == 8", 1.0 / 16.0);
    winded.with("tint.breaths = 0").is("healing.breath", 0);
    winded.with("tint = { breath = 3, breath_color = 'black' }; tactics.flee_when = true").is("blood.black", 3);
    winded.with("tint.breath = 50").is("healing.breath", 30);
    winded.with("encounters.fray.on_days = []; encounters.fray.weight = 1").is("healing.breath", 0);
}

#[test]
fn a_night_restores_2d6_red_and_never_recolors() {
    let sleeper = tasting().without("tint.night");
    sleeper.hurt(15).averages("healing.night", 7.0).averages("blood.red", 7.0);
    sleeper.hurt(2).is("healing.night", 2).is("blood.red", 2);
    sleeper.with("tint = { night = 5, night_color = 'green' }").hurt(15).is("blood.green", 5);
    sleeper.with("tint.night = -5").hurt(15).is("blood", 5);
}

#[test]
fn without_the_module_blood_is_plain_hit_points() {
    let wounded = duel().with("supplies.food.deer = 3").hurt(30).without("fight.natural_healing");
    wounded.is("blood", 71).is("healing.night", 1).is("healing.meals", 0).is("healing.breath", 0).is("blood_spent", 0);
    wounded.reads("red + green + blue + black + white", 0);
    wounded.with("fight.natural_healing = 'max_blood'").is("blood", 100);
    tinted().with("fight.natural_healing = 5").hurt(10).is("blood", 10);
}

#[test]
fn the_night_formula_is_not_read_for_the_dead() {
    let halved = tinted().with("party.b.max_blood = 1; fight.recover_chance = 0").hurt(1);
    let results = halved.with("tint.night = 'if(blood == 0, 40000, 2)'").is("survival", 0.5).run(50);
    assert!(results.warnings().iter().all(|warning| !warning.contains("was cut")), "{:?}", results.warnings());
}
