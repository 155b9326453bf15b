//! The document as read from the host, and what follows from it.

mod item;

pub use item::Item;
