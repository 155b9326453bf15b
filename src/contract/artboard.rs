use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// An artboard's index from 0, or its name.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(untagged)]
pub enum Artboard {
    Index(usize),
    Name(String),
}
