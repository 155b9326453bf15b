use fastrand::Rng;
use kurbo::{Affine, BezPath, ParamCurve, ParamCurveExtrema, ParamCurveNearest, Shape, Vec2};
use linesweeper::BinaryOp;

use super::Operation::{Intersect, Subtract, Unite, Xor};
use super::*;
use crate::geometry::{Anchor, Subpath, svg_path};

const OPERATIONS: [Operation; 4] = [Unite, Subtract, Intersect, Xor];

fn figure(data: &str) -> Figure {
    Figure { subpaths: svg_path::parse(data, Affine::IDENTITY).unwrap(), fill_rule: FillRule::NonZero }
}

/// Four anchors, as Illustrator draws one.
fn circle(x: f64, y: f64, radius: f64) -> Figure {
    moved(&figure("M-1 0A1 1 0 0 1 1 0A1 1 0 0 1-1 0Z"), Affine::translate((x, y)) * Affine::scale(radius))
}

fn moved(figure: &Figure, affine: Affine) -> Figure {
    let mut figure = figure.clone();
    figure.subpaths.iter_mut().for_each(|subpath| subpath.transform(affine));
    figure
}

fn apply(operation: Operation, subject: &Figure, clip: &Figure) -> Combined {
    combine(operation, std::slice::from_ref(subject), std::slice::from_ref(clip), DEFAULT_TOLERANCE).unwrap()
}

fn anchors(combined: &Combined) -> Vec<usize> {
    let mut counts: Vec<usize> = combined.figure.subpaths.iter().map(|subpath| subpath.points.len()).collect();
    counts.sort();
    counts
}

fn oracle(operation: Operation, subject: &Figure, clip: &Figure) -> BezPath {
    let sweep = |a: &BezPath, b: &BezPath, rule, operation| -> BezPath {
        let rule =
            if rule == FillRule::EvenOdd { linesweeper::FillRule::EvenOdd } else { linesweeper::FillRule::NonZero };
        let contours = linesweeper::binary_op_with_eps(a, b, rule, operation, 1e-5).unwrap();
        contours.into_contours().flat_map(|contour| contour.path).collect()
    };
    let [a, b] = [subject, clip].map(|one| sweep(&one.outline(), &BezPath::new(), one.fill_rule, BinaryOp::Union));
    let operation = match operation {
        Unite => BinaryOp::Union,
        Subtract => BinaryOp::Difference,
        Intersect => BinaryOp::Intersection,
        Xor => BinaryOp::Xor,
    };
    sweep(&a, &b, FillRule::NonZero, operation)
}

/// Points along an outline, with the unit normal there.
fn samples(outline: &BezPath, each: u32) -> Vec<(Point, Vec2)> {
    let steps = |segment: kurbo::PathSeg| {
        (0..each)
            .map(move |step| (f64::from(step) + 0.37) / f64::from(each))
            .map(move |t| (segment.eval(t), (segment.eval(t + 1e-4) - segment.eval(t)).normalize().turn_90()))
    };
    outline.segments().flat_map(steps).filter(|(_, normal)| normal.is_finite()).collect()
}

fn is_near(outline: &BezPath, point: Point, distance: f64) -> bool {
    outline.segments().any(|segment| {
        ParamCurveExtrema::bounding_box(&segment).inflate(distance, distance).contains(point)
            && segment.nearest(point, 1e-9).distance_sq <= distance * distance
    })
}

/// Two oracles. linesweeper gives the area, the number of anchors and an outline to probe along. Its crossings are now
/// and then a point off, so each probe is judged by the winding numbers of the sources themselves.
fn assert_agrees(operation: Operation, subject: &Figure, clip: &Figure, case: &str) {
    let result = apply(operation, subject, clip).figure;
    let (ours, expected) = (result.outline(), oracle(operation, subject, clip));
    let sources = [subject, clip].map(|one| (one.outline(), one.fill_rule));
    let is_filled = |probe: Point| {
        let [a, b] = sources.each_ref().map(|(outline, rule)| match rule {
            FillRule::NonZero => outline.winding(probe) != 0,
            FillRule::EvenOdd => outline.winding(probe) % 2 != 0,
        });
        match operation {
            Unite => a || b,
            Subtract => a && !b,
            Intersect => a && b,
            Xor => a != b,
        }
    };
    for (point, normal) in [samples(&ours, 4), samples(&expected, 4)].concat() {
        // The nudge keeps probes off the height of an anchor, where kurbo can miscount crossings.
        for probe in [-1.0, -0.03, 0.03, 1.0].map(|offset| point + normal * offset + Vec2::new(0.0, 1e-3)) {
            let on_edge = || sources.iter().any(|(outline, _)| is_near(outline, probe, DEFAULT_TOLERANCE));
            let agrees = ours.winding(probe).abs() == i32::from(is_filled(probe));
            assert!(agrees || on_edge(), "{case} {operation:?} at {probe:?}");
        }
    }
    let difference = (ours.area().abs() - expected.area().abs()).abs();
    assert!(difference < 0.2 * expected.perimeter(0.1) + 0.1, "{case} {operation:?}: areas differ by {difference}");
    let allowed = 2 * expected.segments().count() + 4;
    assert!(result.anchor_count() <= allowed, "{case} {operation:?}: {} anchors", result.anchor_count());
}

