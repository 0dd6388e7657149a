//! What a site can ask about an account.

use serde::{Deserialize, Serialize};
use sha2::{Digest as _, Sha256};

use super::error::BadCall;
use crate::gallery::Template;
use crate::matcher::Against;
use crate::observe::keep_known_groups;
use crate::profile::Sample;

/// Twice what a page sends.
const MOST_SAMPLE_BYTES: usize = 32 << 10;

/// So much of an action's name is kept for support staff.
const SHOWN_CHARACTERS: usize = 100;

/// Stands for a string of the site's, which may be long, or a secret such as a session's token.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(super) struct Digest([u8; 16]);

impl Digest {
    pub fn of(text: &str) -> Self {
        let hash = Sha256::digest(text);
        Self(std::array::from_fn(|place| hash[place]))
    }

    /// Enough to tell an account's sign-ins apart by eye.
    pub fn short(self) -> String {
        self.0[..4].iter().map(|byte| format!("{byte:02x}")).collect()
    }
}

/// One action of one sign-in, which is what a check and its proof are about.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Action {
    pub(super) sign_in: Digest,
    /// Of the sign-in and the action together.
    pub(super) id: Digest,
    pub(super) name: String,
}

impl Action {
    /// From the site's own strings.
    pub fn new(sign_in: &str, action: &str) -> Result<Self, BadCall> {
        Ok(Self {
            sign_in: Digest::of(filled("signIn", sign_in)?),
            id: Digest::of(&format!("{}:{sign_in}{}", sign_in.len(), filled("action", action)?)),
            name: action.chars().take(SHOWN_CHARACTERS).collect(),
        })
    }
}

/// What came where a sample belongs.
#[derive(Clone, Debug)]
pub(super) enum Body {
    Missing,
    Unreadable,
    Sample(Sample),
}

impl Body {
    fn read(bytes: &[u8]) -> Self {
        if bytes.is_empty() {
            return Self::Missing;
        }
        match (bytes.len() <= MOST_SAMPLE_BYTES).then(|| Sample::from_bytes(bytes)) {
            Some(Ok(mut sample)) => {
                sample.parts.iter_mut().for_each(keep_known_groups);
                Self::Sample(sample)
            }
            _ => Self::Unreadable,
        }
    }

    pub fn sample(&self) -> Option<&Sample> {
        if let Self::Sample(sample) = self { Some(sample) } else { None }
    }
}

/// One call about one account. Where it takes a sample, no bytes are no sample.
#[derive(Clone, Debug)]
pub struct Request(pub(super) Kind);

#[derive(Clone, Debug)]
pub(super) enum Kind {
    Agree(Option<Template>),
    Withdraw,
    Observe(Digest, Body),
    Check(Action, Body, Against),
    Proven(Action, Body),
    Revoke(String),
    Setups,
    Checks,
    Status,
    Sweep,
}

impl Request {
    /// Erases the record.
    pub const WITHDRAW: Self = Self(Kind::Withdraw);
    /// Lists the set-ups.
    pub const SETUPS: Self = Self(Kind::Setups);
    /// Lists the latest checks, the newest first.
    pub const CHECKS: Self = Self(Kind::Checks);
    /// Says whether a check could be accepted now.
    pub const STATUS: Self = Self(Kind::Status);
    /// Deletes what has expired.
    pub const SWEEP: Self = Self(Kind::Sweep);

    /// Notes consent. The account may start from a template.
    pub fn agree(template: Option<&[u8]>) -> Result<Self, BadCall> {
        let template = template.map(Template::from_bytes).transpose();
        Ok(Self(Kind::Agree(template.map_err(BadCall::Template)?)))
    }

    /// Keeps a sign-in's movement for its next check.
    pub fn observe(sign_in: &str, sample: &[u8]) -> Result<Self, BadCall> {
        Ok(Self(Kind::Observe(Digest::of(filled("signIn", sign_in)?), Body::read(sample))))
    }

    /// Decides whether an action needs a second proof.
    pub fn check(action: Action, sample: &[u8], against: Against) -> Self {
        Self(Kind::Check(action, Body::read(sample), against))
    }

    /// Notes that the second proof was given.
    pub fn proven(action: Action, sample: &[u8]) -> Self {
        Self(Kind::Proven(action, Body::read(sample)))
    }

    /// Removes a set-up.
    pub fn revoke(id: &str) -> Self {
        Self(Kind::Revoke(id.to_owned()))
    }
}

pub(super) fn filled<'a>(name: &'static str, text: &'a str) -> Result<&'a str, BadCall> {
    if text.is_empty() { Err(BadCall::Empty(name)) } else { Ok(text) }
}
