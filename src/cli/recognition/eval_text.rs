//! An evaluation's figures, for reading in a terminal.

use crate::dataset::names::printable;
use crate::eval::{
    Attack, Claims, Compared, Continuous, Count, Defended, Detection, Identification, Identified,
    Matrix, Scored, Summary, Tradeoff,
};

pub fn describe(summary: &Summary, simulated: bool) -> String {
    let Summary { protocol, set, seed, users, unit, .. } = summary;
    let people = people(simulated);
    let mut sections = vec![format!(
        "Protocol {protocol}, {set} features, seed {seed}: {users} {people} (chance {})",
        per_cent(summary.chance)
    )];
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
    sections.push(identification(unit, summary.window.as_ref().unwrap_or(&summary.headline)));
    sections.extend(
        summary
            .session
            .iter()
            .filter(|_| *unit != "session")
            .map(|it| identification("session", it)),
    );
    let mut section = |title: &str, lines: Vec<String>| {
        if !lines.is_empty() {
            sections.push(format!("{title}\n  {}", lines.join("\n  ")));
        }
    };
    let by_seconds = summary
        .by_seconds
        .iter()
        .map(|it| format!("{:>4} s  {:>6}", it.seconds, per_cent(it.top1)));
    section("Top-1 against the seconds observed", by_seconds.collect());
    let variations = summary.variations.iter().map(|it| {
        format!("{:27}{:>6}  {}", it.name, per_cent(it.window.share()), count(it.session))
    });
    section("Top-1 per 10 s and per session", variations.collect());
    section("Verification", summary.verification.iter().map(detection).collect());
    let naming = summary.naming.iter().map(|it| {
        let (recognised, named) = (count(it.recognised), count(it.strangers_named));
        format!("Knowing {}: recognised {recognised}, strangers named {named}", it.known)
    });
    section("Naming", naming.collect());
    section("Continuous verification", summary.continuous.iter().flat_map(continuous).collect());
    let ablation = summary.ablation.iter().map(|it| {
        let [change, low, high] =
            [it.difference, it.difference_interval[0], it.difference_interval[1]].map(points);
        format!("{:10}{:>7}  {change:>6}  {low} to {high}", it.without, per_cent(it.top1))
    });
    section(
        "Top-1 without each family, and the change in points; 95% intervals",
        ablation.collect(),
    );
    if let Some(by) = &summary.by {
        let title =
            format!("Top-1 enrolled on the row's {}, probed on the column's", printable(&by.label));
        section(&title, matrix(by));
    }
    sections.join("\n\n")
}

pub fn describe_scores(scored: &Scored, simulated: bool) -> String {
    let (people, chance) = (people(simulated), per_cent(scored.chance));
    format!(
        "{} {people} (chance {chance})\n\n{}\n\n{}",
        scored.users,
        identification("probe", &scored.headline),
        tradeoff(&scored.tradeoff)
    )
}

fn tradeoff(found: &Tradeoff) -> String {
    if found.eer.is_nan() {
        return "No probe has a score for anybody else, so there are no impostors".into();
    }
    let row = |name: &str, value, interval: [f64; 2]| {
        let [low, high] = interval.map(per_cent);
        format!("  {name:10}{:>7}  {low} to {high}", per_cent(value))
    };
    format!(
        "With one threshold for every claim\n{}\n{}\n{}",
        row("EER", found.eer, found.eer_interval),
        row("Owners", found.owners_accepted, found.owners_accepted_interval),
        owners_note(found.false_accept)
    )
}

fn owners_note(false_accept: f32) -> String {
    format!("  Owners: the share accepted with up to {:.2}% of impostors", 100.0 * false_accept)
}

pub fn describe_comparison(comparison: &Compared, simulated: bool) -> String {
    let Compared { users, probes, false_accept, a, b, differences, intervals } = comparison;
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
    text + "\n" + &owners_note(*false_accept)
}

fn matrix(by: &Matrix) -> Vec<String> {
    let names: Vec<_> = by.values.iter().map(|value| printable(value)).collect();
    let width = names.iter().map(|name| name.chars().count()).fold(18, usize::max) + 2;
    let line = |name: &str, cells: Vec<String>| {
        let cells: String = cells.iter().map(|cell| format!("{cell:>width$}")).collect();
        format!("{name:width$}{cells}")
    };
    let rows = by.values.iter().zip(&names).map(|(enrolled, name)| {
        let cell = |probed: &String| {
            let found = by.cell(enrolled, probed).map(|cell| cell.headline().0);
            found.map_or("-".into(), |it| count(Count { count: it.correct, of: it.probes }))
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

fn metric(name: &str, value: f64) -> String {
    if name == "AUC" { format!("{value:.3}") } else { per_cent(value) }
}

fn points(share: f64) -> String {
    format!("{:+.1}", 100.0 * share)
}

pub fn describe_defence(results: &Defended, simulated: bool) -> String {
    let Defended { defence, seed, users, cost, .. } = results;
    let line = |found: Identified| {
        let [low, high] = found.interval.map(per_cent);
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
            per_cent(results.chance)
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
            per_cent(cost.dropped)
        ),
    ]
    .join("\n\n")
}

fn people(simulated: bool) -> &'static str {
    if simulated { "SIMULATED people, who say nothing of real accuracy" } else { "people" }
}

fn per_cent(share: f64) -> String {
    format!("{:.1}%", 100.0 * share)
}

fn count(count: Count) -> String {
    format!("{} of {} ({})", count.count, count.of, per_cent(count.share()))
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
    let Detection { probes, auc, auc_interval: [low, high], .. } = result;
    format!(
        "{probes}: AUC {auc:.3} ({low:.3} to {high:.3}), EER {}\n    \
         accepted: owners {}, impostors {}\n    \
         rejected: owners {}, impostors {}; undecided {}",
        per_cent(result.eer),
        count(result.owners_accepted),
        count(result.impostors_accepted),
        count(result.owners_rejected),
        count(result.impostors_rejected),
        per_cent(result.undecided.share()),
    )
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
