use kurbo::{Circle, Rect};

use super::*;
use crate::host::headless::model::samples::*;
use crate::host::headless::model::{Bounds, Justification, Kind};

fn lines(text: &Text) -> Vec<String> {
    layout(text).lines.iter().map(|line| text.slice(line.range.clone())).collect()
}

fn width(contents: &str) -> f64 {
    layout(&point_text((0.0, 0.0), contents)).bounds.width()
}

#[test]
fn bundled_fonts_go_by_postscript_name() {
    assert_eq!(fonts::bundled().len(), 21);
    let bold = fonts::find("DejaVuSerif-BoldItalic").unwrap();
    assert_eq!((bold.family.as_str(), bold.style.as_str()), ("DejaVu Serif", "Bold Italic"));
    assert_eq!(fonts::find("DejaVu Sans"), None);
    assert_eq!(&*fonts::load("NoSuchFont").info.name, fonts::DEFAULT);
    assert!(fonts::all().starts_with(fonts::bundled()));
}

#[test]
fn widths_come_from_the_font_with_kerning_and_tracking() {
    // In DejaVu Sans an "a" is 1255 of 2048 units wide.
    assert!((width("a") - 12.0 * 1255.0 / 2048.0).abs() < 1e-9);
    assert!(width("AV") < width("A") + width("V") - 0.5);
    let mut tracked = point_text((0.0, 0.0), "aa");
    assert_eq!(layout(&tracked).bounds.width(), width("aa"));
    tracked.edit_style(0..2, |style| style.tracking = 500.0);
    assert!((layout(&tracked).bounds.width() - width("aa") - 12.0).abs() < 1e-9);
}

#[test]
fn point_text_hangs_from_its_anchor() {
    let (mut doc, layer) = blank();
    let mut text = point_text((100.0, 700.0), "");
    let empty = add(&mut doc, layer, Kind::Text(text.clone()));
    assert_near(doc.bounds(empty, Bounds::Geometric).unwrap(), [100.0, 697.17, 100.0, 711.14]);
    assert!(lines(&text).is_empty());

    text.set_contents("a\ra");
    text.edit_paragraphs(0..3, |paragraph| paragraph.justification = Justification::Right);
    let two = add(&mut doc, layer, Kind::Text(text));
    assert_near(doc.bounds(two, Bounds::Geometric).unwrap(), [100.0 - width("a"), 697.17 - 14.4, 100.0, 711.14]);
}

#[test]
fn lines_leave_out_breaks_and_count_utf16_units() {
    let text = point_text((0.0, 0.0), "ab\r\n\u{1F600}\u{3}cd\r\rx");
    let ranges: Vec<_> = layout(&text).lines.iter().map(|line| line.range.clone()).collect();
    assert_eq!(ranges, [0..2, 3..5, 6..8, 9..9, 10..11]);
}

#[test]
fn area_text_wraps_and_goes_overset() {
    let frame = |width: f64, height: f64| Rect::new(0.0, 0.0, width, height);
    let contents = "one two well-known";
    let roomy = area_text(frame(width("one two") + 1.0, 100.0), contents);
    assert_eq!(lines(&roomy), ["one two ", "well-", "known"]);
    assert!(!layout(&roomy).overset);

    let short = area_text(frame(width("one two") + 1.0, 30.0), contents);
    assert_eq!(lines(&short), ["one two ", "well-"]);
    assert!(layout(&short).overset);

    assert_eq!(lines(&area_text(frame(width("aaa") + 1.0, 100.0), "aaaaa")), ["aaa", "aa"]);
    for tiny in [frame(100.0, 5.0), frame(2.0, 1e9), frame(0.0, 100.0)] {
        let text = area_text(tiny, contents);
        assert!(lines(&text).is_empty() && layout(&text).overset);
    }
    assert!(!layout(&area_text(frame(100.0, 13.0), "fits\r")).overset);
}

#[test]
fn justified_lines_fill_the_frame_and_a_round_frame_holds_its_text() {
    let prose = "the quick brown fox jumps over the lazy dog and runs";
    let mut text = area_text(Rect::new(10.0, 0.0, 130.0, 100.0), prose);
    text.edit_paragraphs(0..1, |paragraph| paragraph.justification = Justification::FullLastRight);
    let (last, full) = layout(&text).lines.split_last().unwrap();
    assert!(full.len() >= 2 && full.iter().all(|line| line.origin.x == 10.0 && (line.width - 120.0).abs() < 1e-6));
    assert!(last.width < 119.0 && (last.origin.x + last.width - 130.0).abs() < 1e-6);

    let round = area_text(Circle::new((0.0, 0.0), 60.0), prose);
    assert_eq!(lines(&round).concat(), prose);
    let mut ends = layout(&round).lines.iter().flat_map(|line| [line.origin, line.origin + (line.width, 0.0)]);
    assert!(ends.all(|end| end.to_vec2().hypot() < 60.1));
}

#[test]
fn any_text_in_any_frame_is_accounted_for() {
    let mut random = fastrand::Rng::with_seed(11);
    let parts =
        ["a", "fi", " ", "\r", "\u{3}", "\t", "\u{1F600}", "e\u{301}", "\u{5D0}\u{5D1}", "\u{644}\u{627}", "漢", "-"];
    for _ in 0..200 {
        let contents: String = (0..random.usize(1..30)).map(|_| parts[random.usize(..parts.len())]).collect();
        let mut text = area_text(Rect::new(0.0, 0.0, random.f64() * 90.0, random.f64() * 200.0), &contents);
        let size = [0.0, 0.1, 9.0, 30.0][random.usize(..4)];
        text.edit_style(random.usize(..20)..random.usize(..40), |style| style.size = size);

        let mut shown = 0;
        for line in &layout(&text).lines {
            assert_eq!(line.range.start, shown, "{contents:?}");
            shown = line.range.end + usize::from(matches!(text.units().get(line.range.end), Some(0x0D | 0x03)));
        }
        assert_eq!(layout(&text).overset, shown < text.len(), "{contents:?}");
    }
}

#[test]
fn outlines_look_like_the_text() {
    let (mut doc, layer) = blank();
    let mut text = point_text((5.0, 40.0), "Bo g");
    text.edit_style(0..4, |style| (style.size, style.fill) = (36.0, RED));
    let frame = add(&mut doc, layer, Kind::Text(text));
    let before = picture(&doc);
    let group = create_outline(&mut doc, frame).unwrap();

    assert!(doc.node(frame).is_none());
    assert_eq!(doc.node(group).unwrap().children().len(), 3);
    assert!(before.pixels().filter(|pixel| pixel.0 == [255, 0, 0, 255]).count() > 200);
    assert!(difference(&before, &picture(&doc)) < 0.002);
}
