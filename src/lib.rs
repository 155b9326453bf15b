//! An MCP server that draws, inspects, checks and exports in Adobe Illustrator. `docs/architecture.md` is the map.

pub mod contract;
pub mod geometry;
pub mod host;
pub mod install;
pub mod scene;
pub mod script;
pub mod vision;
