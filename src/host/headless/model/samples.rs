//! Documents for the tests of the model, text, renderers and formats.

use std::sync::Arc;

use image::{DynamicImage, Rgba, RgbaImage};
use kurbo::{Affine, Circle, Point, Rect, Shape};

use super::*;
use crate::host::headless::render::{self, RasterOptions, View};

pub const RED: Color = Color::Rgb([255.0, 0.0, 0.0]);
pub const BLUE: Color = Color::Rgb([0.0, 0.0, 255.0]);

/// 100 pt square, with its origin at the bottom-left.
pub fn blank() -> (Document, Id) {
    let doc = Document::new("Test", ColorSpace::Rgb, Rect::new(0.0, 0.0, 100.0, 100.0));
    let layer = doc.layers()[0];
    (doc, layer)
}

pub fn outline(shape: impl Shape) -> Outline {
    Outline::from_bez(shape.path_elements(0.01)).remove(0)
}

pub fn add(doc: &mut Document, container: Id, kind: Kind) -> Id {
    doc.insert(Node::new(kind), Place::Top(Some(container))).unwrap()
}

pub fn add_shape(doc: &mut Document, container: Id, shape: impl Shape, fill: Color) -> Id {
    add(doc, container, Kind::Path(Path::new(outline(shape), Style::fill_only(fill))))
}

pub fn path_mut(doc: &mut Document, id: Id) -> &mut Path {
    doc.node_mut(id).unwrap().path_mut().unwrap()
}

/// An empty clipped group; add its art with `Place::Bottom`, or above the mask.
pub fn add_clip(doc: &mut Document, container: Id, mask: impl Shape) -> Id {
    let group = add(doc, container, Kind::Group { clipped: true });
    let mask = add_shape(doc, group, mask, Color::None);
    path_mut(doc, mask).clipping = true;
    group
}

pub fn point_text(anchor: (f64, f64), contents: &str) -> Text {
    let mut text = Text::point(anchor.into(), CharStyle::default());
    text.set_contents(contents);
    text
}

pub fn area_text(frame: impl Shape, contents: &str) -> Text {
    let mut text = Text::area(outline(frame), CharStyle::default());
    text.set_contents(contents);
    text
}

/// Red, green, blue and see-through quarters, from the top-left in reading order.
pub fn quarters(side: u32) -> Image {
    let colors = [[255, 0, 0, 255], [0, 255, 0, 255], [0, 0, 255, 255], [0; 4]];
    let pixels = RgbaImage::from_fn(side, side, |x, y| Rgba(colors[(2 * x / side + 2 * (2 * y / side)) as usize]));
    Image::new(Arc::new(render::encode_png(&DynamicImage::ImageRgba8(pixels)).unwrap())).unwrap()
}

pub fn whole(doc: &Document) -> View {
    View { area: doc.active_artboard_rect(), non_printing: false }
}

pub fn options(scale: f64) -> RasterOptions {
    RasterOptions { scale: (scale, scale), antialias: true, matte: Some([255; 3]) }
}

/// The active artboard on white, a pixel to the point.
pub fn picture(doc: &Document) -> RgbaImage {
    image::load_from_memory(&render::png(doc, &whole(doc), &options(1.0)).unwrap()).unwrap().into_rgba8()
}

/// The share of pixels that differ by more than antialiasing would explain.
pub fn difference(a: &RgbaImage, b: &RgbaImage) -> f64 {
    assert_eq!(a.dimensions(), b.dimensions());
    let differs = |(a, b): &(&Rgba<u8>, &Rgba<u8>)| a.0.iter().zip(b.0).any(|(a, b)| a.abs_diff(b) > 48);
    a.pixels().zip(b.pixels()).filter(differs).count() as f64 / f64::from(a.width() * a.height())
}

#[track_caller]
pub fn assert_near(actual: Rect, expected: [f64; 4]) {
    let sides = [actual.x0, actual.y0, actual.x1, actual.y1];
    assert!(sides.iter().zip(expected).all(|(a, b)| (a - b).abs() < 0.02), "{sides:?} is not {expected:?}");
}

