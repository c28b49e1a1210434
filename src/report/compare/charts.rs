//! A comparison in pictures.

use itertools::Itertools;

use super::{SURVIVAL, headlines};
use crate::metrics::{Metric, Unit};
use crate::report::{Along, Axis, Bar, Chart, Guide, Ink, Measure, Panel, Plot, Series};
use crate::study::Verdict;
use crate::study::compare::{Change, Comparison, Variant};
use crate::study::run::Outcome;

/// Curves that are drawn whether they moved or not. The designer's own and the most moved others follow.
const USUAL_CURVES: [&str; 2] = [SURVIVAL, "power"];
const MOST_CURVES: usize = 6;

/// Rows of a forest, shared among its variants.
const FOREST_ROWS: usize = 24;

pub fn all(comparison: &Comparison) -> Vec<Chart> {
    let curved = curved_metrics(comparison);
    vec![forest(&comparison.variants), overlaid(comparison, &curved), differences(&comparison.variants, &curved)]
}

/// A panel for each unit, since points of survival and rations cannot share an axis. Survival's comes first.
fn forest(variants: &[Variant]) -> Chart {
    let ranked = variants.iter().flat_map(|variant| headlines(variant).enumerate());
    let ranked = ranked.sorted_by_key(|&(rank, change)| (change.verdict, rank));
    let survival = variants.iter().filter_map(|variant| variant.get(SURVIVAL));
    let metrics = survival.chain(ranked.map(|(_, change)| change)).map(|change| &change.metric);
    let metrics: Vec<_> =
        metrics.unique_by(|metric| &metric.name).take((FOREST_ROWS / variants.len()).max(1)).collect();

    let units = metrics.iter().map(|metric| metric.unit).unique_by(|&unit| unit as u8);
    let panels = units.map(|unit| {
        let of_unit = metrics.iter().filter(|metric| metric.unit == unit);
        let rows = of_unit.cartesian_product(variants.iter().enumerate()).filter_map(|(metric, (place, variant))| {
            let Change { estimate, verdict, .. } = variant.get(&metric.name)?;
            let star = if metric.of_survivors { "*" } else { "" };
            let number = if variants.len() > 1 { format!(" [{}]", place + 1) } else { String::new() };
            let ink = if *verdict == Verdict::Clear { Ink::Nth(place) } else { Ink::Faint };
            Some(Bar::new(format!("{}{star}{number}", metric.name), ink, *estimate))
        });
        Panel::new("", Plot::Forest { axis: Axis::new("Change", Measure::Change(unit)), rows: rows.collect() })
    });
    let (title, key) = match variants {
        [variant] => (format!("What {} changes", variant.name), String::new()),
        _ => {
            let numbered = variants.iter().zip(1..).map(|(variant, number)| format!(" [{number}] {}", variant.name));
            ("What each variant changes".into(), numbered.collect())
        }
    };
    let caption = format!("Variant minus base, with 95% intervals. Gray is noise, and * counts survivors only.{key}");
    Chart { name: "forest", title, caption, panels: panels.collect() }
}

fn curved_metrics(Comparison { base, variants }: &Comparison) -> Vec<&Metric> {
    let usual = USUAL_CURVES.into_iter().filter_map(|name| base.get(name));
    let own = base.metrics.iter().filter(|measured| measured.metric.is_custom);
    let moved = variants.iter().flat_map(headlines).filter_map(|change| base.get(&change.metric.name));
    let drawable = usual.chain(own).chain(moved).filter(|measured| measured.curve.iter().any(Option::is_some));
    drawable.map(|measured| &measured.metric).unique_by(|metric| &metric.name).take(MOST_CURVES).collect()
}

fn overlaid(Comparison { base, variants }: &Comparison, metrics: &[&Metric]) -> Chart {
    let panels = metrics.iter().map(|metric| {
        let curve = |side: &Outcome| side.get(&metric.name).map_or(Vec::new(), |measured| measured.curve.clone());
        let theirs =
            variants.iter().enumerate().map(|(at, it)| Series::new(&it.name, Ink::Nth(at), curve(&it.outcome)));
        let series = [Series::new("Base", Ink::Black, curve(base))].into_iter().chain(theirs).collect();
        by_day(
            metric,
            Axis::new(if metric.unit == Unit::Share { "Share" } else { "Mean" }, Measure::Level(metric.unit)),
            series,
            Vec::new(),
        )
    });
    let caption = "At the end of each day. Bands are 95% intervals.".into();
    Chart { name: "curves", title: "Base and variants, day by day".into(), caption, panels: panels.collect() }
}

fn differences(variants: &[Variant], metrics: &[&Metric]) -> Chart {
    let panels = metrics.iter().map(|metric| {
        let curve = |variant: &Variant| variant.get(&metric.name).map_or(Vec::new(), |change| change.curve.clone());
        let series = variants.iter().enumerate().map(|(at, it)| Series::new(&it.name, Ink::Nth(at), curve(it)));
        let base = Guide { label: String::new(), at: 0.0 };
        by_day(metric, Axis::new("Change", Measure::Change(metric.unit)), series.collect(), vec![base])
    });
    let caption = "Variant minus base at the end of each day, on the same dice. Bands are 95% intervals.".into();
    Chart { name: "differences", title: "When the differences arise".into(), caption, panels: panels.collect() }
}

fn by_day(metric: &Metric, y: Axis, series: Vec<Series>, guides: Vec<Guide>) -> Panel {
    let title = format!("{}{}", metric.name, if metric.of_survivors { ", among survivors" } else { "" });
    Panel::new(title, Plot::Lines { x: Along::Days, y, series, guides })
}
