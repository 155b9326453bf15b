//! JavaScript that ExtendScript lacks, each form with its ES3 spelling.

use tree_sitter::Node;

use super::Refusal;

/// ES3's keywords, future reserved words and literals.
#[rustfmt::skip]
const RESERVED: [&str; 59] = [
    "abstract", "boolean", "break", "byte", "case", "catch", "char", "class", "const", "continue", "debugger",
    "default", "delete", "do", "double", "else", "enum", "export", "extends", "false", "final", "finally", "float",
    "for", "function", "goto", "if", "implements", "import", "in", "instanceof", "int", "interface", "long", "native",
    "new", "null", "package", "private", "protected", "public", "return", "short", "static", "super", "switch",
    "synchronized", "this", "throw", "throws", "transient", "true", "try", "typeof", "var", "void", "volatile",
    "while", "with",
];

pub fn is_reserved(word: &str) -> bool {
    RESERVED.binary_search(&word).is_ok()
}

pub fn reserved_name(offset: usize, word: &str) -> Refusal {
    let message = format!("`{word}` is a reserved word in ExtendScript.");
    Refusal::new(offset, message, format!("Use another name, such as {word}Value."))
}

pub fn modules(offset: usize) -> Refusal {
    lacks(offset, "modules", "Name a built-in library in `includes`, or load a file with $.evalFile.")
}

/// The refusal that `node` earns, if any. `text` is its source, and `parent` the kind of its parent.
pub fn refuse(node: Node, text: &str, parent: &str) -> Option<Refusal> {
    let offset = node.start_byte();
    let (what, fix) = match node.kind() {
        "identifier" | "statement_identifier" if is_reserved(text) => return Some(reserved_name(offset, text)),
        "property_identifier" if parent == "pair" && is_reserved(text) => {
            let message = format!("`{text}` is a reserved word in ExtendScript, even as a key.");
            return Some(Refusal::new(offset, message, format!("Quote it: \"{text}\": value.")));
        }
        "import" | "import_statement" | "export_statement" => return Some(modules(offset)),
        "let" => ("`let`", "Write var."),
        "using" => ("`using`", "Write var, and release the resource yourself."),
        "arrow_function" => ("arrow functions", "Write function (x) { return x; }."),
        "template_string" => ("template literals", "Join strings with +: \"width \" + width."),
        "class" | "class_declaration" | "super" | "meta_property" => {
            ("classes", "Write a constructor function and put methods on its prototype.")
        }
        "async" | "await" => ("async code", "Every call is synchronous: remove async and await."),
        "generator_function" | "generator_function_declaration" => ("generators", "Fill an array and return it."),
        "of" => ("for...of", "Write for (var i = 0; i < list.length; i++)."),
        "object_pattern" | "array_pattern" => ("destructuring", "Assign one by one: var x = point[0], y = point[1]."),
        "assignment_pattern" => ("default parameters", "In the body, write if (x === undefined) x = 1."),
        "rest_pattern" => ("rest parameters", "Pass an array."),
        "spread_element" => ("spread syntax", "Use a.concat(b), f.apply(null, list) or a for...in copy."),
        "shorthand_property_identifier" => ("shorthand properties", "Write the key out: { x: x }."),
        "computed_property_name" => ("computed keys", "Assign afterwards: object[key] = value."),
        "method_definition" => ("method shorthand, getters or setters", "Write { name: function () {} }."),
        "optional_chain" => ("`?.`", "Write a && a.b."),
        "??" => ("`??`", "Write (a === undefined || a === null) ? b : a."),
        "**" | "**=" => ("`**`", "Write Math.pow(a, b)."),
        "&&=" | "||=" | "??=" => ("logical assignment", "Write it out: a = a || b."),
        "catch_clause" if node.child_by_field_name("parameter").is_none() => {
            ("catch without a name", "Write catch (error).")
        }
        "html_comment" => ("HTML comments", "Write // or /* */."),
        "number" if is_modern_number(text) => ("this form of number", "Write plain decimal or 0x digits."),
        "escape_sequence" if text.starts_with("\\u{") => {
            ("\\u{...} escapes", "Write the character itself, or \\uXXXX (a surrogate pair above U+FFFF).")
        }
        "regex_flags" if text.contains(|flag| !"gim".contains(flag)) => {
            ("regular expression flags other than g, i and m", "Drop the flag; [\\s\\S] matches any character.")
        }
        _ => return None,
    };
    Some(lacks(offset, what, fix))
}

pub fn lacks(offset: usize, what: &str, fix: &str) -> Refusal {
    Refusal::new(offset, format!("ExtendScript is ES3 and does not have {what}."), fix)
}

fn is_modern_number(text: &str) -> bool {
    text.contains(['_', 'n']) || matches!(text.as_bytes(), [b'0', b'b' | b'B' | b'o' | b'O', ..])
}
