// Paints items, as `Appearance` in src/ops describes.

/**
 * @typedef {Object} Appearance
 * @property {Paint} [fill]
 * @property {Paint} [stroke]
 * @property {Length} [strokeWidth]
 * @property {number} [opacity]
 * @property {boolean} [noFill]
 * @property {boolean} [noStroke]
 * @property {Length[]} [dash]
 * @property {string} [cap]
 * @property {string} [join]
 * @property {string} [blendMode]
 * @property {boolean} [fillOverprint]
 * @property {boolean} [strokeOverprint]
 */

/**
 * An appearance in Illustrator's terms. undefined leaves a thing as it is, and false switches a paint off.
 * @typedef {Object} Coat
 * @property {any} [fill]
 * @property {any} [stroke]
 * @property {number} [strokeWidth]
 * @property {number} [opacity]
 * @property {any} [blendMode]
 * @property {Object<string, any>} [finish] Further members of a path, such as strokeDashes.
 */

/** @type {Object<string, string>} */
var STROKE_CAPS = { "butt": "BUTTENDCAP", "round": "ROUNDENDCAP", "square": "PROJECTINGENDCAP" };
/** @type {Object<string, string>} */
var STROKE_JOINS = { "miter": "MITERENDJOIN", "round": "ROUNDENDJOIN", "bevel": "BEVELENDJOIN" };

/** @param {any} enumeration @param {string} key @returns {any} */
function constantOf(enumeration, key) {
    return enumeration[key];
}

/** @param {Object<string, any>} members @returns {Object<string, any>} Those that are given. */
function givenMembers(members) {
    /** @type {Object<string, any>} */
    var given = {};
    mapEach(keysOf(members), function (key) {
        if (isGiven(members[key])) {
            given[key] = members[key];
        }
    });
    return given;
}

/** @param {Appearance} appearance @returns {Object<string, any>} */
function finishOf(appearance) {
    return givenMembers({
        strokeDashes: appearance.dash && mapEach(appearance.dash, function (length) {
            return toUnits(length);
        }),
        strokeCap: appearance.cap && constantOf(StrokeCap, STROKE_CAPS[appearance.cap]),
        strokeJoin: appearance.join && constantOf(StrokeJoin, STROKE_JOINS[appearance.join]),
        fillOverprint: appearance.fillOverprint,
        strokeOverprint: appearance.strokeOverprint
    });
}

/**
 * Call it before the first change, since an unknown swatch is an error.
 * @param {Appearance} appearance
 * @returns {Coat}
 */
function coatOf(appearance) {
    var fill = appearance.noFill ? false : appearance.fill;
    var stroke = appearance.noStroke ? false : appearance.stroke;
    var width = orDefault(appearance.strokeWidth, isRecord(stroke) ? stroke.width : undefined);

    /** @param {Paint} paint @returns {any} */
    function colorOrOff(paint) {
        if (paint === false) {
            return false;
        }
        return isGiven(paint) && hasColor(paint) ? sharedColor(paint) : undefined;
    }
    return {
        fill: colorOrOff(fill),
        stroke: colorOrOff(stroke),
        strokeWidth: isGiven(width) ? toUnits(width) : undefined,
        opacity: orDefault(appearance.opacity, undefined),
        blendMode: appearance.blendMode && constantOf(BlendModes, ownEntry(BLEND_CONSTANTS, appearance.blendMode) || appearance.blendMode.toUpperCase()),
        finish: finishOf(appearance)
    };
}

/** @param {Coat} coat @returns {boolean} Whether it says anything about fill or stroke. */
function coatHasPaint(coat) {
    return isGiven(coat.fill) || isGiven(coat.stroke) || isGiven(coat.strokeWidth) || keysOf(coat.finish || {}).length > 0;
}

/** @param {number} ink 0 for white, 100 for black. @returns {any} In a CMYK document, that black ink alone. */
function neutralColor(ink) {
    var memo = currentCall.memo;
    if (memo.isCmyk === undefined) {
        memo.isCmyk = currentCall.doc.documentColorSpace === DocumentColorSpace.CMYK;
    }
    var level = 255 * (100 - ink) / 100;
    return sharedColor(memo.isCmyk ? { c: 0, m: 0, y: 0, k: ink } : { r: level, g: level, b: level });
}

/**
 * A new path starts with the style of whatever the user last selected, so every part of it is set.
 * @param {PathItem} path
 * @param {Coat} coat
 * @param {boolean} isClosed
 */
function paintNewPath(path, coat, isClosed) {
    var isStroked = coat.stroke !== false && (isGiven(coat.stroke) || isGiven(coat.strokeWidth) || !coat.fill);
    var fill = coat.fill;
    if (!isGiven(fill)) {
        fill = isClosed && !coat.stroke ? neutralColor(0) : false;
    }
    var memo = currentCall.memo;
    memo.plainFinish = memo.plainFinish || {
        strokeDashes: [], strokeDashOffset: 0, evenodd: false, strokeCap: StrokeCap.BUTTENDCAP, strokeJoin: StrokeJoin.MITERENDJOIN, strokeMiterLimit: 10,
        strokeOverprint: false, fillOverprint: false
    };
    path.strokeWidth = orDefault(coat.strokeWidth, toUnits(1));
    paintPath(path, { fill: fill, stroke: isStroked && (coat.stroke || neutralColor(100)), finish: assign(assign({}, memo.plainFinish), coat.finish) }, true);
    blendItem(path, { opacity: orDefault(coat.opacity, 100), blendMode: coat.blendMode || BlendModes.NORMAL });
}

