#!/bin/sh
# Packs the .mcpb bundle: bundle.sh MACOS_BINARY WINDOWS_BINARY OUTPUT. Needs `npm ci` to have run in tests/node.
#
# On macOS the manifest starts the binary through chmod, because Claude Desktop can unpack it without its
# executable bit.
set -eu
root=$(CDPATH='' cd -- "$(dirname -- "$0")/.." && pwd)
stage=$(mktemp -d)
trap 'rm -r "$stage"' EXIT

mkdir "$stage/server"
install -m 755 "$1" "$stage/server/illustrator-mcp"
install -m 755 "$2" "$stage/server/illustrator-mcp.exe"
cp "$root/packaging/manifest.json" "$root/LICENSE" "$root/LICENSE-DEJAVU" "$stage"
"$root/tests/node/node_modules/.bin/mcpb" pack "$stage" "$3"
