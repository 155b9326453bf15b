use std::borrow::Cow;

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::{Deserialize, Serialize};

/// An id to give to an item. It is kept in the item's note as `@mcp:id=...`, where white space or `@` ends it.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct ItemId(pub String);

impl ItemId {
    /// A leading `$` is kept for tokens such as `$prev`.
    pub fn is_valid(text: &str) -> bool {
        (1..=128).contains(&text.chars().count())
            && !text.starts_with('$')
            && !text.contains(|c: char| c == '@' || c == '\u{feff}' || c.is_whitespace() || c.is_control())
    }
}

impl JsonSchema for ItemId {
    fn schema_name() -> Cow<'static, str> {
        "ItemId".into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        json_schema!({"type": "string", "x-name": "id", "x-form": "id"})
    }
}

/// Random lower-case letters and digits, for names that must not collide. Not for secrets.
pub fn random_word(length: usize) -> String {
    (0..length).map(|_| fastrand::digit(36)).collect()
}
