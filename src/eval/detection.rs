//! The figures of verification, in the terms of ISO/IEC 19795-1.

use serde::Serialize;

use super::count::{Count, Rate, bootstrap};
use super::roc::Roc;
use super::table::{Claim, Scores, Table, Trial};
use crate::matcher::FalseAccept;
use crate::verdict::Decision::{Accept, Reject, Undecided};

/// How well owners' claims were told from impostors'. A figure that can't be had is NaN.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Detection {
    /// What the probes were.
    pub probes: String,
    /// Of the impostors' claims that got a score, those accepted.
    pub false_match: Rate,
    /// Of the owners' claims that got a score, those not accepted.
    pub false_non_match: Rate,
    /// People who got no template.
    pub failure_to_enrol: Rate,
    /// Probes that got no score.
    pub failure_to_acquire: Rate,
    /// The equal error rate.
    pub eer: f64,
    /// Its 95% interval, by the bootstrap over the people who claim.
    pub eer_interval: [f64; 2],
    /// ROC AUC of the score, pooled over all claims.
    pub auc: f64,
    /// Its 95% interval, by the bootstrap over claimed people.
    pub auc_interval: [f64; 2],
    /// Whether the model decided. Otherwise a threshold was chosen on these very scores.
    pub decided_by_model: bool,
    /// That threshold, if any keeps to the asked-for share of impostors.
    pub threshold: Option<f64>,
    /// Of all owners' claims, those accepted.
    pub owners_accepted: Count,
    /// That share's 95% interval. A chosen threshold is set anew for each draw.
    pub owners_accepted_interval: [f64; 2],
    /// Of all impostors' claims, those accepted.
    pub impostors_accepted: Count,
    /// Owners' claims rejected.
    pub owners_rejected: Count,
    /// Impostors' claims rejected.
    pub impostors_rejected: Count,
    /// All claims left undecided.
    pub undecided: Count,
    #[serde(skip)]
    pub(super) accounts: Vec<Account>,
    /// Whatever is missing from the figures, or looks wrong in them, and why.
    #[serde(skip)]
    pub(super) cautions: Vec<String>,
}

/// How the claims to one person's account fared.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub(crate) struct Account {
    pub user: String,
    pub owners_accepted: Count,
    pub owners_rejected: Count,
    pub impostors_accepted: Count,
}

/// What a table's scores give with one threshold, for any draw of the people who claim.
pub(super) struct Tradeoff {
    trials: Vec<Trial>,
    pub claimants: usize,
    all: Roc,
    answered: Roc,
    rate: FalseAccept,
    threshold: Option<f64>,
    impostors: usize,
}

impl Tradeoff {
    pub fn of(table: &Table, rate: FalseAccept) -> Self {
        let (mut trials, claimants) = table.trials(usize::MAX);
        // Scores that depend on the other candidates make no trial of verification.
        trials.retain(|_| !matches!(table.scores, Scores::Normalised | Scores::Votes));
        let (all, everybody) = (Roc::new(&trials, |it| it.claimant), vec![1.0; claimants]);
        let answered = all.answered();
        let threshold = answered.threshold(&everybody, rate).map(|it| it.0);
        let impostors = answered.claims(&everybody)[0] as usize;
        let [all, answered] = [all.coarse(), answered.coarse()];
        Self { trials, claimants, all, answered, rate, threshold, impostors }
    }

    /// A rate that allows not even one of the false claims can't be told from a rate of zero.
    fn shows_rate(&self) -> bool {
        1.0 / self.impostors as f32 <= self.rate.share()
    }

    /// The equal error rate, and the owners accepted.
    pub fn figures(&self, draws: &[f64]) -> [f64; 2] {
        let owners = self.answered.threshold(draws, self.rate).map_or(0.0, |it| it.1);
        [self.all.equal_error_rate(draws), if self.shows_rate() { owners } else { f64::NAN }]
    }

    pub fn cautions(&self, table: &Table, eer_interval: [f64; 2]) -> Vec<String> {
        let shared = "The scores of each probe sum to 1, so they depend on who else is a candidate. That can \
                      halve the errors, so there are no figures of verification. Those need scores that \
                      depend only on the probe and the candidate.";
        let (share, impostors) = (self.rate.share(), self.impostors);
        let (rate, least) = (100.0 * share, share.recip().ceil());
        let few = format!(
            "A rate of {rate:.2}% takes at least {least:.0} claims by impostors to measure, and there are {impostors}."
        );
        let reversed = "These scores do worse than guessing. If they are distances, negate them: a higher \
                        score must mean more alike.";
        if matches!(table.scores, Scores::Normalised | Scores::Votes) {
            return vec![shared.into()];
        }
        let few = (!self.shows_rate()).then_some(few);
        few.into_iter().chain((eer_interval[0] > 0.5).then(|| reversed.into())).collect()
    }
}

