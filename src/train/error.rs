use crate::forest::TableError;

/// Why no model could be trained.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum TrainError {
    /// Fewer than two people have usable sessions.
    #[error(
        "training needs at least two named people, each with two seconds of movement or more, \
         and this data has {0}; put sessions in DATA/USER/SESSION.csv or name people in a column"
    )]
    TooFewPeople(usize),
    /// Too few people have enough movement to set thresholds on.
    #[error(
        "calibrating needs at least 8 named people, each with a minute of movement or more, and \
         this data has {0}"
    )]
    TooFewVolunteers(usize),
    /// The model to calibrate has no pair forest.
    #[error("calibrating needs a model that can verify: train it again, with --set full")]
    NothingToCalibrate,
    /// The linear algebra failed.
    #[error("the features vary too little to fit a projection; more varied recordings are needed")]
    Degenerate,
    /// The paper's forest can't take the rows.
    #[error(transparent)]
    Table(#[from] TableError),
    /// The options contradict each other.
    #[error("{0}")]
    Unsupported(&'static str),
}
