//! A stand-in for Illustrator: document model, text layout, renderers and file formats.

pub mod model;
