//! The geometry of new art. `jsx/ops/shapes.jsx` and `jsx/ops/curves.jsx` draw it.

use schemars::JsonSchema;
use serde_json::Value;

use super::appearance::{Appearance, LineStyle};
use super::text_frame::NewText;
use super::{Rule, fields_of};
use crate::contract::Length;

/// The width or height of art.
#[derive(JsonSchema)]
#[schemars(extend("exclusiveMinimum" = 0, "maximum" = 163830))]
pub struct Extent(pub Length);

/// `[x, y]`
#[derive(JsonSchema)]
pub struct Xy(#[schemars(length(min = 2, max = 2))] pub Vec<Length>);

/// `[x, y]`, or `[anchor, in, out]` with each of the three as `[x, y]`.
#[derive(JsonSchema)]
#[serde(untagged)]
#[schemars(extend("x-name" = "point"))]
pub enum PathPoint {
    Corner(Xy),
    Curved(#[schemars(length(min = 3, max = 3))] Vec<Xy>),
}

#[derive(JsonSchema)]
#[serde(untagged)]
#[schemars(extend("x-name" = "handle"))]
pub enum Handle {
    Corner,
    Polar { angle: f64, length: Length, symmetric: Option<bool> },
    Relative { dx: Length, dy: Length, symmetric: Option<bool> },
    Both { r#in: Offset, out: Offset },
}

#[derive(JsonSchema)]
#[serde(untagged)]
pub enum Offset {
    Corner,
    Polar { angle: f64, length: Length },
    Relative { dx: Length, dy: Length },
}

/// A path as the `geo_ir` library builds it.
#[derive(JsonSchema)]
#[schemars(extend("x-name" = "pathIR"))]
pub struct PathIr {
    #[schemars(range(min = 1, max = 1))]
    pub v: Option<u32>,
    #[schemars(extend("enum" = ["path"]))]
    pub ir: Option<String>,
    #[schemars(extend("enum" = ["polyline", "bezier"]))]
    pub kind: Option<String>,
    #[schemars(length(min = 2, max = 32000))]
    pub points: Vec<PathPoint>,
    pub closed: Option<bool>,
    pub handles: Option<Vec<IrHandle>>,
    pub meta: Option<Value>,
}

#[derive(JsonSchema)]
#[serde(untagged)]
pub enum IrHandle {
    Corner,
    Absolute { r#in: Option<Xy>, out: Option<Xy>, r#type: Option<String> },
}

#[derive(JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Mirror {
    MirrorYBottom,
    MirrorYTop,
    MirrorXRight,
    MirrorXLeft,
}

#[derive(JsonSchema)]
#[serde(rename_all = "camelCase")]
pub enum Kind {
    Rect,
    RoundedRect,
    Ellipse,
    Polygon,
    Star,
    Line,
    Arrow,
    Arc,
    Wedge,
    Path,
    Polyline,
    Text,
}

/// The measures of every kind of shape but text.
#[derive(JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Geometry {
    /// The top-left; for a polygon, star, arc or wedge the centre, and for a line or arrow its start. Default 0.
    pub x: Option<Length>,
    pub y: Option<Length>,
    /// Default 100. Text with a `width` wraps, and is as high as it needs unless it has a `height`.
    pub width: Option<Extent>,
    pub height: Option<Extent>,
    /// Default 10 for a roundedRect.
    #[schemars(extend("minimum" = 0))]
    pub corner_radius: Option<Length>,
    /// Of a polygon. Default 6.
    #[schemars(range(min = 3, max = 1000))]
    pub sides: Option<u32>,
    /// Of a polygon, an arc or a wedge (a pie or donut slice). Default 50.
    pub radius: Option<Extent>,
    /// Of a star. Default 5.
    #[schemars(range(min = 3, max = 1000))]
    pub num_points: Option<u32>,
    /// Default 50.
    pub outer_radius: Option<Extent>,
    /// Of a star, by default half of `outerRadius`; or of the hole in a wedge.
    pub inner_radius: Option<Extent>,
    /// Of an arc or wedge, in degrees clockwise from 12 o'clock. Default 0.
    pub start_angle: Option<f64>,
    /// Default 90.
    pub end_angle: Option<f64>,
    /// The length of an arrow's head. An arrow is one filled shape, with the colour and width of its `stroke`.
    pub head_size: Option<Extent>,
    /// Gives an arrow a head at its start too.
    pub double_headed: Option<bool>,
    /// The end of a line or arrow. Default: 100 to the right of its start.
    pub x2: Option<Length>,
    pub y2: Option<Length>,
    /// Of a path or polyline: each is `[x, y]`, or `[anchor, in, out]` with all three as `[x, y]`.
    #[schemars(length(min = 2, max = 32000))]
    pub points: Option<Vec<PathPoint>>,
    /// In place of `points`: `{points, closed, handles}` as the `geo_ir` library builds it.
    pub geometry: Option<PathIr>,
    /// Default true for a path, false for a polyline.
    pub closed: Option<bool>,
    /// Draws a Catmull-Rom curve through the points.
    pub smooth: Option<bool>,
    /// How far `smooth` bows out. Default 0.5.
    #[schemars(range(min = 0, max = 3))]
    pub tension: Option<f64>,
    /// One for each point: null for a corner; `{angle, length}` (degrees, 90 points down) or `{dx, dy}` for the
    /// outgoing handle, which `symmetric: true` reflects into the incoming one; or `{in, out}`.
    pub handles: Option<Vec<Handle>>,
    /// Completes a half profile with its reflection, and closes the path.
    pub mirror: Option<Mirror>,
    /// The axis of `mirror`. Default: the line that both end points are on, or else the middle of the points.
    pub mirror_origin: Option<Length>,
}

impl Geometry {
    pub fn rules() -> Vec<Rule> {
        let only_for = |kinds: &[&'static str], keys: &[&str]| Rule::only_for("type", kinds, keys);
        let drawn = ["path", "polyline"];
        vec![
            only_for(
                &["rect", "roundedRect", "ellipse", "polygon", "star", "line", "arrow", "arc", "wedge", "text"],
                &["x", "y"],
            ),
            only_for(&["rect", "roundedRect", "ellipse", "text"], &["width", "height"]),
            only_for(&["rect", "roundedRect"], &["cornerRadius"]),
            only_for(&["polygon"], &["sides"]),
            only_for(&["polygon", "arc", "wedge"], &["radius"]),
            only_for(&["arc", "wedge"], &["startAngle", "endAngle"]),
            only_for(&["star", "wedge"], &["innerRadius"]),
            only_for(&["arrow"], &["headSize", "doubleHeaded"]),
            only_for(&["star"], &["numPoints", "outerRadius"]),
            only_for(&["line", "arrow"], &["x2", "y2"]),
            only_for(&drawn, &["points", "geometry", "closed", "smooth", "handles", "mirror"]),
            Rule::required_for("type", &drawn, &["points", "geometry"]),
            Rule::excludes("geometry", &["points", "handles"]),
            Rule::excludes("smooth", &["handles"]),
            Rule::needs("tension", &["smooth"]),
            Rule::needs("mirrorOrigin", &["mirror"]),
            Rule::same_length(&["points", "handles"]),
            Rule::same_length(&["points", "handles"]).inside("geometry"),
        ]
    }
}

/// A point of a box.
#[derive(JsonSchema)]
#[serde(rename_all = "camelCase")]
pub enum BoxPoint {
    TopLeft,
    Top,
    TopRight,
    Left,
    Center,
    Right,
    BottomLeft,
    Bottom,
    BottomRight,
}

/// One new item of any kind, painted.
#[derive(JsonSchema)]
pub struct NewArt {
    pub r#type: Kind,
    #[serde(flatten)]
    pub geometry: Geometry,
    #[serde(flatten)]
    pub appearance: Appearance,
    #[serde(flatten)]
    pub text: NewText,
    /// Degrees counter-clockwise, about its centre.
    pub rotation: Option<f64>,
}

impl NewArt {
    pub fn rules() -> Vec<Rule> {
        let text = vec![
            Rule::only_for("type", &["text"], &fields_of::<NewText>()),
            Rule::required_for("type", &["text"], NewText::WORDS),
            Rule::only_for(
                "type",
                &["rect", "roundedRect", "ellipse", "polygon", "star", "line", "arc", "wedge", "path", "polyline"],
                &fields_of::<LineStyle>(),
            ),
        ];
        [Geometry::rules(), Appearance::rules(), NewText::rules(), text].concat()
    }
}
