//! The collect, compute and apply route of illustrator_execute_task.

use crate::support::*;

const COMPUTE: &str = "return items;";
const RENAME: &str =
    "for (var i = 0; i < actions.length; i++) { actions[i].name = 'done'; report.stats.itemsModified++; }";

fn run(server: &mut Server, options: Value, compute: &str, apply: &str) -> Reply {
    let payload = json!({"task": "rename", "targets": {"type": "query", "pattern": "path ?"}, "options": options});
    server.call(
        "execute_task",
        json!({"payload": payload, "compute_fn": compute, "apply_fn": apply, "includes": ["geometry"]}),
    )
}

#[test]
fn the_stages_run_in_turn_on_the_art_that_may_be_changed() {
    let mut server = Server::with_document();
    server.add_artwork(5);
    server.user_script("named('path 4').locked = true");
    let reply = run(&mut server, json!({"trace": true, "idPolicy": "opt_in"}), COMPUTE, RENAME).expect_ok();
    let report = &reply.data()["report"];
    assert_eq!(report["stats"], json!({"itemsProcessed": 4, "itemsCreated": 0, "itemsModified": 4, "itemsSkipped": 1}));
    assert_eq!((report["trace"].as_array().unwrap().len(), reply.images().len()), (3, 1));
    let items = server.items();
    assert!(items.iter().all(|item| (item["name"] == "done") == item["id"].is_string()));
    assert_eq!(items[0]["name"], "path 4");
}

#[test]
fn each_stage_fails_with_its_own_code() {
    let mut server = Server::with_document();
    server.add_artwork(2);
    let draw = "rectXY(0, 0, 9, 9);";
    for (options, compute, apply, code, execution) in [
        (json!({}), "let x = 1;", RENAME, "S001", "failed"),
        (json!({}), "\nreturn missing;", RENAME, "R002", "failed"),
        (json!({}), COMPUTE, "throw new Error('no');", "R003", "partial"),
        (json!({"kind": "creation", "minCreated": 2}), COMPUTE, draw, "R003", "partial"),
        (json!({}), COMPUTE, "report.errors.push(5);", "R010", "partial"),
    ] {
        let reply = run(&mut server, options, compute, apply).expect_error(code);
        assert_eq!(reply.execution(), execution, "{code}");
        assert!(code != "R002" || reply.error()["line"] == 2);
    }
    run(
        &mut server,
        json!({"skipCollect": true, "minCreated": 1}),
        "return items.length;",
        "if (actions === 0) rectXY(0, 0, 9, 9);",
    )
    .expect_ok();
    run(&mut server, json!({"mode": "validate"}), COMPUTE, draw).expect_ok();
    assert_eq!(server.items().len(), 4);
}
