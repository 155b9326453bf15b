use crate::support::*;

const LONG: &str = "A sentence that is a good deal longer than its frame is wide";

fn runs(server: &mut Server, id: &str) -> Vec<(String, Value)> {
    let style = server.op("style_snapshot", &[id], json!({}));
    let runs = style["items"][0]["runs"].as_array().unwrap().iter();
    runs.map(|run| (run["text"].as_str().unwrap().to_owned(), json!([run["fontName"], run["fontSize"]]))).collect()
}

/// The box of the dark pixels, as left, top, right and bottom.
fn ink(server: &mut Server) -> [u32; 4] {
    let picture = server.picture();
    let dark = picture.enumerate_pixels().filter(|(.., pixel)| pixel[0] < 128);
    dark.fold([u32::MAX, u32::MAX, 0, 0], |[l, t, r, b], (x, y, _)| [l.min(x), t.min(y), r.max(x + 1), b.max(y + 1)])
}

#[test]
fn text_sits_on_its_baseline_and_by_its_alignment() {
    let mut server = Server::with_document();
    let mut drawn = |mut params: Value| {
        for (key, value) in [
            ("id", json!("t")),
            ("contents", json!("HH")),
            ("fontSize", json!(40)),
            ("x", json!(300)),
            ("y", json!(200)),
        ] {
            params[key] = value;
        }
        let bounds = server.op("text_create", &[], params)["bounds"].clone();
        let found = ink(&mut server);
        server.op("element_delete", &["t"], json!({}));
        (bounds, found)
    };
    let (bounds, _) = drawn(json!({}));
    assert_eq!(json!([bounds["x"], bounds["y"]]), json!([300, 200]));
    let (_, [left, _, right, bottom]) = drawn(json!({"anchor": "baseline", "align": "center"}));
    assert!(bottom == 200 && (left + right).abs_diff(600) <= 1, "{left} {right} {bottom}");
    let (_, [_, _, right, bottom]) = drawn(json!({"anchor": "baseline", "align": "right", "width": 200}));
    assert!(bottom.abs_diff(200) <= 1 && (494..500).contains(&right), "{right} {bottom}");
}

#[test]
fn text_with_only_a_width_is_as_high_as_it_needs() {
    let mut server = Server::with_document();
    let data = server.op("text_create", &[], json!({"contents": LONG, "x": 10, "y": 10, "width": 100, "leading": 20}));
    let (height, bottom) = (data["bounds"]["height"].as_f64().unwrap(), f64::from(ink(&mut server)[3]));
    assert_eq!(data["overset"], false);
    assert!(height > 60.0 && (0.0..12.0).contains(&(10.0 + height - bottom)), "{height} {bottom}");
}

#[test]
fn overset_text_is_reported_by_whatever_causes_it_and_can_be_made_to_fit() {
    let mut server = Server::with_document();
    let frame = json!({"contents": "Short", "id": "t", "width": 100, "height": 32});
    for cause in [
        step("text_set_content", &["t"], json!({"contents": LONG})),
        step("text_set_style", &["t"], json!({"fontSize": 60})),
        step("text_replace", &[], json!({"find": "Short", "replace": LONG})),
        step("element_modify", &["t"], json!({"height": 3})),
    ] {
        server.op("text_create", &[], frame.clone());
        assert!(server.batch(json!([cause])).expect_ok().warnings().contains("Overset"), "{cause}");
        server.batch(json!([step("text_outline", &["t"], json!({}))])).expect_error("R004");
        assert_eq!(server.op("text_fit", &["t"], json!({"mode": "wrap"}))["overset"], json!([]));
        server.op("element_delete", &["t"], json!({}));
    }
    server.op("text_create", &[], json!({"contents": LONG, "id": "t", "width": 100, "height": 32}));
    server.batch(json!([step("text_fit", &["t"], json!({"minFontSize": 11}))])).expect_error("R019");
    server.op("text_fit", &["t"], json!({}));
    assert!((6.0..10.0).contains(&server.item("t")["fontSize"].as_f64().unwrap()));
    assert_eq!(server.ok("preflight_check", json!({}))["issues"], json!([]));
}

#[test]
fn a_line_of_text_is_shrunk_or_broken_to_a_width() {
    let mut server = Server::with_document();
    for (id, mode, size) in [("small", "shrink", 6.0..9.0), ("broken", "wrap", 12.0..12.1)] {
        server.op("text_create", &[], json!({"contents": LONG, "id": id}));
        server.op("text_fit", &[id], json!({"mode": mode, "width": 220}));
        let item = server.item(id);
        assert!((150.0..=220.0).contains(&item["bounds"]["width"].as_f64().unwrap()), "{item}");
        assert!(size.contains(&item["fontSize"].as_f64().unwrap()), "{item}");
        assert_eq!(item["contents"].as_str().unwrap().replace('\u{3}', " "), LONG);
    }
    assert_eq!(server.items().len(), 2);
}

