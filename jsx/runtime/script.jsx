// Runs callers' scripts, and holds the libraries that they may include.

/** Each loaded library's exports, by the library's name. */
var libraries = newTable();

/** "undefined is not an object" and "No such element": what `doc` and `app.activeDocument` raise with no document. */
var MISSING_OBJECT_ERRORS = [21, 1302];

/**
 * Evaluated here, a library sees the whole runtime and keeps its own names to itself.
 * @param {string} librarySource An expression whose value is the library's exports.
 * @returns {Object<string, any>}
 */
function evaluateLibrary(librarySource) {
    return eval(librarySource);
}

defineCommand("load_libraries", function (/** @type {Array<{name: string, source: string}>} */ sources) {
    for (var i = 0; i < sources.length; i++) {
        if (!libraries.has(sources[i].name)) {
            libraries.set(sources[i].name, evaluateLibrary(sources[i].source));
        }
    }
    return libraries.keys();
});

/**
 * The names that a caller's code can use besides Illustrator's own.
 * @param {string[]} libraryNames
 * @param {any} params
 * @returns {Object<string, any>}
 */
function scriptScope(libraryNames, params) {
    var scope = {
        doc: currentCall.doc || undefined,
        JSON: makeJsonObject(),
        __PARAMS__: params || {},
        /** @param {string} message @param {any} details */
        mcpFail: function (message, details) {
            throw failure("R009", String(message), details === undefined ? {} : { details: details });
        }
    };
    for (var i = 0; i < libraryNames.length; i++) {
        assign(scope, libraries.get(libraryNames[i]));
    }
    return scope;
}

/**
 * Evaluates a caller's text with `scope` as its variables. The Function constructor keeps the runtime's own names out
 * of its reach, and the function around the eval keeps its variables out of the global scope.
 * @param {string} source
 * @param {Object<string, any>} scope
 * @param {string} [filePath] Evaluate this file instead, so that its `#include` lines work.
 * @returns {any} The value of its last expression.
 */
function evaluateInScope(source, scope, filePath) {
    var names = keysOf(scope);
    var values = mapEach(names, function (key) {
        return scope[key];
    });
    var body = filePath ? "return $.evalFile(__source__);" : "return eval(__source__);";
    var run = new Function(names.concat(["__source__"]).join(","), body);
    return run.apply($.global, values.concat([filePath ? fileAt(filePath) : source]));
}

/**
 * The line of the caller's own script at which an error arose.
 * @param {any} thrown
 * @param {string} source
 * @returns {number} undefined when it arose elsewhere, such as inside a library
 */
function lineInScript(thrown, source) {
    if (thrown === null || typeof thrown !== "object" || thrown.isFailure === true) {
        return undefined;
    }
    var isFromElsewhere = typeof thrown.source === "string" && thrown.source !== "" && thrown.source !== source;
    return !isFromElsewhere && thrown.line >= 1 && thrown.line <= source.split(/\r\n|\r|\n/).length ? thrown.line : undefined;
}

/**
 * A script that creates or opens a document means later calls to go there too.
 * @param {Call} call
 */
function followScriptToItsDocument(call) {
    if (app.documents.length === 0) {
        call.doc = null;
    } else if (call.doc && !isOpenDocument(call.doc)) {
        // Closing a document brings another forward, and nobody chose that one.
        call.doc = null;
    } else if (app.activeDocument !== call.doc) {
        pinDocument(call, app.activeDocument);
        warn("The script brought \"" + call.doc.name + "\" to the front, so later calls work on that document.");
    }
}

/**
 * @typedef {Object} ScriptRequest
 * @property {string} source
 * @property {string} [filePath]
 * @property {any} params
 * @property {boolean} exposeParams
 * @property {string[]} libraries
 */

defineCommand("run_script", function (/** @type {ScriptRequest} */ args, call) {
    var scope = assign(assign({}, args.exposeParams ? args.params : {}), scriptScope(args.libraries, args.params));
    /** @type {{value?: any, error?: Failure}} */
    var report = {};
    try {
        report.value = evaluateInScope(args.source, scope, args.filePath);
    } catch (thrown) {
        report.error = describeError(thrown, "R009");
        report.error.line = lineInScript(thrown, args.source);
        if (app.documents.length === 0 && indexIn(MISSING_OBJECT_ERRORS, report.error.details.number) >= 0) {
            report.error.code = "V001";
            report.error.message = "No document is open: " + report.error.message;
        }
    }
    forgetAllIds();
    followScriptToItsDocument(call);
    return report;
});
