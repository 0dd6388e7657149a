//! Telling a person from an impostor.

use maud::{Markup, html};

use super::canvas::DrawError;
use super::curves;
use super::parts::{capitalised, count, decimal, figure, percent, range, section, table, text};
use crate::dataset::names::printable;
use crate::eval::{Continuous, Detection, Shares, Summary};
use crate::matcher::Against;

/// What each of a detection's rates counts.
const MEANINGS: [&str; 4] = [
    "Impostors’ claims that were accepted",
    "Owners’ claims that were not accepted",
    "People who got no template",
    "Probes that got no score",
];

pub(super) fn render(summary: &Summary) -> Result<Markup, DrawError> {
    let verified = summary.verified().zip(summary.shares.as_ref());
    let introduction = match verified {
        Some((first, _)) => format!(
            "A claim says that some movement is from the owner of an account. If it is from somebody \
             else, they are an impostor. Claims are scored here on {}.",
            first.probes
        ),
        None => "Each probe’s score for its own person is set against those for other people. \
                 That is no measure of verification; the protocols claims and visits give one."
            .to_owned(),
    };
    let body = html! {
        @if let Some((first, shares)) = verified { (errors(first, shares, summary)) }
        div.grid {
            (figure(
                "ROC",
                "A threshold is the least score that counts as a match. Lowering it gives more true matches and more false ones. The top left corner is perfect, and the dashed line is guessing.",
                curves::roc(&summary.curves.roc)?,
            ))
            (figure(
                "DET",
                "The same trade, stretched to show small error rates. The two errors are equal on the dashed line.",
                curves::det(&summary.curves.roc)?,
            ))
        }
        @if !summary.accounts.is_empty() { (decisions(summary)) (accounts(summary)) }
        @if !summary.naming.is_empty() { (naming(summary)) }
        @if let Some(continuous) = &summary.continuous { (change_of_person(continuous)) }
    };
    Ok(section("Is it them?", &introduction, body))
}

fn errors(found: &Detection, shares: &Shares, summary: &Summary) -> Markup {
    let row = |name: &str, meaning: &str, value, interval| {
        vec![html! { (name) br; small { (meaning) } }, value, range(interval)]
    };
    let meaning = "The error at the threshold where both kinds are as common";
    let eer = row("Equal error rate", meaning, text(percent(found.eer)), found.eer_interval);
    let rates = found.rates().into_iter().zip(MEANINGS).filter(|((_, it), _)| it.counts.of > 0);
    let rates =
        rates.map(|((name, it), meaning)| row(name, meaning, count(it.counts), it.interval));
    let threshold = match (found.decided_by_model, summary.claims.as_ref().map(|it| it.against)) {
        _ if found.undecided.of == 0 => "There are too few claims to choose it.",
        (false, _) => "It was chosen on these very scores, so expect less of new ones.",
        (_, Some(Against::Anyone)) => {
            "It is the model’s own, for impostors who may be at the owner’s computer."
        }
        (_, Some(Against::Remote)) => {
            "It is the model’s own, for impostors at computers of their own."
        }
        (_, None) => "It is the model’s own.",
    };
    html! {
        div.plate { (table("Error rates", &["Figure", "Share", "95% interval"], [eer].into_iter().chain(rates))) }
        p.note {
            (format!("The threshold is to let in up to {:.2}% of impostors. ", 100.0 * shares.false_accept))
            (threshold)
            " The terms are those of ISO/IEC 19795-1, so the false match and non-match rates are of the \
             claims that got a score. The equal error rate and the curves count a claim without one as an error."
        }
    }
}

fn decisions(summary: &Summary) -> Markup {
    let header = [
        "Probes",
        "AUC",
        "EER",
        "Owners accepted",
        "Impostors accepted",
        "Owners rejected",
        "Undecided",
    ];
    let rows = summary.verification.iter().map(|one| {
        let figures = [capitalised(&one.probes), decimal(one.auc), percent(one.eer)];
        let counts =
            [one.owners_accepted, one.impostors_accepted, one.owners_rejected, one.undecided];
        figures.map(text).into_iter().chain(counts.map(count)).collect()
    });
    let note = "Of all claims, with or without a score. One that is neither accepted nor rejected is \
                undecided. EER is the equal error rate, and AUC the area under the ROC curve.";
    figure("Decisions", note, table("Decisions", &header, rows))
}

fn accounts(summary: &Summary) -> Markup {
    let header = ["Person", "Accepted", "Rejected", "Impostors accepted"];
    let rows = summary.accounts.iter().map(|one| {
        let counts = [one.owners_accepted, one.owners_rejected, one.impostors_accepted].map(count);
        [html! { bdi { (printable(&one.user)) } }].into_iter().chain(counts).collect()
    });
    let note = "An average can hide that most errors fall on a few people. Those with the most come first.";
    figure(
        "Each person’s errors",
        note,
        html! { div.long { (table("Each person’s errors", &header, rows)) } },
    )
}

fn naming(summary: &Summary) -> Markup {
    let rows = summary.naming.iter();
    let rows = rows.map(|one| {
        vec![text(capitalised(&one.known)), count(one.recognised), count(one.strangers_named)]
    });
    figure(
        "Among strangers",
        "How often a known person is given their own name, and how often a stranger is given any.",
        table("Among strangers", &["Known", "Recognised", "Strangers named"], rows),
    )
}

fn change_of_person(continuous: &Continuous) -> Markup {
    let Continuous { noticed, median_seconds, false_alarms, hours, .. } = continuous;
    let body = html! { dl.facts {
        dt { "Noticed" } dd { (count(*noticed)) }
        @if let Some(seconds) = median_seconds { dt { "Median delay" } dd { (format!("{seconds:.1} s")) } }
        dt { "False alarms" } dd { (false_alarms) (format!(" in {hours:.2} hours of the owners’ own movement")) }
    } };
    let note = "One person’s recording is followed by another’s, as if somebody took over the \
                mouse. A change is noticed once the claim is rejected.";
    figure("A change of person", note, body)
}
