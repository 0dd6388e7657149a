//! An evaluation's figures, for reading in a terminal.

use crate::dataset::names::printable;
use crate::eval::{
    Attack, Claims, Compared, Continuous, Count, Defended, Detection, Identification, Identified,
    Matrix, MatrixCell, Summary,
};
use crate::report::parts::{decimal, metric, percent, points};

pub fn describe(summary: &Summary, simulated: bool) -> String {
    let Summary { seed, users, unit, .. } = summary;
    let choices = [
        summary.protocol.map(|it| format!("Protocol {it}, ")),
        summary
            .method
            .as_ref()
            .filter(|it| *it != "cursorprint")
            .map(|it| format!("method {it}, ")),
        summary.set.map(|it| format!("{it} features, seed {seed}: ")),
    ];
    let choices: String = choices.into_iter().flatten().collect();
    let (people, chance) = (people(simulated), percent(summary.chance));
    let mut sections = vec![format!("{choices}{users} {people} (chance {chance})")];
    if let Some(best) = summary.best {
        let depth = best.depth.map_or("any".into(), |depth| depth.to_string());
        sections[0] += &format!("\nThe grid search chose {} trees of depth {depth}", best.trees);
    }
    if let Some(Claims { circumstance, refused_enrolments, known_to_model, .. }) = &summary.claims {
        sections[0] +=
            &format!("\nCircumstance: {circumstance}; enrolments refused: {refused_enrolments}");
        if *known_to_model > 0 {
            sections[0] += &format!(
                "\nThe model has {known_to_model} of these names; if it saw them, expect less of new people"
            );
        }
    }
    if summary.unused_sessions > 0 {
        sections[0] +=
            &format!("\nSessions that the protocol could not use: {}", summary.unused_sessions);
    }
    sections[0] += &copies(summary.copies);
    if !summary.without.is_empty() {
        sections[0] += &format!("\nWithout: {}", summary.without.join(", "));
    }
    sections.extend(summary.cautions.iter().cloned());
    if let Some(shares) = summary.verified().and(summary.shares.as_ref()) {
        let (rate, found) = (100.0 * shares.false_accept, &summary.verification);
        let whose =
            if found[0].decided_by_model { "the model's own" } else { "chosen on these scores" };
        sections.push(format!(
            "Verification, for up to {rate:.2}% of impostors; the threshold is {whose}; 95% intervals\n{}",
            found.iter().map(detection).collect::<Vec<_>>().join("\n")
        ));
    }
    sections.push(identification(unit, summary.window.as_ref().unwrap_or(&summary.headline)));
    let per_session = summary.session.iter().filter(|_| *unit != "session");
    sections.extend(per_session.map(|it| identification("session", it)));
    let mut section = |title: &str, lines: Vec<String>| {
        if !lines.is_empty() {
            sections.push(format!("{title}\n  {}", lines.join("\n  ")));
        }
    };
    let by_seconds =
        summary.by_seconds.iter().map(|it| format!("{:>4} s  {:>6}", it.seconds, percent(it.top1)));
    section("Top-1 against the seconds observed", by_seconds.collect());
    let variations = summary.variations.iter().map(|it| {
        format!("{:27}{:>6}  {}", it.name, percent(it.window.share()), count(it.session))
    });
    section("Top-1 per 10 s and per session", variations.collect());
    let naming = summary.naming.iter().map(|it| {
        let (recognised, named) = (count(it.recognised), count(it.strangers_named));
        format!("Knowing {}: recognised {recognised}, strangers named {named}", it.known)
    });
    section("Naming", naming.collect());
    section("Continuous verification", summary.continuous.iter().flat_map(continuous).collect());
    let verifies = summary.shares.is_some();
    let measure = if verifies { "EER" } else { "Top-1" };
    let ablation = summary.ablation.iter().map(|it| {
        let (value, change, [low, high]) = match verifies {
            true => (it.eer, it.eer_difference, it.eer_difference_interval),
            false => (it.top1, it.difference, it.difference_interval),
        };
        let [change, low, high] = [change, low, high].map(points);
        format!("{:10}{:>7}  {change:>6}  {low} to {high}", it.without, percent(value))
    });
    let title = format!("{measure} without each family, and the change in points; 95% intervals");
    section(&title, ablation.collect());
    if let Some(by) = &summary.by {
        let label = printable(&by.label);
        section(
            &format!("{measure} enrolled on the row's {label}, probed on the column's"),
            matrix(by),
        );
    }
    sections.join("\n\n")
}

pub fn describe_comparison(comparison: &Compared, simulated: bool) -> String {
    let Compared { users, probes, false_accept, a, b, differences, intervals, cautions } =
        comparison;
    let mut text = format!(
        "{probes} probes of {users} {}\n\n  {:10}{:>7}{:>8}{:>8}  95% interval",
        people(simulated),
        "",
        "A",
        "B",
        "B - A"
    );
    for (row, (name, [low, high])) in intervals.named().into_iter().enumerate() {
        let [a, b] = [a, b].map(|side| metric(name, side.named()[row].1));
        let change = |it| if name == "AUC" { format!("{it:+.3}") } else { points(it) };
        let [difference, low, high] = [differences.named()[row].1, low, high].map(change);
        text += &format!("\n  {name:10}{a:>7}{b:>8}{difference:>8}  {low} to {high}");
    }
    let rate = 100.0 * false_accept;
    text += &format!("\n  Owners: the share accepted with up to {rate:.2}% of impostors");
    cautions.iter().fold(text, |text, caution| text + "\n\n" + caution)
}

