//! From the arguments that a client sent to a job that is ready to queue.

use std::collections::HashMap;
use std::sync::LazyLock;

use serde_json::Value;
use sha2::{Digest, Sha256};

use crate::contract::schema::{Checker, check_size};
use crate::contract::{Code, Failure, excerpt};
use crate::executor::{Access, Submission};
use crate::tools::{TOOLS, ToolEntry};

const MAX_DEPTH: usize = 32;

static SCHEMAS: LazyLock<HashMap<&str, Value>> =
    LazyLock::new(|| TOOLS.iter().map(|tool| (tool.name, tool.schema())).collect());

pub fn schema_of_tool(tool: &ToolEntry) -> &'static Value {
    &SCHEMAS[tool.name]
}

pub fn find_tool(name: &str) -> Result<&'static ToolEntry, Failure> {
    TOOLS.iter().find(|tool| tool.name == name).ok_or_else(|| {
        let bare = |name: &'static str| name.trim_start_matches("illustrator_");
        let near =
            crate::contract::nearest(name.trim_start_matches("illustrator_"), TOOLS.iter().map(|tool| bare(tool.name)));
        let mut error = Failure::new(Code::BadRequest, format!("There is no tool `{}`", excerpt(name)));
        error.suggestions.extend(near.map(|near| format!("Did you mean `illustrator_{near}`?")));
        error
    })
}

pub fn decode(tool: &ToolEntry, arguments: Value) -> Result<Submission, Failure> {
    super::screen::require_passed(&arguments)?;
    let mut arguments = unwrap_params(arguments);
    check_size(&arguments, MAX_DEPTH)?;
    Checker::new(schema_of_tool(tool)).check(&mut arguments, "")?;
    // Arguments that came as JSON strings have only now shown their depth.
    check_size(&arguments, MAX_DEPTH)?;

    let text_of = |key: &str| arguments[key].as_str().map(str::to_owned);
    let (job_id, expected_document) = (text_of("jobId"), text_of("expected_document_token"));
    let fingerprint = fingerprint(tool, &arguments);
    let submission = (tool.prepare)(arguments)?;
    // A local job has nothing to protect from a retry, and illustrator_job_status names another job by this key.
    let job_id = job_id.filter(|_| submission.access != Access::Local);
    Ok(Submission { job_id, fingerprint, expected_document, ..submission })
}

/// The tool's parameters that the caller gave, flat or wrapped. A key that the tool does not know could say anything.
pub fn known_names(tool: &ToolEntry, arguments: &Value) -> Vec<String> {
    let is_wrapped = arguments.as_object().is_some_and(|members| members.len() == 1) && arguments["params"].is_object();
    let given = if is_wrapped { &arguments["params"] } else { arguments };
    let known = schema_of_tool(tool)["properties"].as_object().into_iter().flat_map(|known| known.keys());
    known.filter(|name| given.get(name).is_some()).cloned().collect()
}

/// Arguments may come wrapped in a lone `params` key.
fn unwrap_params(arguments: Value) -> Value {
    let inner =
        match arguments.as_object().filter(|members| members.len() == 1).and_then(|members| members.get("params")) {
            Some(Value::String(text)) => serde_json::from_str(text).ok(),
            other => other.cloned(),
        };
    inner.filter(Value::is_object).unwrap_or(arguments)
}

/// The same for the same request, in whatever order its keys came.
fn fingerprint(tool: &ToolEntry, arguments: &Value) -> String {
    let mut canonical = arguments.clone();
    canonical["jobId"] = tool.name.into();
    canonical.sort_all_objects();
    Sha256::digest(canonical.to_string())[..12].iter().map(|byte| format!("{byte:02x}")).collect()
}
