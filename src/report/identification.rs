//! The paper's seven metrics, what they depend on, and where identification goes wrong.

use super::curves::{accuracy, calibration};
use super::document::{
    Body, Cell, Figure, Section, bar, capitalised, count, decimal, figure, percent, range, row,
    table,
};
use crate::eval::{Evaluation, Protocol, Summary};

/// As printed in Rose, Rouie Miab and Lucas 2025, for 566 people.
const PUBLISHED: [&str; 7] = ["28%", "39%", "45%", "21%", "28%", "23%", "0.932"];

pub(super) fn section(evaluation: &Evaluation) -> Section {
    let Evaluation { summary, charts, .. } = evaluation;
    let Summary { curves, chance, unit, headline, .. } = summary;
    let ranks = (1..).map(f64::from).zip(curves.rank.iter().copied()).collect();
    let rank = accuracy(("Candidates", 1), "Found", ranks, |top| top * chance);
    let lengths = summary.by_seconds.iter().map(|at| (at.seconds, at.top1)).collect();
    let by_seconds = accuracy(("Seconds observed", 0), "Top-1", lengths, |_| *chance);
    let crowds = curves.by_people.iter().map(|&(people, top1)| (people as f64, top1)).collect();
    let by_people = accuracy(("People", 0), "Top-1", crowds, f64::recip);
    let gap = format!(
        "The probability that the first candidate was given, against how often they were right. \
         On the diagonal the two agree. Larger dots hold more probes. The average gap (the \
         expected calibration error) is {:.3}.",
        headline.ece
    );
    let confusions = evaluation.confusions().map(|(user, other, times)| row![user, other, times]);
    let variations = summary.variations.iter();
    let variations =
        variations.map(|it| row![capitalised(&it.name), count(it.window), count(it.session)]);
    let figures = [
        metrics(summary),
        charts.same_and_cross_session.and_then(flattery),
        figure(
            "Rank curve",
            "How often the right person is among the first candidates.",
            Body::Chart("rank", rank),
        ),
        figure(
            "Accuracy against seconds",
            "Top-1 from test movement of each length.",
            Body::Chart("by-seconds", by_seconds),
        )
        .filter(|_| !summary.by_seconds.is_empty()),
        figure(
            "Accuracy against the number of people",
            "The expected top-1 among fewer people, drawn at random, with the same model.",
            Body::Chart("by-people", by_people),
        ),
        figure("Calibration", &gap, Body::Chart("calibration", calibration(&curves.calibration)))
            .filter(|_| !headline.ece.is_nan()),
        figure(
            "The most confused pairs",
            &format!("The commonest mistakes, per {unit}."),
            Body::People(table(row!["Person", "Taken for", "Times"], confusions)),
        ),
        figure(
            "Top-1 under other conditions",
            "The probes were edited, as if another computer had reported the mouse more or less often.",
            Body::Table(table(row!["Change", "Per 10 s", "Per session"], variations)),
        ),
    ];
    let introduction = "A probe is one piece of test movement, for which everybody is ranked. Much of \
                        what is recognised is a person’s computer and task, and not only their hand, \
                        so expect less wherever those change. Dashed lines show what guessing gives.";
    Section::new("Who is it?", introduction, figures)
}

fn metrics(summary: &Summary) -> Option<Figure> {
    let Summary { headline, unit, chance, .. } = summary;
    let [top3, top5] = [3.0, 5.0].map(|top| (top * chance).min(1.0));
    let chances = [*chance, top3, top5, *chance, *chance, *chance, 0.5];
    let per_session = summary.session.as_ref().filter(|_| *unit != "session");
    let is_papers = summary.protocol == Some(Protocol::Paper);
    let mut header = row!["Metric", format!("Per {unit}"), "95% interval", "Chance"];
    header.extend(per_session.map(|_| "Per session".into()));
    header.extend(is_papers.then(|| "The paper (other data)".into()));
    let rows = headline.metrics.named().into_iter().enumerate().map(|(at, (name, value))| {
        let show = if name == "AUC" { decimal } else { percent };
        let interval = range(headline.intervals.named()[at].1, show);
        let mut cells = row![name, bar(show(value), value), interval, show(chances[at])];
        // A verifying protocol's AUC is that of its claims, which the decisions have per session.
        cells.extend(per_session.map(|it| {
            match name {
                "AUC" if summary.shares.is_some() => "".into(),
                _ => Cell::from(show(it.metrics.named()[at].1))
                    .with(range(it.intervals.named()[at].1, show)),
            }
        }));
        cells.extend(is_papers.then(|| PUBLISHED[at].into()));
        cells
    });
    let mut note = "Top-3 and top-5 count a probe as right if its person is among the first three or five. \
                    Precision, recall and F1 are averaged over people, as in scikit-learn. AUC, the area \
                    under the ROC curve, is the chance that a right match scores higher than a wrong one. \
                    The intervals come from drawing the tested people again at random (the bootstrap)."
        .to_owned();
    if is_papers {
        note += " The last column is from Rose, Rouie Miab and Lucas (2025), measured on their 566 \
                 people and not on this data; accuracy falls as people are added.";
    }
    figure("The seven metrics", &note, Body::Table(table(header, rows)))
}

fn flattery([same, cross]: [f64; 2]) -> Option<Figure> {
    let note = "Testing on chunks of the sessions that were trained on usually scores higher than testing \
                on another session. A chunk is a fifth of a session, so it may also be longer than 10 s.";
    let splits = [("Same session, per chunk", same), ("Another session, per 10 s", cross)];
    let rows = splits.map(|(name, top1)| row![name, bar(percent(top1), top1)]);
    let body = Body::Table(table(row!["Split", "Top-1"], rows));
    figure("How much a same-session split flatters", note, body)
}
