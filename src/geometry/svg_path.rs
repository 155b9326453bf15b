//! The `d` attribute of an SVG path, as anchors and cubic handles.

use std::f64::consts::FRAC_PI_2;

use kurbo::{Affine, Arc, CubicBez, Line, ParamCurve, PathSeg, Point, QuadBez, SvgArc, Vec2};
use svgtypes::{PathParser, PathSegment};

use super::Subpath;
use crate::contract::{Code, Failure};

pub const MAX_CHARACTERS: usize = 50_000;
pub const MAX_TOKENS: usize = 50_000;
pub const MAX_SEGMENTS: usize = 5_000;
pub const MAX_SUBPATHS: usize = 100;
pub const MAX_COORDINATE: f64 = 100_000.0;

/// Parses path data and applies `placement` to it. Subpaths keep their direction, which decides how overlaps fill.
///
/// A browser draws up to the first error. Here any error refuses the whole path and gives its offset.
pub fn parse(data: &str, placement: Affine) -> Result<Vec<Subpath>, Failure> {
    if tokens(data).nth(MAX_TOKENS).is_some() {
        return Err(Failure::new(Code::SvgTooManyTokens, format!("The path data has more than {MAX_TOKENS} tokens.")));
    }
    if data.chars().nth(MAX_CHARACTERS).is_some() {
        return Err(Failure::new(Code::SvgTooLong, format!("The path data is over {MAX_CHARACTERS} characters.")));
    }
    let mut pen = Pen { magnification: placement.determinant().abs().sqrt(), ..Pen::default() };
    for (index, command) in PathParser::from(data).enumerate() {
        if index == MAX_SEGMENTS {
            let message = format!("The path data has more than {MAX_SEGMENTS} segments.");
            return Err(Failure::new(Code::SvgTooManySegments, message));
        }
        let command = command.map_err(|error| malformed(data, &error))?;
        pen.follow(command).map_err(|failure| failure.detail("segment", index))?;
    }
    pen.end_subpath(false)?;
    if pen.subpaths.is_empty() {
        let failure = Failure::new(Code::SvgMalformed, "The path data draws nothing.");
        return Err(failure.suggest("Start with a move and draw at least one segment, as in \"M0 0 L10 10\"."));
    }
    for subpath in &mut pen.subpaths {
        subpath.transform(placement);
        for anchor in &subpath.points {
            within_range(&[anchor.at, anchor.handle_in, anchor.handle_out])?;
        }
    }
    Ok(pen.subpaths)
}

/// How far, in points, the cubics that stand for an arc may stray from it.
const ARC_TOLERANCE: f64 = 0.02;
/// Relative commands add up rounding errors, so a subpath that returns this near to its start has reached it.
const SAME_POINT: f64 = 1e-7;

#[derive(Default)]
struct Pen {
    subpaths: Vec<Subpath>,
    segments: Vec<PathSeg>,
    start: Point,
    at: Point,
    /// What the last command drew, if `S` or `T` can continue it.
    last_curve: Option<PathSeg>,
    magnification: f64,
}

impl Pen {
    fn follow(&mut self, command: PathSegment) -> Result<(), Failure> {
        let from = self.at;
        let origin = if command.is_abs() { Point::ZERO } else { from };
        let point = |x: f64, y: f64| origin + Vec2::new(x, y);
        let (cubic_handle, quadratic_handle) = match self.last_curve.take() {
            Some(PathSeg::Cubic(cubic)) => (from + (from - cubic.p2), from),
            Some(PathSeg::Quad(quad)) => (from, from + (from - quad.p1)),
            _ => (from, from),
        };
        let segment: PathSeg = match command {
            PathSegment::MoveTo { x, y, .. } => {
                self.end_subpath(false)?;
                (self.start, self.at) = (point(x, y), point(x, y));
                return within_range(&[self.at]);
            }
            PathSegment::ClosePath { .. } => return self.close(),
            PathSegment::EllipticalArc { rx, ry, x_axis_rotation, large_arc, sweep, x, y, .. } => {
                let (radii, x_rotation) = (Vec2::new(rx, ry), (x_axis_rotation % 360.0).to_radians());
                return self.arc(SvgArc { from, to: point(x, y), radii, x_rotation, large_arc, sweep });
            }
            PathSegment::LineTo { x, y, .. } => Line::new(from, point(x, y)).into(),
            PathSegment::HorizontalLineTo { x, .. } => Line::new(from, (origin.x + x, from.y)).into(),
            PathSegment::VerticalLineTo { y, .. } => Line::new(from, (from.x, origin.y + y)).into(),
            PathSegment::CurveTo { x1, y1, x2, y2, x, y, .. } => {
                CubicBez::new(from, point(x1, y1), point(x2, y2), point(x, y)).into()
            }
            PathSegment::SmoothCurveTo { x2, y2, x, y, .. } => {
                CubicBez::new(from, cubic_handle, point(x2, y2), point(x, y)).into()
            }
            PathSegment::Quadratic { x1, y1, x, y, .. } => QuadBez::new(from, point(x1, y1), point(x, y)).into(),
            PathSegment::SmoothQuadratic { x, y, .. } => QuadBez::new(from, quadratic_handle, point(x, y)).into(),
        };
        self.last_curve = Some(segment);
        self.draw(segment)
    }

