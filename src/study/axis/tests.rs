use serde_json::json;

use super::*;

fn texts(axis: &Axis) -> Vec<&str> {
    axis.settings.iter().map(|setting| setting.text.as_str()).collect()
}

fn settings(list: &str) -> String {
    texts(&format!("a.b={list}").parse().unwrap()).join(" | ")
}

#[test]
fn ranges_step_in_exact_decimals_and_hold_both_ends() {
    for (list, expected) in [
        ("0.2..0.3:0.025", "0.2 | 0.225 | 0.25 | 0.275 | 0.3"),
        ("0..0.3:.1", "0 | 0.1 | 0.2 | 0.3"),
        (" 10% .. 30% : 10% ", "10% | 20% | 30%"),
        ("0..5%:2.5%", "0% | 2.5% | 5%"),
        ("−1..1", "-1 | 0 | 1"),
        ("1..10:4", "1 | 5 | 9 | 10"),
        ("3..1:-1", "3 | 2 | 1"),
        ("7..7:2", "7"),
        ("1e-3..2e-3:5e-4", "0.001 | 0.0015 | 0.002"),
        ("20ft..30 ft:5 ft", "20 ft | 25 ft | 30 ft"),
        ("0, 10..30:10, 1_000", "0 | 10 | 20 | 30 | 1000"),
        ("1d4 + 1..1d8+1", "1d4 + 1 | 1d6 + 1 | 1d8 + 1"),
    ] {
        assert_eq!(settings(list), expected, "{list}");
    }
}

#[test]
fn a_range_with_no_step_can_be_cut_finer() {
    assert_eq!(settings("0.1..0.6"), "0.1 | 0.15 | 0.2 | 0.25 | 0.3 | 0.35 | 0.4 | 0.45 | 0.5 | 0.55 | 0.6");
    let cut = |typed: &str| typed.parse::<Axis>().unwrap().in_steps(100);
    assert_eq!(texts(&cut("a=0..1"))[..3], ["0", "0.01", "0.02"]);
    assert_eq!(cut("a=10%..50%").settings.len(), 101);
    assert_eq!(texts(&cut("a=0..1:1")), ["0", "1"]);
    assert_eq!(texts(&cut("a=d4..d6")), ["d4", "d6"]);
}

#[test]
fn commas_inside_brackets_and_quotes_separate_nothing() {
    assert_eq!(settings("if(day == 2, 5, 3), max(1, min(2, 3)),3"), "if(day == 2, 5, 3) | max(1, min(2, 3)) | 3");
    assert_eq!(settings("{a=1, b=[2, 3]},{}"), "{a=1, b=[2, 3]} | {}");
    assert_eq!(settings(r#""a, \") ..",'b,(',O'Brien,d%"#), r#""a, \") .." | 'b,(' | O'Brien | d%"#);
    assert_eq!(r#"party."=1+1".size=1,2"#.parse::<Axis>().unwrap().path, r#"party."=1+1".size"#);
}

#[test]
fn settings_keep_their_kind_in_json() {
    let axis: Axis = r#"a=3,.5,35%,"7%",true,reroll,"2d6",{b=1},[1],30 ft,nan,1979-05-27"#.parse().unwrap();
    let values: Vec<_> = axis.settings.iter().map(Setting::json).collect();
    let expected = json!([3, 0.5, 0.35, 0.07, true, "reroll", "2d6", { "b": 1 }, [1], "30 ft", "nan", "1979-05-27"]);
    assert_eq!(json!(values), expected);
    assert_eq!(axis.numbers(), None);
    assert_eq!("a=1,10%".parse::<Axis>().unwrap().numbers(), Some(vec![1.0, 0.1]));
}

#[test]
fn a_mistake_is_named() {
    for (typed, cause) in [
        ("a", "some settings"),
        ("a= ", "some settings"),
        ("=1,2", "path is missing"),
        ("a=1,,2", "missing beside a comma"),
        ("a=min(1,2", "`(` has no partner"),
        ("a=1]", "`]` has no partner"),
        ("a=0,25,0,5", "with a point"),
        ("a=0.1,10%", "twice"),
        ("a=1..5:0", "is zero"),
        ("a=5..1", "is empty"),
        ("a=0.5..0.1", "is empty"),
        ("a=1..5:-1", "is empty"),
        ("a=10%..50%:10", "different units"),
        ("a=1..", "no range"),
        ("a=1...5", "no range"),
        ("a=1..inf", "no range"),
        ("a=1..1e300", "no range"),
        ("a=d4..2d6", "no range"),
        ("a=0..100000", "limit of 100,000"),
        ("a=0..1e14:1e-12", "limit of 100,000"),
        ("a=1..60000,60001..120000", "limit of 100,000"),
    ] {
        let error = typed.parse::<Axis>().unwrap_err().to_string();
        assert!(error.contains(cause), "{typed}: {error}");
    }
    assert_eq!("a=1..100000".parse::<Axis>().unwrap().settings.len(), MOST_POINTS);
}
