//! The library gives the command's numbers.

use provender::Scenario;

use crate::support::{Desk, estimate};

#[test]
fn a_run_and_a_comparison_match_the_command() {
    let (desk, example) = (Desk::new(), Scenario::example());
    assert_eq!(example.run(777).digest(), desk.json("run --runs 777")["digest"]);

    let comparison = example.compare(&example.set("tint.night=1").unwrap(), 777);
    let printed = desk.json("compare example.toml --vs tint.night=1 --runs 777");
    let ours = comparison.difference("healing.night").unwrap();
    assert_eq!((ours.value, ours.low, ours.high), estimate(&printed["variants"][0]["differences"]["healing.night"]));
    assert_eq!(comparison.base().digest(), example.run(777).digest());
    assert_ne!(comparison.variant().digest(), comparison.base().digest());
}

#[test]
fn a_mistake_is_an_error_that_suggests_the_fix() {
    let error = Scenario::example().set("tint.nigth=1").unwrap_err().to_string();
    assert!(error.contains("night"), "{error}");
    assert!(Scenario::example().set("metrics.survival=1").is_err());
}

#[cfg(feature = "report")]
#[test]
fn frames_hold_every_metric_and_every_day_of_each_curve() {
    let results = Scenario::example().run(50);
    let curves = results.metrics().filter(|(name, _)| results.curve(name).is_some()).count();
    assert_eq!(results.summary_frame().unwrap().shape(), (results.metrics().count(), 4));
    assert_eq!(results.curves_frame().unwrap().shape(), (curves * 31, 5));
}
