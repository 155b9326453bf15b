//! Valid ES3 that ExtendScript misreads or fails to parse, as measured in Illustrator by others.

use std::ops::Range;

use tree_sitter::Node;

use super::{Edit, Refusal, modern, position};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Trap {
    ChainedConditional,
    NestedConditional,
    MixedLogic,
    EmptySwitch,
    UnterminatedCase,
    LeadingIncrement,
    RegexDelimiter,
    NonAsciiRegex,
    OtherTarget,
    Unreadable,
}

/// A trap in one place, with the edits that make ExtendScript read it as JavaScript does, where there are any.
pub struct Finding {
    pub trap: Trap,
    pub offset: usize,
    pub repair: Vec<Edit>,
}

impl Finding {
    pub fn new(trap: Trap, offset: usize, repair: Vec<Edit>) -> Self {
        Self { trap, offset, repair }
    }
}

/// One warning for each kind of trap, at its first place.
pub fn warnings(script: &str, findings: &[Finding]) -> Vec<String> {
    let mut kinds: Vec<(&Finding, usize)> = Vec::new();
    for finding in findings {
        match kinds.iter_mut().find(|(first, _)| first.trap == finding.trap) {
            Some((_, others)) => *others += 1,
            None => kinds.push((finding, 0)),
        }
    }
    let describe = |(first, others): (&Finding, usize)| {
        let elsewhere = if others == 0 { String::new() } else { format!(" (and {others} more)") };
        format!("Line {}{elsewhere}: {}", position(script, first.offset).0, first.trap.advice())
    };
    kinds.into_iter().map(describe).collect()
}

/// Adds the traps that lie in `node` itself, not in its descendants.
pub fn find(node: Node, text: &str, findings: &mut Vec<Finding>) -> Result<(), Refusal> {
    let field = |name| node.child_by_field_name(name);
    let mut parenthesise = |trap, operand: Option<Node>| {
        if let Some(Range { start, end }) = operand.map(|operand| operand.byte_range()) {
            findings.push(Finding::new(trap, start, vec![Edit::insert(start, "("), Edit::insert(end, ")")]));
        }
    };
    match node.kind() {
        "ternary_expression" => {
            parenthesise(Trap::NestedConditional, field("consequence").filter(is_bare_conditional));
            parenthesise(Trap::ChainedConditional, field("alternative").filter(is_bare_conditional));
        }
        "binary_expression" if has_operator(&node, "||") => {
            parenthesise(Trap::MixedLogic, field("right").filter(|right| has_operator(right, "&&")));
        }
        "switch_body" if node.named_children(&mut node.walk()).all(|child| child.is_extra()) => {
            let repair = Edit::insert(node.start_byte() + 1, "default: break;");
            findings.push(Finding::new(Trap::EmptySwitch, node.start_byte(), vec![repair]));
        }
        "regex_pattern" => find_in_regex(node.start_byte(), text, findings)?,
        _ => {}
    }
    Ok(())
}

impl Trap {
    fn advice(self) -> &'static str {
        match self {
            Self::ChainedConditional => {
                "ExtendScript reads a ? b : c ? d : e as (a ? b : c) ? d : e. Put the second conditional in parentheses."
            }
            Self::NestedConditional => {
                "ExtendScript cannot parse a ? b ? c : d : e. Put the inner conditional in parentheses."
            }
            Self::MixedLogic => "ExtendScript reads a || b && c as (a || b) && c. Add parentheses.",
            Self::EmptySwitch => "ExtendScript cannot parse a switch with no cases.",
            Self::UnterminatedCase => "ExtendScript needs a semicolon after the last statement of a switch.",
            Self::LeadingIncrement => "ExtendScript needs a semicolon here, as the next line begins with ++ or --.",
            Self::RegexDelimiter => {
                "ExtendScript cannot parse a regular expression with a leading = or a / inside [ ]. Put a backslash before it."
            }
            Self::NonAsciiRegex => {
                "Non-ASCII characters in a regular expression literal have failed to match in ExtendScript. Write \\uXXXX."
            }
            Self::OtherTarget => {
                "The target directive names another application and was ignored; the script runs in Illustrator."
            }
            Self::Unreadable => "The script uses XML syntax or a triple-quoted string, so it was sent unchecked.",
        }
    }
}

/// A conditional, or an assignment that ends in one.
fn is_bare_conditional(branch: &Node) -> bool {
    let mut last = *branch;
    while let ("assignment_expression" | "augmented_assignment_expression", Some(value)) =
        (last.kind(), last.child_by_field_name("right"))
    {
        last = value;
    }
    last.kind() == "ternary_expression"
}

fn has_operator(node: &Node, operator: &str) -> bool {
    node.child_by_field_name("operator").is_some_and(|found| found.kind() == operator)
}

fn find_in_regex(start: usize, pattern: &str, findings: &mut Vec<Finding>) -> Result<(), Refusal> {
    if !pattern.is_ascii() {
        findings.push(Finding::new(Trap::NonAsciiRegex, start, Vec::new()));
    }
    let (mut escaped, mut in_class) = (false, false);
    for (index, character) in pattern.char_indices() {
        let offset = start + index;
        match character {
            _ if escaped => escaped = false,
            '\\' => escaped = true,
            '[' => in_class = true,
            ']' => in_class = false,
            '/' | '=' if character == '/' || index == 0 => {
                findings.push(Finding::new(Trap::RegexDelimiter, offset, vec![Edit::insert(offset, "\\")]));
            }
            '(' if !in_class && pattern[index..].starts_with("(?<") => {
                return Err(modern::lacks(offset, "lookbehind or named groups", "Use numbered groups."));
            }
            _ => {}
        }
    }
    Ok(())
}
