//! How identification depends on candidates, time and people, and where it goes wrong.

use maud::{Markup, html};

use super::canvas::DrawError;
use super::curves;
use super::parts::{capitalised, count, figure, section, table, text};
use crate::dataset::names::printable;
use crate::eval::{Charts, Summary};

pub(super) fn render(summary: &Summary, charts: &Charts) -> Result<Markup, DrawError> {
    let calibration = format!(
        "The probability that the first candidate was given, against how often they were right. \
         On the diagonal the two agree. Larger dots hold more probes. The average gap (the \
         expected calibration error) is {:.3}.",
        summary.headline.ece
    );
    let body = html! { div.grid {
        (figure(
            "Rank curve",
            "How often the right person is among the first candidates.",
            curves::rank(summary)?,
        ))
        @if !summary.by_seconds.is_empty() {
            (figure(
                "Accuracy against seconds",
                "Top-1 from test movement of each length.",
                curves::by_seconds(summary)?,
            ))
        }
        (figure(
            "Accuracy against the number of people",
            "The expected top-1 among fewer people, drawn at random, with the same model.",
            curves::by_people(summary)?,
        ))
        @if !summary.headline.ece.is_nan() {
            (figure("Calibration", &calibration, curves::calibration(&summary.curves.calibration)?))
        }
        (confusions(summary, charts))
        @if !summary.variations.is_empty() { (variations(summary)) }
    } };
    Ok(section(
        "Who is it?",
        "Each probe is ranked against everyone. Dashed lines show what guessing gives.",
        body,
    ))
}

fn confusions(summary: &Summary, charts: &Charts) -> Markup {
    let rows = charts.confusions.iter().map(|pair| {
        let [user, other] =
            [&pair.user, &pair.taken_for].map(|name| html! { bdi { (printable(name)) } });
        vec![user, other, text(pair.probes)]
    });
    let body = match charts.confusions[..] {
        [] => html! { p.empty { "Nobody was taken for anybody else." } },
        _ => table("Confused pairs", &["Person", "Taken for", "Times"], rows),
    };
    figure(
        "The most confused pairs",
        &format!("The commonest mistakes, per {}.", summary.unit),
        body,
    )
}

fn variations(summary: &Summary) -> Markup {
    let rows = summary.variations.iter();
    let rows =
        rows.map(|one| vec![text(capitalised(&one.name)), count(one.window), count(one.session)]);
    figure(
        "Under other conditions",
        "Top-1 with the probes edited, as if another computer had reported the mouse more or less often.",
        table("Other conditions", &["Change", "Per 10 s", "Per session"], rows),
    )
}
