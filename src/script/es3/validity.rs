//! Whether text is JavaScript of any edition. QuickJS goes first: it is strict, and it stops at the first error or at
//! a stack limit, where tree-sitter would spend time on recovery.

use rquickjs::context::EvalOptions;
use rquickjs::{Context, Runtime};
use tree_sitter::{Node, Parser, Tree};

use super::{Refusal, modern};

pub enum Verdict {
    Valid(Tree),
    Invalid(Refusal),
}

/// Fits in the smallest thread that calls the check, the 1 MiB main thread on Windows.
const PARSER_STACK_BYTES: usize = 384 * 1024;

/// QuickJS compiles all of a text before it runs any, so nothing after the `throw` ever runs.
const PROLOGUE: &str = "throw 0; function script() {\n";

thread_local! {
    /// Starting an engine takes far longer than checking a short script.
    static COMPILER: rquickjs::Result<Context> = Runtime::new().and_then(|runtime| {
        runtime.set_max_stack_size(PARSER_STACK_BYTES);
        Context::full(&runtime)
    });
}

/// Parses `text` as a list of statements in which `return` is allowed.
pub fn parse(text: &str) -> Verdict {
    let engine_error = compile_error(text);
    // An error past the end is an unbalanced bracket, which the tree can place.
    let ends_early = match engine_error {
        Some(refusal) if refusal.offset < text.len() => return Verdict::Invalid(refusal),
        other => other.is_some(),
    };
    let mut parser = Parser::new();
    let tree =
        parser.set_language(&tree_sitter_javascript::LANGUAGE.into()).ok().and_then(|()| parser.parse(text, None));
    match tree {
        None => Verdict::Invalid(cannot_check("the parser did not start")),
        Some(tree) if tree.root_node().has_error() => Verdict::Invalid(unbalanced(first_error(&tree), text)),
        Some(_) if ends_early => Verdict::Invalid(unfinished(text.trim_end().len())),
        Some(tree) => Verdict::Valid(tree),
    }
}

fn compile_error(text: &str) -> Option<Refusal> {
    let context = match COMPILER.with(|made| made.as_ref().cloned().map_err(ToString::to_string)) {
        Ok(context) => context,
        Err(reason) => return Some(cannot_check(&reason)),
    };
    context.with(|ctx| {
        let mut options = EvalOptions::default();
        options.strict = false;
        ctx.eval_with_options::<(), _>(format!("{PROLOGUE}{text}\n}}"), options).err()?;
        let error = ctx.catch().into_exception()?;
        let message = error.message().unwrap_or_default();
        let offset = offset_in(text, &error.stack().unwrap_or_default()).unwrap_or(0);
        Some(explain(text, offset, &message))
    })
}

/// Reads the `:line:column` that ends the first line of a stack. The column counts bytes.
fn offset_in(text: &str, stack: &str) -> Option<usize> {
    let mut numbers = stack.lines().next()?.trim_end_matches(')').rsplit(':').map(str::parse::<usize>);
    let (column, line) = (numbers.next()?.ok()?, numbers.next()?.ok()?);
    let lines_before = line.checked_sub(2)?;
    let line_start: usize = text.split('\n').take(lines_before).map(|line| line.len() + 1).sum();
    Some(line_start + column.saturating_sub(1))
}

fn explain(text: &str, offset: usize, message: &str) -> Refusal {
    if message.contains("stack") {
        return Refusal::new(offset, "The script is nested too deeply.", "Hold inner expressions in variables.")
            .over_limit();
    }
    let rest = &text[text.floor_char_boundary(offset)..];
    let word = rest.split(|c: char| !c.is_alphanumeric() && c != '_' && c != '$').next().unwrap_or_default();
    let is_about_a_name = ["name", "identifier", "parameter"].iter().any(|hint| message.contains(hint));
    if is_about_a_name && modern::is_reserved(word) {
        return modern::reserved_name(offset, word);
    }
    if matches!(word, "import" | "export") || text[..text.len() - rest.len()].trim_end().ends_with("import") {
        return modern::modules(offset);
    }
    let message: String = message.chars().take(200).collect();
    Refusal { offset, message: format!("Syntax error: {message}."), fix: None, is_over_limit: false }
}

fn first_error(tree: &Tree) -> Node<'_> {
    let mut cursor = tree.walk();
    while !cursor.node().is_error() && cursor.goto_first_child() {
        while !cursor.node().has_error() && cursor.goto_next_sibling() {}
    }
    cursor.node()
}

fn unbalanced(error: Node, text: &str) -> Refusal {
    let offset = error.start_byte();
    if error.is_missing() {
        Refusal::new(offset, format!("Syntax error: `{}` is missing.", error.kind()), "Finish what is open here.")
    } else if text.as_bytes().get(offset) == Some(&b'}') {
        Refusal::new(offset, "Syntax error: this `}` closes nothing.", "Remove it, or add its `{`.")
    } else {
        unfinished(offset)
    }
}

fn unfinished(offset: usize) -> Refusal {
    Refusal::new(offset, "Syntax error: this statement is not finished.", "Check that its brackets pair up.")
}

fn cannot_check(reason: &str) -> Refusal {
    Refusal {
        offset: 0,
        message: format!("The script could not be checked: {reason}."),
        fix: None,
        is_over_limit: false,
    }
}
