//! Finding the fields among a header's names.

use super::mapping::{Mapping, TimeUnit};
use super::schema::{COLUMNS, FORMATS, Field, Format, UNITS, look_up, plain};
use crate::dataset::error::Cause;

/// Which column holds which field.
#[derive(Clone, Debug)]
pub(in crate::dataset) struct Layout {
    pub(super) format: Format,
    pub(super) header: Vec<String>,
    /// The unit that the mapping or the time column's name gives.
    pub(super) stated_unit: Option<TimeUnit>,
    /// The unit that the format is published in.
    pub(super) usual_unit: Option<TimeUnit>,
    columns: [Option<usize>; COLUMNS.len()],
}

impl Layout {
    pub fn recognise(header: &[String], mapping: &Mapping) -> Result<Self, Cause> {
        let (names, units): (Vec<_>, Vec<_>) = header.iter().map(|name| split_unit(name)).unzip();
        let has = |name: &&str| names.iter().any(|other| other == name);
        let known = FORMATS.iter().find(|(_, marks, _)| marks.iter().all(has));
        let mut layout = Self::with_format(known.map_or(Format::Table, |k| k.0), header, mapping)?;

        let required = [(Field::Time, "time"), (Field::X, "x"), (Field::Y, "y")];
        let missing = required.iter().filter(|(field, _)| layout.column(*field).is_none());
        let missing: Vec<_> = missing.map(|&(_, name)| name).collect();
        if !missing.is_empty() {
            return Err(Cause::UnknownColumns { columns: header.to_vec(), missing });
        }
        layout.stated_unit = mapping.unit.or(layout.column(Field::Time).and_then(|at| units[at]));
        layout.usual_unit = known.map(|known| known.2);
        Ok(layout)
    }

    /// Finds what fields there are, and requires none.
    pub(super) fn with_format(
        format: Format,
        header: &[String],
        mapping: &Mapping,
    ) -> Result<Self, Cause> {
        let names: Vec<_> = header.iter().map(|name| split_unit(name).0).collect();
        let mapped = COLUMNS.map(|(field, _)| mapping.column(field).map(|n| find_named(header, n)));
        let taken: Vec<_> = mapped.iter().flatten().flatten().flatten().copied().collect();
        let mut columns = [None; COLUMNS.len()];
        for ((field, aliases), mapped) in COLUMNS.into_iter().zip(mapped) {
            // In other tables, a bare `width` is as likely to be a target's.
            let bare_width =
                field == Field::Width && matches!(format, Format::Recording | Format::Mousetrap);
            let mut aliases = aliases.iter().chain(bare_width.then_some(&"width"));
            let named =
                |alias| (0..names.len()).find(|at| names[*at] == alias && !taken.contains(at));
            let column = mapped.unwrap_or_else(|| Ok(aliases.find_map(|&alias| named(alias))))?;
            if let Some(name) = column.map(|at| &header[at])
                && header.iter().filter(|other| *other == name).count() > 1
            {
                return Err(Cause::RepeatedColumn(name.clone()));
            }
            columns[field as usize] = column;
        }
        Ok(Self { format, header: header.to_vec(), stated_unit: None, usual_unit: None, columns })
    }

    #[inline]
    pub(super) fn column(&self, field: Field) -> Option<usize> {
        self.columns[field as usize]
    }

    /// The columns that are read.
    pub fn needed(&self) -> impl Iterator<Item = usize> {
        (0..self.header.len()).filter(|&column| self.columns.contains(&Some(column)))
    }

    #[inline]
    pub(super) fn name(&self, field: Field) -> &str {
        self.column(field).map_or("", |column| &self.header[column])
    }
}

fn find_named(header: &[String], name: &str) -> Result<Option<usize>, Cause> {
    if name.is_empty() {
        return Ok(None);
    }
    let loosely = |other: &String| !plain(name).is_empty() && plain(other) == plain(name);
    (header.iter().position(|other| other == name))
        .or_else(|| header.iter().position(loosely))
        .map(Some)
        .ok_or_else(|| Cause::NoSuchColumn { name: name.to_owned(), columns: header.to_vec() })
}

/// A column's plain name without its unit, and that unit if it is one of time.
fn split_unit(name: &str) -> (String, Option<TimeUnit>) {
    let name = name.trim_matches(|c: char| !c.is_alphanumeric());
    let split = name.rsplit_once(|c: char| !c.is_alphanumeric());
    let split = split.or_else(|| Some((name.strip_suffix("Ms")?, "ms")));
    split
        .and_then(|(stem, suffix)| Some((plain(stem), look_up(&UNITS, &plain(suffix))?)))
        .unwrap_or_else(|| (plain(name), None))
}