/// 400 x 300, with one of everything that can be drawn.
pub fn sampler(space: ColorSpace) -> Document {
    let mut doc = Document::new("Sampler", space, Rect::new(0.0, -300.0, 400.0, 0.0));
    let layer = doc.layers()[0];
    let cell = |column: f64| Rect::from_origin_size((10.0 + 65.0 * column, -70.0), (55.0, 60.0));
    let (red, blue) = (doc.adopt(RED), doc.adopt(BLUE));
    let orange = Color::Cmyk([0.0, 60.0, 100.0, 0.0]);
    let spot = doc.add_spot(Spot { name: "Signal Orange".to_owned(), color: orange, kind: SpotKind::Spot });
    let tint = |tint| Color::Spot { spot, tint };

    let ramps = [
        (GradientKind::Linear, red, blue),
        (GradientKind::Radial, Color::Gray(0.0), tint(100.0)),
        (GradientKind::Linear, tint(10.0), tint(100.0)),
    ];
    for ((kind, from, to), column) in ramps.into_iter().zip([0.0, 1.0, 2.0]) {
        let stops =
            vec![GradientStop { mid_point: 30.0, ..GradientStop::new(0.0, from) }, GradientStop::new(100.0, to)];
        let gradient = doc.add_gradient(Gradient { name: format!("Ramp {column}"), kind, stops });
        add_shape(&mut doc, layer, cell(column), Color::Gradient { gradient, matrix: kind.across(cell(column), 30.0) });
    }
    let dashed = add_shape(&mut doc, layer, cell(3.0), tint(40.0));
    let style = &mut path_mut(&mut doc, dashed).style;
    (style.stroked, style.stroke, style.stroke_width) = (true, Color::Gray(80.0), 4.0);
    (style.dashes, style.cap, style.join) = (vec![9.0], Cap::Round, Join::Bevel);
    let node = doc.node_mut(dashed).unwrap();
    (node.name, node.note, node.locked) = ("Dashed <1>".to_owned(), "A note".to_owned(), true);
    node.tags.push(Tag { name: "role".to_owned(), value: "frame".to_owned() });

    let ring = [27.0, 14.0].map(|radius| outline(Circle::new(cell(4.0).center(), radius))).to_vec();
    let like = Path { evenodd: true, ..Path::new(Outline::default(), Style::fill_only(blue)) };
    doc.insert_shape(ring, &like, Place::Top(Some(layer))).unwrap();
    let clipped = add_clip(&mut doc, layer, Circle::new(cell(5.0).center(), 27.0));
    let matrix = Affine::new([3.5, 0.0, 0.0, -3.75, 335.0, -10.0]);
    add(&mut doc, clipped, Kind::Raster(Raster { image: quarters(16), matrix }));

    let sublayer = doc.insert(Node::layer("Transparency"), Place::Top(Some(layer))).unwrap();
    add_shape(&mut doc, sublayer, Rect::new(10.0, -120.0, 190.0, -100.0), tint(100.0));
    let faded = add(&mut doc, sublayer, Kind::Group { clipped: false });
    doc.node_mut(faded).unwrap().opacity = 50.0;
    add_shape(&mut doc, faded, Circle::new((45.0, -110.0), 25.0), red);
    add_shape(&mut doc, faded, Circle::new((70.0, -110.0), 25.0), blue);
    let cyan = doc.adopt(Color::Cmyk([100.0, 0.0, 0.0, 0.0]));
    let multiplied = add_shape(&mut doc, sublayer, Circle::new((145.0, -110.0), 25.0), cyan);
    doc.node_mut(multiplied).unwrap().blend = BlendMode::Multiply;

    let mut title = point_text((205.0, -115.0), "AVATAR <&> office");
    title.edit_style(0..6, |style| {
        (style.font, style.size, style.fill) = ("DejaVuSerif-Bold".into(), 22.0, tint(100.0))
    });
    title.edit_style(7..10, |style| (style.baseline_shift, style.tracking) = (5.0, 200.0));
    title.edit_style(11..17, |style| (style.underline, style.horizontal_scale) = (true, 130.0));
    let mut turned = point_text((0.0, 0.0), "Turned\rtwo lines");
    turned.edit_paragraphs(0..16, |paragraph| paragraph.justification = Justification::Center);
    turned.transform(Affine::translate((355.0, -225.0)) * Affine::rotate(1.0) * Affine::scale(1.5));
    let prose = "Pack my box with five dozen liquor jugs, then sphinx of black quartz, judge my vow.\rA new paragraph.";
    let mut justified = area_text(Rect::new(10.0, -290.0, 160.0, -155.0), prose);
    justified.edit_paragraphs(0..1, |paragraph| paragraph.justification = Justification::FullLastLeft);
    let disc = Circle::new(Point::new(240.0, -220.0), 65.0);
    add_shape(&mut doc, layer, disc, Color::Gray(10.0));
    for mut text in [title, turned, justified, area_text(disc, prose)] {
        text.map_colors(&|color| color.in_space(space));
        add(&mut doc, layer, Kind::Text(text));
    }
    doc
}
