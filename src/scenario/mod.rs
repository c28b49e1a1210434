//! Scenario files: reading, `extends`, overrides, bestiaries and located errors.

pub mod bestiary;
mod lookup;

use crate::dials::Settings;

/// A scenario with every default filled in and every value and name checked. Its fields are those of [`Settings`].
#[derive(Clone, Debug)]
pub struct Scenario {
    settings: Settings,
}

impl std::ops::Deref for Scenario {
    type Target = Settings;

    fn deref(&self) -> &Settings {
        &self.settings
    }
}
