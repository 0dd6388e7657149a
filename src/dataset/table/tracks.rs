//! Where the samples are, in a table with a trial in each row.

use std::collections::HashMap;

use super::schema::plain;
use crate::dataset::format::Format;
use crate::event::Button;

/// The columns of one stretch of samples.
pub(super) enum Track {
    /// Lists of equal length, or single values: mousetrap's and PsychoPy's.
    Lists { time_x_y: [usize; 3], buttons: Vec<(Button, usize)> },
    /// A JSON list of objects: jsPsych's.
    Objects(usize),
}

/// Gives the track that a column starts, in one tool's spelling.
type Finder<'a> = &'a dyn Fn(usize) -> Option<Track>;

pub(super) struct Tracks {
    pub format: Format,
    pub all: Vec<Track>,
    /// The column that numbers the trials, in place of a session column.
    pub number: Option<usize>,
}

impl Tracks {
    pub fn find(header: &[String]) -> Option<Self> {
        let names: Vec<_> = header.iter().map(|name| plain(name)).collect();
        let places: HashMap<_, _> = names.iter().map(String::as_str).zip(0..).collect();
        let place = |name: &str| places.get(name).copied();
        // `timestamps_NAME`, `xpos_NAME` and `ypos_NAME`
        let mousetrap = |time: usize| {
            let name = names[time].strip_prefix("timestamps").filter(|name| !name.is_empty())?;
            let time_x_y = [time, place(&format!("xpos{name}"))?, place(&format!("ypos{name}"))?];
            Some(Track::Lists { time_x_y, buttons: Vec::new() })
        };
        // `NAME.time`, `NAME.x`, `NAME.y` and `NAME.leftButton`
        let psychopy = |time: usize| {
            let name = names[time].strip_suffix("time")?;
            let before_time = header[time].get(..header[time].len().checked_sub(4)?)?;
            let find = |end: &str| place(&format!("{name}{end}"));
            let buttons =
                [(Button::Left, "left"), (Button::Right, "right"), (Button::Middle, "mid")];
            let buttons = buttons.map(|(it, side)| Some((it, find(&format!("{side}button"))?)));
            let buttons: Vec<_> = buttons.into_iter().flatten().collect();
            let is_psychopy =
                !name.is_empty() && (before_time.ends_with('.') || !buttons.is_empty());
            Some(Track::Lists { time_x_y: [time, find("x")?, find("y")?], buttons })
                .filter(|_| is_psychopy)
        };
        let jspsych = |at: usize| (names[at] == "mousetrackingdata").then_some(Track::Objects(at));
        let tools: [(Format, Finder); 3] = [
            (Format::Mousetrap, &mousetrap),
            (Format::PsychoPy, &psychopy),
            (Format::JsPsych, &jspsych),
        ];
        tools.into_iter().find_map(|(format, track)| {
            let all: Vec<_> = (0..names.len()).filter_map(track).collect();
            (!all.is_empty()).then(|| Self { format, all, number: place("trialindex") })
        })
    }

    pub fn columns(&self) -> Vec<usize> {
        let columns = |track: &Track| match track {
            Track::Lists { time_x_y, buttons } => {
                time_x_y.iter().copied().chain(buttons.iter().map(|button| button.1)).collect()
            }
            Track::Objects(column) => vec![*column],
        };
        self.all.iter().flat_map(columns).chain(self.number).collect()
    }
}
