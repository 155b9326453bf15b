//! Typed operations, selectors, guards and fields, and the checks that a batch passes before anything is sent.
//!
//! The types here describe JSON and are never built: `jsx/ops` resolves every default, length and paint, so that the
//! tool and `executeOpBatch` behave alike. `docs/adding-an-operation.md` has the recipe.

pub mod align;
pub mod appearance;
pub mod artboard;
pub mod assertion;
pub mod bulk;
pub mod compound;
mod definition;
pub mod element;
pub mod field;
mod fixture;
pub mod generated;
pub mod group;
pub mod guard;
pub mod layer;
pub mod measure;
pub mod reference;
pub mod report;
pub mod restyle;
mod rule;
pub mod selector;
pub mod shape;
pub mod style;
pub mod swatch;
pub mod text;
pub mod text_frame;
pub mod transform;
mod validate;

pub use definition::{Effect, Entry, Operation, Reference, Targets};
pub use fixture::FIXTURE;
pub use rule::{Rule, Shape, fields_of};
pub use selector::Selector;
pub use validate::{Step, validate};

/// The operations, in the order of the reference.
pub static FAMILIES: &[(&str, &[Entry])] = &[
    ("Elements", element::OPERATIONS),
    ("Many elements at once", bulk::OPERATIONS),
    ("Copying, transforming and selecting", transform::OPERATIONS),
    ("Layers", layer::OPERATIONS),
    ("Artboards", artboard::OPERATIONS),
    ("Style", style::OPERATIONS),
    ("Swatches", swatch::OPERATIONS),
    ("Restyling", restyle::OPERATIONS),
    ("Groups, clipping and stacking", group::OPERATIONS),
    ("Text", text::OPERATIONS),
    ("Alignment", align::OPERATIONS),
    ("Assertions", assertion::OPERATIONS),
    ("Measuring", measure::OPERATIONS),
    ("Sequences", compound::OPERATIONS),
];

pub fn all() -> impl Iterator<Item = &'static Entry> {
    FAMILIES.iter().flat_map(|(_, entries)| entries.iter())
}

pub fn find(name: &str) -> Option<&'static Entry> {
    all().find(|entry| entry.name == name)
}
