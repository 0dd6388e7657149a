/// Why no model could be trained.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum TrainError {
    /// Fewer than two people have usable sessions.
    #[error(
        "training needs at least two named people, each with two seconds of movement or more, \
         and this data has {0}; put sessions in DATA/USER/SESSION.csv or name people in a column"
    )]
    TooFewPeople(usize),
    /// Too few accounts can decide.
    #[error(
        "calibrating needs at least 8 accounts, each with 25 s of movement or more, and there are {0}"
    )]
    TooFewAccounts(usize),
    /// The model to calibrate or to measure can only rank.
    #[error(
        "this model can only rank; start from the shipped model, or train it again with more people"
    )]
    OnlyRanks,
    /// The linear algebra failed.
    #[error("the features vary too little to fit a projection; more varied recordings are needed")]
    Degenerate,
    /// The paper's forest can't take the rows.
    #[cfg(feature = "lab")]
    #[error(transparent)]
    Table(#[from] crate::forest::TableError),
    /// The options contradict each other.
    #[error("{0}")]
    Unsupported(&'static str),
}
