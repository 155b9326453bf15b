// The swatch operations.

/** @param {Swatch} swatch @returns {{name: string, kind: string, color: Paint}} */
function describeSwatch(swatch) {
    /** @type {any} */
    var color = swatch.color;
    if (color.typename !== "SpotColor") {
        var paint = fromColor(color);
        var isFlat = paint !== false && !hasOwn(paint, "gradient") && !hasOwn(paint, "pattern");
        return { name: swatch.name, kind: isFlat ? "process" : color.typename.replace("Color", "").replace("No", "none").toLowerCase(), color: paint };
    }
    var model = enumWord(color.spot.colorType);
    return { name: swatch.name, kind: model === "process" ? "global" : model, color: fromColor(color.spot.color) };
}

defineOperation("swatch_create", function (params, targets, op) {
    var kind = params.kind || "global";
    if (params.color === false || hasOwn(params.color, "swatch")) {
        throw failure("V011", "A swatch's colour must be RGB, CMYK or gray");
    }
    var existing = swatchNamed(op.doc, params.name);
    if (existing) {
        var present = describeSwatch(existing);
        if (present.kind !== kind || !isSamePaint(present.color, paintAsStored(params.color))) {
            throw failure("V012", "A different swatch is already named " + quoted(params.name), { swatch: present }, "Choose another name, or change that one with color_replace.");
        }
        return assign(present, { existed: true });
    }
    var color = toColor(params.color);
    /** @type {any} */
    var made = op.draft(kind === "process" ? op.doc.swatches.add() : op.doc.spots.add());
    made.name = params.name;
    assign(made, kind === "process" ? {} : { colorType: kind === "spot" ? ColorModel.SPOT : ColorModel.PROCESS });
    made.color = color;
    op.release(made);
    op.record("created", "swatch:" + params.name);
    return describeSwatch(findSwatch(params.name));
});

defineOperation("swatch_list", function (params, targets, op) {
    return { swatches: mapEach(op.doc.swatches, describeSwatch) };
});
