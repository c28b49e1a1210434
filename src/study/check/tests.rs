use super::*;
use crate::scenario::Draft;

/// The walker lives with a chance of 1 − `trials.cliff.chance`.
const CLIFF: &str = r#"
days = 1
runs = 64_000
tint.enabled = false
meals.enabled = false
body.enabled = false
pools.enabled = false
fight.recover_chance = 0
party.walker = {}
trials.cliff = { chance = 0.1, check = "str", dc = 21, failure = { damage = 100 } }
"#;

fn checked(changes: &[&str], dice: Dice, baseline: Option<&Baseline>) -> Check {
    let scenario = Draft::from_text("cliff", CLIFF).unwrap().with(changes).unwrap().resolve().unwrap();
    check(&Driver::default(), &scenario, dice, baseline.cloned()).unwrap()
}

fn accepted(changes: &[&str]) -> Baseline {
    checked(changes, Dice::default(), None).now
}

fn seed(seed: u64) -> Dice {
    Dice { runs: None, seed: Some(seed) }
}

fn runs(runs: u64) -> Dice {
    Dice { runs: Some(runs), seed: None }
}

#[test]
fn at_the_default_tolerances_reseeding_passes() {
    let first = checked(&[], Dice::default(), None);
    assert_eq!(first.rough, [], "these runs are meant to be enough, and only just");
    let standings =
        (2..202).map(|other| checked(&[], seed(other), Some(&first.now)).standing()).counts_by(|it| it.word());
    assert!(standings["met"] >= 195 && !standings.contains_key("missed"), "{standings:?}");
}

#[test]
fn a_drift_of_twice_the_default_tolerance_always_fails() {
    let baseline = accepted(&[]);
    for other in 2..202 {
        let drifted = ["trials.cliff.chance=0.12", "trials.cliff.chance=0.08"][other as usize % 2];
        assert_eq!(checked(&[drifted], seed(other), Some(&baseline)).standing(), Standing::Missed, "seed {other}");
    }
}

#[test]
fn the_same_digest_is_no_drift_even_at_no_tolerance_and_in_a_longer_run() {
    let baseline = accepted(&["runs=100"]);
    for dice in [runs(100), runs(5000)] {
        let check = checked(&["tolerance.survival=0", "tolerance.\"survival.walker\"=0"], dice, Some(&baseline));
        assert_eq!((check.since.as_ref().unwrap().has_changed, check.standing()), (Some(false), Standing::Met));
    }
    assert_eq!(checked(&[], runs(99), Some(&baseline)).since.unwrap().has_changed, None);
}

#[test]
fn a_designer_s_own_metric_is_watched_whatever_the_digest() {
    let baseline = accepted(&["runs=1000", "metrics.luck=1"]);
    let check = checked(&["runs=1000", "metrics.luck=2", "tolerance.luck=0.5"], Dice::default(), Some(&baseline));
    assert_eq!((check.drifts()[0].change.unwrap().value, check.standing()), (1.0, Standing::Missed));
}

#[test]
fn the_runs_that_a_doubt_asks_for_settle_it() {
    let (baseline, drifted) = (accepted(&["runs=400000"]), ["trials.cliff.chance=0.15", "tolerance.survival=0.02"]);
    let doubt = checked(&drifted, runs(200), Some(&baseline)).drifts()[0].runs_needed.unwrap();
    assert!(!doubt.for_baseline_too);
    assert_eq!(checked(&drifted, runs(doubt.runs), Some(&baseline)).standing(), Standing::Missed);

    let (rough, drifted) = (accepted(&["runs=100"]), ["trials.cliff.chance=0.13", "tolerance.survival=0.02"]);
    assert!(checked(&drifted, seed(2), Some(&rough)).drifts()[0].runs_needed.unwrap().for_baseline_too);
}

#[test]
fn a_relative_tolerance_is_a_share_of_the_baseline() {
    let baseline = accepted(&["trials.cliff.chance=0.5"]);
    let standing = |chance| checked(&[chance, "tolerance.survival='10%'"], seed(2), Some(&baseline)).standing();
    assert_eq!(
        ["trials.cliff.chance=0.53", "trials.cliff.chance=0.57"].map(standing),
        [Standing::Met, Standing::Missed]
    );
}

#[test]
fn a_metric_that_loses_its_subjects_fails_and_one_that_never_had_any_passes() {
    let baseline = accepted(&["runs=1000"]);
    let changes = ["runs=1000", "trials.cliff.chance=1", "tolerance={ blood = 100, fight_win = 0.01 }"];
    let standings =
        checked(&changes, Dice::default(), Some(&baseline)).drifts().iter().map(|it| it.standing).collect_vec();
    assert_eq!(standings, [Standing::Missed, Standing::Met]);
}

#[test]
fn dials_that_differ_are_named_with_defaults_order_and_seed() {
    let baseline = accepted(&["runs=10", "fight.max_rounds=9", "party.bo={}"]);
    let changes = ["runs=10", "name=Other", "days=2", "party={ bo = {}, walker = {} }", "seed=4"];
    let since = checked(&changes, Dice::default(), Some(&baseline)).since.unwrap();
    let differing = since.dials.iter().map(|dial| format!("{}: {} > {}", dial.path, dial.was, dial.now)).collect_vec();
    let order = r#"party: ["walker", "bo"] > ["bo", "walker"]"#;
    assert_eq!(differing, [order, "days: 1 > 2", "fight.max_rounds: 9 > 50", "seed: 1 > 4"]);
}

#[test]
fn a_baseline_reads_back_as_it_was_written() {
    let changes = [
        "runs=500",
        "party.'Zoë \"Z\". X'={ damage = \"1d4 +\\n 1\" }",
        "tactics.menu=['fish', 'nuts']",
        "metrics.debt=-3",
    ];
    let baseline = checked(&changes, seed(u64::MAX), None).now;
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, baseline.to_string()).unwrap();
    assert_eq!(Baseline::read(file.path()).unwrap(), Some(baseline));
}
