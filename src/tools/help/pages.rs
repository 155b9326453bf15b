//! The reference as Markdown: for `illustrator_help`, the MCP resources and the generated docs.

use crate::contract::Code;
use crate::contract::schema::{first_sentence, parameter_table};
use crate::ops::{self, reference};
use crate::script::bundle::jsx_text;
use crate::script::library::manifest;
use crate::script::library_reference;
use crate::tools::{TOOLS, ToolEntry};

const PREFIX: &str = "illustrator_";

type Guide = (&'static str, fn() -> String);

/// The pages that are not about one tool, operation, library or code.
const GUIDES: &[Guide] = &[
    ("operations", reference::index),
    ("basics", reference::basics),
    ("selectors", reference::selectors),
    ("guards", reference::guards),
    ("fields", reference::fields),
    ("libraries", library_reference::index),
    ("extendscript", || include_str!("../../../docs/extendscript.md").to_owned()),
    ("update_linked_items", || jsx_text("snippets/update_linked_items.jsx").unwrap_or_default()),
    ("errors", error_table),
];

pub fn find(topic: &str) -> Option<String> {
    let guide = || GUIDES.iter().find(|(name, _)| *name == topic).map(|(_, text)| text());
    let tool = || TOOLS.iter().find(|tool| tool.name == topic || tool.name[PREFIX.len()..] == *topic).map(tool_page);
    let code = || Code::ALL.iter().find(|code| code.as_str() == topic);
    guide()
        .or_else(|| ops::find(topic).map(reference::page))
        .or_else(tool)
        .or_else(|| library_reference::find(topic))
        .or_else(|| code().map(|code| format!("{code}: {}. {}\n", code.meaning(), code.next_step())))
}

pub fn topics() -> impl Iterator<Item = &'static str> {
    let libraries = manifest().libraries.iter().flat_map(|(name, library)| library.exports.iter().chain([name]));
    let guides = GUIDES.iter().map(|(name, _)| *name);
    let named = ops::all().map(|entry| entry.name).chain(TOOLS.iter().map(|tool| tool.name));
    guides.chain(named).chain(libraries.map(String::as_str))
}

/// The operations and tools whose pages hold a word.
pub fn mentioning(word: &str) -> Vec<&'static str> {
    let word = word.to_lowercase();
    let names = ops::all().map(|entry| entry.name).chain(TOOLS.iter().map(|tool| tool.name));
    let has_word =
        |page: String| page.to_lowercase().split(|c: char| !c.is_alphanumeric()).any(|own| own.starts_with(&word));
    names.filter(|name| find(name).is_some_and(has_word)).take(12).collect()
}

pub fn overview() -> String {
    let guides: Vec<_> = GUIDES.iter().map(|(name, _)| *name).collect();
    let line = |tool: &ToolEntry| format!("- `{}`: {}\n", tool.name, first_sentence(&tool.schema()));
    format!(
        "Ask for any tool, operation, library, library function or error code by name, or for: {}. A tool's page has \
         parameters that the tool list leaves out.\n\n{}\n{}",
        guides.join(", "),
        TOOLS.iter().map(line).collect::<String>(),
        reference::basics()
    )
}

pub fn tool_page(tool: &ToolEntry) -> String {
    let schema = tool.schema();
    let description = schema["description"].as_str().unwrap_or_default();
    let (contract, parameters) = (tool.hints.contract_line(), parameter_table(&schema));
    format!("## {}\n\n{description}\n\n{contract}\n\n{parameters}\n```json\n{}\n```\n", tool.name, tool.example)
}

pub fn error_table() -> String {
    let row = |code: &Code| format!("| `{code}` | {} | {} |\n", code.meaning(), code.next_step());
    format!("| Code | Meaning | Next step |\n|---|---|---|\n{}", Code::ALL.iter().map(row).collect::<String>())
}
