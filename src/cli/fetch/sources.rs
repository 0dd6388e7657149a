//! The public datasets, and the credit that each is owed.

use clap::ValueEnum;

#[derive(Clone, Copy, ValueEnum)]
pub enum Name {
    /// The paper's data: 1,991 sessions of web browsing, one a person
    Paper,
    /// 120 people playing a point-and-click game, at least two sessions each
    Sapimouse,
    /// 10 people working over remote desktop, with labelled impostor sessions
    Balabit,
}

pub struct Source {
    pub name: &'static str,
    pub url: &'static str,
    /// The name to keep the download under. Without one, it is a zip archive to unpack.
    pub file: Option<&'static str>,
    pub terms: &'static str,
    pub citation: &'static str,
}

impl Name {
    pub fn source(self) -> Source {
        match self {
            Self::Paper => Source {
                name: "paper",
                url: "https://huggingface.co/datasets/dejanseo/mouse_movement_tracking/resolve/main/mouse.parquet",
                file: Some("mouse.parquet"),
                terms: "We know of no licence for it. Check the dataset's page before you use or share it.",
                citation: "dejanseo/mouse_movement_tracking, as studied in Rose, Rouie Miab and Lucas, \
                           \"Exploring Mouse-Based User Identification\", 2025.",
            },
            Self::Sapimouse => Source {
                name: "sapimouse",
                url: "https://www.ms.sapientia.ro/~manyi/sapimouse/sapimouse.zip",
                file: None,
                terms: "We know of no licence for the raw data. Cite the paper, and ask its authors \
                        before you share the files.",
                citation: "Antal, Fejér and Buza, SapiMouse, SACI 2021.",
            },
            Self::Balabit => Source {
                name: "balabit",
                url: "https://github.com/balabit/Mouse-Dynamics-Challenge/archive/refs/heads/master.zip",
                file: None,
                terms: "Offered for research. Cite it.",
                citation: "Fülöp, Kovács, Kurics and Windhager-Pokol, Balabit Mouse Dynamics \
                           Challenge data set, 2016.",
            },
        }
    }
}
