//! Steps with files that tools share.

mod backup;
pub mod export;
mod paths;
mod placeable;

pub use backup::back_up;
pub use paths::{extension_of, require_file, resolve_path};
pub use placeable::{Fit, Placeable, is_rgb_image, require_whole};
