//! Sessions that should not be trusted: too short, holed, copied or scripted.

use std::collections::HashMap;
use std::fmt;
use std::hash::{DefaultHasher, Hash, Hasher};

use serde::Serialize;

use super::median::median;
use crate::event::{Event, Kind, Session};

const MIN_POSITIONS: usize = 50;
const MIN_DURATION_MS: i64 = 2_000;
/// A silence counts as a gap when it is this long and also a third of the session.
const GAP_MS: i64 = 60_000;
/// A longer step between two moves is a rest, and says nothing about timing or speed.
const REST_MS: i64 = 500;
const STRETCH_MS: i64 = 40;
const BRISK_PX: f32 = 4.0;
/// Fewer steps or clicks than these cannot show a script.
const MIN_STEPS: usize = 40;
const MIN_CLICKS: usize = 5;
/// No hand starts from rest and lands on a target this far away within one event.
const TELEPORT_PX: f32 = 100.0;

/// What can look wrong with a session.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Flaw {
    /// Too few events or seconds to say anything.
    Short,
    /// One silence makes up much of it.
    Gap,
    /// Its path is the same as an earlier session's.
    Duplicate,
    /// Its events come like clockwork, with never a pause.
    ConstantTiming,
    /// It moves in straight lines at constant speed.
    StraightPaths,
    /// It jumps to where it clicks.
    Teleports,
}

/// A flaw, with the evidence for it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Flag {
    /// What looks wrong.
    pub flaw: Flaw,
    /// The evidence, in words.
    pub reason: String,
}

impl fmt::Display for Flaw {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(match self {
            Self::Short => "too short",
            Self::Gap => "gap",
            Self::Duplicate => "duplicate",
            Self::ConstantTiming => "constant timing",
            Self::StraightPaths => "straight paths",
            Self::Teleports => "teleports",
        })
    }
}

/// Each session's flags. Of identical sessions, the first is not flagged.
pub(super) fn flags(sessions: &[Session]) -> Vec<Vec<Flag>> {
    let mut originals = HashMap::new();
    let check = |(index, session): (usize, &Session)| {
        let path: Vec<_> =
            session.events.iter().filter(|e| e.kind.has_position()).copied().collect();
        let original = *originals.entry(fingerprint(&path)).or_insert(index);
        let copied = original != index && path.len() >= MIN_POSITIONS;
        let reasons = [
            (Flaw::Short, short(&path)),
            (Flaw::Gap, gap(&session.events)),
            (
                Flaw::Duplicate,
                copied.then(|| format!("the same as {}", title(&sessions[original]))),
            ),
            (Flaw::ConstantTiming, constant_timing(&path)),
            (Flaw::StraightPaths, straight_paths(&path)),
            (Flaw::Teleports, teleports(&session.events)),
        ];
        reasons
            .into_iter()
            .filter_map(|(flaw, reason)| Some(Flag { flaw, reason: reason? }))
            .collect()
    };
    sessions.iter().enumerate().map(check).collect()
}

fn title(session: &Session) -> String {
    match &session.user {
        Some(user) if *user != session.name => format!("{user}/{}", session.name),
        _ => session.name.clone(),
    }
}

/// A hash of the steps alone, so that a copy is found on another clock or at another offset.
fn fingerprint(path: &[Event]) -> u64 {
    let mut hasher = DefaultHasher::new();
    for (dx, dy) in path.windows(2).map(displacement) {
        (dx.round() as i32, dy.round() as i32).hash(&mut hasher);
    }
    hasher.finish()
}

fn short(path: &[Event]) -> Option<String> {
    let ms = path.last().zip(path.first()).map_or(0, |(last, first)| last.time_ms - first.time_ms);
    (path.len() < MIN_POSITIONS || ms < MIN_DURATION_MS)
        .then(|| format!("{} positions in {:.1} s", path.len(), ms as f64 / 1e3))
}

fn gap(events: &[Event]) -> Option<String> {
    let longest = events.windows(2).map(elapsed).max()?;
    let whole: i64 = events.windows(2).map(elapsed).sum();
    (longest >= GAP_MS && longest * 3 > whole)
        .then(|| format!("no event for {} s of its {} s", longest / 1000, whole / 1000))
}

