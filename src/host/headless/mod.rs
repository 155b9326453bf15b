//! A stand-in for Illustrator: document model, text layout, renderers and file formats.

pub mod formats;
pub mod model;
pub mod render;
pub mod text;
