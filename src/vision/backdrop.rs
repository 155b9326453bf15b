use image::{DynamicImage, RgbImage};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

const CHECK_SIDE: usize = 8;

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Background {
    #[default]
    White,
    Transparent,
    Checkerboard,
}

/// Puts a background behind a picture. The result is opaque, so a transparent background shows as a checkerboard.
pub fn flatten(picture: DynamicImage, background: Background) -> RgbImage {
    if !picture.has_alpha() {
        return picture.into_rgb8();
    }
    let width = picture.width() as usize;
    let mut pixels = picture.into_rgba8();
    for (index, pixel) in pixels.as_chunks_mut::<4>().0.iter_mut().enumerate() {
        if pixel[3] == u8::MAX {
            continue;
        }
        let is_grey =
            background != Background::White && (index % width / CHECK_SIDE + index / width / CHECK_SIDE) % 2 == 1;
        let alpha = u32::from(pixel[3]);
        let behind = (255 - alpha) * if is_grey { 204 } else { 255 };
        for channel in &mut pixel[..3] {
            *channel = ((u32::from(*channel) * alpha + behind + 127) / 255) as u8;
        }
    }
    DynamicImage::from(pixels).into_rgb8()
}
