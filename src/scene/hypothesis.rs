//! Checks with numbers what an assistant suspects from a picture.

use kurbo::Rect;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value, json};

use super::Item;
use super::relations::{Edge, Relation, TOLERANCE, hundredths};
use crate::contract::Length;

const MAX_OVERLAPS_LISTED: usize = 20;

#[derive(Debug, Clone, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Hypothesis {
    pub suspected_issue: Suspicion,
    /// Labels in the last annotated picture, ids or handles.
    #[schemars(length(min = 1, max = 200))]
    pub elements: Vec<String>,
    /// Your own note, returned with the verdict.
    pub detail: Option<String>,
    /// For spacing; needed with two elements.
    pub expected_gap: Option<Length>,
    /// For misalignment; any edge when omitted.
    pub edge: Option<Edge>,
    /// Default 1.
    #[schemars(range(min = 0))]
    pub align_tol: Option<Length>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Suspicion {
    Misalignment,
    Overlap,
    Spacing,
    OffArtboard,
    StyleMismatch,
}

#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct Verdict {
    /// `None` when the hypothesis does not say enough to decide.
    pub confirmed: Option<bool>,
    pub message: String,
    pub evidence: Value,
}

impl Hypothesis {
    /// Judges by visible bounds. `items` are what the elements name, in their order.
    pub fn verify(&self, items: &[&Item], artboard: Rect) -> Verdict {
        if items.len() < 2 && self.suspected_issue != Suspicion::OffArtboard {
            return undecided("Name at least two elements.");
        }
        let tolerance = self.align_tol.map_or(TOLERANCE, |length| length.0);
        match self.suspected_issue {
            Suspicion::Misalignment => misalignment(items, self.edge, tolerance),
            Suspicion::Overlap => overlap(items),
            Suspicion::Spacing => spacing(items, self.expected_gap.map(|length| length.0), tolerance),
            Suspicion::OffArtboard => off_artboard(items, artboard),
            Suspicion::StyleMismatch => style_mismatch(items),
        }
    }
}

fn undecided(message: &str) -> Verdict {
    Verdict { confirmed: None, message: message.to_owned(), evidence: json!({}) }
}

fn spread(values: impl Iterator<Item = f64>) -> f64 {
    let (least, most) = values.fold((f64::MAX, f64::MIN), |(least, most), value| (least.min(value), most.max(value)));
    hundredths(most - least)
}

fn misalignment(items: &[&Item], named: Option<Edge>, tolerance: f64) -> Verdict {
    let positions = |edge: Edge| items.iter().map(move |item| edge.of(item.visible_rect()));
    let edges = Edge::ALL.into_iter().filter(|edge| named.is_none_or(|named| named == *edge));
    let spreads: Vec<_> = edges.map(|edge| (edge, spread(positions(edge)))).collect();
    let (edge, least) =
        spreads.iter().copied().reduce(|a, b| if b.1 < a.1 { b } else { a }).unwrap_or((Edge::Top, 0.0));
    let confirmed = least > tolerance;
    let message = match (confirmed, named) {
        (true, None) => format!("No edge is shared; the nearest, {}, is {least} pt apart.", edge.name()),
        (true, Some(_)) => format!("The {} edges are {least} pt apart.", edge.name()),
        (false, _) => format!("Aligned on {}, within {least} pt.", edge.name()),
    };
    let spreads: Map<_, _> = spreads.into_iter().map(|(edge, apart)| (edge.name().to_owned(), json!(apart))).collect();
    let positions: Vec<_> = positions(edge).map(hundredths).collect();
    let evidence = json!({"edge": edge, "positions": positions, "spread": spreads, "tolerance": tolerance});
    Verdict { confirmed: Some(confirmed), message, evidence }
}

fn overlap(items: &[&Item]) -> Verdict {
    let pairs =
        items.iter().enumerate().flat_map(|(index, one)| items[index + 1..].iter().map(move |other| (one, other)));
    let (meeting, apart): (Vec<_>, Vec<_>) = pairs
        .map(|(one, other)| {
            ([one.reference(), other.reference()], Relation::between(one.visible_rect(), other.visible_rect()))
        })
        .partition(|(_, relation)| relation.overlap);
    let Some(([one, other], first)) = meeting.first() else {
        let distance = |relation: &Relation| relation.gap_x.max(0.0).hypot(relation.gap_y.max(0.0));
        let least = hundredths(apart.iter().map(|(_, relation)| distance(relation)).fold(f64::MAX, f64::min));
        let message = format!("No boxes meet; the nearest are {least} pt apart.");
        return Verdict { confirmed: Some(false), message, evidence: json!({"least_gap": least}) };
    };
    let message = format!("The boxes of {one} and {other} share {} x {} pt.", first.gap_x.abs(), first.gap_y.abs());
    let listed = meeting.iter().take(MAX_OVERLAPS_LISTED);
    let listed: Vec<_> = listed
        .map(|(pair, shared)| json!({"items": pair, "width": shared.gap_x.abs(), "height": shared.gap_y.abs()}))
        .collect();
    Verdict { confirmed: Some(true), message, evidence: json!({"count": meeting.len(), "overlaps": listed}) }
}

