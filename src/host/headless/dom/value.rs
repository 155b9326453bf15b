//! Script values as plain Rust values, and how arguments are read from them.

use std::path::{Path, PathBuf};

use kurbo::{Point, Rect};

use super::{Fault, Record, Result, Target};

#[derive(Debug, Clone, PartialEq)]
pub enum Val {
    Undefined,
    Null,
    Bool(bool),
    Number(f64),
    Text(String),
    List(Vec<Val>),
    Object(Target),
    Record(Record),
    File(PathBuf),
    Folder(PathBuf),
    /// A script's own object or function, which no DOM member takes.
    Foreign,
}

/// A method's arguments. Those left out read as undefined.
#[derive(Debug, Clone, Copy)]
pub struct Args<'a>(pub &'a [Val]);

/// Pairs the values of a Rust type with the constants of an enumeration, which is named first.
pub struct Choices<T: 'static>(pub &'static str, pub &'static [(T, &'static str)]);

impl std::ops::Index<usize> for Args<'_> {
    type Output = Val;

    fn index(&self, index: usize) -> &Val {
        self.0.get(index).unwrap_or(&Val::Undefined)
    }
}

impl Val {
    pub const fn constant(enumeration: &'static str, name: &'static str) -> Val {
        Val::Object(Target::Constant(enumeration, name))
    }

    pub fn list<T: Into<Val>>(values: impl IntoIterator<Item = T>) -> Val {
        Val::List(values.into_iter().map(Into::into).collect())
    }

    /// At least as many bytes as a document needs to keep it.
    pub fn weight(&self) -> usize {
        match self {
            Val::Text(text) => 2 * text.len(),
            Val::List(values) => values.iter().map(|value| size_of::<Val>() + value.weight()).sum(),
            _ => 0,
        }
    }

    pub fn is_missing(&self) -> bool {
        matches!(self, Val::Undefined | Val::Null)
    }

    /// Reads an optional argument.
    pub fn or<T>(&self, default: T, read: impl FnOnce(&Val) -> Result<T>) -> Result<T> {
        if self.is_missing() { Ok(default) } else { read(self) }
    }

    pub fn number(&self) -> Result<f64> {
        let number = match self {
            Val::Number(number) => Some(*number),
            Val::Bool(flag) => Some(f64::from(*flag)),
            Val::Text(text) => text.trim().parse().ok(),
            _ => None,
        };
        number.filter(|number| number.is_finite()).ok_or_else(|| self.mismatch("Numeric value"))
    }

    pub fn number_in(&self, min: f64, max: f64) -> Result<f64> {
        match self.number()? {
            number if number > max => Err(Fault::new(1239, "Specified value greater than maximum allowed value")),
            number if number < min => Err(Fault::new(1240, "Specified value less than minimum allowed value")),
            number => Ok(number),
        }
    }

    pub fn count(&self) -> Result<usize> {
        Ok(self.number_in(0.0, f64::from(i32::MAX))? as usize)
    }

    pub fn flag(&self) -> Result<bool> {
        match self {
            Val::Bool(flag) => Ok(*flag),
            Val::Number(number) => Ok(*number != 0.0),
            _ => Err(self.mismatch("Boolean value")),
        }
    }

    pub fn text(&self) -> Result<String> {
        match self {
            Val::Text(text) => Ok(text.clone()),
            Val::Number(number) => Ok(number.to_string()),
            Val::Bool(flag) => Ok(flag.to_string()),
            _ => Err(self.mismatch("String value")),
        }
    }

    pub fn items(&self) -> Result<&[Val]> {
        if let Val::List(items) = self { Ok(items) } else { Err(self.mismatch("Array")) }
    }

    pub fn numbers(&self) -> Result<Vec<f64>> {
        self.items()?.iter().map(Val::number).collect()
    }

    pub fn point(&self) -> Result<Point> {
        match self.numbers().as_deref() {
            Ok(&[x, y]) => Ok(Point::new(x, y)),
            _ => Err(self.mismatch("Point value")),
        }
    }

    /// From `[left, top, right, bottom]`, as given: the rectangle may be inside out.
    pub fn rect(&self) -> Result<Rect> {
        match self.numbers().as_deref() {
            Ok(&[left, top, right, bottom]) => Ok(Rect::new(left, bottom, right, top)),
            _ => Err(self.mismatch("Rectangle value")),
        }
    }

    pub fn path(&self) -> Result<&Path> {
        if let Val::File(path) | Val::Folder(path) = self { Ok(path) } else { Err(self.mismatch("File/Folder")) }
    }

    /// The name of a constant of `enumeration`.
    pub fn constant_of(&self, enumeration: &str) -> Result<&'static str> {
        match self {
            Val::Object(Target::Constant(own, name)) if *own == enumeration => Ok(name),
            _ => Err(Fault::new(1320, "Invalid enumeration value")),
        }
    }

    pub fn record(&self, class: &str) -> Result<&Record> {
        match self {
            Val::Record(record) if record.class == class => Ok(record),
            _ => Err(self.mismatch(class)),
        }
    }

    /// An options argument, or the defaults of its class when it is left out.
    pub fn options(&self, class: &str) -> Result<Record> {
        let defaults = Record::new(class).filter(|_| self.is_missing());
        defaults.map_or_else(|| self.record(class).cloned(), Ok)
    }

    pub fn mismatch(&self, expected: &str) -> Fault {
        match self {
            Val::Undefined => Fault::new(1238, "Required value is missing"),
            _ => Fault::new(1242, format!("Illegal argument - {expected} expected")),
        }
    }
}

impl<T: Copy + PartialEq> Choices<T> {
    pub fn show(&self, value: T) -> Val {
        self.1.iter().find(|(own, _)| *own == value).map_or(Val::Undefined, |(_, name)| Val::constant(self.0, name))
    }

    pub fn read(&self, value: &Val) -> Result<T> {
        let name = value.constant_of(self.0)?;
        let found = self.1.iter().find(|(_, own)| *own == name);
        found.map(|(value, _)| *value).ok_or_else(|| Fault::lacking(format_args!("{}.{name}", self.0)))
    }
}

macro_rules! convert {
    ($($from:ty => |$value:ident| $to:expr,)*) => {
        $(impl From<$from> for Val {
            fn from($value: $from) -> Val {
                $to
            }
        })*
    };
}

convert! {
    bool => |flag| Val::Bool(flag),
    f64 => |number| Val::Number(number),
    usize => |count| Val::Number(count as f64),
    &str => |text| Val::Text(text.to_owned()),
    String => |text| Val::Text(text),
    Target => |target| Val::Object(target),
    Record => |record| Val::Record(record),
    Point => |point| Val::list([point.x, point.y]),
    Rect => |rect| Val::list([rect.x0, rect.y1, rect.x1, rect.y0]),
}
