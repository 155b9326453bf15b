// An evaluation is one undo step, and each redraw starts another. Recovery may undo only as many steps as a batch can
// have made, so operations redraw through these functions, which keep the count.

/** Redraws, which ends the undo step. */
function closeUndoStep() {
    app.redraw();
    currentCall.memo.hasDiscardedDraft = false;
    currentCall.memo.closedSteps = (currentCall.memo.closedSteps || 0) + 1;
}

/**
 * Gives a change an undo step to itself. Artboards need one: a new rectangle that shares its step is never undone,
 * and a rejected `artboards.add` takes back the rest of its step.
 * @template T
 * @param {() => T} change
 * @returns {T}
 */
function inOwnUndoStep(change) {
    closeUndoStep();
    try {
        var result = change();
    } catch (thrown) {
        closeUndoStep();
        throw thrown;
    }
    closeUndoStep();
    return result;
}

/** @returns {number} The most undo steps that this evaluation can have made. One in which nothing changed is no step. */
function undoStepsAtMost() {
    return (currentCall.memo.closedSteps || 0) + 1;
}
