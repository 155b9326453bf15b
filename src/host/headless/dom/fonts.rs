//! `TextFonts` and `TextFont`.

use std::collections::BTreeSet;
use std::sync::{Mutex, PoisonError};

use super::{Args, Fault, Result, Target, Val, unhandled};
use crate::host::headless::text::fonts;

/// The font of this PostScript name, installed or not: a document may use one that is missing.
pub fn show(name: &str) -> Val {
    static NAMES: Mutex<BTreeSet<&str>> = Mutex::new(BTreeSet::new());
    let mut names = NAMES.lock().unwrap_or_else(PoisonError::into_inner);
    let name = names.get(name).copied().unwrap_or_else(|| name.to_owned().leak());
    names.insert(name);
    Target::Font(name).into()
}

pub fn named(name: &str) -> Option<Val> {
    fonts::find(name).map(|font| show(&font.name))
}

pub fn at(index: usize) -> Option<Val> {
    fonts::bundled().get(index).or_else(|| fonts::all().get(index)).map(|font| show(&font.name))
}

pub fn get(target: Target, name: &str) -> Result<Val> {
    Ok(match (target, name) {
        (_, "parent") => Target::App.into(),
        (Target::Fonts, "length") => fonts::all().len().into(),
        (Target::Font(font), "name") => font.into(),
        (Target::Font(font), "family") => fonts::find(font).map_or(font.to_owned(), |font| font.family).into(),
        (Target::Font(font), "style") => fonts::find(font).map(|font| font.style).unwrap_or_default().into(),
        _ => return unhandled(),
    })
}

pub fn call(name: &str, args: Args) -> Result<Val> {
    match name {
        "getByName" | "getFontByName" => named(&args[0].text()?).ok_or_else(Fault::no_such_element),
        "isFontAvailable" => Ok(fonts::find(&args[0].text()?).is_some().into()),
        _ => unhandled(),
    }
}
