// Which edits have run, and what they answered. It lives in the host, so it survives a panel reload and is shared by
// every copy of the server. When a reply is late or lost, the server sends the request again and is answered from here.

/**
 * @typedef {Object} LedgerEntry
 * @property {string} fingerprint Of the request, so that a jobId cannot be reused for other work.
 * @property {string} reply Empty until the command returns, and again once it has been dropped to save memory.
 */

var MAX_LEDGER_ENTRIES = 20000;
var MAX_LEDGER_CHARACTERS = 16000000;

var ledger = newTable();

/** Keys by the order of their arrival; a map, because a long array is slow. */
var ledgerOrder = { keys: newTable(), next: 0, oldestReply: 0, characters: 0 };

/** @param {string} key @returns {LedgerEntry} */
function ledgerEntry(key) {
    return ledger.get(key);
}

/** @param {string} key @param {string} fingerprint */
function openEntry(key, fingerprint) {
    ledger.set(key, { fingerprint: fingerprint, reply: "" });
    ledgerOrder.keys.set(String(ledgerOrder.next++), key);
}

/** @param {string} key @param {string} reply */
function closeEntry(key, reply) {
    ledgerEntry(key).reply = reply;
    ledgerOrder.characters += reply.length;
    var expired = ledgerOrder.next - MAX_LEDGER_ENTRIES;
    while (ledgerOrder.characters > MAX_LEDGER_CHARACTERS || ledgerOrder.oldestReply <= expired) {
        var oldest = ledgerEntry(ledgerOrder.keys.get(String(ledgerOrder.oldestReply++)));
        ledgerOrder.characters -= oldest.reply.length;
        oldest.reply = "";
    }
    if (expired >= 0) {
        ledger.remove(ledgerOrder.keys.get(String(expired)));
        ledgerOrder.keys.remove(String(expired));
    }
}

/** @param {LedgerEntry} entry @param {string} fingerprint @returns {string} An envelope. */
function replayEntry(entry, fingerprint) {
    if (entry.fingerprint !== fingerprint) {
        return toJson({ ok: false, error: { code: "V_JOB_CONFLICT", message: "This jobId was used for a different request" } });
    }
    var message = "The job ran, but it was halted part-way or its reply is no longer kept. It was not run again";
    return entry.reply || toJson({ ok: false, started: true, error: { code: "R016", message: message } });
}
