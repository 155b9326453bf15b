//! illustrator_path_boolean and illustrator_path_import_svg.

use kurbo::{CubicBez, ParamCurve, Point};

use crate::support::*;

const RED: [u8; 4] = [229, 57, 53, 255];
const WHITE: [u8; 4] = [255; 4];

fn circle(id: &str, x: u32, y: u32, radius: u32) -> Value {
    step(
        "element_create",
        &[],
        json!({"type": "ellipse", "id": id, "x": x - radius, "y": y - radius, "width": 2 * radius, "height": 2 * radius, "fill": "#e53935"}),
    )
}

#[test]
fn a_circle_minus_a_circle_stays_a_few_curves_on_the_true_shape() {
    let mut server = Server::with_document();
    server.operations(json!([circle("moon", 200, 200, 100), circle("shadow", 270, 170, 90)]));
    let data = server.ok("path_boolean", json!({"operation": "subtract", "subject": "moon", "clip": ["shadow"]}));
    let nodes: Vec<[(f64, f64); 3]> = serde_json::from_value(server.script(
        "var out = [], p = doc.layers[0].pathItems[0].pathPoints;
         for (var i = 0; i < p.length; i++) out.push([p[i].leftDirection, p[i].anchor, p[i].rightDirection]); out",
    ))
    .unwrap();
    assert!(nodes.len() <= 12 && data["anchorCount"] == nodes.len());
    for (from, to) in nodes.iter().zip(nodes.iter().cycle().skip(1)) {
        for step in 0..20 {
            let at = CubicBez::new(from[1], from[2], to[0], to[1]).eval(f64::from(step) / 20.0);
            let (moon, shadow) =
                (at.distance(Point::new(200.0, -200.0)) - 100.0, at.distance(Point::new(270.0, -170.0)) - 90.0);
            assert!(moon.max(-shadow).abs() < 0.05, "{at:?}");
        }
    }
    assert_eq!(server.order(), ["moon"]);
}

#[test]
fn each_boolean_paints_the_right_regions_in_the_subjects_style_and_place() {
    let mut server = Server::with_document();
    for (operation, painted) in [
        ("unite", [RED; 3]),
        ("subtract", [RED, WHITE, WHITE]),
        ("intersect", [WHITE, RED, WHITE]),
        ("xor", [RED, WHITE, RED]),
    ] {
        server.start_over();
        server.op("artboard_modify", &[], json!({"x": -10, "y": -10}));
        server.ok("path_boolean", json!({"operation": operation, "subject": "a", "clip": ["b"]}));
        let picture = server.picture();
        assert_eq!([(60, 60), (160, 120), (190, 170)].map(|at| picture[at].0), painted, "{operation}");
        assert_eq!(server.order()[..4], ["rule", "title", "c", "a"]);
        assert_eq!(server.item("a")["name"], "box_a");
    }
}

#[test]
fn holes_give_a_compound_path_and_groups_are_operands() {
    let mut server = Server::with_fixture();
    server.operations(json!([circle("disc", 725, 490, 60), step("element_modify", &["disc"], json!({"opacity": 50}))]));
    let arguments = json!({"operation": "subtract", "subject": "disc", "clip": "badge", "delete_originals": false, "id": "holed", "layer": "Notes"});
    let data = server.ok("path_boolean", arguments);
    assert_eq!(json!([data["typename"], data["subpathCount"], data["regionCount"]]), json!(["CompoundPathItem", 3, 1]));
    server.op("element_delete", &["disc", "badge"], json!({}));
    let picture = server.picture();
    assert_eq!([picture[(710, 490)].0, picture[(725, 450)].0], [WHITE, [242, 156, 154, 255]]);
    assert_eq!(server.item("holed")["layer"], "Notes");
    server.ok(
        "path_boolean",
        json!({"operation": "unite", "subject": "holed", "clip": ["c"], "style": "none", "name": "both"}),
    );
    assert_eq!((server.picture()[(710, 490)].0, &server.item("both")["stroke"]), (WHITE, &rgb(0, 0, 0)));
}

#[test]
fn a_boolean_that_cannot_be_done_changes_nothing() {
    let mut server = Server::with_fixture();
    server.user_script("named('disc_b').locked = true");
    let before = server.saved_model();
    let empty =
        server.call("path_boolean", json!({"operation": "intersect", "subject": "a", "clip": ["c"]})).expect_ok();
    assert!(empty.data()["empty"] == true && empty.warnings().contains("empty"));
    for (code, mut arguments) in [
        ("R014", json!({"clip": ["b"]})),
        ("R004", json!({"clip": ["title"]})),
        ("R006", json!({"clip": ["gone"]})),
        ("V014", json!({"clip": ["a"]})),
        ("V012", json!({"clip": ["c"], "id": "title"})),
        ("R005", json!({"clip": ["c"], "layer": "Gone"})),
        ("V019", json!({"clip": ["c"], "max_segments": 7})),
    ] {
        (arguments["operation"], arguments["subject"]) = (json!("unite"), json!("a"));
        assert_eq!(server.call("path_boolean", arguments).expect_error(code).execution(), "failed");
        assert_same_model(&server.saved_model(), &before, code);
    }
}

#[test]
fn subpaths_fill_as_in_a_browser() {
    let mut server = Server::with_document();
    let (same_way, other_way) = ("M0 0h30v30H0zM10 10h10v10H10", "M0 0h30v30H0zm10 10v10h10V10z");
    for (index, (d, rule, centre)) in
        [(same_way, "nonzero", RED), (same_way, "evenodd", WHITE), (other_way, "nonzero", WHITE)]
            .into_iter()
            .enumerate()
    {
        let x = 100 * index as u32;
        let data =
            server.ok("path_import_svg", json!({"d": d, "x": x, "scale": 2, "fill_rule": rule, "fill": "#e53935"}));
        assert_box(&data["bounds"], [x.into(), 0.0, 60.0, 60.0]);
        let picture = server.picture();
        assert_eq!([picture[(x + 5, 5)].0, picture[(x + 30, 30)].0], [RED, centre], "{d} {rule}");
    }
    server.ok(
        "path_import_svg",
        json!({"d": "M0 50a50 50 0 0 1 100 0", "y": 100, "id": "arc", "tag": "mine", "stroke": {"width": 3}}),
    );
    let arc = server.item("arc");
    assert_box(&arc["bounds"], [0.0, 100.0, 100.0, 50.0]);
    assert_eq!(
        json!([arc["fill"], arc["strokeWidth"], server.script("doc.layers[0].pathItems[0].note")]),
        json!([false, 3.0, "mine @mcp:id=arc"])
    );
}

#[test]
fn bad_path_data_is_refused_with_its_own_code() {
    let mut server = Server::with_document();
    for (code, d) in [
        ("SVG001", format!("M0 0{}", " ".repeat(50_000))),
        ("SVG002", format!("M0 0{}", "h1".repeat(5_001))),
        ("SVG003", "M0 0h1".repeat(101)),
        ("SVG005", format!("M0 0{}", "h1".repeat(25_000))),
        ("SVG004", "M0 0L100001 0".to_owned()),
    ] {
        server.call("path_import_svg", json!({"d": d})).expect_error(code);
    }
    let refused = server.call("path_import_svg", json!({"d": "M0 0L10 x"})).expect_error("SVG006");
    assert_eq!(refused.error()["details"]["offset"], 8);
    assert!(server.items().is_empty());
}
