//! The names that Illustrator's object model has, whether or not this host implements them.

use std::collections::BTreeMap;
use std::sync::LazyLock;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Member {
    Property,
    ReadOnly,
    Method,
}

type Members = BTreeMap<&'static str, Member>;

static CLASSES: LazyLock<BTreeMap<&str, Members>> = LazyLock::new(|| {
    let lines: Vec<_> = entries(include_str!("classes.txt")).collect();
    let own = |class: &'static str| {
        lines.iter().filter(move |(head, _)| head.split('<').next() == Some(class)).flat_map(|(_, members)| members)
    };
    let members = |head: &'static str| head.rsplit('<').flat_map(own).map(|entry| parse_member(entry)).collect();
    lines.iter().map(|&(head, _)| (head.split('<').next().unwrap_or(head), members(head))).collect()
});

static ENUMERATIONS: LazyLock<BTreeMap<&str, Vec<&str>>> =
    LazyLock::new(|| entries(include_str!("enumerations.txt")).collect());

pub fn class_names() -> Vec<&'static str> {
    CLASSES.keys().copied().collect()
}

pub fn enumeration_names() -> Vec<&'static str> {
    ENUMERATIONS.keys().copied().collect()
}

/// A class's method names, or else its property names.
pub fn names(class: &str, methods: bool) -> Vec<&'static str> {
    let members = CLASSES.get(class).into_iter().flatten();
    let wanted = members.filter(|(_, member)| (**member == Member::Method) == methods).map(|(name, _)| *name);
    wanted.chain((!methods).then_some("typename")).collect()
}

pub fn member(class: &str, name: &str) -> Option<Member> {
    CLASSES.get(class)?.get(name).copied()
}

pub fn enumeration(name: &str) -> Option<&'static str> {
    ENUMERATIONS.get_key_value(name).map(|(name, _)| *name)
}

pub fn constant(enumeration: &str, name: &str) -> Option<&'static str> {
    ENUMERATIONS.get(enumeration)?.iter().copied().find(|constant| *constant == name)
}

fn entries(text: &'static str) -> impl Iterator<Item = (&'static str, Vec<&'static str>)> {
    text.lines().filter(|line| !line.starts_with('#')).filter_map(|line| {
        let mut words = line.split(' ');
        Some((words.next()?, words.collect()))
    })
}

fn parse_member(entry: &'static str) -> (&'static str, Member) {
    match (entry.strip_suffix("()"), entry.strip_suffix('!')) {
        (Some(name), _) => (name, Member::Method),
        (_, Some(name)) => (name, Member::ReadOnly),
        _ => (entry, Member::Property),
    }
}
