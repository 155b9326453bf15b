//! Several artboards in one picture, each above its caption.

use image::RgbImage;

use super::draw::{self, Area, SURROUND_INK};

const GAP: u32 = 10;
const CAPTION_HEIGHT: u32 = 20;
const TEXT_SIZE: f32 = 14.0;

/// The side of the square that each of `count` pictures may fill in a sheet of `max_side`; 0 when they cannot fit.
pub fn sheet_cell(count: usize, max_side: u32) -> u32 {
    (max_side.saturating_sub(GAP) / columns(count)).saturating_sub(GAP + CAPTION_HEIGHT)
}

/// Lays out captioned pictures, none larger than [`sheet_cell`], in rows.
pub fn contact_sheet(pages: &[(String, RgbImage)]) -> RgbImage {
    let columns = columns(pages.len());
    let cell = pages.iter().map(|(_, art)| art.width().max(art.height())).max().unwrap_or_default() + CAPTION_HEIGHT;
    let row_height = |row: &[(String, RgbImage)]| row.iter().map(|(_, art)| art.height()).max().unwrap_or_default();
    let rows = || pages.chunks(columns as usize);
    let height: u32 = rows().map(|row| row_height(row) + CAPTION_HEIGHT + GAP).sum();
    let mut sheet = draw::blank(GAP + columns * (cell + GAP), GAP + height);

    let mut top = GAP;
    for row in rows() {
        let base = top + row_height(row);
        for (column, (caption, art)) in (0..).zip(row) {
            let left = GAP + column * (cell + GAP);
            draw::page(&mut sheet, art, (left + (cell - art.width()) / 2, base - art.height()));
            let area = Area::at(left as i32, base as i32 + 2, (cell as i32, CAPTION_HEIGHT as i32));
            draw::text(&mut sheet, area, &shortened(caption, area.width()), TEXT_SIZE, SURROUND_INK);
        }
        top = base + CAPTION_HEIGHT + GAP;
    }
    sheet
}

fn columns(count: usize) -> u32 {
    (count.max(1) as f64).sqrt().ceil() as u32
}

fn shortened(caption: &str, width: i32) -> String {
    let mut shown: String = caption.chars().take(120).collect();
    if shown.len() == caption.len() && draw::text_width(caption, TEXT_SIZE) <= width {
        return shown;
    }
    while draw::text_width(&format!("{shown}…"), TEXT_SIZE) > width && shown.pop().is_some() {}
    shown + "…"
}
