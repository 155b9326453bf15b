//! The definitions of this module as ExtendScript data, for `jsx/ops/schemas.jsx`.

use std::collections::BTreeMap;

use serde_json::{Map, Value, json};

use super::{Shape, field, guard, selector, validate};
use crate::script::literal;

/// One line for each definition, so that two new operations rarely clash in a merge.
pub fn extendscript_schemas() -> String {
    let mut named = BTreeMap::new();
    let mut shape = |shape: &Shape| json!({"schema": compact(&shape.schema, &mut named), "rules": shape.rules});
    let operations = table(super::all().map(|entry| {
        let mut definition = shape(entry.shape());
        definition["effect"] = json!(entry.effect);
        definition["targets"] = json!(entry.targets);
        (entry.name, definition)
    }));
    let selectors = table(selector::TYPES.iter().map(|(name, own)| (*name, shape(own))));
    let fields = table(field::EVALUATORS.iter().map(|(name, own)| (*name, shape(own))));
    let limits = json!({"operations": validate::MAX_OPERATIONS, "items": validate::MAX_ITEMS, "selectorDepth": selector::MAX_DEPTH});
    let shared = [
        ("step", shape(&validate::STEP)),
        ("selector", shape(&selector::COMMON)),
        ("guards", guard::as_json()),
        ("limits", limits),
    ];
    let tables = [
        ("OPERATION_SHAPES", operations),
        ("SELECTOR_SHAPES", selectors),
        ("FIELD_SHAPES", fields),
        ("SHARED_SHAPES", table(shared.into_iter())),
        ("NAMED_SCHEMAS", table(named.iter().map(|(name, schema)| (name.as_str(), schema.clone())))),
    ];
    let header = "// Generated from src/ops. To refresh it: UPDATE_GENERATED=1 cargo test --test product generated\n";
    tables.iter().fold(header.to_owned(), |text, (name, table)| {
        format!("{text}\n/** @type {{Object<string, any>}} */\nvar {name} = {table};\n")
    })
}

fn table<'a>(entries: impl Iterator<Item = (&'a str, Value)>) -> String {
    let lines: Vec<_> = entries.map(|(name, value)| format!("    {}: {}", literal(name), literal(&value))).collect();
    format!("{{\n{}\n}}", lines.join(",\n"))
}

/// Drops the prose, and moves each large named type, such as a paint, to `named`.
fn compact(schema: &Value, named: &mut BTreeMap<String, Value>) -> Value {
    let Value::Object(keywords) = schema else { return schema.clone() };
    let mut kept = Map::new();
    for (keyword, value) in keywords {
        let value = match (keyword.as_str(), value) {
            ("description" | "default" | "x-brief" | "x-hidden" | "x-name", _) => continue,
            ("properties", Value::Object(all)) => all.iter().map(|(key, one)| (key, compact(one, named))).collect(),
            ("anyOf", Value::Array(forms)) => forms.iter().map(|form| compact(form, named)).collect(),
            ("items" | "additionalProperties", inner) => compact(inner, named),
            _ => value.clone(),
        };
        kept.insert(keyword.clone(), value);
    }
    let is_large = kept.contains_key("anyOf") || kept.contains_key("properties");
    let kept = Value::Object(kept);
    match schema["x-name"].as_str().filter(|_| is_large) {
        Some(name) if *named.entry(name.to_owned()).or_insert_with(|| kept.clone()) == kept => json!({"named": name}),
        _ => kept,
    }
}
