//! Shapes and words on a sheet, measured in points from its top left corner.

use plotters::coord::Shift;
use plotters::element::{DashedPathElement, Drawable, PointCollection};
use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};

use super::text::Face;
use crate::report::figures::counted;

pub const WIDTH: f64 = 720.0;
/// The PNG's pixels for each point.
pub const PIXELS: f64 = 2.0;
/// The SVG's units for each point. plotters knows only whole coordinates, so curves are smooth only on a fine grid.
pub const UNITS: f64 = 16.0;
/// Taller than any chart.
const HEIGHT: f64 = 100_000.0;

pub type Point = (f64, f64);

#[derive(Clone, Copy, Debug)]
pub struct Rect {
    pub left: f64,
    pub right: f64,
    pub top: f64,
    pub bottom: f64,
}

#[derive(Clone, Copy)]
pub enum Align {
    Left,
    Center,
    Right,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pen {
    pub color: RGBColor,
    pub width: f64,
    /// The lengths of a dash and of the gap after it.
    pub dashes: Option<(f64, f64)>,
}

pub struct Canvas<'a> {
    sheet: DrawingArea<SVGBackend<'a>, Shift>,
}

impl Rect {
    pub fn around((x, y): Point, width: f64, height: f64) -> Rect {
        Rect { left: x - width / 2.0, right: x + width / 2.0, top: y - height / 2.0, bottom: y + height / 2.0 }
    }

    pub fn width(self) -> f64 {
        self.right - self.left
    }

    pub fn height(self) -> f64 {
        self.bottom - self.top
    }

    pub fn center(self) -> Point {
        (self.left.midpoint(self.right), self.top.midpoint(self.bottom))
    }
}

impl Pen {
    pub const fn solid(color: RGBColor, width: f64) -> Pen {
        Pen { color, width, dashes: None }
    }
}

impl<'a> Canvas<'a> {
    pub fn new(svg: &'a mut String) -> Canvas<'a> {
        Canvas { sheet: SVGBackend::with_string(svg, (length(WIDTH), length(HEIGHT))).into_drawing_area() }
    }

    pub fn line(&self, points: impl IntoIterator<Item = Point>, pen: Pen) {
        let points: Vec<_> = points.into_iter().map(place).collect();
        let style = pen.color.stroke_width(length(pen.width));
        match pen.dashes {
            None => self.add(&PathElement::new(points, style)),
            Some((dash, gap)) => self.add(&DashedPathElement::new(points, length(dash), length(gap), style)),
        }
    }

    /// A level or upright line, moved onto whole pixels so that it stays sharp.
    pub fn rule(&self, from: Point, to: Point, pen: Pen) {
        self.line([from, to].map(|(x, y)| (sharp(x), sharp(y))), pen);
    }

    pub fn polygon(&self, corners: impl IntoIterator<Item = Point>, color: impl Color) {
        self.add(&Polygon::new(corners.into_iter().map(place).collect::<Vec<_>>(), color.filled()));
    }

    /// Lies on whole pixels, so that neighbors meet without a seam.
    pub fn rect(&self, rect: Rect, color: RGBColor) {
        let corners = [(rect.left, rect.top), (rect.right, rect.bottom)].map(|(x, y)| place((sharp(x), sharp(y))));
        self.add(&Rectangle::new(corners, color.filled()));
    }

    pub fn dot(&self, center: Point, radius: f64, color: RGBColor) {
        self.add(&Circle::new(place(center), length(radius), color.filled()));
    }

    /// One line of text, whose middle is level with `at`.
    pub fn text(&self, text: &str, face: Face, at: Point, align: Align) {
        self.write(text, face.style(), at, align);
    }

    /// One line of text that reads upward, centered on `at`.
    pub fn upright_text(&self, text: &str, face: Face, at: Point) {
        self.write(text, face.style().transform(FontTransform::Rotate270), at, Align::Center);
    }

    /// Lines of text whose middle is level with `y`.
    pub fn lines(&self, lines: &[String], face: Face, (x, y): Point, align: Align) {
        for (index, line) in lines.iter().enumerate() {
            let down = index as f64 - (lines.len() - 1) as f64 / 2.0;
            self.text(line, face, (x, y + down * face.leading()), align);
        }
    }

    /// Lines of text from `top` down. Returns where they end.
    pub fn paragraph(&self, lines: &[String], face: Face, left: f64, top: f64) -> f64 {
        let height = face.height(lines);
        self.lines(lines, face, (left, top + height / 2.0), Align::Left);
        top + height
    }

    /// Owns up to what did not fit, if anything. Returns where the note ends.
    pub fn left_out(&self, count: usize, thing: &str, left: f64, top: f64) -> f64 {
        let note = (count > 0).then(|| format!("Not shown: {}", counted(count as u64, &format!("more {thing}"))));
        self.paragraph(note.as_slice(), Face::CAPTION, left, top)
    }

    fn write(&self, text: &str, style: TextStyle<'static>, at: Point, align: Align) {
        let side = match align {
            Align::Left => HPos::Left,
            Align::Center => HPos::Center,
            Align::Right => HPos::Right,
        };
        self.add(&Text::new(text.to_owned(), place(at), style.pos(Pos::new(side, VPos::Center))));
    }

    fn add<E>(&self, element: &E)
    where
        for<'e> &'e E: PointCollection<'e, (i32, i32)>,
        E: Drawable<SVGBackend<'a>>,
    {
        self.sheet.draw(element).expect("drawing into a string cannot fail");
    }
}

fn sharp(points: f64) -> f64 {
    (points * PIXELS).round() / PIXELS
}

fn length(points: f64) -> u32 {
    (points * UNITS).round() as u32
}

fn place((x, y): Point) -> (i32, i32) {
    ((x * UNITS).round() as i32, (y * UNITS).round() as i32)
}
