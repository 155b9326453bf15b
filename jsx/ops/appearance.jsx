// Paints items, as `Appearance` in src/ops describes.

/**
 * @typedef {Object} Appearance
 * @property {Paint} [fill]
 * @property {Paint} [stroke]
 * @property {Length} [strokeWidth]
 * @property {number} [opacity]
 * @property {boolean} [noFill]
 * @property {boolean} [noStroke]
 */

/**
 * An appearance in Illustrator's terms. undefined leaves a thing as it is, and false switches a paint off.
 * @typedef {{fill: any, stroke: any, strokeWidth: number, opacity: number}} Coat
 */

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
        opacity: orDefault(appearance.opacity, undefined)
    };
}

/** @param {Coat} coat @returns {boolean} Whether it says anything about fill or stroke. */
function coatHasPaint(coat) {
    return isGiven(coat.fill) || isGiven(coat.stroke) || isGiven(coat.strokeWidth);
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
    memo.plainStroke = memo.plainStroke ||
        { strokeDashes: [], strokeCap: StrokeCap.BUTTENDCAP, strokeJoin: StrokeJoin.MITERENDJOIN, strokeMiterLimit: 10, strokeOverprint: false };
    assign(path, memo.plainStroke);
    path.fillOverprint = false;
    path.strokeWidth = orDefault(coat.strokeWidth, toUnits(1));
    paintPath(path, { fill: fill, stroke: isStroked && (coat.stroke || neutralColor(100)), strokeWidth: undefined, opacity: undefined }, true);
    path.opacity = orDefault(coat.opacity, 100);
}

/** @param {TextFrame} frame @param {Coat} coat Text is black unless the coat has a paint of its own. */
function paintNewText(frame, coat) {
    var isStroked = coat.stroke !== false && (isGiven(coat.stroke) || isGiven(coat.strokeWidth));
    paintText(frame, {
        fill: orDefault(coat.fill, neutralColor(100)),
        stroke: isStroked && (coat.stroke || neutralColor(100)),
        strokeWidth: isStroked ? orDefault(coat.strokeWidth, toUnits(1)) : undefined,
        opacity: undefined
    });
    frame.opacity = orDefault(coat.opacity, 100);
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
    if (isGiven(coat.opacity)) {
        item.opacity = coat.opacity;
    }
    return isPainted || isGiven(coat.opacity);
}

/** @param {any} item @param {Coat} coat @param {OperationContext} op @returns {boolean} */
function paintLeaves(item, coat, op) {
    var kind = item.typename;
    if (kind === "PathItem") {
        paintPath(item, coat);
    } else if (kind === "CompoundPathItem") {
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
    if (isGiven(coat.fill)) {
        path.filled = coat.fill !== false;
        if (coat.fill) {
            path.fillColor = coat.fill;
        }
    }
    if (coat.stroke === false) {
        path.stroked = false;
    } else if (coat.stroke || isGiven(coat.strokeWidth)) {
        var isFirstStroke = !hasWidth && !path.stroked;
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
    var attributes = frame.textRange.characterAttributes;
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
