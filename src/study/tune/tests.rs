use super::*;
use crate::scenario::Draft;

/// The walker lives with a chance of 1 − chance × (dc − 1) / 20 × (1 − recover_chance).
const CLIFF: &str = r#"
days = 1
tint.enabled = false
meals.enabled = false
body.enabled = false
pools.enabled = false
fight = { recover_chance = 0, natural_healing = 0 }
party.walker = { max_blood = 20, dex = 16 }
trials.cliff = { chance = 0.1, check = "str", dc = 21, failure = { damage = 100 } }
"#;

fn tuned(changes: &[&str], dials: &[&str], runs: u64) -> Tuning {
    let scenario = Draft::from_text("cliff", CLIFF).unwrap().with(changes).unwrap().resolve().unwrap().with_runs(runs);
    let axes = dials.iter().map(|dial| dial.parse().unwrap()).collect_vec();
    Plan::new(&scenario, &axes).unwrap().tune(&Driver::default(), runs).unwrap()
}

fn settings(tuning: &Tuning) -> Vec<String> {
    tuning.dials.iter().map(|dial| dial.setting.label()).collect()
}

#[test]
fn a_planted_answer_is_found_for_at_least_18_seeds_of_20() {
    // Only 1d6 on a DEX check of 21 costs 2.975 Blood; the next nearest cost 2.75 and 3.25.
    let changes = [
        r#"trials.thorns={ check = "str", dc = 6, failure = { damage = "1d12" } }"#,
        "targets={ survival = { min = 0.63, max = 0.67 }, blood = { min = 16.9, max = 17.15 } }",
    ];
    let dials = [
        "trials.cliff.chance=0.2..0.45:0.05",
        "trials.thorns.failure.damage=1d4..1d12",
        "trials.thorns.dc=6..21:5",
        "trials.thorns.check=str,dex",
    ];
    let is_found = |seed: &u64| {
        let tuning = tuned(&[changes[0], changes[1], &format!("seed={seed}")], &dials, 16_000);
        tuning.after.standing() == Standing::Met && settings(&tuning) == ["0.35", "1d6", "21", "dex"]
    };
    let found = (1..=20).filter(is_found).count();
    println!("found for {found} seeds of 20");
    assert!(found >= 18, "{found} of 20");
}

#[test]
fn ten_thousand_points_cost_under_two_percent_of_a_sweep() {
    // The answer is in the corner farthest from the file, so that nearly every point must be ruled out first.
    let changes = [
        "trials.cliff={ chance = 0.01, check = 'str', dc = 2, failure = { damage = 100 } }",
        "fight.recover_chance=0.4",
        "targets.survival={ max = 0.02 }",
    ];
    let dials = ["trials.cliff.chance=0.01..1:0.01", "trials.cliff.dc=2..21", "fight.recover_chance=0..0.4:0.1"];
    let tuning = tuned(&changes, &dials, 16_000);
    assert_eq!(settings(&tuning), ["0.99", "21", "0"]);
    assert_eq!((tuning.reach.points, tuning.reach.tried, tuning.reach.exhaustive), (10_000, 10_000, true));
    let cost = (tuning.reach.expeditions + 2 * 16_000) as f64 / (10_000.0 * 16_000.0);
    println!("cost {cost} of a sweep");
    assert!(cost < 0.02, "{cost}");
}

#[test]
fn a_plateau_of_doubtful_settings_stays_within_the_budget_and_says_so() {
    // All 200 give a survival of 0.9, and no run of 4,000 can tell whether that is inside so narrow a target.
    let tuning = tuned(&["targets.survival={ min = 0.899, max = 0.901 }"], &["supplies.fuel=0..199"], 4000);
    assert!(tuning.reach.expeditions < 45 * 4000, "{:?}", tuning.reach);
    assert!(!tuning.reach.exhaustive && tuning.reach.dropped > 0, "{:?}", tuning.reach);
    assert_eq!((settings(&tuning), tuning.after.standing()), (vec!["0".into()], Standing::Inconclusive));
}

#[test]
fn the_smallest_change_wins_and_a_dial_that_does_nothing_stays() {
    let dials = ["trials.cliff.chance=0..1:0.1", "fight.initiative=party,roll,monsters", "supplies.fuel=0..5"];
    let tuning = tuned(&["targets.survival={ min = 0.15, max = 0.65 }"], &dials, 8000);
    assert_eq!(settings(&tuning), ["0.4", "roll", "0"]);
    assert_eq!(tuning.dials.iter().map(|dial| dial.is_changed).collect_vec(), [true, false, false]);
    assert_eq!((tuning.dials[0].was.as_str(), tuning.changes.join(" ").as_str()), ("0.1", "trials.cliff.chance=0.4"));
}

#[test]
fn a_scenario_that_meets_its_targets_is_left_alone() {
    let tuning = tuned(&["targets.survival={ min = 0.8, max = 1 }"], &["trials.cliff.chance=0%..30%:5%"], 2000);
    assert_eq!((tuning.changes.len(), tuning.after.standing()), (0, Standing::Met));
}

#[test]
fn targets_out_of_reach_give_the_nearest_setting() {
    let tuning = tuned(&["targets.survival={ max = 0.2 }"], &["trials.cliff.chance=0..0.6:0.05"], 8000);
    assert_eq!((settings(&tuning), tuning.after.standing()), (vec!["0.6".into()], Standing::Missed));
    assert!(tuning.reach.exhaustive);
}

#[test]
fn a_space_too_large_to_walk_is_sampled_and_climbed() {
    let dials = ["trials.cliff.chance=0..1:0.01", "supplies.fuel=0..99", "supplies.water=0..99"];
    let tuning = tuned(&["targets.survival={ min = 0.2, max = 0.3 }"], &dials, 8000);
    let chance = tuning.dials[0].setting.number().unwrap();
    assert!((0.71..=0.75).contains(&chance), "{chance}");
    assert_eq!(settings(&tuning)[1..], ["0", "0"]);
    assert_eq!((tuning.after.standing(), tuning.reach.exhaustive), (Standing::Met, false));
}
