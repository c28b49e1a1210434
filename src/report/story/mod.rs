//! One expedition as a play report that a game master can check with pencil and dice.

mod camp;
mod effects;
mod fight;
mod narrator;
mod opening;
mod page;
mod rolls;
mod status;
mod words;

pub use opening::{opening, title};

use self::narrator::Narrator;
use self::page::Page;
use super::Passage;
use crate::engine::{EVERY_DAY, Game, Story};
use crate::scenario::Scenario;
use crate::state::Event;
use crate::study::explain::{Ending, dated};

/// A few hundred lines.
const SAMPLE_EVENTS: usize = 1000;

/// The whole text: how the expedition ended, and then its days. A day's heading is a line that starts with
/// `Day ` and its number.
pub fn tell(scenario: &Scenario, story: &Story) -> String {
    let mut page = Page::default();
    page.heading(0, title(scenario, story));
    opening(story).iter().for_each(|sentence| page.paragraph(sentence));
    format!("{page}\n{}", play_by_play(scenario, story))
}

/// The days alone, after the party as they find it.
pub fn play_by_play(scenario: &Scenario, story: &Story) -> String {
    let (mut narrator, days, last_day) = (Narrator::new(scenario), &story.days, Ending::of(story).day);
    if *days.start() > last_day {
        return format!("Nothing happens after day {last_day}.\n");
    }
    let first = *days.start();
    for (at, (day, event)) in dated(story).enumerate().take_while(|(_, (day, _))| day <= days.end()) {
        if day >= first {
            narrator.tell(event, &story.events[at + 1..]);
        } else if day + 1 == first && matches!(event, Event::DayEnds { .. }) {
            narrator.page.heading(0, format!("The party as day {first} begins"));
            narrator.tell(event, &[]);
        }
    }
    if story.is_cut {
        let (expedition, next) = (story.expedition, days.end() + 1);
        narrator.page.heading(0, "");
        narrator
            .page
            .line(0, format!("Read on with `provender explain SCENARIO --expedition {expedition} --days {next}..`"));
    }
    narrator.page.to_string()
}

/// The text of an expedition from its start, to the end of the day that passes `most_events`. A line holds
/// about two.
pub fn told(scenario: &Scenario, expedition: u64, most_events: usize) -> String {
    tell(scenario, &Game::new(scenario).replay(expedition, EVERY_DAY, most_events))
}

/// The first days of an expedition, if there is one, for another command's page.
pub fn sample(scenario: &Scenario, expedition: Option<u64>, title: &str) -> Vec<Passage> {
    let passage = |expedition| Passage { title: title.into(), text: told(scenario, expedition, SAMPLE_EVENTS) };
    expedition.into_iter().map(passage).collect()
}
