use crate::support::*;

/// Each point of the top path as anchor, in and out, with y down.
fn nodes(server: &mut Server) -> Value {
    server.script(
        "var out = [], points = doc.activeLayer.pathItems[0].pathPoints;
         function xy(p) { return [Math.round(p[0] * 100) / 100, Math.round(-p[1] * 100) / 100]; }
         for (var i = 0; i < points.length; i++) out.push([xy(points[i].anchor), xy(points[i].leftDirection), xy(points[i].rightDirection)]);
         out",
    )
}

#[test]
fn every_type_of_element_lands_where_it_was_put() {
    let mut server = Server::with_document();
    let cases = [
        (json!({"type": "rect", "x": "1in", "y": 20, "width": 30, "height": "12pt"}), [72.0, 20.0, 30.0, 12.0]),
        (json!({"type": "roundedRect", "x": 5, "y": 6}), [5.0, 6.0, 100.0, 100.0]),
        (json!({"type": "ellipse", "x": 10, "y": 20, "width": 60, "height": 40}), [10.0, 20.0, 60.0, 40.0]),
        (json!({"type": "polygon", "x": 100, "y": 100}), [50.0, 56.699, 100.0, 86.603]),
        (json!({"type": "star", "x": 100, "y": 100, "numPoints": 4, "outerRadius": 40}), [60.0, 60.0, 80.0, 80.0]),
        (json!({"type": "line", "x": 10, "y": 20, "y2": 50}), [10.0, 20.0, 100.0, 30.0]),
        (json!({"type": "arrow", "x": 10, "y": 20, "x2": 10, "y2": 90, "headSize": 10}), [6.0, 20.0, 8.0, 70.0]),
        (json!({"type": "arc", "x": 100, "y": 100, "startAngle": 90, "endAngle": 270}), [50.0, 100.0, 100.0, 50.0]),
        (json!({"type": "wedge", "x": 100, "y": 100, "innerRadius": 20}), [100.0, 50.0, 50.0, 50.0]),
        (json!({"type": "rect", "width": 40, "height": 20, "rotation": 90}), [10.0, -10.0, 20.0, 40.0]),
        (json!({"type": "polyline", "points": [[5, 5], [25, 45], [15, 10]]}), [5.0, 5.0, 20.0, 40.0]),
        (json!({"type": "text", "text": "Hi", "x": 9, "y": 8, "width": 70, "height": 30}), [9.0, 8.0, 70.0, 30.0]),
    ];
    for (params, bounds) in cases {
        assert_box(&server.op("element_create", &[], params)["bounds"], bounds);
        assert_box(&server.items()[0]["bounds"], bounds);
    }
}

#[test]
fn smooth_handles_and_mirror_give_the_documented_curves() {
    let mut server = Server::with_document();
    let wave = [[0, 50], [50, 0], [100, 50], [150, 0], [200, 50]];
    server.op(
        "element_create",
        &[],
        json!({"type": "path", "points": wave, "smooth": true, "tension": 0.5, "fill": rgb(0, 150, 136)}),
    );
    assert_eq!(nodes(&mut server)[1], json!([[50, 0], [33.33, 0], [66.67, 0]]));
    assert_eq!(server.items()[0]["fill"], rgb(0, 150, 136));

    let peak = [[0, 50], [100, 0], [200, 50]];
    let handles = json!([null, {"angle": 0, "length": 30, "symmetric": true}, null]);
    let stroke = json!({"r": 0, "g": 100, "b": 200, "width": 3});
    server.op("element_create", &[], json!({"type": "path", "points": peak, "handles": handles, "stroke": stroke}));
    assert_eq!(nodes(&mut server)[1], json!([[100, 0], [70, 0], [130, 0]]));
    assert_eq!(server.items()[0]["strokeWidth"], 3.0);

    let handles = json!([{"angle": 90, "length": 10}, {"in": {"dx": -5, "dy": 1}, "out": {"dx": 7, "dy": 2}}, null]);
    server.op("element_create", &[], json!({"type": "path", "points": peak, "handles": handles}));
    let drawn = nodes(&mut server);
    assert_eq!(json!([drawn[0], drawn[1]]), json!([[[0, 50], [0, 50], [0, 60]], [[100, 0], [95, 1], [107, 2]]]));

    let half = [[0, 100], [30, 85], [80, 85], [120, 100]];
    server.op(
        "element_create",
        &[],
        json!({"type": "path", "points": half, "smooth": true, "mirror": "mirror_y_bottom"}),
    );
    let anchors: Vec<_> = nodes(&mut server).as_array().unwrap().iter().map(|node| node[0].clone()).collect();
    assert_eq!(json!(anchors), json!([[0, 100], [30, 85], [80, 85], [120, 100], [80, 115], [30, 115]]));
    for (mirror, bounds) in [
        ("mirror_y_top", [0.0, 85.0, 120.0, 130.0]),
        ("mirror_x_right", [0.0, 85.0, 300.0, 15.0]),
        ("mirror_x_left", [0.0, 85.0, 300.0, 15.0]),
    ] {
        let params = json!({"type": "path", "points": half, "mirror": mirror, "mirrorOrigin": 150});
        assert_box(&server.op("element_create", &[], params)["bounds"], bounds);
    }
}

