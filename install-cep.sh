#!/bin/sh
# Runs `illustrator-mcp install` with this script's arguments. It takes the binary beside this script, or the one
# that `cargo install` made, or else builds one from this checkout.
set -eu
here=$(CDPATH='' cd -- "$(dirname -- "$0")" && pwd)

for binary in "$here/illustrator-mcp" "${CARGO_HOME:-$HOME/.cargo}/bin/illustrator-mcp"; do
    if [ -f "$binary" ] && [ -x "$binary" ]; then
        exec "$binary" install "$@"
    fi
done
if ! command -v cargo >/dev/null; then
    echo "Found neither illustrator-mcp nor cargo. Install Rust from https://rustup.rs and run this again." >&2
    exit 1
fi
exec cargo run --release --locked --manifest-path "$here/Cargo.toml" -- install "$@"
