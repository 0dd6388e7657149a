//! A table's rows by session, as yet unsorted and unjudged, and their cleaning.

use std::collections::HashSet;

use indexmap::IndexMap;

use super::roles::Roles;
use super::schema::{TOTALS, plain};
use super::sorter::{self, Key};
use super::spare::Spare;
use super::unknown::{Changes, Scene};
use super::{buttons, clock, streams};
use crate::dataset::draft::{Contents, Draft, check_units, drop_repeats, signature};
use crate::dataset::dropped::{DropReason, Dropped};
use crate::dataset::error::{ReadError, Result};
use crate::dataset::mapping::{Mapping, TimeUnit};
use crate::dataset::open::Open;
use crate::dataset::path::DataPath;
use crate::dataset::reading::Role;
use crate::parallel::try_map;

pub(in crate::dataset) struct Rough {
    pub(super) roles: Roles,
    pub(super) path: DataPath,
    pub(super) drafts: IndexMap<Key, Draft>,
    /// The column that says whether a button is down, if there is one, and then the unread ones.
    pub(super) spares: Vec<Spare>,
    /// The lines on which the header comes again.
    pub(super) joins: Vec<u32>,
    pub(super) trials: u64,
    pub(super) lines: u32,
    pub(super) stray: Dropped,
    pub(super) dated: bool,
    pub(super) open: Open,
}

impl Rough {
    /// Whether other files may hold more rows of its sessions. Two files' sessions of one name are
    /// the same only if something also says that they are one person's, or one table's. Each file
    /// may number its trials afresh, and a layout says that a file's name means something.
    pub(super) fn may_be_part(&self, mapping: &Mapping) -> bool {
        let (roles, in_partition) = (&self.roles, self.path.partitions().next().is_some());
        let is_owned = roles.has(Role::User) && !plain(roles.name(Role::Session)).contains("trial");
        let is_shareable = match roles.has(Role::Session) {
            true => in_partition || is_owned || self.path.is_named_as_part(),
            false => in_partition && self.path.is_named_as_part(),
        };
        is_shareable && mapping.layout.is_none() && self.trials == 0 && self.open.is_empty()
    }

    /// What the parts of one table have in common.
    pub fn columns(&self) -> (Vec<String>, Vec<Option<usize>>) {
        (self.roles.header.clone(), self.roles.places.into())
    }

    /// The person and the name of each session.
    pub fn sessions(&self) -> impl Iterator<Item = (Option<&str>, &str)> {
        self.drafts.keys().map(|key| (key.user.as_deref(), &*key.name))
    }

    /// One or more parts as one table, and how many of its lines come before each. What a part
    /// holds of a session is dropped if an earlier one holds just the same.
    pub fn join(parts: Vec<Self>) -> (Self, Vec<u64>) {
        let mut parts = parts.into_iter();
        let mut whole = parts.next().expect("a table has a part");
        let (mut lines_before, mut seen) = (vec![0], HashSet::new());
        if parts.len() > 0 {
            seen.extend(whole.drafts.values().map(|draft| signature(&draft.entries)).enumerate());
        }
        for part in parts {
            let before = whole.lines;
            lines_before.push(before.into());
            for (mut key, mut draft) in part.drafts {
                if !whole.roles.has(Role::Session) {
                    key.name = whole.path.session();
                }
                let slot = whole.drafts.entry(key);
                let is_new = seen.insert((slot.index(), signature(&draft.entries)));
                let joined = slot.or_default();
                joined.dropped.merge(&draft.dropped);
                if !is_new {
                    joined.dropped.add(DropReason::Repeated, draft.entries.len() as u64);
                    continue;
                }
                draft.entries.iter_mut().for_each(|it| it.line = it.line.saturating_add(before));
                joined.entries.append(&mut draft.entries);
                joined.height = joined.height.or(draft.height);
                joined.has_rare_entries |= draft.has_rare_entries;
            }
            let mut spares = part.spares;
            whole.spares.retain_mut(|own| {
                let place = spares.iter().position(|it| it.column == own.column);
                place.map(|at| own.append(spares.remove(at), before)).is_some()
            });
            whole.joins.extend(part.joins.iter().map(|line| line.saturating_add(before)));
            whole.stray.merge(&part.stray);
            whole.dated |= part.dated;
            whole.lines = before.saturating_add(part.lines);
        }
        (whole, lines_before)
    }

