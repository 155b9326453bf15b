//! `demo`: the built-in poster, through the same tools that an assistant calls.

use std::io::Write;
use std::path::Path;
use std::process::ExitCode;

use super::play::Step;
use super::{CommandError, Options, with_executor};

const POSTER: &str = include_str!("../../examples/poster.json");

pub fn run(mut options: Options, out: &Path) -> Result<ExitCode, CommandError> {
    let out = std::path::absolute(out)?;
    // The example writes under `out/`, beside itself; here that folder is the user's.
    let steps: Vec<Step> = serde_json::from_str(&POSTER.replace("\"out/", "\""))?;
    (options.headless, options.settings.base_folder) = (true, Some(out.clone()));
    with_executor(options, async |executor| {
        let mut written = vec![];
        for step in steps {
            let outcome = step.play(&executor).await;
            if let Some(error) = outcome.error {
                return Err(error.into());
            }
            let files = outcome.data["files"].as_array().into_iter().flatten();
            written.extend(files.filter_map(|file| file["path"].as_str().map(str::to_owned)));
        }
        writeln!(std::io::stdout(), "Drew a poster on the headless host:\n  {}", written.join("\n  "))?;
        Ok(ExitCode::SUCCESS)
    })
}
