//! One expedition played again, with a journal watching.

use std::ops::RangeInclusive;

use super::Game;
use super::batch::{Batch, Seating};
use crate::lanes::{InstructionSet, Isa, Job};
use crate::state::Event;

/// Day 0 is the setting out.
pub type Days = RangeInclusive<u16>;

pub const EVERY_DAY: Days = 0..=u16::MAX;

/// What happened to one expedition.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Story {
    pub expedition: u64,
    /// Every event of `days`. Of other days, enough to say how things stood and how it ended.
    pub events: Vec<Event>,
    pub days: Days,
    /// `days` ends sooner than was asked, for want of room.
    pub is_cut: bool,
}

impl Game {
    /// Plays by the same rules as a run, and keeps `days` in full up to the one that passes `most_events`.
    pub fn replay(&self, expedition: u64, days: Days, most_events: usize) -> Story {
        let story = Story { expedition, events: Vec::new(), days, is_cut: false };
        InstructionSet::BASELINE.run(Replay { game: self, story, most_events })
    }
}

struct Replay<'a> {
    game: &'a Game,
    story: Story,
    most_events: usize,
}

impl Job for Replay<'_> {
    type Output = Story;

    fn run<S: Isa>(self) -> Story {
        let Replay { game, mut story, most_events } = self;
        let (mut batch, mut kept) = (Batch::<S>::new(&game.plan, 1, Seating::Fixed), 0);
        for day in 0..=game.days() {
            batch.log.journal = Some(Vec::new());
            match day {
                0 => batch.set_out(S::proof(), story.expedition, 1),
                _ => batch.next_day(S::proof()),
            }
            let mut events = batch.log.journal.take().unwrap_or_default();
            if kept > most_events && story.days.contains(&day) && !events.is_empty() {
                (story.days, story.is_cut) = (*story.days.start()..=day - 1, true);
            }
            if story.days.contains(&day) {
                kept += events.len();
            } else if !events.iter().any(|event| matches!(event, Event::Dies { .. })) {
                events.retain(is_milestone);
            }
            story.events.append(&mut events);
        }
        story
    }
}

fn is_milestone(event: &Event) -> bool {
    matches!(event, Event::DayBegins { .. } | Event::FightEnds { .. } | Event::Arrives | Event::DayEnds { .. })
}
