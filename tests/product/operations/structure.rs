use crate::support::*;

#[test]
fn grouping_and_stacking_keep_the_order_among_the_targets() {
    let mut server = Server::with_fixture();
    server.op("group_ungroup", &["badge"], json!({}));
    for (task, ids, order) in [
        ("zorder_front", ["dot1", "a"], "a dot1 title c b dot2"),
        ("zorder_back", ["dot1", "title"], "a c b dot2 dot1 title"),
        ("zorder_forward", ["a", "b"], "a b c dot2 dot1 title"),
        ("zorder_backward", ["a", "b"], "c a b dot2 dot1 title"),
        ("group_create", ["dot1", "a"], "c - a dot1 b dot2 title"),
    ] {
        server.op(task, &ids, json!({}));
        assert_eq!(server.order()[1..].join(" "), order, "{task}");
    }
}

#[test]
fn a_clipping_group_shows_and_measures_only_what_its_mask_lets_through() {
    let mut server = Server::with_fixture();
    let before = server.items();
    let mut params = json!({"mask": "b", "contents": ["a"], "id": "window", "duplicate_mask": false, "dryRun": true});
    server.op("clip_create", &[], params.clone());
    assert_eq!(server.items(), before);
    params["dryRun"] = false.into();
    server.op("clip_create", &[], params);
    let picture = server.picture();
    assert_eq!([picture[(50, 50)].0, picture[(150, 110)].0], [[255; 4], [229, 57, 53, 255]]);
    server.batch(json!([step("element_delete", &["b"], json!({}))])).expect_error("R004");
    server.op("element_modify", &["window"], json!({"x": 0, "y": 0, "width": 50}));
    assert_box(&server.item("window")["bounds"], [0.0, 0.0, 50.0, 100.0]);
}

#[test]
fn layers_are_made_ordered_locked_hidden_and_removed() {
    let mut server = Server::with_fixture();
    server.op("layer_create", &[], json!({"name": "Under", "below": "Art", "locked": true}));
    server.op("layer_reorder", &[], json!({"name": "Notes", "placement": "bottom"}));
    server.op("layer_visible", &[], json!({"name": "Notes", "visible": false}));
    server.op("layer_delete", &[], json!({"name": "Layer 1"}));
    server.op("layer_lock", &[], json!({"name": "Art", "locked": true}));
    let read = "var out = []; for (var i = 0; i < doc.layers.length; i++) out.push([doc.layers[i].name, doc.layers[i].locked, doc.layers[i].visible]); out";
    assert_eq!(server.script(read), json!([["Art", true, true], ["Under", true, true], ["Notes", false, false]]));
    server.batch(json!([step("layer_delete", &[], json!({"name": "Art"}))])).expect_error("R014");

    server.op("layer_lock", &[], json!({"name": "Under", "locked": false}));
    server.op("element_create", &[], json!({"type": "rect", "id": "new", "layer": "Under"}));
    assert_eq!(server.item("new")["layer"], "Under");
    assert_eq!(server.op("layer_list", &[], json!({}))["active"], "Art", "the locked active layer is given back");
}

#[test]
fn artboards_are_added_addressed_fitted_and_removed() {
    let mut server = Server::with_fixture();
    server.op("artboard_add", &[], json!({"name": "Card", "width": 200, "height": 100, "activate": false}));
    server.op("element_create", &[], json!({"type": "rect", "id": "on", "x": 10, "y": 20, "width": 30, "height": 40, "fill": "#000", "artboard": "Card"}));
    assert_box(&server.item("on")["bounds"], [1650.0, 20.0, 30.0, 40.0]);
    server.op("artboard_fit", &[], json!({"artboard": "Card", "margin": 5}));
    server.op("artboard_modify", &[], json!({"artboard": 0, "name": "Page", "height": 300}));
    server.op("artboard_activate", &[], json!({"artboard": "Card"}));
    server.op("artboard_remove", &[], json!({"artboard": "Spare"}));
    assert_box(&server.item("on")["bounds"], [5.0, 5.0, 30.0, 40.0]);
    let listed = server.op("artboard_list", &[], json!({}));
    assert_eq!(json!([listed["active"], listed["artboards"][0]["name"]]), json!([1, "Page"]));
    assert_box(&listed["artboards"][0]["bounds"], [-1645.0, -15.0, 800.0, 300.0]);

    let before = server.items().len();
    let reply = server
        .batch(json!([step("element_delete", &["a"], json!({})), step("artboard_add", &[], json!({"x": 90000}))]));
    assert_eq!(reply.expect_error("V011").execution(), "partial");
    assert_eq!(server.items().len(), before - 1, "a refused artboard takes nothing else back");
}

