//! illustrator_execute_script: automatic ids, the bounds check, the watchdog and name collisions.

use crate::support::*;

/// One size for each way of telling new art from old.
const SIZES: [usize; 2] = [3, 400];

fn with_old_art(count: usize) -> Server {
    let mut server = Server::with_document();
    server.script(&format!(
        "for (var i = 0; i < {count}; i++) doc.layers[0].pathItems.rectangle(-i, i, 5, 5).name = 'old'"
    ));
    server
}

fn tagging(server: &mut Server, arguments: Value) -> Value {
    server.call("execute_script", arguments).expect_ok().structured()["diagnostics"]["auto_assign_ids"].clone()
}

fn tagged_names(server: &mut Server) -> Vec<String> {
    let items = server.items();
    let tagged = items.iter().filter(|item| item["id"].is_string());
    let mut names: Vec<_> = tagged.map(|item| item["name"].as_str().unwrap_or_default().to_owned()).collect();
    names.sort();
    names
}

#[test]
fn delta_tags_new_art_wherever_it_is_put_and_no_old_art_however_it_is_moved() {
    let script = "var layer = doc.layers[0], old = __mcp_snapshot(layer.pageItems);
        var back = layer.pathItems.rectangle(0, 0, 9, 9); back.name = 'back'; back.note = 'mine';
        back.zOrder(ZOrderMethod.SENDTOBACK);
        var group = layer.groupItems.add(); group.name = 'group';
        old[0].move(group, ElementPlacement.PLACEATEND);
        group.pathItems.ellipse(0, 0, 9, 9).name = 'inner';
        var compound = layer.compoundPathItems.add(); compound.name = 'compound';
        compound.pathItems.rectangle(0, 0, 9, 9);
        layer.pathItems.add().remove();
        old[1].zOrder(ZOrderMethod.BRINGTOFRONT); old[1].selected = true; old[2].remove();";
    for size in SIZES {
        let mut server = with_old_art(size);
        let report = tagging(&mut server, json!({"script": script}));
        assert_eq!(report["tagged"], 4, "{report}");
        assert_eq!(tagged_names(&mut server), ["back", "compound", "group", "inner"]);
        let first = &report["assigned"][0];
        assert_eq!(server.item(first["id"].as_str().unwrap())["type"], first["typename"]);
        assert!(server.script("doc.pageItems.getByName('back').note").as_str().unwrap().starts_with("mine @mcp:id="));
    }
}

#[test]
fn delta_leaves_art_from_between_calls_and_from_before_reopening() {
    for size in SIZES {
        let mut server = with_old_art(size);
        let draw =
            |name: &str| json!({"script": format!("rectXY(0, 0, 9, 9).name = '{name}'"), "includes": ["geometry"]});
        tagging(&mut server, draw("first"));
        server.script("doc.layers[0].pathItems.rectangle(0, 0, 9, 9).name = 'by hand'");
        tagging(&mut server, draw("second"));
        let path = server.path("kept.json");
        server.ok("document", json!({"action": "save", "file_path": path}));
        let reopen = "doc.close(SaveOptions.DONOTSAVECHANGES); app.open(new File(__PARAMS__.path)); 1";
        assert_eq!(tagging(&mut server, json!({"script": reopen, "params": {"path": path}}))["tagged"], 0);
        tagging(&mut server, draw("third"));
        assert_eq!(tagged_names(&mut server), ["first", "second", "third"]);
    }
}

#[test]
fn delta_does_not_take_a_relinked_image_for_new_art() {
    let mut server = Server::with_document();
    let params = json!({"path": server.path("dot.png")});
    image::RgbaImage::new(2, 2).save(server.path("dot.png")).unwrap();
    let place = "doc.layers[0].placedItems.add().file = new File(__PARAMS__.path); 1";
    server.ok("execute_script", json!({"script": place, "params": params, "auto_assign_ids": "off"}));
    let relink = "doc.layers[0].placedItems[0].file = new File(__PARAMS__.path); 1";
    assert_eq!(tagging(&mut server, json!({"script": relink, "params": params}))["tagged"], 0);
    assert_eq!(tagging(&mut server, json!({"script": place, "params": params}))["tagged"], 1);
}

#[test]
fn delta_costs_the_same_on_a_larger_document() {
    let accesses = [400, 4000].map(|size| {
        let script = json!({"script": "doc.activeLayer.pathItems.rectangle(0, 0, 5, 5); 1"});
        let reply = with_old_art(size).call("execute_script", script).expect_ok();
        assert_eq!(reply.structured()["diagnostics"]["auto_assign_ids"]["tagged"], 1);
        reply.structured()["diagnostics"]["host"]["domAccesses"].as_u64().unwrap()
    });
    assert_eq!(accesses[0], accesses[1]);
}

#[test]
fn a_script_that_only_reads_leaves_no_trace() {
    for size in SIZES {
        let mut server = with_old_art(size);
        server.ok("document", json!({"action": "save", "file_path": server.path("clean.json")}));
        tagging(&mut server, json!({"script": "getContext().width", "includes": ["geometry"]}));
        assert_eq!(server.script("doc.saved"), true);
        tagging(&mut server, json!({"script": "app.undo()"}));
        assert_eq!(server.items().len(), 0);
    }
}

