// Checks a script's operations before any runs, as src/ops/validate.rs does for the tool's.

/** What an operation that a script registered is taken to be. */
var CUSTOM_OPERATION = { schema: {}, rules: /** @type {any[]} */ ([]), effect: "edits", targets: { min: 0, max: /** @type {number} */ (null) } };

/** @param {string} task @returns {any} Its schema, rules, effect and targets. */
function operationShape(task) {
    return ownEntry(OPERATION_SHAPES, task) || CUSTOM_OPERATION;
}

/** @param {Step[]} steps Throws at the first fault, with its `index` in the details. */
function checkOperations(steps) {
    if (!isArray(steps)) {
        throw misfit("V007", "operations", "must be an array");
    }
    if (steps.length > SHARED_SHAPES.limits.operations) {
        throw failure("V019", "The batch has more than " + SHARED_SHAPES.limits.operations + " operations");
    }
    for (var i = 0; i < steps.length; i++) {
        try {
            checkOperation(steps[i], "operations[" + i + "]");
        } catch (thrown) {
            var error = describeError(thrown, "V003");
            throw failure(error.code, error.message, assign(error.details, { index: i }));
        }
    }
}

/**
 * @param {Step} step
 * @param {string} path
 * @param {number} [childIndex] Its place in a compound.
 */
function checkOperation(step, path, childIndex) {
    checkShape(step, SHARED_SHAPES.step, path);
    if (!registered("operation " + step.task)) {
        throw misfit("V003", path + ".task", "names no operation: " + quoted(step.task));
    }
    var params = step.params || {};
    var wanted = operationShape(step.task).targets;
    checkOperationParams(step.task, params, path + ".params");
    var takesNone = wanted.max === 0 && !(step.targets && step.task !== "compound" && containsFields(params));
    if (takesNone && (step.targets || step.when || step.unless)) {
        throw misfit("V004", path + ".targets", "has no meaning here, since this operation takes no targets");
    }
    if (step.targets) {
        checkSelector(step.targets, path + ".targets", childIndex);
    } else if (wanted.explicit) {
        throw misfit("V006", path + ".targets", "is required, since this operation removes art");
    }
    compileGuards(step, path);
    if (step.task === "compound") {
        checkCompound(params, path, childIndex);
    }
}

/** @param {string} task @param {any} params @param {string} [path] */
function checkOperationParams(task, params, path) {
    var shape = operationShape(task);
    if (shape !== CUSTOM_OPERATION) {
        var artboard = { artboard: SHARED_SHAPES.step.schema.properties.artboard };
        checkShape(params, hasOwn(params, "artboard") ? widenedShape(shape, artboard) : shape, path || "params");
    }
}

/** @param {any} params @param {string} path @param {number} childIndex */
function checkCompound(params, path, childIndex) {
    if (isGiven(childIndex)) {
        throw misfit("C006", path, "is a compound inside a compound");
    }
    if (params.atomic) {
        throw misfit("E002", path + ".params.atomic", "is not supported");
    }
    for (var i = 0; i < params.ops.length; i++) {
        checkOperation(params.ops[i], path + ".params.ops[" + i + "]", i);
    }
}

/**
 * @param {any} given
 * @param {string} path
 * @param {number} [childIndex] The place of its operation in a compound.
 * @param {number} [depth]
 */
function checkSelector(given, path, childIndex, depth) {
    depth = depth || 1;
    if (depth > SHARED_SHAPES.limits.selectorDepth) {
        throw failure("V019", "Selectors nest deeper than " + SHARED_SHAPES.limits.selectorDepth + " levels");
    }
    var selector = unwrapSelector(given);
    var own = ownEntry(SELECTOR_SHAPES, selector.type);
    if (!own) {
        throw misfit(typeof selector.type === "string" ? "V005" : "V004", path + ".type", "must be one of " + keysOf(SELECTOR_SHAPES).join(", "));
    }
    try {
        checkShape(selector, widenedShape(own, assign({ type: {} }, SHARED_SHAPES.selector.schema.properties)), path);
    } catch (thrown) {
        var isRegion = /^\.(within|outside)/.test(String(thrown.details.field).substring(path.length));
        throw thrown.code === "SP01" ? thrown : assign(thrown, { code: isRegion ? "SP02" : "V004" });
    }
    if (depth > 1 && selector.expect) {
        throw misfit("V004", path + ".expect", "belongs on the outermost selector");
    }
    if (selector.type === "grid" && !gridCellOf(selector)) {
        throw misfit("V004", path + ".cell", "must be a row's letter and a column's number within the grid");
    }
    checkTokens(selector.ids || [], path + ".ids", childIndex);
    var parts = selector.anyOf || selector.allOf || [];
    for (var i = 0; i < parts.length; i++) {
        checkSelector(parts[i], path + (selector.anyOf ? ".anyOf[" : ".allOf[") + i + "]", childIndex, depth + 1);
    }
}

/** @param {string[]} ids @param {string} path @param {number} childIndex */
function checkTokens(ids, path, childIndex) {
    for (var i = 0; i < ids.length; i++) {
        if (ids[i] !== "$prev" && ids[i] !== "$prevAll") {
            if (ids[i].charAt(0) === "$") {
                throw misfit("C009", path, "holds " + ids[i] + ", which is not a token");
            }
        } else if (!isGiven(childIndex)) {
            throw misfit("C008", path, "holds " + ids[i] + ", which works only inside a compound");
        } else if (childIndex === 0) {
            throw misfit("C007", path, "holds " + ids[i] + ", which has no operation before it");
        }
    }
}
