use super::*;

fn inline(script: &str) -> String {
    check(script, Source::Inline).unwrap_or_else(|problem| panic!("{script:?}: {problem}")).text
}

fn refusal(script: &str) -> SyntaxProblem {
    check(script, Source::Inline).expect_err(script)
}

fn evaluate(script: &str) -> String {
    let runtime = rquickjs::Runtime::new().unwrap();
    rquickjs::Context::full(&runtime).unwrap().with(|ctx| ctx.eval::<rquickjs::Coerced<String>, _>(script).unwrap().0)
}

const ACCEPTED: &[&str] = &[
    "",
    "const x = 1; x",
    "'use strict'; var a = [1, 2,], o = { a: 1, };",
    "function f() { 'use strict'; with (Math) { return 010; } }",
    "o.char + o.default + o['class']; var p = { 'int': 1 };",
    "for each (var v in list) { sum += v; }",
    "var s = 'for each (x) #target'; /*\n#include \"a\"\n*/",
    "outer: for (;;) { do { continue outer } while (0) }",
    "a && b || c; a ? b : (c ? d : e); a || (b && c); (a ? b : c) ? d : e",
    "var get = 1, set = 2, of = 3, async = 4; 0xBE + 0xb0 + 1e3",
    "x = a / b / c; y = /a\\/[b\\/]=/gim;",
    "var s = 'a\\\r\nb';\r\nvar t = 1;\rvar u = 2;",
    "switch (a) { case 1: { b() } default: c(); }",
];

#[test]
fn what_extendscript_accepts_passes_unchanged() {
    for script in ACCEPTED {
        for source in [Source::Inline, Source::File] {
            let Checked { text, warnings, has_include, .. } = check(script, source).unwrap();
            assert_eq!((text.as_str(), warnings.len(), has_include), (*script, 0, false));
        }
    }
}

#[test]
fn newer_syntax_is_refused_with_its_place_and_es3_spelling() {
    for (script, column, fix) in [
        ("let a = 1;", 1, "var"),
        ("for (let k in o) {}", 6, "var"),
        ("f(x => x);", 3, "function"),
        ("'日本語' + `a`", 9, "+"),
        ("class A {}", 1, "prototype"),
        ("for (var a of b) {}", 12, "i++"),
        ("var [a, b] = c;", 5, "one by one"),
        ("function f(a = 1) {}", 12, "undefined"),
        ("function f(...a) {}", 12, "array"),
        ("f(...a)", 3, "apply"),
        ("f(a, b,)", 7, "comma"),
        ("x = { a };", 7, "x: x"),
        ("x = { [a]: 1 };", 7, "object[key]"),
        ("x = { get a() { return 1; } };", 7, "function"),
        ("a?.b", 2, "&&"),
        ("a ?? b", 3, "null"),
        ("a ** b", 3, "Math.pow"),
        ("a ||= b", 3, "a = a || b"),
        ("try {} catch {}", 8, "catch (error)"),
        ("async function f() {}", 1, "synchronous"),
        ("function* f() {}", 1, "array"),
        ("1_000", 1, "decimal"),
        ("0b11", 1, "decimal"),
        ("'\\u{1F600}'", 2, "surrogate"),
        ("/a/s", 4, "flag"),
        ("/(?<=a)b/", 2, "numbered"),
        ("export var a;", 1, "includes"),
        ("var char = 1;", 5, "charValue"),
        ("var class = 1;", 5, "classValue"),
        ("function f(final) {}", 12, "finalValue"),
        ("x = { default: 1 };", 7, "\"default\""),
        ("if (a) return 1;", 8, "last expression"),
        ("#include \"a.jsx\"", 1, "$.evalFile"),
        ("//@include \"a.jsx\"", 1, "$.evalFile"),
    ] {
        let problem = refusal(&format!("var first;\r\n{script}"));
        assert_eq!((problem.line, problem.column), (2, column), "{script}: {problem}");
        assert!(problem.fix.as_deref().unwrap_or_default().contains(fix), "{script}: {problem:?}");
    }
}

