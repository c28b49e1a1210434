//! The dials that a typed path stands for.

use super::StudyError;
use super::axis::{Axis, split_outside_brackets};
use crate::dials::{Kind, fold_word};
use crate::scenario::{Dial, Scenario};

/// The dial at `path`, or all those under it. A `*` stands for any one key.
pub fn dials_at(scenario: &Scenario, path: &str) -> Vec<Dial> {
    if let Some(dial) = scenario.dial(path) {
        return vec![dial];
    }
    let Ok(keys) = split_outside_brackets(path, '.') else { return Vec::new() };
    let keys: Vec<_> = keys.iter().map(|key| fold_word(key.trim().trim_matches(['"', '\'']))).collect();
    let is_under = |dial: &Dial| {
        dial.keys.len() >= keys.len()
            && keys.iter().zip(&dial.keys).all(|(key, its)| key == "*" || *key == fold_word(its))
    };
    scenario.dials().into_iter().filter(is_under).collect()
}

/// Whether the path names only chances and shares, for which whole numbers are too coarse.
pub fn takes_fractions(scenario: &Scenario, path: &str) -> bool {
    fn is_fraction(kind: &Kind) -> bool {
        match kind {
            Kind::Either(first, second) => is_fraction(first) || is_fraction(second),
            _ => matches!(kind, Kind::Chance | Kind::Share(_)),
        }
    }
    let dials = dials_at(scenario, path);
    !dials.is_empty() && dials.iter().all(|dial| is_fraction(dial.kind))
}

/// The axes, with each stepless range of fractions cut into `steps`. Refuses a dial named twice, and `runs`.
pub fn fitted(scenario: &Scenario, axes: &[Axis], steps: u32) -> Result<Vec<Axis>, StudyError> {
    let mut named = Vec::new();
    for axis in axes {
        let path = scenario.dial(&axis.path).map_or_else(|| fold_word(&axis.path), |dial| dial.path);
        let cause = match path.as_str() {
            "runs" => "`runs` is no rule of the game: set it with --runs".into(),
            _ if named.contains(&path) => format!("`{path}` has two --dial options: list all its settings in one"),
            _ => {
                named.push(path);
                continue;
            }
        };
        return Err(StudyError::Refused(cause));
    }
    let fit = |axis: &Axis| if takes_fractions(scenario, &axis.path) { axis.in_steps(steps) } else { axis.clone() };
    Ok(axes.iter().map(fit).collect())
}
