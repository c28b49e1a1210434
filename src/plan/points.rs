//! The terms on which pool points are spent.

use crate::dials::{Modifier, SpendLimit, limits};
use crate::scenario::Scenario;

pub struct Points {
    pub modifier: Modifier,
    pub cost: i16,
    pub ratio: i16,
    /// `pools.spend_limit`, or less if that would buy too many rerolls.
    pub most_on_a_roll: i16,
}

impl Points {
    pub(super) fn new(scenario: &Scenario) -> Points {
        let (pools, narrow) = (&scenario.pools, |number: i32| number.try_into().unwrap_or(i16::MAX));
        let mut most = if let SpendLimit::Points(most) = pools.spend_limit { most } else { i32::MAX };
        if pools.modifier == Modifier::Reroll {
            most = most.min(limits::REROLLS / pools.ratio * pools.cost);
        }
        Points {
            modifier: pools.modifier,
            cost: narrow(pools.cost),
            ratio: narrow(pools.ratio),
            most_on_a_roll: narrow(most),
        }
    }
}
