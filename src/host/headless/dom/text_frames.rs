//! `TextFrame`, with its `Story` and `TextPath`.

use std::collections::{BTreeMap, BTreeSet};

use kurbo::Point;

use super::{
    Args, Fault, OpenDocument, Part, Result, Span, Val, items, matrices, or_else, paths, text_ranges, unhandled,
};
use crate::host::headless::model::{CharStyle, Id, Kind, Node, Text};
use crate::host::headless::text;

const MAX_NAMED_CHARACTERS: usize = 20;

pub fn add(document: &mut OpenDocument, container: Option<Id>, name: &str, args: Args) -> Result<Id> {
    if !matches!(name, "add" | "pointText" | "areaText") {
        return unhandled();
    }
    if args[1].or("HORIZONTAL", |orientation| orientation.constant_of("TextOrientation"))? != "HORIZONTAL" {
        return Err(Fault::lacking("vertical text"));
    }
    let default = CharStyle::default();
    let style = CharStyle { fill: document.art().adopt(default.fill), ..default };
    if name != "areaText" {
        let anchor = if name == "add" { Point::ZERO } else { args[0].point()? } + document.origin();
        return items::create(document, container, Node::new(Kind::Text(Text::point(anchor, style))));
    }
    if !args[2].is_missing() {
        return Err(Fault::lacking("threaded text"));
    }
    let path = document.node_argument(&args[0])?;
    let frame = document.node(path)?.path().ok_or_else(|| args[0].mismatch("PathItem"))?.outline.clone();
    document.check_layers(path)?;
    let id = items::create(document, container, Node::new(Kind::Text(Text::area(frame, style))))?;
    document.remove(path);
    Ok(id)
}

pub fn get(document: &mut OpenDocument, id: Id, name: &str) -> Result<Val> {
    let text = text_of(document, id)?;
    let is_area = text.frame().is_some();
    Ok(match name {
        "contents" => text.contents().into(),
        "kind" => Val::constant("TextType", if is_area { "AREATEXT" } else { "POINTTEXT" }),
        "matrix" => matrices::show(text.matrix()),
        "story" => document.object(Part::Story(id)),
        "anchor" if !is_area => (text.anchor() - document.origin()).into(),
        "textPath" if is_area => document.object(Part::TextPath(id)),
        // Area text that is not threaded names itself.
        "nextFrame" | "previousFrame" if is_area => document.item(id),
        "anchor" | "textPath" | "nextFrame" | "previousFrame" => return Err(Fault::bad_parameter()),
        "textRange" => {
            *document.text_range_reads.entry(id).or_default() += 1;
            document.object(Part::Range(Span::whole(id)))
        }
        _ => return text_ranges::collection(document, Span::whole(id), name),
    })
}

pub fn set(document: &mut OpenDocument, id: Id, name: &str, value: &Val) -> Result<()> {
    match name {
        "contents" => text_ranges::set(document, Span::whole(id), name, value).map(drop),
        _ => unhandled(),
    }
}

pub fn create_outline(document: &mut OpenDocument, id: Id) -> Result<Val> {
    document.check_layers(id)?;
    let group = document.replace_with(id, text::create_outline)?;
    if document.selection.items.remove(&id).is_some() {
        document.selection.items.insert(group);
    }
    Ok(document.item(group))
}

pub fn get_story(document: &mut OpenDocument, id: Id, name: &str) -> Result<Val> {
    match name {
        "length" => Ok(text_of(document, id)?.len().into()),
        "textFrames" => Ok(Val::list([document.item(id)])),
        "parent" => Ok(document.object(Part::Document)),
        _ => get(document, id, name),
    }
}

pub fn get_path(document: &OpenDocument, id: Id, name: &str) -> Result<Val> {
    if name == "parent" {
        return Ok(document.item(id));
    }
    let bounds = paths::outline(document, id)?.bounds().unwrap_or_default();
    or_else(items::get_box(bounds, document, name), || paths::get_outline(document, id, name))
}

/// Resizing the path reflows the text, where resizing the frame scales it.
pub fn set_path(document: &mut OpenDocument, id: Id, name: &str, value: &Val) -> Result<()> {
    let bounds = paths::outline(document, id)?.bounds().unwrap_or_default();
    let by = items::box_change(bounds, document, name, value)?;
    paths::edit_outline(document, id, |outline| outline.transform(by))
}

/// Attributes taken from a frame's `textRange` die when that property is read again.
pub fn still_valid(document: &OpenDocument, span: Span, reads: u32) -> Result<Span> {
    let is_stale = span.end.is_none() && reads != range_reads(document, span.frame);
    if is_stale { Err(Fault::illegal_text_range()) } else { Ok(span) }
}

pub fn range_reads(document: &OpenDocument, frame: Id) -> u32 {
    document.text_range_reads.get(&frame).copied().unwrap_or(0)
}

pub fn text_of(document: &OpenDocument, id: Id) -> Result<&Text> {
    document.node(id)?.text().ok_or_else(Fault::invalid_object)
}

pub fn edit_text(document: &mut OpenDocument, id: Id) -> Result<&mut Text> {
    document.edited_texts.insert(id);
    document.edit_item(id)?.text_mut().ok_or_else(Fault::invalid_object)
}

/// One for each font that lacks characters of the frames edited since the last call.
pub fn missing_glyph_notices(document: &mut OpenDocument) -> Vec<String> {
    let mut missing: BTreeMap<&str, BTreeSet<char>> = BTreeMap::new();
    let edited = std::mem::take(&mut document.edited_texts);
    let texts = edited.into_iter().filter_map(|id| text_of(document, id).ok());
    for (font, character) in texts.flat_map(text::missing_glyphs) {
        missing.entry(font).or_default().insert(character);
    }
    let notice = |(font, characters): (&str, BTreeSet<char>)| {
        let named: String = characters.iter().take(MAX_NAMED_CHARACTERS).collect();
        let more = if characters.len() > MAX_NAMED_CHARACTERS { " and more" } else { "" };
        format!("The font {font} has no glyph for \"{named}\"{more}, so boxes are drawn; choose another font")
    };
    missing.into_iter().map(notice).collect()
}
