//! A batch that is undone if it fails. Illustrator cannot undo the running evaluation, so that takes a second one.

use serde::Deserialize;
use serde_json::json;

use super::batch::Batch;
use crate::contract::{Code, Coverage, Effects, Execution, Failure, Outcome, Recovery, RecoveryStatus};
use crate::executor::{Command, Job};
use crate::ops::report::BatchReport;
use crate::preview::Watch;
use crate::recovery::{Changes, DIGEST_SCOPE, digest_budget_ms};

#[derive(Deserialize)]
struct Attempt {
    report: BatchReport,
    /// Names the digests that the host keeps, when a failed batch has changed the document.
    recovery: Option<String>,
}

#[derive(Deserialize)]
struct Undone {
    status: RecoveryStatus,
    detail: String,
    /// What still differs from before the batch.
    remaining: Option<Changes>,
}

pub async fn run(batch: &Batch, job: &Job, watch: Option<Watch>) -> Result<Outcome, Failure> {
    let arguments = json!({"operations": batch.operations, "trace": batch.trace, "digestMs": digest_budget_ms(job), "guard": watch});
    let Attempt { report, recovery } = job.edit(Command::new("run_atomically", arguments)).await?;
    let mut outcome = report.into_outcome(batch.operations.len(), batch.summary_only);
    let (status, detail) = match recovery {
        None => (RecoveryStatus::NotNeeded, None),
        Some(key) => {
            let (status, detail) = undo(job, &key, &mut outcome).await;
            (status, Some(detail))
        }
    };
    if !outcome.is_ok() {
        account_for(status, &mut outcome);
    }
    outcome.recovery = Recovery { status, detail, scope: Some(DIGEST_SCOPE.to_owned()), attempts: vec![] };
    Ok(outcome)
}

async fn undo(job: &Job, key: &str, outcome: &mut Outcome) -> (RecoveryStatus, String) {
    match job.edit::<Undone>(Command::new("undo_batch", json!({"key": key}))).await {
        Ok(Undone { status, detail, remaining }) => {
            if let Some(remaining) = remaining {
                outcome.data["remaining"] = remaining.report();
            }
            (status, detail)
        }
        Err(error) if matches!(error.code, Code::NoDocument | Code::DocumentMismatch | Code::NotStarted) => {
            (RecoveryStatus::Failed, format!("Nothing was undone. {error}"))
        }
        Err(error) => (RecoveryStatus::Unknown, format!("The undo did not report. {error}")),
    }
}

/// The operations' own reports say what they did; the outcome says what is left of it.
fn account_for(status: RecoveryStatus, outcome: &mut Outcome) {
    match status {
        RecoveryStatus::Restored | RecoveryStatus::NotNeeded => {
            (outcome.execution, outcome.effects) = (Execution::Failed, Effects::default());
            outcome.data["formatted"] = "The batch failed, and the document is as it was before".into();
            outcome.data["report"]["batchReport"]["createdIds"] = json!([]);
        }
        RecoveryStatus::Unknown => {
            outcome.execution = Execution::Unknown;
            outcome.effects.coverage = Coverage::Partial;
            outcome.effects.coverage_reason = Some("These changes may have been undone.".to_owned());
        }
        _ => outcome.execution = Execution::Partial,
    }
}
