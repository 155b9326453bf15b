//! Turns a clipped polygon back into pieces of the curves that it came from.

use kurbo::{CubicBez, Line, ParamCurve, ParamCurveDeriv, ParamCurveNearest, PathSeg, Point, Vec2};

use super::flatten::{Sources, Spot};
use crate::geometry::Subpath;

/// `None` when the ring is too small to draw.
pub fn curves(ring: &[Point], sources: &Sources) -> Option<Subpath> {
    let mut vertices = ring.to_vec();
    // An edge this short has no dependable direction.
    let too_close = |a: Point, b: Point| a.distance(b) < sources.flatness / 2.0;
    vertices.dedup_by(|a, b| too_close(*a, *b));
    while vertices.len() > 1 && too_close(vertices[0], vertices[vertices.len() - 1]) {
        vertices.pop();
    }
    if vertices.len() < 3 {
        return None;
    }
    let spots = vertices.iter().map(|vertex| sources.spots_near(*vertex)).collect();
    let mut runs = Ring { vertices, spots, sources }.runs();
    for index in 0..runs.len() {
        let next = (index + 1) % runs.len();
        let (point, t_end, t_start) = junction(&runs[index], &runs[next], sources);
        (runs[index].to, runs[next].from) = (End { point, t: t_end }, End { point, t: t_start });
    }
    let segments = without_straight_joints(runs.iter().map(Run::segment));
    Some(Subpath::from_segments(&segments, true))
}

/// Consecutive edges that follow one source segment in one direction.
struct Run {
    source: PathSeg,
    from: End,
    to: End,
    edges: usize,
}

#[derive(Clone, Copy)]
struct End {
    point: Point,
    t: f64,
}

impl Run {
    /// The piece of the source, with its ends moved the little way to the junctions.
    fn segment(&self) -> PathSeg {
        let (from, to) = (self.from.point, self.to.point);
        match self.source.subsegment(self.from.t..self.to.t) {
            PathSeg::Cubic(piece) => {
                CubicBez::new(from, from + (piece.p1 - piece.p0), to + (piece.p2 - piece.p3), to).into()
            }
            _ => Line::new(from, to).into(),
        }
    }
}

struct Ring<'a> {
    vertices: Vec<Point>,
    /// For each vertex, the places on source segments that it touches.
    spots: Vec<Vec<Spot>>,
    sources: &'a Sources,
}

impl Ring<'_> {
    fn runs(&self) -> Vec<Run> {
        let count = self.vertices.len();
        // Vertex 0 may be in the middle of a curve. The end of a run is a place where an anchor is needed anyway.
        let first = self.longest_run(0, count).edges;
        let first = first + self.longest_run(first, count).edges;
        let (mut runs, mut done) = (vec![], 0);
        while done < count {
            let run = self.longest_run(first + done, count - done);
            done += run.edges;
            runs.push(run);
        }
        runs
    }

    /// The longest run of at most `limit` edges from a vertex. An edge that follows no segment stays a straight line.
    fn longest_run(&self, start: usize, limit: usize) -> Run {
        let end = |index: usize, t: f64| End { point: self.vertex(index), t };
        let mut best: Option<Run> = None;
        for first in &self.spots[start % self.spots.len()] {
            let (mut t, mut edges) = (first.t, 0);
            while edges < limit
                && let Some(next) = self.step(start + edges, Spot { t, ..*first }, t - first.t)
            {
                (t, edges) = (next, edges + 1);
            }
            if edges > best.as_ref().map_or(0, |run| run.edges) {
                let source = self.sources.segments[first.segment];
                best = Some(Run { source, from: end(start, first.t), to: end(start + edges, t), edges });
            }
        }
        best.unwrap_or_else(|| {
            let (from, to) = (end(start, 0.0), end(start + 1, 1.0));
            Run { source: Line::new(from.point, to.point).into(), from, to, edges: 1 }
        })
    }

    /// The parameter reached when the edge that leaves vertex `index` follows the segment on from `spot`.
    /// `direction` has the sign of the run so far.
    fn step(&self, index: usize, spot: Spot, direction: f64) -> Option<f64> {
        let edge = Line::new(self.vertex(index), self.vertex(index + 1));
        let source = self.sources.segments[spot.segment];
        let limit = (self.sources.reach() + self.sources.flatness).powi(2);
        let follows_edge = |t: f64| {
            let between = [0.25, 0.5, 0.75].map(|part| source.eval(spot.t + (t - spot.t) * part));
            between.iter().all(|point| edge.nearest(*point, 0.0).distance_sq <= limit)
        };
        let spots = &self.spots[(index + 1) % self.spots.len()];
        spots[spots.partition_point(|next| next.segment < spot.segment)..]
            .iter()
            .take_while(|next| next.segment == spot.segment)
            .map(|next| next.t)
            .find(|&t| (t - spot.t) * direction >= 0.0 && follows_edge(t))
    }

    fn vertex(&self, index: usize) -> Point {
        self.vertices[index % self.vertices.len()]
    }
}