/// A smooth blob, or with `wild`, an outline that crosses itself.
fn random_figure(random: &mut Rng, wild: bool) -> Figure {
    let count = random.u32(3..7);
    let centre = Point::new(random.f64() * 100.0, random.f64() * 100.0);
    let points = (0..count).map(|index| {
        let turn = if wild { random.f64() } else { f64::from(index) / f64::from(count) };
        let outward = Vec2::from_angle(turn * std::f64::consts::TAU);
        let at = centre + outward * (40.0 + random.f64() * 60.0);
        let handle =
            outward.turn_90() * if random.u8(..4) == 0 { 0.0 } else { random.f64() * if wild { 200.0 } else { 40.0 } };
        Anchor { at, handle_in: at - handle, handle_out: at + handle }
    });
    let subpath = Subpath { points: points.collect(), closed: random.u8(..8) != 0 };
    Figure { subpaths: vec![subpath], fill_rule: if random.bool() { FillRule::EvenOdd } else { FillRule::NonZero } }
}

/// `BOOLEAN_ROUNDS` makes the property tests longer.
fn seeds() -> impl Iterator<Item = (u64, Rng)> {
    let rounds = std::env::var("BOOLEAN_ROUNDS").map_or(12, |rounds| rounds.parse().unwrap());
    (0..rounds).map(|seed| (seed, Rng::with_seed(seed)))
}

#[test]
fn a_circle_minus_a_circle_is_a_few_anchors_on_the_true_shape() {
    for (seed, mut random) in seeds() {
        let centre = Vec2::from_angle(random.f64() * 7.0) * (60.0 + random.f64() * 80.0);
        let radius = 50.0 + random.f64() * 50.0;
        let (subject, clip) = (circle(0.0, 0.0, 100.0), circle(centre.x, centre.y, radius));
        let crescent = apply(Subtract, &subject, &clip).figure;
        assert!(crescent.anchor_count() <= 10, "seed {seed}: {}", crescent.anchor_count());
        let (ours, expected) = (crescent.outline(), oracle(Subtract, &subject, &clip));
        for (from, to) in [(&ours, &expected), (&expected, &ours)] {
            assert!(samples(from, 16).iter().all(|(point, _)| is_near(to, *point, DEFAULT_TOLERANCE)), "seed {seed}");
        }
        for (point, _) in samples(&ours, 16) {
            let off = (point.to_vec2().hypot() - 100.0).abs().min(((point.to_vec2() - centre).hypot() - radius).abs());
            assert!(off < 0.05, "seed {seed}: {off}");
        }
    }
}

#[test]
fn random_curved_shapes_agree_with_the_oracle() {
    for (seed, mut random) in seeds() {
        let (subject, clip) = (random_figure(&mut random, seed % 2 == 1), random_figure(&mut random, seed % 3 == 2));
        for operation in OPERATIONS {
            assert_agrees(operation, &subject, &clip, &format!("seed {seed}"));
        }
    }
}

#[test]
fn tangent_identical_and_nested_shapes_agree_with_the_oracle() {
    for (seed, mut random) in seeds() {
        let blob = random_figure(&mut random, seed % 2 == 1);
        let centre = blob.outline().bounding_box().center();
        let (point, normal) = random.choice(samples(&blob.outline(), 3)).unwrap();
        let radius = 5.0 + random.f64() * 30.0;
        let touching = |side: f64| {
            let centre = point + normal * side * radius;
            moved(&circle(centre.x, centre.y, radius), Affine::rotate_about(normal.angle(), centre))
        };
        for (kind, clip) in [
            ("identical", blob.clone()),
            ("nested", moved(&blob, Affine::scale_about(0.3, centre))),
            ("tangent on the left", touching(1.0)),
            ("tangent on the right", touching(-1.0)),
        ] {
            assert_agrees(OPERATIONS[seed as usize / 2 % 4], &blob, &clip, &format!("seed {seed}, {kind}"));
        }
    }
}

