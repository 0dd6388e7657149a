use super::stored::{Known, explain, print_answer};
use crate::cli::{Globals, Input};
use crate::model::{Decision, Span, Verification};

/// Decide whether each session is from one person: accept, reject or undecided
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  cursorprint verify recording.csv --user ada --gallery people.cpg"
)]
pub struct Verify {
    /// Who the sessions claim to be from
    #[arg(long, value_name = "NAME")]
    user: String,
    #[command(flatten)]
    known: Known,
    #[command(flatten)]
    input: Input,
}

impl Verify {
    pub fn run(self, globals: &Globals) -> anyhow::Result<()> {
        let mut recogniser = self.known.recogniser()?;
        for session in &self.input.load()?.sessions {
            let answer = recogniser.replay(&session.events).verify(&self.user, Span::Session)?;
            print_answer(globals, session, &answer, || describe(&answer))?;
        }
        Ok(())
    }
}

fn describe(answer: &Verification) -> String {
    let mut text = match answer.decision {
        Decision::Accept => "accept".to_string(),
        Decision::Reject => "reject".to_string(),
        Decision::Undecided => format!("undecided ({})", answer.reason.map_or("", explain)),
    };
    if let (Some(threshold), Some(hand), Some(computer)) =
        (answer.threshold, answer.hand, answer.computer)
    {
        let score = answer.score;
        text += &format!(
            "; score {score:.1} of {threshold:.1} needed; hand {hand:+.1}, computer {computer:+.1}"
        );
    }
    text
}