/// Where two runs meet, and the parameter of that point on each: a source anchor if one is there, else the true
/// crossing of the two curves, else (where they only touch) the polygon's vertex.
fn junction(before: &Run, after: &Run, sources: &Sources) -> (Point, f64, f64) {
    let vertex = before.to.point;
    let anchor_at = |run: &Run, end: End, other_end: End| {
        let (t, point) = if end.t > other_end.t { (1.0, run.source.end()) } else { (0.0, run.source.start()) };
        (point.distance(vertex) <= sources.reach()).then_some(End { point, t })
    };
    match (anchor_at(before, before.to, before.from), anchor_at(after, after.from, after.to)) {
        (Some(end), Some(start)) => (end.point, end.t, start.t),
        (Some(end), None) => (end.point, end.t, after.from.t),
        (None, Some(start)) => (start.point, before.to.t, start.t),
        (None, None) => crossing(before, after, sources).unwrap_or((vertex, before.to.t, after.from.t)),
    }
}

/// Newton's method, from the polygon's vertex.
fn crossing(before: &Run, after: &Run, sources: &Sources) -> Option<(Point, f64, f64)> {
    let (mut s, mut t) = (before.to.t, after.from.t);
    for _ in 0..8 {
        let point = before.source.eval(s);
        let gap = after.source.eval(t) - point;
        if gap.hypot() < sources.flatness * 1e-6 {
            let keeps_direction = |new: f64, old: f64, other_end: f64| (new - other_end) * (old - other_end) > 0.0;
            let is_sound = point.distance(before.to.point) < 50.0 * sources.flatness
                && [s, t].iter().all(|parameter| (0.0..=1.0).contains(parameter))
                && keeps_direction(s, before.to.t, before.from.t)
                && keeps_direction(t, after.from.t, after.to.t);
            return is_sound.then_some((point, s, t));
        }
        let (along_before, along_after) = (velocity(before.source, s), velocity(after.source, t));
        let determinant = along_before.cross(along_after);
        s += gap.cross(along_after) / determinant;
        t += gap.cross(along_before) / determinant;
    }
    None
}

fn velocity(segment: PathSeg, t: f64) -> Vec2 {
    match segment {
        PathSeg::Line(line) => line.p1 - line.p0,
        curve => curve.to_cubic().deriv().eval(t).to_vec2(),
    }
}

/// Drops the anchors that lie in the middle of a straight side, as where two rectangles were united.
fn without_straight_joints(segments: impl Iterator<Item = PathSeg>) -> Vec<PathSeg> {
    let mut kept: Vec<PathSeg> = vec![];
    for segment in segments {
        match kept.last().and_then(|last| straight_through(*last, segment)) {
            Some(line) => *kept.last_mut().expect("a segment was just found") = line,
            None => kept.push(segment),
        }
    }
    if let [first, _, .., last] = kept[..]
        && let Some(line) = straight_through(last, first)
    {
        kept[0] = line;
        kept.pop();
    }
    kept
}

fn straight_through(before: PathSeg, after: PathSeg) -> Option<PathSeg> {
    let (PathSeg::Line(before), PathSeg::Line(after)) = (before, after) else { return None };
    let (a, b) = (before.p1 - before.p0, after.p1 - after.p0);
    (a.cross(b).abs() <= 1e-7 * a.dot(b)).then(|| Line::new(before.p0, after.p1).into())
}
