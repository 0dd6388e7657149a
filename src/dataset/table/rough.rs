//! A table's rows by session, as yet unsorted and unjudged, and their cleaning.

use indexmap::IndexMap;

use super::roles::Roles;
use super::schema::{TOTALS, plain};
use super::sorter::{self, Key};
use super::spare::Spare;
use super::unknown::{Changes, Scene};
use super::{buttons, clock, streams};
use crate::dataset::draft::{Contents, Draft, check_units, drop_repeats};
use crate::dataset::error::{Open, Result};
use crate::dataset::mapping::{Mapping, TimeUnit};
use crate::dataset::path::DataPath;
use crate::dataset::reading::{DropReason, Dropped, Role};
use crate::parallel::try_map;

#[derive(Default)]
pub(in crate::dataset) struct Rough {
    pub(super) roles: Roles,
    pub(super) path: DataPath,
    pub(super) drafts: IndexMap<Key, Draft>,
    /// The column that says whether a button is down, if there is one, and then the unread ones.
    pub(super) spares: Vec<Spare>,
    /// The lines on which the header comes again.
    pub(super) joins: Vec<u32>,
    pub(super) trials: u64,
    /// The line of the last row that was kept.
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
            let (mut parts, mut restart) = (streams::split_joined(draft, &joins), Ok(()));
            for part in &mut parts {
                match is_one_stream || trials > 1 {
                    true => part.sort(),
                    false => {
                        restart = restart.and(streams::sort_one_movement(part, &spares, &roles))
                    }
                }
            }
            Ok((parts, changes, restart))
        })?;
        let (mut drafts, mut restart) = (Vec::new(), Ok(()));
        let mut changes: Vec<_> = spares.iter().map(|_| Changes::default()).collect();
        for (parts, own, asked) in sorted {
            drafts.extend(parts);
            changes.iter_mut().zip(own).for_each(|(all, own)| all.add(own));
            restart = restart.and(asked);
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
        open.step(if is_divided { Ok(()) } else { restart })?;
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
