use crate::train::TrainError;

pub(super) type Result<T, Error = EvalError> = std::result::Result<T, Error>;

/// Why the data can't be evaluated as asked.
#[derive(Debug, thiserror::Error)]
pub enum EvalError {
    /// Under `paper`, too few people have a session that is long enough.
    #[error(
        "the paper protocol needs at least two named people with a session of 250 moves or \
         clicks (five chunks of 50), and this data has {0}"
    )]
    TooFewChunks(usize),
    /// Nobody has both a session to train on and another to test.
    #[error(
        "no session is left to test: this protocol needs named people with two sessions or more, \
         one to train on and one to test; with one session each, use the paper protocol"
    )]
    NothingToTest,
    /// Every session that would be tested repeats training data.
    #[error("all {0} sessions to test are copies of training data; the test needs others")]
    OnlyCopies(usize),
    /// A given method failed, or gave scores that can't be used.
    #[error("the method's scores can't be used: {0}")]
    Method(String),
    /// A session was selected for both sides.
    #[error("session {0:?} matches both --train-sessions and --test-sessions")]
    OnBothSides(String),
    /// A pattern of session names is malformed.
    #[error(transparent)]
    Pattern(#[from] globset::Error),
    /// Under `unseen`, there are too few people to leave a quarter out.
    #[error("the unseen protocol needs at least 8 people with two sessions, and this data has {0}")]
    TooFewToLeaveOut(usize),
    /// Under `balabit`, genuine or impostor sessions are lacking.
    #[error(
        "the balabit protocol needs a folder with training_files, test_files and \
         public_labels.csv, labelling both genuine and impostor sessions"
    )]
    NoLabels,
    /// The options, or two tables, don't go together; or an option names what is not there.
    #[error("{}", crate::dataset::names::printable(.0))]
    Unsupported(String),
    /// Training failed.
    #[error(transparent)]
    Train(#[from] TrainError),
}

pub(super) fn refuse<T>(why: impl Into<String>) -> Result<T> {
    Err(EvalError::Unsupported(why.into()))
}
