//! `check --junit`: a suite for each file, and a case for its baseline, each drift and each target.

use itertools::Itertools;

use super::findings;
use crate::report::{printable, targets};
use crate::study::check::{Checked, Verdict};

struct Case {
    name: String,
    verdict: Verdict,
    message: String,
}

pub fn junit(files: &[Checked]) -> String {
    document(&files.iter().map(|file| (file.path.to_string_lossy().into_owned(), cases(file))).collect_vec())
}

/// What the file holds until the check is over.
pub fn unfinished_junit() -> String {
    let case = Case { name: "check".into(), verdict: Verdict::Error, message: "The check did not finish.".into() };
    document(&[("provender".into(), vec![case])])
}

fn cases(file: &Checked) -> Vec<Case> {
    let case = |name: &str, verdict, message| Case { name: name.into(), verdict, message };
    let check = match &file.result {
        Err(error) => return vec![case("input", Verdict::Error, error.clone())],
        Ok(_) if file.is_accepted => return vec![case("baseline", Verdict::Accepted, findings::all(file).join("\n"))],
        Ok(check) => check,
    };
    let dials = check.since.iter().flat_map(|since| &since.dials);
    let dials = dials.map(|dial| format!("\n{} was {}, and is now {}", dial.path, dial.was, dial.now)).join("");
    let baseline = match &check.since {
        Some(since) => case("baseline", Verdict::Pass, findings::change(since)),
        None => case("baseline", Verdict::Fail, findings::no_baseline(file)),
    };
    let drifts = check.drifts().iter();
    let drifts = drifts
        .map(|it| case(&format!("drift of {}", it.metric.name), it.standing.into(), findings::drift(it) + &dials));
    let targets = check.targets.iter();
    let targets =
        targets.map(|it| case(&format!("target for {}", it.metric.name), it.standing.into(), targets::sentence(it)));
    [baseline].into_iter().chain(drifts).chain(targets).collect()
}

fn document(suites: &[(String, Vec<Case>)]) -> String {
    let all = counts(suites.iter().flat_map(|(_, cases)| cases));
    let mut xml = format!("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites name=\"provender check\" {all}>\n");
    for (name, cases) in suites {
        let suite = escaped(name);
        xml += &format!("  <testsuite name=\"{suite}\" {}>\n", counts(cases.iter()));
        for Case { name, verdict, message } in cases {
            let (gist, whole) =
                (escaped(message.lines().next().unwrap_or_default()), message.lines().map(escaped).join("\n"));
            let outcome = match element(*verdict) {
                Some(tag) => format!("<{tag} type=\"{}\" message=\"{gist}\">{whole}</{tag}>", verdict.word()),
                None => format!("<system-out>{whole}</system-out>"),
            };
            xml += &format!(
                "    <testcase classname=\"{suite}\" name=\"{}\">\n      {outcome}\n    </testcase>\n",
                escaped(name)
            );
        }
        xml += "  </testsuite>\n";
    }
    xml + "</testsuites>\n"
}

/// An inconclusive case is a failure, as its exit code is: a skipped one would show as green.
fn element(verdict: Verdict) -> Option<&'static str> {
    match verdict {
        Verdict::Pass | Verdict::Accepted => None,
        Verdict::Inconclusive | Verdict::Fail => Some("failure"),
        Verdict::Error => Some("error"),
    }
}

fn counts<'a>(cases: impl Iterator<Item = &'a Case>) -> String {
    let elements = cases.map(|case| element(case.verdict)).collect_vec();
    let [failures, errors] = ["failure", "error"].map(|tag| elements.iter().filter(|&&it| it == Some(tag)).count());
    format!("tests=\"{}\" failures=\"{failures}\" errors=\"{errors}\"", elements.len())
}

fn escaped(text: &str) -> String {
    printable(text).replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;")
}
