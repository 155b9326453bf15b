use serde::Deserialize;
use serde_json::{Map, Value, json};

/// How two digests differ, as `diffDigests` in `jsx/runtime/digest_diff.jsx` reports it.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Changes {
    /// Items, layers, artboards and swatches: added, removed, changed and unchanged.
    pub counts: Map<String, Value>,
    pub by_property: Map<String, Value>,
    /// The first row of each property.
    pub examples: Vec<Value>,
    /// How many rows there are, listed or not.
    pub total: usize,
    /// One row for each item and property, the rarest property first.
    #[serde(rename = "changes")]
    pub rows: Vec<Value>,
}

impl Changes {
    pub fn is_empty(&self) -> bool {
        self.by_property.is_empty()
    }

    /// For a reply that cannot be asked for again, and so holds every row that the host listed.
    pub fn report(&self) -> Value {
        let mut report = json!({"counts": self.counts, "byProperty": self.by_property, "changes": self.rows});
        if self.total > self.rows.len() {
            report["changesNotListed"] = (self.total - self.rows.len()).into();
        }
        report
    }
}
