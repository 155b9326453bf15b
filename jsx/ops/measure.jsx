// The operations that only read.

defineOperation("measure_bounds", function (params, targets, op) {
    var hasArt = targets.length > 0;
    return {
        bounds: hasArt ? fromDomRect(op.frame, itemsRect(targets)) : null,
        visibleBounds: hasArt ? fromDomRect(op.frame, itemsRect(targets, true)) : null,
        itemCount: targets.length
    };
});

defineOperation("snapshot_structure", function (params, targets, op) {
    return {
        documentName: op.doc.name,
        timestamp: nowMs(),
        artboards: listArtboards(op.doc, op.frame),
        selection: mapEach(selectedItems(op.doc), referenceOf),
        layers: layerTree(op.doc, params.includeItems && function (layer) {
            return {
                items: mapEach(layer.pageItems, function (item) {
                    return readItem(item, op.frame, {});
                })
            };
        })
    };
});

/** @param {string} text @returns {string} Two polynomial hashes, whose products stay exact in a double. Not for secrets. */
function textHash(text) {
    var first = 1;
    var second = 1;
    for (var i = 0, count = text.length; i < count; i++) {
        var code = text.charCodeAt(i);
        first = (first * 65599 + code) % 4294967291;
        second = (second * 131071 + code) % 4294967279;
    }
    return (first + 4294967296).toString(16).substring(1) + (second + 4294967296).toString(16).substring(1);
}

defineOperation("hash_structure", function (params, targets, op) {
    var lines = newList();
    var components = { artboards: op.doc.artboards.length, layers: 0, items: 0 };
    mapEach(op.doc.artboards, function (artboard) {
        lines.push(toJson(artboard.name));
    });
    walkLayers(op.doc, function (layer) {
        components.layers++;
        lines.push(toJson([layer.layerPath]));
        walkContents(layer, function (item, kind, place) {
            components.items++;
            lines.push(toJson([place.depth, kind, item.name, idInNote(item.note)]));
        });
    });
    return { hash: textHash(lines.joined()), components: components };
});
