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
        let mut lines =
            Vec::from(summary(&inspection).map(|(of, value)| format!("{of:<10}{value}")));
        lines.extend(inspection.rate_cost.iter().map(|cost| format!("Thin      {cost}")));
        for reading in inspection.readings.iter().take(if self.all { usize::MAX } else { LISTED }) {
            lines.extend(self.account(reading));
        }
        if !self.all && inspection.readings.len() > LISTED {
            lines.extend(
                ["", "Other files were read in other ways, which --all lists"].map(String::from),
            );
        }
        let labels = inspection.labels.iter().map(|(label, values)| {
            let some: Vec<_> = values.iter().take(LISTED).map(String::as_str).collect();
            let more = if values.len() > LISTED { ", …" } else { "" };
            format!("{label}: {}{more}", some.join(", "))
        });
        let sessions = inspection.details.iter().filter(|one| self.all || !one.flags.is_empty());
        let files = inspection.skipped.iter().map(|file| format!("{} {}", file.file, file.reason));
        let lists = [
            ("Labels", self.some(labels, LISTED)),
            (
                if self.all { "Sessions" } else { "Flagged" },
                self.some(sessions.map(describe), LISTED),
            ),
            ("Skipped", self.some(files, LISTED)),
        ];
        for (heading, items) in lists.into_iter().filter(|it| !it.1.is_empty()) {
            lines.extend([String::new(), heading.into()]);
            lines.extend(items.iter().map(|item| format!("  {item}")));
        }
        lines.iter().try_for_each(|line| output::line(printable(line)))
    }

    /// How some files were understood.
    fn account(&self, reading: &Reading) -> impl Iterator<Item = String> {
        let files = match &reading.files[..] {
            [first, others @ ..] if !others.is_empty() => {
                format!("{first} and {} more", others.len())
            }
            files => files.concat(),
        };
        let columns = reading.columns.iter().map(|(name, role)| format!("`{name}` as {role}"));
        let ignored = reading.ignored.iter().map(|name| format!("`{name}`"));
        // Some tools write hundreds of columns.
        let lines = [
            ("Columns", self.some(columns, 2 * LISTED).join(", ")),
            ("Ignored", self.some(ignored, 2 * LISTED).join(", ")),
            ("Times", reading.time_unit.clone()),
        ];
        let lines = lines.into_iter().filter(|(_, text)| !text.is_empty());
        let heading = [String::new(), format!("Read from {files}")];
        heading.into_iter().chain(lines.map(|(label, text)| format!("  {label:<8}{text}")))
    }

    /// The first of the items, and how many are left out.
    fn some(&self, items: impl Iterator<Item = String>, most: usize) -> Vec<String> {
        let mut items: Vec<_> = items.collect();
        if !self.all && items.len() > most {
            let more = items.split_off(most).len();
            items.push(format!("and {more} more, which --all lists"));
        }
        items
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
    let rate = inspection.rate.map(|hz| format!("{hz:.0} Hz in the median session"));
    let share = 100.0 * *flagged as f64 / *sessions as f64;
    [
        ("Format", formats.join(", ") + simulated),
        ("People", HumanCount(inspection.users as u64).to_string()),
        ("Sessions", format!("{sessions}{}", parts(special.map(|(n, what)| (n as u64, what))))),
        ("Events", format!("{} {kinds}", HumanCount(inspection.events))),
        ("Length", duration(inspection.seconds)),
        ("Rate", rate.unwrap_or("unknown".into())),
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
