//! Looking at the document: captures, annotated pictures and their maps, and the previews that follow an edit.

mod after_edit;
mod arguments;
mod capture;
pub mod grounding;
mod guard;
mod map;
mod present;
mod sheet;
mod view;

pub use after_edit::{Watch, after_script, after_task};
pub use arguments::{ClipBox, PreviewArguments, ProbePoint};
pub use capture::{Capture, CaptureRequest, CaptureSize, Shots, capture_artboard};
pub use map::{Labelled, Page};
pub use present::{Presentation, Presented};
pub use sheet::contact_sheet;
pub use view::{ListingRequest, Look, View};
