//! Aligning and distributing, by bounds without strokes.

use schemars::JsonSchema;

use super::{Effect, Entry, Operation, Reference, Rule, Targets, fields_of};
use crate::contract::Length;

pub const OPERATIONS: &[Entry] =
    &[Entry::of::<Horizontal>(), Entry::of::<Vertical>(), Entry::of::<Across>(), Entry::of::<Down>()];

/// What to align to.
#[derive(JsonSchema)]
pub struct Guide {
    /// To this x or y.
    pub coordinate: Option<Length>,
    /// Or to this item, which stays where it is.
    pub key_id: Option<Reference>,
    /// Or to the bounds of two or more `targets` (default), or of the `artboard`.
    #[schemars(extend("enum" = ["targets", "artboard"]))]
    pub reference: Option<String>,
}

/// Moves the targets sideways so that they line up. Reports how many were `aligned`, and the `source`.
#[derive(JsonSchema)]
pub struct Horizontal {
    /// Default `center`.
    #[schemars(extend("enum" = ["center", "left", "right"]))]
    pub mode: Option<String>,
    #[serde(flatten)]
    pub guide: Guide,
}

impl Operation for Horizontal {
    const NAME: &'static str = "align_horizontal";
    const EFFECT: Effect = Effect::Edits;
    const TARGETS: Targets = Targets::together(1);
    const EXAMPLE: &'static str = r#"{"targets":{"type":"id","ids":["a","b","c"]},"params":{"mode":"left"}}"#;

    fn rules() -> Vec<Rule> {
        vec![Rule::at_most_one(&fields_of::<Guide>())]
    }
}

/// Moves the targets up or down so that they line up. Reports how many were `aligned`, and the `source`.
#[derive(JsonSchema)]
pub struct Vertical {
    /// Default `middle`.
    #[schemars(extend("enum" = ["middle", "top", "bottom"]))]
    pub mode: Option<String>,
    #[serde(flatten)]
    pub guide: Guide,
}

impl Operation for Vertical {
    const NAME: &'static str = "align_vertical";
    const EFFECT: Effect = Effect::Edits;
    const TARGETS: Targets = Targets::together(1);
    const EXAMPLE: &'static str = r#"{"targets":{"type":"id","ids":["a","b","c"]},"params":{"mode":"top"}}"#;

    fn rules() -> Vec<Rule> {
        vec![Rule::at_most_one(&fields_of::<Guide>())]
    }
}

#[derive(JsonSchema)]
pub struct Spread {
    /// Makes the `gap` (default) between neighbours equal, or the distance from `center` to center.
    #[schemars(extend("enum" = ["gap", "center"]))]
    pub mode: Option<String>,
    /// That distance; the first item stays. Without it, the first and last of three or more stay.
    pub spacing: Option<Length>,
}

/// Spaces the targets evenly, from left to right. Reports how many were `distributed`, and the `spacing`.
#[derive(JsonSchema)]
pub struct Across {
    #[serde(flatten)]
    pub spread: Spread,
}

impl Operation for Across {
    const NAME: &'static str = "distribute_horizontal";
    const EFFECT: Effect = Effect::Edits;
    const TARGETS: Targets = Targets::together(2);
    const EXAMPLE: &'static str = r#"{"targets":{"type":"id","ids":["a","b","c"]},"params":{"mode":"gap"}}"#;
}

/// Spaces the targets evenly, from top to bottom. Reports how many were `distributed`, and the `spacing`.
#[derive(JsonSchema)]
pub struct Down {
    #[serde(flatten)]
    pub spread: Spread,
}

impl Operation for Down {
    const NAME: &'static str = "distribute_vertical";
    const EFFECT: Effect = Effect::Edits;
    const TARGETS: Targets = Targets::together(2);
    const EXAMPLE: &'static str = r#"{"targets":{"type":"id","ids":["a","b","c"]},"params":{"spacing":12}}"#;
}