fn matrix(by: &Matrix) -> Vec<String> {
    let names: Vec<_> = by.values.iter().map(|value| printable(value)).collect();
    let width = names.iter().map(|name| name.chars().count()).fold(22, usize::max) + 2;
    let line = |name: &str, cells: Vec<String>| {
        let cells: String = cells.iter().map(|cell| format!("{cell:>width$}")).collect();
        format!("{name:width$}{cells}")
    };
    let rows = by.values.iter().zip(&names).map(|(enrolled, name)| {
        let cell = |probed: &String| match by.cell(enrolled, probed) {
            Some(MatrixCell { verification: Some(it), .. }) => {
                format!("{} ({})", percent(it.eer), range(it.eer_interval))
            }
            Some(cell) => {
                count(Count { count: cell.headline().0.correct, of: cell.headline().0.probes })
            }
            None => "-".into(),
        };
        line(name, by.values.iter().map(cell).collect())
    });
    [line("", names.clone())].into_iter().chain(rows).collect()
}

fn copies(count: usize) -> String {
    match count {
        0 => String::new(),
        _ => format!("\nSessions left out as copies of training data: {count}"),
    }
}

fn range([low, high]: [f64; 2]) -> String {
    if low.is_nan() { String::new() } else { format!("{} to {}", percent(low), percent(high)) }
}

pub fn describe_defence(results: &Defended, simulated: bool) -> String {
    let Defended { defence, seed, users, cost, .. } = results;
    let line = |found: Identified| {
        let [low, high] = found.interval.map(percent);
        let correct = count(Count { count: found.correct, of: found.probes });
        format!("{correct}, {low} to {high}; {} not ranked", found.probes - found.ranked)
    };
    let attack = |title: &str, attack: Attack| {
        format!(
            "{title}\n  Per 10 s     {}\n  Per session  {}",
            line(attack.window),
            line(attack.session)
        )
    };
    [
        format!(
            "Defence {defence}, cross-session, seed {seed}: {users} {} (chance {})",
            people(simulated),
            percent(results.chance)
        ) + &copies(results.copies),
        attack("Identified with the undefended model; 95% intervals", results.undefended),
        attack("Identified by an attacker who retrains", results.retrained),
        attack("Identified from only where and when the clicks fell", results.clicks_alone),
        format!(
            "Cost\n  Delay of moves   {:.0} ms\n  Delay of clicks  {:.0} ms, at most {:.0}\n  \
             Position error   {:.0} px\n  Events dropped   {}",
            cost.delay_ms,
            cost.click_delay_ms,
            cost.max_click_delay_ms,
            cost.error_px,
            percent(cost.dropped)
        ),
    ]
    .join("\n\n")
}

fn people(simulated: bool) -> &'static str {
    if simulated { "SIMULATED people, who say nothing of real accuracy" } else { "people" }
}

fn count(count: Count) -> String {
    format!("{} of {} ({})", count.count, count.of, percent(count.share()))
}

fn identification(unit: &str, result: &Identification) -> String {
    let Identification { correct, probes, unanswered, ece, .. } = result;
    let mut text =
        format!("Per {unit}: {correct} of {probes} right, {unanswered} unanswered; 95% intervals");
    for ((name, value), (_, [low, high])) in
        result.metrics.named().into_iter().zip(result.intervals.named())
    {
        let [value, low, high] = [value, low, high].map(|it| metric(name, it));
        text += &format!("\n  {name:10}{value:>7}  {low} to {high}");
    }
    if ece.is_nan() { text } else { text + &format!("\n  {:10}{ece:>7.3}", "ECE") }
}

fn detection(result: &Detection) -> String {
    let row = |name: &str, value: f64, interval, of: String| {
        format!("    {name:24}{:>7}  {:16}  {of}", percent(value), range(interval))
            .trim_end()
            .to_owned()
    };
    let [auc, low, high] =
        [result.auc, result.auc_interval[0], result.auc_interval[1]].map(decimal);
    let mut lines = vec![
        format!("  {}: AUC {auc} ({low} to {high})", result.probes),
        row("Equal error rate (EER)", result.eer, result.eer_interval, String::new()),
    ];
    for (name, rate) in result.rates().into_iter().filter(|it| it.1.counts.of > 0) {
        lines.push(row(
            name,
            rate.rate,
            rate.interval,
            format!("{} of {}", rate.counts.count, rate.counts.of),
        ));
    }
    lines.extend((result.undecided.of > 0).then(|| {
        format!(
            "    accepted: owners {}, impostors {}\n    \
             rejected: owners {}, impostors {}; undecided {}",
            count(result.owners_accepted),
            count(result.impostors_accepted),
            count(result.owners_rejected),
            count(result.impostors_rejected),
            percent(result.undecided.share()),
        )
    }));
    lines.join("\n")
}

fn continuous(result: &Continuous) -> [String; 3] {
    let median = |seconds: Option<f64>| seconds.map_or("none".into(), |it| format!("{it} s"));
    [
        format!("Changes of person rejected: {}", count(result.noticed)),
        format!(
            "Median time to leave \"accept\": {}; to reject: {}, or in activity {}",
            median(result.median_seconds_to_doubt),
            median(result.median_seconds),
            median(result.median_active_seconds)
        ),
        format!("False alarms: {} in {:.2} hours", result.false_alarms, result.hours),
    ]
}
