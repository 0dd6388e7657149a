//! What a dataset holds, and what was left out of it.

use std::collections::{BTreeMap, BTreeSet};

use serde::Serialize;

use super::median::median;
use super::quality::{self, Flag, Flaw};
use super::reading::{Dropped, Format, Reading};
use super::set::{Dataset, SkippedFile};
use crate::event::{Event, Kind, Session};

/// Below this many moves a second, a stroke is a handful of points.
const THIN_HZ: f64 = 25.0;

/// A summary of a dataset.
#[derive(Clone, Debug, Serialize)]
pub struct Inspection {
    /// The formats that it was read from.
    pub formats: Vec<Format>,
    /// How its files were understood. Those that were understood alike are listed once.
    pub readings: Vec<Reading>,
    /// Whether everyone in it is simulated.
    pub simulated: bool,
    /// How many people are named.
    pub users: usize,
    /// How many sessions there are.
    pub sessions: usize,
    /// How many of them name nobody.
    pub anonymous: usize,
    /// How many of them are test sessions, which only claim to be their account's.
    pub claimed: usize,
    /// Moves, presses, releases, enters and leaves.
    pub events: u64,
    /// The events by kind.
    pub kinds: EventCounts,
    /// The sessions' lengths, added up.
    pub seconds: f64,
    /// Moves a second while the pointer moves, in the median session.
    pub rate: Option<f64>,
    /// What a low rate costs, where any session has one.
    pub rate_cost: Option<String>,
    /// The values of each label.
    pub labels: BTreeMap<String, BTreeSet<String>>,
    /// The rows that did not become events.
    pub dropped: Dropped,
    /// The files that gave no session.
    pub skipped: Vec<SkippedFile>,
    /// How many sessions have a flag.
    pub flagged: usize,
    /// How many sessions have each flag.
    pub flaws: BTreeMap<Flaw, usize>,
    /// How many flagged sessions were removed beforehand.
    pub excluded: usize,
    /// See [`Dataset::checksum`].
    pub checksum: String,
    /// Each session.
    pub details: Vec<SessionSummary>,
}

/// Events by kind.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub struct EventCounts {
    /// Moves and drags.
    pub moves: u64,
    /// Presses, and clicks where the source has no presses.
    pub presses: u64,
    /// Releases.
    pub releases: u64,
    /// Entries into the page.
    pub enters: u64,
    /// Exits from it.
    pub leaves: u64,
    /// Other breaks in the path, such as scrolls. These are not counted as events.
    pub breaks: u64,
}

/// A summary of one session.
#[derive(Clone, Debug, Serialize)]
pub struct SessionSummary {
    /// The person, where known.
    pub user: Option<String>,
    /// The session's name.
    pub session: String,
    /// Its events, counted as for the dataset.
    pub events: u64,
    /// Its length.
    pub seconds: f64,
    /// Moves a second while the pointer moves.
    pub rate: Option<f64>,
    /// Its rows that did not become events.
    pub dropped: u64,
    /// What looks wrong with it.
    pub flags: Vec<Flag>,
}

