use crate::dataset::draft::Draft;
use crate::dataset::mapping::Mapping;
use crate::dataset::reading::Role;
use crate::dataset::table::roles::Roles;

/// What a column seems to do, and the roles in which it would do that, the likeliest first.
pub(super) type Sign = (&'static str, &'static [Role]);

/// A table as it would be read without its unknown columns.
pub(in crate::dataset::table) struct Scene<'a> {
    /// In the file's order, each sorted by time.
    pub drafts: &'a [Draft],
    pub roles: &'a Roles,
    pub mapping: &'a Mapping,
    /// The milliseconds in a unit of its times.
    pub ms: f64,
    /// Whether each session is taken for a person.
    pub are_people: bool,
    /// Otherwise nobody knows yet which rows are clicks.
    pub are_words_known: bool,
}
