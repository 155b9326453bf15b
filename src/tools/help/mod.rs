pub mod pages;

use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::json;

use super::{Hints, Tool};
use crate::contract::paging::{PAGE_BYTES, fitting_count};
use crate::contract::{Code, Failure, Outcome, excerpt};
use crate::executor::{Access, Job};

/// The reference for these Adobe Illustrator tools: parameters and an example for any operation, tool or library.
#[derive(Deserialize, JsonSchema)]
pub struct Help {
    /// Names, separated by commas; an error code; or operations, selectors, guards, fields, libraries, extendscript.
    #[schemars(length(max = 1000))]
    topic: Option<String>,
    /// The nextOffset of the page before.
    #[serde(default)]
    offset: usize,
}

impl Tool for Help {
    const NAME: &'static str = "illustrator_help";
    const HINTS: Hints = Hints::READ_ONLY;
    const EXAMPLE: &'static str = r#"{"topic":"text_create, align_horizontal"}"#;

    fn access(&self) -> Access {
        Access::Local
    }

    async fn run(self, _: &Job) -> Result<Outcome, Failure> {
        let topics = self.topic.as_deref().unwrap_or_default().split([',', ' ']).filter(|topic| !topic.is_empty());
        let found: Vec<_> = topics.map(look_up).collect::<Result<_, _>>()?;
        let text = if found.is_empty() { pages::overview() } else { found.join("\n") };
        let lines: Vec<_> = text.split_inclusive('\n').skip(self.offset).collect();
        let count = fitting_count(&lines, PAGE_BYTES);
        let mut outcome = Outcome::success(json!({"text": lines[..count].concat()}));
        if count < lines.len() {
            outcome.data["nextOffset"] = (self.offset + count).into();
            outcome.omissions.push(format!("More follows: call again with offset {}.", self.offset + count));
        }
        Ok(outcome)
    }
}

fn look_up(topic: &str) -> Result<String, Failure> {
    pages::find(topic).ok_or_else(|| {
        let error = Failure::new(Code::BadValue, format!("There is no topic `{}`", excerpt(topic)));
        let error = match pages::mentioning(topic) {
            found if found.is_empty() => error.did_you_mean(topic, pages::topics()),
            found => error.suggest(format!("These topics mention it: {}.", found.join(", "))),
        };
        error.suggest("Call illustrator_help with no topic for the list.")
    })
}
