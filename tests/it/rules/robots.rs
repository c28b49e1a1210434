use super::body::body;
use super::case::Case;

/// A robot that is broken up on the day it stops, so its survival curve shows when the fuel ran out.
fn robot(power_source: &str) -> Case {
    body().with(format!("party.a.power_source = '{power_source}'; body.cannibalized_chance = 1; land.sun_chance = 0"))
}

#[track_caller]
fn assert_runs_for(case: &Case, days: usize) {
    let mut survival = vec![1; days + 1];
    survival.push(0);
    case.goes("survival", &survival);
}

#[test]
fn robots_neither_eat_nor_drink() {
    let idle = robot("fusion").with("days = 30; meals.enabled = true; land.water_chance = 0; supplies.water = 5");
    idle.is("food_cost", 0).reads("water", 5).reads("fed", 1).reads("daily_need + fat_days", 0);
    idle.is("days.hungry", 0).is("days.thirsty", 0).is("ability_loss", 0);
}

#[test]
fn gasoline_is_burned_by_size_less_preservation_and_fasting() {
    let truck = robot("gasoline").with("supplies.fuel = 7");
    assert_runs_for(truck.with("days = 9").is("death.cannibalized", 1), 7);
    assert_runs_for(&truck.with("party.a.size = 12"), 2);
    assert_runs_for(&truck.with("party.a.preservation = 0.3"), 10);
    assert_runs_for(&truck.with("party.a.fasting = 1"), 14);
}

#[test]
fn a_robot_that_cannot_pay_leaves_the_fuel_to_the_next() {
    let convoy = robot("gasoline").with("supplies.fuel = 2; party.a.size = 12; party.b.power_source = 'gasoline'");
    convoy.with("days = 2").is("survival.a", 0).is("survival.b", 1);
}

#[test]
fn a_battery_lasts_three_days_and_the_sun_fills_it_first() {
    assert_runs_for(&robot("solar").with("party.a.size = 12"), 3);
    assert_runs_for(&robot("solar").with("body.battery_days = 5"), 5);
    assert_runs_for(&robot("solar").with("land.sun_chance = { percent = 'if(day == 4, 100, 0)' }"), 6);
}

#[test]
fn one_sun_shines_on_all() {
    let pair = robot("solar").without("land.sun_chance").with("party.a.count = 2; body.battery_days = 1");
    pair.follows("wipe", &[0.0, 0.0, 0.3, 0.51]);
}

#[test]
fn a_fusion_core_lasts_a_year_and_is_never_refilled() {
    assert_runs_for(&robot("fusion").with("party.a.size = 25"), 365);
    assert_runs_for(&robot("fusion").with("body.fusion_days = 2; land.sun_chance = 1"), 2);
}

#[test]
fn a_stopped_robot_is_not_able_until_it_can_pay() {
    let cloudy = robot("solar").with("body = { battery_days = 1, cannibalized_chance = 0 }");
    cloudy
        .with("land.sun_chance = { percent = 'if(day == 4, 100, 0)' }")
        .reads_daily("slowest", &[12, 12, 6, 6, 12, 6]);
}

#[test]
fn a_stopped_robot_risks_being_broken_up_each_day() {
    robot("gasoline").without("body.cannibalized_chance").follows("survival", &[1.0, 0.95, 0.9025]);
}

#[test]
fn without_the_body_module_robots_eat_like_anyone() {
    robot("gasoline").with("body.enabled = false").reads("meals_eaten", 3).reads("daily_need", 3).is("survival", 1);
}