    fn draw(&mut self, segment: PathSeg) -> Result<(), Failure> {
        let cubic = segment.to_cubic();
        within_range(&[cubic.p3, cubic.p1, cubic.p2])?;
        self.at = segment.end();
        self.segments.push(segment);
        Ok(())
    }

    fn arc(&mut self, svg_arc: SvgArc) -> Result<(), Failure> {
        within_range(&[svg_arc.to, svg_arc.radii.to_point()])?;
        if svg_arc.from.distance(svg_arc.to) < SAME_POINT {
            return Ok(());
        }
        let Some(arc) = Arc::from_svg_arc(&svg_arc) else {
            return self.draw(Line::new(svg_arc.from, svg_arc.to).into());
        };
        // Radii too small to span the ends have grown by now, which bounds the number of cubics only after this check.
        within_range(&[arc.radii.to_point()])?;
        // A sweep a rounding error over a quarter turn would otherwise get an anchor more.
        let quarters = arc.sweep_angle / FRAC_PI_2;
        let sweep_angle = if (quarters - quarters.round()).abs() < 1e-6 && quarters.round() != 0.0 {
            quarters.round() * FRAC_PI_2 * (1.0 - 1e-9)
        } else {
            arc.sweep_angle
        };
        let mut handles = vec![];
        Arc { sweep_angle, ..arc }
            .to_cubic_beziers(ARC_TOLERANCE / self.magnification, |p1, p2, p3| handles.push((p1, p2, p3)));
        match handles.last_mut() {
            Some(last) => last.2 = svg_arc.to,
            None => return self.draw(Line::new(svg_arc.from, svg_arc.to).into()),
        }
        handles.into_iter().try_for_each(|(p1, p2, p3)| self.draw(CubicBez::new(self.at, p1, p2, p3).into()))
    }

    fn close(&mut self) -> Result<(), Failure> {
        let gap = self.start - self.at;
        match self.segments.last_mut() {
            None => {}
            Some(_) if gap.hypot() >= SAME_POINT => self.segments.push(Line::new(self.at, self.start).into()),
            Some(PathSeg::Line(line)) => line.p1 = self.start,
            Some(curve) => *curve = CubicBez { p3: self.start, ..curve.to_cubic() }.into(),
        }
        self.at = self.start;
        self.end_subpath(true)
    }

    fn end_subpath(&mut self, closed: bool) -> Result<(), Failure> {
        if self.segments.is_empty() {
            return Ok(());
        }
        if self.subpaths.len() == MAX_SUBPATHS {
            let message = format!("The path data has more than {MAX_SUBPATHS} subpaths.");
            return Err(Failure::new(Code::SvgTooManySubpaths, message));
        }
        self.subpaths.push(Subpath::from_segments(&self.segments, closed));
        self.segments.clear();
        Ok(())
    }
}

fn within_range(points: &[Point]) -> Result<(), Failure> {
    let mut values = points.iter().flat_map(|point| [point.x, point.y]);
    match values.find(|value| !(-MAX_COORDINATE..=MAX_COORDINATE).contains(value)) {
        Some(value) => {
            let message = format!("The path reaches {value:e}; coordinates and radii must be within {MAX_COORDINATE}.");
            Err(Failure::new(Code::SvgCoordinateOverflow, message))
        }
        None => Ok(()),
    }
}

/// The commands and the separated numbers.
fn tokens(data: &str) -> impl Iterator<Item = &str> {
    let numbers = data.split(|c: char| !c.is_ascii_digit() && c != '.').filter(|number| !number.is_empty());
    data.matches(|c: char| c.is_ascii_alphabetic()).chain(numbers)
}

fn malformed(data: &str, error: &svgtypes::Error) -> Failure {
    let length = data.chars().count();
    // The parser counts characters from 1.
    let (offset, expected) = match error {
        svgtypes::Error::InvalidNumber(position) => (position.saturating_sub(1), "a number"),
        svgtypes::Error::UnexpectedData(position) => (position.saturating_sub(1), "a command, or an arc's 0 or 1 flag"),
        _ => (length, "a number"),
    };
    let expected = if data.chars().take(offset).all(char::is_whitespace) { "M or m" } else { expected };
    let rest: String = data.chars().skip(offset).take(16).collect();
    let found = if rest.is_empty() { "the end of the data".to_owned() } else { format!("{rest:?}") };
    Failure::new(Code::SvgMalformed, format!("Bad path data at offset {offset}: expected {expected}, found {found}."))
        .detail("offset", offset)
}

#[cfg(test)]
mod tests;
