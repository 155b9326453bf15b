//! Typed operations, selectors, guards and fields, and the checks that a batch passes before anything is sent.
//!
//! The types here describe JSON and are never built: `jsx/ops` resolves every default, length and paint, so that the
//! tool and `executeOpBatch` behave alike. `docs/adding-an-operation.md` has the recipe.

pub mod appearance;
mod definition;
pub mod element;
pub mod field;
mod fixture;
pub mod generated;
pub mod guard;
pub mod layer;
pub mod reference;
pub mod report;
mod rule;
pub mod selector;
pub mod shape;
pub mod text_frame;
mod validate;

pub use definition::{Artboard, Effect, Entry, Operation, Reference, Targets};
pub use fixture::FIXTURE;
pub use rule::{Rule, Shape, fields_of};
pub use selector::Selector;
pub use validate::{Step, validate};

/// The operations, in the order of the reference.
pub static FAMILIES: &[(&str, &[Entry])] = &[("Elements", element::OPERATIONS), ("Layers", layer::OPERATIONS)];

pub fn all() -> impl Iterator<Item = &'static Entry> {
    FAMILIES.iter().flat_map(|(_, entries)| entries.iter())
}

pub fn find(name: &str) -> Option<&'static Entry> {
    all().find(|entry| entry.name == name)
}
