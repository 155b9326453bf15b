//! Adds to a finished PDF what print needs and krilla cannot write: overprint, and transparency blended in CMYK.

use std::collections::HashSet;

use lopdf::{Dictionary, Object};

use crate::host::headless::model::ColorSpace;

/// Overprinting paint is drawn at this opacity, which gives it a graphics state of its own for `finish` to rewrite.
pub const OVERPRINT_OPACITY: f32 = 0.9999;

pub fn finish(bytes: Vec<u8>, space: ColorSpace, overprints: bool) -> lopdf::Result<Vec<u8>> {
    if space == ColorSpace::Rgb && !overprints {
        return Ok(bytes);
    }
    let mut file = lopdf::Document::load_mem(&bytes)?;
    let mask_group = |object: &Object| object.as_dict().ok()?.get(b"G").ok()?.as_reference().ok();
    let masks: HashSet<_> = file.objects.values().filter_map(mask_group).collect();
    for (id, object) in &mut file.objects {
        match object {
            Object::Dictionary(state) => set_overprint(state),
            // krilla declares every group RGB, which would turn black-only art inside one into four inks. The
            // groups behind soft masks carry opacity, not ink.
            Object::Stream(form) if space == ColorSpace::Cmyk && !masks.contains(id) => {
                if let Ok(group) = form.dict.get_mut(b"Group").and_then(Object::as_dict_mut) {
                    group.set("CS", "DeviceCMYK");
                }
            }
            _ => {}
        }
    }
    let mut rewritten = Vec::new();
    file.save_to(&mut rewritten)?;
    Ok(rewritten)
}

fn set_overprint(state: &mut Dictionary) {
    let [fill, stroke] = ["ca", "CA"].map(|opacity| {
        let is_marked = state.get(opacity.as_bytes()).and_then(Object::as_float).ok() == Some(OVERPRINT_OPACITY);
        if is_marked {
            state.set(opacity, 1);
        }
        is_marked
    });
    if fill || stroke {
        state.set("op", fill);
        state.set("OP", stroke);
        // An ink at zero leaves what is beneath it, as in Illustrator's PDFs.
        state.set("OPM", 1);
    }
}