/// Measures along the row or the column that the items form.
fn spacing(items: &[&Item], expected: Option<f64>, tolerance: f64) -> Verdict {
    let mut boxes: Vec<_> = items.iter().map(|item| item.visible_rect()).collect();
    let shared = |start: Edge, end: Edge| {
        let latest_start = boxes.iter().map(|rect| start.of(*rect)).fold(f64::MIN, f64::max);
        boxes.iter().map(|rect| end.of(*rect)).fold(f64::MAX, f64::min) - latest_start
    };
    let is_row = shared(Edge::Left, Edge::Right) <= shared(Edge::Top, Edge::Bottom);
    let (axis, start, end) = if is_row { ("x", Edge::Left, Edge::Right) } else { ("y", Edge::Top, Edge::Bottom) };
    boxes.sort_by(|a, b| start.of(*a).total_cmp(&start.of(*b)));
    let gaps: Vec<_> = boxes.windows(2).map(|pair| hundredths(start.of(pair[1]) - end.of(pair[0]))).collect();
    let Some(wanted) = expected.or((gaps.len() > 1).then(|| gaps[0])) else {
        let verdict = undecided("Two elements have one gap: give expected_gap to judge it.");
        return Verdict { evidence: json!({"axis": axis, "gaps": gaps}), ..verdict };
    };
    let worst = hundredths(gaps.iter().map(|gap| (gap - wanted).abs()).fold(0.0, f64::max));
    let message = format!("The gaps along {axis} differ from {} pt by up to {worst} pt.", hundredths(wanted));
    let evidence = json!({"axis": axis, "gaps": gaps, "expected_gap": hundredths(wanted), "tolerance": tolerance});
    Verdict { confirmed: Some(worst > tolerance), message, evidence }
}

fn off_artboard(items: &[&Item], artboard: Rect) -> Verdict {
    let is_off = |rect: Rect| !artboard.contains_rect(Rect::from_points(rect.center(), rect.center()));
    let overhang = |rect: Rect| {
        let beyond = [artboard.x0 - rect.x0, artboard.y0 - rect.y0, rect.x1 - artboard.x1, rect.y1 - artboard.y1];
        hundredths(beyond.into_iter().fold(0.0, f64::max))
    };
    let boxes = || items.iter().map(|item| item.visible_rect());
    let (off, furthest) = (boxes().filter(|rect| is_off(*rect)).count(), boxes().map(overhang).fold(0.0, f64::max));
    let message = match off {
        0 if furthest == 0.0 => "Every element is wholly on the artboard.".to_owned(),
        0 => format!("Every centre is on the artboard, but art reaches {furthest} pt beyond its edge."),
        _ => {
            format!("{off} of {} centres are off the artboard; art reaches {furthest} pt beyond its edge.", items.len())
        }
    };
    let centres: Vec<_> = boxes().map(|rect| [rect.center().x, rect.center().y].map(hundredths)).collect();
    let overhangs: Vec<_> = boxes().map(overhang).collect();
    let evidence =
        json!({"artboard": [artboard.width(), artboard.height()], "centers": centres, "overhang": overhangs});
    Verdict { confirmed: Some(off > 0), message, evidence }
}

/// Compares each property among the items that have it.
fn style_mismatch(items: &[&Item]) -> Verdict {
    let properties: [(&str, Vec<Value>); 3] = [
        ("fill", items.iter().map(|item| json!(item.fill)).collect()),
        ("font", items.iter().map(|item| json!(item.font)).collect()),
        ("fontSize", items.iter().map(|item| json!(item.font_size)).collect()),
    ];
    let (mut evidence, mut differing) = (Map::new(), Vec::new());
    for (name, values) in properties {
        let present: Vec<_> = values.iter().filter(|value| !value.is_null()).collect();
        if present.windows(2).any(|pair| pair[0] != pair[1]) {
            differing.push(name);
        }
        if present.len() > 1 {
            evidence.insert(name.to_owned(), json!(values));
        }
    }
    if evidence.is_empty() {
        return undecided("These elements have no fill or font to compare. For a group, name the items inside it.");
    }
    let message = match differing[..] {
        [] => format!("They agree in {}.", evidence.keys().map(String::as_str).collect::<Vec<_>>().join(", ")),
        _ => format!("They differ in {}.", differing.join(", ")),
    };
    Verdict { confirmed: Some(!differing.is_empty()), message, evidence: evidence.into() }
}
