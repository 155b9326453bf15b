use std::path::{Path, PathBuf};

use serde::Deserialize;

use crate::contract::{Code, Failure};
use crate::executor::{Command, Job, Need};

/// A caller's path made absolute.
///
/// Clients leave the working directory undefined, so a relative path starts at the played file's folder under `run`,
/// else at the document's folder, else at the user's Documents folder. Only a relative path costs an evaluation.
pub async fn resolve_path(job: &Job, given: &str) -> Result<PathBuf, Failure> {
    if given.trim().is_empty() || given.contains('\0') {
        return Err(Failure::new(Code::BadValue, format!("{given:?} is not a file path")));
    }
    let path = Path::new(given);
    let joined = match (path.strip_prefix("~"), &job.settings().base_folder) {
        (Ok(rest), _) => user_folder()?.join(rest),
        _ if path.is_absolute() => path.to_owned(),
        (_, Some(base)) => base.join(path),
        (_, None) => {
            document_folder(job).await?.map_or_else(|| user_folder().map(|home| home.join("Documents")), Ok)?.join(path)
        }
    };
    std::path::absolute(&joined).map_err(|error| Failure::io("resolve", &joined, error))
}

/// Fails unless `path` is a regular file that can be opened. Gives its size in bytes.
pub fn require_file(path: &Path) -> Result<u64, Failure> {
    let unreadable = |error| Failure::io("read", path, error);
    let metadata = std::fs::metadata(path).map_err(unreadable)?;
    if !metadata.is_file() {
        return Err(Failure::io("read", path, "it is not a file"));
    }
    std::fs::File::open(path).map_err(unreadable)?;
    Ok(metadata.len())
}

/// In lower case, without the dot; empty when there is none.
pub fn extension_of(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}

async fn document_folder(job: &Job) -> Result<Option<PathBuf>, Failure> {
    #[derive(Deserialize)]
    struct Located {
        path: Option<PathBuf>,
    }
    let located = match job.read(Command::new("identify_document", ()).document(Need::Optional)).await {
        // A closed document has no folder, and opening another must still work.
        Err(error) if error.code == Code::DocumentMismatch => None::<Located>,
        other => other?,
    };
    Ok(located.and_then(|document| Some(document.path?.parent()?.to_owned())))
}

fn user_folder() -> Result<PathBuf, Failure> {
    std::env::home_dir()
        .ok_or_else(|| Failure::new(Code::Io, "The user's folder is unknown").suggest("Give an absolute path."))
}
