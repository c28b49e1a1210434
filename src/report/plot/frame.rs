//! Axes around a plot.

use itertools::Itertools;

use super::canvas::{Align, Canvas, Point, Rect};
use super::palette::{AXIS, GRID};
use super::scale::Scale;
use super::text::Face;

/// Kept under a plot for one line of ticks and the axis's label.
const FOOT: f64 = 44.0;
/// Kept above a plot for half of its top tick's label.
const HEADROOM: f64 = 10.0;

pub struct Frame {
    pub x: Scale,
    pub y: Scale,
    /// Where the figures go.
    pub area: Rect,
    /// Where the label under the x axis ends.
    pub end: f64,
}

impl Frame {
    /// Draws the axes and level grid lines, leaving at least `beside` free on the right.
    pub fn draw(canvas: &Canvas, room: Rect, x: Scale, y: Scale, beside: f64) -> Frame {
        let labels: Vec<_> = y.tick_labels().map(|label| Face::SMALL.fit(label, room.width() / 3.0)).collect();
        let overhang = x.tick_labels().last().map_or(0.0, |label| Face::SMALL.width(label).min(60.0) / 2.0);
        let area = Rect {
            left: room.left + Face::LABEL.leading() + 14.0 + Face::SMALL.widest(&labels),
            right: room.right - beside.max(overhang),
            top: room.top + HEADROOM,
            bottom: room.bottom - FOOT,
        };
        let stride = (y.ticks.len() as f64 * Face::SMALL.leading() / area.height()).ceil().max(1.0);
        for ((figure, _), label) in y.ticks.iter().zip(&labels).step_by(stride as usize) {
            let level = y.place(*figure, (area.bottom, area.top));
            canvas.rule((area.left, level), (area.right, level), if *figure == 0.0 { AXIS } else { GRID });
            canvas.text(label, Face::SMALL, (area.left - 7.0, level), Align::Right);
        }
        let label = Face::LABEL.fit(&y.label, room.height() - FOOT / 2.0);
        canvas.upright_text(&label, Face::LABEL, (room.left + Face::LABEL.leading() / 2.0, area.center().1));
        let end = x_axis(canvas, &x, area, room);
        Frame { x, y, area, end }
    }

    pub fn at(&self, x: f64, y: f64) -> Point {
        (self.x.place(x, (self.area.left, self.area.right)), self.y.place(y, (self.area.bottom, self.area.top)))
    }

    /// The width of so much of the x axis.
    pub fn width_of(&self, stretch: f64) -> f64 {
        self.area.width() * stretch / (self.x.high - self.x.low)
    }
}

/// Draws the axis under `area`, and returns where its label ends. Names wrap; ticks that would collide are thinned.
pub fn x_axis(canvas: &Canvas, scale: &Scale, area: Rect, room: Rect) -> f64 {
    let slot = area.width() / scale.ticks.len().max(1) as f64 - 6.0;
    let tick = |(figure, label): &(f64, String)| {
        let lines = Face::SMALL.wrap(label, slot.max(104.0), 4);
        (scale.place(*figure, (area.left, area.right)), Face::SMALL.widest(&lines) / 2.0 + 2.0, lines)
    };
    let every = |stride: usize| scale.ticks.iter().step_by(stride).map(tick);
    let are_clear = |&stride: &usize| every(stride).tuple_windows().all(|(a, b)| b.0 - a.0 >= a.1 + b.1);
    let mut depth = Face::SMALL.leading();
    canvas.rule((area.left, area.bottom), (area.right, area.bottom), AXIS);
    for (x, _, lines) in every((1..=scale.ticks.len()).find(are_clear).unwrap_or(1)) {
        let height = Face::SMALL.height(&lines);
        canvas.rule((x, area.bottom), (x, area.bottom + 4.0), AXIS);
        canvas.lines(&lines, Face::SMALL, (x, area.bottom + 6.0 + height / 2.0), Align::Center);
        depth = depth.max(height);
    }
    let middle = area.center().0;
    let lines = Face::LABEL.wrap(&scale.label, 2.0 * (room.right - middle).min(middle - room.left), 2);
    let (top, height) = (area.bottom + depth + 11.0, Face::LABEL.height(&lines));
    canvas.lines(&lines, Face::LABEL, (middle, top + height / 2.0), Align::Center);
    top + height
}
