use crate::support::*;

#[test]
fn an_assertion_that_does_not_hold_fails_and_says_what_it_found() {
    let mut server = Server::with_fixture();
    server.op("element_modify", &["c"], json!({"x": 780}));
    for (task, ids, params, key, found) in [
        ("assert_count", &["a", "gone"][..], json!({"expected": 2}), "/actual", json!(1)),
        ("assert_bounds", &["a", "c"], json!({}), "/details/0/item", json!("c")),
        ("assert_exists", &[], json!({"ids": ["a", "gone"]}), "/missing", json!(["gone"])),
        (
            "assert_style",
            &["b"],
            json!({"stroke": {"color": "#000", "width": 3}}),
            "/details/0/actual",
            json!({"strokeWidth": 2}),
        ),
        (
            "assert_text",
            &["title"],
            json!({"contents": "^world", "matchMode": "regex"}),
            "/details/0/actual",
            json!("Hello world"),
        ),
        ("assert_alignment", &["a", "b"], json!({"mode": "left"}), "/details/0/offset", json!(80)),
        ("assert_z_order", &[], json!({"pairs": [["rule", "dot1"], ["dot2", "a"]]}), "/details/0/above", json!("dot2")),
        ("assert_layer_order", &[], json!({"order": ["Art", "Notes", "Gone"]}), "/missing", json!(["Gone"])),
    ] {
        let reply = server.batch(json!([step(task, ids, params)])).expect_error("R017");
        assert_eq!(reply.operation_reports()[0]["data"].pointer(key), Some(&found), "{task}");
        assert_eq!(reply.structured()["verification"]["status"], "failed");
    }
}

#[test]
fn repair_fixes_what_it_may_and_checks_again() {
    let mut server = Server::with_fixture();
    let data =
        server.op("assert_alignment", &["a", "b", "c"], json!({"mode": "centerY", "spacing": 10, "repair": true}));
    assert_eq!(json!([data["violations_before"], data["violations_after"]]), json!([2, 0]));
    assert_box(&server.item("c")["bounds"], [280.0, 60.0, 60.0, 40.0]);

    server.user_script("named('box_c').locked = true");
    let repair = step("assert_style", &["b", "c", "badge"], json!({"fill": "#123456", "opacity": 50, "repair": true}));
    let reply = server.batch(json!([repair])).expect_error("R017");
    assert_eq!((reply.execution(), &reply.operation_reports()[0]["data"]["repaired"]), ("partial", &json!(2)));
    assert_eq!(
        json!(["dot1", "c"].map(|id| server.item(id)["fill"].clone())),
        json!([rgb(18, 52, 86), rgb(67, 160, 71)])
    );
}

#[test]
fn measuring_operations_describe_the_document() {
    let mut server = Server::with_fixture();
    let measured = server.op("measure_bounds", &["a", "b"], json!({}));
    assert_box(&measured["bounds"], [40.0, 40.0, 180.0, 150.0]);
    assert_box(&measured["visibleBounds"], [40.0, 40.0, 181.0, 151.0]);
    assert_eq!(
        server.op("snapshot_structure", &[], json!({"includeItems": true}))["layers"][0]["items"][0]["id"],
        "rule"
    );

    let hash = server.op("hash_structure", &[], json!({}));
    server.op("element_modify", &["a"], json!({"x": 1}));
    assert_eq!(server.op("hash_structure", &[], json!({})), hash);
    server.op("zorder_front", &["a"], json!({}));
    assert_ne!(server.op("hash_structure", &[], json!({}))["hash"], hash["hash"]);
}
