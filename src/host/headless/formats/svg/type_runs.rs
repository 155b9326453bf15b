//! SVG text as point text, placed where usvg laid its glyphs out.

use kurbo::{Affine, Point};
use resvg::usvg::layout::{PositionedGlyph, Span};
use resvg::usvg::{self, TextAnchor, TextFlow};

use super::paint::flat_color;
use super::{affine, scale_of, widen};
use crate::host::headless::model::{CharStyle, Color, Document, Justification, Text};
use crate::host::headless::text::{fonts, layout};

/// Characters that follow one another in one style.
struct Piece {
    contents: String,
    style: CharStyle,
    opacity: f32,
    /// From text space, at the first glyph, to the element's.
    place: Affine,
    /// It goes on where the piece before it ended.
    continues: bool,
    anchor: TextAnchor,
}

/// A frame, with its opacity, for each stretch that has a position of its own.
pub fn frames(doc: &Document, tree: &usvg::Tree, text: &usvg::Text, matrix: Affine) -> Vec<(Text, f32)> {
    let pieces = Reader { doc, tree, text, stroke_scale: scale_of(matrix) }.pieces();
    let stretches = pieces.chunk_by(|a, b| b.continues && a.opacity == b.opacity);
    stretches.map(|stretch| (frame(stretch, matrix), stretch[0].opacity)).collect()
}

fn frame(pieces: &[Piece], matrix: Affine) -> Text {
    let first = &pieces[0];
    let mut frame = Text::point(Point::ZERO, first.style.clone());
    for piece in pieces {
        let start = frame.len();
        let end = start + frame.replace(start..start, &piece.contents);
        let baseline_shift = (first.place.inverse() * piece.place * Point::ZERO).y;
        let baseline_shift = if baseline_shift.abs() > 1e-3 { baseline_shift } else { 0.0 };
        frame.edit_style(start..end, |style| *style = CharStyle { baseline_shift, ..piece.style.clone() });
    }
    let (justification, share) = match first.anchor {
        TextAnchor::Start => (Justification::Left, 0.0),
        TextAnchor::Middle => (Justification::Center, 0.5),
        TextAnchor::End => (Justification::Right, 1.0),
    };
    let to_anchor = Affine::translate((layout(&frame).bounds.width() * share, 0.0));
    frame.edit_paragraphs(0..frame.len(), |paragraph| paragraph.justification = justification);
    frame.transform(matrix * first.place * to_anchor);
    frame
}

struct Reader<'a> {
    doc: &'a Document,
    tree: &'a usvg::Tree,
    text: &'a usvg::Text,
    stroke_scale: f64,
}

impl Reader<'_> {
    fn pieces(&self) -> Vec<Piece> {
        let text = self.text;
        let written: usize = text.chunks().iter().map(|chunk| chunk.spans().len()).sum();
        let on_a_line = text.chunks().iter().all(|chunk| matches!(chunk.text_flow(), TextFlow::Linear));
        if written != text.layouted().len() || !on_a_line || text.writing_mode() != usvg::WritingMode::LeftToRight {
            return text.layouted().iter().flat_map(|laid| self.glyph_by_glyph(laid)).collect();
        }

        let is_set = |list: &[f32], index: usize| list.get(index).is_some_and(|&value| value != 0.0);
        let mut laid_out = text.layouted().iter();
        let (mut pieces, mut character) = (Vec::new(), 0);
        for chunk in text.chunks() {
            let mut continues = false;
            for (span, laid) in chunk.spans().iter().zip(&mut laid_out) {
                let contents = chunk.text().get(span.start()..span.end()).unwrap_or_default();
                let characters = character..character + contents.chars().count();
                character = characters.end;
                let is_moved = |index| is_set(text.dx(), index) || is_set(text.dy(), index);
                let is_scattered = characters.clone().any(|index| is_set(text.rotate(), index))
                    || characters.clone().skip(1).any(is_moved)
                    || span.text_length().is_some()
                    || span.word_spacing() != 0.0;
                let first = laid.positioned_glyphs.first().filter(|_| laid.visible && !is_scattered);
                let Some(mut piece) = first.map(|glyph| self.piece(laid, glyph, contents)) else {
                    pieces.extend(self.glyph_by_glyph(laid));
                    continues = false;
                    continue;
                };
                piece.style.tracking = 1000.0 * widen(span.letter_spacing()) / piece.style.size;
                (piece.continues, piece.anchor) = (continues && !is_set(text.dx(), characters.start), chunk.anchor());
                pieces.push(piece);
                continues = true;
            }
        }
        pieces
    }

    /// For text on a path, or with each character placed by hand.
    fn glyph_by_glyph(&self, laid: &Span) -> Vec<Piece> {
        let glyphs = laid.positioned_glyphs.iter().filter(|glyph| laid.visible && !glyph.text.trim().is_empty());
        glyphs.map(|glyph| self.piece(laid, glyph, &glyph.text)).collect()
    }

    fn piece(&self, laid: &Span, glyph: &PositionedGlyph, contents: &str) -> Piece {
        let font =
            fonts::load(self.tree.fontdb().face(glyph.font).map_or(fonts::DEFAULT, |face| &face.post_script_name));
        let (fill, stroke) = (laid.fill.as_ref(), laid.stroke.as_ref());
        let style = CharStyle {
            font: font.info.name.clone(),
            size: widen(laid.font_size.get()),
            fill: fill.map_or(Color::None, |fill| flat_color(self.doc, fill.paint())),
            stroke: stroke.map_or(Color::None, |stroke| flat_color(self.doc, stroke.paint())),
            stroke_width: stroke.map_or(1.0, |stroke| widen(stroke.width().get()) * self.stroke_scale),
            underline: laid.underline.is_some(),
            strike_through: laid.line_through.is_some(),
            ..CharStyle::default()
        };
        // Rounding takes out the noise of usvg's single precision, which would show as a type size of 9.9999998.
        let place = affine(glyph.outline_transform()) * Affine::scale(1.0 / (font.em(1) * style.size));
        let [a, b, c, d, x, y] = place.as_coeffs();
        let [a, b, c, d] = [a, b, c, d].map(|value| (value * 1e6).round() / 1e6);
        let opacity = fill.map(usvg::Fill::opacity).or(stroke.map(usvg::Stroke::opacity));
        Piece {
            contents: contents.to_owned(),
            style,
            opacity: opacity.map_or(1.0, |opacity| opacity.get()),
            place: Affine::new([a, b, c, d, x, y]),
            continues: false,
            anchor: TextAnchor::Start,
        }
    }
}
