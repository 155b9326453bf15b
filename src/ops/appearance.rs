//! How an item is painted. `jsx/ops/appearance.jsx` applies it.

use schemars::JsonSchema;

use crate::contract::{Length, Paint, Stroke};

/// Flatten this into an operation that paints. New art with neither paint gets a white fill and a 1 pt black stroke;
/// with one of them, it lacks the other.
#[derive(JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Appearance {
    /// `false` for none.
    pub fill: Option<Paint>,
    /// A paint that may add `width`; `false` for none.
    pub stroke: Option<Stroke>,
    /// In place of the stroke's own `width`. Default 1 on new art.
    #[schemars(extend("minimum" = 0, "maximum" = 1000))]
    pub stroke_width: Option<Length>,
    #[schemars(range(min = 0, max = 100))]
    pub opacity: Option<f64>,
    /// The same as `fill: false`.
    pub no_fill: Option<bool>,
    /// The same as `stroke: false`.
    pub no_stroke: Option<bool>,
}

impl Appearance {
    pub fn rules() -> Vec<super::Rule> {
        use super::Rule;
        vec![Rule::excludes("noFill", &["fill"]), Rule::excludes("noStroke", &["stroke", "strokeWidth"])]
    }
}
