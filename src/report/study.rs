//! What a researcher asked for beside the headline: the matrix over a label, and the ablation.

use super::document::{
    Body, Cell, Figure, Section, bar, capitalised, figure, number, people, percent, points, range,
    row, table,
};
use super::overview::few_people;
use crate::dataset::names::printable;
use crate::eval::{Matrix, MatrixCell, Summary};

pub(super) fn section(summary: &Summary) -> Section {
    let figures = [summary.by.as_ref().and_then(matrix), ablation(summary)];
    Section::new("What it rests on", "The protocol was run again for each figure here.", figures)
}

fn matrix(matrix: &Matrix) -> Option<Figure> {
    let mut header = row!["Enrolled on"];
    header.extend(matrix.values.iter().map(Cell::from));
    let rows = matrix.values.iter().map(|enrolled| {
        let cell = |probed: &String| matrix.cell(enrolled, probed).map_or("–".into(), shaded);
        [enrolled.into()].into_iter().chain(matrix.values.iter().map(cell)).collect()
    });
    let verifies = matrix.cells.iter().any(|cell| cell.verification.is_some());
    let measure = if verifies { "equal error rate" } else { "top-1" };
    let label = printable(&matrix.label);
    let fewest =
        matrix.cells.iter().map(|cell| cell.window.as_ref().unwrap_or(&cell.session).probed).min();
    let note = format!(
        "For each row, people are enrolled from that {label} alone, and probed on the column’s. Under each \
         figure are its 95% interval and what it rests on. The stronger the colour, the better. Somebody who \
         has no recording for the column is still a candidate. A dash means that nothing could be measured: \
         the diagonal needs two sessions from each person. {}",
        fewest.and_then(few_people).unwrap_or_default()
    );
    let title = format!("From one {label} to another: {measure}");
    figure(&title, &note, Body::Table(table(header, rows)))
}

fn shaded(cell: &MatrixCell) -> Cell {
    let (found, unit) =
        cell.window.as_ref().map_or((&cell.session, "sessions"), |it| (it, "windows"));
    let shade = |value, interval, merit: f64| {
        Cell { fill: Some(("shade", 0.45 * merit.max(0.0))), ..percent(value).into() }
            .with(range(interval, percent))
    };
    let Some(it) = &cell.verification else {
        let among = (cell.users != found.probed).then(|| format!("ranked among {}", cell.users));
        return shade(found.metrics.top1, found.intervals.top1, found.metrics.top1)
            .with(format!("{} {unit} from {}", number(found.probes), people(found.probed)))
            .with(among.unwrap_or_default());
    };
    let [owners, impostors] = [it.owners_accepted, it.impostors_accepted]
        .map(|it| format!("{} of {}", percent(it.share()), number(it.of)));
    let cell = shade(it.eer, it.eer_interval, 1.0 - 2.0 * it.eer);
    cell.with(format!("{owners} owners accepted")).with(format!("{impostors} impostors"))
}

fn ablation(summary: &Summary) -> Option<Figure> {
    let change =
        |difference, interval| Cell::from(points(difference)).with(range(interval, points));
    let (top1, eer) = (summary.headline.metrics.top1, summary.verified().map(|it| it.eer));
    let mut rows = vec![
        row!["Without", "Top-1", "Change", "Equal error rate", "Change"],
        row!["Nothing", bar(percent(top1), top1), "", percent(eer.unwrap_or(0.0)), ""],
    ];
    for it in &summary.ablation {
        let of_top1 = change(it.difference, it.difference_interval);
        let of_eer = change(it.eer_difference, it.eer_difference_interval);
        rows.push(row![
            capitalised(&it.without),
            bar(percent(it.top1), it.top1),
            of_top1,
            percent(it.eer),
            of_eer
        ]);
    }
    rows.iter_mut().for_each(|row| row.truncate(if eer.is_some() { 5 } else { 3 }));
    let note = "A family is a set of related features, such as those of clicks. The same probes \
                are tested without each in turn, and each change is in points, with its 95% \
                interval. Families overlap, so a small change does not mean that one says little.";
    figure("What each family adds", note, Body::Table(rows))
        .filter(|_| !summary.ablation.is_empty())
}
