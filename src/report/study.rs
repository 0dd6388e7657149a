//! What a researcher asked for beside the headline: the matrix over a label, and the ablation.

use maud::{Markup, html};

use super::parts::{
    capitalised, caution, gauge, number, people, percent, points, range, section, table, text,
};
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
    let verifies = matrix.cells.iter().any(|cell| cell.verification.is_some());
    let measure = if verifies { "equal error rate" } else { "top-1" };
    let fewest = matrix.cells.iter().map(|cell| cell.headline().0.probed).min();
    let body = html! {
        @if let Some(fewest) = fewest { (caution(fewest)) }
        div.plate.matrix { (table(&format!("{} by enrolment and probe", capitalised(measure)), &header, rows)) }
        p.note {
            "Under each figure are its 95% interval and what it rests on. The stronger the colour, the better. \
             Somebody who has no recording for the column is not counted, but is still a candidate. \
             A dash means that nothing could be measured. A cell on the diagonal needs two \
             different sessions from each person, one to enrol and one to test."
        }
    };
    let label = printable(&matrix.label);
    let introduction = format!(
        "Is somebody who was seen in one {label} recognised in another? For each row, people are \
         enrolled from that {label} alone. Each cell is the {measure} on the column’s {label}."
    );
    section(&format!("From one {label} to another"), &introduction, body)
}

fn shaded(cell: &MatrixCell) -> Markup {
    let (found, unit) = cell.headline();
    let (value, interval, merit) = match &cell.verification {
        Some(it) => (it.eer, it.eer_interval, (1.0 - 2.0 * it.eer).max(0.0)),
        None => (found.metrics.top1, found.intervals.top1, found.metrics.top1),
    };
    html! {
        span.cell style=(format!("--share:{:.1}%", 45.0 * merit)) {
            strong { (percent(value)) }
            small { (range(interval)) }
            @if let Some(it) = &cell.verification {
                small { (percent(it.owners_accepted.share())) " of " (number(it.owners_accepted.of)) " owners accepted" }
                small { (percent(it.impostors_accepted.share())) " of " (number(it.impostors_accepted.of)) " impostors" }
            } @else {
                small { (number(found.probes)) " " (unit) " from " (people(found.probed)) }
                @if cell.users != found.probed { small { "ranked among " (cell.users) } }
            }
        }
    }
}

fn ablation(summary: &Summary) -> Markup {
    let eer = summary.verified().map(|it| it.eer);
    let row = |name: &str, (top1, interval), eer: Option<f64>, changes: [Markup; 2]| {
        let [of_top1, of_eer] = changes;
        let top1 = html! { div.measure { (gauge(top1, interval, summary.chance)) strong { (percent(top1)) } } };
        let verification = eer.into_iter().flat_map(|eer| [text(percent(eer)), of_eer.clone()]);
        [text(capitalised(name))].into_iter().chain(verification).chain([top1, of_top1]).collect()
    };
    let change = |difference: f64, [low, high]: [f64; 2]| {
        let [difference, low, high] =
            [difference, low, high].map(|it| points(it).replace('-', "−"));
        html! { (difference) " " small { (low) " to " (high) } }
    };
    let whole = (summary.headline.metrics.top1, summary.headline.intervals.top1);
    let rows = summary.ablation.iter().map(|one: &Ablation| {
        let of_top1 = change(one.difference, one.difference_interval);
        let of_eer = change(one.eer_difference, one.eer_difference_interval);
        row(&one.without, (one.top1, one.interval), eer.and(Some(one.eer)), [of_top1, of_eer])
    });
    let rows = [row("nothing", whole, eer, Default::default())].into_iter().chain(rows);
    let verification = eer.iter().flat_map(|_| ["Equal error rate", "Change"]);
    let header: Vec<_> =
        ["Without"].into_iter().chain(verification).chain(["Top-1", "Change"]).collect();
    let introduction = "A family is a set of related features, such as those of clicks. The same probes \
                        are tested without each in turn, and each change is in points, with its 95% \
                        interval. Families overlap, so a small change does not mean that one says little.";
    let body = html! { div.plate { (table("Ablation", &header, rows)) } };
    section("What each family adds", introduction, body)
}
