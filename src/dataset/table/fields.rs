//! Finding the fields among a header's names.

use super::schema::{
    COLUMNS, DERIVED_COLUMNS, FORMATS, Field, HELD_COLUMNS, LABEL_COLUMNS, UNITS, look_up, plain,
};
use crate::dataset::error::Cause;
use crate::dataset::format::Format;
use crate::dataset::mapping::{Mapping, TimeUnit};

/// How many of the columns that are not read are watched.
const SPARE_COLUMNS: usize = 64;

/// Which column holds which field.
#[derive(Clone, Debug)]
pub(in crate::dataset) struct Fields {
    pub(super) format: Format,
    pub(super) header: Vec<String>,
    /// The unit that the mapping or the time column's name gives.
    pub(super) stated_unit: Option<TimeUnit>,
    /// The unit that the format is published in.
    pub(super) usual_unit: Option<TimeUnit>,
    /// The name and the column of each label that divides sessions.
    pub(super) labels: Vec<(String, usize)>,
    columns: [Option<usize>; COLUMNS.len()],
}

impl Fields {
    pub fn recognise(header: &[String], mapping: &Mapping) -> Result<Self, Cause> {
        let (names, units): (Vec<_>, Vec<_>) = header.iter().map(|name| split_unit(name)).unzip();
        let has = |name: &&str| names.iter().any(|other| other == name);
        let known = FORMATS.iter().find(|(_, marks, _)| marks.iter().all(has));
        let mut fields = Self::with_format(known.map_or(Format::Table, |k| k.0), header, mapping)?;

        let required = [(Field::Time, "time"), (Field::X, "x"), (Field::Y, "y")];
        let missing = required.iter().filter(|(field, _)| fields.column(*field).is_none());
        let missing: Vec<_> = missing.map(|&(_, name)| name).collect();
        if !missing.is_empty() {
            return Err(Cause::UnknownColumns { columns: header.to_vec(), missing });
        }
        fields.stated_unit = mapping.unit.or(fields.column(Field::Time).and_then(|at| units[at]));
        fields.usual_unit = known.map(|known| known.2);
        Ok(fields)
    }

    /// Finds what fields there are, and requires none.
    pub(super) fn with_format(
        format: Format,
        header: &[String],
        mapping: &Mapping,
    ) -> Result<Self, Cause> {
        let names: Vec<_> = header.iter().map(|name| split_unit(name).0).collect();
        let mapped = COLUMNS.map(|(field, _)| field.chosen(mapping).map(|n| find_named(header, n)));
        let labels = mapping.labels.iter().filter_map(|name| find_named(header, name).transpose());
        let labels = labels.collect::<Result<Vec<_>, _>>()?;
        let taken = mapped.iter().flatten().flatten().flatten().chain(&labels);
        let taken: Vec<_> = taken.copied().collect();
        let mut columns = [None; COLUMNS.len()];
        for ((field, aliases), mapped) in COLUMNS.into_iter().zip(mapped) {
            let has_events = columns[Field::Event as usize].is_some();
            let (usual, further): (&[&str], &[&str]) = match (field, format) {
                // In other tables, a bare `width` is as likely to be a target's.
                (Field::Width, Format::Recording | Format::Mousetrap) => (aliases, &["width"]),
                (Field::Height, Format::Mousetrap) => (aliases, &["height"]),
                (Field::Session, Format::PsychoPy | Format::JsPsych) => (&[], &[]),
                (Field::Button, _) if mapping.event.as_deref() == Some("") => (&[], &[]),
                (Field::Button, _) if !has_events => (&HELD_COLUMNS, aliases),
                _ => (aliases, &[]),
            };
            let mut aliases = usual.iter().chain(further);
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
        let is_free = |at: &usize| !columns.contains(&Some(*at)) && !labels.contains(at);
        let usual =
            LABEL_COLUMNS.iter().filter_map(|label| names.iter().position(|it| it == label));
        let labels = usual.filter(is_free).chain(labels.iter().copied());
        let labels = labels.map(|at| (header[at].to_lowercase(), at)).collect();
        let header = header.to_vec();
        Ok(Self { format, header, stated_unit: None, usual_unit: None, labels, columns })
    }

    #[inline]
    pub(super) fn column(&self, field: Field) -> Option<usize> {
        self.columns[field as usize]
    }

    /// The columns that are read.
    pub fn needed(&self) -> impl Iterator<Item = usize> {
        (0..self.header.len()).filter(|&column| self.reads(column))
    }

    /// The columns that are not read, but watched.
    pub fn spare(&self) -> Vec<usize> {
        let tells = |name: &str| !name.is_empty() && !DERIVED_COLUMNS.contains(&&*plain(name));
        // In evtrack's log, these hold the pieces of one text.
        let watched = if self.format == Format::Evtrack { 0 } else { SPARE_COLUMNS };
        let spare = (0..self.header.len()).filter(|&at| !self.reads(at) && tells(&self.header[at]));
        spare.take(watched).collect()
    }

    /// An error that another choice of columns would cure.
    pub(super) fn ignored(&self, problem: String) -> Cause {
        Cause::IgnoredColumn { problem, columns: self.header.clone() }
    }

    fn reads(&self, column: usize) -> bool {
        self.columns.contains(&Some(column)) || self.labels.iter().any(|label| label.1 == column)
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
