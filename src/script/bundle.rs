//! The text of `jsx/`, and the scripts that load and call it.

use std::sync::LazyLock;

use rust_embed::RustEmbed;
use serde::Serialize;
use sha2::{Digest, Sha256};

use super::literal;

/// What a call answers when the host holds no runtime, or one from another start.
pub const RUNTIME_MISSING: &str = "missing";

const GLOBAL: &str = "$.global.illustratorMcp";
const FIRST_FILE: &str = "runtime/core.jsx";

#[derive(RustEmbed)]
#[folder = "jsx"]
struct Jsx;

/// The runtime's name in the host, so that servers of different versions each find their own.
static RUNTIME_KEY: LazyLock<String> = LazyLock::new(|| {
    let mut hash = Sha256::new();
    for file in files_under("").iter().filter_map(|path| Jsx::get(path)) {
        hash.update(file.metadata.sha256_hash());
    }
    hash.finalize()[..8].iter().fold("v".to_owned(), |key, byte| format!("{key}{byte:02x}"))
});

/// The text of a file, by its path under `jsx/`.
pub fn jsx_text(path: &str) -> Option<String> {
    Jsx::get(path).map(|file| String::from_utf8_lossy(&file.data).into_owned())
}

/// The paths of the files under a folder of `jsx/`, such as `ops/`, in order.
pub fn files_under(folder: &str) -> Vec<String> {
    let mut paths: Vec<_> = Jsx::iter().filter(|path| path.starts_with(folder)).map(String::from).collect();
    paths.sort();
    paths
}

/// Hands a request to the loaded runtime.
pub fn call_script(request: &impl Serialize) -> String {
    let key = &*RUNTIME_KEY;
    format!("(function(all){{return all&&all.{key}?all.{key}({}):\"{RUNTIME_MISSING}\";}})({GLOBAL})", literal(request))
}

/// Loads the runtime, unless another server just has, and then hands it a request.
pub fn load_script(epoch: &str, request: &impl Serialize) -> String {
    let key = &*RUNTIME_KEY;
    let mut paths = [files_under("runtime/"), files_under("ops/")].concat();
    paths.sort_by_key(|path| path != FIRST_FILE);
    let source: String = paths.iter().filter_map(|path| jsx_text(path)).collect();
    let (epoch, call) = (literal(epoch), call_script(request));
    format!(
        "{GLOBAL}={GLOBAL}||{{}};{GLOBAL}.{key}={GLOBAL}.{key}||(function(){{\n{source}\nreturn startRuntime({epoch});}})();\n{call}"
    )
}
