//! Paths: anchors with handles, and how they are painted.

use kurbo::{Affine, BezPath, PathEl, Point, QuadBez, Shape};
use serde::{Deserialize, Serialize};

use super::{Color, is_default};

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Path {
    pub outline: Outline,
    pub style: Style,
    #[serde(default, skip_serializing_if = "is_default")]
    pub evenodd: bool,
    /// The mask of a clipped group, or part of it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub clipping: bool,
    /// A guide is never drawn.
    #[serde(default, skip_serializing_if = "is_default")]
    pub guides: bool,
}

/// One unbroken run of anchors.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Outline {
    pub points: Vec<PathPoint>,
    pub closed: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(from = "SavedPoint", into = "SavedPoint")]
pub struct PathPoint {
    pub anchor: Point,
    /// The handle towards the previous anchor.
    pub left: Point,
    /// The handle towards the next anchor.
    pub right: Point,
    pub point_type: PointType,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum PointType {
    #[default]
    Corner,
    Smooth,
}

/// The default is Illustrator's: white fill, 1 pt black stroke.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Style {
    pub filled: bool,
    pub fill: Color,
    #[serde(default, skip_serializing_if = "is_default")]
    pub fill_overprint: bool,
    pub stroked: bool,
    pub stroke: Color,
    #[serde(default, skip_serializing_if = "is_default")]
    pub stroke_overprint: bool,
    pub stroke_width: f64,
    #[serde(default, skip_serializing_if = "is_default")]
    pub dashes: Vec<f64>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub dash_offset: f64,
    #[serde(default, skip_serializing_if = "is_default")]
    pub cap: Cap,
    #[serde(default, skip_serializing_if = "is_default")]
    pub join: Join,
    pub miter_limit: f64,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Cap {
    #[default]
    Butt,
    Round,
    Projecting,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Join {
    #[default]
    Miter,
    Round,
    Bevel,
}

impl Path {
    pub fn new(outline: Outline, style: Style) -> Self {
        Self { outline, style, ..Self::default() }
    }
}

impl PathPoint {
    /// A corner with no handles.
    pub fn corner(anchor: Point) -> Self {
        Self { anchor, left: anchor, right: anchor, point_type: PointType::Corner }
    }
}

impl Outline {
    /// Straight lines through `anchors`.
    pub fn polyline(anchors: impl IntoIterator<Item = Point>, closed: bool) -> Self {
        Self { points: anchors.into_iter().map(PathPoint::corner).collect(), closed }
    }

    /// One outline for each subpath.
    pub fn from_bez(path: impl IntoIterator<Item = PathEl>) -> Vec<Self> {
        let mut outlines: Vec<Self> = Vec::new();
        for element in path {
            match (element, outlines.last_mut()) {
                (PathEl::MoveTo(to), _) => outlines.push(Self::polyline([to], false)),
                (PathEl::ClosePath, Some(outline)) => outline.close(),
                (_, Some(outline)) if outline.closed => {
                    let mut next = Self::polyline([outline.points[0].anchor], false);
                    next.extend(element);
                    outlines.push(next);
                }
                (_, Some(outline)) => outline.extend(element),
                (_, None) => {}
            }
        }
        outlines.retain(|outline| outline.points.len() > 1 || outline.points[0].right != outline.points[0].anchor);
        outlines.iter_mut().flat_map(|outline| &mut outline.points).for_each(mark_if_smooth);
        outlines
    }

    pub fn to_bez(&self) -> BezPath {
        let mut path = BezPath::new();
        let Some(first) = self.points.first() else { return path };
        path.move_to(first.anchor);
        let ends = self.points.iter().skip(1).chain(self.closed.then_some(first));
        for (index, (from, to)) in self.points.iter().zip(ends).enumerate() {
            if from.right != from.anchor || to.left != to.anchor {
                path.curve_to(from.right, to.left, to.anchor);
            } else if index + 1 < self.points.len() {
                path.line_to(to.anchor);
            }
        }
        if self.closed {
            path.close_path();
        }
        path
    }

    /// Negative when the outline runs counter-clockwise, as Illustrator reports it.
    pub fn area(&self) -> f64 {
        let mut path = self.to_bez();
        if !self.closed && !self.points.is_empty() {
            path.close_path();
        }
        -path.area()
    }

    pub fn length(&self) -> f64 {
        self.to_bez().perimeter(1e-6)
    }

    pub fn reverse(&mut self) {
        self.points.reverse();
        self.points.iter_mut().for_each(|point| std::mem::swap(&mut point.left, &mut point.right));
    }

    pub fn transform(&mut self, by: Affine) {
        for point in &mut self.points {
            (point.anchor, point.left, point.right) = (by * point.anchor, by * point.left, by * point.right);
        }
    }

    fn extend(&mut self, element: PathEl) {
        let Some(last) = self.points.last_mut() else { return };
        let (right, left, anchor) = match element {
            PathEl::LineTo(to) => (last.anchor, to, to),
            PathEl::QuadTo(control, to) => {
                let cubic = QuadBez::new(last.anchor, control, to).raise();
                (cubic.p1, cubic.p2, to)
            }
            PathEl::CurveTo(right, left, to) => (right, left, to),
            PathEl::MoveTo(_) | PathEl::ClosePath => return,
        };
        last.right = right;
        self.points.push(PathPoint { left, ..PathPoint::corner(anchor) });
    }

    /// Closes the outline, merging a last anchor that repeats the first.
    fn close(&mut self) {
        if let [first, .., last] = self.points.as_mut_slice()
            && first.anchor.distance(last.anchor) < 1e-6
        {
            first.left = if last.left == last.anchor { first.anchor } else { last.left };
            self.points.pop();
        }
        self.closed = true;
    }
}

impl Default for Style {
    fn default() -> Self {
        Self {
            filled: true,
            fill: Color::WHITE,
            fill_overprint: false,
            stroked: true,
            stroke: Color::BLACK,
            stroke_overprint: false,
            stroke_width: 1.0,
            dashes: Vec::new(),
            dash_offset: 0.0,
            cap: Cap::Butt,
            join: Join::Miter,
            miter_limit: 10.0,
        }
    }
}

impl Style {
    /// A fill and no stroke. `Color::None` gives no paint at all.
    pub fn fill_only(fill: Color) -> Self {
        Self { filled: fill != Color::None, fill, stroked: false, stroke: Color::None, ..Self::default() }
    }

    pub fn has_fill(&self) -> bool {
        self.filled && self.fill != Color::None
    }

    pub fn has_stroke(&self) -> bool {
        self.stroked && self.stroke != Color::None && self.stroke_width > 0.0
    }

    pub fn map_colors(&mut self, change: &dyn Fn(Color) -> Color) {
        (self.fill, self.stroke) = (change(self.fill), change(self.stroke));
    }
}

fn mark_if_smooth(point: &mut PathPoint) {
    let (inward, outward) = (point.anchor - point.left, point.right - point.anchor);
    if inward.dot(outward) > 0.0 && inward.cross(outward).abs() < 1e-3 * inward.hypot() * outward.hypot() {
        point.point_type = PointType::Smooth;
    }
}

/// A point in a saved document: `[x, y]`, or `[[anchor], [left], [right], type]`.
#[derive(Serialize, Deserialize)]
#[serde(untagged)]
enum SavedPoint {
    Corner(f64, f64),
    Handles((f64, f64), (f64, f64), (f64, f64), PointType),
}

impl From<PathPoint> for SavedPoint {
    fn from(point: PathPoint) -> Self {
        if point == PathPoint::corner(point.anchor) {
            return Self::Corner(point.anchor.x, point.anchor.y);
        }
        Self::Handles(point.anchor.into(), point.left.into(), point.right.into(), point.point_type)
    }
}

impl From<SavedPoint> for PathPoint {
    fn from(saved: SavedPoint) -> Self {
        match saved {
            SavedPoint::Corner(x, y) => Self::corner(Point::new(x, y)),
            SavedPoint::Handles(anchor, left, right, point_type) => {
                Self { anchor: anchor.into(), left: left.into(), right: right.into(), point_type }
            }
        }
    }
}
