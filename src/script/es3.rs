//! Checks a caller's script before it is sent. ExtendScript is ES3 with a few extensions and a few parser faults, and
//! its own errors are terse, so syntax that it lacks is refused here and syntax that it misreads is repaired.
//!
//! QuickJS decides whether the text is JavaScript at all; a tree-sitter walk then holds it to ExtendScript.

mod dialect;
mod modern;
#[cfg(test)]
mod tests;
mod traps;
mod validity;
mod walk;

use std::ops::Range;

use dialect::Directive;
use traps::{Finding, Trap};
use validity::Verdict;

/// Longer scripts are refused unread.
pub const MAX_SCRIPT_BYTES: usize = 2 * 1024 * 1024;

/// Where a script came from, which decides whether it is repaired.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Source {
    /// Written for this call and meant as JavaScript: what ExtendScript would misread is repaired.
    Inline,
    /// Possibly tuned to Illustrator's own reading: what ExtendScript would misread gets a warning.
    File,
}

/// A script that is fit to send.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Checked {
    /// The text to evaluate. Every line keeps its number.
    pub text: String,
    pub warnings: Vec<String>,
    /// The file has an `#include`, which works only when the file is run by its path. Never set for an inline script.
    pub has_include: bool,
    /// The variables and functions that it declares outside any function.
    pub declared: Vec<String>,
}

/// Why a script was refused. Line and column start at 1; columns count characters.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}, column {column}: {message}")]
pub struct SyntaxProblem {
    pub line: usize,
    pub column: usize,
    pub message: String,
    /// What to write instead.
    pub fix: Option<String>,
    /// The script may be sound, but is too long or too deep to check.
    pub is_over_limit: bool,
}

/// Checks a whole script, whose last expression is its result.
pub fn check(script: &str, source: Source) -> Result<Checked, SyntaxProblem> {
    check_as(script, source, Goal::Script)
}

/// Checks inline text that will be placed between the braces of a function. It may `return`, but not close those braces.
pub fn check_function_body(body: &str) -> Result<Checked, SyntaxProblem> {
    let mut checked = check_as(body, Source::Inline, Goal::FunctionBody)?;
    // A closing line comment would swallow the brace that follows.
    if checked.text.rsplit('\n').next().is_some_and(|last_line| last_line.contains("//")) {
        checked.text.push('\n');
    }
    Ok(checked)
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Goal {
    Script,
    FunctionBody,
}

/// A `SyntaxProblem` whose place is still a byte offset.
struct Refusal {
    offset: usize,
    message: String,
    fix: Option<String>,
    is_over_limit: bool,
}

impl Refusal {
    fn over_limit(self) -> Self {
        Self { is_over_limit: true, ..self }
    }

    fn new(offset: usize, message: impl Into<String>, fix: impl Into<String>) -> Self {
        Self { offset, message: message.into(), fix: Some(fix.into()), is_over_limit: false }
    }
}

/// Replaces a range of the script, or inserts where the range is empty.
struct Edit {
    range: Range<usize>,
    text: &'static str,
}

impl Edit {
    fn insert(offset: usize, text: &'static str) -> Self {
        Self { range: offset..offset, text }
    }
}

fn check_as(script: &str, source: Source, goal: Goal) -> Result<Checked, SyntaxProblem> {
    let script = script.strip_prefix('\u{feff}').unwrap_or(script);
    examine(script, source, goal).map_err(|Refusal { offset, message, fix, is_over_limit }| {
        let (line, column) = position(script, offset);
        SyntaxProblem { line, column, message, fix, is_over_limit }
    })
}

fn examine(script: &str, source: Source, goal: Goal) -> Result<Checked, Refusal> {
    if script.len() > MAX_SCRIPT_BYTES {
        let message = format!("The script has {} bytes; the limit is {MAX_SCRIPT_BYTES}.", script.len());
        return Err(
            Refusal::new(0, message, "Split the work over several calls, or read the data from a file.").over_limit()
        );
    }
    let standard = dialect::as_standard_javascript(script);
    let report = match validity::parse(&standard) {
        Verdict::Valid(tree) => walk::inspect(&tree, script, goal)?,
        Verdict::Invalid(refusal) if goal == Goal::Script && dialect::extension_at(script, refusal.offset) => {
            walk::Report {
                findings: vec![Finding::new(Trap::Unreadable, refusal.offset, Vec::new())],
                directives: dialect::directive_lines(script).collect(),
                ..walk::Report::default()
            }
        }
        Verdict::Invalid(refusal) => return Err(refusal),
    };
    finish(script, source, report)
}

fn finish(script: &str, source: Source, report: walk::Report) -> Result<Checked, Refusal> {
    let walk::Report { mut findings, mut edits, directives, declared } = report;
    let mut has_include = false;
    for (range, directive) in directives {
        match directive {
            Directive::Include if source == Source::Inline => {
                return Err(Refusal::new(
                    range.start,
                    "An include directive works only in a script file.",
                    "Write $.evalFile(File(\"/absolute/path.jsx\")), or name a built-in library in `includes`.",
                ));
            }
            Directive::Include => {
                has_include = true;
                continue;
            }
            Directive::OtherTarget => findings.push(Finding::new(Trap::OtherTarget, range.start, Vec::new())),
            Directive::Harmless => {}
        }
        edits.push(Edit { range, text: "" });
    }
    if source == Source::Inline {
        for repairable in findings.extract_if(.., |finding| !finding.repair.is_empty()) {
            edits.extend(repairable.repair);
        }
    }
    Ok(Checked { text: apply(script, edits), warnings: traps::warnings(script, &findings), has_include, declared })
}

/// Edits at one offset keep their order, so a closing parenthesis precedes the semicolon found after it.
fn apply(script: &str, mut edits: Vec<Edit>) -> String {
    edits.sort_by_key(|edit| edit.range.start);
    let mut text = String::with_capacity(script.len() + edits.len());
    let mut copied = 0;
    for edit in edits {
        text.push_str(&script[copied..edit.range.start.max(copied)]);
        text.push_str(edit.text);
        copied = edit.range.end.max(copied);
    }
    text + &script[copied..]
}

/// Line and column of a byte offset. A line ends at LF, CR or CR LF.
fn position(script: &str, offset: usize) -> (usize, usize) {
    let before = &script[..script.floor_char_boundary(offset)];
    let line = before.matches(['\n', '\r']).count() - before.matches("\r\n").count() + 1;
    let line_start = before.rfind(['\n', '\r']).map_or(0, |newline| newline + 1);
    (line, before[line_start..].chars().count() + 1)
}
