//! Where the samples are, in the tables of tools that write a trial in each row.

use std::collections::HashMap;

use super::schema::{COLUMNS, Places, plain};
use crate::dataset::mapping::TimeUnit;
use crate::dataset::reading::{Format, Role};
use crate::event::Button;

/// The keys of jsPsych's samples, in the order of the roles.
pub(super) const KEYS: [&str; 4] = ["t", "x", "y", "event"];

/// The columns of one stretch of samples. They hold lists of equal length, or single values.
#[derive(Clone, Default)]
pub(super) struct Track {
    pub places: Places,
    /// For each button, a column that says whether it is held.
    pub buttons: Vec<(Button, usize)>,
    /// More columns to expand, where they have a value for each sample.
    pub others: Vec<usize>,
    /// The column of jsPsych's objects, for whose keys the `places` are made up.
    pub objects: Option<usize>,
    /// The column that numbers the trials.
    pub number: Option<usize>,
}

impl Track {
    pub fn columns(&self) -> impl Iterator<Item = (usize, Role)> {
        let buttons = self.buttons.iter().map(|it| (it.1, Role::Pressed));
        let others = [(self.objects, Role::Event), (self.number, Role::Session)];
        let others = others.into_iter().filter_map(|(at, role)| Some((at?, role)));
        in_use(&self.places).chain(buttons).chain(others)
    }
}

pub(super) fn in_use(places: &Places) -> impl Iterator<Item = (usize, Role)> {
    places.iter().zip(COLUMNS).filter_map(|(&at, (role, _))| Some((at?, role)))
}

/// The tool that wrote a header, its unit of time, and the tracks whose time column `is_wanted`.
pub(super) fn find(
    header: &mut Vec<String>,
    is_wanted: impl Fn(Option<usize>) -> bool,
) -> Option<(Format, TimeUnit, Vec<Track>)> {
    let names: Vec<_> = header.iter().map(|name| plain(name)).collect();
    let by_name: HashMap<_, _> = names.iter().map(String::as_str).zip(0..).collect();
    let place = |name: &str| by_name.get(name).copied();
    let track = |columns: &[usize]| {
        let places = std::array::from_fn(|role| columns.get(role).copied());
        let track = Track { places, number: place("trialindex"), ..Track::default() };
        is_wanted(Some(columns[0])).then_some(track)
    };
    // `timestamps_NAME`, `xpos_NAME` and `ypos_NAME`
    let mousetrap = |time: usize| {
        let name = names[time].strip_prefix("timestamps").filter(|name| !name.is_empty())?;
        track(&[time, place(&format!("xpos{name}"))?, place(&format!("ypos{name}"))?])
    };
    // `NAME.time`, `NAME.x`, `NAME.y` and `NAME.leftButton`
    let psychopy = |time: usize| {
        let name = names[time].strip_suffix("time").filter(|name| !name.is_empty())?;
        let find = |end: &str| place(&format!("{name}{end}"));
        let buttons = [(Button::Left, "left"), (Button::Right, "right"), (Button::Middle, "mid")];
        let buttons = buttons.map(|(it, side)| Some((it, find(&format!("{side}button"))?)));
        let buttons: Vec<_> = buttons.into_iter().flatten().collect();
        (header[time].to_lowercase().ends_with(".time") || !buttons.is_empty()).then_some(())?;
        Some(Track { buttons, ..track(&[time, find("x")?, find("y")?])? })
    };
    let mousetrap: Vec<_> = (0..names.len()).filter_map(mousetrap).collect();
    let psychopy: Vec<_> = (0..names.len()).filter_map(psychopy).collect();
    if !mousetrap.is_empty() {
        return Some((Format::Mousetrap, TimeUnit::Ms, mousetrap));
    } else if !psychopy.is_empty() {
        return Some((Format::PsychoPy, TimeUnit::S, psychopy));
    }
    let objects = place("mousetrackingdata")?;
    let made_up = track(&[0, 1, 2, 3].map(|key| header.len() + key))?;
    header.extend(KEYS.map(|key| format!("{}.{key}", header[objects])));
    Some((Format::JsPsych, TimeUnit::Ms, vec![Track { objects: Some(objects), ..made_up }]))
}