#[test]
fn a_copied_id_is_reported_as_ambiguous() {
    for size in SIZES {
        let mut server = with_old_art(size);
        server.script("doc.layers[0].pageItems[0].note = '@mcp:id=one'");
        let reply =
            server.call("execute_script", json!({"script": "doc.layers[0].pageItems[0].duplicate().name = 'copy'"}));
        let expected = json!([{"id": "one", "handle": server.script("doc.pageItems.getByName('copy')")["handle"]}]);
        assert_eq!(reply.structured()["diagnostics"]["auto_assign_ids"]["ambiguous"], expected);
        assert!(reply.warnings().contains("ambiguous"));
    }
}

#[test]
fn mode_cap_and_scope_decide_what_is_tagged() {
    let mut server = with_old_art(3);
    server.script("var first = doc.layers[0]; doc.layers.add().name = 'Other'; doc.activeLayer = first; first.pageItems[0].locked = true");
    let elsewhere = "doc.layers.getByName('Other').pathItems.rectangle(0, 0, 5, 5).name = 'other'";
    assert_eq!(tagging(&mut server, json!({"script": elsewhere, "auto_assign_ids": "off"})), Value::Null);
    assert_eq!(tagging(&mut server, json!({"script": elsewhere, "read_only": true})), Value::Null);
    assert_eq!(tagging(&mut server, json!({"script": elsewhere}))["outOfScope"], 1);
    assert_eq!(tagging(&mut server, json!({"script": elsewhere, "auto_tag_scope": "document"}))["tagged"], 1);

    let capped = tagging(&mut server, json!({"script": "1", "auto_assign_ids": "converge", "max_auto_tag": 1}));
    assert_eq!((&capped["cap_hit"], capped["skipped"].as_array().unwrap().len()), (&json!(true), 1));
    assert_eq!(tagged_names(&mut server), ["old", "other"]);
    tagging(&mut server, json!({"script": "1", "auto_assign_ids": "converge", "auto_tag_scope": "document"}));
    assert_eq!(tagged_names(&mut server), ["old", "old", "other", "other", "other", "other"]);
    let contradiction = json!({"script": "1", "auto_assign_ids": "converge", "read_only": true});
    server.call("execute_script", contradiction).expect_error("V003");
}

#[test]
fn each_bounds_option_changes_what_counts_as_off_the_artboard() {
    let mut server = Server::with_document();
    server.script_with(
        &["geometry"],
        "var edge = rectXY(0, 0, 50, 50); edge.strokeWidth = 4; edge.name = 'edge';
         rectXY(900, 0, 10, 10).hidden = true; rectXY(900, 20, 10, 10).locked = true; rectXY(950, 40, 10, 10);
         var group = doc.layers[0].groupItems.add();
         rectXY(700, 100, 150, 50).move(group, ElementPlacement.PLACEATBEGINNING);
         rectXY(700, 100, 50, 50).move(group, ElementPlacement.PLACEATBEGINNING); group.clipped = true;
         doc.artboards.add([880, 20, 1000, -100]); doc.artboards.setActiveArtboardIndex(0);",
    );
    for (option, value, off) in [
        ("ignore_hidden", json!(true), 2),
        ("ignore_hidden", json!(false), 3),
        ("ignore_locked", json!(false), 3),
        ("bounds_type", json!("geometric"), 1),
        ("bounds_source", json!("group_visible"), 3),
        ("bounds_scope", json!("artboard"), 1),
    ] {
        let reply =
            server.call("execute_script", json!({"script": "1", "validate_bounds": true, option: value})).expect_ok();
        assert_eq!(reply.structured()["diagnostics"]["validate_bounds"]["off_artboard"], off, "{option}");
        assert_eq!(reply.structured()["verification"]["status"], "failed");
    }
    let second = json!({"script": "1", "validate_bounds": true, "artboard_index": 1, "bounds_scope": "artboard"});
    assert_eq!(server.call("execute_script", second).structured()["verification"]["status"], "passed");
    let missing = json!({"script": "doc.layers.add()", "validate_bounds": true, "artboard_index": 2});
    server.call("execute_script", missing).expect_error("R006");
    assert_eq!(server.script("doc.layers.length"), 1);
}

#[test]
fn the_watchdog_stops_a_loop_and_a_snapshot_survives_removal() {
    let mut server = with_old_art(4);
    let counting = json!({"script": "$.global.n = 0; while (true) { __mcp_check(); $.global.n++; }", "max_ops": 1000});
    server.call("execute_script", counting).expect_error("R015");
    assert_eq!(server.script("$.global.n"), 1000);
    let waiting = json!({"script": "while (true) { $.sleep(100); __mcp_check(); }", "max_ms": 1000});
    assert!(server.call("execute_script", waiting).error()["message"].as_str().unwrap().contains("1000 ms"));
    server.script("__mcp_forEachSnapshot(doc.layers[0].pageItems, function (item) { item.remove(); })");
    assert_eq!(server.items().len(), 0);
    assert_eq!(server.script("typeof [].map"), "undefined");
}

#[test]
fn a_name_that_a_library_also_defines_is_pointed_out() {
    let mut server = Server::with_document();
    let script = "function polygonXY() { var rectXY; return 'mine'; } [polygonXY(), lineXY(0, 0, 5, 5).typename]";
    let reply = server.call("execute_script", json!({"script": script, "includes": ["geometry"]})).expect_ok();
    assert_eq!(reply.data(), &json!(["mine", "PathItem"]));
    assert_eq!(reply.warnings(), "The script's own `polygonXY` hides the one in the library geometry.");
    let exposed =
        json!({"script": "1", "includes": ["geometry"], "params": {"rectXY": 1}, "params_mode": "EXPOSE_VARS"});
    server.call("execute_script", exposed).expect_error("V010");
}
