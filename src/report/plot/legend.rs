//! A legend stands above its plot, so it never hides a figure.

use itertools::Itertools;

use super::canvas::{Align, Canvas, Pen, Point, Rect};
use super::text::Face;
use crate::report::{Ink, Plot, Series};

const MOST_KEYS: usize = 24;
const SWATCH: f64 = 18.0;
const ROW: f64 = 19.0;

struct Key<'a> {
    name: &'a str,
    ink: Ink,
    is_area: bool,
}

/// Whether one legend can serve all these plots.
pub fn is_shared<'a>(plots: impl Iterator<Item = &'a Plot>) -> bool {
    plots.map(|plot| keys(plot).iter().map(|key| (key.name, key.ink)).collect::<Vec<_>>()).all_equal()
}

fn keys(plot: &Plot) -> Vec<Key<'_>> {
    let (series, is_area): (&[Series], _) = match plot {
        Plot::Lines { series, .. } => (series, false),
        Plot::Stack { series, .. } => (series, true),
        _ => (&[], false),
    };
    let named = series.iter().filter(|series| !series.name.is_empty());
    named.map(|series| Key { name: &series.name, ink: series.ink, is_area }).collect()
}

/// Returns where the legend ends.
pub fn draw(canvas: &Canvas, plot: &Plot, (left, top): Point, room: f64) -> f64 {
    let keys = keys(plot);
    // The first key finds this row full, and opens its own.
    let (mut x, mut bottom) = (f64::INFINITY, top);
    for key in keys.iter().take(MOST_KEYS) {
        let share = if keys.len() > 6 { 310.0 } else { room };
        let name = Face::LABEL.fit(key.name, room.min(share) - SWATCH - 6.0);
        let width = SWATCH + 6.0 + Face::LABEL.width(&name);
        if x + width > left + room {
            (x, bottom) = (left, bottom + ROW);
        }
        let y = bottom - ROW / 2.0;
        if key.is_area {
            canvas.rect(Rect::around((x + SWATCH / 2.0, y), SWATCH, 12.0), key.ink.pen().color);
            canvas.rect(Rect::around((x + SWATCH / 2.0, y), SWATCH - 2.0, 10.0), key.ink.fill());
        } else {
            canvas.rule((x, y), (x + SWATCH, y), Pen { width: 3.0, ..key.ink.pen() });
        }
        canvas.text(&name, Face::LABEL, (x + SWATCH + 6.0, y), Align::Left);
        x += width + 18.0;
    }
    canvas.left_out(keys.len().saturating_sub(MOST_KEYS), "name", left, bottom)
        + if keys.is_empty() { 0.0 } else { 6.0 }
}
