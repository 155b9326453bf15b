//! What a new text frame says and how it is set. `jsx/ops/text_frame.jsx` makes it.

use schemars::JsonSchema;

use super::Rule;
use crate::contract::Length;

/// Flatten this into an operation that makes text. The frame's place and paint are that operation's own parameters.
#[derive(JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct NewText {
    /// The text. A line break starts a paragraph.
    pub contents: Option<String>,
    /// Another name for `contents`.
    pub text: Option<String>,
    /// Default 12.
    #[schemars(extend("minimum" = 0.1, "maximum" = 1296))]
    pub font_size: Option<Length>,
    /// A PostScript name, such as `Helvetica-Bold`.
    pub font_name: Option<String>,
}

impl NewText {
    /// The parameters that give the words; one of them is required.
    pub const WORDS: &[&str] = &["contents", "text"];

    pub fn rules() -> Vec<Rule> {
        vec![Rule::at_most_one(&["contents", "text"])]
    }
}
