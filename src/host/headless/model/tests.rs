use kurbo::{Affine, Circle, Rect};

use super::samples::*;
use super::*;

#[test]
fn sibling_order_matches_a_plain_list_under_random_edits() {
    let mut random = fastrand::Rng::with_seed(7);
    let (mut doc, layer) = blank();
    let mut expected = vec![add(&mut doc, layer, Kind::Compound)];
    for step in 0..1500 {
        // Crowding one spot uses up the room between ranks.
        let at = if step % 2 == 0 { 0 } else { random.usize(..expected.len()) };
        let (place, index) = match random.u8(..6) {
            0 => (Place::Top(Some(layer)), 0),
            1 => (Place::Bottom(Some(layer)), expected.len()),
            2 => (Place::Before(expected[at]), at),
            _ => (Place::After(expected[at]), at + 1),
        };
        if random.u8(..4) == 0 {
            let from = random.usize(..expected.len());
            let moved = expected.remove(from);
            doc.move_to(moved, place).unwrap();
            expected.insert(index - usize::from(from < index), moved);
        } else {
            expected.insert(index, doc.insert(Node::group(), place).unwrap());
        }
    }
    let pivot = expected[3];
    for _ in 0..500 {
        expected.insert(4, doc.insert(Node::group(), Place::After(pivot)).unwrap());
    }
    assert_eq!(doc.descendants(Some(layer)), expected);
    assert!(expected.iter().enumerate().all(|(index, &id)| doc.index_of(id) == Some(index)));
}

#[test]
fn edits_that_would_break_the_tree_are_refused() {
    let (mut doc, layer) = blank();
    let outer = add(&mut doc, layer, Kind::Group { clipped: false });
    let inner = add(&mut doc, outer, Kind::Group { clipped: false });
    let compound = add(&mut doc, layer, Kind::Compound);
    let before = doc.descendants(None);
    for (id, container) in [(outer, Some(inner)), (outer, Some(outer)), (outer, None), (inner, Some(compound))] {
        assert!(matches!(doc.move_to(id, Place::Top(container)), Err(Error::Structure(_))));
    }
    assert!(doc.insert(Node::layer("Inside a group"), Place::Before(inner)).is_err());
    assert_eq!(doc.descendants(None), before);

    let deepest = (3..MAX_DEPTH).fold(inner, |parent, _| add(&mut doc, parent, Kind::Group { clipped: false }));
    assert!(matches!(doc.insert(Node::group(), Place::Top(Some(deepest))), Err(Error::TooLarge(_))));
    let count = doc.node_count();
    assert!(doc.duplicate(outer, Place::Top(Some(inner))).is_err());
    assert_eq!(doc.node_count(), count);
}

#[test]
fn a_snapshot_is_untouched_by_edits_and_ids_are_never_reused() {
    let (mut doc, layer) = blank();
    let group = add(&mut doc, layer, Kind::Group { clipped: false });
    let shape = add_shape(&mut doc, group, Rect::new(0.0, 0.0, 10.0, 10.0), RED);
    let snapshot = doc.clone();
    let copy = doc.duplicate(group, Place::Top(Some(group))).unwrap();
    assert_eq!(doc.descendants(Some(copy)).len(), 1);
    doc.transform(group, Affine::translate((5.0, 0.0)), TransformOptions::default()).unwrap();
    doc.remove(group);
    assert_eq!(doc.node_count(), 1);

    doc.restore(&snapshot);
    assert_near(doc.bounds(shape, Bounds::Geometric).unwrap(), [0.0, 0.0, 10.0, 10.0]);
    assert!(doc.node(copy).is_none());
    assert!(add(&mut doc, layer, Kind::Compound) > copy);
}