    /// The table's sessions, or all that has to be asked about it.
    pub fn clean(self, mapping: &Mapping) -> Result<Contents> {
        let Self { mut roles, mut spares, mut stray, mut open, joins, trials, dated, .. } = self;
        let (mut found, are_people) = sorter::name(self.drafts, &roles, self.path.user());
        let totals = found.extract_if(found.len().min(1).., |draft| is_row_of_totals(draft));
        stray.add(DropReason::NotMouse, totals.count() as u64);
        let is_one_stream = mapping.lacks(Role::Session);
        let sorted = try_map(found, |mut draft| -> Result<_> {
            if dated {
                clock::pass_midnight(&mut draft.entries);
            }
            let changes = if is_one_stream { Vec::new() } else { Changes::of(&draft, &spares) };
            drop_repeats(&mut draft);
            let (mut parts, mut restart) =
                (streams::split_joined(draft, &joins), None::<ReadError>);
            for part in &mut parts {
                match is_one_stream || trials > 1 {
                    true => part.sort(),
                    false => {
                        let asked = streams::sort_one_movement(part, &spares, &roles).err();
                        restart = restart.or(asked);
                    }
                }
            }
            Ok((parts, changes, restart))
        })?;
        let (mut drafts, mut restart) = (Vec::new(), None);
        let mut changes: Vec<_> = spares.iter().map(|_| Changes::default()).collect();
        for (parts, own, asked) in sorted {
            drafts.extend(parts);
            changes.iter_mut().zip(own).for_each(|(all, own)| all.add(own));
            restart = restart.or(asked);
        }

        let are_words_known = open.is_empty();
        let pressed = roles
            .has(Role::Pressed)
            .then(|| buttons::read(&mut drafts, &spares[0], &roles, mapping));
        if matches!(pressed, Some(Ok(false))) {
            roles.places[Role::Pressed as usize] = None;
        } else if pressed.is_some() {
            spares.remove(0);
            changes.remove(0);
        }
        let unit = clock::unit(&roles, dated, &drafts);
        let ms = unit.as_ref().map_or(TimeUnit::Ms, |unit| *unit).in_ms();
        let scene =
            Scene { drafts: &drafts, roles: &roles, mapping, ms, are_people, are_words_known };
        let (questions, is_divided) = scene.questions(&spares, changes);
        open.add(questions);
        open.step(restart.filter(|_| !is_divided).map_or(Ok(()), Err))?;
        open.step(pressed.transpose())?;
        // Sessions that are still mixed up say little of their clock.
        let unit =
            open.step(unit.or_else(|it| if is_divided { Ok(TimeUnit::Ms) } else { Err(it) }))?;
        if !open.is_empty() {
            open.step(check_units(drafts.iter().map(|draft| &draft.entries[..]), mapping))?;
        }
        open.close()?;

        for spare in spares.iter().filter(|_| !roles.is_tools) {
            drafts.iter_mut().for_each(|draft| spare.label(draft, &roles.header[spare.column]));
        }
        let unit = unit.unwrap_or(TimeUnit::Ms);
        let reading = roles.reading(if dated { "clock".into() } else { unit.to_string() });
        Ok(Contents { stray, ..Contents::new(reading, drafts, unit, mapping)? })
    }
}

fn is_row_of_totals(draft: &Draft) -> bool {
    let mut names = draft.user.iter().chain([&draft.name]);
    draft.entries.len() == 1 && names.any(|name| TOTALS.contains(&&*plain(name)))
}

/// The mouse data in a file.
pub(in crate::dataset) enum Found {
    Sessions(Contents),
    /// A table that other files may go on with.
    Part(Box<Rough>),
}
