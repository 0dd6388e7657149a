//! The `DATA` argument, and the options that say how to read it.

use std::path::{Path, PathBuf};

use anyhow::ensure;
use clap::{Args, ValueEnum};

use super::output;
use crate::dataset::DropReason::{NativeDrag, NoPosition, NoTime, OtherDevice, Repeated};
use crate::dataset::{
    self, ButtonWord, Dataset, Decimal, Layout, Mapping, Meaning, ReadOptions, Role, Screen,
    TimeUnit, Units,
};

const OTHER_TABLES: &str = "Other tables";

/// The data that a command reads.
#[derive(Args, Clone, Debug)]
pub struct Input {
    /// A CSV, Parquet, JSON, zip or gzip file, or a folder of USER/SESSION files
    #[arg(value_hint = clap::ValueHint::AnyPath)]
    pub data: PathBuf,
    /// Use only the sessions whose name matches, such as '*3min'
    #[arg(long, value_name = "GLOB")]
    pub sessions: Option<String>,
    /// Leave out the sessions that `inspect` flags
    #[arg(long)]
    pub skip_flagged: bool,
    /// What the folders and files stand for, such as '{user}/{day}/{task}'
    #[arg(long, value_name = "PATTERN")]
    layout: Option<Layout>,
    /// What positions are measured in: pixels, height, share or norm
    #[arg(long, value_name = "UNITS", hide_possible_values = true)]
    units: Option<Units>,
    /// The screen's size in pixels, such as 1920x1080
    #[arg(long, value_name = "WxH", value_parser = |text: &str| Screen::try_from(text.to_owned()))]
    screen: Option<Screen>,

    /// The names of the columns, such as 'time,x,y', for a table that has no header row
    #[arg(long, value_name = "NAMES", value_delimiter = ',', help_heading = OTHER_TABLES)]
    header: Vec<String>,
    /// The column of times
    #[arg(long, value_name = "NAME", help_heading = OTHER_TABLES)]
    time_column: Option<String>,
    /// The column of pixels from the left
    #[arg(long, value_name = "NAME", help_heading = OTHER_TABLES)]
    x_column: Option<String>,
    /// The column of pixels from the top
    #[arg(long, value_name = "NAME", help_heading = OTHER_TABLES)]
    y_column: Option<String>,
    /// The column that says what happened; '' makes every row a move
    #[arg(long, value_name = "NAME", help_heading = OTHER_TABLES)]
    event_column: Option<String>,
    /// The column that says which button, or without an event column, which is held
    #[arg(long, value_name = "NAME", help_heading = OTHER_TABLES)]
    button_column: Option<String>,
    /// The column that says whether the button is down
    #[arg(long, value_name = "NAME", help_heading = OTHER_TABLES)]
    pressed_column: Option<String>,
    /// The column that names the person
    #[arg(long, value_name = "NAME", help_heading = OTHER_TABLES)]
    user_column: Option<String>,
    /// The column that names the session
    #[arg(long, value_name = "NAME", help_heading = OTHER_TABLES)]
    session_column: Option<String>,
    /// A column that divides sessions and becomes a label, as `day` and `task` do
    #[arg(long, value_name = "NAME", help_heading = OTHER_TABLES)]
    label_column: Vec<String>,
    /// The column of viewport widths
    #[arg(long, value_name = "NAME", help_heading = OTHER_TABLES)]
    width_column: Option<String>,
    /// The column of screen heights, where positions are from the centre
    #[arg(long, value_name = "NAME", help_heading = OTHER_TABLES)]
    height_column: Option<String>,
    /// The column that says whether a row is a mouse's, a touch's or a pen's
    #[arg(long, value_name = "NAME", help_heading = OTHER_TABLES)]
    device_column: Option<String>,
    /// A column that gets no role, and raises no question
    #[arg(long, value_name = "NAME", help_heading = OTHER_TABLES)]
    ignore_column: Vec<String>,
    /// Read a column under another name, such as the one that its tool gave it
    #[arg(long, value_name = "OLD=NEW", value_parser = parse_names, help_heading = OTHER_TABLES)]
    rename_column: Vec<(String, String)>,
    /// The unit of the times: s, ms, us, 100ns or ns
    #[arg(long, value_name = "UNIT", hide_possible_values = true, help_heading = OTHER_TABLES)]
    time_unit: Option<TimeUnit>,
    /// The decimal mark: point or comma
    #[arg(long, value_name = "MARK", hide_possible_values = true, help_heading = OTHER_TABLES)]
    decimal: Option<Decimal>,
    /// What a word in the event column means: move, press, release, click, enter, leave,
    /// interrupt, scroll, wheel, menu, touch, pen or ignore
    #[arg(long, value_name = "WORD=MEANING", value_delimiter = ',', value_parser = parse_word::<Meaning>,
        help_heading = OTHER_TABLES)]
    event_word: Vec<(String, Meaning)>,
    /// What a word in the button column means: left, right, middle, none or wheel
    #[arg(long, value_name = "WORD=BUTTON", value_delimiter = ',',
        value_parser = parse_word::<ButtonWord>, help_heading = OTHER_TABLES)]
    button_word: Vec<(String, ButtonWord)>,
}

