//! Files that are written from `src/ops`. `UPDATE_GENERATED=1` rewrites them.

use illustrator_mcp::ops;

#[test]
fn generated_files_are_fresh() {
    let files = [
        ("jsx/ops/schemas.jsx", ops::generated::extendscript_schemas()),
        ("docs/operations.md", ops::reference::manual()),
    ];
    for (path, text) in files {
        if std::env::var_os("UPDATE_GENERATED").is_some() {
            std::fs::write(path, &text).unwrap();
        }
        let is_fresh = std::fs::read_to_string(path).unwrap() == text;
        assert!(is_fresh, "{path} is stale: UPDATE_GENERATED=1 cargo test --test product generated");
    }
}
