//! What ExtendScript has and standard JavaScript lacks: directives, `for each`, XML literals.

use std::ops::Range;

/// A preprocessor line such as `#target illustrator` or `//@include "a.jsx"`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Directive {
    Include,
    /// Names an application other than Illustrator.
    OtherTarget,
    /// Has no work to do in evaluated text, where it can fail. Ordinary `// @word` comments fail in the same way.
    Harmless,
}

const DIRECTIVE_NAMES: [&str; 7] = ["include", "includepath", "target", "targetengine", "script", "strict", "engine"];

/// A copy that standard parsers can read, with every byte offset unchanged. Only parsers see it, so a change that
/// lands inside a string or comment does no harm.
pub fn as_standard_javascript(script: &str) -> String {
    let mut standard = script.replace("\r\n", " \n").replace('\r', "\n").replace('\0', "\u{1}");
    // A line continuation must stay next to its line break.
    for (offset, _) in script.match_indices("\\\r\n") {
        standard.replace_range(offset + 1..offset + 2, "\r");
    }
    for (range, _) in directive_lines(script).filter(|(range, _)| script[range.clone()].starts_with('#')) {
        standard.replace_range(range.start..range.start + 2, "//");
    }
    for (offset, _) in script.match_indices("each").filter(|(offset, _)| is_for_each(script, *offset)) {
        standard.replace_range(offset..offset + 4, "    ");
    }
    // ExtendScript has no strict mode.
    standard.replace("use strict", "use_strict")
}

/// The lines that look like directives, without indentation or line break. Some may be inside a comment or string.
pub fn directive_lines(script: &str) -> impl Iterator<Item = (Range<usize>, Directive)> {
    let mut line_start = 0;
    script.split(['\n', '\r']).filter_map(move |line| {
        let text = line.trim_start();
        let line_end = line_start + line.len();
        line_start = line_end + 1;
        Some((line_end - text.len()..line_end, directive(text)?))
    })
}

/// Reads a line, or a line comment, as a directive.
pub fn directive(text: &str) -> Option<Directive> {
    let in_comment = text.strip_prefix("//").and_then(|comment| comment.trim_start().strip_prefix('@'));
    let rest = in_comment.or_else(|| text.strip_prefix('#'))?;
    let (name, value) = rest.split_at(rest.find(|c: char| !c.is_ascii_alphabetic()).unwrap_or(rest.len()));
    match name {
        "include" => Some(Directive::Include),
        "target" if !value.to_ascii_lowercase().contains("illustrator") => Some(Directive::OtherTarget),
        _ if in_comment.is_some() || DIRECTIVE_NAMES.contains(&name) => Some(Directive::Harmless),
        _ => None,
    }
}

/// Whether standard parsing stopped at an XML literal, an XML accessor or a triple-quoted string.
pub fn extension_at(script: &str, offset: usize) -> bool {
    let (before, rest) = script.split_at(script.floor_char_boundary(offset));
    let opens_element =
        rest.strip_prefix('<').is_some_and(|tag| tag.starts_with(|c: char| c.is_alphabetic() || c == '>'));
    let is_accessor = before.ends_with('.') && rest.starts_with(['@', '*']);
    let is_triple_quote =
        (before.ends_with("\"\"") && rest.starts_with('"')) || (before.ends_with("''") && rest.starts_with('\''));
    (opens_element && (rest.contains("</") || rest.contains("/>"))) || is_accessor || is_triple_quote
}

fn is_for_each(script: &str, each: usize) -> bool {
    let before = script[..each].trim_end();
    let follows_for = before.len() < each
        && before
            .strip_suffix("for")
            .is_some_and(|rest| !rest.ends_with(|c: char| c.is_alphanumeric() || "_$.".contains(c)));
    follows_for && script[each + 4..].trim_start().starts_with('(')
}
