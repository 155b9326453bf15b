//! Drives the binary as an MCP client does.

mod operations;
pub mod panel;
mod reply;
mod server;

pub use operations::*;
mod artwork;
mod reply;
mod server;

pub use artwork::*;
pub use reply::*;
pub use serde_json::{Value, json};
pub use server::*;