#[test]
fn invalid_syntax_is_refused_where_it_is() {
    for (script, line, column) in [
        ("var a = 1;\nvar é = ;", 2, 9),
        ("a;\rb c", 2, 3),
        ("a;\n}\nb;", 2, 1),
        ("a;\nvar s = 'open\n;", 2, 9),
        ("a;\nx = <b;", 2, 5),
    ] {
        let problem = refusal(script);
        assert_eq!((problem.line, problem.column), (line, column), "{script}: {problem}");
    }
    for script in ["try {}", "function f() {", "f(1, ", "/* open", "1 = 2", "break", "import a from 'b'", "a +"] {
        refusal(script);
    }
}

#[test]
fn parser_faults_are_repaired_inline_and_reported_in_a_file() {
    for (script, repaired) in [
        ("a ? 1 : b ? 2 : c ? 3 : 4", "a ? 1 : (b ? 2 : (c ? 3 : 4))"),
        ("a ? b ? 1 : 2 : 3", "a ? (b ? 1 : 2) : 3"),
        ("a ? 1 : x = b ? 2 : 3", "a ? 1 : (x = b ? 2 : 3)"),
        ("a || b && c || d // note", "a || (b && c) || d // note"),
        ("f = a || b && function () {} // note\ng()", "f = a || (b && function () {}) // note\ng()"),
        ("switch (a) {}", "switch (a) {default: break;}"),
        ("switch (a) { case 1: x = a || b && c /* d */ }", "switch (a) { case 1: x = a || (b && c); /* d */ }"),
        ("a = 1 // one\n++b", "a = 1; // one\n++b"),
        ("x = /=[/]/", "x = /\\=[\\/]/"),
    ] {
        assert_eq!(
            check(script, Source::Inline).map(|checked| (checked.text, checked.warnings.len())),
            Ok((repaired.into(), 0))
        );
        let file = check(script, Source::File).unwrap();
        assert_eq!(file.text, script);
        assert!(file.warnings[0].starts_with("Line 1"), "{script}: {:?}", file.warnings);
    }
}

#[test]
fn a_repeated_trap_gets_one_warning() {
    let warnings = check(&format!("\n{}", "a || b && c;\n".repeat(500)), Source::File).unwrap().warnings;
    assert_eq!(warnings, ["Line 2 (and 499 more): ExtendScript reads a || b && c as (a || b) && c. Add parentheses."]);
}

#[test]
fn directives_are_blanked_and_includes_reported() {
    assert_eq!(inline("\u{feff}#target illustrator\r\n  #targetengine main\n// @ts-check\na; //@x"), "\r\n  \n\na; ");
    assert!(check("#target photoshop\n1", Source::File).unwrap().warnings[0].contains("another application"));
    let file = check("#target illustrator\n#include \"a.jsx\"\nf()", Source::File).unwrap();
    assert_eq!((file.text.as_str(), file.has_include), ("\n#include \"a.jsx\"\nf()", true));
}

#[test]
fn xml_and_triple_quotes_are_sent_unchecked_with_a_warning() {
    for script in ["var x = <a b='1'/>;", "x.@b", "var s = \"\"\"a\nb\"\"\";"] {
        let checked = check(script, Source::File).unwrap_or_else(|problem| panic!("{script}: {problem}"));
        assert_eq!(checked.text, script);
        assert!(checked.warnings[0].contains("unchecked"));
        assert!(check_function_body(script).is_err());
    }
}

#[test]
fn line_separators_and_nul_survive_in_strings() {
    let text = inline("'a\u{2028}b\u{2029}c\0d\\\u{2028}e'");
    assert_eq!(text, "'a\\u2028b\\u2029c\\u0000de'");
    assert_eq!(evaluate(&text), "a\u{2028}b\u{2029}c\0de");
}

