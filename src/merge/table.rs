//! CSV and JSON as the rows of a merge. The template's fields show which line is the header and what divides it.

use serde_json::{Map, Value};

use super::ROW_NUMBER;
use crate::contract::{Code, Failure, excerpt};

const MAX_ROWS: usize = 5_000;
const MAX_VALUE_CHARS: usize = 10_000;
const DELIMITERS: [u8; 4] = [b',', b';', b'\t', b'|'];
/// Titles and notes may stand above the header.
const HEADER_WITHIN: usize = 20;
/// Read as a last record. The CSV reader takes an unclosed quote to run to the end, and this then goes missing.
const END_MARK: &str = "\u{1}";

#[derive(Debug, PartialEq)]
pub struct Table {
    pub rows: Vec<Row>,
}

#[derive(Debug, PartialEq)]
pub struct Row {
    /// Counted from 1, without the header and empty rows.
    pub number: usize,
    /// One for each field that was asked for.
    pub values: Vec<String>,
}

impl Table {
    pub fn from_csv(text: &str, fields: &[String]) -> Result<Self, Failure> {
        if text.trim_start().starts_with("```") {
            return Err(
                bad_data("The data is wrapped in a Markdown code fence").suggest("Remove the lines of backticks.")
            );
        }
        let text = format!("{}\n{END_MARK}", text.replace("\r\n", "\n").replace('\r', "\n"));
        let (delimiter, position, header) = find_header(&text, fields);
        let columns = columns_of(fields, &header)?;
        let mut table = Self { rows: vec![] };
        let mut line = 1;
        for record in records(&text, delimiter).skip(position + 1) {
            let cells: Vec<_> = record.iter().map(str::trim).collect();
            if cells == [END_MARK] {
                return table.unless_empty();
            }
            line = record.position().map_or(line, |position| position.line());
            if cells.iter().skip(header.len()).any(|cell| !cell.is_empty()) {
                let message = format!("Line {line} has {} cells, but the header has {}", cells.len(), header.len());
                let advice = format!("Put quotes around a value that holds {:?}.", delimiter as char);
                return Err(bad_data(message).suggest(advice));
            }
            if cells.iter().any(|cell| !cell.is_empty()) && cells != header {
                table.push(columns.iter().map(|column| column.map(|index| *cells.get(index).unwrap_or(&""))))?;
            }
        }
        Err(bad_data(format!("A quote on line {line} is never closed")).suggest("Close it, or double it to keep it."))
    }

    /// A list of objects, an object that holds one such list, or an object on each line.
    pub fn from_json(text: &str, fields: &[String]) -> Result<Self, Failure> {
        let values: Result<Vec<Value>, _> = serde_json::Deserializer::from_str(text).into_iter().collect();
        let values = values.map_err(|error| bad_data(format!("The data is not JSON: {error}")))?;
        let is_rows = |list: &&Vec<Value>| list.first().is_some_and(Value::is_object);
        let list = match &values[..] {
            [Value::Array(list)] => list,
            [Value::Object(members)] => {
                match members.values().filter_map(Value::as_array).filter(is_rows).collect::<Vec<_>>()[..] {
                    [] => &values,
                    [only] => only,
                    _ => return Err(bad_data("The data holds several lists, so it is unclear which has the rows")),
                }
            }
            _ => &values,
        };
        let objects = list.iter().enumerate().map(|(index, row)| {
            row.as_object().ok_or_else(|| bad_data(format!("Row {} is not an object of fields", index + 1)))
        });
        Self::from_objects(&objects.collect::<Result<Vec<_>, _>>()?, fields)
    }

    pub fn from_objects(objects: &[&Map<String, Value>], fields: &[String]) -> Result<Self, Failure> {
        let mut table = Self { rows: vec![] };
        let mut is_seen = vec![false; fields.len()];
        for object in objects.iter().filter(|object| !object.is_empty()) {
            let (keys, members): (Vec<_>, Vec<_>) = object.iter().map(|(key, value)| (key.clone(), value)).unzip();
            let mut values = vec![];
            for (field, is_seen) in fields.iter().zip(&mut is_seen) {
                let member = column_of(field, &keys)?.map(|index| members[index]);
                *is_seen |= member.is_some();
                values.push(match member.unwrap_or(&Value::Null) {
                    Value::Null if is_row_number(field) => None,
                    Value::Null => Some(String::new()),
                    Value::String(text) => Some(text.trim().replace("\r\n", "\n").replace('\r', "\n")),
                    Value::Array(_) | Value::Object(_) => {
                        let row = table.rows.len() + 1;
                        return Err(bad_data(format!("In row {row}, {field:?} is a list or an object, not text")));
                    }
                    scalar => Some(scalar.to_string()),
                });
            }
            table.push(values.iter().map(Option::as_deref))?;
        }
        let unseen = fields.iter().zip(is_seen).find(|(field, is_seen)| !is_seen && !is_row_number(field));
        match unseen.zip(objects.first()) {
            Some(((field, _), first)) => Err(no_column(field, &first.keys().cloned().collect::<Vec<_>>())),
            None => table.unless_empty(),
        }
    }

