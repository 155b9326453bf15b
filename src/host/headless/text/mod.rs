//! Type: fonts, shaping, line breaking and outlines.

mod compose;
pub mod fonts;
mod outline;
mod shape;
#[cfg(test)]
mod tests;

use std::ops::Range;
use std::sync::Arc;

use kurbo::{Point, Rect};

pub use outline::create_outline;

use super::model::{CharStyle, Text};
use fonts::Font;

/// Text as set, in text space.
#[derive(Debug, Default)]
pub struct Layout {
    /// Only the lines that fit.
    pub lines: Vec<Line>,
    pub overset: bool,
    /// Around the lines, from the fonts' ascent to their descent.
    pub bounds: Rect,
    pub runs: Vec<GlyphRun>,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Line {
    /// With its trailing spaces, without the return or soft break that ends it.
    pub range: Range<usize>,
    /// Where its baseline starts.
    pub origin: Point,
    pub width: f64,
}

/// Glyphs of one style on one line.
#[derive(Debug)]
pub struct GlyphRun {
    pub font: &'static Font,
    pub style: CharStyle,
    /// Baseline shift included.
    pub origin: Point,
    pub width: f64,
    /// What justification added to each space.
    pub word_spacing: f64,
    /// The characters as drawn.
    pub text: String,
    pub glyphs: Vec<Glyph>,
}

#[derive(Debug)]
pub struct Glyph {
    pub id: u16,
    /// Points from the run's origin.
    pub position: Point,
    /// The bytes of the run's text that it stands for.
    pub text: Range<usize>,
}

pub fn layout(text: &Text) -> &Layout {
    text.layout_cache().get_or_init(|| Arc::new(compose::compose(text)))
}

/// Each character that is drawn as a box, after the name of the font that lacks it.
pub fn missing_glyphs(text: &Text) -> Vec<(&'static str, char)> {
    // Shaping has the last word, but the font's character map clears nearly all text without it.
    let is_mapped = text.runs().all(|(range, run)| {
        let face = &fonts::load(&run.style.font).face;
        text.slice(range).chars().all(|character| character.is_control() || face.glyph_index(character).is_some())
    });
    let mut missing = Vec::new();
    for run in if is_mapped { &[][..] } else { layout(text).runs.as_slice() } {
        let font: &'static Font = run.font;
        let characters =
            run.glyphs.iter().filter(|glyph| glyph.id == 0).flat_map(|glyph| run.text[glyph.text.clone()].chars());
        missing.extend(characters.map(|character| (&*font.info.name, character)));
    }
    missing
}
