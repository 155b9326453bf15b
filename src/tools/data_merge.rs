use std::path::{Path, PathBuf};

use kurbo::Size;
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::{Map, Value, json};

use super::{Hints, Tool};
use crate::contract::{Artboard, Code, Effects, Failure, Outcome, excerpt};
use crate::executor::{Command, Job, Need, blocking};
use crate::files::export::{Delivery, Export, Format, Options, Overwrite};
use crate::files::{self, Fit, Placeable};
use crate::merge::{self, Layout, Row, Sheet, Table};

const MAX_DATA_BYTES: u64 = 20_000_000;
/// Few enough that Illustrator stays responsive and progress is seen.
const ROWS_AT_A_TIME: usize = 10;

/// Fill an Adobe Illustrator template from CSV or JSON, for badges, labels or certificates. Write {{column}} in text;
/// name a shape {{column}} for an image file. Gives a new, pinned document with an artboard per row or n-up sheets, or
/// a file per row. Long text shrinks to fit, problems are listed by row, and the template is unchanged.
///
/// `{{#}}` is the row's number. Area text must fit its frame, and point text the artboard. Image paths start at the
/// data file's folder.
#[derive(Deserialize, JsonSchema)]
pub struct DataMerge {
    /// .csv or .json. Give this or rows.
    data_path: Option<String>,
    rows: Option<Vec<Map<String, Value>>>,
    /// The template. Default: the active one.
    artboard: Option<Artboard>,
    /// N-up: {width, height, margin, gap, crop_marks}. {} is A4.
    #[schemars(extend("x-brief" = {"type": "object"}))]
    sheet: Option<Sheet>,
    /// A file per row, such as "out/{{name}}.pdf".
    ///
    /// PDF, PNG, JPG or SVG. Values are made safe as file names, and equal names are numbered.
    file_path: Option<String>,
    /// Points, default 6.
    #[schemars(range(min = 0.1, max = 1296))]
    min_font_size: Option<f64>,
    /// false only reports text that does not fit.
    #[schemars(extend("x-hidden" = true))]
    shrink: Option<bool>,
    image_fit: Option<Fit>,
    /// Names each row's artboard and group, such as "{{#}} {{name}}". Default: the first column that the template uses.
    #[schemars(length(min = 1), extend("x-hidden" = true))]
    name: Option<String>,
    /// With file_path: options as for illustrator_export_document, such as dpi.
    #[schemars(extend("x-hidden" = true))]
    export: Option<Options>,
    /// With file_path: what to do when a file exists. Default replace, after a backup.
    #[schemars(extend("x-hidden" = true))]
    overwrite: Option<Overwrite>,
    /// Of the data file, such as "windows-1252". Default: UTF-8, or as its byte order mark says.
    #[schemars(extend("x-hidden" = true))]
    encoding: Option<String>,
}

/// The template, as `merge_survey` reads it.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Template {
    document: Identity,
    artboard: usize,
    width: f64,
    height: f64,
    bleed: Option<f64>,
    slots: Vec<Slot>,
    left_out: Vec<String>,
}

#[derive(Deserialize)]
struct Identity {
    token: String,
    name: String,
    path: Option<PathBuf>,
}

#[derive(Deserialize)]
struct Slot {
    image: Option<String>,
    #[serde(default)]
    marks: Vec<Mark>,
}

#[derive(Deserialize)]
struct Mark {
    field: String,
}

#[derive(Deserialize)]
struct Begun {
    token: String,
    master: String,
}

#[derive(Deserialize)]
struct Filled {
    handle: String,
    notes: Vec<Map<String, Value>>,
}

/// Everything that is settled before the new document is made.
struct Plan {
    template: Template,
    /// The template's, then any that only a name uses.
    fields: Vec<String>,
    table: Table,
    layout: Layout,
    /// The pattern for a row's name.
    name: String,
    /// For a file per row: its path, named after the artboard, which is named after the row.
    export: Option<Export>,
    /// Where relative image paths start.
    image_folder: PathBuf,
}

