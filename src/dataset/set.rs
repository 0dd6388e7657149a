//! A dataset in memory.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use serde::Serialize;
use sha2::{Digest, Sha256};

use super::mapping::{Mapping, ReadOptions};
use super::reading::{Dropped, Reading};
use super::table::{LABEL_COLUMNS, plain};
use super::{quality, simulate};
use crate::event::{Button, Event, Kind, Session};

/// Sessions, with an account of how they were read.
#[derive(Clone, Debug, Default)]
pub struct Dataset {
    /// What it is called: its path, or what the page was given.
    pub name: String,
    /// How it was read.
    pub options: ReadOptions,
    /// The sessions, ordered by person and then by name. None is empty.
    pub sessions: Vec<Session>,
    /// The files that gave no session.
    pub skipped: Vec<SkippedFile>,
    pub(super) origins: BTreeMap<(Option<String>, String), Origin>,
    /// Dropped rows that belong to none of the sessions.
    pub(super) stray: Dropped,
    pub(super) left_out: usize,
}

/// A file that gave no session.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct SkippedFile {
    /// Its path.
    pub file: String,
    /// Why, as the rest of a sentence that starts with the path.
    pub reason: String,
}

/// Where a session was read from.
#[derive(Clone, Debug)]
pub(super) struct Origin {
    /// Its file, or all the parts of its table.
    pub files: Arc<[String]>,
    pub reading: Arc<Reading>,
    pub dropped: Dropped,
}

impl Dataset {
    /// Whether everyone in it comes from [`simulate`](fn@super::simulate).
    pub fn is_simulated(&self) -> bool {
        let mut users = self.sessions.iter().map(|session| session.user.as_deref());
        users.len() > 0 && users.all(|user| user.is_some_and(simulate::is_simulated))
    }

    /// The labels that are there by the user's choice: from the layout, or from the columns that
    /// divide sessions. Others come from columns that merely hold still.
    pub fn chosen_labels(&self) -> Vec<String> {
        let Mapping { labels, layout, .. } = &self.options.mapping;
        let slots = layout.iter().flat_map(|layout| &layout.slots);
        let chosen = slots.chain(labels).map(String::as_str).chain(LABEL_COLUMNS);
        let chosen: Vec<_> = chosen.map(plain).collect();
        let all: BTreeSet<_> = self.sessions.iter().flat_map(|it| it.labels.keys()).collect();
        let is_key = |label: &str| matches!(label, "user" | "session");
        all.into_iter().filter(|it| chosen.contains(&plain(it)) && !is_key(it)).cloned().collect()
    }

    /// The rows that did not become events.
    pub fn dropped(&self) -> Dropped {
        let mut dropped = self.stray.clone();
        let origins = self.sessions.iter().filter_map(|session| self.origin(session));
        origins.for_each(|origin| dropped.merge(&origin.dropped));
        dropped
    }

    /// Removes the sessions that [`Dataset::inspect`] flags, and says how many they were.
    pub fn leave_out_flagged(&mut self) -> usize {
        let before = self.sessions.len();
        let mut flags = quality::flags(&self.sessions).into_iter();
        self.sessions.retain(|_| flags.next().is_some_and(|flags| flags.is_empty()));
        self.left_out += before - self.sessions.len();
        before - self.sessions.len()
    }

    /// How many sessions [`Dataset::leave_out_flagged`] has removed.
    pub fn left_out(&self) -> usize {
        self.left_out
    }

    /// The SHA-256 of the names, labels and events, in hexadecimal. It does not depend on the
    /// file format, so the page and the command line agree on it.
    pub fn checksum(&self) -> String {
        let mut hash = Sha256::new();
        for session in &self.sessions {
            for name in [session.user.as_deref().unwrap_or_default(), &session.name] {
                hash.update((name.len() as u64).to_le_bytes());
                hash.update(name);
            }
            hash.update([session.claim.map_or(0, |claim| claim as u8 + 1)]);
            hash.update((session.events.len() as u64).to_le_bytes());
            session.events.iter().for_each(|event| hash.update(event_bytes(event)));
        }
        hash.finalize().iter().map(|byte| format!("{byte:02x}")).collect()
    }

    pub(super) fn origin(&self, session: &Session) -> Option<&Origin> {
        self.origins.get(&(session.user.clone(), session.name.clone()))
    }
}

impl From<Vec<Session>> for Dataset {
    fn from(sessions: Vec<Session>) -> Self {
        Self { sessions, ..Self::default() }
    }
}

fn event_bytes(event: &Event) -> [u8; 19] {
    let with = |code: u8, button: Button| code + button as u8;
    let mut bytes = [0; 19];
    bytes[..8].copy_from_slice(&event.time_ms.to_le_bytes());
    bytes[8..12].copy_from_slice(&event.x.to_le_bytes());
    bytes[12..16].copy_from_slice(&event.y.to_le_bytes());
    bytes[16..18].copy_from_slice(&event.width.map_or(0, u16::from).to_le_bytes());
    bytes[18] = match event.kind {
        Kind::Move => 0,
        Kind::Enter => 1,
        Kind::Leave => 2,
        Kind::Interrupt => 3,
        Kind::Press(button) => with(4, button),
        Kind::Release(button) => with(8, button),
    };
    bytes
}
