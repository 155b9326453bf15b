use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::json;

use super::{Hints, TOOLS, Tool, ToolEntry};
use crate::contract::schema::parameter_table;
use crate::contract::{Code, Failure, Outcome, excerpt};
use crate::executor::{Access, Job};

/// The reference for these Adobe Illustrator tools. Needs no connection.
#[derive(Deserialize, JsonSchema)]
pub struct Help {
    /// A tool's name or an error code.
    topic: String,
}

impl Tool for Help {
    const NAME: &'static str = "illustrator_help";
    const HINTS: Hints = Hints::READ_ONLY;
    const EXAMPLE: &'static str = r#"{"topic":"illustrator_document"}"#;

    fn access(&self) -> Access {
        Access::Local
    }

    async fn run(self, _: &Job) -> Result<Outcome, Failure> {
        let tool = TOOLS.iter().find(|tool| tool.name == self.topic).map(tool_page);
        let code = Code::ALL.iter().find(|code| code.as_str() == self.topic);
        let text = tool.or_else(|| code.map(|code| format!("{code}: {}. {}", code.meaning(), code.next_step())));
        let text =
            text.ok_or_else(|| Failure::new(Code::BadValue, format!("There is no topic `{}`", excerpt(&self.topic))))?;
        Ok(Outcome::success(json!({"topic": self.topic, "text": text})))
    }
}

fn tool_page(tool: &ToolEntry) -> String {
    let schema = tool.schema();
    let description = schema["description"].as_str().unwrap_or_default();
    let (contract, parameters) = (tool.hints.contract_line(), parameter_table(&schema));
    format!("## {}\n\n{description}\n\n{contract}\n\n{parameters}\n```json\n{}\n```\n", tool.name, tool.example)
}
