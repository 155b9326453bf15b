// Setting, reading and copying styles.

/** @param {any} params @param {string} key @returns {Paint} That parameter, or the flat r, g and b. */
function paintParam(params, key) {
    return isGiven(params.r) ? { r: params.r, g: params.g, b: params.b } : params[key];
}

/** @param {any[]} targets @param {Coat} coat @param {OperationContext} op @returns {{modified: number}} */
function paintTargets(targets, coat, op) {
    var modified = op.each(targets, function (item) {
        return paintItem(item, coat, op);
    });
    if (modified === 0 && op.errors.length === 0) {
        throw failure("R004", "None of the targets can be painted");
    }
    return { modified: modified };
}

/** @param {(params: any) => Appearance} appearanceOf @returns {OperationHandler} */
function painter(appearanceOf) {
    return function (params, targets, op) {
        return paintTargets(targets, coatOf(appearanceOf(params)), op);
    };
}

defineOperation("style_set_fill", painter(function (params) {
    return { fill: paintParam(params, "fill"), fillOverprint: params.overprint };
}));

defineOperation("style_set_stroke", painter(function (params) {
    return { stroke: paintParam(params, "stroke"), strokeWidth: params.width, dash: params.dash, cap: params.cap, join: params.join, strokeOverprint: params.overprint };
}));

defineOperation("style_set_opacity", painter(function (params) {
    return { opacity: params.opacity };
}));

defineOperation("style_remove_fill", painter(function () {
    return { fill: false };
}));

defineOperation("style_remove_stroke", painter(function () {
    return { stroke: false };
}));

defineOperation("style_snapshot", function (params, targets, op) {
    var items = mapEach(targets, function (item) {
        var record = readItem(item, op.frame, { style: true, text: true });
        var path = leadingPath(item, record.type);
        record.opacity = orDefault(record.opacity, 100);
        if (path) {
            record.fillOverprint = path.fillOverprint || undefined;
        }
        if (path && record.stroke) {
            assign(record, {
                dash: mapEach(path.strokeDashes, toPoints),
                cap: wordForConstant(STROKE_CAPS, path.strokeCap),
                join: wordForConstant(STROKE_JOINS, path.strokeJoin),
                strokeOverprint: path.strokeOverprint || undefined
            });
        }
        if (record.type === "TextFrame") {
            var contents = item.contents;
            record.runs = mapEach(textRuns(item), function (run) {
                return { text: contents.substr(run.start, run.length), fontName: run.font, fontSize: toPoints(run.size), fill: run.fill, overprint: run.overprintFill || undefined };
            });
        }
        return record;
    });
    return { items: items };
});

/** @param {TextFrame} frame @returns {CharacterAttributes} Those of its first character. */
function leadingAttributes(frame) {
    return (frame.contents ? frame.characters[0] : frame.textRange).characterAttributes;
}

/** @param {any} item @returns {Coat} Empty for art that has no paint of its own. */
function coatOfItem(item) {
    var path = leadingPath(item);
    if (item.typename !== "TextFrame") {
        return path ? coatOfPath(path) : {};
    }
    var attributes = leadingAttributes(item);
    var fill = attributes.fillColor;
    var stroke = attributes.strokeColor;
    var isStroked = stroke.typename !== "NoColor";
    return { fill: fill.typename !== "NoColor" && fill, stroke: isStroked && stroke, strokeWidth: isStroked ? attributes.strokeWeight : undefined };
}

defineOperation("style_clone", function (params, targets, op) {
    var source = requireItem(params.from);
    var whole = coatOfItem(source);

    /** @param {string} property @returns {boolean} */
    function copies(property) {
        return !params.properties || indexIn(params.properties, property) >= 0;
    }
    /** @type {Coat} */
    var coat = copies("opacity") ? { opacity: source.opacity, blendMode: source.blendingMode } : {};
    coat.finish = {};
    mapEach(keysOf(whole.finish || {}), function (key) {
        if (copies(key === "fillOverprint" ? "fill" : "stroke")) {
            coat.finish[key] = whole.finish[key];
        }
    });
    assign(coat, assign(copies("fill") ? { fill: whole.fill } : {}, copies("stroke") ? { stroke: whole.stroke, strokeWidth: whole.strokeWidth } : {}));
    var attributes = copies("text") && source.typename === "TextFrame" ? leadingAttributes(source) : null;
    var type = attributes && { textFont: attributes.textFont, size: attributes.size, tracking: attributes.tracking, leading: attributes.leading, autoLeading: attributes.autoLeading };
    var modified = op.each(targets, function (item) {
        var isText = item.typename === "TextFrame";
        var isPainted = paintItem(item, isText ? assign(assign({}, coat), { finish: null }) : coat, op);
        if (coat.fill && coat.fill.typename === "GradientColor" && item !== source) {
            refitGradient(item, coat.fill, op.frame);
        }
        if (isText && type) {
            assign(item.textRange.characterAttributes, type);
            warnIfOverset(item);
        }
        return isPainted || Boolean(isText && type);
    });
    return { modified: modified, total: targets.length };
});
