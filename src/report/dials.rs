//! The dials that a report lists.

use super::ChangedDial;
use crate::scenario::{Dial, Scenario};

/// Every dial that differs from its default, but for the name, which is the report's title.
pub fn changed_dials(scenario: &Scenario) -> Vec<ChangedDial> {
    let changed = scenario.changed_dials().into_iter().filter(|dial| dial.path != "name");
    let listed = |dial: Dial| ChangedDial {
        value: dial.text(),
        default: dial.default.map(|default| Dial::text_of(Some(&default))).unwrap_or_default(),
        path: dial.path,
    };
    changed.map(listed).collect()
}
