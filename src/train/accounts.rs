//! A site's templates, and the claims that their sessions can make.

use std::collections::BTreeSet;

use super::claim::Claim;
use super::error::TrainError;
use crate::gallery::Template;
use crate::matcher::contents::Contents;
use crate::matcher::evidence::can_decide;
use crate::matcher::{Against, LEAST_ENROLMENT_SECONDS, Matcher};
use crate::profile::Profile;
use crate::select::evenly;

/// More accounts than this, evenly chosen, change no figure by more than its interval.
pub(crate) const MOST_ACCOUNTS: usize = 2000;

/// The most accounts that one account's movement falsely claims.
const MOST_CLAIMED: usize = 40;

/// A template, and the parts of each of its set-ups.
pub(super) struct Account<'a> {
    template: &'a Template,
    setups: Vec<Vec<usize>>,
    longest: usize,
}

impl Account<'_> {
    /// The parts of its longest set-up.
    pub fn visits(&self) -> impl Iterator<Item = Profile> {
        self.setups[self.longest].iter().map(|&part| self.template.profile([part]))
    }
}

/// Those of the templates that can decide. Any that share a session are one account.
pub(super) fn accounts<'a>(
    matcher: &Matcher,
    templates: &'a [Template],
) -> Result<Vec<Account<'a>>, TrainError> {
    matcher.contents.limits.can_accept.then_some(()).ok_or(TrainError::OnlyRanks)?;
    let mut sessions = BTreeSet::new();
    let is_new = |template: &&Template| {
        let is_copy = template.checksums().any(|it| sessions.contains(&it));
        sessions.extend(template.checksums());
        !is_copy
    };
    let long_enough = templates.iter().filter(|it| it.seconds() >= LEAST_ENROLMENT_SECONDS);
    let mut accounts = Vec::new();
    for template in evenly(long_enough.filter(is_new).collect(), MOST_ACCOUNTS) {
        let (setups, embeddings) = matcher.setups(template);
        let usable = embeddings.iter().enumerate().filter(|it| can_decide(it.1));
        if let Some((longest, _)) = usable.max_by(|a, b| a.1.seconds.total_cmp(&b.1.seconds)) {
            accounts.push(Account { template, setups, longest });
        }
    }
    Ok(accounts)
}

/// The claims that some accounts' parts can make, against anyone and against remote impostors. Each
/// claims other accounts. A part that is one session also claims its own account without it, as a
/// later visit would. One that was merged from several is smoother than any visit.
pub(super) fn claims(
    model: &Contents,
    accounts: &[Account],
    is_claimant: impl Fn(usize) -> bool,
) -> [Vec<Claim>; 2] {
    let setups = |account: &Account| -> Vec<_> {
        let embed =
            |parts: &Vec<usize>| model.embed(&account.template.profile(parts.iter().copied()));
        account.setups.iter().map(embed).collect()
    };
    let wholes: Vec<_> = accounts.iter().map(setups).enumerate().collect();
    let mut claims = [Vec::new(), Vec::new()];
    for (place, account) in accounts.iter().enumerate().filter(|it| is_claimant(it.0)) {
        for (setup, parts) in account.setups.iter().enumerate() {
            for &part in parts {
                let probe = model.embed(&account.template.profile([part]));
                let mut claim = |claimed: usize, setups: &[_]| {
                    for against in [Against::Anyone, Against::Remote] {
                        let evidence =
                            model.evidence((&probe, &[]), setups, against).map(|it| it.0);
                        let people = [place, claimed];
                        claims[against as usize].extend(
                            evidence.filter(|it| it.flaw.is_none()).map(|evidence| Claim {
                                task: 0,
                                people,
                                weight: 1.0,
                                evidence,
                            }),
                        );
                    }
                };
                if account.template.is_one_session(part) {
                    let mut rest = wholes[place].1.clone();
                    let others = parts.iter().copied().filter(|&it| it != part);
                    rest[setup] = model.embed(&account.template.profile(others));
                    claim(place, &rest);
                }
                let others = wholes[place + 1..].iter().chain(&wholes[..place]);
                others.take(MOST_CLAIMED).for_each(|other| claim(other.0, &other.1));
            }
        }
    }
    claims
}
