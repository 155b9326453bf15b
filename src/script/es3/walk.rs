//! One pass over a syntax tree, with a cursor, so that no depth of tree can overflow the stack.

use std::collections::HashMap;
use std::ops::Range;

use tree_sitter::{Node, Tree};

use super::dialect::{self, Directive};
use super::traps::{self, Finding, Trap};
use super::{Edit, Goal, Refusal, modern};

#[derive(Default)]
pub struct Report {
    pub findings: Vec<Finding>,
    /// Changes that every script gets, whatever its source.
    pub edits: Vec<Edit>,
    pub directives: Vec<(Range<usize>, Directive)>,
    pub declared: Vec<String>,
}

/// Reports on `script`, whose byte offsets `tree` shares, or refuses the first thing in it that ExtendScript lacks.
pub fn inspect(tree: &Tree, script: &str, goal: Goal) -> Result<Report, Refusal> {
    let mut walk = Walk {
        script,
        report: Report::default(),
        open_functions: usize::from(goal == Goal::FunctionBody),
        last_token: ("", 0..0),
        is_unterminated: false,
        code_end_before_comment: HashMap::new(),
    };
    let mut cursor = tree.walk();
    let mut ancestors = Vec::new();
    loop {
        let node = cursor.node();
        walk.enter(node, ancestors.last().copied().unwrap_or_default())?;
        if cursor.goto_first_child() {
            ancestors.push(node.kind());
            continue;
        }
        while !cursor.goto_next_sibling() {
            if !cursor.goto_parent() {
                return Ok(walk.into_report());
            }
            walk.leave(ancestors.pop().unwrap_or_default());
        }
    }
}

struct Walk<'a> {
    script: &'a str,
    report: Report,
    open_functions: usize,
    /// Kind and place of the last token that is not a comment.
    last_token: (&'a str, Range<usize>),
    /// That token ended a statement with no semicolon.
    is_unterminated: bool,
    /// For the end of each comment, the end of the token before it.
    code_end_before_comment: HashMap<usize, usize>,
}

impl<'a> Walk<'a> {
    fn enter(&mut self, node: Node<'a>, parent: &str) -> Result<(), Refusal> {
        let text = self.script.get(node.byte_range()).unwrap_or_default();
        if let Some(refusal) = modern::refuse(node, text, parent) {
            return Err(refusal);
        }
        traps::find(node, text, &mut self.report.findings)?;
        if self.open_functions == 0 && matches!(node.kind(), "function_declaration" | "variable_declarator") {
            let name = node.child_by_field_name("name").and_then(|name| self.script.get(name.byte_range()));
            self.report.declared.extend(name.map(str::to_owned));
        }
        match node.kind() {
            "function_declaration" | "function_expression" => self.open_functions += 1,
            "return_statement" if self.open_functions == 0 => {
                return Err(Refusal::new(
                    node.start_byte(),
                    "`return` is not allowed outside a function.",
                    "End the script with the value: its last expression is the result. To leave early, wrap the \
                     script in (function () { ... })().",
                ));
            }
            "string_fragment" | "escape_sequence" => self.escape_unsafe_characters(node, text),
            "comment" => {
                self.code_end_before_comment.insert(node.end_byte(), self.last_token.1.end);
                let comment = text.trim_end_matches('\r');
                let range = node.start_byte()..node.start_byte() + comment.len();
                self.report.directives.extend(dialect::directive(comment).map(|directive| (range, directive)));
                return Ok(());
            }
            _ => {}
        }
        if node.child_count() == 0 { self.token(node, parent) } else { Ok(()) }
    }

    /// An expression that ends in a function takes in the comment after it; its closing parenthesis must not.
    fn into_report(mut self) -> Report {
        let edits = self.report.findings.iter_mut().flat_map(|finding| &mut finding.repair);
        for closing in edits.filter(|edit| edit.text == ")") {
            if let Some(&end) = self.code_end_before_comment.get(&closing.range.start) {
                closing.range = end..end;
            }
        }
        self.report
    }

    fn leave(&mut self, kind: &str) {
        match kind {
            "function_declaration" | "function_expression" => self.open_functions -= 1,
            "expression_statement"
            | "variable_declaration"
            | "lexical_declaration"
            | "return_statement"
            | "break_statement"
            | "continue_statement"
            | "throw_statement"
            | "do_statement"
            | "debugger_statement" => {
                self.is_unterminated = self.last_token.0 != ";";
            }
            _ => {}
        }
    }

    fn token(&mut self, node: Node<'a>, parent: &str) -> Result<(), Refusal> {
        let (last_kind, last) = std::mem::replace(&mut self.last_token, (node.kind(), node.byte_range()));
        let trap = match (node.kind(), parent) {
            (")", _) if last_kind == "," => {
                return Err(modern::lacks(last.start, "a comma after the last argument", "Remove the comma."));
            }
            ("}", "switch_body") => Some(Trap::UnterminatedCase),
            ("++" | "--", _) => Some(Trap::LeadingIncrement),
            _ => None,
        };
        if let (true, Some(trap)) = (std::mem::take(&mut self.is_unterminated), trap) {
            self.report.findings.push(Finding::new(trap, last.end, vec![Edit::insert(last.end, ";")]));
        }
        Ok(())
    }

    /// ES3 ends a line, and so breaks a string, at U+2028 and U+2029; engines end their input at U+0000.
    fn escape_unsafe_characters(&mut self, node: Node, text: &str) {
        let is_escape = node.kind() == "escape_sequence";
        for (index, character) in text.match_indices(['\u{2028}', '\u{2029}', '\0']) {
            let start = node.start_byte() + index;
            let range = if is_escape { node.byte_range() } else { start..start + character.len() };
            let text = match character {
                "\0" => "\\u0000",
                // After a backslash, a line end is no part of the string.
                _ if is_escape => "",
                "\u{2028}" => "\\u2028",
                _ => "\\u2029",
            };
            self.report.edits.push(Edit { range, text });
        }
    }
}
