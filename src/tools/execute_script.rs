use std::path::PathBuf;
use std::time::Duration;

use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::{Map, Value, json};

use super::{Hints, Tool};
use crate::contract::{Code, Effects, Execution, Failure, Outcome, excerpt};
use crate::executor::{Command, Job, Need, blocking};
use crate::files;
use crate::script::es3::{self, Checked, Source};
use crate::script::library::manifest;

/// Run ExtendScript (ES3: var and function; no let, arrows or Array.map) in Adobe Illustrator, for whatever
/// illustrator_execute_task cannot do. The last expression is the result. `doc`, `JSON` and `__PARAMS__` are defined.
/// The DOM's y points up: on an artboard at the origin, `doc.pathItems.rectangle(-100, 50, 200, 80)` is 100 pt down
/// and 50 pt across. Scripts have the user's file access. See illustrator_help, topics extendscript and libraries.
#[derive(Deserialize, JsonSchema)]
pub struct ExecuteScript {
    /// The code. Give this or file_path.
    script: Option<String>,
    /// A .jsx file in UTF-8.
    file_path: Option<String>,
    /// Values for `__PARAMS__`.
    #[serde(default)]
    params: Map<String, Value>,
    /// EXPOSE_VARS also makes each key of params a variable.
    #[serde(default)]
    #[schemars(extend("x-hidden" = true))]
    params_mode: ParamsMode,
    /// Libraries, such as geometry or layout.
    #[serde(default)]
    includes: Vec<String>,
    /// Shown in the panel.
    description: Option<String>,
    /// Seconds, 1 to 300.
    ///
    /// Illustrator cannot stop a script, so a call that outlasts this is `unknown`, not failed.
    #[schemars(range(min = 1, max = 300))]
    timeout: Option<f64>,
    #[serde(skip)]
    checked: Option<Checked>,
}

#[derive(Default, PartialEq, Deserialize, JsonSchema)]
enum ParamsMode {
    #[default]
    #[serde(rename = "__PARAMS_ONLY__")]
    ParamsOnly,
    #[serde(rename = "EXPOSE_VARS")]
    ExposeVars,
}

#[derive(Deserialize)]
struct ScriptReport {
    #[serde(default)]
    value: Value,
    error: Option<Failure>,
}

impl Tool for ExecuteScript {
    const NAME: &'static str = "illustrator_execute_script";
    const HINTS: Hints = Hints::OPEN_WORLD;
    const EXAMPLE: &'static str =
        r#"{"script":"rectXY(50, 100, 200, 150).fillColor = makeRGBColor(255, 0, 0)","includes":["geometry"]}"#;

    fn prepare(&mut self) -> Result<(), Failure> {
        match (&self.script, &self.file_path) {
            (None, None) => return Err(Failure::new(Code::MissingParameter, "Give `script` or `file_path`")),
            (Some(_), Some(_)) => return Err(Failure::new(Code::BadRequest, "Give `script` or `file_path`, not both")),
            (Some(script), None) => self.checked = Some(es3::check(script, Source::Inline)?),
            (None, Some(_)) => {}
        }
        self.includes = manifest().resolve(&self.includes)?;
        if self.params_mode == ParamsMode::ExposeVars {
            self.params.keys().try_for_each(|key| check_variable_name(key))?;
        }
        Ok(())
    }

    fn timeout(&self) -> Option<Duration> {
        self.timeout.map(Duration::from_secs_f64)
    }

    fn label(&self) -> String {
        self.description.as_deref().map_or_else(|| "script".to_owned(), excerpt)
    }

    async fn run(mut self, job: &Job) -> Result<Outcome, Failure> {
        let (checked, path) = match self.checked.take() {
            Some(checked) => (checked, None),
            None => read_script(job, self.file_path.as_deref().unwrap_or_default()).await?,
        };
        checked.warnings.iter().for_each(|warning| job.warn(warning));
        let arguments = json!({
            "source": checked.text,
            "filePath": path.filter(|_| checked.has_include),
            "params": self.params,
            "exposeParams": self.params_mode == ParamsMode::ExposeVars,
            "libraries": self.includes,
        });
        let command = Command::new("run_script", arguments).document(Need::Optional).libraries(self.includes.clone());
        let mut outcome = match job.edit::<ScriptReport>(command.with_callers_code()).await {
            Ok(ScriptReport { value, error: None }) => Outcome::success(decode_json_text(value)),
            Ok(ScriptReport { error: Some(error), .. }) => Outcome::from(error),
            Err(error) if error.code == Code::BadReturnValue => Outcome::with_error(Execution::Partial, error),
            Err(error) => return Err(error),
        };
        outcome.effects = Effects::untracked("A script's changes are not tracked.");
        Ok(outcome)
    }
}

async fn read_script(job: &Job, given: &str) -> Result<(Checked, Option<PathBuf>), Failure> {
    let path = files::resolve_path(job, given).await?;
    if files::require_file(&path)? > es3::MAX_SCRIPT_BYTES as u64 {
        return Err(Failure::new(
            Code::OverLimit,
            format!("{} is over {} bytes", path.display(), es3::MAX_SCRIPT_BYTES),
        ));
    }
    blocking(move || {
        let text = std::fs::read_to_string(&path).map_err(|error| Failure::io("read", &path, error))?;
        Ok((es3::check(&text, Source::File)?, Some(path)))
    })
    .await
}

/// The name becomes part of a function's source, so it must be nothing but a name.
fn check_variable_name(key: &str) -> Result<(), Failure> {
    let is_word = key.bytes().all(|byte| byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'$'));
    if is_word && es3::check(&format!("var {key};"), Source::Inline).is_ok() {
        return Ok(());
    }
    Err(Failure::new(Code::BadValue, format!("The key {:?} of `params` cannot be a variable's name", excerpt(key)))
        .suggest("Rename it, or read it from __PARAMS__."))
}

/// Scripts often end in `JSON.stringify(...)`. Other text stays text, even if it reads as a number.
fn decode_json_text(value: Value) -> Value {
    let decoded = value.as_str().and_then(|text| serde_json::from_str::<Value>(text).ok());
    decoded.filter(|decoded| decoded.is_object() || decoded.is_array()).unwrap_or(value)
}