impl Input {
    /// Reads the data, and says on standard error what was left out.
    pub fn load(&self) -> anyhow::Result<Dataset> {
        let dataset = self.read()?;
        if let [first, others @ ..] = &dataset.skipped[..] {
            let more = match others.len() {
                0 => String::new(),
                count => format!(" (and {count} more: see `inspect`)"),
            };
            output::note(format_args!("skipped {}, which {}{more}", first.file, first.reason));
        }
        let dropped = dataset.dropped();
        for reason in [NoTime, NoPosition, Repeated, OtherDevice, NativeDrag] {
            match dropped.count(reason) {
                0 => {}
                1 => output::note(format_args!("dropped 1 row {reason}")),
                rows => output::note(format_args!("dropped {rows} rows {reason}")),
            }
        }
        Ok(dataset)
    }

    /// Reads another dataset as [`Self::load`] does. `--sessions` chooses among the main data
    /// alone, so it is not applied.
    pub fn load_other(&self, path: &Path) -> anyhow::Result<Dataset> {
        Self { data: path.to_owned(), sessions: None, ..self.clone() }.load()
    }

    pub(super) fn read(&self) -> anyhow::Result<Dataset> {
        let options = ReadOptions { sessions: self.sessions.clone(), mapping: self.mapping() };
        let mut dataset = dataset::read_path(&self.data, &options)?;
        if self.skip_flagged {
            let (all, flagged) = (dataset.sessions.len(), dataset.leave_out_flagged());
            ensure!(
                flagged < all,
                "{}: every session is flagged; see `inspect`",
                self.data.display()
            );
            output::note(format_args!("left out {flagged} of {all} sessions as flagged"));
        }
        Ok(dataset)
    }

    fn mapping(&self) -> Mapping {
        let columns = [
            (Role::Time, &self.time_column),
            (Role::X, &self.x_column),
            (Role::Y, &self.y_column),
            (Role::Event, &self.event_column),
            (Role::Button, &self.button_column),
            (Role::Pressed, &self.pressed_column),
            (Role::User, &self.user_column),
            (Role::Session, &self.session_column),
            (Role::Width, &self.width_column),
            (Role::Height, &self.height_column),
            (Role::Device, &self.device_column),
        ];
        Mapping {
            header: self.header.iter().map(|name| name.trim().to_owned()).collect(),
            columns: columns
                .into_iter()
                .filter_map(|(role, name)| Some((role, name.clone()?)))
                .collect(),
            unit: self.time_unit,
            decimal: self.decimal,
            words: self.event_word.iter().cloned().collect(),
            buttons: self.button_word.iter().cloned().collect(),
            ignored: self.ignore_column.clone(),
            renamed: self.rename_column.iter().cloned().collect(),
            labels: self.label_column.clone(),
            units: self.units,
            screen: self.screen,
            layout: self.layout.clone(),
        }
    }
}

fn parse_names(text: &str) -> Result<(String, String), &'static str> {
    let (old, new) = text.rsplit_once('=').ok_or("write it as OLD=NEW, such as id=mt_id")?;
    Ok((old.to_owned(), new.to_owned()))
}

fn parse_word<T: ValueEnum>(text: &str) -> Result<(String, T), String> {
    let (word, meaning) =
        text.rsplit_once('=').ok_or("write it as WORD=MEANING, such as 1=move")?;
    let unknown = |_| format!("`{meaning}` is not one of the meanings that --help lists");
    Ok((word.to_owned(), T::from_str(meaning, true).map_err(unknown)?))
}