impl Tool for DataMerge {
    const NAME: &'static str = "illustrator_data_merge";
    const HINTS: Hints = Hints::OPEN_WORLD;
    const EXAMPLE: &'static str = r#"{"data_path":"people.csv","sheet":{"width":"24in","height":"18in"}}"#;

    fn prepare(&mut self) -> Result<(), Failure> {
        let is_to_files = self.file_path.is_some();
        let folder = self.file_path.as_deref().and_then(|path| Path::new(path).parent()?.to_str()).unwrap_or_default();
        let conflicts = [
            (self.data_path.is_some() == self.rows.is_some(), "Give one of `data_path` and `rows`"),
            (self.encoding.is_some() && self.data_path.is_none(), "`encoding` needs `data_path`"),
            (is_to_files && self.sheet.is_some(), "`file_path` gives a file per row; export sheets after the merge"),
            (is_to_files && self.name.is_some(), "With `file_path`, rows are named by it, so leave out `name`"),
            (
                !is_to_files && (self.export.is_some() || self.overwrite.is_some()),
                "`export` and `overwrite` need `file_path`",
            ),
            (merge::fields_in(folder).next().is_some(), "Fields can be in a file's name, but not in its folder"),
            (
                self.shrink == Some(false) && self.min_font_size.is_some(),
                "`min_font_size` has no effect without `shrink`",
            ),
        ];
        Failure::refuse_any(&conflicts)?;
        match &self.file_path {
            Some(path) => self.export.clone().unwrap_or_default().check(&[Format::of(Path::new(path))?]),
            None => Ok(()),
        }
    }

    async fn run(mut self, job: &Job) -> Result<Outcome, Failure> {
        let plan = self.plan(job).await?;
        let (template, layout) = (&plan.template, &plan.layout);
        let title = Path::new(&template.document.name).file_stem().unwrap_or_default().to_string_lossy();
        let marked_pages = if layout.marks.is_empty() { 0 } else { layout.pages.len() };
        let begin = json!({
            "artboard": template.artboard,
            "name": format!("{title} merged"),
            "bleed": template.bleed.filter(|_| self.sheet.is_none()).unwrap_or(0.0),
            "pages": layout.pages,
            "reach": layout.reach,
            "marks": vec![&layout.marks; marked_pages],
        });
        let begun: Begun = job.edit(Command::new("merge_begin", begin)).await?;
        let merged = self.merge(job, &plan, &begun).await;
        if merged.is_err() || plan.export.is_some() {
            let tokens = json!({"merged": begun.token, "template": template.document.token});
            if let Err(error) = job.edit::<Value>(Command::new("merge_close", tokens).document(Need::None)).await {
                job.warn(format!("\"{title} merged\" may still be open, and can be closed unsaved. {error}"));
            }
        }
        Ok(merged.unwrap_or_else(Outcome::from))
    }
}

