use std::time::Duration;

use schemars::JsonSchema;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use crate::contract::schema::schema_of;
use crate::contract::{Code, Failure, Outcome};
use crate::executor::{Access, Job, Submission};

/// A tool is its argument type. The type's doc comment is its description: the first paragraph of it, and of each
/// field's, goes into the tool list, and `illustrator_help` shows the whole.
pub trait Tool: DeserializeOwned + JsonSchema + Send + 'static {
    const NAME: &'static str;
    const HINTS: Hints;
    /// Arguments as JSON. A test runs them in a document that holds the overlapping shapes `a` and `b`.
    const EXAMPLE: &'static str;

    /// Checks what the schema cannot, before the job is queued.
    fn prepare(&mut self) -> Result<(), Failure> {
        Ok(())
    }

    fn access(&self) -> Access {
        if Self::HINTS.read_only { Access::Read } else { Access::Edit }
    }

    /// In place of the `TIMEOUT` setting.
    fn timeout(&self) -> Option<Duration> {
        None
    }

    /// What the panel shows while the job runs.
    fn label(&self) -> String {
        Self::NAME.trim_start_matches("illustrator_").replace('_', " ")
    }

    fn run(self, job: &Job) -> impl Future<Output = Result<Outcome, Failure>> + Send;
}

/// What the tool can do at its worst: one destructive action makes the whole tool destructive.
#[derive(Debug, Clone, Copy)]
pub struct Hints {
    pub read_only: bool,
    pub destructive: bool,
    pub idempotent: bool,
    pub open_world: bool,
}

impl Hints {
    pub const READ_ONLY: Self = Self { read_only: true, destructive: false, idempotent: true, open_world: false };
    /// Only adds art.
    pub const ADDITIVE: Self = Self { read_only: false, destructive: false, idempotent: false, open_world: false };
    pub const DESTRUCTIVE: Self = Self { destructive: true, ..Self::ADDITIVE };
    /// Also reaches beyond the document, to files or to code.
    pub const OPEN_WORLD: Self = Self { open_world: true, ..Self::DESTRUCTIVE };

    pub fn contract_line(self) -> String {
        let word = |flag: bool| if flag { "True" } else { "False" };
        format!(
            "CONTRACT: readOnly={}, destructive={}, idempotent={}, openWorld={}",
            word(self.read_only),
            word(self.destructive),
            word(self.idempotent),
            word(self.open_world)
        )
    }
}

/// A tool with its type erased, for the table.
pub struct ToolEntry {
    pub name: &'static str,
    pub hints: Hints,
    pub example: &'static str,
    own_schema: fn() -> Value,
    /// Turns arguments that fit the schema into a job.
    pub prepare: fn(Value) -> Result<Submission, Failure>,
}

impl ToolEntry {
    pub const fn of<T: Tool>() -> Self {
        Self { name: T::NAME, hints: T::HINTS, example: T::EXAMPLE, own_schema: schema_of::<T>, prepare: prepare::<T> }
    }

    /// The tool's own arguments, and those that every tool takes.
    pub fn schema(&self) -> Value {
        let mut schema = (self.own_schema)();
        let properties = &mut schema["properties"];
        if properties.get("jobId").is_none() {
            let description = "A retry with the same jobId never applies twice.";
            properties["jobId"] =
                json!({"type": "string", "minLength": 1, "maxLength": 128, "description": description});
            if self.hints.read_only {
                properties["jobId"]["x-hidden"] = true.into();
            }
        }
        properties["expected_document_token"] = json!({
            "type": "string",
            "x-hidden": true,
            "description": "Fail unless this is the token of the pinned document.",
        });
        schema
    }
}

fn prepare<T: Tool>(arguments: Value) -> Result<Submission, Failure> {
    let mut tool: T = serde_path_to_error::deserialize(arguments)
        .map_err(|error| Failure::new(Code::WrongType, error.to_string()).detail("field", error.path().to_string()))?;
    tool.prepare()?;
    Ok(Submission {
        tool: T::NAME,
        label: tool.label(),
        job_id: None,
        fingerprint: String::new(),
        expected_document: None,
        access: tool.access(),
        timeout: tool.timeout(),
        work: Box::new(|job| Box::pin(tool.run(job))),
    })
}
