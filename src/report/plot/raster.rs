//! SVG to PNG, with the built-in font and no other.

use resvg::tiny_skia::{Color, Pixmap, Transform};
use resvg::usvg::{Font, FontData, FontKey, FontResolver, Options, Resolvers, Tree};

use super::canvas::{PIXELS, UNITS, WIDTH};
use super::text::font_file;
use crate::report::files::Cause;

/// A face's key is 1 if it is bold.
struct BuiltIn;

impl FontResolver for BuiltIn {
    fn select_font(&self, font: &Font) -> Option<FontKey> {
        Some(FontKey(u64::from(font.weight() > 400)))
    }

    fn select_fallback(&self, _: char, _: &Font, _: &[FontKey]) -> Option<FontKey> {
        None
    }

    fn load(&self, key: FontKey) -> Option<FontData> {
        Some(FontData::new(font_file(key.0 == 1), 0))
    }
}

/// The drawing from its top down to `height`.
pub fn png(svg: &str, height: f64) -> Result<Vec<u8>, Cause> {
    // It looks the same, and spares resvg a layer of its own for each band.
    let svg = svg.replace("<polygon opacity", "<polygon fill-opacity");
    let options = Options { style_sheet: Some("polyline { stroke-linejoin: round }".into()), ..Options::default() };
    let tree = Tree::from_str(&svg, &options, &Resolvers { font: &BuiltIn, ..Resolvers::default() })?;

    let (width, height) = ((WIDTH * PIXELS) as u32, (height * PIXELS).ceil() as u32);
    let mut pixels = Pixmap::new(width, height).ok_or("the picture is too large")?;
    pixels.fill(Color::WHITE);
    let zoom = (PIXELS / UNITS) as f32;
    resvg::render(&tree, Transform::from_scale(zoom, zoom), &mut pixels.as_mut());

    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, width, height);
    encoder.set_color(png::ColorType::Rgba);
    encoder.set_deflate_compression(png::DeflateCompression::Level(2));
    encoder.set_filter(png::Filter::Up);
    let mut writer = encoder.write_header()?;
    writer.write_image_data(pixels.data())?;
    writer.finish()?;
    Ok(bytes)
}