    /// `None` stands for the row's number.
    fn push<'a>(&mut self, values: impl Iterator<Item = Option<&'a str>>) -> Result<(), Failure> {
        let number = self.rows.len() + 1;
        if number > MAX_ROWS {
            return Err(Failure::new(Code::OverLimit, format!("The data has more than {MAX_ROWS} rows")));
        }
        let values: Vec<_> = values.map(|value| value.map_or_else(|| number.to_string(), printable)).collect();
        if values.iter().any(|value| value.chars().count() > MAX_VALUE_CHARS) {
            let message = format!("Row {number} has a value of more than {MAX_VALUE_CHARS} characters");
            return Err(Failure::new(Code::OverLimit, message).suggest("Shorten it."));
        }
        self.rows.push(Row { number, values });
        Ok(())
    }

    fn unless_empty(self) -> Result<Self, Failure> {
        if self.rows.is_empty() { Err(bad_data("The data has no rows")) } else { Ok(self) }
    }
}

/// Control characters have no glyphs, and some are commands to Illustrator's type engine.
fn printable(value: &str) -> String {
    value.replace('\u{b}', "\n").replace(|own: char| own.is_control() && !matches!(own, '\n' | '\t'), "")
}

fn records(text: &str, delimiter: u8) -> impl Iterator<Item = csv::StringRecord> {
    let reader =
        csv::ReaderBuilder::new().delimiter(delimiter).has_headers(false).flexible(true).from_reader(text.as_bytes());
    // Text in memory, with records of any length, leaves the reader nothing to fail on.
    reader.into_records().map_while(Result::ok)
}

/// The delimiter, position and cells of the early record that names the most fields; of equals, the first and widest.
fn find_header(text: &str, fields: &[String]) -> (u8, usize, Vec<String>) {
    let keys: Vec<_> = fields.iter().map(|field| key_of(field)).collect();
    let candidates = DELIMITERS.into_iter().flat_map(|delimiter| {
        let early = records(text, delimiter).take(HEADER_WITHIN).enumerate();
        early.map(move |(position, record)| {
            let cells = record.iter().filter(|cell| *cell != END_MARK).map(|cell| cell.trim().to_owned());
            (delimiter, position, cells.collect::<Vec<_>>())
        })
    });
    let rank = |(_, position, cells): &(u8, usize, Vec<String>)| {
        let cell_keys: Vec<_> = cells.iter().map(|cell| key_of(cell)).collect();
        let absent = keys.iter().filter(|key| !cell_keys.contains(key)).count();
        (absent, *position, std::cmp::Reverse(cells.len()))
    };
    candidates.min_by_key(rank).unwrap_or_default()
}

/// Each field's column; `None` for the row's number.
fn columns_of(fields: &[String], header: &[String]) -> Result<Vec<Option<usize>>, Failure> {
    let column = |field: &String| match column_of(field, header)? {
        None if !is_row_number(field) => Err(no_column(field, header)),
        found => Ok(found),
    };
    fields.iter().map(column).collect()
}

/// The exact spelling wins over others.
fn column_of(field: &str, header: &[String]) -> Result<Option<usize>, Failure> {
    let key = key_of(field);
    let alike: Vec<_> = (0..header.len()).filter(|index| key_of(&header[*index]) == key).collect();
    let exact: Vec<_> = alike.iter().copied().filter(|index| header[*index] == field.trim()).collect();
    match (&exact[..], &alike[..]) {
        (_, []) => Ok(None),
        ([only], _) | (_, [only]) => Ok(Some(*only)),
        _ => {
            Err(bad_data(format!("{} columns are named {:?}", alike.len(), field.trim()))
                .suggest("Rename all but one."))
        }
    }
}

/// Without the case, spaces, hyphens and underscores in which a header and a field may differ.
fn key_of(name: &str) -> String {
    name.to_lowercase().replace(|own: char| own.is_whitespace() || matches!(own, '_' | '-' | '\u{feff}'), "")
}

fn is_row_number(field: &str) -> bool {
    field.trim() == ROW_NUMBER
}

fn no_column(field: &str, header: &[String]) -> Failure {
    let message = format!("The data has no column for {{{{{field}}}}}; it has {:?}", excerpt(&header.join(", ")));
    bad_data(message)
        .did_you_mean(field, header.iter().map(String::as_str))
        .suggest("Rename the column or the field. A CSV file needs a header row.")
}

fn bad_data(message: impl Into<String>) -> Failure {
    Failure::new(Code::BadValue, message)
}
