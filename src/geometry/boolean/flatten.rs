//! The operands' segments as short chords, with an index that finds the segments near a point.

use std::collections::{HashMap, HashSet};
use std::ops::Range;

use kurbo::{Line, ParamCurve, ParamCurveExtrema, ParamCurveNearest, PathSeg, Point, Rect};

use crate::contract::{Code, Failure};
use crate::geometry::Figure;

pub struct Sources {
    pub segments: Vec<PathSeg>,
    /// How far a chord may stray from its segment.
    pub flatness: f64,
    /// The chords of each subpath.
    rings: Vec<Range<usize>>,
    chords: Vec<Chord>,
    cell_size: f64,
    cells: HashMap<(i64, i64), Vec<usize>>,
}

/// A place on a source segment.
#[derive(Debug, Clone, Copy)]
pub struct Spot {
    pub segment: usize,
    pub t: f64,
}

impl Sources {
    pub fn new<'a>(figures: impl Iterator<Item = &'a Figure>, tolerance: f64) -> Result<Self, Failure> {
        let boundaries: Vec<Vec<PathSeg>> =
            figures.flat_map(|figure| &figure.subpaths).map(|subpath| subpath.boundary().collect()).collect();
        let extent = boundaries.iter().flatten().map(PathSeg::bounding_box).reduce(|all, one| all.union(one));
        // Small art is usually enlarged later, so it is treated in proportion to its size.
        let flatness = (tolerance / 4.0).min(extent.map_or(0.0, |extent| extent.size().max_side()) * 5e-5).max(1e-5);

        let mut sources =
            Self { segments: vec![], flatness, rings: vec![], chords: vec![], cell_size: 0.0, cells: HashMap::new() };
        for boundary in boundaries {
            let first = sources.chords.len();
            boundary.into_iter().try_for_each(|segment| sources.add(segment))?;
            sources.rings.push(first..sources.chords.len());
        }
        sources.index();
        Ok(sources)
    }

    /// One polygon for each subpath, in order.
    ///
    /// Curves that coincide but are cut at different anchors, as after an earlier boolean, would flatten differently
    /// and leave slivers. So every vertex that lies on another segment becomes a vertex of that segment too.
    pub fn polygons(&self) -> Vec<Vec<Point>> {
        let mut shared: HashMap<usize, Vec<(f64, Point)>> = HashMap::new();
        let mut seen = HashSet::new();
        let vertices = self.chords.iter().map(|chord| chord.line.p0);
        for vertex in vertices.filter(|vertex| seen.insert((vertex.x.to_bits(), vertex.y.to_bits()))) {
            for (index, t, distance) in self.chords_near(vertex) {
                let chord = &self.chords[index];
                if distance < self.flatness / 4.0 && chord.range.start < t && t < chord.range.end {
                    shared.entry(index).or_default().push((t, vertex));
                }
            }
        }
        let mut polygon = |ring: &Range<usize>| {
            let mut vertices = vec![];
            for index in ring.clone() {
                let mut inner = shared.remove(&index).unwrap_or_default();
                inner.sort_by(|a, b| a.0.total_cmp(&b.0));
                vertices.push(self.chords[index].line.p0);
                vertices.extend(inner.into_iter().map(|(_, vertex)| vertex));
            }
            vertices
        };
        self.rings.iter().map(&mut polygon).collect()
    }

    /// How near to a segment a vertex of the result must be to count as lying on it.
    pub fn reach(&self) -> f64 {
        1.5 * self.flatness
    }

    /// The nearest place on each stretch of a segment that passes within reach, ordered by segment.
    pub fn spots_near(&self, point: Point) -> Vec<Spot> {
        let near: Vec<_> = self.chords_near(point).filter(|(_, _, distance)| *distance <= self.reach()).collect();
        near.chunk_by(|a, b| a.0 + 1 == b.0 && self.chords[a.0].segment == self.chords[b.0].segment)
            .filter_map(|stretch| stretch.iter().min_by(|a, b| a.2.total_cmp(&b.2)))
            .map(|&(index, t, _)| Spot { segment: self.chords[index].segment, t })
            .collect()
    }

    fn add(&mut self, segment: PathSeg) -> Result<(), Failure> {
        let count = match segment {
            PathSeg::Line(line) if line.p0 == line.p1 => return Ok(()),
            PathSeg::Line(_) => 1.0,
            _ => {
                // Wang's bound on the number of equal steps.
                let cubic = segment.to_cubic();
                let bend = |a: Point, b: Point, c: Point| ((a - b) + (c - b)).hypot();
                let most = bend(cubic.p0, cubic.p1, cubic.p2).max(bend(cubic.p1, cubic.p2, cubic.p3));
                (0.75 * most / self.flatness).sqrt().ceil().max(1.0)
            }
        };
        if self.chords.len() as f64 + count > MAX_CHORDS {
            let message = format!("The shapes need more than {MAX_CHORDS} straight pieces to be combined accurately.");
            return Err(Failure::new(Code::OverLimit, message));
        }
        let mut from = segment.start();
        for step in 1..=count as usize {
            let range = (step - 1) as f64 / count..step as f64 / count;
            let to = if step == count as usize { segment.end() } else { segment.eval(range.end) };
            self.chords.push(Chord { segment: self.segments.len(), range, line: Line::new(from, to) });
            from = to;
        }
        self.segments.push(segment);
        Ok(())
    }

    /// With cells as large as the mean chord, the index grows in step with the number of chords.
    fn index(&mut self) {
        let margin = self.flatness + self.reach();
        let length: f64 = self.chords.iter().map(|chord| chord.line.length()).sum();
        self.cell_size = (length / self.chords.len().max(1) as f64).max(4.0 * margin);
        for (index, chord) in self.chords.iter().enumerate() {
            let steps = (chord.line.length() / self.cell_size).ceil().max(1.0);
            for step in 0..steps as usize {
                let [from, to] = [step, step + 1].map(|step| chord.line.eval(step as f64 / steps));
                let area = Rect::from_points(from, to).inflate(margin, margin);
                let (low, high) = (self.cell(area.origin()), self.cell(Point::new(area.x1, area.y1)));
                for cell in (low.0..=high.0).flat_map(|x| (low.1..=high.1).map(move |y| (x, y))) {
                    let members = self.cells.entry(cell).or_default();
                    if members.last() != Some(&index) {
                        members.push(index);
                    }
                }
            }
        }
    }

    fn cell(&self, point: Point) -> (i64, i64) {
        ((point.x / self.cell_size).floor() as i64, (point.y / self.cell_size).floor() as i64)
    }

    /// For each chord near `point`, in order: its index, and the parameter and distance of the nearest place on its
    /// piece of the segment.
    fn chords_near(&self, point: Point) -> impl Iterator<Item = (usize, f64, f64)> + '_ {
        let margin = self.flatness + self.reach();
        self.cells.get(&self.cell(point)).into_iter().flatten().filter_map(move |&index| {
            let Chord { segment, range, line } = &self.chords[index];
            if point == line.p0 || point == line.p1 {
                return Some((index, if point == line.p0 { range.start } else { range.end }, 0.0));
            }
            if line.nearest(point, 0.0).distance_sq > margin * margin {
                return None;
            }
            let nearest = self.segments[*segment].subsegment(range.clone()).nearest(point, 1e-9);
            Some((index, range.start * (1.0 - nearest.t) + range.end * nearest.t, nearest.distance_sq.sqrt()))
        })
    }
}

const MAX_CHORDS: f64 = 2_000_000.0;

struct Chord {
    segment: usize,
    range: Range<f64>,
    line: Line,
}