impl Dataset {
    /// Counts what is in the dataset, and flags the sessions that look wrong.
    pub fn inspect(&self) -> Inspection {
        let sessions = &self.sessions;
        let summaries = sessions.iter().zip(quality::flags(sessions));
        let details: Vec<_> = summaries.map(|(one, flags)| self.summarise(one, flags)).collect();
        let readings = self.readings();
        let formats: BTreeSet<_> = readings.iter().map(|it| it.format).collect();
        let mut flaws = BTreeMap::new();
        for flag in details.iter().flat_map(|session| &session.flags) {
            *flaws.entry(flag.flaw).or_default() += 1;
        }
        let mut labels = BTreeMap::<_, BTreeSet<_>>::new();
        for (label, value) in sessions.iter().flat_map(|session| session.labels.clone()) {
            labels.entry(label).or_default().insert(value);
        }
        let kinds = EventCounts::of(sessions.iter().flat_map(|session| &session.events));
        Inspection {
            formats: formats.into_iter().collect(),
            readings,
            simulated: self.is_simulated(),
            users: sessions.iter().filter_map(|s| s.user.as_ref()).collect::<BTreeSet<_>>().len(),
            sessions: sessions.len(),
            anonymous: sessions.iter().filter(|session| session.user.is_none()).count(),
            claimed: sessions.iter().filter(|session| session.claim.is_some()).count(),
            events: kinds.events(),
            kinds,
            seconds: sessions.iter().map(|s| s.duration_ms() as f64).sum::<f64>() / 1e3,
            rate: median(details.iter().filter_map(|session| session.rate).collect()),
            rate_cost: rate_cost(&details),
            labels,
            dropped: self.dropped(),
            skipped: self.skipped.clone(),
            flagged: details.iter().filter(|session| !session.flags.is_empty()).count(),
            flaws,
            excluded: self.left_out,
            checksum: self.checksum(),
            details,
        }
    }

    fn readings(&self) -> Vec<Reading> {
        let mut alike = BTreeMap::<&Reading, BTreeSet<_>>::new();
        for origin in self.sessions.iter().filter_map(|session| self.origin(session)) {
            let files = alike.entry(&origin.reading).or_default();
            if !files.contains(&origin.files[0]) {
                files.extend(origin.files.iter().cloned());
            }
        }
        let list = |(it, files)| Reading { files: Vec::from_iter(files), ..Reading::clone(it) };
        alike.into_iter().map(list).collect()
    }

    fn summarise(&self, session: &Session, flags: Vec<Flag>) -> SessionSummary {
        SessionSummary {
            user: session.user.clone(),
            session: session.name.clone(),
            events: EventCounts::of(session.events.iter()).events(),
            seconds: session.duration_ms() as f64 / 1e3,
            rate: rate(&session.events),
            dropped: self.origin(session).map_or(0, |origin| origin.dropped.total()),
            flags,
        }
    }
}

impl EventCounts {
    fn of<'a>(events: impl Iterator<Item = &'a Event>) -> Self {
        let mut counts = Self::default();
        for event in events {
            *match event.kind {
                Kind::Move => &mut counts.moves,
                Kind::Press(_) => &mut counts.presses,
                Kind::Release(_) => &mut counts.releases,
                Kind::Enter => &mut counts.enters,
                Kind::Leave => &mut counts.leaves,
                Kind::Interrupt => &mut counts.breaks,
            } += 1;
        }
        counts
    }

    fn events(&self) -> u64 {
        self.moves + self.presses + self.releases + self.enters + self.leaves
    }
}

fn rate_cost(sessions: &[SessionSummary]) -> Option<String> {
    let thin = sessions.iter().filter(|one| one.rate.is_some_and(|hz| hz < THIN_HZ)).count();
    (thin > 0).then(|| {
        format!(
            "{thin} of {} sessions have under {THIN_HZ} moves a second. The fine shape and timing \
             of their strokes are lost, so expect weaker recognition, above all against denser \
             recordings",
            sessions.len()
        )
    })
}

/// From the mean of the steps near the median one: times are whole milliseconds, so the median
/// alone would put 60 Hz at 59 or 62.5.
fn rate(events: &[Event]) -> Option<f64> {
    let moves = events.windows(2).filter(|pair| pair.iter().all(|event| event.kind == Kind::Move));
    let steps = moves.map(|pair| (pair[1].time_ms - pair[0].time_ms) as f64).filter(|&ms| ms > 0.0);
    let usual = median(steps.clone().collect())?;
    let near = steps.filter(|ms| (ms - usual).abs() <= usual / 4.0 + 1.0);
    let (count, sum) = near.fold((0.0, 0.0), |(count, sum), ms| (count + 1.0, sum + ms));
    Some((1e4 * count / sum).round() / 10.0)
}
