//! What a researcher asked for beside the headline: the matrix over a label, and the ablation.

use maud::{Markup, html};

use super::parts::{capitalised, caution, gauge, number, people, percent, section, table, text};
use crate::dataset::names::printable;
use crate::eval::{Ablation, Matrix, MatrixCell, Summary};

pub(super) fn render(summary: &Summary) -> Markup {
    html! {
        @if let Some(by) = &summary.by { (matrix(by)) }
        @if !summary.ablation.is_empty() { (ablation(summary)) }
    }
}

fn matrix(matrix: &Matrix) -> Markup {
    let values: Vec<_> = matrix.values.iter().map(|value| printable(value)).collect();
    let header: Vec<_> =
        ["Enrolled on"].into_iter().chain(values.iter().map(String::as_str)).collect();
    let rows = matrix.values.iter().map(|enrolled| {
        let cells = matrix.values.iter().map(|probed| match matrix.cell(enrolled, probed) {
            Some(cell) => shaded(cell),
            None => html! { span.cell.none { "–" } },
        });
        [html! { bdi { (printable(enrolled)) } }].into_iter().chain(cells).collect()
    });
    let fewest = matrix.cells.iter().map(|cell| cell.headline().0.probed).min();
    let body = html! {
        @if let Some(fewest) = fewest { (caution(fewest)) }
        div.plate.matrix { (table("Top-1 by enrolment and probe", &header, rows)) }
        p.note {
            "Under each figure are its 95% interval, its probes and the people whom those are from. \
             Somebody who has no recording for the column is not counted, but is still a candidate. \
             A dash means that nothing could be measured. A cell on the diagonal needs two \
             different sessions from each person, one to enrol and one to test."
        }
    };
    let label = printable(&matrix.label);
    let introduction = format!(
        "Is somebody who was seen in one {label} recognised in another? For each row, a model learns \
         (enrols) people from that {label} alone. Each cell is its top-1 on the column’s {label}."
    );
    section(&format!("From one {label} to another"), &introduction, body)
}

fn shaded(cell: &MatrixCell) -> Markup {
    let (found, unit) = cell.headline();
    let [low, high] = found.intervals.top1.map(percent);
    html! {
        span.cell style={ "--share:" (percent(0.45 * found.metrics.top1)) } {
            strong { (percent(found.metrics.top1)) }
            small { (low) " – " (high) }
            small { (number(found.probes)) " " (unit) " from " (people(found.probed)) }
            @if cell.users != found.probed { small { "ranked among " (cell.users) } }
        }
    }
}

fn ablation(summary: &Summary) -> Markup {
    let measure = |top1: f64, interval| {
        html! { div.measure { (gauge(top1, interval, summary.chance)) strong { (percent(top1)) } } }
    };
    let points = |share: f64| format!("{:+.1}", share * 100.0).replace('-', "−");
    let whole = &summary.headline;
    let first = vec![
        text("Nothing"),
        measure(whole.metrics.top1, whole.intervals.top1),
        text(""),
        text(""),
    ];
    let row = |one: &Ablation| {
        let [low, high] = one.difference_interval.map(points);
        vec![
            text(capitalised(&one.without)),
            measure(one.top1, one.interval),
            text(points(one.difference)),
            html! { (low) " to " (high) },
        ]
    };
    let header = ["Without", "Top-1", "Change, in points", "95% interval"];
    let rows = [first].into_iter().chain(summary.ablation.iter().map(row));
    let introduction = "A family is a set of related features, such as those of clicks. The model is \
                        trained again without each in turn, and given the same probes. Families \
                        overlap, so a small change does not mean that one says little.";
    section(
        "What each family adds",
        introduction,
        html! { div.plate { (table("Ablation", &header, rows)) } },
    )
}