impl Detection {
    pub(super) fn of(table: &Table, rate: FalseAccept, probes: String, seed: u64) -> Self {
        let mut tradeoff = Tradeoff::of(table, rate);
        let (mut trials, claimants) = (std::mem::take(&mut tradeoff.trials), tradeoff.claimants);
        let [eer_interval, at_threshold] = bootstrap(claimants, seed, |it| tradeoff.figures(it));
        let by_account = Roc::new(&trials, |it| it.claim.account).coarse();
        let accounts = by_account.everybody();

        let decided_by_model = matches!(table.scores, Scores::Decided);
        let threshold = tradeoff.threshold.filter(|_| !decided_by_model && tradeoff.shows_rate());
        if !decided_by_model {
            trials.retain(|_| tradeoff.shows_rate());
            for claim in trials.iter_mut().map(|it| &mut it.claim).filter(|it| it.is_answered()) {
                let passes = threshold.is_some_and(|least| claim.score >= least);
                claim.decision = if passes { Accept } else { Reject };
            }
        }
        let side = |is_owner: bool| trials.iter().filter(move |it| it.is_owner == is_owner);
        let count =
            |is_owner, wanted| side(is_owner).map(|it| it.claim.decision == wanted).collect();
        let rate = |is_owner, outcome: fn(&Claim) -> Option<bool>| {
            let own = |it: &Trial| Some((it.claimant as usize, outcome(&it.claim)?));
            Rate::over(&Count::each(claimants, side(is_owner).filter_map(own)), seed)
        };
        let owners = rate(true, |claim| Some(claim.decision == Accept));
        let [failure_to_enrol, failure_to_acquire] = failures(table, seed);
        Self {
            probes,
            false_match: rate(false, |it| it.is_answered().then_some(it.decision == Accept)),
            false_non_match: rate(true, |it| it.is_answered().then_some(it.decision != Accept)),
            failure_to_enrol,
            failure_to_acquire,
            eer: tradeoff.figures(&vec![1.0; claimants])[0],
            eer_interval,
            auc: by_account.area(&accounts),
            auc_interval: bootstrap(accounts.len(), seed, |draws| [by_account.area(draws)])[0],
            decided_by_model,
            threshold,
            owners_accepted: owners.counts,
            owners_accepted_interval: if decided_by_model { owners.interval } else { at_threshold },
            impostors_accepted: count(false, Accept),
            owners_rejected: count(true, Reject),
            impostors_rejected: count(false, Reject),
            undecided: trials.iter().map(|it| it.claim.decision == Undecided).collect(),
            accounts: by_owner(&table.people, &trials),
            cautions: tradeoff.cautions(table, eer_interval),
        }
    }
}

/// To enrol, among the accounts that are claimed; and to acquire, among the probes that claim an
/// account with a template.
fn failures(table: &Table, seed: u64) -> [Rate; 2] {
    let is_enrolled = |claim: &Claim| table.enrolled[claim.account as usize];
    let mut enrolments = vec![Count::default(); table.people.len()];
    for claim in table.rows.iter().flat_map(|row| &row.claims) {
        enrolments[claim.account as usize] = Count { count: (!is_enrolled(claim)).into(), of: 1 };
    }
    let probes = table.rows.iter().filter(|row| row.claims.iter().any(is_enrolled));
    let probes = probes.map(|row| (row.truth, !row.claims.iter().any(Claim::is_answered)));
    [enrolments, Count::each(table.people.len(), probes)].map(|mut people| {
        people.retain(|person| person.of > 0);
        Rate::over(&people, seed)
    })
}

/// Each account's own errors, the worst first.
fn by_owner(people: &[String], trials: &[Trial]) -> Vec<Account> {
    let counts = [(true, Accept), (true, Reject), (false, Accept)].map(|(is_owner, wanted)| {
        let claims = trials.iter().filter(|it| it.is_owner == is_owner).map(|it| it.claim);
        Count::each(people.len(), claims.map(|it| (it.account as usize, it.decision == wanted)))
    });
    let account = |(at, user): (usize, &String)| {
        let [owners_accepted, owners_rejected, impostors_accepted] =
            counts.each_ref().map(|it| it[at]);
        Account { user: user.clone(), owners_accepted, owners_rejected, impostors_accepted }
    };
    let mut accounts: Vec<_> = people.iter().enumerate().map(account).collect();
    accounts.retain(|it| it.owners_accepted.of + it.impostors_accepted.of > 0);
    let share = |count: Count| count.share().max(0.0);
    let worth = |it: &Account| share(it.owners_accepted) - share(it.impostors_accepted);
    accounts.sort_by(|a, b| worth(a).total_cmp(&worth(b)));
    accounts
}
