//! Telling a person from an impostor.

use super::curves;
use super::document::{
    Body, Cell, Figure, Section, capitalised, count, decimal, figure, percent, range, row, table,
};
use crate::eval::{Continuous, Detection, Summary};

pub(super) fn section(summary: &Summary) -> Section {
    let introduction = match summary.verified() {
        Some(_) => {
            "A claim says that some movement is from the owner of an account. If it is from \
                    somebody else, they are an impostor."
        }
        None => {
            "Each probe’s score for its own person is set against those for other people. \
                 That is no measure of verification; the protocols claims and visits give one."
        }
    };
    let mut accounts = vec![row!["Person", "Accepted", "Rejected", "Impostors accepted"]];
    for it in &summary.accounts {
        let (accepted, rejected) = (count(it.owners_accepted), count(it.owners_rejected));
        accounts.push(row![&it.user, accepted, rejected, count(it.impostors_accepted)]);
    }
    let mut naming = vec![row!["Known", "Recognised", "Strangers named"]];
    for it in &summary.naming {
        naming.push(row![capitalised(&it.known), count(it.recognised), count(it.strangers_named)]);
    }
    let figures = [
        summary.verified().and_then(errors),
        figure(
            "ROC",
            "A threshold is the least score that counts as a match. Lowering it gives more true matches \
             and more false ones. The top left corner is perfect, and the dashed line is guessing.",
            Body::Chart("roc", curves::roc(&summary.curves.roc)),
        ),
        figure(
            "DET",
            "The same trade, stretched to show small error rates. The two errors are equal on the dashed line.",
            Body::Chart("det", curves::det(&summary.curves.roc)),
        ),
        summary.verified().and_then(|_| decisions(&summary.verification)),
        figure(
            "Each person’s errors",
            "An average can hide that most errors fall on a few people. Those with the most come first.",
            Body::People(accounts),
        ),
        figure(
            "Among strangers",
            "How often a known person is given their own name, and how often a stranger is given any.",
            Body::Table(naming),
        ),
        summary.continuous.as_ref().and_then(change_of_person),
    ];
    Section::new("Is it them?", introduction, figures)
}

fn errors(found: &Detection) -> Option<Figure> {
    let eer = Cell::from("Equal error rate").with("The error where both kinds are as common");
    let eer = row![eer, percent(found.eer), range(found.eer_interval, percent)];
    let rates = [
        ("False match rate", "Impostors’ claims that were accepted", found.false_match),
        ("False non-match rate", "Owners’ claims that were not accepted", found.false_non_match),
        ("Failure to enrol", "People who got no template", found.failure_to_enrol),
        ("Failure to acquire", "Probes that got no score", found.failure_to_acquire),
    ];
    let rates = rates.into_iter().filter(|it| it.2.counts.of > 0).map(|(name, meaning, it)| {
        row![Cell::from(name).with(meaning), count(it.counts), range(it.interval, percent)]
    });
    let rows = table(row!["Figure", "Share", "95% interval"], [eer].into_iter().chain(rates));
    let note = "The terms are those of ISO/IEC 19795-1, so the false match and non-match rates are of the claims \
                that got a score. The equal error rate and the curves count a claim without one as an error.";
    figure(&format!("Error rates of {}", found.probes), note, Body::Table(rows))
}

fn decisions(found: &[Detection]) -> Option<Figure> {
    let mut header = row!["Probes", "AUC", "EER", "Owners accepted", "Impostors accepted"];
    header.extend(row!["Owners rejected", "Undecided"]);
    let rows = found.iter().map(|it| {
        let mut cells = row![capitalised(&it.probes), decimal(it.auc), percent(it.eer)];
        let accepted = [it.owners_accepted, it.impostors_accepted];
        cells.extend(accepted.into_iter().chain([it.owners_rejected, it.undecided]).map(count));
        cells
    });
    let note = "Of all claims, with or without a score. One that is neither accepted nor rejected is \
                undecided. EER is the equal error rate, and AUC the area under the ROC curve.";
    figure("Decisions", note, Body::Table(table(header, rows)))
}

fn change_of_person(found: &Continuous) -> Option<Figure> {
    let seconds = |median: Option<f64>| median.map_or("–".into(), |it| format!("{it} s"));
    let rows = vec![
        row!["Figure", "Result"],
        row!["Noticed", count(found.noticed)],
        row!["Median time until no longer accepted", seconds(found.median_seconds_to_doubt)],
        row!["Median time until rejected", seconds(found.median_seconds)],
        row!["The same in activity", seconds(found.median_active_seconds)],
        row![
            "False alarms",
            Cell::from(found.false_alarms).with(format!("in {:.2} hours", found.hours))
        ],
    ];
    let note = "One person’s recording is followed by another’s, as if somebody took over the mouse. A \
                change is noticed once the claim is rejected. A false alarm is a rejection of the owner.";
    figure("A change of person", note, Body::Table(rows))
}
