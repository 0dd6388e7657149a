use std::fmt;

use serde::{Serialize, Serializer};

/// The kinds of data that are recognised.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Format {
    /// SapiMouse's five columns.
    SapiMouse,
    /// The Balabit Mouse Dynamics Challenge.
    Balabit,
    /// AdSERP's cursor table.
    AdSerp,
    /// The schema of the paper's `mouse.parquet`.
    Paper,
    /// A recording saved from the page.
    Recording,
    /// rrweb's event JSON.
    Rrweb,
    /// PostHog's export of a recording.
    PostHog,
    /// mousetrap's wide or long table.
    Mousetrap,
    /// The data of jsPsych's mouse-tracking extension.
    JsPsych,
    /// PsychoPy's CSV, with a trial in each row.
    PsychoPy,
    /// evtrack's log.
    Evtrack,
    /// Any other table.
    Table,
}

impl fmt::Display for Format {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(match self {
            Self::SapiMouse => "sapimouse",
            Self::Balabit => "balabit",
            Self::AdSerp => "adserp",
            Self::Paper => "paper",
            Self::Recording => "recording",
            Self::Rrweb => "rrweb",
            Self::Mousetrap => "mousetrap",
            Self::PostHog => "posthog",
            Self::JsPsych => "jspsych",
            Self::PsychoPy => "psychopy",
            Self::Evtrack => "evtrack",
            Self::Table => "table",
        })
    }
}

impl Serialize for Format {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}
