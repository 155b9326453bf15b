//! Cuts any JSON value down to a byte budget, and says where to read on.

use serde::Serialize;
use serde_json::{Map, Value};

/// The bytes of `data` that fit a default reply beside its envelope. Some clients move results over 8 KB to a file.
pub const PAGE_BYTES: usize = 6_000;
/// The same when the caller chose the page size. A reply holds it twice and must stay under 1 MB.
pub const LARGE_PAGE_BYTES: usize = 120_000;
/// The bytes for all the text of a default reply that also has a map of labels.
pub const TEXT_BYTES: usize = 7_700;
/// The map's share of them, however large the rest of the result is.
pub const LEAST_MAP_BYTES: usize = 2_400;

/// A member smaller than this says too little to be worth cutting down.
const SMALLEST_SHARE: usize = 120;

/// A list, text or object that was cut short.
#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct Cut {
    /// Where it is, as a JSON pointer.
    pub path: String,
    /// The first element, character or member that was left out.
    pub offset: usize,
    pub total: usize,
}

/// The length of a value as compact JSON.
pub fn json_size(value: &(impl Serialize + ?Sized)) -> usize {
    serde_json::to_vec(value).map_or(0, |bytes| bytes.len())
}

/// How many of the leading `items` fit in `budget` bytes. At least one, so that paging always advances.
pub fn fitting_count<T: Serialize>(items: &[T], budget: usize) -> usize {
    leading_within(items.iter().map(|item| json_size(item) + 1), budget).max(1).min(items.len())
}

/// `value` from `offset` on, in about `budget` bytes. `path` names `value` in the `cuts`.
pub fn page(value: &Value, path: &str, offset: usize, budget: usize, cuts: &mut Vec<Cut>) -> Value {
    let (shown, count, total) = match value {
        Value::String(text) => {
            let rest = text.chars().skip(offset);
            let count = leading_within(rest.clone().map(|c| json_size(&c) - 2), budget);
            (Value::String(rest.take(count).collect()), count, text.chars().count())
        }
        Value::Array(items) => {
            let rest = items.get(offset..).unwrap_or_default();
            let shown = match &rest[..fitting_count(rest, budget)] {
                [only] => vec![page(only, &format!("{path}/{offset}"), 0, budget, cuts)],
                several => several.to_vec(),
            };
            let count = shown.len();
            (Value::Array(shown), count, items.len())
        }
        Value::Object(members) => {
            let shown = page_members(members, path, offset, budget, cuts);
            let count = shown.len();
            (Value::Object(shown), count, members.len())
        }
        scalar => return scalar.clone(),
    };
    if offset + count < total {
        cuts.push(Cut { path: path.to_owned(), offset: offset + count, total });
    }
    shown
}

/// Keeps small members whole and shares the rest of the budget among the large ones.
fn page_members(
    members: &Map<String, Value>,
    path: &str,
    offset: usize,
    budget: usize,
    cuts: &mut Vec<Cut>,
) -> Map<String, Value> {
    let mut sized: Vec<_> = members.iter().skip(offset).map(|(key, value)| (key, value, json_size(value))).collect();
    let key_size = |key: &String| json_size(key) + 2;
    let least = sized.iter().map(|(key, _, size)| key_size(key) + SMALLEST_SHARE.min(*size));
    sized.truncate(leading_within(least, budget).max(1));

    let mut room = budget.saturating_sub(sized.iter().map(|(key, ..)| key_size(key)).sum());
    let mut by_size: Vec<_> = sized.iter().enumerate().collect();
    by_size.sort_by_key(|(_, (.., size))| *size);
    let mut shown = vec![Value::Null; sized.len()];
    for (done, (index, (key, value, size))) in by_size.into_iter().enumerate() {
        let share = (room / (sized.len() - done)).max(SMALLEST_SHARE);
        shown[index] = if *size <= share {
            (*value).clone()
        } else {
            page(value, &format!("{path}/{}", key.replace('~', "~0").replace('/', "~1")), 0, share, cuts)
        };
        room = room.saturating_sub(json_size(&shown[index]));
    }
    sized.iter().map(|(key, ..)| (*key).clone()).zip(shown).collect()
}

fn leading_within(sizes: impl Iterator<Item = usize>, budget: usize) -> usize {
    let totals = sizes.scan(0, |total, size| {
        *total += size;
        Some(*total)
    });
    totals.take_while(|total| *total <= budget).count()
}
