use std::borrow::Cow;

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::{Deserialize, Deserializer, Serialize, de};
use serde_json::Value;

const POINTS_PER_UNIT: [(&str, f64); 6] =
    [("pt", 1.0), ("px", 1.0), ("pc", 12.0), ("in", 72.0), ("mm", 72.0 / 25.4), ("cm", 72.0 / 2.54)];

/// A length in points. Callers may write a number of points, or text such as `"85mm"`.
#[derive(Debug, Clone, Copy, Default, PartialEq, PartialOrd, Serialize)]
pub struct Length(pub f64);

impl Length {
    pub fn parse(text: &str) -> Option<Self> {
        let (number, factor) = POINTS_PER_UNIT
            .iter()
            .find_map(|(unit, factor)| Some((text.trim().strip_suffix(unit)?.trim_end(), factor)))?;
        let is_decimal = number.bytes().all(|byte| matches!(byte, b'0'..=b'9' | b'.' | b'-' | b'+'));
        let points = number.parse::<f64>().ok()? * factor;
        (is_decimal && points.is_finite()).then_some(Self(points))
    }

    pub fn from_json(value: &Value) -> Option<Self> {
        value.as_f64().map(Self).or_else(|| Self::parse(value.as_str()?))
    }
}

impl<'de> Deserialize<'de> for Length {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Self::from_json(&Value::deserialize(deserializer)?).ok_or_else(|| de::Error::custom("expected a length"))
    }
}

impl JsonSchema for Length {
    fn schema_name() -> Cow<'static, str> {
        "Length".into()
    }

    /// `minimum`, `exclusiveMinimum` and `maximum` beside this schema apply to the length in points.
    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        json_schema!({"x-name": "length", "type": ["number", "string"], "x-form": "length"})
    }
}
