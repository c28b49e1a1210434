//! The engine's entries. They use no threads and do no I/O.

use std::ops::Range;

use super::batch::{self, Seating};
use super::measure::Measured;
use super::tallies::{Detail, Paired, Shared, Tallies};
use crate::lanes::{InstructionSet, Isa, Job};
use crate::metrics::{self, Metric, Reader};
use crate::plan::Plan;
use crate::scenario::Scenario;
use crate::stats::Cross;

/// A scenario made ready to play.
pub struct Game {
    pub(super) plan: Plan,
    pub(super) readers: Vec<Reader>,
    pub(super) instruction_set: InstructionSet,
    /// No result depends on it.
    pub(super) batch_size: usize,
    metrics: Vec<Metric>,
}

pub(super) fn usual_instruction_set() -> InstructionSet {
    InstructionSet::chosen().unwrap_or_else(|_| InstructionSet::best())
}

impl Game {
    pub fn new(scenario: &Scenario) -> Game {
        let plan = Plan::new(scenario);
        let (metrics, readers) = metrics::declare(&plan).into_iter().unzip();
        Game { batch_size: batch::size(&plan), plan, metrics, readers, instruction_set: usual_instruction_set() }
    }

    /// In the order of a run's tallies.
    pub fn metrics(&self) -> &[Metric] {
        &self.metrics
    }

    pub fn days(&self) -> u16 {
        self.plan.dials.days
    }

    pub fn play(&self, expeditions: Range<u64>, detail: Detail) -> Tallies {
        let mut tallies = self.no_tallies(detail);
        self.instruction_set.run(PlayAlone { game: self, expeditions, detail, tallies: &mut tallies });
        tallies
    }

    /// Plays both games in step, each expedition on the same dice if their seeds are the same.
    pub fn play_paired(&self, variant: &Game, expeditions: Range<u64>, detail: Detail) -> Paired {
        let mut paired = self.no_pairs(variant, detail);
        self.instruction_set.run(PlayPaired { games: [self, variant], expeditions, detail, paired: &mut paired });
        paired
    }

    pub(super) fn no_tallies(&self, detail: Detail) -> Tallies {
        Tallies::empty(&self.metrics, self.days(), detail)
    }

    pub(super) fn no_pairs(&self, variant: &Game, detail: Detail) -> Paired {
        let mut paired =
            Paired { base: self.no_tallies(detail), variant: variant.no_tallies(detail), ..Paired::default() };
        for (base, metric) in self.metrics.iter().enumerate() {
            if let Some(variant) = variant.metrics.iter().position(|other| other.name == metric.name) {
                let points = paired.base.curves[base].len().min(paired.variant.curves[variant].len());
                paired.shared.push(Shared {
                    base,
                    variant,
                    end: Cross::default(),
                    curve: vec![Cross::default(); points],
                });
            }
        }
        paired
    }

    /// The first index and the length of each batch.
    pub(super) fn batches(&self, expeditions: Range<u64>) -> impl Iterator<Item = (u64, usize)> + use<> {
        let size = self.batch_size;
        expeditions.clone().step_by(size).map(move |first| (first, (expeditions.end - first).min(size as u64) as usize))
    }

    fn capacity(&self, expeditions: &Range<u64>) -> usize {
        self.batches(expeditions.clone()).next().map_or(0, |(_, len)| len)
    }
}

struct PlayAlone<'a> {
    game: &'a Game,
    expeditions: Range<u64>,
    detail: Detail,
    tallies: &'a mut Tallies,
}

impl Job for PlayAlone<'_> {
    type Output = ();

    fn run<S: Isa>(self) {
        let PlayAlone { game, expeditions, detail, tallies } = self;
        let mut side = Measured::<S>::new(game, game.capacity(&expeditions), detail, Seating::Free);
        for batch in game.batches(expeditions) {
            for day in 0..=game.days() {
                side.play_day(day, batch, tallies);
            }
        }
    }
}

struct PlayPaired<'a> {
    games: [&'a Game; 2],
    expeditions: Range<u64>,
    detail: Detail,
    paired: &'a mut Paired,
}

impl Job for PlayPaired<'_> {
    type Output = ();

    fn run<S: Isa>(self) {
        let PlayPaired { games, expeditions, detail, paired } = self;
        let [mut base, mut variant] =
            games.map(|game| Measured::<S>::new(game, games[0].capacity(&expeditions), detail, Seating::Fixed));
        for batch in games[0].batches(expeditions) {
            // The shorter game waits at its last day.
            for day in 0..=games[0].days().max(games[1].days()) {
                base.play_day(day, batch, &mut paired.base);
                variant.play_day(day, batch, &mut paired.variant);
                if base.batch.day == variant.batch.day {
                    base.tally_products(&mut variant, paired, false);
                }
            }
            base.tally_products(&mut variant, paired, true);
            base.tally_flips(S::proof(), &mut variant, paired);
        }
    }
}
