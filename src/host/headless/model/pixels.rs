//! Items made of pixels. Each has a `matrix` from pixel space (origin top-left, y down) to the document, so an
//! upright image has `a` points per pixel and a negative `d`.

use std::io::Cursor;
use std::path::PathBuf;
use std::sync::Arc;

use image::{DynamicImage, ImageDecoder, ImageReader, Limits, metadata::Orientation};
use kurbo::{Affine, Size};
use serde::{Deserialize, Serialize};

use super::Error;

/// The most pixels in an image, placed or rendered: 400 MB as RGBA.
pub const MAX_PIXELS: u64 = 100_000_000;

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

impl Placed {
    /// The linked image with its matrix. A file that has changed size since it was linked still fills the same box.
    pub fn pixels(&self) -> Option<(&Image, Affine)> {
        let image = self.image.as_ref()?;
        let (then, now) = (self.size, image.size());
        Some((image, self.matrix * Affine::scale_non_uniform(then.width / now.width, then.height / now.height)))
    }
}

impl Image {
    /// Reads the header of a PNG or JPEG file. The pixels are not checked.
    pub fn new(bytes: Arc<Vec<u8>>) -> Result<Self, Error> {
        let encoding = match image::guess_format(&bytes) {
            Ok(image::ImageFormat::Png) => Encoding::Png,
            Ok(image::ImageFormat::Jpeg) => Encoding::Jpeg,
            _ => return Err(Error::Invalid("The image is neither PNG nor JPEG".to_owned())),
        };
        let header = decoder(&bytes)?;
        let ((width, height), color) = (header.dimensions(), header.color_type());
        drop(header);
        Ok(Self { width, height, encoding, has_alpha: color.has_alpha(), grayscale: !color.has_color(), bytes })
    }

    /// The pixels as stored, whatever `orientation` says.
    pub fn decode(&self) -> Result<DynamicImage, Error> {
        DynamicImage::from_decoder(decoder(&self.bytes)?).map_err(unreadable)
    }

    /// How a camera asked for the picture to be turned.
    pub fn orientation(&self) -> Result<Orientation, Error> {
        decoder(&self.bytes)?.orientation().map_err(unreadable)
    }

    pub fn size(&self) -> Size {
        Size::new(self.width.into(), self.height.into())
    }
}

fn decoder(bytes: &[u8]) -> Result<impl ImageDecoder, Error> {
    let mut reader = ImageReader::new(Cursor::new(bytes)).with_guessed_format().map_err(unreadable)?;
    let mut limits = Limits::default();
    limits.max_alloc = Some(8 * MAX_PIXELS);
    reader.limits(limits);
    let decoder = reader.into_decoder().map_err(unreadable)?;
    let (width, height) = decoder.dimensions();
    if u64::from(width) * u64::from(height) > MAX_PIXELS {
        let limit = MAX_PIXELS / 1_000_000;
        return Err(Error::TooLarge(format!("The image is {width} x {height} pixels; the limit is {limit} million")));
    }
    Ok(decoder)
}

fn unreadable(error: impl std::fmt::Display) -> Error {
    Error::Invalid(format!("The image cannot be read: {error}"))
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
