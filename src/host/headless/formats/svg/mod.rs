//! Reads SVG through usvg, as Illustrator does: one pixel to the point, and text kept as text.

mod art;
mod paint;
mod type_runs;

use std::path::Path;
use std::sync::{Arc, Mutex};

use kurbo::{Affine, Point, Size};
use percent_encoding::percent_decode_str;
use resvg::usvg::{self, FontFamily, FontResolver, ImageHrefResolver, ImageKind, fontdb};

use super::{picture, read_file};
use crate::host::headless::model::{Document, Encoding, Error, Id, Image, MAX_DEPTH};
use crate::host::headless::text::fonts;

const MAX_MEGABYTES: u64 = 100;

/// usvg recurses up to 1,024 deep through `<use>`, with large frames.
const PARSER_STACK_BYTES: usize = 256 << 20;

pub struct Drawing(usvg::Tree);

impl Drawing {
    pub fn read(path: &Path) -> Result<Self, Error> {
        let invalid = |why: &str| Error::Invalid(format!("{} cannot be read as SVG: {why}", path.display()));
        let source = String::from_utf8(read_file(path, MAX_MEGABYTES)?).map_err(|_| invalid("it is not UTF-8 text"))?;
        if nesting(&source) > MAX_DEPTH {
            return Err(Error::TooLarge(format!("{} nests more than {MAX_DEPTH} elements deep", path.display())));
        }
        let image_failure = Mutex::new(None);
        let parse = || usvg::Tree::from_str(&source, &options(path, &image_failure));
        let parsed = std::thread::scope(|scope| {
            std::thread::Builder::new().stack_size(PARSER_STACK_BYTES).spawn_scoped(scope, parse).ok()?.join().ok()
        });
        let tree = parsed.ok_or_else(|| invalid("the parser failed"))?.map_err(|error| invalid(&error.to_string()))?;
        match image_failure.into_inner() {
            Ok(Some(error)) => Err(invalid(&format!("one of its images cannot be loaded. {error}"))),
            _ => Ok(Self(tree)),
        }
    }

    pub fn size(&self) -> Size {
        Size::new(widen(self.0.size().width()), widen(self.0.size().height()))
    }

    /// Adds the art to a container, with the middle of the SVG's viewport at `centre`.
    pub fn add_to(&self, doc: &mut Document, container: Id, centre: Point) -> Result<(), Error> {
        let matrix =
            Affine::translate(centre.to_vec2()) * Affine::FLIP_Y * Affine::translate(self.size().to_vec2() / -2.0);
        art::Importer { doc, tree: &self.0 }.children(self.0.root(), matrix, container)
    }
}

/// How deep the elements nest, near enough to refuse a file that would overflow the XML parser's stack.
fn nesting(source: &str) -> usize {
    let (mut depth, mut deepest) = (0usize, 0);
    let mut rest = source;
    while let Some((_, tag)) = rest.split_once('<') {
        let end = [("!--", "-->"), ("![CDATA[", "]]>")].iter().find(|(start, _)| tag.starts_with(start));
        let (inside, after) = tag.split_once(end.map_or(">", |(_, end)| end)).unwrap_or((tag, ""));
        if inside.starts_with('/') {
            depth = depth.saturating_sub(1);
        } else if !inside.starts_with(['!', '?']) && !inside.ends_with('/') {
            depth += 1;
        }
        (deepest, rest) = (deepest.max(depth), after);
    }
    deepest
}

fn options<'a>(path: &'a Path, image_failure: &'a Mutex<Option<Error>>) -> usvg::Options<'a> {
    let load = move |bytes: Result<Arc<Vec<u8>>, Error>| {
        let image = bytes.and_then(Image::new).and_then(picture::checked);
        let image = image.map_err(|error| image_failure.lock().map(|mut failure| *failure = Some(error)).ok()).ok()?;
        Some(match image.encoding {
            Encoding::Png => ImageKind::PNG(image.bytes),
            Encoding::Jpeg => ImageKind::JPEG(image.bytes),
        })
    };
    usvg::Options {
        dpi: 72.0,
        font_family: fonts::DEFAULT.to_owned(),
        image_href_resolver: ImageHrefResolver {
            resolve_data: Box::new(move |_, bytes, _| load(Ok(bytes))),
            resolve_string: Box::new(move |href, _| load(read_local(href, path).map(Arc::new))),
        },
        font_resolver: FontResolver { select_font: Box::new(select_font), select_fallback: Box::new(|_, _, _| None) },
        ..usvg::Options::default()
    }
}

fn read_local(href: &str, svg: &Path) -> Result<Vec<u8>, Error> {
    let file_url_prefix = if cfg!(windows) { "file:///" } else { "file://" };
    let local = percent_decode_str(href.strip_prefix(file_url_prefix).unwrap_or(href)).decode_utf8_lossy();
    if local.contains("://") || local.replace('\\', "/").starts_with("//") {
        return Err(Error::Unsupported(format!("{href} is not a local file")));
    }
    read_file(&svg.with_file_name("").join(&*local), picture::MAX_MEGABYTES)
}

/// The first of the font's families that exists, else the default one, so that no text is ever dropped.
fn select_font(wanted: &usvg::Font, database: &mut Arc<fontdb::Database>) -> Option<fontdb::ID> {
    let families = wanted.families().iter().map(|family| match family {
        FontFamily::Named(name) => name.as_str(),
        FontFamily::Serif => "DejaVu Serif",
        FontFamily::Monospace => "DejaVu Sans Mono",
        FontFamily::SansSerif | FontFamily::Cursive | FontFamily::Fantasy => "DejaVu Sans",
    });
    let font = families
        .chain(["DejaVu Sans"])
        .find_map(|family| fonts::closest(family, wanted.weight(), wanted.style().into(), wanted.stretch().into()))?;
    let find = |database: &fontdb::Database| {
        database.faces().find(|face| face.post_script_name == *font.info.name).map(|face| face.id)
    };
    find(database).or_else(|| {
        Arc::make_mut(database).load_font_source(fontdb::Source::Binary(Arc::new(font.data)));
        find(database)
    })
}

fn affine(matrix: usvg::Transform) -> Affine {
    Affine::new([matrix.sx, matrix.ky, matrix.kx, matrix.sy, matrix.tx, matrix.ty].map(widen))
}

/// Keeps 187.2 from becoming 187.1999969.
fn widen(value: f32) -> f64 {
    value.to_string().parse().unwrap_or(value.into())
}

/// What a matrix multiplies lengths by, on average.
fn scale_of(matrix: Affine) -> f64 {
    matrix.determinant().abs().sqrt()
}
