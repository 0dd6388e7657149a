//! Giving a table's columns their roles.

use std::collections::BTreeMap;

use super::schema::{
    COLUMNS, DERIVED_COLUMNS, FORMATS, LABEL_COLUMNS, LAST_RESORTS, Places, UNITS, look_up, plain,
};
use super::source::{Need, Table, find_column};
use super::tracks::{self, Track};
use crate::dataset::error::{Cause, Result, list};
use crate::dataset::mapping::{Mapping, TimeUnit};
use crate::dataset::names::shorten;
use crate::dataset::path::DataPath;
use crate::dataset::question::{Question, Setting};
use crate::dataset::reading::{Format, Reading, Role};

/// How many of the columns that are not read are watched.
const SPARE_COLUMNS: usize = 64;

pub(super) const RESTORE_NAMES: &str =
    "If a tool such as mousetrap or PsychoPy wrote it under other names, restore them with";

#[derive(Clone, Default)]
pub(super) struct Roles {
    pub format: Format,
    /// The file's own columns, and then those that are made up for it.
    pub header: Vec<String>,
    pub own: usize,
    /// What folders such as `user=ann` give for the columns after the file's own.
    pub partitions: Vec<String>,
    pub places: Places,
    /// The columns that divide sessions and become labels.
    pub labels: Vec<usize>,
    /// Where the samples are, if each row is a trial.
    pub tracks: Vec<Track>,
    /// Whether a tool's format gave the tracks, and not the lists that happen to be there.
    pub is_tools: bool,
    /// The columns that the mapping passes over.
    pub ignored: Vec<usize>,
    /// The unit that the mapping or the time column's name gives.
    pub stated_unit: Option<TimeUnit>,
    /// The unit that the format is published in.
    pub usual_unit: Option<TimeUnit>,
    /// The columns whose names suit a role that another has taken.
    runners_up: Vec<(Role, usize)>,
}

/// What the first row that has a position shows, and the columns' names alone cannot.
#[derive(Default)]
struct Glance {
    filled: Vec<usize>,
    /// The columns that hold lists, if the position is one.
    lists: Vec<usize>,
}

impl Glance {
    fn at(table: &impl Table, xs: &[usize], needs: &[Need]) -> Result<Self> {
        let (mut filled, mut lists) = (Vec::new(), Vec::new());
        table.visit(needs.iter().map(|&it| it.min(Need::Watched)).collect(), &mut |_, cell| {
            let is_filled = |&at: &usize| needs[at] > Need::Unused && !cell(at).is_missing();
            if xs.iter().any(is_filled) {
                filled = (0..needs.len()).filter(is_filled).collect();
            }
            if xs.iter().any(|&at| cell(at).is_list()) {
                lists = filled.iter().copied().filter(|&at| cell(at).is_list()).collect();
            }
            Ok(filled.is_empty())
        })?;
        Ok(Self { filled, lists })
    }
}

impl Roles {
    /// The roles by the names, and by the first row that has a position.
    pub fn of(table: &impl Table, path: &DataPath, mapping: &Mapping) -> Result<Self> {
        let named = Self::by_name(table.header(), path, mapping)?;
        let xs: Vec<_> = named.candidates(Role::X).collect();
        if xs.is_empty() || !named.missing().is_empty() {
            return Ok(named);
        }
        // Without lists, only the candidates for the event matter, so no others are decoded.
        let mut needs = vec![Need::Unused; named.own];
        named.candidates(Role::Event).chain(xs.clone()).for_each(|at| needs[at] = Need::Watched);
        let mut glance = Glance::at(table, &xs, &needs)?;
        if !glance.lists.is_empty() {
            glance = Glance::at(table, &xs, &named.needs())?;
        }
        Ok(Self::new(table.header(), path, mapping, &glance)?)
    }

    pub fn by_name(header: &[String], path: &DataPath, mapping: &Mapping) -> Result<Self, Cause> {
        Self::new(header, path, mapping, &Glance::default())
    }

