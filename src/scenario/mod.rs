//! Scenario.

pub mod bestiary;
