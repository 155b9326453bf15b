use crate::support::*;

const RED: &str = "#e53935";

/// The fixture's red also in a stroke, a run, a gradient and each kind of swatch.
fn red_everywhere() -> Server {
    let mut server = Server::with_fixture();
    server.operations(json!([
        step("style_set_stroke", &["dot1"], json!({"stroke": RED})),
        step("text_set_style", &["title"], json!({"runs": [{"text": "world", "fill": RED, "fontStyle": "Bold"}]})),
        step("style_set_gradient", &["b", "c"], json!({"name": "Fade", "stops": [{"color": RED}, {"color": "#fff"}]})),
        step("swatch_create", &[], json!({"name": "Plain", "kind": "process", "color": RED})),
        step("swatch_create", &[], json!({"name": "Brand", "color": RED})),
        step("swatch_create", &[], json!({"name": "Ink", "kind": "spot", "color": RED})),
        step("style_set_fill", &["dot2"], json!({"fill": {"swatch": "Brand", "tint": 40}})),
    ]));
    server
}

fn red_in_inventory(server: &mut Server) -> Value {
    let inventory = server.op("style_inventory", &[], json!({}));
    inventory["colors"]
        .as_array()
        .unwrap()
        .iter()
        .find(|row| row["color"] == rgb(229, 57, 53))
        .cloned()
        .unwrap_or_default()
}

#[test]
fn a_colour_is_counted_and_then_replaced_everywhere() {
    let mut server = red_everywhere();
    let row = red_in_inventory(&mut server);
    assert_eq!(json!([row["fills"], row["strokes"], row["textRuns"], row["gradientStops"]]), json!([1, 1, 1, 1]));
    let before = server.saved_model();
    let counted = server.op("color_replace", &[], json!({"from": RED, "to": "#0000ff", "countOnly": true}));
    assert_same_model(&server.saved_model(), &before, "a count");
    let done = server.op("color_replace", &[], json!({"from": RED, "to": "#0000ff"}));
    assert_eq!(done["matches"], json!({"fills": 1, "strokes": 1, "textRuns": 1, "gradientStops": 1, "swatches": 2}));
    assert_eq!((&counted["matches"], &done["unreachable"][0]["item"]), (&done["matches"], &json!("swatch:Ink")));
    assert_eq!(red_in_inventory(&mut server), Value::Null);
    assert!(server.picture().pixels().all(|pixel| pixel[0] <= pixel[2].saturating_add(2)), "nothing red is left");
    assert_eq!(server.item("title")["fill"], rgb(0, 0, 0));

    server.op("color_replace", &[], json!({"from": {"swatch": "Brand"}, "to": {"swatch": "Ink"}}));
    assert_eq!(server.item("dot2")["fill"], json!({"swatch": "Ink", "tint": 40}));
    server.op("color_replace", &[], json!({"from": {"swatch": "Ink"}, "to": "#ff0000"}));
    assert_eq!(server.item("dot2")["fill"], rgb(255, 153, 153));
}

#[test]
fn locked_and_untargeted_art_does_not_change_even_through_what_it_shares() {
    for (lock, ids) in
        [("named('box_c').locked = true; named('box_a').locked = true; app.redraw()", &[][..]), ("1", &["b", "title"])]
    {
        let mut server = red_everywhere();
        server.user_script(lock);
        let before = server.picture();
        let done = server.op("color_replace", ids, json!({"from": RED, "to": "#0000ff"}));
        let after = server.picture();
        assert!([(50, 50), (402, 240)].iter().all(|at| before[*at] == after[*at]));
        let missed: Vec<_> = done["unreachable"].as_array().unwrap().iter().map(|row| &row["item"]).collect();
        assert!(missed.contains(&&json!("swatch:Fade")) && missed.contains(&&json!("a")) == ids.is_empty(), "{done}");
        assert_eq!(done["matches"]["textRuns"], 1);
    }
}

#[test]
fn a_family_is_replaced_style_for_style() {
    let mut server = red_everywhere();
    assert_eq!(server.op("font_replace", &[], json!({"from": "DejaVu Sans", "to": "DejaVu Serif"}))["matches"], 2);
    let fonts = server.op("style_inventory", &[], json!({}))["fonts"].clone();
    assert_eq!(json!([fonts[0]["name"], fonts[1]["name"], fonts[2]]), json!(["DejaVuSerif", "DejaVuSerif-Bold", null]));
    assert_eq!(server.op("font_replace", &[], json!({"from": "DejaVuSerif-Bold", "to": "DejaVuSans"}))["matches"], 1);
    server
        .batch(json!([step("font_replace", &[], json!({"from": "DejaVu Sans", "to": "Nonesuch"}))]))
        .expect_error("V023");
}

#[test]
fn selectors_find_art_by_colour_and_font() {
    let mut server = red_everywhere();
    for (filter, expected) in [
        (json!({"color": RED}), "title c b a dot1"),
        (json!({"fill": RED}), "title a"),
        (json!({"stroke": RED}), "dot1"),
        (json!({"fill": {"swatch": "Brand"}}), "dot2"),
        (json!({"fill": false}), "rule"),
        (json!({"font": "DejaVuSans-Bold"}), "title"),
        (json!({"font": "DejaVu Serif"}), ""),
    ] {
        let mut selector = filter.clone();
        selector["type"] = "query".into();
        assert_eq!(server.found(selector), expected, "{filter}");
    }
}