impl DataMerge {
    async fn plan(&mut self, job: &Job) -> Result<Plan, Failure> {
        let template: Template = job.read(Command::new("merge_survey", json!({"artboard": self.artboard}))).await?;
        // From the back, which is mostly the order in which they were written.
        let own =
            template.slots.iter().rev().flat_map(|slot| slot.marks.iter().map(|mark| &mark.field).chain(&slot.image));
        let mut fields = distinct(own.map(String::as_str));
        if fields.is_empty() {
            job.warn("The artboard has no {{field}} in a text or as a shape's name, so all copies are alike.");
        }
        if !template.left_out.is_empty() {
            job.warn(format!("Hidden or non-printing art was left out: {}", excerpt(&template.left_out.join(", "))));
        }
        let first_text = template.slots.iter().rev().find_map(|slot| slot.marks.first());
        let mut name =
            self.name.take().unwrap_or_else(|| format!("{{{{{}}}}}", first_text.map_or("#", |mark| &mark.field)));
        let mut export = None;
        if let Some(given) = &self.file_path {
            let path = files::resolve_path(job, given).await?;
            name = path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
            if merge::fields_in(&name).next().is_none() {
                name += "-{{#}}";
            }
            let path = path.with_file_name("{artboard}").with_added_extension(path.extension().unwrap_or_default());
            export = Some(Export { path, artboards: None, options: self.export.take().unwrap_or_default() });
        }
        fields = distinct(fields.iter().map(String::as_str).chain(merge::fields_in(&name)));

        let (table, image_folder) = match &self.data_path {
            Some(given) => {
                let path = files::resolve_path(job, given).await?;
                let (folder, fields, encoding) = (path.with_file_name(""), fields.clone(), self.encoding.take());
                (blocking(move || read_table(&path, encoding.as_deref(), &fields)).await?, folder)
            }
            None => {
                let objects: Vec<_> = self.rows.iter().flatten().collect();
                (Table::from_objects(&objects, &fields)?, files::resolve_path(job, ".").await?)
            }
        };
        let (size, bleed) = (Size::new(template.width, template.height), template.bleed.unwrap_or(0.0));
        let layout = match &self.sheet {
            Some(sheet) => Layout::sheets(table.rows.len(), size, bleed, sheet)?,
            None => Layout::artboards(if export.is_some() { 1 } else { table.rows.len() }, size, bleed)?,
        };
        Ok(Plan { template, fields, table, layout, name, export, image_folder })
    }

    async fn merge(&self, job: &Job, plan: &Plan, begun: &Begun) -> Result<Outcome, Failure> {
        let rows = &plan.table.rows;
        let (mut notes, mut staged, mut previous) = (vec![], vec![], None);
        for batch in rows.chunks(if plan.export.is_some() { 1 } else { ROWS_AT_A_TIME }) {
            let requests: Vec<_> = batch.iter().map(|row| plan.request(row, &mut notes)).collect();
            let arguments = json!({
                "master": begun.master,
                "fields": plan.fields,
                "rows": requests,
                "width": plan.template.width,
                "height": plan.template.height,
                "minSize": (self.shrink != Some(false)).then(|| self.min_font_size.unwrap_or(6.0)),
                "imageFit": self.image_fit,
                "namesPages": self.sheet.is_none(),
                "previous": previous.filter(|_| plan.export.is_some()),
            });
            let filled: Vec<Filled> = job.edit(Command::new("merge_rows", arguments)).await?;
            previous = filled.last().map(|copy| copy.handle.clone());
            for (row, copy) in batch.iter().zip(filled) {
                notes.extend(copy.notes.into_iter().map(|note| numbered(row, note)));
            }
            if let Some(export) = &plan.export {
                staged.extend(export.stage(job).await.map_err(|error| error.detail("row", batch[0].number))?);
            }
            let done = batch[batch.len() - 1].number;
            job.report_progress(done, rows.len(), format!("Row {done} of {}", rows.len()));
        }
        notes.sort_by_key(|note| note["row"].as_u64());
        let (shrunk, problems): (Vec<_>, Vec<_>) = notes.into_iter().partition(|note| note["type"] == "shrunk");
        if !problems.is_empty() {
            job.warn(format!("Some rows need a look: see the {} listed under `problems`.", problems.len()));
        }
        let shrunk: Vec<_> = shrunk
            .iter()
            .map(|note| json!({"row": note["row"], "field": note["field"], "size": note["size"]}))
            .collect();
        let mut outcome = Outcome::success(json!({
            "rows": rows.len(),
            "fields": plan.fields,
            "problems": problems,
            "shrunk": shrunk,
            "template": plan.template.document.token,
        }));
        if plan.export.is_some() {
            // The file to protect is the template's; the merged document has none.
            staged.iter_mut().for_each(|file| file.source.path.clone_from(&plan.template.document.path));
            let mut delivery = Delivery::new(&job.settings().home, self.overwrite.unwrap_or_default());
            outcome.data["files"] = json!(blocking(move || delivery.deliver(staged)).await?);
        } else {
            outcome.data["document"] = job.edit(Command::new("merge_finish", json!({"master": begun.master}))).await?;
            outcome.data["perArtboard"] = plan.layout.cells.len().into();
            outcome.effects = Effects::untracked("All the art in the new document is new.");
        }
        Ok(outcome)
    }
}

