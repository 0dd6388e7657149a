//! The figures of verification, in the terms of ISO/IEC 19795-1.

use serde::Serialize;

use super::bootstrap;
use super::count::{Count, Rate};
use super::roc::Roc;
use super::table::{Claim, Row, Table};
use crate::matcher::FalseAccept;
use crate::verdict::Decision::{self, Accept, Reject, Undecided};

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
}

/// How one person's account fared.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Account {
    /// Its owner.
    pub user: String,
    /// The owner's claims accepted.
    pub owners_accepted: Count,
    /// The owner's claims rejected.
    pub owners_rejected: Count,
    /// Others' claims to it accepted.
    pub impostors_accepted: Count,
}

/// Scores that depend on the other candidates make no trial of verification.
fn trials(table: &Table) -> impl Iterator<Item = (&Row, Claim)> {
    table.trials(usize::MAX).take_while(|_| !table.is_normalised)
}

/// What a table's scores give with one threshold, for any draw of the people who claim.
pub(super) struct Tradeoff {
    all: Roc,
    answered: Roc,
    rate: FalseAccept,
    threshold: Option<f64>,
    impostors: usize,
    pub everybody: Vec<f64>,
}

impl Tradeoff {
    pub fn of(table: &Table, rate: FalseAccept) -> Self {
        let (numbers, claimants) = table.claimants();
        let (all, everybody) =
            (Roc::new(trials(table), |row, _| numbers[row.truth]), vec![1.0; claimants]);
        let answered = all.answered();
        let threshold = answered.threshold(&everybody, rate).map(|it| it.0);
        let impostors = answered.claims(&everybody)[0] as usize;
        Self {
            all: all.coarse(),
            answered: answered.coarse(),
            rate,
            threshold,
            impostors,
            everybody,
        }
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

    /// Whatever is missing from the figures, or looks wrong in them, and why.
    pub fn cautions(&self, table: &Table, seed: u64) -> Vec<String> {
        if table.is_normalised {
            return vec![
                "The scores of each probe sum to 1, so they depend on who else is a candidate. That can \
                 halve the errors, so there are no figures of verification. Those need scores that \
                 depend only on the probe and the candidate."
                    .into(),
            ];
        }
        let (share, mut cautions) = (self.rate.share(), Vec::new());
        if !self.shows_rate() {
            cautions.push(format!(
                "A rate of {:.2}% takes at least {:.0} claims by impostors to measure, and there are {}.",
                100.0 * share,
                share.recip().ceil(),
                self.impostors
            ));
        }
        let eer = |draws: &[f64]| [self.all.equal_error_rate(draws)];
        if bootstrap::intervals(self.everybody.len(), seed, eer)[0][0] > 0.5 {
            cautions.push(
                "These scores do worse than guessing. If they are distances, negate them: a higher \
                 score must mean more alike."
                    .into(),
            );
        }
        cautions
    }
}

impl Detection {
    pub(super) fn of(table: &Table, tradeoff: &Tradeoff, probes: String, seed: u64) -> Self {
        let has_threshold = !table.is_decided && tradeoff.shows_rate();
        let threshold = tradeoff.threshold.filter(|_| has_threshold);
        let decide = |claim: Claim| match threshold {
            _ if table.is_decided || !claim.is_answered() => claim,
            Some(least) if claim.score >= least => Claim { decision: Accept, ..claim },
            _ => Claim { decision: Reject, ..claim },
        };
        let decided = trials(table).filter(|_| table.is_decided || has_threshold);
        let decided: Vec<_> = decided.map(|(row, claim)| (row, decide(claim))).collect();
        let count = |is_owner: bool, decision: Decision| -> Count {
            let side = decided.iter().filter(|(row, claim)| row.owns(claim) == is_owner);
            side.map(|(_, claim)| claim.decision == decision).collect()
        };

        let (numbers, claimants) = table.claimants();
        let mut errors = [(); 3].map(|()| vec![Count::default(); claimants]);
        let [false_matches, false_non_matches, owners] = &mut errors;
        for (row, claim) in &decided {
            let (person, is_accepted) = (numbers[row.truth] as usize, claim.decision == Accept);
            match (row.owns(claim), claim.is_answered()) {
                (false, true) => false_matches[person].add(is_accepted),
                (true, true) => false_non_matches[person].add(!is_accepted),
                _ => {}
            }
            if row.owns(claim) {
                owners[person].add(is_accepted);
            }
        }
        let [false_match, false_non_match, owners] = errors.map(|it| Rate::over(&it, seed));
        let [failure_to_enrol, failure_to_acquire] = failures(table, seed);

        let [eer_interval, at_threshold] =
            bootstrap::intervals(claimants, seed, |draws| tradeoff.figures(draws));
        let by_account = Roc::new(trials(table), |_, claim| claim.account).coarse();
        let accounts = by_account.everybody();
        let [auc_interval] = bootstrap::intervals(accounts.len(), seed, |it| [by_account.area(it)]);
        Self {
            probes,
            false_match,
            false_non_match,
            failure_to_enrol,
            failure_to_acquire,
            eer: tradeoff.figures(&tradeoff.everybody)[0],
            eer_interval,
            auc: by_account.area(&accounts),
            auc_interval,
            decided_by_model: table.is_decided,
            threshold,
            owners_accepted: owners.counts,
            owners_accepted_interval: if table.is_decided { owners.interval } else { at_threshold },
            impostors_accepted: count(false, Accept),
            owners_rejected: count(true, Reject),
            impostors_rejected: count(false, Reject),
            undecided: decided.iter().map(|(_, claim)| claim.decision == Undecided).collect(),
            accounts: by_owner(&table.people, &decided),
        }
    }