/// A screen's frames are regular too, but a hand pauses, and presses between them. A logger that
/// polls the pointer is regular through the pauses, so its repeated positions are left out.
fn constant_timing(path: &[Event]) -> Option<String> {
    let mut moved = path.to_vec();
    moved.dedup_by(|next, last| {
        displacement(&[*last, *next]) == (0.0, 0.0) && next.kind == Kind::Move
    });
    let steps: Vec<_> = moved.windows(2).map(elapsed).filter(|&ms| ms > 0).collect();
    let usual = usual_step(&moved)?;
    let regular = steps.iter().filter(|&&ms| (ms - usual).abs() <= 1).count();
    let long_enough = steps.len() >= MIN_STEPS && steps.iter().sum::<i64>() >= MIN_DURATION_MS;
    (long_enough && regular * 100 >= steps.len() * 99)
        .then(|| format!("{regular} of {} steps take {usual} ms", steps.len()))
}

/// Compares stretches of a few frames, because at a high rate any step is like the one before.
/// Slow ones are left out: on a grid of pixels, they repeat by themselves.
fn straight_paths(path: &[Event]) -> Option<String> {
    let stride = (STRETCH_MS / usual_step(path)?).max(1) as usize;
    let corners: Vec<_> = path.iter().step_by(stride).copied().collect();
    let is_brisk = |pair: &[Event]| {
        length(displacement(pair)) >= BRISK_PX && (1..=REST_MS).contains(&elapsed(pair))
    };
    let (mut stretches, mut repeats) = (0, 0);
    for three in corners.windows(3).filter(|three| three.windows(2).all(is_brisk)) {
        let (first, second) = (displacement(&three[..2]), displacement(&three[1..]));
        // A script's timer may wander while its steps stay equal, or its steps follow the timer.
        let repeats_at =
            |scale: f32| length((first.0 * scale - second.0, first.1 * scale - second.1)) < 1.5;
        let slowdown = elapsed(&three[1..]) as f32 / elapsed(&three[..2]) as f32;
        stretches += 1;
        repeats += usize::from(repeats_at(1.0) || repeats_at(slowdown));
    }
    (stretches >= MIN_STEPS / 2 && repeats * 10 >= stretches * 7)
        .then(|| format!("{repeats} of {stretches} stretches repeat the one before"))
}

fn usual_step(path: &[Event]) -> Option<i64> {
    let steps = path.windows(2).map(elapsed).filter(|&ms| ms > 0);
    median(steps.map(|ms| ms as f64).collect()).map(|ms| ms as i64)
}

fn teleports(events: &[Event]) -> Option<String> {
    let (mut clicks, mut jumps) = (0, 0);
    // The last step that went anywhere since the previous press; none across a break.
    let mut arrival = None;
    for pair in events.windows(2) {
        let distance = length(displacement(pair));
        if !pair.iter().all(|event| event.kind.has_position()) {
            arrival = None;
        } else if distance > 0.0 {
            arrival = Some(distance);
        }
        if let Some(distance) = arrival.take_if(|_| matches!(pair[1].kind, Kind::Press(_))) {
            clicks += 1;
            jumps += usize::from(distance >= TELEPORT_PX);
        }
    }
    let steps = events.windows(2).filter(|pair| pair.iter().all(|event| event.kind == Kind::Move));
    let lengths: Vec<_> =
        steps.map(|pair| length(displacement(pair))).filter(|&px| px > 0.0).collect();
    let leaps = lengths.iter().filter(|&&px| px >= TELEPORT_PX).count();
    if clicks >= MIN_CLICKS && jumps * 2 > clicks {
        Some(format!("{jumps} of {clicks} clicks follow a jump of {TELEPORT_PX} px or more"))
    } else {
        (lengths.len() >= MIN_STEPS && leaps * 2 > lengths.len())
            .then(|| format!("{leaps} of {} moves jump {TELEPORT_PX} px or more", lengths.len()))
    }
}

fn elapsed(pair: &[Event]) -> i64 {
    pair[1].time_ms - pair[0].time_ms
}

fn displacement(pair: &[Event]) -> (f32, f32) {
    (pair[1].x - pair[0].x, pair[1].y - pair[0].y)
}

fn length((dx, dy): (f32, f32)) -> f32 {
    (dx * dx + dy * dy).sqrt()
}
