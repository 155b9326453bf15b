//! How nearby boxes lie to one another.

use std::collections::HashMap;

use kurbo::Rect;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

pub const MAX_PAIRS: usize = 2_000;
/// Edges and sizes that differ by no more than this many points count as the same.
pub const TOLERANCE: f64 = 1.0;
/// Two boxes are a pair when their centres are within this many points.
const NEAR: f64 = 200.0;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Edge {
    Top,
    Bottom,
    Left,
    Right,
    CenterX,
    CenterY,
}

#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct Relation {
    /// The space between the boxes; negative by the length that their ranges share.
    pub gap_x: f64,
    pub gap_y: f64,
    pub aligned_edges: Vec<Edge>,
    /// Touching counts.
    pub overlap: bool,
}

impl Edge {
    pub const ALL: [Self; 6] = [Self::Top, Self::Bottom, Self::Left, Self::Right, Self::CenterX, Self::CenterY];

    pub fn of(self, rect: Rect) -> f64 {
        match self {
            Self::Top => rect.y0,
            Self::Bottom => rect.y1,
            Self::Left => rect.x0,
            Self::Right => rect.x1,
            Self::CenterX => rect.center().x,
            Self::CenterY => rect.center().y,
        }
    }

    pub fn name(self) -> &'static str {
        ["top", "bottom", "left", "right", "center_x", "center_y"][self as usize]
    }
}

impl Relation {
    pub fn between(one: Rect, other: Rect) -> Self {
        let gap_x = hundredths(one.x0.max(other.x0) - one.x1.min(other.x1));
        let gap_y = hundredths(one.y0.max(other.y0) - one.y1.min(other.y1));
        let is_shared = |edge: &Edge| hundredths(edge.of(one) - edge.of(other)).abs() <= TOLERANCE;
        let aligned_edges = Edge::ALL.into_iter().filter(is_shared).collect();
        Self { gap_x, gap_y, aligned_edges, overlap: gap_x <= 0.0 && gap_y <= 0.0 }
    }
}

/// The indexes of boxes that are near one another, in order, each pair once. It is lazy, so taking [`MAX_PAIRS`] of
/// them does not cost the square of a crowd.
pub fn near_pairs(boxes: &[Rect]) -> impl Iterator<Item = (usize, usize)> {
    let centres = Bins::new(NEAR, boxes.iter().map(Rect::center).enumerate());
    (0..boxes.len()).flat_map(move |one| {
        let mut others: Vec<_> = centres.near(boxes[one].center()).filter(|other| *other > one).collect();
        others.sort_unstable();
        others.into_iter().map(move |other| (one, other))
    })
}

/// A length as replies about layout give it.
pub fn hundredths(value: f64) -> f64 {
    (value * 100.0).round() / 100.0 + 0.0
}

/// Numbered points in square cells, for finding those within one cell's side of a place.
pub(super) struct Bins {
    side: f64,
    cells: HashMap<(i32, i32), Vec<(usize, kurbo::Point)>>,
}

impl Bins {
    pub fn new(side: f64, points: impl Iterator<Item = (usize, kurbo::Point)>) -> Self {
        let mut bins = Self { side, cells: HashMap::new() };
        for (index, point) in points {
            bins.cells.entry(bins.cell(point)).or_default().push((index, point));
        }
        bins
    }

    pub fn near(&self, place: kurbo::Point) -> impl Iterator<Item = usize> {
        let (column, row) = self.cell(place);
        let around = [0, -1, 1].into_iter().flat_map(|across| [0, -1, 1].map(|down| (across, down)));
        let cells = around.filter_map(move |(x, y)| self.cells.get(&(column.wrapping_add(x), row.wrapping_add(y))));
        cells.flatten().filter(move |(_, point)| point.distance(place) <= self.side).map(|(index, _)| *index)
    }

    fn cell(&self, point: kurbo::Point) -> (i32, i32) {
        ((point.x / self.side).floor() as i32, (point.y / self.side).floor() as i32)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn binning_finds_exactly_the_pairs_that_comparing_all_would() {
        let mut random = fastrand::Rng::with_seed(3);
        let mut place = || random.f64() * 1600.0 - 600.0;
        let boxes: Vec<_> = (0..150).map(|_| Rect::from_origin_size((place(), place()), (30.0, 20.0))).collect();
        let all = (0..150).flat_map(|one| (one + 1..150).map(move |other| (one, other)));
        let expected: Vec<_> = all.filter(|(a, b)| boxes[*a].center().distance(boxes[*b].center()) <= NEAR).collect();
        assert!(expected.len() > 100);
        assert_eq!(near_pairs(&boxes).collect::<Vec<_>>(), expected);
    }
}
