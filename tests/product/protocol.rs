//! The MCP surface: revisions, the tool list, argument decoding and the two views of a result.

use crate::support::*;

fn tool_list() -> Vec<Value> {
    Server::headless().request("tools/list", json!({}))["result"]["tools"].as_array().unwrap().clone()
}

#[test]
fn serves_every_revision_with_a_handshake() {
    for revision in ["2024-11-05", "2025-03-26", "2025-06-18", "2025-11-25"] {
        let mut server = Server::spawn(|command| command.arg("--headless"));
        assert_eq!(server.initialize(revision, "test")["protocolVersion"], revision);
        assert_eq!(server.script("6 * 7"), 42);
    }
}

#[test]
fn serves_the_revision_without_a_handshake() {
    let mut server = Server::spawn(|command| command.arg("--headless"));
    let meta = json!({
        "io.modelcontextprotocol/protocolVersion": "2026-07-28",
        "io.modelcontextprotocol/clientCapabilities": {},
        "io.modelcontextprotocol/clientInfo": {"name": "test", "version": "1"},
    });
    let discovered = server.request("server/discover", json!({"_meta": meta}));
    assert!(discovered["result"].to_string().contains("2026-07-28"), "{discovered}");
    let call = json!({"_meta": meta, "name": "illustrator_execute_script", "arguments": {"script": "6 * 7"}});
    let reply = Reply::new(server.request("tools/call", call));
    assert_eq!((reply.data(), &reply.raw["resultType"]), (&json!(42), &json!("complete")));
}

#[test]
fn the_tool_list_fits_what_clients_pass_on() {
    let tools = tool_list();
    let sizes: Vec<_> = tools.iter().map(|tool| format!("{} {}", tool["name"], tool.to_string().len())).collect();
    assert!(json!(tools).to_string().len() <= 24_000, "{sizes:#?}");
    for tool in tools {
        assert!(tool["inputSchema"].to_string().len() < 5_000, "{}", tool["name"]);
        assert!(tool["description"].as_str().unwrap().len() < 2_048, "{}", tool["name"]);
        assert!(tool.get("outputSchema").is_none());
        assert_eq!(tool["inputSchema"]["type"], "object");
        assert_portable(&tool["inputSchema"], tool["name"].as_str().unwrap());
    }
}

fn assert_portable(schema: &Value, path: &str) {
    if let Some(forms) = schema["anyOf"].as_array() {
        return forms.iter().for_each(|form| assert_portable(form, path));
    }
    assert!(schema["type"].is_string(), "{path} needs one type: {schema}");
    if schema["type"] == "array" {
        assert_portable(&schema["items"], path);
    }
    for (name, property) in schema["properties"].as_object().into_iter().flatten() {
        assert_portable(property, &format!("{path}.{name}"));
    }
}

#[test]
fn hints_match_each_contract_line() {
    for tool in tool_list() {
        let word = |hint: &str| if tool["annotations"][hint].as_bool().unwrap() { "True" } else { "False" };
        let [read_only, destructive, idempotent, open_world] =
            ["readOnlyHint", "destructiveHint", "idempotentHint", "openWorldHint"].map(word);
        let line = format!(
            "CONTRACT: readOnly={read_only}, destructive={destructive}, idempotent={idempotent}, openWorld={open_world}"
        );
        assert!(tool["description"].as_str().unwrap().ends_with(&line), "{tool}");
        assert!(read_only == "False" || destructive == "False");
    }
}

#[test]
fn arguments_may_be_wrapped_or_sent_as_json_text() {
    let mut server = Server::headless();
    let wrapped =
        server.ok("document", json!({"params": {"action": "create", "width": "300", "height": "1in", "name": null}}));
    assert_eq!((&wrapped["width"], &wrapped["height"]), (&json!(300), &json!(72)));
    let arguments = json!({"script": "__PARAMS__.n + 1", "params": "{\"n\": 2}", "includes": "[]", "timeout": "5"});
    assert_eq!(server.ok("execute_script", arguments.clone()), 3);
    assert_eq!(server.ok("execute_script", json!({"params": arguments.to_string()})), 3);
    assert_eq!(server.ok("get_document", json!({"offset": 0.0}))["offset"], 0);
}

#[test]
fn wrong_arguments_name_the_field_and_the_server_goes_on() {
    let mut server = Server::headless();
    for (arguments, code, words) in [
        (json!({}), "V006", "`action`"),
        (json!({"action": "creat"}), "V011", "Did you mean `create`"),
        (json!({"action": "create", "widht": 3}), "V008", "Did you mean `width`"),
        (json!({"action": "create", "colorMode": "RGB"}), "V008", "Did you mean `color_mode`"),
        (json!({"action": "create", "width": [1]}), "V007", "`width` must be length"),
        (json!({"action": "create", "width": "3 furlongs"}), "V011", "3 furlongs"),
        (json!({"action": "create", "width": "900in"}), "V011", "at most 16383"),
        (json!({"action": "list", "width": 3}), "V003", "no effect"),
    ] {
        let reply = server.call("document", arguments).expect_error(code);
        assert!(reply.error().to_string().contains(words), "{}", reply.error());
    }
    let unknown = server.call("get_documnet", json!({})).expect_error("V003");
    assert_eq!(unknown.error()["nextStep"], "Did you mean `illustrator_get_document`?");
    server.send_line("this is not JSON");
    assert_eq!(server.ok("document", json!({"action": "list"}))["documents"], json!([]));
}

#[test]
fn the_text_block_is_the_result_object_without_its_empty_parts() {
    let mut server = Server::headless();
    let reply = server.call("get_document", json!({"scope": "app"})).expect_ok();
    let envelope: Value = serde_json::from_str(reply.texts()[0]).unwrap();
    assert_eq!((&envelope["ok"], &envelope["result"]), (&json!(true), reply.data()));
    for key in ["error", "effects", "verification", "recovery", "warnings", "truncation"] {
        assert!(envelope.get(key).is_none() && reply.structured().get(key).is_some(), "{key}");
    }
}

#[test]
fn a_large_result_is_cut_and_every_part_can_be_read() {
    let mut server = Server::headless();
    let script = "var rows = []; for (var i = 0; i < 3000; i++) rows.push({n: i}); ({small: 1, rows: rows})";
    let reply = server.call("execute_script", json!({"script": script})).expect_ok();
    assert_eq!(reply.data()["small"], 1);
    let job = reply.structured()["jobId"].clone();
    let mut rows = reply.data()["rows"].as_array().unwrap().clone();
    let mut last = reply;
    while let Some(cut) = last.structured()["truncation"]["cuts"].get(0).cloned() {
        assert!(last.text_size() < 8_000 && last.structured().to_string().len() < 8_000);
        last =
            server.call("job_status", json!({"jobId": job, "path": cut["path"], "offset": cut["offset"]})).expect_ok();
        rows.extend(last.data()["job"]["result"].as_array().unwrap().clone());
    }
    assert_eq!(rows, (0..3000).map(|n| json!({"n": n})).collect::<Vec<_>>());
}
