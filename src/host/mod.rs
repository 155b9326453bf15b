//! Places that evaluate ExtendScript: script text in, text out.

pub mod bridge;
pub mod headless;

use std::time::Duration;

use tokio::sync::oneshot;

/// One script for a host to evaluate.
#[derive(Debug, Clone)]
pub struct Request {
    pub script: String,
    /// A few words for the panel to show while the script runs.
    pub label: String,
    /// A host that can stop a script does so after this long. Illustrator cannot.
    pub stop_after: Duration,
}

/// Resolves once, when the host has something to say about a request. It may never do so: a dialog blocks Illustrator.
pub type PendingAnswer = oneshot::Receiver<Answer>;

/// How an evaluation ended, as far as the host can tell.
#[derive(Debug, Clone, PartialEq)]
pub enum Answer {
    Returned(Returned),
    /// The host stopped the script part-way, at `stop_after` or at its memory limit. The text says which.
    Stopped(String),
    /// The link broke, so the script may or may not have run. The text says how.
    Lost(String),
}

/// What `evalScript` gave back.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Returned {
    pub text: String,
    /// Mistakes that Illustrator lets pass in silence and this host noticed, such as a write to a misspelt property.
    pub notices: Vec<String>,
    /// DOM reads, writes and calls together, from a host that counts them.
    pub dom_accesses: Option<u64>,
}

/// The request certainly did not leave this process. The text says why.
#[derive(Debug, Clone, PartialEq, thiserror::Error)]
#[error("{0}")]
pub struct NotSent(pub String);
