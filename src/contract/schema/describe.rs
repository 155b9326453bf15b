use serde_json::Value;

/// The first paragraph of a schema's description, on one line.
pub fn summary(schema: &Value) -> String {
    let description = schema["description"].as_str().unwrap_or_default();
    description.split("\n\n").next().unwrap_or_default().replace('\n', " ")
}

/// A type in a few words, such as `length`, `[number]` or `left|right`.
pub fn type_name(schema: &Value) -> String {
    let word = |value: &Value| value.as_str().map_or_else(|| value.to_string(), str::to_owned);
    let union = |values: &Value, name: &dyn Fn(&Value) -> String| {
        values.as_array().map(|values| values.iter().map(name).collect::<Vec<_>>().join("|"))
    };
    if let Some(name) = schema["x-name"].as_str() {
        name.to_owned()
    } else if let Some(choices) = union(&schema["enum"], &word).or_else(|| union(&schema["anyOf"], &type_name)) {
        choices
    } else if schema["items"].is_object() {
        format!("[{}]", type_name(&schema["items"]))
    } else if schema["properties"].is_object() {
        signature(schema)
    } else if schema["$ref"].is_string() {
        "object".to_owned()
    } else {
        union(&schema["type"], &word).unwrap_or_else(|| schema["type"].as_str().unwrap_or("any").to_owned())
    }
}

/// An object's properties on one line, such as `{name: string, locked?: boolean}`.
pub fn signature(schema: &Value) -> String {
    let members = properties(schema).map(|(name, property, is_required)| {
        format!("{name}{}: {}", if is_required { "" } else { "?" }, type_name(property))
    });
    format!("{{{}}}", members.collect::<Vec<_>>().join(", "))
}

/// An object's properties as a Markdown table, those of nested objects included.
pub fn parameter_table(schema: &Value) -> String {
    let mut rows = String::new();
    add_rows(&mut rows, schema, "");
    if rows.is_empty() {
        "No parameters.\n".to_owned()
    } else {
        format!("| Parameter | Type | Meaning |\n|---|---|---|\n{rows}")
    }
}

fn add_rows(rows: &mut String, schema: &Value, prefix: &str) {
    let cell = |text: &str| text.split_whitespace().collect::<Vec<_>>().join(" ").replace('|', "\\|");
    for (name, property, is_required) in properties(schema) {
        let (inner, brackets) = property.get("items").map_or((property, ""), |items| (items, "[]"));
        let is_nested = inner["properties"].is_object() && inner.get("x-name").is_none();
        let kind = if is_nested { format!("object{brackets}") } else { type_name(property) };
        let need = if is_required { ", required" } else { "" };
        let meaning = cell(property["description"].as_str().unwrap_or_default());
        rows.push_str(&format!("| `{prefix}{name}` | {}{}{need} | {meaning} |\n", cell(&kind), range(property)));
        if is_nested {
            add_rows(rows, inner, &format!("{prefix}{name}{brackets}."));
        }
    }
}

fn range(schema: &Value) -> String {
    match (schema["minimum"].as_f64(), schema["maximum"].as_f64()) {
        (Some(lowest), Some(highest)) => format!(" ({lowest} to {highest})"),
        _ => String::new(),
    }
}

fn properties(schema: &Value) -> impl Iterator<Item = (&String, &Value, bool)> {
    let is_required = |name: &str| schema["required"].as_array().is_some_and(|names| names.iter().any(|n| n == name));
    schema["properties"]
        .as_object()
        .into_iter()
        .flatten()
        .map(move |(name, property)| (name, property, is_required(name)))
}

/// The start of the summary, for an index.
pub fn first_sentence(schema: &Value) -> String {
    summary(schema).split_inclusive(". ").next().unwrap_or_default().trim_end().to_owned()
}
