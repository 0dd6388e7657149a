//! Failures, as a client and the log see them.

use axum::Json;
use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};
use serde_json::json;

use super::log;
use crate::guard::{BadCall, GuardError};
use crate::matcher::BadPolicy;

/// A status, and a sentence that is sent as `{ "error": … }`.
#[derive(Debug)]
pub(super) struct Problem(pub StatusCode, pub String);

impl Problem {
    /// A failure that is not the caller's, and so is logged.
    pub fn unavailable(cause: impl std::fmt::Display) -> Self {
        log(format_args!("error: {cause:#}"));
        Self(StatusCode::SERVICE_UNAVAILABLE, format!("{cause:#}"))
    }
}

impl IntoResponse for Problem {
    fn into_response(self) -> Response {
        (self.0, Json(json!({ "error": self.1 }))).into_response()
    }
}

impl From<BadCall> for Problem {
    fn from(error: BadCall) -> Self {
        Self(StatusCode::BAD_REQUEST, error.to_string())
    }
}

impl From<BadPolicy> for Problem {
    fn from(error: BadPolicy) -> Self {
        Self(StatusCode::BAD_REQUEST, error.to_string())
    }
}

impl From<GuardError<anyhow::Error>> for Problem {
    fn from(error: GuardError<anyhow::Error>) -> Self {
        match error {
            GuardError::Call(error) => error.into(),
            GuardError::Store(error) => Self::unavailable(error.context("the database failed")),
            error => Self::unavailable(error),
        }
    }
}
