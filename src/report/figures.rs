//! The headline, and the paper's seven metrics.

use maud::{Markup, html};

use super::parts::{
    caution, decimal, figure, gauge, metric, number, people, percent, section, table, text,
};
use crate::eval::{Charts, Metrics, Protocol, Summary};

/// As printed in Rose, Rouie Miab and Lucas 2025, for 566 people.
const PUBLISHED: [&str; 7] = ["28%", "39%", "45%", "21%", "28%", "23%", "0.932"];

pub(super) fn headline(summary: &Summary) -> Markup {
    let Summary { headline, unit, .. } = summary;
    let top1 = format!(
        "top-1: the right person came first, per {unit}. Guessing gives {}",
        percent(summary.chance)
    );
    let mut tiles = vec![(percent(headline.metrics.top1), top1)];
    if let Some(found) = summary.verified() {
        let [low, high] = found.eer_interval.map(percent);
        let eer = format!("equal error rate, per {unit}. Its 95% interval is {low} to {high}");
        tiles.insert(0, (percent(found.eer), eer));
        if found.owners_accepted.of > 0 {
            let impostors = percent(found.impostors_accepted.share());
            let note = format!("of owners were accepted, and {impostors} of impostors");
            tiles.insert(1, (percent(found.owners_accepted.share()), note));
        }
    } else {
        if let Some(session) = summary.session.as_ref().filter(|_| *unit != "session") {
            let note = format!("top-1 per session: {} of {}", session.correct, session.probes);
            tiles.push((percent(session.metrics.top1), note));
        }
        let note = "AUC for telling each person from the rest. Guessing gives 0.5";
        tiles.push((decimal(headline.metrics.auc), note.into()));
    }
    let tested = format!(
        "tested with {} probes, each ranked among {}",
        number(headline.probes),
        people(summary.users)
    );
    tiles.push((people(headline.probed), tested));
    html! { (caution(headline.probed)) ul.tiles { @for (value, note) in tiles { li { strong { (value) } span { (note) } } } } }
}

pub(super) fn metrics(summary: &Summary, charts: &Charts) -> Markup {
    let Summary { headline, unit, protocol, chance, .. } = summary;
    let [top3, top5] = [3.0, 5.0].map(|top| (top * chance).min(1.0));
    let chances = Metrics::from([*chance, top3, top5, *chance, *chance, *chance, 0.5]).named();
    let per_session = summary.session.as_ref().filter(|_| *unit != "session");

    let is_papers = *protocol == Some(Protocol::Paper);
    let per_unit = format!("Per {unit}");
    let mut header = vec!["Metric", &per_unit, "95% interval", "Chance"];
    header.extend(per_session.map(|_| "Per session"));
    header.extend(is_papers.then_some("The paper (other data)"));
    let rows = headline.metrics.named().into_iter().enumerate().map(|(row, (name, value))| {
        let show = |value: f64| metric(name, value);
        let ([low, high], chance) = (headline.intervals.named()[row].1, chances[row].1);
        let mut cells = vec![
            text(name),
            html! { div.measure { (gauge(value, [low, high], chance)) strong { (show(value)) } } },
            html! { (show(low)) " – " (show(high)) },
            text(show(chance)),
        ];
        // A verifying protocol's AUC is that of its claims, which the decisions have per session.
        let comparable = name != "AUC" || summary.shares.is_none();
        let of_sessions = per_session.map(|session| show(session.metrics.named()[row].1));
        cells.extend(of_sessions.map(|value| text(if comparable { &value } else { "" })));
        cells.extend(is_papers.then(|| text(PUBLISHED[row])));
        cells
    });

    let body = html! {
        div.plate { (table("The seven metrics", &header, rows)) }
        p.note {
            "Top-3 and top-5 count a probe as right if its person is among the first three or five. \
             Precision, recall and F1 are averaged over people. AUC, the area under the ROC curve, is \
             the chance that a right match scores higher than a wrong one. The intervals come from \
             drawing the tested people again at random (the bootstrap). The tick on each bar is chance."
        }
        p.note {
            @if summary.users > headline.probed {
                "Of the " (people(summary.users)) " in the ranking, " (number(summary.users - headline.probed))
                " had no probe. Somebody who was never tested is still a \
                 candidate, and is left out of the averages unless a probe is wrongly given to them. \
                 Then they count as zero in precision, recall and F1, as in scikit-learn. "
            }
            @if headline.unanswered > 0 {
                (number(headline.unanswered)) " probes got no answer, usually because they hold too little movement, and count as misses. "
            }
            @if summary.copies > 0 {
                (number(summary.copies)) " sessions repeat training data, and were left out. "
            }
            @if let Some(best) = summary.best {
                "The grid search chose " (best.trees) " trees of "
                @match best.depth { Some(depth) => { "depth " (depth) }, None => "any depth" } ". "
            }
            @if is_papers {
                "The last column is from Rose, Rouie Miab and Lucas (2025), measured on their 566 \
                 people and not on this data; accuracy falls as people are added."
            }
        }
        @if let Some(both) = charts.same_and_cross_session { (flattery(both)) }
    };
    let introduction = "A probe is one piece of test movement, for which everybody is ranked. Much of \
                        what is recognised is a person’s computer and task, and not only their \
                        hand, so expect less wherever those change.";
    section("The seven metrics", introduction, body)
}

fn flattery([same, cross]: [f64; 2]) -> Markup {
    let points = (same - cross) * 100.0;
    let note = format!(
        "Testing on chunks of the sessions that were trained on scores {:.1} points {} than testing \
         on another session. A chunk is a fifth of a session, so it may also be longer than 10 s.",
        points.abs(),
        if points < 0.0 { "lower" } else { "higher" },
    );
    let splits = [("Same session, per chunk", same), ("Another session, per 10 s", cross)];
    let rows = splits.map(|(name, top1)| {
        let bar =
            html! { span.gauge aria-hidden="true" { i.bar style=(format!("width:{:.1}%", 100.0 * top1)) {} } };
        vec![text(name), html! { div.measure { (bar) strong { (percent(top1)) } } }]
    });
    figure(
        "How much a same-session split flatters",
        &note,
        table("Top-1 by split", &["Split", "Top-1"], rows),
    )
}