#[test]
fn runs_keep_their_styles_through_find_and_replace() {
    let mut server = Server::with_document();
    let pieces =
        json!([{"text": "😀 cat, "}, {"text": "Cat", "fontStyle": "Bold"}, {"text": " catalog", "fontSize": 9}]);
    server.op("text_create", &[], json!({"id": "t", "runs": pieces, "fontFamily": "DejaVu Serif"}));
    let find = json!({"find": "cat", "replace": "\"dog\"", "matchCase": false, "wholeWord": true});
    assert_eq!(server.op("text_replace", &[], find)["matches"], 2);
    server.op("text_set_style", &["t"], json!({"runs": [{"text": "log", "fontName": "DejaVuSans"}]}));
    let expected = [
        ("😀 \"dog\", ", json!(["DejaVuSerif", 12])),
        ("\"dog\"", json!(["DejaVuSerif-Bold", 12])),
        (" cata", json!(["DejaVuSerif", 9])),
        ("log", json!(["DejaVuSans", 9])),
    ];
    assert_eq!(runs(&mut server, "t"), expected.map(|(text, style)| (text.to_owned(), style)));
}

#[test]
fn fonts_are_searched_and_never_guessed() {
    let mut server = Server::with_fixture();
    let found = server.op("font_search", &[], json!({"query": "dejavu serif bold"}));
    assert!(found["fonts"].as_array().unwrap().iter().any(|font| font["name"] == "DejaVuSerif-Bold"));
    let refused =
        server.batch(json!([step("text_set_style", &["title"], json!({"fontName": "DejaVuSerrif", "fontSize": 9}))]));
    assert!(refused.expect_error("V023").error()["nextStep"].as_str().unwrap().contains("DejaVuSerif"));
    assert_eq!(server.item("title")["fontSize"], 24.0);
    let missing = server.batch(json!([step("text_set_content", &["title"], json!({"contents": "漢字"}))])).expect_ok();
    assert!(missing.warnings().contains('漢'), "{}", missing.warnings());
}

#[test]
fn outlined_text_looks_the_same_and_keeps_its_id() {
    let mut server = Server::with_fixture();
    let before = server.picture();
    server.op("text_outline", &["title"], json!({}));
    assert_eq!(server.item("title")["type"], "GroupItem");
    let after = server.picture();
    assert!(before.as_raw().iter().zip(after.as_raw()).all(|(a, b)| a.abs_diff(*b) < 70));
}

#[test]
fn a_change_of_family_style_or_fit_respects_each_run() {
    let mut server = Server::with_document();
    let pieces = json!([{"text": "Big ", "fontSize": 20, "fontStyle": "Bold"}, {"text": "small print"}]);
    server.op("text_create", &[], json!({"id": "t", "runs": pieces}));
    server.op("text_set_style", &["t"], json!({"fontFamily": "DejaVu Serif"}));
    server.op("text_fit", &["t"], json!({"width": 68, "minFontSize": 8}));
    let [big, small] = <[_; 2]>::try_from(runs(&mut server, "t")).unwrap().map(|(_, style)| style);
    assert!(big[0] == "DejaVuSerif-Bold" && big[1].as_f64().unwrap() < 13.0, "{big}");
    assert_eq!(small, json!(["DejaVuSerif", 8]));

    server.op("text_set_style", &["t"], json!({"runs": [{"text": "Big ", "fontName": "DejaVuSans"}]}));
    server.op("text_set_style", &["t"], json!({"fontStyle": "Bold"}));
    let fonts: Vec<_> = runs(&mut server, "t").into_iter().map(|(_, style)| style[0].clone()).collect();
    assert_eq!(fonts, ["DejaVuSans-Bold", "DejaVuSerif-Bold"]);
}

#[test]
fn a_label_is_centred_in_its_box() {
    let mut server = Server::with_document();
    let label = json!({"contents": "Hgd", "x": 100, "y": 100, "width": 200, "height": 100, "fontSize": 20, "align": "center", "verticalAlign": "middle"});
    server.op("text_create", &[], label);
    let [left, top, right, bottom] = ink(&mut server);
    assert!((left + right).abs_diff(400) <= 2 && (top + bottom).abs_diff(300) <= 3, "{left} {top} {right} {bottom}");
}
