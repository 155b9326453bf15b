//! What changed between two readings of one document.

use std::collections::HashMap;

use kurbo::Rect;
use serde::Serialize;
use serde_json::{Map, Value, json};

use super::Item;
use super::relations::{Bins, TOLERANCE, hundredths};
use crate::contract::{Bounds, excerpt};

/// An item takes another's place only if their centres are within this many points.
const SAME_PLACE: f64 = 5.0;
/// Keeps a pile of items in one place from costing its square.
const MAX_CANDIDATES: usize = 64;

#[derive(Debug, Clone, Default, PartialEq, Serialize)]
pub struct Diff {
    pub added: Vec<Presence>,
    pub removed: Vec<Presence>,
    pub moved: Vec<Move>,
    pub resized: Vec<Resize>,
    pub restyled: Vec<Restyle>,
    pub replaced: Vec<Replacement>,
    pub unchanged: usize,
}

#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct Presence {
    pub item: String,
    #[serde(rename = "type")]
    pub kind: String,
    pub bounds: Bounds,
}

#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct Move {
    pub item: String,
    pub dx: f64,
    pub dy: f64,
}

#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct Resize {
    pub item: String,
    pub from: Bounds,
    pub to: Bounds,
}

#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct Restyle {
    pub item: String,
    /// `{from, to}` for each property that differs.
    pub changes: Map<String, Value>,
}

#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct Replacement {
    /// `replace`, or `merge` when several items became one.
    #[serde(rename = "type")]
    pub kind: &'static str,
    pub from: Vec<String>,
    pub to: String,
    pub confidence: f64,
    pub center_delta: f64,
}

impl Diff {
    /// Matches by handle, then by id, then by place and size. Handles go first because a copy carries its original's id.
    pub fn between(before: &[Item], after: &[Item]) -> Self {
        let mut diff = Self::default();
        let (mut gone, mut new): (Vec<&Item>, Vec<&Item>) = (before.iter().collect(), after.iter().collect());
        diff.match_by(&mut gone, &mut new, |item| Some(&item.handle));
        diff.match_by(&mut gone, &mut new, |item| item.id.as_ref());
        diff.match_by_place(&mut gone, &mut new);
        let presence =
            |item: &Item| Presence { item: item.reference().into(), kind: item.kind.clone(), bounds: item.bounds };
        diff.removed = gone.into_iter().map(presence).collect();
        diff.added = new.into_iter().map(presence).collect();
        diff
    }

    fn match_by(&mut self, gone: &mut Vec<&Item>, new: &mut Vec<&Item>, key: fn(&Item) -> Option<&String>) {
        let mut waiting: HashMap<_, _> =
            gone.iter().enumerate().filter_map(|(index, item)| Some((key(item)?, index))).collect();
        let mut is_matched = vec![false; gone.len()];
        new.retain(|now| {
            let Some(index) = key(now).and_then(|key| waiting.remove(key)) else { return true };
            is_matched[index] = true;
            self.compare(gone[index], now);
            false
        });
        drop_matched(gone, is_matched);
    }

    fn compare(&mut self, was: &Item, now: &Item) {
        let item = || now.reference().to_owned();
        let (from, to) = (was.bounds.rect(), now.bounds.rect());
        let differs = |a: f64, b: f64| hundredths(a - b).abs() > TOLERANCE;
        // A resize about a corner, an edge or the centre leaves that in place, and is not a move as well.
        let is_moved = differs(from.x0, to.x0) && differs(from.x1, to.x1) && differs(from.center().x, to.center().x)
            || differs(from.y0, to.y0) && differs(from.y1, to.y1) && differs(from.center().y, to.center().y);
        let is_resized = differs(from.width(), to.width()) || differs(from.height(), to.height());
        let changes = style_changes(was, now);
        self.unchanged += usize::from(!is_moved && !is_resized && changes.is_empty() && was.kind == now.kind);
        if was.kind != now.kind {
            self.replaced.push(Replacement::of(&[was], now, 1.0));
        }
        if is_moved {
            self.moved.push(Move { item: item(), dx: hundredths(to.x0 - from.x0), dy: hundredths(to.y0 - from.y0) });
        }
        if is_resized {
            self.resized.push(Resize { item: item(), from: was.bounds, to: now.bounds });
        }
        if !changes.is_empty() {
            self.restyled.push(Restyle { item: item(), changes });
        }
    }