#[test]
fn a_path_may_have_more_points_than_illustrator_takes_at_once() {
    let mut server = Server::with_document();
    let points: Vec<_> = (0..2500).map(|index| [index % 700, index / 5]).collect();
    server.op("element_create", &[], json!({"type": "polyline", "points": points}));
    assert_eq!(
        server.script("var p = doc.activeLayer.pathItems[0].pathPoints; [p.length, p[2499].anchor]"),
        json!([2500, [399, -499]])
    );
}

#[test]
fn new_art_owes_nothing_to_what_the_user_last_selected() {
    let mut server = Server::with_fixture();
    server.op("style_set_stroke", &["b"], json!({"dash": [4, 4], "cap": "round", "overprint": true, "width": 9}));
    server.op("element_select", &["b"], json!({}));
    server.op("element_create", &[], json!({"type": "star", "id": "new", "stroke": "#000"}));
    let style = &server.op("style_snapshot", &["new"], json!({}))["items"][0];
    let read = json!([style["fill"], style["dash"], style["cap"], style["strokeWidth"], style["strokeOverprint"]]);
    assert_eq!(read, json!([false, [], "butt", 1, null]));
    assert_eq!(server.script("doc.selection[0].name"), "disc_b");
}

#[test]
fn modify_replace_and_delete_change_only_their_targets() {
    let mut server = Server::with_fixture();
    server.op("element_modify", &["a"], json!({"x": 10, "width": 60, "scale": 2, "layer": "Notes", "name": "moved"}));
    let moved = server.item("a");
    assert_box(&moved["bounds"], [-20.0, 0.0, 120.0, 160.0]);
    assert_eq!(json!([moved["layer"], moved["name"]]), json!(["Notes", "moved"]));

    server.op("element_replace", &["b"], json!({"type": "rect", "id": "b", "width": 10, "height": 10}));
    assert_box(&server.item("b")["bounds"], [120.0, 90.0, 10.0, 10.0]);
    let reply = server.batch(json!([step("element_delete", &["badge"], json!({}))])).expect_ok();
    assert_eq!(reply.structured()["effects"]["deleted"], json!(["badge", "dot2", "dot1"]));
    assert_eq!(server.order(), ["a", "rule", "title", "c", "b"]);
}

