//! Steps with files that tools share.

mod backup;
pub mod export;
mod paths;

pub use backup::back_up;
pub use paths::{extension_of, require_file, resolve_path};
