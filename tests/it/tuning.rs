//! `provender tune` and `provender exploit`

use crate::support::{Desk, estimate};

const TUNE: &str = "tune duel.toml --set 'targets.survival={min=0.6,max=0.8}' --dial monsters.bandit.hp=1..20";
const EXPLOIT: &str = "exploit duel.toml --keep meals,rest_when,forage_when";

#[test]
fn tune_meets_the_target_alike_on_any_number_of_threads() {
    let desk = Desk::new();
    let json = desk.json(&format!("{TUNE} --threads 1"));
    assert_eq!(json, desk.json(&format!("{TUNE} --threads 3")));
    let (_, low, high) = estimate(&json["metrics"]["survival"]);
    assert!(0.6 <= low && high <= 0.8 && json["dials"]["monsters.bandit.hp"].as_i64().unwrap() < 15, "{json}");
}

#[test]
fn tune_says_how_near_it_came() {
    let ran = Desk::new().run(&TUNE.replace("1..20", "14..20")).exits(1);
    for phrase in ["No setting was found", "to 14 (from 15)", "below its target", "was exhaustive"] {
        assert!(ran.stdout.replace("\n  ", " ").contains(phrase), "no {phrase:?} in:\n{}", ran.stdout);
    }
}

#[test]
fn a_search_that_cannot_be_made_is_refused_with_the_cause() {
    let desk = Desk::new();
    desk.run("tune duel.toml --dial days=1,2").refuses(&["[targets]"]);
    desk.run(&format!("{TUNE} --dial dayz=1,2")).refuses(&["dayz", "days"]);
    desk.run(&format!("{TUNE} --dial days=0..2")).refuses(&["days"]);
    desk.run(&format!("{TUNE} --dial seed=1..99")).refuses(&["seed", "no rule"]);
    desk.run(&format!("{TUNE} --dial monsters.bandit.hp=30")).refuses(&["two --dial"]);
    desk.run("exploit duel.toml --metric survivl").refuses(&["survival"]);
    desk.run("exploit duel.toml --dial monsters.bandit.hp=1").refuses(&["players choose"]);
}

#[test]
fn exploit_tells_the_ploy_or_that_there_is_none() {
    let desk = Desk::new();
    let ran = desk.run(&format!("{EXPLOIT} --threads 1")).exits(0);
    assert!(ran.stdout.contains("Fleeing from every fight adds"), "{}", ran.stdout);
    assert_eq!(ran.stdout, desk.run(&format!("{EXPLOIT} --threads 3")).stdout);

    let json = desk.json(&format!("{EXPLOIT},flee_when"));
    assert_eq!((&json["found"], &json["dials"]), (&false.into(), &serde_json::json!({})));
}

#[cfg(feature = "report")]
#[test]
fn the_written_scenario_gives_the_same_figures_from_anywhere() {
    use crate::support::Ran;

    let desk = Desk::new();
    desk.write("elsewhere/note.txt", "");
    for (command, file) in [(TUNE, "tuned.toml"), (EXPLOIT, "exploit.toml")] {
        let found = desk.json(&format!("{command} --set party.hero.max_blood=9 --seed 7 --runs 3000 --out a/b"));
        assert!(desk.read(&format!("a/b/{file}")).contains(r#"extends = "../../duel.toml""#));
        let mut again = desk.command(&format!("run ../a/b/{file} --json"));
        let again = Ran::of(again.current_dir(desk.path("elsewhere"))).exits(0).json();
        assert_eq!((&again["digest"], &again["metrics"]), (&found["digest"], &found["metrics"]));
    }
    desk.run("exploit a/b/exploit.toml --out a/b").refuses(&["would replace exploit.toml"]);
}
