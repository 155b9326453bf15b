//! Operations that only read.

use schemars::JsonSchema;

use super::{Effect, Entry, Operation, Targets};

pub const OPERATIONS: &[Entry] = &[Entry::of::<Bounds>(), Entry::of::<Snapshot>(), Entry::of::<Hash>()];

/// Reports the `bounds` of the targets together, their `visibleBounds` with strokes, and the `itemCount`.
#[derive(JsonSchema)]
pub struct Bounds {}

impl Operation for Bounds {
    const NAME: &'static str = "measure_bounds";
    const EFFECT: Effect = Effect::Reads;
    const TARGETS: Targets = Targets::together(0);
    const EXAMPLE: &'static str = r#"{"targets":{"type":"id","ids":["a","b"]}}"#;
}

/// Reports the document's `artboards`, `layers` and `selection`.
#[derive(JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Snapshot {
    /// Also each layer's items, without the contents of groups.
    pub include_items: Option<bool>,
}

impl Operation for Snapshot {
    const NAME: &'static str = "snapshot_structure";
    const EFFECT: Effect = Effect::Reads;
    const TARGETS: Targets = Targets::NONE;
    const EXAMPLE: &'static str = r#"{"params":{"includeItems":true}}"#;
}

/// Reports a `hash` of the names, ids, types, nesting and order of artboards, layers and art, and its `components`.
///
/// Geometry and style play no part. `checkpoint_diff` in `illustrator_history` compares those.
#[derive(JsonSchema)]
pub struct Hash {}

impl Operation for Hash {
    const NAME: &'static str = "hash_structure";
    const EFFECT: Effect = Effect::Reads;
    const TARGETS: Targets = Targets::NONE;
    const EXAMPLE: &'static str = r#"{}"#;
}
