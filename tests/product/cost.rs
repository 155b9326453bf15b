//! What calls cost in the host, counted and not timed. `cargo bench` has the times.

use crate::support::*;

fn with_art(count: usize) -> Server {
    let mut server = Server::with_document();
    server.add_artwork(count);
    server.op("element_create", &[], json!({"type": "rect", "id": "a"}));
    server
}

#[test]
fn a_warm_edit_is_one_evaluation_and_sends_little_more_than_its_arguments() {
    let mut server = with_art(20);
    let batch = json!({"operations": [step("element_modify", &["a"], json!({"x": 5}))]});
    for (preview, evaluations) in [(false, 1), (true, 2)] {
        let arguments = json!({"batch": batch, "return_preview": preview});
        let reply = server.call("execute_task", arguments.clone()).expect_ok();
        assert_eq!(reply.cost("evaluations"), evaluations);
        assert!(reply.cost("bytesSent") <= arguments.to_string().len() as u64 + 1024, "{}", reply.cost("bytesSent"));
    }
}

#[test]
fn a_styled_shape_takes_at_most_25_accesses() {
    let mut server = with_art(0);
    let shape =
        json!({"type": "rect", "name": "n", "fill": "#123456", "stroke": {"color": "#000", "width": 2}, "opacity": 80});
    let mut accesses =
        |count| server.batch(json!(vec![step("element_create", &[], shape.clone()); count])).cost("domAccesses");
    assert!(accesses(101) - accesses(1) <= 2500);
}

#[test]
fn ids_are_scanned_once_a_call_and_a_handle_needs_no_scan() {
    let costs = [200, 1000].map(|count| {
        let mut server = with_art(count);
        let handle = server.item("a")["handle"].as_str().unwrap().to_owned();
        let mut cost = |reference: &str, times| {
            server.batch(json!(vec![step("element_modify", &[reference], json!({"x": 5})); times])).cost("domAccesses")
        };
        (cost(&handle, 1), cost("a", 10) - cost("a", 1))
    });
    assert_eq!(costs[0], costs[1]);
}