    fn new(
        header: &[String],
        path: &DataPath,
        mapping: &Mapping,
        glance: &Glance,
    ) -> Result<Self, Cause> {
        let renamed = header.iter().map(|name| mapping.renamed.get(name).unwrap_or(name).clone());
        let mut roles = Self { header: renamed.collect(), own: header.len(), ..Self::default() };
        let is_ignored = |name: &String| {
            let is_alike = |it: &String| !header.contains(it) && plain(it) == plain(name);
            mapping.ignored.iter().any(|it| it == name || is_alike(it))
        };
        roles.ignored = (0..roles.own).filter(|&at| is_ignored(&roles.header[at])).collect();
        for (key, value) in path.partitions().filter(|_| mapping.layout.is_none()) {
            if !roles.header.contains(&key) {
                roles.header.push(key);
                roles.partitions.push(value);
            }
        }
        let named = |name: &str| (!name.is_empty()).then(|| find_column(&roles.header, name));
        roles.labels =
            mapping.labels.iter().filter_map(|it| named(it)).collect::<Result<_, _>>()?;
        for (role, _) in COLUMNS {
            roles.places[role as usize] = mapping.column(role).and_then(named).transpose()?;
        }
        let (names, units): (Vec<_>, Vec<_>) = roles.header.iter().map(|it| split_unit(it)).unzip();
        let has = |name: &&str| names.iter().any(|other| other == name);
        let list = roles.column(Role::Time).filter(|at| glance.lists.contains(at));
        let is_wanted = |time| mapping.column(Role::Time).is_none() || time == list;
        if let Some((format, unit, tracks)) = tracks::find(&mut roles.header, is_wanted) {
            (roles.format, roles.usual_unit, roles.tracks) = (format, Some(unit), tracks);
            roles.is_tools = true;
        } else if let Some(known) = FORMATS.iter().find(|(_, marks, _)| marks.iter().all(has)) {
            (roles.format, roles.usual_unit) = (known.0, Some(known.2));
        }
        roles.fill(&names, mapping, glance)?;
        roles.stated_unit = mapping.unit.or(roles.column(Role::Time).and_then(|at| units[at]));
        Ok(roles)
    }

    /// Gives out the roles that the mapping leaves open.
    fn fill(&mut self, names: &[String], mapping: &Mapping, glance: &Glance) -> Result<(), Cause> {
        for (role, aliases) in COLUMNS.into_iter().filter(|it| mapping.column(it.0).is_none()) {
            let named = |alias| (0..names.len()).filter(move |&at| names[at] == alias);
            let aliases = self.aliases(role, aliases, mapping).into_iter();
            let mut found: Vec<_> =
                aliases.flat_map(named).filter(|&at| self.is_free(at)).collect();
            match role {
                // Beside lists, a single value is about the trial, and not about its samples.
                Role::Time | Role::X | Role::Y | Role::Event | Role::Button | Role::Pressed
                    if !glance.lists.is_empty() =>
                {
                    found.retain(|at| glance.lists.contains(at));
                }
                Role::Event => found.sort_by_key(|at| !glance.filled.contains(at)),
                // R calls its row numbers `X`.
                Role::X if !self.header.contains(&"Y".into()) => {
                    let is_pair = found.len() == 1 && names.contains(&"y".into());
                    found.retain(|&at| is_pair || self.header[at] != "X");
                }
                _ => {}
            }
            let Some((&first, others)) = found.split_first() else { continue };
            self.places[role as usize] = Some(find_column(&self.header, &self.header[first])?);
            self.runners_up.extend(others.iter().take(SPARE_COLUMNS).map(|&at| (role, at)));
        }
        if !self.has(Role::Event) && !self.has(Role::Pressed) {
            let is_open = |_: &usize| mapping.column(Role::Pressed).is_none();
            self.places[Role::Pressed as usize] = self.column(Role::Button).filter(is_open);
        }
        let usual = LABEL_COLUMNS.iter().filter_map(|&it| names.iter().position(|name| name == it));
        for at in usual.chain(self.own..names.len()) {
            self.labels.extend(self.is_free(at).then_some(at));
        }
        if self.missing().is_empty() && self.tracks.is_empty() && !glance.lists.is_empty() {
            let others = glance.lists.clone();
            self.tracks.push(Track { places: self.places, others, ..Track::default() });
        } else if self.format == Format::PsychoPy {
            // Any of these may hold a button's list.
            let others = self.spare();
            self.tracks.iter_mut().for_each(|track| track.others.clone_from(&others));
        }
        Ok(())
    }

