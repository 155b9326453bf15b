// Makes a text frame, as `NewText` in src/ops describes.

/**
 * @param {Layer|GroupItem} holder
 * @param {any} params NewText and Appearance, with the top-left as x and y; with width and height too, area text.
 * @param {OperationContext} op
 * @returns {TextFrame} A draft.
 */
function drawText(holder, params, op) {
    var coat = coatOf(params);
    var font = isGiven(params.fontName) ? requireFont(params) : null;
    var corner = toDomPoint(op.frame, orDefault(params.x, 0), orDefault(params.y, 0));
    if (isGiven(params.width) !== isGiven(params.height)) {
        throw failure("V006", "Text that wraps needs both `width` and `height`");
    }
    var isArea = isGiven(params.width);
    var outline = isArea && op.draft(holder.pathItems.rectangle(corner[1], corner[0], toUnits(params.width), toUnits(params.height)));
    var frame = op.draft(isArea ? holder.textFrames.areaText(outline) : holder.textFrames.pointText(corner));
    op.release(outline);
    frame.contents = toStoryText(orDefault(params.contents, params.text));
    var attributes = frame.textRange.characterAttributes;
    attributes.size = toUnits(params.fontSize, 12);
    if (font) {
        attributes.textFont = font;
    }
    paintNewText(frame, coat);
    if (!isArea) {
        moveCornerTo(frame, corner[0], corner[1]);
    } else if (isOverset(frame)) {
        warn("Some text does not fit its box and is hidden: " + toJson(frame.contents.substring(0, 40)));
    }
    return frame;
}
