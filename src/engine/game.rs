//! A scenario made ready to play. Its ways of playing use no threads and do no I/O.

use super::luggage::Luggages;
use super::tallies::{Detail, Tallies};
use crate::lanes::{InstructionSet, Packing, WIDTH};
use crate::metrics::{self, Gauges, Metric};
use crate::plan::Plan;
use crate::scenario::Scenario;

pub struct Game {
    pub(super) plan: Plan,
    pub(super) gauges: Gauges,
    pub(super) luggages: Luggages,
    /// What moves when an expedition changes seats.
    pub(super) lasting: Packing,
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
        let (metrics, readers): (Vec<_>, Vec<_>) = metrics::declare(&plan).into_iter().unzip();
        Game {
            gauges: Gauges::new(&metrics, &readers),
            luggages: Luggages::new(&plan),
            lasting: plan.layout.lasting_columns().collect(),
            instruction_set: usual_instruction_set(),
            batch_size: batch_size(&plan),
            plan,
            metrics,
        }
    }

    /// The same game on another instruction set, which changes no result.
    pub fn on(self, instruction_set: InstructionSet) -> Game {
        Game { instruction_set, ..self }
    }

    /// In the order of a run's tallies.
    pub fn metrics(&self) -> &[Metric] {
        &self.metrics
    }

    pub fn days(&self) -> u16 {
        self.plan.dials.days
    }

    /// A vector has room for its own fights, if that costs little.
    pub(super) fn vector_bytes(&self) -> usize {
        let own = self.plan.layout.bytes();
        self.plan.arena_bytes().min(own + own / 4)
    }

    pub fn no_tallies(&self, detail: Detail) -> Tallies {
        Tallies::empty(&self.metrics, self.days(), self.mileposts().len(), detail)
    }
}

/// More expeditions fill the fights' vectors better, and fewer stay in the cache.
fn batch_size(plan: &Plan) -> usize {
    const CACHE_BYTES: usize = 2560 << 10;
    let vectors = (CACHE_BYTES / plan.layout.bytes()).clamp(4, 64);
    // With a multiple of the days, each day's power probes fill their vectors.
    let days = usize::from(plan.dials.days);
    (if days > vectors { vectors } else { vectors - vectors % days }) * WIDTH
}
