//! Reading the files that a visitor gives the page.

use wasm_bindgen::prelude::*;

use super::data::Data;
use crate::dataset::{
    Builder, Cause, Column, Mapping, ReadError, ReadOptions, limits, needed_columns,
    preview_columns, preview_file, spare_columns,
};
use crate::web::convert::{js_error, to_js, with};

/// Gathers files into a dataset. Paths are relative to its root.
#[wasm_bindgen]
pub struct Reader {
    builder: Builder,
    mapping: Mapping,
}

#[wasm_bindgen]
impl Reader {
    /// A reader that applies the options to every file. They are [`ReadOptions`] as JSON.
    #[wasm_bindgen(constructor)]
    pub fn new(options: &str) -> Result<Self, JsValue> {
        // By way of a value, so that an error names no line of a text that nobody saw.
        let options = serde_json::from_str(options).and_then(serde_json::from_value);
        let options: ReadOptions = options.map_err(js_error)?;
        Ok(Self { mapping: options.mapping.clone(), builder: Builder::new(options) })
    }

    /// A look at the table that messages call `wanted`, which is this file or is packed in it.
    #[wasm_bindgen(js_name = previewFile)]
    pub fn preview_file(&self, path: &str, bytes: &[u8], wanted: &str) -> Result<JsValue, JsValue> {
        to_js(&preview_file(path, bytes, wanted, &self.mapping))
    }

    /// A look at a Parquet file, of which the first rows are decoded.
    #[wasm_bindgen(js_name = previewTable)]
    pub fn preview_table(&self, table: Table) -> Result<JsValue, JsValue> {
        to_js(&preview_columns(&table.path, &table.header, &table.columns, &self.mapping))
    }

    /// Refuses a file that is too large, before it is loaded into memory.
    #[wasm_bindgen(js_name = checkSize)]
    pub fn check_size(file: String, bytes: f64) -> Result<(), JsValue> {
        if bytes as u64 > limits::FILE_BYTES {
            return Err(refusal(ReadError { file, line: None, cause: Cause::FileTooLarge }));
        }
        Ok(())
    }

    /// Reads a CSV, JSON, zip or gzip file.
    #[wasm_bindgen(js_name = addFile)]
    pub fn add_file(&mut self, path: &str, bytes: &[u8]) -> Result<(), JsValue> {
        self.builder.add_file(path, bytes).map_err(refusal)
    }

    /// Which of a Parquet file's columns must be decoded, given its rows and its unpacked size.
    #[wasm_bindgen(js_name = neededColumns)]
    pub fn needed_columns(
        &self,
        table: &Table,
        rows: f64,
        bytes: f64,
    ) -> Result<Vec<String>, JsValue> {
        needed_columns(&table.path, &table.header, rows as u64, bytes as u64, &self.mapping)
            .map_err(refusal)
    }

    /// Which of its other columns to decode too, where they hold numbers or text.
    #[wasm_bindgen(js_name = spareColumns)]
    pub fn spare_columns(&self, table: &Table) -> Vec<String> {
        spare_columns(&table.path, &table.header, &self.mapping)
    }

    /// Reads a Parquet file whose needed columns are decoded.
    #[wasm_bindgen(js_name = addTable)]
    pub fn add_table(&mut self, table: Table) -> Result<(), JsValue> {
        self.builder.add_columns(&table.path, &table.header, &table.columns).map_err(refusal)
    }

    /// The dataset. `name` stands for it in messages and in the report's command.
    pub fn finish(self, name: &str) -> Result<Data, JsValue> {
        self.builder.finish(name).map(|dataset| Data { dataset }).map_err(refusal)
    }
}

/// A Parquet file, as the page decodes it.
#[wasm_bindgen]
pub struct Table {
    path: String,
    header: Vec<String>,
    columns: Vec<(String, Column)>,
}

#[wasm_bindgen]
impl Table {
    /// A table with these columns, none of them decoded yet.
    #[wasm_bindgen(constructor)]
    pub fn new(path: String, header: Vec<String>) -> Self {
        Self { path, header, columns: Vec::new() }
    }

    /// Adds a column of numbers, or of `dates` in milliseconds since 1970. NaN is a null.
    #[wasm_bindgen(js_name = addNumbers)]
    pub fn add_numbers(&mut self, name: String, values: Vec<f64>, dates: bool) {
        self.columns
            .push((name, if dates { Column::Dates(values) } else { Column::Numbers(values) }));
    }

    /// Adds a column of text, as each row's index in `values`. One out of range is a null.
    #[wasm_bindgen(js_name = addText)]
    pub fn add_text(&mut self, name: String, values: Vec<String>, codes: Vec<u32>) {
        self.columns.push((name, Column::Text { values, codes }));
    }
}

/// The ticks in a millisecond, if a Parquet file's Arrow schema says that a column holds durations.
#[wasm_bindgen(js_name = durationTicks)]
pub fn duration_ticks(arrow_schema: &str, column: &str) -> Option<f64> {
    crate::dataset::durations(arrow_schema)?.remove(column)
}

/// The error, with what the page needs to offer a cure: the `files` at fault, of which there are two
/// where they hold the same session, and the `questions` whose answers would help.
fn refusal(error: ReadError) -> JsValue {
    let mut files = vec![&error.file];
    if let Cause::RepeatedSession { other, .. } = &error.cause {
        files.insert(0, other);
    }
    let described = || {
        let thrown = with(js_error(&error), "files", to_js(&files)?);
        Ok(with(thrown, "questions", to_js(&error.questions())?))
    };
    described().unwrap_or_else(|failure| failure)
}
