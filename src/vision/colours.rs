//! The few colours that make up most of a picture.

use std::collections::BTreeMap;

use image::{DynamicImage, GenericImageView};
use serde::Serialize;

const MAX_COLOURS: usize = 8;
const SAMPLES_PER_SIDE: u32 = 160;
/// Shades nearer than this in RGB count as one colour.
const SAME_COLOUR: u32 = 40;
const LEAST_PERCENTAGE: f64 = 0.5;

#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct Dominant {
    pub r: u8,
    pub g: u8,
    pub b: u8,
    pub hex: String,
    /// Its share of the pixels that are not transparent.
    pub percentage: f64,
}

/// Up to eight colours, commonest first. Each is the commonest shade of its family, so flat art gives its exact inks.
pub fn dominant_colours(picture: &DynamicImage) -> Vec<Dominant> {
    let mut shades = shades(picture);
    let total: usize = shades.iter().map(|(_, count)| count).sum();
    shades.sort_by_key(|(_, count)| std::cmp::Reverse(*count));

    let mut families: Vec<([u8; 3], usize)> = Vec::new();
    for (shade, count) in shades {
        match families.iter_mut().min_by_key(|(colour, _)| distance(*colour, shade)) {
            Some((colour, size)) if distance(*colour, shade) < SAME_COLOUR => *size += count,
            _ => families.push((shade, count)),
        }
    }
    families.sort_by_key(|(_, count)| std::cmp::Reverse(*count));
    let dominant = families.into_iter().map(|([r, g, b], count)| {
        let percentage = (count as f64 * 1000.0 / total as f64).round() / 10.0;
        Dominant { r, g, b, hex: hex([r, g, b]), percentage }
    });
    dominant.take(MAX_COLOURS).filter(|colour| colour.percentage >= LEAST_PERCENTAGE).collect()
}

pub fn hex([r, g, b]: [u8; 3]) -> String {
    format!("#{r:02x}{g:02x}{b:02x}")
}

pub(super) fn distance(one: [u8; 3], other: [u8; 3]) -> u32 {
    one.iter().zip(other).map(|(a, b)| u32::from(a.abs_diff(b)).pow(2)).sum::<u32>().isqrt()
}

/// Sampled pixels in coarse bins: each bin's median pixel, and how many fell in it.
fn shades(picture: &DynamicImage) -> Vec<([u8; 3], usize)> {
    let places = |side: u32| {
        let count = side.min(SAMPLES_PER_SIDE);
        (0..count).map(move |index| ((f64::from(index) + 0.5) * f64::from(side) / f64::from(count)) as u32)
    };
    let mut bins: BTreeMap<[u8; 3], Vec<[u8; 3]>> = BTreeMap::new();
    for y in places(picture.height()) {
        for x in places(picture.width()) {
            if let [r, g, b, 128..=255] = picture.get_pixel(x, y).0 {
                bins.entry([r >> 4, g >> 4, b >> 4]).or_default().push([r, g, b]);
            }
        }
    }
    let median = |mut pixels: Vec<[u8; 3]>| {
        let count = pixels.len();
        (*pixels.select_nth_unstable(count / 2).1, count)
    };
    bins.into_values().map(median).collect()
}

#[cfg(test)]
mod tests {
    use image::{Rgba, RgbaImage};

    use super::*;

    #[test]
    fn flat_art_gives_its_exact_inks_and_transparency_is_no_colour() {
        let picture = RgbaImage::from_fn(400, 10, |x, _| match x {
            0..150 => Rgba([200, 30, 41, 255]),
            150..200 => Rgba([3, 90, 161, 255]),
            _ => Rgba([0, 0, 0, 0]),
        });
        let found: Vec<_> = dominant_colours(&picture.into()).into_iter().map(|c| (c.hex, c.percentage)).collect();
        assert_eq!(found, [("#c81e29".to_owned(), 75.0), ("#035aa1".to_owned(), 25.0)]);
        assert_eq!(dominant_colours(&RgbaImage::new(4, 4).into()), []);
    }
}