impl Plan {
    /// What the host needs to fill one row. What is wrong with its values goes into `notes`.
    fn request(&self, row: &Row, notes: &mut Vec<Value>) -> Value {
        let mut images = vec![];
        for (field, value) in self.fields.iter().zip(&row.values) {
            if value.is_empty() {
                notes.push(json!({"row": row.number, "field": field, "type": "empty"}));
            }
            let is_image =
                !value.is_empty() && self.template.slots.iter().any(|slot| slot.image.as_ref() == Some(field));
            let path = self.image_folder.join(value);
            images.push(match is_image.then(|| Placeable::check(&path)) {
                Some(Ok(kind)) => json!({"path": path, "kind": kind}),
                Some(Err(error)) => {
                    notes.push(
                        json!({"row": row.number, "field": field, "type": "bad_image", "message": error.message}),
                    );
                    Value::Null
                }
                None => Value::Null,
            });
        }
        let name = Some(merge::fill(&self.name, &self.fields, row)).filter(|name| !name.is_empty());
        // Illustrator names exported files after artboards, and a file's name has at most 255 bytes.
        let name: String = name.unwrap_or_else(|| row.number.to_string()).chars().take(60).collect();
        let (page, corner) = self.layout.place_of(row.number - 1);
        json!({"name": name, "page": page, "x": corner.x, "y": corner.y, "values": row.values, "images": images})
    }
}

fn numbered(row: &Row, note: Map<String, Value>) -> Value {
    std::iter::once(("row".to_owned(), json!(row.number))).chain(note).collect()
}

fn distinct<'a>(names: impl Iterator<Item = &'a str>) -> Vec<String> {
    let mut seen = std::collections::HashSet::new();
    names.filter(|name| seen.insert(*name)).map(str::to_owned).collect()
}

fn read_table(path: &Path, encoding: Option<&str>, fields: &[String]) -> Result<Table, Failure> {
    if files::require_file(path)? > MAX_DATA_BYTES {
        return Err(Failure::new(Code::OverLimit, format!("{} is over {MAX_DATA_BYTES} bytes", path.display())));
    }
    let parse = match files::extension_of(path).as_str() {
        "csv" | "tsv" | "txt" => Table::from_csv,
        "json" | "jsonl" | "ndjson" => Table::from_json,
        _ => {
            let message = format!("{} is not a .csv, .tsv, .txt, .json or .jsonl file", path.display());
            return Err(Failure::new(Code::UnsupportedFormat, message).suggest("Save the sheet as CSV UTF-8."));
        }
    };
    let label = encoding.unwrap_or("utf-8");
    let encoding = encoding_rs::Encoding::for_label(label.as_bytes())
        .ok_or_else(|| Failure::new(Code::BadValue, format!("{:?} is not an encoding", excerpt(label))))?;
    let bytes = std::fs::read(path).map_err(|error| Failure::io("read", path, error))?;
    let (text, used, is_malformed) = encoding.decode(&bytes);
    if is_malformed {
        return Err(Failure::new(Code::BadValue, format!("{} is not {} text", path.display(), used.name()))
            .suggest("Save it as CSV UTF-8, or give its `encoding`, such as \"windows-1252\"."));
    }
    parse(&text, fields).map_err(|error| error.detail("path", json!(path)))
}
