//! The points of a sweep, all checked before any is played.

use indexmap::{IndexMap, IndexSet};
use itertools::Itertools;
use rayon::prelude::*;
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use crate::engine::{Detail, Game};
use crate::metrics::{Metric, Unit};
use crate::scenario::Scenario;
use crate::study::axis::{Axis, MOST_POINTS, Setting};
use crate::study::{StudyError, budget, dial_paths, find_metric};

/// A grid of more points keeps only the metrics that were asked for and [`HEADLINES`].
pub const MOST_FULL_POINTS: usize = 2_000;
const HEADLINES: [&str; 4] = ["survival", "wipe", "all_survive", "days_survived"];

const MOST_EXPEDITIONS: u64 = 1_000_000_000_000;
const MOST_WARNINGS: usize = 10;

/// Points checked at once, which bounds the memory that checking takes.
const CHECKED_TOGETHER: usize = 256;

#[derive(Clone, Debug, Default)]
pub struct Request {
    pub axes: Vec<Axis>,
    /// The metrics to tell of and to draw; survival if there are none.
    pub metrics: Vec<String>,
    /// For each point. By default, an even share of about a minute.
    pub runs: Option<u64>,
}

/// Every combination of the axes' settings, numbered with the last axis turning fastest.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Grid {
    pub axes: Vec<Axis>,
    pub runs: u64,
    /// The metrics that are kept: those that any point has.
    pub columns: Vec<Column>,
    /// The columns to tell of and to draw.
    pub watched: Vec<usize>,
    /// The column of each of the scenario's targets, in their order.
    pub targets: Vec<usize>,
    /// A hash of everything that the figures depend on.
    pub fingerprint: String,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Column {
    pub name: String,
    pub unit: Unit,
    pub of_survivors: bool,
}

/// What a close look at the points finds.
#[derive(Default)]
struct Survey {
    metrics: IndexMap<String, Metric>,
    warnings: IndexSet<String>,
    hash: Sha256,
}

impl Grid {
    /// The grid and the warnings of its points, or the fault of the first point that cannot be played.
    pub fn check(base: &Scenario, request: &Request) -> Result<(Grid, Vec<String>), StudyError> {
        let axes = dial_paths::fitted(base, &request.axes, 10)?;
        let points = axes.iter().fold(1, |points: usize, axis| points.saturating_mul(axis.settings.len()));
        if points > MOST_POINTS {
            let sizes = axes.iter().map(|axis| axis.settings.len()).join(" × ");
            return Err(StudyError::Refused(format!("a grid of {sizes} is past the limit of 100,000 points")));
        }
        let runs = request.runs.unwrap_or_else(|| budget::runs_for_each(base, points));
        if runs.saturating_mul(points as u64) > MOST_EXPEDITIONS {
            return Err(StudyError::Refused(format!(
                "{runs} runs at each of {points} points is past the limit of 10^12"
            )));
        }

        let (columns, watched, targets, fingerprint) = Default::default();
        let mut grid = Grid { axes, runs, columns, watched, targets, fingerprint };
        let Survey { metrics, warnings, mut hash } = grid.survey(base)?;
        grid.choose_columns(base, &metrics.into_values().collect_vec(), &request.metrics)?;

        // A few expeditions tell apart builds that share a version number but not their rules.
        let game = Game::new(base);
        hash.update(game.digest(&game.play(0..32, Detail::FULL)));
        hash.update(serde_json::json!([env!("CARGO_PKG_VERSION"), grid.axes, grid.runs, grid.columns]).to_string());
        grid.fingerprint = super::short_hex(hash);
        Ok((grid, warnings.into_iter().take(MOST_WARNINGS).collect()))
    }

    pub fn size(&self) -> usize {
        self.axes.iter().map(|axis| axis.settings.len()).product()
    }

    /// Which of an axis's settings a point has.
    pub fn place(&self, point: usize, axis: usize) -> usize {
        let faster: usize = self.axes[axis + 1..].iter().map(|axis| axis.settings.len()).product();
        point / faster % self.axes[axis].settings.len()
    }

    pub fn settings(&self, point: usize) -> impl Iterator<Item = (&Axis, &Setting)> {
        self.axes.iter().enumerate().map(move |(at, axis)| (axis, &axis.settings[self.place(point, at)]))
    }

    pub(super) fn scenario(&self, base: &Scenario, point: usize) -> Result<Scenario, StudyError> {
        Ok(base.with(self.settings(point).map(|(axis, setting)| axis.assignment(setting)))?)
    }

    /// Checks every point, and looks closely at all of a small grid or an even sample of a large one.
    fn survey(&self, base: &Scenario) -> Result<Survey, StudyError> {
        let (size, mut survey) = (self.size(), Survey::default());
        let look = |point: usize| {
            let scenario = self.scenario(base, point)?;
            let is_sampled = point.is_multiple_of(size.div_ceil(MOST_FULL_POINTS)) || point == size - 1;
            Ok(is_sampled.then(|| (Game::new(&scenario).metrics().to_vec(), scenario.warnings(), scenario.to_toml())))
        };
        for first in (0..size).step_by(CHECKED_TOGETHER) {
            let points = first..size.min(first + CHECKED_TOGETHER);
            for looked in points.into_par_iter().map(look).collect::<Vec<Result<_, StudyError>>>() {
                let Some((metrics, warnings, text)) = looked? else { continue };
                survey.metrics.extend(metrics.into_iter().map(|metric| (metric.name.clone(), metric)));
                survey.warnings.extend(warnings.iter().map(ToString::to_string));
                survey.hash.update(text);
            }
        }
        Ok(survey)
    }

    fn choose_columns(&mut self, base: &Scenario, metrics: &[Metric], asked: &[String]) -> Result<(), StudyError> {
        let find = |name: &String| find_metric(metrics, name);
        let mut watched: Vec<usize> = asked.iter().map(find).try_collect()?;
        if watched.is_empty() || watched.iter().any(|&at| metrics[at].of_survivors) {
            watched.push(find_metric(metrics, "survival")?);
        }
        let targets: Vec<usize> = base.targets.keys().map(find).try_collect()?;

        let is_wanted =
            |at: &usize| watched.contains(at) || targets.contains(at) || HEADLINES.contains(&&*metrics[*at].name);
        let kept = (0..metrics.len()).filter(|at| self.size() <= MOST_FULL_POINTS || is_wanted(at)).collect_vec();
        let column = |at: &usize| kept.partition_point(|kept| kept < at);
        self.watched = watched.iter().unique().map(column).collect();
        self.targets = targets.iter().map(column).collect();
        let kept = kept.iter().map(|&at| &metrics[at]);
        self.columns =
            kept.map(|it| Column { name: it.name.clone(), unit: it.unit, of_survivors: it.of_survivors }).collect();
        Ok(())
    }
}