#[test]
fn a_function_body_may_return_but_not_escape() {
    let body = check_function_body("return 0 ? 1 : 0 ? 2 : 3 // done").unwrap().text;
    assert_eq!(evaluate(&format!("(function () {{{body}}})()")), "3");
    for body in ["} function other() {", "}); run(); (function () {", "} run(); {", "return 1; /*", "}"] {
        assert!(check_function_body(body).is_err(), "{body}");
    }
}

#[test]
fn the_check_runs_nothing() {
    assert!(check("for (;;) {}", Source::Inline).is_ok());
    assert!(check("} for (;;) {} {", Source::Inline).is_err());
}

#[test]
fn deep_and_huge_scripts_are_refused_on_a_small_stack() {
    let on_small_stack = std::thread::Builder::new().stack_size(768 * 1024).spawn(|| {
        for opener in ["(", "[", "{", "!", "a?b:", "a=", "if(a)"] {
            let problem = check(&format!("{}1", opener.repeat(100_000)), Source::Inline).map(drop).unwrap_err();
            assert!(problem.message.contains("nested too deeply"), "{opener}: {problem}");
        }
        refusal(&"function f(){".repeat(100_000));
        refusal(&"x={a:".repeat(100_000));
        assert!(refusal(&" ".repeat(MAX_SCRIPT_BYTES + 1)).message.contains("limit"));
        inline(&format!("{}1", "a+".repeat(20_000)));
        inline(&format!("{}1{}", "(".repeat(100), ")".repeat(100)));
        inline(&format!("{};", "if (a) b(); else ".repeat(300)));
    });
    on_small_stack.unwrap().join().unwrap();
}

fn random_expression(random: &mut fastrand::Rng, depth: u32) -> String {
    if depth == 0 {
        return ["0", "1", "2", "''", "'?:'", "n++"][random.usize(..6)].into();
    }
    let gap = [" ", "\n", " /* ) */ ", " // ||\n"][random.usize(..4)];
    let [a, b, c] = [(); 3].map(|()| {
        let depth = random.u32(..depth);
        random_expression(random, depth)
    });
    match random.u8(..6) {
        0 | 1 => format!("{a} ?{gap}{b}{gap}: {c}"),
        2 => format!("{a} ||{gap}{b}"),
        3 => format!("{a}{gap}&& {b}"),
        4 => format!("{a} || {b} && {c}"),
        _ => format!("({a}{gap})"),
    }
}

#[test]
fn repair_keeps_lines_and_meaning_and_leaves_no_trap() {
    let mut random = fastrand::Rng::with_seed(3);
    let without_parentheses = |text: &str| text.replace(['(', ')'], "");
    for _ in 0..200 {
        let script = format!("var n = 0, r = {} // end\nString([r, n])", random_expression(&mut random, 4));
        let repaired = inline(&script);
        assert_eq!(without_parentheses(&repaired), without_parentheses(&script));
        assert_eq!(evaluate(&repaired), evaluate(&script), "{script}");
        assert_eq!(check(&repaired, Source::File).unwrap().warnings, [""; 0], "{repaired}");
    }
}

#[test]
fn mutated_scripts_never_panic_and_what_passes_passes_again() {
    let mut random = fastrand::Rng::with_seed(5);
    let pieces: Vec<&str> =
        "( ) { } [ ] ? : || && / /* // ' \" \\ \n \r \0 \u{2028} é 😀 #target @ < each ++ ;".split(' ').collect();
    for _ in 0..1500 {
        let mut script = ACCEPTED[random.usize(..ACCEPTED.len())].to_string();
        for _ in 0..random.usize(1..4) {
            let start = script.floor_char_boundary(random.usize(..=script.len()));
            let end = script.floor_char_boundary(start + random.usize(..3));
            script.replace_range(start..end, pieces[random.usize(..pieces.len())]);
        }
        match check(&script, Source::Inline) {
            Ok(checked) => assert!(check(&checked.text, Source::File).is_ok(), "{script:?}"),
            Err(problem) => assert!(problem.line <= script.matches(['\n', '\r']).count() + 1, "{script:?}"),
        }
    }
}
