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
use crate::engine::{Game, Story};
use crate::scenario::Scenario;
use crate::state::Event;
use crate::study::explain::{Days, EVERY_DAY, Ending, dated};

/// A sample stops at the end of the last day that fits in so many lines.
const SAMPLE_LINES: usize = 400;

/// The whole text: how the expedition ended, and then these of its days. A day's heading is a line that starts with
/// `Day ` and its number.
pub fn tell(scenario: &Scenario, story: &Story, days: Days) -> String {
    let mut page = Page::default();
    page.heading(0, title(scenario, story));
    opening(story).iter().for_each(|sentence| page.paragraph(sentence));
    format!("{page}\n{}", play_by_play(scenario, story, &days))
}

/// The days alone, after the party as they find it.
pub fn play_by_play(scenario: &Scenario, story: &Story, days: &Days) -> String {
    let (mut narrator, last_day) = (Narrator::new(scenario), Ending::of(story).day);
    if *days.start() > last_day {
        return format!("Nothing happens after day {last_day}.\n");
    }
    // The party before day 1 is the setting out, which is told with its rolls.
    let first = if *days.start() == 1 { 0 } else { *days.start() };
    for (at, (day, event)) in dated(story).enumerate().take_while(|(_, (day, _))| day <= days.end()) {
        if day >= first {
            narrator.tell(event, &story.events[at + 1..]);
        } else if day + 1 == first && matches!(event, Event::DayEnds { .. }) {
            narrator.page.heading(0, format!("The party as day {first} begins"));
            narrator.tell(event, &[]);
        }
    }
    narrator.page.to_string()
}

/// The first days of an expedition, if there is one, for another command's page.
pub fn sample(scenario: &Scenario, expedition: Option<u64>, title: &str) -> Vec<Passage> {
    let passage = |expedition| {
        let whole = tell(scenario, &Game::new(scenario).replay(expedition), EVERY_DAY);
        let mut lines: Vec<&str> = whole.lines().take(SAMPLE_LINES + 1).collect();
        let rest = format!("\n… and on. Read it all with `provender explain SCENARIO --expedition {expedition}`.");
        if lines.len() > SAMPLE_LINES {
            let today = lines.iter().rposition(|line| line.starts_with("Day ") && !line.starts_with("Day 1:"));
            lines.truncate(today.map_or(SAMPLE_LINES, |heading| heading - 1));
            lines.push(&rest);
        }
        Passage { title: title.into(), text: lines.join("\n") }
    };
    expedition.into_iter().map(passage).collect()
}
