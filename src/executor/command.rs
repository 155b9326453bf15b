use serde::Serialize;
use serde_json::{Value, json};

/// One evaluation in the host: a handler registered with `defineCommand` in `jsx/`, and its arguments.
#[derive(Debug, Clone)]
pub struct Command {
    pub(super) name: &'static str,
    pub(super) arguments: Value,
    pub(super) need: Need,
    pub(super) libraries: Vec<String>,
    pub(super) runs_callers_code: bool,
}

/// Whether a command works in the pinned document.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Need {
    None,
    /// It also runs when no document at all is open.
    Optional,
    Required,
}

impl Command {
    /// A command that needs the pinned document.
    pub fn new(name: &'static str, arguments: impl Serialize) -> Self {
        Self { name, arguments: json!(arguments), need: Need::Required, libraries: vec![], runs_callers_code: false }
    }

    pub fn document(self, need: Need) -> Self {
        Self { need, ..self }
    }

    /// Has these libraries loaded first. They come from `Manifest::resolve`.
    pub fn libraries(self, libraries: Vec<String>) -> Self {
        Self { libraries, ..self }
    }

    /// The caller's code may never end, so a host that can stop it does so at the job's timeout.
    pub fn with_callers_code(self) -> Self {
        Self { runs_callers_code: true, ..self }
    }
}
