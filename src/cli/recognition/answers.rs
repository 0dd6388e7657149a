//! Printing an answer for each session.

use serde::Serialize;

use crate::cli::{Globals, output};
use crate::dataset::names::printable;
use crate::event::Session;
use crate::verdict::Reason;

/// Prints one line for a session: as JSON with its names, or as `text`.
pub fn print_answer(
    globals: &Globals,
    session: &Session,
    answer: &impl Serialize,
    text: impl FnOnce() -> String,
) -> anyhow::Result<()> {
    #[derive(Serialize)]
    struct Line<'a, Answer> {
        session: &'a str,
        user: Option<&'a str>,
        #[serde(flatten)]
        answer: Answer,
    }
    if globals.json {
        return output::json(&Line {
            session: &session.name,
            user: session.user.as_deref(),
            answer,
        });
    }
    output::line(format_args!("{}: {}", label(session), text()))
}

pub fn label(session: &Session) -> String {
    let folder =
        session.user.as_ref().map_or(String::new(), |user| format!("{}/", printable(user)));
    format!("{folder}{}", printable(&session.name))
}

pub fn explain(reason: Reason) -> &'static str {
    match reason {
        Reason::TooLittleMovement => "too little movement",
        Reason::Stranger => "a stranger",
        Reason::UnfamiliarConditions => "the movement lacks what the model needs to compare",
        Reason::Inconclusive => "the evidence is weak either way",
        Reason::UnsupportedModel => {
            "this model only ranks; train it again, with --set full and more people"
        }
        Reason::Scripted => "a script moved the pointer",
        Reason::Replayed => "this very movement was seen before",
        Reason::Forged => "no movement gives such a sample",
        Reason::TouchOnly => "only a finger or a pen was used",
        Reason::HandChanged => "the newest movement is unlike the person",
    }
}
