//! What the party needs each day, and how long its supplies last.

use serde::{Deserialize, Serialize};

use super::Game;

/// At the whole party's ordinary need, with nothing found and nothing spoiled.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Provisions {
    /// In hundredths.
    pub daily_rations: u32,
    pub daily_water: u32,
    /// Whole days; `None` if it never runs out.
    pub food_days: Option<u32>,
    pub water_days: Option<u32>,
}

impl Game {
    pub fn provisions(&self) -> Provisions {
        let (plan, foods) = (&self.plan, &self.plan.kitchen.foods);
        let eaters = plan.members.iter().map(|member| &member.appetite).filter(|appetite| !appetite.is_robot());
        let daily_rations = eaters.clone().map(|appetite| appetite.food[0].cast_unsigned()).sum();
        let daily_water = eaters.map(|appetite| appetite.drink[0].cast_unsigned()).sum();
        let days =
            |stock: u64, need: u32| stock.checked_div(need.into()).map(|days| days.try_into().unwrap_or(u32::MAX));
        let food = foods.iter().map(|food| u64::from(food.start.cast_unsigned())).sum();
        Provisions {
            daily_rations,
            daily_water,
            food_days: days(food, daily_rations).filter(|_| !foods.iter().any(|food| food.unlimited)),
            water_days: days(plan.dials.supplies.water.0.cast_unsigned().into(), daily_water),
        }
    }
}
