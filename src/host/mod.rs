//! Places that evaluate ExtendScript: script text in, text out.

pub mod bridge;
pub mod headless;

use std::time::Duration;

use tokio::sync::oneshot;

use self::bridge::{Bridge, Link};
use self::headless::Headless;

/// Where scripts run. It is chosen at start-up and never changes.
pub enum Host {
    Bridge(Bridge),
    Headless(Headless),
}

impl Host {
    pub fn send(&self, request: Request) -> Result<PendingAnswer, NotSent> {
        match self {
            Host::Bridge(bridge) => bridge.send(request),
            Host::Headless(headless) => Ok(headless.send(request)),
        }
    }

    /// The state of the panel, for a host that has one.
    pub fn link(&self) -> Option<Link> {
        match self {
            Host::Bridge(bridge) => Some(bridge.link().borrow().clone()),
            Host::Headless(_) => None,
        }
    }

    /// Waits until the link to the panel is as `wanted`. A host with no panel has nothing to wait for.
    pub async fn wait_for_link(&self, wanted: impl FnMut(&Link) -> bool) {
        if let Host::Bridge(bridge) = self {
            let _ = bridge.link().wait_for(wanted).await;
        }
    }

    /// The extension of the files that this host saves its documents as.
    pub fn document_extension(&self) -> &'static str {
        match self {
            Host::Bridge(_) => "ai",
            Host::Headless(_) => "json",
        }
    }

    pub fn shut_down(&self) {
        if let Host::Bridge(bridge) = self {
            bridge.shut_down();
        }
    }
}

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
