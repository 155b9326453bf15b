use crate::support::*;

#[test]
fn paint_reaches_paths_text_and_the_contents_of_groups() {
    let mut server = Server::with_fixture();
    server.op("style_set_fill", &["a", "title", "badge"], json!({"r": 255, "g": 0, "b": 0}));
    assert!(["a", "title", "dot1", "dot2"].iter().all(|id| server.item(id)["fill"] == rgb(255, 0, 0)));
    server.op("style_remove_fill", &["b"], json!({}));
    server.op("style_set_stroke", &["b"], json!({"width": 5, "dash": ["1pc", 3], "cap": "square", "join": "round"}));
    server.op("element_modify", &["b"], json!({"blendMode": "colorDodge", "opacity": 40}));
    server.op("style_clone", &["c"], json!({"from": "b"}));
    server.op("style_remove_stroke", &["b"], json!({}));
    let read = "var p = doc.layers.getByName('Art').pathItems.getByName('box_c');
                [p.filled, p.strokeWidth, p.strokeDashes, p.strokeCap, p.strokeJoin, p.blendingMode, p.opacity]";
    let expected = json!([
        false,
        5,
        [12, 3],
        "StrokeCap.PROJECTINGENDCAP",
        "StrokeJoin.ROUNDENDJOIN",
        "BlendModes.COLORDODGE",
        40
    ]);
    assert_eq!(server.script(read), expected);
    assert_eq!(server.item("b")["stroke"], false);
}

#[test]
fn every_blend_mode_is_one_of_illustrators() {
    let mut server = Server::with_fixture();
    let shape = illustrator_mcp::ops::find("element_modify").unwrap().shape();
    for mode in shape.schema["properties"]["blendMode"]["enum"].as_array().unwrap().iter().rev() {
        server.op("element_modify", &["a"], json!({"blendMode": mode}));
        assert_eq!(mode, server.item("a")["blendMode"].as_str().unwrap_or("normal"));
    }
}

#[test]
fn a_gradient_runs_the_way_it_was_asked_whatever_the_last_one_did() {
    let mut server = Server::with_document();
    server.op("element_create", &[], json!({"type": "rect", "id": "r", "width": 400, "height": 100}));
    let stops = json!([{"r": 255, "g": 255, "b": 255, "pos": 100}, {"color": "#000", "pos": 0}]);
    for (mut params, samples) in [
        (json!({"angle": -90}), [(200, 10, 26), (10, 50, 128), (390, 90, 230)]),
        (json!({"angle": -90}), [(200, 10, 26), (10, 50, 128), (390, 90, 230)]),
        (json!({}), [(40, 10, 26), (200, 90, 128), (360, 50, 230)]),
        (
            json!({"angle": 180, "origin": {"x": 300, "y": 0}, "length": 100}),
            [(350, 10, 0), (250, 90, 128), (100, 50, 255)],
        ),
        (
            json!({"type": "radial", "origin": {"x": 50, "y": 50}, "length": 40}),
            [(50, 50, 0), (70, 50, 128), (200, 50, 255)],
        ),
    ] {
        params["stops"] = stops.clone();
        server.op("style_set_gradient", &["r"], params.clone());
        let picture = server.picture();
        for (x, y, level) in samples {
            assert!(picture[(x, y)][0].abs_diff(level) < 8, "{params} at {x}, {y}: {:?}", picture[(x, y)]);
        }
    }
    let three = json!([{"color": "#f00"}, {"color": "#0f0"}, {"color": "#00f"}]);
    server.op("style_set_gradient", &["r"], json!({"stops": three, "name": "Three"}));
    let picture = server.picture();
    assert!(picture[(1, 9)][0] > 245 && picture[(200, 9)][1] > 245 && picture[(398, 9)][2] > 245);
    server.op("element_create", &[], json!({"type": "rect", "y": 200, "fill": {"swatch": "Three"}}));
    server.op("element_create", &[], json!({"type": "rect", "x": 500, "y": 200, "id": "clone"}));
    server.op("style_set_gradient", &["r"], json!({"stops": three, "angle": -90}));
    server.op("style_clone", &["clone"], json!({"from": "r"}));
    let picture = server.picture();
    assert!([(1, 250), (550, 201)].iter().all(|at| picture[*at][0] > 240), "a gradient used again spans its new path");
    assert!([(98, 250), (550, 298)].iter().all(|at| picture[*at][2] > 240));
    server.op("text_create", &[], json!({"contents": "Words", "id": "t"}));
    server.batch(json!([step("style_set_fill", &["t"], json!({"fill": {"swatch": "Three"}}))])).expect_error("R004");
}

#[test]
fn swatches_of_each_kind_paint_with_their_tints() {
    let mut server = Server::with_fixture();
    for kind in ["process", "global", "spot"] {
        server.op("swatch_create", &[], json!({"name": kind, "kind": kind, "color": "#0000ff"}));
    }
    assert_eq!(server.op("swatch_create", &[], json!({"name": "global", "color": "#00f"}))["existed"], true);
    server.batch(json!([step("swatch_create", &[], json!({"name": "global", "color": "#f00"}))])).expect_error("V012");
    let listed = server.op("swatch_list", &[], json!({}));
    for kind in ["process", "global", "spot"] {
        assert!(
            listed["swatches"]
                .as_array()
                .unwrap()
                .contains(&json!({"name": kind, "kind": kind, "color": rgb(0, 0, 255)}))
        );
    }
    server.op("style_set_fill", &["a"], json!({"fill": {"swatch": "spot", "tint": 20}, "overprint": true}));
    assert_eq!(server.item("a")["fill"], json!({"swatch": "spot", "tint": 20}));
    assert_eq!(server.op("style_snapshot", &["a"], json!({}))["items"][0]["fillOverprint"], true);
    server
        .batch(json!([step("style_set_fill", &["a"], json!({"fill": {"swatch": "process", "tint": 20}}))]))
        .expect_error("V011");
}

#[test]
fn each_field_evaluator_gives_each_target_its_own_value() {
    let mut server = Server::with_fixture();
    let mut opacities = |field: Value| {
        server.op("style_set_opacity", &["a", "b", "c"], json!({"opacity": field}));
        ["a", "b", "c"].map(|id| server.item(id)["opacity"].as_f64().unwrap())
    };
    assert_eq!(opacities(json!({"$field": "index_ratio", "min": 10, "max": 30})), [10.0, 20.0, 30.0]);
    assert_eq!(opacities(json!({"$field": "position", "component": "x", "min": 0, "max": 80})), [10.0, 17.0, 43.0]);
    assert_eq!(opacities(json!({"$field": "lookup", "map": {"box_c": 7}, "default": 9})), [9.0, 9.0, 7.0]);
    let noise = |seed| json!({"$field": "noise", "seed": seed, "min": 20, "max": 60});
    let first = opacities(noise(1));
    assert!(first.iter().all(|value| (20.0..=60.0).contains(value)) && first[0] != first[1]);
    assert!(opacities(noise(2)) != first && opacities(noise(1)) == first);

    let fill = json!({"r": {"$field": "index_ratio", "min": 0, "max": 200}, "g": 0, "b": 0});
    server.op("style_set_fill", &["a", "b"], json!({"fill": fill}));
    assert_eq!(server.item("b")["fill"], rgb(200, 0, 0));
}