    fn match_by_place(&mut self, gone: &mut Vec<&Item>, new: &mut Vec<&Item>) {
        let centres = Bins::new(SAME_PLACE, new.iter().map(|item| item.bounds.rect().center()).enumerate());
        let mut sources: Vec<Vec<(&Item, f64)>> = vec![Vec::new(); new.len()];
        gone.retain(|was| {
            let candidates = centres.near(was.bounds.rect().center()).take(MAX_CANDIDATES);
            let scored = candidates.map(|index| (index, likeness(was.bounds.rect(), new[index].bounds.rect())));
            let best = scored
                .filter(|(_, score)| *score > 0.5)
                .max_by(|a, b| a.1.total_cmp(&b.1).then_with(|| sources[b.0].len().cmp(&sources[a.0].len())));
            best.map(|(index, score)| sources[index].push((was, score))).is_none()
        });
        for (now, sources) in new.iter().zip(&sources).filter(|(_, sources)| !sources.is_empty()) {
            let (items, scores): (Vec<_>, Vec<_>) = sources.iter().copied().unzip();
            self.replaced.push(Replacement::of(&items, now, scores.into_iter().fold(0.0, f64::max)));
        }
        drop_matched(new, sources.iter().map(|sources| !sources.is_empty()).collect());
    }
}

impl Replacement {
    fn of(sources: &[&Item], now: &Item, confidence: f64) -> Self {
        let distances = sources.iter().map(|was| was.bounds.rect().center().distance(now.bounds.rect().center()));
        Self {
            kind: if sources.len() > 1 { "merge" } else { "replace" },
            from: sources.iter().map(|was| was.reference().to_owned()).collect(),
            to: now.reference().to_owned(),
            confidence: hundredths(confidence),
            center_delta: hundredths(distances.fold(0.0, f64::max)),
        }
    }
}

fn drop_matched(items: &mut Vec<&Item>, is_matched: Vec<bool>) {
    *items = items.iter().zip(is_matched).filter(|(_, is_matched)| !is_matched).map(|(item, _)| *item).collect();
}

/// From 0 to 1, by the distance between centres, the shared area and the ratio of areas.
fn likeness(one: Rect, other: Rect) -> f64 {
    // A level line has no area until it is given some thickness.
    let (one, other) = (one.inflate(0.01, 0.01), other.inflate(0.01, 0.01));
    let shared = one.intersect(other).area();
    let nearness = 1.0 - one.center().distance(other.center()) / SAME_PLACE;
    let size_ratio = one.area().min(other.area()) / one.area().max(other.area());
    0.4 * nearness + 0.4 * shared / (one.area() + other.area() - shared) + 0.2 * size_ratio
}

fn style_changes(was: &Item, now: &Item) -> Map<String, Value> {
    let mut changes = Map::new();
    let mut note = |name: &str, differs: bool, value: fn(&Item) -> Value| {
        if differs {
            changes.insert(name.to_owned(), json!({"from": value(was), "to": value(now)}));
        }
    };
    note("fill", was.fill != now.fill, |item| json!(item.fill));
    note("stroke", was.stroke != now.stroke, |item| json!(item.stroke));
    note("strokeWidth", was.stroke_width != now.stroke_width, |item| json!(item.stroke_width));
    note("opacity", was.opacity != now.opacity, |item| json!(item.opacity.unwrap_or(100.0)));
    note("blendMode", was.blend_mode != now.blend_mode, |item| json!(item.blend_mode.as_deref().unwrap_or("normal")));
    note("font", was.font != now.font, |item| json!(item.font));
    note("fontSize", was.font_size != now.font_size, |item| json!(item.font_size));
    note("contents", was.contents != now.contents, |item| json!(item.contents.as_deref().map(excerpt)));
    changes
}