#[test]
fn a_create_that_fails_leaves_nothing_behind() {
    let mut server = Server::with_fixture();
    let before = server.items();
    for (code, task, params) in [
        ("R005", "element_create", json!({"type": "rect", "layer": "Nowhere"})),
        ("R006", "element_create", json!({"type": "rect", "fill": {"swatch": "Nothing"}})),
        ("V012", "element_create", json!({"type": "rect", "id": "a"})),
        ("R004", "element_create", json!({"type": "rect", "clipTo": "title"})),
        ("V023", "text_create", json!({"contents": "x", "width": 50, "fontName": "DejaVuSens"})),
        ("V023", "text_create", json!({"runs": [{"text": "x", "fontStyle": "Wobbly"}]})),
    ] {
        let reply = server.batch(json!([step(task, &[], params)])).expect_error(code);
        assert_eq!(reply.execution(), "failed");
        assert_eq!(server.items(), before, "{code}");
    }
}

#[test]
fn a_batch_of_shapes_reads_each_way_of_giving_a_place() {
    let mut server = Server::with_document();
    let items = json!([
        {"type": "rect", "x": 1, "y": 2, "id": "rect"},
        {"type": "ellipse", "cx": 50, "cy": 60, "rx": 20, "ry": 10, "id": "oval", "style": {"fill": "#f00"}},
        {"type": "star", "x": 100, "y": 100, "numPoints": 4, "r": 10, "id": "star", "stroke": {"width": 4}},
        {"type": "line", "points": [[0, 0], [30, 40]], "id": "line"},
    ]);
    let params = json!({"items": items, "defaultStyle": {"fill": "#00f", "stroke": "#0f0"}, "name": "part"});
    assert_box(&server.op("element_create_batch", &[], params)["bounds"], [0.0, 0.0, 120.0, 120.0]);
    assert_box(&server.item("rect")["bounds"], [1.0, 2.0, 50.0, 50.0]);
    assert_box(&server.item("oval")["bounds"], [30.0, 50.0, 40.0, 20.0]);
    let (oval, star) = (server.item("part_1"), server.item("star"));
    assert_eq!(
        json!([oval["fill"], star["stroke"], star["strokeWidth"]]),
        json!([rgb(255, 0, 0), rgb(0, 255, 0), 4.0])
    );
    assert_eq!(server.item("line")["fill"], false);

    let fade = json!({"$field": "position", "component": "y", "min": 0, "max": 60});
    let template =
        json!({"type": "rect", "w": 10, "h": {"$field": "index_ratio", "min": 10, "max": 50}, "opacity": fade});
    let array = json!({"count": 5, "cols": 3, "startX": 200, "startY": 100, "spacingX": 20, "spacingY": 175});
    server.op("element_create_batch", &[], json!({"template": template, "array": array, "name": "cell"}));
    assert_box(&server.item("cell_4")["bounds"], [220.0, 275.0, 10.0, 50.0]);
    assert_eq!(server.item("cell_4")["opacity"], 30.0);

    let instances = json!([{"x": 300, "y": 300, "scale": 200, "fill": "#fff"}]);
    server.op("element_create_batch", &[], json!({"template": {"type": "ellipse", "r": 10}, "instances": instances}));
    assert_box(&server.items()[0]["bounds"], [290.0, 290.0, 40.0, 40.0]);
}

#[test]
fn many_paths_take_their_styles_by_index_across_pages() {
    let mut server = Server::with_fixture();
    let paths: Vec<_> = (0..3).map(|index| json!({"points": [[index, 0], [index, 9]]})).collect();
    let palette = json!({"stroke": {"r": [0, 200], "g": [0, 0], "b": [100, 0]}, "width": [1, 3]});
    let params = json!({"geometry": {"paths": paths}, "styleScalars": [0, 0.5, 1], "palette": palette, "offset": 1, "limit": 1, "name": "p"});
    let data = server.op("element_create_multi", &[], params);
    assert_eq!(data["pagination"], json!({"offset": 1, "limit": 1, "total": 3, "hasMore": true}));
    let path = server.item("p_1");
    assert_eq!(json!([path["stroke"], path["strokeWidth"]]), json!([rgb(100, 0, 50), 2.0]));
    assert_box(
        &server.op("element_create_multi_by_ref", &[], json!({"irKey": "waves"}))["bounds"],
        [500.0, 380.0, 120.0, 70.0],
    );
}
