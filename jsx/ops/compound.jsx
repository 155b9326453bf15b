// Operations that hand their results on through $prev and $prevAll.

defineOperation("compound", function (/** @type {{ops: Step[]}} */ params, targets, op) {
    var results = [];
    var passed = 0;
    /** @type {string[]} */
    var previous = [];
    for (var i = 0; i < params.ops.length; i++) {
        var child = assign({}, params.ops[i]);
        if (!isGiven(child.artboard) && !(child.params && isGiven(child.params.artboard))) {
            child.artboard = op.artboard;
        }
        var ran = runStep(child, i, op.batch, op.log, previous);
        results.push(ran.report);
        previous = ran.report.ok ? resultsOfStep(ran, op.batch) : [];
        if (ran.report.ok) {
            passed++;
        } else {
            var error = ran.report.error;
            op.fail(failure(error.code, "Child " + i + " (" + child.task + "): " + error.message, error.details, error.suggestions[0]));
            if (op.batch.options.stopOnError) {
                break;
            }
        }
    }
    var createdIds = madeAmong(op.batch, op.log.lists().created);
    return { lastId: createdIds[createdIds.length - 1], createdIds: createdIds, passed: passed, failed: results.length - passed, results: results };
}, { keepsFields: true });

/** @param {{report: any, targets: any[]}} ran @param {Batch} batch @returns {string[]} What it made, or else its targets. */
function resultsOfStep(ran, batch) {
    if (ran.report.id) {
        return madeAmong(batch, ran.report.effects.created);
    }
    return handlesOf(filterEach(ran.targets, isLiveItem));
}