    /// The names that a role goes by in this table.
    fn aliases(&self, role: Role, usual: &[&'static str], mapping: &Mapping) -> Vec<&'static str> {
        let (event, button) = (mapping.column(Role::Event), mapping.column(Role::Button));
        match (role, self.format) {
            // In other tables, a bare `width` is as likely to be a target's.
            (Role::Width, Format::Recording | Format::Mousetrap) => [usual, &["width"]].concat(),
            (Role::Height, Format::Mousetrap) => vec!["height"],
            (Role::Session, Format::PsychoPy | Format::JsPsych) => Vec::new(),
            (Role::User | Role::Session | Role::Width, _) => usual.to_vec(),
            _ if !self.tracks.is_empty() => Vec::new(),
            (Role::Button | Role::Pressed, _) if event == Some("") => Vec::new(),
            (Role::Pressed, _) if !self.has(Role::Event) && button.is_some() => Vec::new(),
            _ => usual.to_vec(),
        }
    }

    /// The file's own columns whose names suit a role.
    fn candidates(&self, role: Role) -> impl Iterator<Item = usize> {
        let others = self.runners_up.iter().filter(move |it| it.0 == role).map(|it| it.1);
        others.chain(self.column(role)).filter(|&at| at < self.own)
    }

    fn missing(&self) -> Vec<Role> {
        let needed = [Role::Time, Role::X, Role::Y].into_iter();
        needed.filter(|&role| !self.has(role) && self.tracks.is_empty()).collect()
    }

    /// The question to ask where the time or the position has no column.
    pub fn lack(&self) -> Option<Question> {
        let missing = Some(self.missing()).filter(|roles| !roles.is_empty())?;
        let roles = missing.iter().map(Role::to_string).collect::<Vec<_>>().join(" or ");
        let columns = list(&self.header);
        let problem = format!("has no column known as {roles}. Its columns are: {columns}");
        let options: Vec<_> = missing.into_iter().map(Setting::Column).collect();
        let question = Question::new(problem).ask_for("Name them with", &options);
        let question = question.ask_for(RESTORE_NAMES, &[Setting::RenameColumn]);
        let shown = self.header.iter().take(SPARE_COLUMNS);
        Some(shown.fold(question, |question, name| question.about(name, [])))
    }

    /// The questions to ask where two columns could fill one role. For the roles that are not asked
    /// about, a wrong choice shows in the rows.
    pub fn rivals(&self) -> Vec<Question> {
        let stem = |name: &str| split_unit(name).0.trim_end_matches("id").to_owned();
        let is_pair = stem(self.name(Role::X)).replace('x', "y") == stem(self.name(Role::Y));
        let is_rival = |&&(role, at): &&(Role, usize)| {
            let (other, is_known) = (stem(&self.header[at]), self.format != Format::Table);
            match role {
                Role::X | Role::Y => !is_pair || !LAST_RESORTS.contains(&&*other),
                Role::Time => !is_known && !LAST_RESORTS.contains(&&*other),
                Role::User => !is_known && other != stem(self.name(role)),
                _ => false,
            }
        };
        let ask = |&(role, other): &(Role, usize)| {
            let names = [self.name(role), &self.header[other]];
            let [one, other] = names.map(|name| shorten(name, 60));
            Question::new(format!("`{one}` and `{other}` could both be the {role}"))
                .about(names[0], [])
                .about(names[1], [])
                .offer("For the first, give", Setting::Column(role), names[0])
                .offer("For the second, give", Setting::Column(role), names[1])
        };
        let mut rivals: Vec<_> = self.runners_up.iter().filter(is_rival).collect();
        rivals.dedup_by_key(|it| it.0);
        rivals.into_iter().map(ask).collect()
    }

    #[inline]
    pub fn column(&self, role: Role) -> Option<usize> {
        self.places[role as usize]
    }

    pub fn has(&self, role: Role) -> bool {
        self.column(role).is_some()
    }

    pub fn name(&self, role: Role) -> &str {
        self.column(role).map_or("", |column| &self.header[column])
    }

    /// Each column that is read, and as what.
    pub fn all(&self) -> impl Iterator<Item = (usize, Role)> {
        let tracks = self.tracks.iter().flat_map(Track::columns);
        let labels = self.labels.iter().map(|&at| (at, Role::Label));
        tracks::in_use(&self.places).chain(tracks).chain(labels)
    }

    fn is_free(&self, column: usize) -> bool {
        !self.places.contains(&Some(column))
            && !self.labels.contains(&column)
            && !self.ignored.contains(&column)
    }

    /// How much each of the file's own columns is wanted.
    pub fn needs(&self) -> Vec<Need> {
        let mut needs = vec![Need::Unused; self.own];
        for (at, role) in self.all().filter(|it| it.0 < self.own) {
            // A column that has a second role is read exactly.
            let is_measure = role <= Role::Y && needs[at] != Need::Read;
            needs[at] = if is_measure { Need::Measured } else { Need::Read };
        }
        // evtrack's others hold the pieces of one text, and jsPsych's objects leave nothing open.
        if matches!(self.format, Format::Evtrack | Format::JsPsych) {
            return needs;
        }
        let tells = |name: &str| !name.is_empty() && !DERIVED_COLUMNS.contains(&&*plain(name));
        let others = needs.iter_mut().enumerate().filter(|it| *it.1 == Need::Unused);
        for (rank, (at, need)) in others.filter(|it| tells(&self.header[it.0])).enumerate() {
            if rank < SPARE_COLUMNS || self.runners_up.iter().any(|it| it.1 == at) {
                *need = Need::Watched;
            }
        }
        needs
    }

    /// Its columns that are not read, but watched.
    pub fn spare(&self) -> Vec<usize> {
        (0..).zip(self.needs()).filter(|it| it.1 == Need::Watched).map(|it| it.0).collect()
    }

    pub fn reading(&self, time_unit: String) -> Reading {
        let read: BTreeMap<_, _> = self.all().collect();
        let columns = read.iter().map(|(&at, &role)| (self.header[at].clone(), role)).collect();
        let ignored = (0..self.own).filter(|at| !read.contains_key(at));
        let ignored = ignored.map(|at| self.header[at].clone()).filter(|name| !name.is_empty());
        let (format, ignored) = (self.format, ignored.collect());
        Reading { format, columns, ignored, time_unit, files: Vec::new() }
    }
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
