//! Telling a person from an impostor.

use maud::{Markup, html};

use super::canvas::DrawError;
use super::curves;
use super::parts::{capitalised, count, figure, percent, section, table, text};
use crate::dataset::names::printable;
use crate::eval::{Continuous, Summary, Tradeoff};
use crate::matcher::Against;

pub(super) fn render(summary: &Summary) -> Result<Markup, DrawError> {
    let introduction = match summary.verification.first() {
        Some(first) => format!(
            "A claim says that some movement is from the owner of an account. If it is from somebody \
             else, they are an impostor. Claims are scored here on {}.",
            first.probes
        ),
        None => "Each probe’s score for its own person is set against those for other people. \
                 The unseen protocol measures real verification, with people the model never saw."
            .to_owned(),
    };
    let body = html! {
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
        @if !summary.verification.is_empty() { (decisions(summary)) }
        @if !summary.accounts.is_empty() { (accounts(summary)) }
        @if !summary.naming.is_empty() { (naming(summary)) }
        @if let Some(continuous) = &summary.continuous { (change_of_person(continuous)) }
    };
    Ok(section("Is it them?", &introduction, body))
}

/// What anybody's scores would give if one threshold decided.
pub(super) fn tradeoff(tradeoff: &Tradeoff) -> Markup {
    let row = |name: String, value, [low, high]: [f64; 2]| {
        vec![text(name), text(percent(value)), html! { (percent(low)) " – " (percent(high)) }]
    };
    let owners =
        format!("Owners accepted, with up to {:.2}% of impostors", tradeoff.false_accept * 100.0);
    let rows = [
        row("Equal error rate".into(), tradeoff.eer, tradeoff.eer_interval),
        row(owners, tradeoff.owners_accepted, tradeoff.owners_accepted_interval),
    ];
    let body = html! { div.plate { (table("One threshold", &["Figure", "Share", "95% interval"], rows)) } };
    let introduction = "Each score is taken as a claim to be that candidate, made by the owner or by an \
                        impostor. At the equal error rate, owners are turned away as often as \
                        impostors are let in. The threshold is chosen on these very scores, so \
                        expect less of new ones.";
    section("With one threshold", introduction, body)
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
        vec![
            text(capitalised(&one.probes)),
            text(format!("{:.3}", one.auc)),
            text(percent(one.eer)),
            count(one.owners_accepted),
            count(one.impostors_accepted),
            count(one.owners_rejected),
            count(one.undecided),
        ]
    });
    let impostors = match summary.claims.as_ref().map(|claims| claims.against) {
        Some(Against::Anyone) => " It is set for impostors who may be at the owner’s computer.",
        Some(Against::Remote) => " It is set for impostors at computers of their own.",
        None => "",
    };
    let note = format!(
        "At the model’s own threshold.{impostors} A claim that is neither accepted nor rejected is \
         undecided. EER is the equal error rate, at which owners are turned away as often as \
         impostors are let in."
    );
    figure("Decisions", &note, table("Decisions", &header, rows))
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
