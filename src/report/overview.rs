//! What comes before the figures: how they were measured, what to bear in mind, and the headline.

use super::document::{decimal, number, people, percent};
use crate::eval::{Method, Options, Protocol, Summary};
use crate::features::FeatureSet;
use crate::matcher::Against;

/// Intervals that are drawn from fewer people can't be trusted.
const FEWEST_TRUSTED: usize = 10;

pub(super) fn method(options: &Options) -> String {
    let split = match options.protocol {
        Protocol::Paper => "Each session was cut into five chunks: four to train on, one to test.",
        Protocol::CrossSession => {
            "Trained on some sessions, and tested on the same people’s others."
        }
        Protocol::Unseen => {
            "Trained on three quarters of the people. The rest were added (enrolled) from one \
             session each without retraining, and tested on their others."
        }
        Protocol::Claims => {
            "Each person got an account, made from two minutes of one recording. Each half minute \
             of their other recordings was then tried against every account."
        }
        Protocol::Visits => {
            "Each person got an account as on a real site, made from short visits of five minutes at \
             most in all. Each minute of their other recordings was then tried against every account."
        }
        Protocol::Balabit => {
            "Trained on the owners’ sessions. Each labelled test session was scored against the \
             account that it claims."
        }
    };
    let method = match (&options.method, options.set()) {
        (Method::Paper, _) => "a baseline, the distance between the paper’s 22 features",
        (Method::Manhattan, _) => "a baseline, the scaled Manhattan distance on the full features",
        (Method::Given(_), _) => "a function that was given",
        (_, FeatureSet::Paper) => "the random forest of Rose, Rouie Miab and Lucas (2025)",
        (_, FeatureSet::Full) => "Cursorprint’s model, which sees both the hand and the computer",
    };
    let halves = " It was calibrated on half of the accounts at a time, and tested on all.";
    let halves = if options.calibrate { halves } else { "" };
    format!("{split} The scores are those of {method}.{halves}")
}

pub(super) fn few_people(probed: usize) -> Option<String> {
    let warning =
        format!("An interval from {} is unreliable, and often far too narrow.", people(probed));
    (probed < FEWEST_TRUSTED).then_some(warning)
}

/// What was chosen, and what was left out.
pub(crate) fn remarks(summary: &Summary) -> Vec<String> {
    let Summary { headline, users, claims, .. } = summary;
    let mut remarks = Vec::new();
    if let Some((found, shares)) = summary.verified().zip(summary.shares.as_ref()) {
        let whose = match (found.decided_by_model, claims.as_ref().map(|it| it.against)) {
            _ if found.undecided.of == 0 => "can’t be chosen from so few claims",
            (false, _) => "was chosen on these very scores, so expect less of new ones",
            (_, Some(Against::Anyone)) => {
                "is the model’s own, for those at the owner’s computer too"
            }
            (_, Some(Against::Remote)) => "is the model’s own, for those at other computers",
            (_, None) => "is the model’s own",
        };
        let rate = 100.0 * shares.false_accept;
        remarks.push(format!("The threshold for up to {rate:.2}% of impostors {whose}."));
    }
    remarks.extend(summary.best.map(|best| {
        let depth = best.depth.map_or("any depth".into(), |depth| format!("depth {depth}"));
        format!("The grid search chose {} trees of {depth}.", best.trees)
    }));
    remarks.extend(claims.iter().map(|it| format!("Circumstance: {}.", it.circumstance)));
    if !summary.without.is_empty() {
        remarks.push(format!("Families of features left out: {}.", summary.without.join(", ")));
    }
    let counts = [
        ("People whom the model has by name", claims.as_ref().map_or(0, |it| it.known_to_model)),
        ("People who are ranked, but had no probe", users.saturating_sub(headline.probed)),
        ("Probes that got no answer, and count as misses", headline.unanswered),
        ("Sessions that the protocol could not use", summary.unused_sessions),
        ("Sessions left out as copies of training data", summary.copies),
    ];
    let counts = counts.into_iter().filter(|(_, count)| *count > 0);
    remarks.extend(counts.map(|(what, count)| format!("{what}: {}.", number(count))));
    remarks
}

/// The main figures, each with what it is.
pub(super) fn tiles(summary: &Summary) -> Vec<(String, String)> {
    let Summary { headline, unit, .. } = summary;
    let chance = percent(summary.chance);
    let note = format!("top-1: the right person came first, per {unit}. Guessing gives {chance}");
    let mut tiles = vec![(percent(headline.metrics.top1), note)];
    if let Some(found) = summary.verified() {
        let [owners, impostors] =
            [found.owners_accepted, found.impostors_accepted].map(|it| percent(it.share()));
        let accepted = (owners, format!("of owners were accepted, and {impostors} of impostors"));
        let eer = (percent(found.eer), format!("equal error rate, per {unit}"));
        tiles.splice(..0, [eer, accepted]);
    } else {
        if let Some(session) = summary.session.as_ref().filter(|_| *unit != "session") {
            let note = format!("top-1 per session: {} of {}", session.correct, session.probes);
            tiles.push((percent(session.metrics.top1), note));
        }
        let note = "AUC for telling each person from the rest. Guessing gives 0.5";
        tiles.push((decimal(headline.metrics.auc), note.into()));
    }
    let (probes, among) = (number(headline.probes), people(summary.users));
    let note = format!("tested with {probes} probes, each ranked among {among}");
    tiles.push((people(headline.probed), note));
    tiles
}
