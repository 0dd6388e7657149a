use crate::file::FileError;
use crate::train::TrainError;

/// What is wrong with a caller's arguments. A visitor's sample is never among them.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum BadCall {
    /// Everybody whose string is missing would share one account, sign-in or action.
    #[error("{0} must not be empty")]
    Empty(&'static str),
    /// A database could not index the key.
    #[error("account must have at most {0} bytes")]
    LongAccount(usize),
    /// The template to start from can't be opened.
    #[error(transparent)]
    Template(FileError),
}

/// Why a call has no answer. `E` is the store's own error.
#[derive(Debug, thiserror::Error)]
pub enum GuardError<E> {
    /// The caller's mistake.
    #[error(transparent)]
    Call(#[from] BadCall),
    /// The store gave something that is no record of this release. `withdraw` still erases it.
    #[error(transparent)]
    Record(#[from] FileError),
    /// The store failed.
    #[error("the store failed: {0}")]
    Store(E),
    /// No swap was won.
    #[error("the store refused {0} swaps in a row; check that its swap gives true when it writes")]
    Contended(usize),
    /// The model can't be measured or calibrated.
    #[error(transparent)]
    Model(#[from] TrainError),
}