#[test]
fn bounds_are_illustrators() {
    let (mut doc, layer) = blank();
    let stroked = add_shape(&mut doc, layer, Rect::new(10.0, 30.0, 60.0, 80.0), RED);
    path_mut(&mut doc, stroked).style = Style { stroke_width: 10.0, ..Style::default() };
    assert_near(doc.bounds(stroked, Bounds::Geometric).unwrap(), [10.0, 30.0, 60.0, 80.0]);
    assert_near(doc.bounds(stroked, Bounds::Visible).unwrap(), [5.0, 25.0, 65.0, 85.0]);

    let arch = kurbo::CubicBez::new((0.0, 0.0), (0.0, 40.0), (10.0, 40.0), (10.0, 0.0));
    let arch = add_shape(&mut doc, layer, arch, RED);
    assert_near(doc.bounds(arch, Bounds::Geometric).unwrap(), [0.0, 0.0, 10.0, 30.0]);
    assert_near(doc.bounds(arch, Bounds::Control).unwrap(), [0.0, 0.0, 10.0, 40.0]);

    let clipped = add_clip(&mut doc, layer, Rect::new(100.0, 400.0, 300.0, 600.0));
    let content = add_shape(&mut doc, clipped, Rect::new(50.0, 200.0, 550.0, 700.0), RED);
    doc.node_mut(content).unwrap().hidden = true;
    assert_near(doc.bounds(clipped, Bounds::Geometric).unwrap(), [50.0, 200.0, 550.0, 700.0]);
}

#[test]
fn a_circle_has_smooth_points_and_a_negative_area_counter_clockwise() {
    let circle = outline(Circle::new((0.0, 0.0), 10.0));
    assert!(circle.closed && circle.points.len() == 4);
    assert!(circle.points.iter().all(|point| point.point_type == PointType::Smooth));
    assert!((circle.area() + 314.16).abs() < 0.2);
}

#[test]
fn text_edits_agree_with_a_style_for_each_character() {
    let mut random = fastrand::Rng::with_seed(3);
    let mut text = point_text((0.0, 0.0), "start");
    let mut expected = vec![12.0; 5];
    for _ in 0..500 {
        let start = random.usize(..expected.len());
        let range = start..random.usize(start..=expected.len());
        if random.bool() {
            let size = f64::from(random.u8(1..4));
            text.edit_style(range.clone(), |style| style.size = size);
            expected[range].fill(size);
        } else {
            let size = expected[if range.is_empty() { start.saturating_sub(1) } else { start }];
            assert_eq!(text.replace(range.clone(), "a\u{1F600}\r\n"), 4);
            expected.splice(range, [size; 4]);
        }
        let sizes: Vec<f64> = text.runs().flat_map(|(range, run)| range.map(|_| run.style.size)).collect();
        assert_eq!(sizes, expected);
    }
}

#[test]
fn scaling_text_changes_its_size() {
    let mut text = point_text((10.0, 10.0), "a");
    text.transform(Affine::rotate(1.0) * Affine::scale_non_uniform(3.0, 2.0));
    let style = &text.run_at(0).style;
    assert!((style.size - 24.0).abs() < 1e-9 && (style.horizontal_scale - 150.0).abs() < 1e-9);
    assert!((text.matrix().determinant() - 1.0).abs() < 1e-9);
}

#[test]
fn colours_convert_and_survive_the_loss_of_their_spot() {
    assert_eq!(RED.in_space(ColorSpace::Cmyk), Color::Cmyk([0.0, 100.0, 100.0, 0.0]));
    assert_eq!(Color::BLACK.in_space(ColorSpace::Cmyk), Color::Cmyk([0.0, 0.0, 0.0, 100.0]));
    let teal = Color::Rgb([12.0, 140.0, 133.0]);
    assert_eq!(teal.in_space(ColorSpace::Cmyk).in_space(ColorSpace::Rgb), teal);

    let (mut doc, layer) = blank();
    let spot = doc.add_spot(Spot { name: "Ink".to_owned(), color: RED, kind: SpotKind::Spot });
    let shape = add_shape(&mut doc, layer, Rect::new(0.0, 0.0, 1.0, 1.0), Color::Spot { spot, tint: 20.0 });
    let (mut other, other_layer) = blank();
    other.add_swatch("Takes the spot's id", BLUE);
    let copy = other.copy_from(&doc, shape, Place::Top(Some(other_layer))).unwrap();
    doc.remove_swatch(spot);

    let pink = Color::Rgb([255.0, 204.0, 204.0]);
    assert_eq!(path_mut(&mut doc, shape).style.fill, pink);
    let copied = path_mut(&mut other, copy).style.fill;
    assert!(matches!(copied, Color::Spot { .. }) && other.process_color(copied) == pink);
}