    /// The four rates, each with its name.
    pub fn rates(&self) -> [(&'static str, Rate); 4] {
        [
            ("False match rate", self.false_match),
            ("False non-match rate", self.false_non_match),
            ("Failure to enrol", self.failure_to_enrol),
            ("Failure to acquire", self.failure_to_acquire),
        ]
    }
}

/// To enrol, among the accounts that are claimed; and to acquire, among the probes that claim an
/// account with a template.
fn failures(table: &Table, seed: u64) -> [Rate; 2] {
    let mut failures = [(); 2].map(|()| vec![Count::default(); table.people.len()]);
    for row in &table.rows {
        for account in row.claims.iter().map(|claim| claim.account as usize) {
            failures[0][account] = Count { count: usize::from(!table.enrolled[account]), of: 1 };
        }
        if row.claims.iter().any(|claim| table.enrolled[claim.account as usize]) {
            failures[1][row.truth].add(!row.claims.iter().any(Claim::is_answered));
        }
    }
    failures.map(|mut people| {
        people.retain(|person| person.of > 0);
        Rate::over(&people, seed)
    })
}

/// Each account's own errors, the worst first.
fn by_owner(people: &[String], decided: &[(&Row, Claim)]) -> Vec<Account> {
    let named = |name: &String| Account { user: name.clone(), ..Account::default() };
    let mut accounts: Vec<_> = people.iter().map(named).collect();
    for (row, claim) in decided {
        let account = &mut accounts[claim.account as usize];
        if row.owns(claim) {
            account.owners_accepted.add(claim.decision == Accept);
            account.owners_rejected.add(claim.decision == Reject);
        } else {
            account.impostors_accepted.add(claim.decision == Accept);
        }
    }
    accounts.retain(|it| it.owners_accepted.of + it.impostors_accepted.of > 0);
    let share = |count: Count| count.share().max(0.0);
    let worth = |it: &Account| share(it.owners_accepted) - share(it.impostors_accepted);
    accounts.sort_by(|a, b| worth(a).total_cmp(&worth(b)));
    accounts
}
