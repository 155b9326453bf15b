//! What holds for every operation in the registry.

use illustrator_mcp::ops;

use crate::support::*;

#[test]
fn every_example_runs() {
    let mut server = Server::headless();
    for entry in ops::all() {
        server.ok("document", json!({"action": "create"}));
        server.draw_fixture();
        server.operations(json!([entry.example()]));
    }
}
