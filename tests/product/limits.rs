//! Oversized and hostile input, and the request log.

use crate::support::*;

#[test]
fn oversized_and_deep_arguments_get_a_coded_error_in_little_memory() {
    let nested = |depth: usize| format!("{}{}", "[".repeat(depth), "]".repeat(depth));
    let values = [
        format!("\"{}\"", "x".repeat(40 << 20)),
        format!("[{}0]", "0,".repeat(3_000_000)),
        format!("\"[{}0]\"", "0,".repeat(3_000_000)),
        nested(40),
        nested(200),
        nested(2_000_000),
    ];
    let mut server = Server::with_document();
    for (id, value) in (1000..).zip(values) {
        // The id comes last, as the TypeScript client writes it.
        let params =
            format!(r#"{{"name":"illustrator_execute_script","arguments":{{"script":"1","params":{{"v":{value}}}}}}}"#);
        server.send_line(&format!(r#"{{"method":"tools/call","params":{params},"jsonrpc":"2.0","id":{id}}}"#));
        server.finish(id).expect_error("V019");
    }
    server.send_line(&"y".repeat(20 << 20));
    assert_eq!(server.script("'\\\\' + '\"]}' + 1"), "\\\"]}1");
    assert!(server.megabytes("VmHWM").is_none_or(|peak| peak < 150.0), "{:?} MB", server.megabytes("VmHWM"));
}

#[test]
fn oversized_and_deep_scripts_are_refused_before_they_run() {
    let mut server = Server::with_document();
    let scripts = [
        format!("doc.layers.add(); '{}'", "x".repeat(3 << 20)),
        format!("doc.layers.add(); {}1{}", "(".repeat(200_000), ")".repeat(200_000)),
        format!("doc.layers.add(); {}{}", "{".repeat(200_000), "}".repeat(200_000)),
    ];
    for script in scripts {
        server.call("execute_script", json!({"script": script})).expect_error("V019");
    }
    assert_eq!(server.script("doc.layers.length"), 1);
    assert!(server.megabytes("VmHWM").is_none_or(|peak| peak < 250.0), "{:?} MB", server.megabytes("VmHWM"));
}

#[test]
fn the_request_log_is_off_by_default_bounded_and_free_of_values() {
    let mut quiet = Server::with_document();
    assert!(quiet.script("1") == 1 && !quiet.path("home/logs").exists());

    let mut server = Server::start(|command| command.arg("--headless").env("REQUEST_LOG", "on"));
    let log = server.path("home/logs/requests.jsonl");
    std::fs::create_dir_all(server.path("home/logs")).unwrap();
    std::fs::write(&log, vec![b'\n'; 4 << 20]).unwrap();
    server.ok("execute_script", json!({"script": "'hunter2'", "params": {"hunter2": 1}, "description": "hunter2"}));
    server.call("execute_script", json!({"script": "throw new Error('hunter2')"})).expect_error("R009");
    server.call("execute_script", json!({"script": "1", "hunter2": 1})).expect_error("V008");

    let text = std::fs::read_to_string(&log).unwrap();
    let lines: Vec<Value> = text.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    assert!(!text.contains("hunter2") && server.path("home/logs/requests.1.jsonl").exists(), "{text}");
    assert_eq!(
        lines.iter().map(|line| line["errorCode"].as_str()).collect::<Vec<_>>(),
        [None, Some("R009"), Some("V008")]
    );
    assert_eq!(
        (&lines[0]["tool"], &lines[2]["parameters"]),
        (&json!("illustrator_execute_script"), &json!(["script"]))
    );
}
