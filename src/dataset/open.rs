use super::error::{Cause, ReadError, Result};
use super::question::Question;

/// A file's questions so far, so that they are all asked at once.
#[derive(Default)]
pub(super) struct Open {
    questions: Vec<Question>,
    /// Where the first came up.
    line: Option<u64>,
}

impl Open {
    pub fn is_empty(&self) -> bool {
        self.questions.is_empty()
    }

    pub fn add(&mut self, questions: impl IntoIterator<Item = Question>) {
        self.questions.extend(questions);
    }

    /// A step's result, or nothing if it asked. Another error ends the reading, with the questions
    /// if there are any, since it may follow from them.
    pub fn step<T>(&mut self, result: Result<T, impl Into<ReadError>>) -> Result<Option<T>> {
        match result.map_err(Into::into) {
            Ok(value) => Ok(Some(value)),
            Err(ReadError { cause: Cause::Unclear(questions), line, .. }) => {
                self.line = self.line.or(line.filter(|_| self.is_empty()));
                self.add(questions);
                Ok(None)
            }
            Err(error) => Err(self.close().err().unwrap_or(error)),
        }
    }

    /// Fails with the questions, if there are any.
    pub fn close(&mut self) -> Result<()> {
        match std::mem::take(self) {
            open if open.is_empty() => Ok(()),
            Self { questions, line } => Err(ReadError { line, ..Cause::Unclear(questions).into() }),
        }
    }
}
