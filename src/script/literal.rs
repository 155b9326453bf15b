//! The one way in which values, users' text among them, become ExtendScript source.

use std::fmt::Write;

use serde::Serialize;

/// A value as an ExtendScript expression, in ASCII: no other encoding is known to cross CEP unharmed.
///
/// JSON is that already, with every key quoted, once the characters beyond ASCII are escaped.
pub fn literal(value: &(impl Serialize + ?Sized)) -> String {
    let json = serde_json::json!(value).to_string();
    let mut ascii = String::with_capacity(json.len());
    for character in json.chars() {
        if character < '\u{7f}' {
            ascii.push(character);
            continue;
        }
        for unit in character.encode_utf16(&mut [0; 2]) {
            let _ = write!(ascii, "\\u{unit:04x}");
        }
    }
    ascii
}
