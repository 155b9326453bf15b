//! One JSON line for each call. It holds no argument's value, result or message: any of them can quote a secret.

use std::fs::{self, OpenOptions};
use std::io::{self, Write};
use std::path::Path;
use std::time::{Instant, SystemTime};

use serde_json::json;

use super::Executor;
use crate::contract::Outcome;

/// The log and its one predecessor each stay under this.
const MAX_FILE_BYTES: u64 = 4 * 1024 * 1024;

pub enum Event<'a> {
    /// A caller was answered. They had given these of the tool's parameters.
    Reply { parameters: &'a [String] },
    /// A job ended after its caller had stopped waiting.
    LateEnd,
}

impl Executor {
    pub fn log_request(&self, event: Event, outcome: &Outcome, arrived: Instant) {
        if !self.settings.logs_requests {
            return;
        }
        let (event, parameters) = match event {
            Event::Reply { parameters } => ("reply", Some(parameters)),
            Event::LateEnd => ("late_end", None),
        };
        let line = json!({
            "unixMs": SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_millis() as u64,
            "pid": std::process::id(),
            "event": event,
            "tool": outcome.tool,
            "jobId": outcome.job_id,
            "parameters": parameters,
            "execution": outcome.execution,
            "errorCode": outcome.error.as_ref().map(|error| error.code),
            "recovery": outcome.recovery.status,
            "durationMs": arrived.elapsed().as_millis() as u64,
            "host": outcome.diagnostics.get("host"),
        });
        if let Err(error) = append(&self.settings.home.join("logs"), &format!("{line}\n")) {
            tracing::warn!("the request log was not written: {error}");
        }
    }
}

/// Opens the file anew each time, since other copies of the server write to it and rotate it too.
fn append(folder: &Path, line: &str) -> io::Result<()> {
    fs::create_dir_all(folder)?;
    let path = folder.join("requests.jsonl");
    if fs::metadata(&path).is_ok_and(|file| file.len() + line.len() as u64 > MAX_FILE_BYTES) {
        fs::rename(&path, folder.join("requests.1.jsonl"))?;
    }
    OpenOptions::new().create(true).append(true).open(path)?.write_all(line.as_bytes())
}
