//! Decoding with bounded memory, and encoding to a byte budget.

use std::io::{BufRead, Cursor, Seek};

use image::codecs::jpeg::JpegEncoder;
use image::codecs::png::{self, CompressionType, PngEncoder};
use image::imageops::FilterType;
use image::{DynamicImage, ImageDecoder, ImageError, ImageReader};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Background, flatten};
use crate::contract::{Code, Failure, Image};

/// The bytes for all the images of one reply. As base64, beside the largest page of text, they stay under 1 MB.
pub const REPLY_IMAGE_BYTES: usize = 540_000;

const MAX_PIXELS: u64 = 64_000_000;
/// Assistants' clients shrink anything larger themselves.
const REPLY_SIDE: u32 = 1568;
const JPEG_QUALITIES: [u8; 4] = [85, 60, 30, 8];

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Format {
    #[default]
    Png,
    #[serde(alias = "jpeg")]
    Jpg,
}

/// Reads a PNG or JPEG. One of over 64 megapixels is refused from its header alone.
pub fn decode(source: impl BufRead + Seek) -> Result<DynamicImage, Failure> {
    let decoder = reader(source)?.into_decoder().map_err(unreadable)?;
    let (width, height) = decoder.dimensions();
    if u64::from(width) * u64::from(height) > MAX_PIXELS {
        let message = format!("The image is {width} x {height} pixels; the limit is 64 megapixels.");
        return Err(Failure::new(Code::ImageTooLarge, message));
    }
    DynamicImage::from_decoder(decoder).map_err(unreadable)
}

/// The width and height of a PNG or JPEG, from its header.
pub fn dimensions(file: &[u8]) -> Result<(u32, u32), Failure> {
    reader(Cursor::new(file))?.into_dimensions().map_err(unreadable)
}

/// Encodes in at most `budget` bytes. A PNG that is too large becomes a JPEG of the same size on white, and only a
/// picture too large even for the coarsest JPEG is shrunk.
pub fn encode(picture: &DynamicImage, format: Format, budget: usize) -> Result<Image, Failure> {
    let failed = |error| Failure::new(Code::Internal, format!("Could not encode the picture: {error}"));
    let mut bytes = Vec::new();
    if format == Format::Png {
        let encoder = PngEncoder::new_with_quality(&mut bytes, CompressionType::Fast, png::FilterType::Up);
        picture.write_with_encoder(encoder).map_err(failed)?;
        if bytes.len() <= budget {
            return Ok(Image { bytes, mime_type: "image/png" });
        }
    }
    let mut opaque = DynamicImage::from(flatten(picture.clone(), Background::White));
    loop {
        for quality in JPEG_QUALITIES {
            bytes.clear();
            opaque.write_with_encoder(JpegEncoder::new_with_quality(&mut bytes, quality)).map_err(failed)?;
            if bytes.len() <= budget || opaque.width().max(opaque.height()) == 1 {
                return Ok(Image { bytes, mime_type: "image/jpeg" });
            }
        }
        opaque = opaque.thumbnail_exact(opaque.width().div_ceil(2), opaque.height().div_ceil(2));
    }
}

/// A PNG or JPEG file's bytes as a picture that fits a reply, on white as it would be on the page.
pub fn fit_for_reply(file: &[u8]) -> Result<Image, Failure> {
    let picture = DynamicImage::from(flatten(decode(Cursor::new(file))?, Background::White));
    let shrink = (f64::from(REPLY_SIDE) / f64::from(picture.width().max(picture.height()))).min(1.0);
    let side = |pixels: u32| ((f64::from(pixels) * shrink).round() as u32).max(1);
    let (width, height) = (side(picture.width()), side(picture.height()));
    encode(&resample(picture, width, height), Format::Png, REPLY_IMAGE_BYTES)
}

/// Stretches a picture to exactly this size.
pub fn resample(picture: DynamicImage, width: u32, height: u32) -> DynamicImage {
    if (picture.width(), picture.height()) == (width, height) {
        picture
    } else if picture.width() > 3 * width {
        // At this ratio a plain average looks the same, and it needs no large working buffer.
        picture.thumbnail_exact(width, height)
    } else {
        picture.resize_exact(width, height, FilterType::CatmullRom)
    }
}

fn reader<R: BufRead + Seek>(source: R) -> Result<ImageReader<R>, Failure> {
    ImageReader::new(source).with_guessed_format().map_err(|error| unreadable(error.into()))
}

fn unreadable(error: ImageError) -> Failure {
    match error {
        ImageError::Limits(_) => Failure::new(Code::ImageTooLarge, format!("The image is too large to read: {error}")),
        _ => Failure::new(Code::UnsupportedFormat, format!("The image is not a readable PNG or JPEG: {error}"))
            .suggest("Save the image again as a PNG or JPEG."),
    }
}

#[cfg(test)]
mod tests {
    use image::{Rgb, RgbImage};

    use super::*;

    #[test]
    fn noise_is_brought_under_the_budget_at_its_own_size_before_it_is_shrunk() {
        let mut random = fastrand::Rng::with_seed(1);
        let noise = RgbImage::from_fn(96, 96, |_, _| Rgb([random.u8(..), random.u8(..), random.u8(..)])).into();
        for (budget, mime_type, same_size) in
            [(40_000, "image/png", true), (8_000, "image/jpeg", true), (900, "image/jpeg", false)]
        {
            let image = encode(&noise, Format::Png, budget).unwrap();
            assert!(image.bytes.len() <= budget);
            assert_eq!(image.mime_type, mime_type);
            assert_eq!(decode(Cursor::new(image.bytes)).unwrap().width() == 96, same_size);
        }
    }

    #[test]
    fn a_cut_or_foreign_file_is_a_coded_error() {
        let whole = encode(&RgbImage::new(40, 40).into(), Format::Png, 10_000).unwrap().bytes;
        for bytes in [&whole[..whole.len() / 2], b"plain text", b""] {
            assert_eq!(decode(Cursor::new(bytes)).unwrap_err().code, Code::UnsupportedFormat);
        }
    }
}
