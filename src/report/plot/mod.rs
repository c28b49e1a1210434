//! Charts as pictures. plotters draws an SVG from the top down, and resvg turns the part that was used into a PNG.

mod canvas;
mod curves;
mod frame;
mod heat;
mod histogram;
mod legend;
mod palette;
mod raster;
mod rows;
mod scale;
#[cfg(test)]
mod tests;
mod text;

use super::files::Cause;
use super::{Chart, Panel, Plot};
use canvas::{Align, Canvas, Rect, WIDTH};
use text::Face;

const MARGIN: f64 = 22.0;
const GUTTER: f64 = 22.0;
const MOST_PANELS: usize = 24;

pub(super) fn png(chart: &Chart) -> Result<Vec<u8>, Cause> {
    let (svg, height) = svg(chart);
    raster::png(&svg, height)
}

/// The drawing, and how much of its height is used.
fn svg(chart: &Chart) -> (String, f64) {
    let mut svg = String::new();
    let height = draw(&Canvas::new(&mut svg), chart);
    (svg, height)
}

fn draw(canvas: &Canvas, chart: &Chart) -> f64 {
    let width = WIDTH - 2.0 * MARGIN;
    let mut y = canvas.paragraph(&Face::TITLE.wrap(&chart.title, width, 2), Face::TITLE, MARGIN, MARGIN - 4.0);
    y = canvas.paragraph(&Face::CAPTION.wrap(&chart.caption, width, 3), Face::CAPTION, MARGIN, y + 2.0) + 10.0;

    let panels = &chart.panels[..chart.panels.len().min(MOST_PANELS)];
    let shares_legend = legend::is_shared(panels.iter().map(|panel| &panel.plot));
    if let Some(first) = panels.first().filter(|_| shares_legend) {
        y = legend::draw(canvas, &first.plot, (MARGIN, y), width);
    }
    // Rows need the whole width for their labels.
    let is_wide = panels.len() == 1 || panels.iter().any(|panel| rows::are_in(&panel.plot));
    let (across, width) = if is_wide { (1, width) } else { (2, (width - GUTTER) / 2.0) };
    let height = if panels.len() == 1 { 330.0 } else { 250.0 };
    for abreast in panels.chunks(across) {
        let placed = || abreast.iter().zip([MARGIN, MARGIN + width + GUTTER]);
        let top = placed().map(|(panel, left)| head(canvas, panel, (left, y), width, !shares_legend)).fold(y, f64::max);
        let room = |left| Rect { left, right: left + width, top, bottom: top + height };
        y = placed().map(|(panel, left)| plot(canvas, &panel.plot, room(left))).fold(top, f64::max) + 14.0;
    }
    canvas.left_out(chart.panels.len() - panels.len(), "panel", MARGIN, y) + 4.0
}

/// Draws a panel's title and legend, and returns where they end.
fn head(canvas: &Canvas, panel: &Panel, (left, top): (f64, f64), width: f64, with_legend: bool) -> f64 {
    let mut y = top;
    if !panel.title.is_empty() {
        y = canvas.paragraph(&Face::HEADING.wrap(&panel.title, width, 2), Face::HEADING, left, y + 2.0) + 3.0;
    }
    if with_legend { legend::draw(canvas, &panel.plot, (left, y), width) } else { y }
}

/// Returns where the plot ends, which for rows depends on how many there are.
fn plot(canvas: &Canvas, plot: &Plot, room: Rect) -> f64 {
    match plot {
        Plot::Lines { x, y, series, guides } => curves::lines(canvas, room, x, y, series, guides),
        Plot::Stack { x, y, series } => curves::stack(canvas, room, x, y, series),
        Plot::Bars { axis, rows } => rows::bars(canvas, room, axis, rows, rows::Mark::Bar),
        Plot::Forest { axis, rows } => rows::bars(canvas, room, axis, rows, rows::Mark::Dot),
        Plot::Tornado { axis, rows } => rows::tornado(canvas, room, axis, rows),
        Plot::Heat { x, y, shade, cells } => heat::map(canvas, room, x, y, shade, cells),
        Plot::Histogram { x, y, bars, guides } => histogram::draw(canvas, room, x, y, bars, guides),
    }
}

/// Says so across a plot that has no figure to show.
fn nothing_to_show(canvas: &Canvas, area: Rect) {
    canvas.text("Nothing to show", Face::CAPTION, area.center(), Align::Center);
}