#[test]
fn copies_get_ids_of_their_own() {
    let mut server = Server::with_fixture();
    server.op("element_duplicate", &["badge"], json!({"id": "copy", "count": 2, "dy": 30}));
    assert_box(&server.item("copy_1")["bounds"], [700.0, 540.0, 50.0, 20.0]);
    server.op("element_delete", &["dot1"], json!({}));
    server.op("artboard_activate", &[], json!({"artboard": "Spare"}));
    server.op("element_duplicate", &["c"], json!({"id": "far", "toArtboard": "Spare", "layer": "Notes"}));
    let far = server.item("far");
    assert_box(&far["bounds"], [400.0, 220.0, 60.0, 40.0]);
    assert_eq!(json!([far["layer"], far["fill"]]), json!(["Notes", rgb(67, 160, 71)]));
}

#[test]
fn transforms_and_fitting_treat_the_targets_as_one() {
    let mut server = Server::with_fixture();
    for (task, ids, params, bounds) in [
        ("element_transform", &["a"][..], json!({"rotation": 90, "origin": [0, 0]}), [40.0, -160.0, 80.0, 120.0]),
        ("element_transform", &["a", "b"], json!({"flip": "horizontal"}), [100.0, 40.0, 120.0, 80.0]),
        (
            "element_transform",
            &["a", "b"],
            json!({"scale": 2, "origin": "topLeft", "dx": 1}),
            [41.0, 40.0, 240.0, 160.0],
        ),
        ("element_fit", &["a"], json!({"x": 0, "y": 0, "width": 60, "height": 100}), [0.0, 30.0, 60.0, 40.0]),
        ("element_fit", &["a"], json!({"fit": "cover", "align": "topLeft"}), [0.0, 0.0, 900.0, 600.0]),
        ("element_fit", &["a"], json!({"fit": "stretch", "margin": 10}), [10.0, 10.0, 780.0, 580.0]),
    ] {
        server.start_over();
        server.op(task, ids, params);
        assert_box(&server.item("a")["bounds"], bounds);
    }
    server.op("element_transform", &["b"], json!({"scale": 3}));
    server.op("element_transform", &["b"], json!({"scale": 3, "scaleStrokes": false}));
    assert_eq!(server.item("b")["strokeWidth"], 6.0);
}

#[test]
fn aligning_and_distributing_use_the_callers_frame() {
    let mut server = Server::with_fixture();
    for (task, params, corner) in [
        ("align_horizontal", json!({}), [200.0, 90.0]),
        ("align_horizontal", json!({"mode": "right", "reference": "artboard"}), [700.0, 90.0]),
        ("align_vertical", json!({"mode": "top", "coordinate": 15}), [120.0, 15.0]),
        ("align_vertical", json!({"key_id": "c"}), [120.0, 190.0]),
        ("distribute_horizontal", json!({}), [230.0, 90.0]),
        ("distribute_horizontal", json!({"mode": "center"}), [215.0, 90.0]),
        ("distribute_vertical", json!({"spacing": 10}), [120.0, 130.0]),
    ] {
        server.start_over();
        server.op(task, &["c", "a", "b"], params);
        assert_box(&server.item("b")["bounds"], [corner[0], corner[1], 100.0, 100.0]);
    }
}

#[test]
fn omitted_targets_are_the_selection_as_the_batch_began() {
    let mut server = Server::with_fixture();
    server.batch(json!([step("style_set_opacity", &[], json!({"opacity": 5}))])).expect_error("V002");
    server.op("element_select", &["a"], json!({}));
    server.op("element_select", &["b"], json!({"mode": "add"}));
    let (fade, group) =
        (step("style_set_opacity", &[], json!({"opacity": 5})), step("group_create", &["a", "c"], json!({})));
    server.operations(json!([group, fade]));
    assert_eq!(json!(["a", "b", "c"].map(|id| server.item(id)["opacity"].clone())), json!([5.0, 5.0, null]));
    server.operations(json!([step("element_select", &["title"], json!({})), fade]));
    assert_eq!(server.item("title")["opacity"], 5.0, "unless the batch itself selects");
    assert_eq!(server.op("element_select", &[], json!({"mode": "clear"}))["selected"], 0);
}

#[test]
fn a_sublayer_is_stacked_among_its_parents_items() {
    let mut server = Server::with_fixture();
    server.op("layer_create", &[], json!({"name": "Art/Inner"}));
    server.op("element_create", &[], json!({"type": "rect", "id": "inner"}));
    server.op("element_create", &[], json!({"type": "rect", "id": "top", "layer": "Art"}));
    assert_eq!(server.item("inner")["layer"], "Art/Inner");
    server.op("assert_z_order", &[], json!({"pairs": [["top", "inner"], ["inner", "title"]]}));

    let cover = step("element_create", &[], json!({"type": "rect", "width": 800, "height": 600, "fill": "#fff"}));
    let reply = server.call("execute_task", json!({"batch": {"operations": [cover]}}));
    let hidden = reply.structured()["diagnostics"]["guard_findings"][0]["hides"].to_string();
    assert!(hidden.contains("title") && !hidden.contains("top"), "{hidden}");
}
