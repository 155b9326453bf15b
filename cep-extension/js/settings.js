// `illustrator-mcp install` writes its own copy of this file. These values serve a panel that was copied by hand.
"use strict";

/** @type {{serversDir: string, version: string, contentHash: string}} */
const SETTINGS = { serversDir: "", version: "", contentHash: "" };
