use crate::support::*;

#[test]
fn each_selector_finds_the_right_art_in_the_right_order() {
    let mut server = Server::with_fixture();
    let region = json!({"x": 0, "y": 0, "width": 300, "height": 200});
    let (boxes, near) = (json!({"type": "query", "pattern": "box_?"}), json!({"type": "spatial", "within": region}));
    let handle = server.item("c")["handle"].clone();
    for (selector, expected) in [
        (json!({"type": "all"}), "rule title c b a badge"),
        (
            json!({"type": "layer", "layer": "Art", "recursive": true, "orderBy": "zOrderReverse"}),
            "dot1 dot2 badge a b c title",
        ),
        (json!({"type": "query", "itemType": "PathItem", "pattern": "box_*", "orderBy": "name"}), "a c"),
        (json!({"target": {"type": "query", "contents": "Hello world"}}), "title"),
        (json!({"type": "id", "ids": ["c", "a", "c"]}), "c a"),
        (json!({"type": "id", "ids": ["a", "b", "c"], "orderBy": "area"}), "c a b"),
        (json!({"type": "handle", "handles": [handle]}), "c"),
        (json!({"type": "spatial", "within": region, "orderBy": "reading"}), "a b"),
        (json!({"type": "spatial", "outside": region, "layer": "Art", "orderBy": "positionX"}), "title c badge"),
        (json!({"type": "spatial", "nearTo": {"id": "a", "radius": 100}}), "b"),
        (json!({"type": "grid", "cell": "B3"}), "c"),
        (json!({"type": "compound", "anyOf": [boxes, near], "orderBy": "positionY"}), "a b c"),
        (json!({"type": "compound", "allOf": [boxes, near]}), "a"),
        (json!({"type": "all", "artboard": "Spare"}), ""),
    ] {
        assert_eq!(server.found(selector.clone()), expected, "{selector}");
    }
    server.user_script("named('box_a').locked = true; named('box_c').hidden = true");
    assert_eq!(
        server.found(json!({"type": "layer", "layer": "Art", "exclude": {"locked": true, "hidden": true}})),
        "title b badge"
    );
    for (code, selector) in [
        ("V015", json!({"type": "all", "expect": {"count": 2}})),
        ("V013", json!({"type": "all", "maxScan": 2})),
        ("SP03", json!({"type": "spatial", "nearTo": {"id": "gone", "radius": 1}})),
        ("R005", json!({"type": "layer", "layer": "Gone"})),
    ] {
        server.call("query_items", json!({"targets": selector})).expect_error(code);
    }
}

#[test]
fn guards_keep_or_drop_each_target() {
    let mut server = Server::with_fixture();
    let mut guarded = step("style_set_opacity", &["a", "b", "c"], json!({"opacity": 9}));
    guarded["when"] = json!({"property": "width", "gte": 100});
    guarded["unless"] = json!({"property": "name", "matches": "^disc"});
    assert_eq!(server.operations(json!([guarded]))[0]["effects"]["modified"], json!(["a"]));
    guarded["when"] = json!({"property": "top", "lt": 0});
    assert_eq!(server.operations(json!([guarded]))[0]["reason"], "guard_filtered");
}

#[test]
fn locked_art_is_listed_and_a_copied_id_is_never_guessed() {
    let mut server = Server::with_fixture();
    server.user_script("named('box_a').locked = true; named('box_c').duplicate()");
    let search = json!({"task": "style_set_opacity", "targets": {"type": "query", "pattern": "box_*"}, "params": {"opacity": 9}});
    assert_eq!(server.operations(json!([search]))[0]["unapplied"], json!([{"item": "a", "reason": "locked"}]));
    server.batch(json!([step("element_delete", &["a"], json!({}))])).expect_error("R014");
    let refused = server.batch(json!([step("element_delete", &["c"], json!({}))])).expect_error("V012");
    let handle = refused.error()["details"]["handles"][0].as_str().unwrap().to_owned();
    server.op("element_delete", &[&handle], json!({}));
    server.batch(json!([step("element_delete", &[&handle], json!({}))])).expect_error("V021");
    assert_eq!(server.item("a")["opacity"], Value::Null);
}

#[test]
fn a_query_is_paged_within_the_budget() {
    let mut server = Server::with_document();
    server.add_artwork(200);
    let (mut handles, mut offset) = (std::collections::HashSet::new(), json!(0));
    while !offset.is_null() {
        let reply =
            server.call("query_items", json!({"targets": {"type": "all", "recursive": true}, "offset": offset}));
        assert!(reply.text_size() < 8000);
        handles.extend(reply.data()["items"].as_array().unwrap().iter().map(|item| item["handle"].to_string()));
        offset = reply.data()["nextOffset"].clone();
    }
    assert_eq!(handles.len(), 200);
}
