//! An evaluation's figures, for reading in a terminal.

use crate::eval::{Compared, Count, Defended, Evaluation, Identified, Summary};
use crate::report::document::{
    Body, Cell, Row, count, decimal, percent, points, range, row, table,
};
use crate::report::{self, overview};

/// The report's tables, without their notes.
pub fn describe(evaluation: &Evaluation, simulated: bool) -> String {
    let summary @ Summary { seed, users, headline, .. } = &evaluation.summary;
    let choices = [
        summary.protocol.map(|it| format!("Protocol {it}, ")),
        summary.method.as_ref().map(|it| format!("method {it}, ")),
        summary.set.map(|it| format!("{it} features, seed {seed}: ")),
    ];
    let choices: String = choices.into_iter().flatten().collect();
    let (people, chance) = (people(simulated), percent(summary.chance));
    let opening =
        format!("{choices}{users} {people} (chance {chance}), {} probes", headline.probes);
    let mut parts = vec![[vec![opening], overview::remarks(summary)].concat().join("\n")];
    parts.extend(summary.cautions.iter().cloned());
    for figure in report::sections(evaluation).into_iter().flat_map(|it| it.figures) {
        match figure.body {
            Body::Table(rows) => parts.push(aligned(&figure.title, &rows)),
            Body::Chart("by-seconds", _) => {
                let rows = summary.by_seconds.iter().map(|it| row![it.seconds, percent(it.top1)]);
                parts.push(aligned(&figure.title, &table(row!["Seconds", "Top-1"], rows)));
            }
            Body::Chart("calibration", _) => {
                parts.push(format!("Expected calibration error (ECE): {:.3}", headline.ece))
            }
            _ => {}
        }
    }
    parts.join("\n\n")
}

pub fn describe_comparison(found: &Compared, simulated: bool) -> String {
    let rows = found.intervals.named().into_iter().enumerate().map(|(at, (name, interval))| {
        let [show, change]: [fn(f64) -> String; 2] =
            if name == "AUC" { [decimal, |it| format!("{it:+.3}")] } else { [percent, points] };
        let [a, b, difference] = [found.a, found.b, found.differences].map(|it| it.named()[at].1);
        row![name, show(a), show(b), change(difference), range(interval, change)]
    });
    let title = format!("{} probes of {} {}", found.probes, found.users, people(simulated));
    let figures = aligned(&title, &table(row!["", "A", "B", "B - A", "95% interval"], rows));
    let rate = 100.0 * found.false_accept;
    let text = format!("{figures}\nOwners: the share accepted with up to {rate:.2}% of impostors");
    found.cautions.iter().fold(text, |text, caution| text + "\n\n" + caution)
}

pub fn describe_defence(results: &Defended, simulated: bool) -> String {
    let Defended { defence, seed, users, cost, copies, .. } = results;
    let (people, chance) = (people(simulated), percent(results.chance));
    let mut opening = format!(
        "Defence {defence}, cross-session, seed {seed}: {users} {people} (chance {chance})"
    );
    if *copies > 0 {
        opening += &format!("\nSessions left out as copies of training data: {copies}");
    }
    let attacks = [
        ("Identified with the undefended model", results.undefended),
        ("Identified by an attacker who retrains", results.retrained),
        ("Identified from only where and when the clicks fell", results.clicks_alone),
    ];
    let attacks = attacks.map(|(title, attack)| {
        let line = |(unit, it): (_, Identified)| {
            let correct = count(Count { count: it.correct, of: it.probes });
            row![unit, correct, range(it.interval, percent), it.probes - it.ranked]
        };
        let rows = [("Per 10 s", attack.window), ("Per session", attack.session)].map(line);
        aligned(title, &table(row!["", "Top-1", "95% interval", "Not ranked"], rows))
    });
    let clicks = format!("{:.0} ms, at most {:.0}", cost.click_delay_ms, cost.max_click_delay_ms);
    let costs = [
        row!["Delay of moves", format!("{:.0} ms", cost.delay_ms)],
        row!["Delay of clicks", clicks],
        row!["Position error", format!("{:.0} px", cost.error_px)],
        row!["Events dropped", percent(cost.dropped)],
    ];
    [opening, attacks.join("\n\n"), aligned("Cost", &costs)].join("\n\n")
}

fn people(simulated: bool) -> &'static str {
    if simulated { "SIMULATED people, who say nothing of real accuracy" } else { "people" }
}

/// A figure keeps the first thing that it rests on, which is its counts or its interval.
fn aligned(title: &str, rows: &[Row]) -> String {
    let text = |(column, cell): (usize, &Cell)| match cell.asides.first() {
        Some(aside) if column > 0 => format!("{} ({aside})", cell.text),
        _ => cell.text.clone(),
    };
    let rows: Vec<Vec<_>> =
        rows.iter().map(|it| it.iter().enumerate().map(text).collect()).collect();
    let line = |row: &Vec<String>| {
        let cell = |(column, text): (usize, &String)| {
            let width = rows.iter().map(|it| it[column].chars().count()).max().unwrap_or(0);
            if column == 0 { format!("\n  {text:width$}") } else { format!("  {text:>width$}") }
        };
        row.iter().enumerate().map(cell).collect::<String>().trim_end().to_owned()
    };
    title.to_owned() + &rows.iter().map(line).collect::<String>()
}
