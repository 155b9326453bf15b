//! `View`. There is no window, so the one view only remembers what scripts give it.

use kurbo::Point;

use super::{OpenDocument, Part, Result, Val, unhandled};

pub struct View {
    pub zoom: f64,
    pub center: Point,
}

pub fn get(document: &OpenDocument, name: &str) -> Result<Val> {
    Ok(match name {
        "zoom" => document.view.zoom.into(),
        "centerPoint" => (document.view.center - document.origin()).into(),
        "parent" => document.object(Part::Document),
        _ => return unhandled(),
    })
}

pub fn set(document: &mut OpenDocument, name: &str, value: &Val) -> Result<()> {
    match name {
        "zoom" => document.view.zoom = value.number_in(0.0313, 640.0)?,
        "centerPoint" => document.view.center = value.point()? + document.origin(),
        _ => return unhandled(),
    }
    Ok(())
}
