//! Items made of pixels. Each has a `matrix` from pixel space (origin top-left, y down) to the document, so an
//! upright image has `a` points per pixel and a negative `d`.

use std::path::PathBuf;
use std::sync::Arc;

use kurbo::{Affine, Size};
use serde::{Deserialize, Serialize};

/// A PNG or JPEG file's bytes, kept as they came and decoded only to be drawn.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Image {
    pub width: u32,
    pub height: u32,
    pub encoding: Encoding,
    pub has_alpha: bool,
    pub grayscale: bool,
    #[serde(with = "base64_bytes")]
    pub bytes: Arc<Vec<u8>>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Encoding {
    Png,
    Jpeg,
}

/// A linked file. The default is what `placedItems.add()` makes: no file and no size.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct Placed {
    pub file: Option<PathBuf>,
    /// In pixels, as last read, so that a broken link keeps its box.
    pub size: Size,
    pub matrix: Affine,
    /// `None` when the link is empty, or was broken when the document was opened.
    #[serde(skip)]
    pub image: Option<Image>,
}

/// Embedded pixels.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Raster {
    pub image: Image,
    pub matrix: Affine,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Tracing {
    pub source: Raster,
    pub options: TracingOptions,
    /// The options that the item's children were traced with; `None` before the first run.
    pub traced_with: Option<TracingOptions>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct TracingOptions {
    pub preset: String,
    pub mode: TracingMode,
    /// In black and white, pixels darker than this (0 to 255) are black.
    pub threshold: u8,
    /// The most colours or grays in the result; `None` for full tone.
    pub max_colors: Option<u32>,
    /// Patches of fewer pixels than this are dropped.
    pub noise: u32,
    pub ignore_white: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum TracingMode {
    Color,
    Gray,
    BlackAndWhite,
}

impl Image {
    pub fn size(&self) -> Size {
        Size::new(self.width.into(), self.height.into())
    }
}

mod base64_bytes {
    use std::sync::Arc;

    use base64::prelude::{BASE64_STANDARD, Engine};
    use serde::{Deserialize, Deserializer, Serializer};

    pub fn serialize<S: Serializer>(bytes: &Arc<Vec<u8>>, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(&BASE64_STANDARD.encode(bytes.as_slice()))
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Arc<Vec<u8>>, D::Error> {
        BASE64_STANDARD.decode(String::deserialize(deserializer)?).map(Arc::new).map_err(serde::de::Error::custom)
    }
}
