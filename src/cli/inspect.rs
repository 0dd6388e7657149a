use std::fmt::Display;

use clap::Args;
use indicatif::HumanCount;

use super::{Globals, Input, output};
use crate::dataset::names::printable;
use crate::dataset::{Inspection, Reading, SessionSummary};

/// How many flagged sessions and skipped files are listed without `--all`.
const LISTED: usize = 10;

/// Say how a dataset was read, count what it holds, and flag what looks wrong
#[derive(Args)]
#[command(after_help = "\
Examples:
  cursorprint inspect sapimouse
  cursorprint inspect log.csv --time-column when --x-column left --y-column top --json")]
pub struct Inspect {
    #[command(flatten)]
    input: Input,
    /// List every session, column and skipped file
    #[arg(long)]
    all: bool,
}

impl Inspect {
    pub fn run(self, globals: &Globals) -> anyhow::Result<()> {
        let inspection = self.input.read()?.inspect();
        if globals.json {
            return output::json(&inspection);
        }
        for (label, value) in summary(&inspection) {
            output::line(format_args!("{label:<10}{value}"))?;
        }
        if let Some(cost) = &inspection.rate_cost {
            output::line(format_args!("{:<10}{cost}", "Thin"))?;
        }
        let readings = inspection.readings.iter();
        for reading in readings.take(if self.all { usize::MAX } else { LISTED }) {
            self.account(reading)?;
        }
        if !self.all && inspection.readings.len() > LISTED {
            output::line("\nOther files were read in other ways, which --all lists")?;
        }
        let labels = inspection.labels.iter().map(|(label, values)| {
            let some: Vec<_> = values.iter().take(LISTED).map(String::as_str).collect();
            format!(
                "{label}: {}{}",
                some.join(", "),
                if values.len() > LISTED { ", …" } else { "" }
            )
        });
        self.list("Labels", labels.collect())?;
        let sessions = inspection.details.iter().filter(|one| self.all || !one.flags.is_empty());
        self.list(if self.all { "Sessions" } else { "Flagged" }, sessions.map(describe).collect())?;
        let files = inspection.skipped.iter().map(|file| format!("{} {}", file.file, file.reason));
        self.list("Skipped", files.collect())
    }

    /// Says how some files were understood.
    fn account(&self, reading: &Reading) -> anyhow::Result<()> {
        let files = match &reading.files[..] {
            [first, others @ ..] if !others.is_empty() => {
                format!("{first} and {} more", others.len())
            }
            files => files.concat(),
        };
        output::line(format_args!("\nRead from {}", printable(&files)))?;
        let columns = reading.columns.iter().map(|(name, role)| format!("`{name}` as {role}"));
        let ignored = reading.ignored.iter().map(|name| format!("`{name}`"));
        let lines = [
            ("Columns", self.some(columns.collect())),
            ("Ignored", self.some(ignored.collect())),
            ("Times", reading.time_unit.clone()),
        ];
        let mut lines = lines.iter().filter(|(_, text)| !text.is_empty());
        lines.try_for_each(|(label, text)| {
            output::line(format_args!("  {label:<8}{}", printable(text)))
        })
    }

    /// Columns on one line. Some tools write hundreds.
    fn some(&self, mut columns: Vec<String>) -> String {
        if !self.all && columns.len() > 2 * LISTED {
            let more = columns.split_off(2 * LISTED).len();
            columns.push(format!("and {more} more, which --all lists"));
        }
        columns.join(", ")
    }

    fn list(&self, heading: &str, lines: Vec<String>) -> anyhow::Result<()> {
        let shown = if self.all { lines.len() } else { lines.len().min(LISTED) };
        if shown > 0 {
            output::line(format_args!("\n{heading}"))?;
        }
        for line in &lines[..shown] {
            output::line(format_args!("  {}", printable(line)))?;
        }
        match lines.len() - shown {
            0 => Ok(()),
            more => output::line(format_args!("  and {more} more, which --all lists")),
        }
    }
}

fn summary(inspection: &Inspection) -> [(&'static str, String); 9] {
    let Inspection { kinds, dropped, sessions, flagged, .. } = inspection;
    let formats: Vec<_> = inspection.formats.iter().map(ToString::to_string).collect();
    let simulated = if inspection.simulated { " (simulated)" } else { "" };
    let special =
        [(inspection.anonymous, "of unknown people"), (inspection.claimed, "test sessions")];
    // These are given even at zero, which shows that a column was not read.
    let [moves, presses, releases] = [kinds.moves, kinds.presses, kinds.releases].map(HumanCount);
    let rarer = [(kinds.enters, "enters"), (kinds.leaves, "leaves")].into_iter();
    let rarer = rarer.filter(|it| it.0 > 0).map(|(n, what)| format!(", {} {what}", HumanCount(n)));
    let rarer: String = rarer.collect();
    let kinds = format!("({moves} moves, {presses} presses, {releases} releases{rarer})");
    let flaws = inspection.flaws.iter().map(|(flaw, &count)| (count as u64, flaw));
    let share = 100.0 * *flagged as f64 / *sessions as f64;
    [
        ("Format", formats.join(", ") + simulated),
        ("People", HumanCount(inspection.users as u64).to_string()),
        ("Sessions", format!("{sessions}{}", parts(special.map(|(n, what)| (n as u64, what))))),
        ("Events", format!("{} {kinds}", HumanCount(inspection.events))),
        ("Length", duration(inspection.seconds)),
        (
            "Rate",
            inspection
                .rate
                .map_or("unknown".into(), |hz| format!("{hz:.0} Hz in the median session")),
        ),
        ("Dropped", format!("{} rows{}", HumanCount(dropped.total()), parts(dropped.iter()))),
        ("Flagged", format!("{flagged} of {sessions} sessions, {share:.1}%{}", parts(flaws))),
        ("Checksum", inspection.checksum.clone()),
    ]
}

/// The counts above zero, in brackets.
fn parts(counts: impl IntoIterator<Item = (u64, impl Display)>) -> String {
    let counts = counts.into_iter().filter(|(count, _)| *count > 0);
    let parts: Vec<_> =
        counts.map(|(count, what)| format!("{} {what}", HumanCount(count))).collect();
    if parts.is_empty() { String::new() } else { format!(" ({})", parts.join(", ")) }
}

fn describe(summary: &SessionSummary) -> String {
    let SessionSummary { user, session, events, seconds, flags, .. } = summary;
    let user = user.as_ref().map(|user| format!("{user}/")).unwrap_or_default();
    let flags: String =
        flags.iter().map(|flag| format!("; {}: {}", flag.flaw, flag.reason)).collect();
    format!("{user}{session}  {} events, {}{flags}", HumanCount(*events), duration(*seconds))
}

fn duration(seconds: f64) -> String {
    match seconds {
        ..120.0 => format!("{seconds:.1} s"),
        ..7200.0 => format!("{:.1} min", seconds / 60.0),
        _ => format!("{:.1} h", seconds / 3600.0),
    }
}