#[test]
fn pieces_of_an_earlier_boolean_fit_together_without_slivers() {
    for (seed, mut random) in seeds() {
        let (a, b) = (circle(0.0, 0.0, 100.0), circle(60.0 + random.f64() * 60.0, random.f64() * 60.0, 70.0));
        let (crescent, lens) = (apply(Subtract, &a, &b), apply(Intersect, &a, &b).figure);
        assert_eq!(anchors(&apply(Unite, &crescent.figure, &b)), anchors(&apply(Unite, &a, &b)), "seed {seed}");
        assert_eq!(anchors(&apply(Subtract, &a, &lens)), anchors(&crescent), "seed {seed}");
        assert_eq!(anchors(&apply(Xor, &a, &lens)), anchors(&crescent), "seed {seed}");
        assert_eq!(anchors(&apply(Unite, &crescent.figure, &lens)).len(), 1, "seed {seed}");
        assert_eq!(apply(Intersect, &crescent.figure, &b).regions, 0, "seed {seed}");
    }
}

#[test]
fn untouched_anchors_keep_their_exact_place() {
    let disc = circle(0.123_456_7, 0.0, 50.0);
    let ring = apply(Subtract, &disc, &circle(0.0, 0.0, 20.0));
    assert_eq!((ring.regions, anchors(&ring)), (1, vec![4, 4]));
    let kept: Vec<Point> =
        ring.figure.subpaths.iter().flat_map(|subpath| &subpath.points).map(|anchor| anchor.at).collect();
    assert!(disc.subpaths[0].points.iter().all(|anchor| kept.contains(&anchor.at)));
    assert_eq!(anchors(&apply(Unite, &disc, &disc)), [4]);
    assert_eq!(apply(Xor, &disc, &disc).regions, 0);
}

#[test]
fn rectangles_give_corners_and_no_more() {
    let square = figure("M0 0h10v10h-10z");
    assert_eq!(anchors(&apply(Unite, &square, &figure("M10 0h10v10h-10z"))), [4]);
    assert_eq!(anchors(&apply(Unite, &square, &figure("M5 0v10h10v-10z"))), [4]);
    let corner = apply(Subtract, &square, &figure("M5 5h10v10h-10z"));
    assert_eq!((anchors(&corner), corner.figure.outline().area().abs()), (vec![6], 75.0));
    assert!(corner.figure.subpaths[0].points.iter().all(|anchor| *anchor == Anchor::corner(anchor.at)));
}

#[test]
fn each_figure_of_a_group_fills_by_its_own_rule() {
    let nested = figure("M0 0h10v10h-10z M2 2h6v6h-6z");
    let frame = Figure { fill_rule: FillRule::EvenOdd, ..moved(&nested, Affine::translate((20.0, 0.0))) };
    let reversed = figure("M0 0v5h5v-5z");
    let all = combine(Intersect, &[nested, frame, reversed], &[figure("M-9-9h99v99h-99z")], 1.0).unwrap();
    assert_eq!((all.regions, all.figure.outline().area().abs()), (2, 164.0));
}

#[test]
fn shapes_without_area_give_an_empty_result() {
    let dot = Subpath { points: vec![Anchor::corner(Point::ZERO)], closed: true };
    let nothing =
        Figure { subpaths: vec![dot, Subpath { points: vec![], closed: false }], fill_rule: FillRule::NonZero };
    assert_eq!(apply(Unite, &nothing, &nothing).regions, 0);
    assert_eq!(apply(Unite, &nothing, &figure("M0 0L9 9")).regions, 0);
}

#[test]
fn very_small_and_very_large_art_keeps_its_curves() {
    for scale in [0.002, 60.0] {
        let lens = apply(Intersect, &circle(0.0, 0.0, 100.0 * scale), &circle(120.0 * scale, 0.0, 100.0 * scale));
        assert_eq!(anchors(&lens), [4]);
    }
}