/** @param {any} item @param {Coat} coat @returns {boolean} Whether the coat has an opacity or a blend mode. */
function blendItem(item, coat) {
    assign(item, givenMembers({ opacity: coat.opacity, blendingMode: coat.blendMode }));
    return isGiven(coat.opacity) || isGiven(coat.blendMode);
}

/** @param {PathItem} path @returns {Coat} All of its fill and stroke. */
function coatOfPath(path) {
    var isStroked = path.stroked;
    var finish = { fillOverprint: path.fillOverprint };
    return {
        fill: path.filled && path.fillColor,
        stroke: isStroked && path.strokeColor,
        strokeWidth: isStroked ? path.strokeWidth : undefined,
        finish: assign(finish, isStroked && {
            strokeDashes: path.strokeDashes,
            strokeDashOffset: path.strokeDashOffset,
            strokeCap: path.strokeCap,
            strokeJoin: path.strokeJoin,
            strokeMiterLimit: path.strokeMiterLimit,
            strokeOverprint: path.strokeOverprint
        })
    };
}

/** @param {TextFrame} frame @param {Coat} coat Text is black unless the coat has a paint of its own. */
function paintNewText(frame, coat) {
    var isStroked = coat.stroke !== false && (isGiven(coat.stroke) || isGiven(coat.strokeWidth));
    paintText(frame, {
        fill: orDefault(coat.fill, neutralColor(100)),
        stroke: isStroked && (coat.stroke || neutralColor(100)),
        strokeWidth: isStroked ? orDefault(coat.strokeWidth, toUnits(1)) : undefined,
        finish: coat.finish
    });
    blendItem(frame, { opacity: orDefault(coat.opacity, 100), blendMode: coat.blendMode });
}

/**
 * Paints existing art. A group's paint goes to what is in it, and its opacity to the group itself.
 * @param {any} item
 * @param {Coat} coat
 * @param {OperationContext} op
 * @returns {boolean} Whether anything was painted. What could not be is listed as skipped.
 */
function paintItem(item, coat, op) {
    var isPainted = coatHasPaint(coat) && paintLeaves(item, coat, op);
    return blendItem(item, coat) || isPainted;
}

/** @param {any} item @param {Coat} coat @param {OperationContext} op @returns {boolean} */
function paintLeaves(item, coat, op) {
    var kind = item.typename;
    if (kind === "PathItem") {
        paintPath(item, coat);
    } else if (kind === "CompoundPathItem" && leadingPath(item, kind)) {
        // Paint assigned to the compound path itself reads back, and changes nothing.
        mapEach(/** @type {CompoundPathItem} */ (item).pathItems, function (path) {
            paintPath(path, coat);
        });
    } else if (kind === "TextFrame") {
        paintText(item, coat);
    } else if (kind === "GroupItem") {
        var mask = item.clipped ? maskOf(item) : null;
        var children = filterEach(item.pageItems, function (child) {
            return child !== mask;
        });
        return op.each(op.editable(children), function (child) {
            return paintLeaves(child, coat, op);
        }) > 0;
    } else {
        op.skip(item, "unpaintable");
        return false;
    }
    return true;
}

/** @param {PathItem} path @param {Coat} coat @param {boolean} [hasWidth] Its stroke width is already right. */
function paintPath(path, coat, hasWidth) {
    var isFirstStroke = !hasWidth && !path.stroked;
    // These go first, in case setting one switches the stroke on.
    assign(path, coat.finish);
    if (isGiven(coat.fill)) {
        path.filled = coat.fill !== false;
        if (coat.fill) {
            path.fillColor = coat.fill;
        }
    }
    if (coat.stroke === false) {
        path.stroked = false;
    } else if (coat.stroke || isGiven(coat.strokeWidth)) {
        path.stroked = true;
        if (coat.stroke || isFirstStroke) {
            path.strokeColor = coat.stroke || neutralColor(100);
        }
        if (isGiven(coat.strokeWidth) || isFirstStroke) {
            path.strokeWidth = orDefault(coat.strokeWidth, toUnits(1));
        }
    }
}

/** @param {TextFrame} frame @param {Coat} coat */
function paintText(frame, coat) {
    var finish = coat.finish || {};
    mapEach([coat.fill, coat.stroke], flatColor);
    if (finish.strokeDashes || finish.strokeCap || finish.strokeJoin) {
        warn("Scripts cannot give live text dashes, caps or joins. Outline it first with text_outline.");
    }
    var attributes = frame.textRange.characterAttributes;
    if (isGiven(coat.strokeWidth) && !isGiven(coat.stroke) && attributes.strokeColor.typename === "NoColor") {
        attributes.strokeColor = neutralColor(100);
    }
    assign(attributes, givenMembers({ overprintFill: finish.fillOverprint, overprintStroke: finish.strokeOverprint }));
    if (isGiven(coat.fill)) {
        attributes.fillColor = coat.fill || sharedColor(false);
    }
    if (isGiven(coat.stroke)) {
        attributes.strokeColor = coat.stroke || sharedColor(false);
    }
    if (isGiven(coat.strokeWidth)) {
        attributes.strokeWeight = coat.strokeWidth;
    }
}
