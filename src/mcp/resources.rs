//! The reference as MCP resources. `illustrator_help` has the same pages, for clients that show none.

use rmcp::ErrorData;
use rmcp::model::{Resource, ResourceContents, ResourceTemplate};

use crate::ops;
use crate::script::library_reference;
use crate::tools::help::pages;

const MARKDOWN: &str = "text/markdown";
const OPERATION: &str = "illustrator://ops/";
const LIBRARY: &str = "illustrator://libraries/";

struct Page {
    uri: &'static str,
    name: &'static str,
    mime_type: &'static str,
    text: fn() -> Option<String>,
}

const PAGES: &[Page] = &[
    Page {
        uri: "illustrator://reference/extendscript",
        name: "ExtendScript and Illustrator's traps",
        mime_type: MARKDOWN,
        text: || pages::find("extendscript"),
    },
    Page { uri: "illustrator://ops", name: "Operations", mime_type: MARKDOWN, text: || pages::find("operations") },
    Page {
        uri: "illustrator://reference/libraries",
        name: "Script libraries",
        mime_type: MARKDOWN,
        text: || Some(library_reference::manual()),
    },
    Page {
        uri: "extendscript://snippets/update_linked_items",
        name: "A script that refreshes linked files",
        mime_type: "text/javascript",
        text: || pages::find("update_linked_items"),
    },
];

pub fn listed() -> Vec<Resource> {
    PAGES.iter().map(|page| Resource::new(page.uri, page.name).with_mime_type(page.mime_type)).collect()
}

pub fn templates() -> Vec<ResourceTemplate> {
    let template = |(prefix, name)| ResourceTemplate::new(format!("{prefix}{{name}}"), name).with_mime_type(MARKDOWN);
    [(OPERATION, "One operation"), (LIBRARY, "One script library")].map(template).into()
}

pub fn read(uri: &str) -> Result<ResourceContents, ErrorData> {
    let page = PAGES.iter().find(|page| page.uri == uri);
    let text = page
        .and_then(|page| (page.text)())
        .or_else(|| uri.strip_prefix(OPERATION).and_then(ops::find).map(ops::reference::page))
        .or_else(|| uri.strip_prefix(LIBRARY).and_then(library_reference::find))
        .ok_or_else(|| ErrorData::resource_not_found("There is no such resource", None))?;
    Ok(ResourceContents::text(text, uri).with_mime_type(page.map_or(MARKDOWN, |page| page.mime_type)))
}
