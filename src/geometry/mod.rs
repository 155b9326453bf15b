//! Curves as plain values: SVG path data and booleans. Lengths are points; either direction of y works.

pub mod boolean;
mod subpath;
pub mod svg_path;

pub use subpath::{Anchor, Figure, FillRule, Subpath};
