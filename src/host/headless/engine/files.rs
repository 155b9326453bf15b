//! The file system calls under ExtendScript's `File` and `Folder`. `js/files.js` is the other half.
//!
//! Bytes cross as strings of one character per byte, as ExtendScript's BINARY encoding has them.

use std::fs;
use std::io::{Seek, SeekFrom, Write};
use std::path::{Component, Path, PathBuf};
use std::time::UNIX_EPOCH;

use encoding_rs::Encoding;
use percent_encoding::percent_decode_str;
use rquickjs::{Ctx, Function, Object, Result};

/// A longer file would not fit in the engine's memory.
const MAX_READ_BYTES: u64 = 128 << 20;

pub fn install<'js>(ctx: &Ctx<'js>, native: &Object<'js>) -> Result<()> {
    macro_rules! offer {
        ($($name:literal: $function:expr,)*) => { $(native.set($name, Function::new(ctx.clone(), $function)?)?;)* };
    }
    offer! {
        "resolve": resolve,
        "status": status,
        "readBytes": read_bytes,
        "writeBytes": write_bytes,
        "encode": encode,
        "decode": decode,
        "list": list,
        "truncate": |path: String| fs::File::create(path).is_ok(),
        "createFolder": |path: String| fs::create_dir_all(path).is_ok(),
        "remove": |path: String| fs::remove_file(&path).or_else(|_| fs::remove_dir(&path)).is_ok(),
        "rename": |from: String, to: String| !Path::new(&to).exists() && fs::rename(from, to).is_ok(),
        "copy": copy,
        "getenv": |name: String| std::env::var(name).ok(),
    }
    native.set("home", text_of(&std::env::home_dir().unwrap_or_default()))?;
    native.set("temp", text_of(&std::env::temp_dir()))?;
    native.set("current", text_of(&std::env::current_dir().unwrap_or_default()))?;
    native.set("os", std::env::consts::OS)
}

/// The native path that a URI or native path names, relative to `base`.
fn resolve(base: String, name: rquickjs::String<'_>) -> Result<String> {
    let name = name.to_string_lossy()?;
    let decoded = percent_decode_str(name.strip_prefix("file://").unwrap_or(&name)).decode_utf8_lossy();
    let path = match decoded.as_bytes() {
        [b'~'] | [b'~', b'/', ..] => std::env::home_dir().unwrap_or_default().join(decoded.get(2..).unwrap_or("")),
        [b'/', drive, b'/', ..] if cfg!(windows) => format!("{}:{}", *drive as char, &decoded[2..]).into(),
        _ => Path::new(&base).join(&*decoded),
    };
    let mut resolved = PathBuf::new();
    for component in path.components() {
        match component {
            Component::ParentDir => drop(resolved.pop()),
            other => resolved.push(other),
        }
    }
    Ok(text_of(&resolved))
}

/// `[is a folder, bytes, modified, created, is read-only]`, with times in milliseconds.
fn status(path: String) -> Option<Vec<f64>> {
    let metadata = fs::metadata(path).ok()?;
    let milliseconds = |time: std::io::Result<std::time::SystemTime>| {
        time.ok().and_then(|time| time.duration_since(UNIX_EPOCH).ok()).map_or(0.0, |age| age.as_millis() as f64)
    };
    Some(vec![
        f64::from(metadata.is_dir()),
        metadata.len() as f64,
        milliseconds(metadata.modified()),
        milliseconds(metadata.created()),
        f64::from(metadata.permissions().readonly()),
    ])
}

fn read_bytes(path: String) -> Option<String> {
    fs::metadata(&path).ok().filter(|metadata| metadata.is_file() && metadata.len() <= MAX_READ_BYTES)?;
    fs::read(path).ok().map(|bytes| byte_string(&bytes))
}

fn write_bytes(path: String, offset: f64, bytes: String) -> bool {
    let written = fs::OpenOptions::new().write(true).create(true).truncate(false).open(path).and_then(|mut file| {
        file.seek(SeekFrom::Start(offset as u64))?;
        file.write_all(&bytes_of(&bytes))
    });
    written.is_ok()
}

/// Copying a file onto itself would empty it.
fn copy(from: String, to: String) -> bool {
    fs::canonicalize(&from).ok() != fs::canonicalize(&to).ok() && fs::copy(from, to).is_ok()
}

fn list(path: String) -> Option<Vec<String>> {
    let mut paths: Vec<String> = fs::read_dir(path).ok()?.flatten().map(|entry| text_of(&entry.path())).collect();
    paths.sort();
    Some(paths)
}

/// None when the encoding is unknown or lacks one of the characters.
fn encode(text: rquickjs::String<'_>, label: String) -> Result<Option<String>> {
    let text = text.to_string_lossy()?;
    Ok(Encoding::for_label(label.as_bytes()).and_then(|encoding| {
        let units = text.encode_utf16();
        if encoding == encoding_rs::UTF_16LE {
            return Some(byte_string(&units.flat_map(u16::to_le_bytes).collect::<Vec<_>>()));
        } else if encoding == encoding_rs::UTF_16BE {
            return Some(byte_string(&units.flat_map(u16::to_be_bytes).collect::<Vec<_>>()));
        }
        let (bytes, _, lacks_a_character) = encoding.encode(&text);
        (!lacks_a_character).then(|| byte_string(&bytes))
    }))
}

fn decode(bytes: String, label: String) -> Option<String> {
    Some(Encoding::for_label(label.as_bytes())?.decode_without_bom_handling(&bytes_of(&bytes)).0.into_owned())
}

fn byte_string(bytes: &[u8]) -> String {
    encoding_rs::mem::decode_latin1(bytes).into_owned()
}

fn bytes_of(byte_string: &str) -> Vec<u8> {
    byte_string.chars().map(|character| character as u8).collect()
}

fn text_of(path: &Path) -> String {
    path.to_string_lossy().into_owned()
}
