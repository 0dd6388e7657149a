//! `eval --report`.

use std::fs;

use cursorprint::cli::files::write_sessions;
use cursorprint::dataset::{Population, simulate};
use tempfile::TempDir;

use crate::support::{Run, assert_says, command, folder};

fn page(root: &TempDir) -> String {
    fs::read_to_string(root.path().join("report.html")).unwrap()
}

#[test]
fn the_report_holds_the_whole_study_and_the_commands_figures() {
    let root = folder(&[]);
    command(&root, "simulate -o cohort --people 6 --seconds 40,20").text();
    let summary =
        command(&root, "eval cohort --set paper --seed 3 --report report.html --json").json();
    let inspection = command(&root, "inspect cohort --json").json();
    let page = page(&root);
    let headings = [
        "The seven metrics",
        "How much a same-session split flatters",
        "Rank curve",
        "ROC",
        "DET",
        "Accuracy against seconds",
        "Accuracy against the number of people",
        "Calibration",
        "The most confused pairs",
        "Feature importance",
        "A map of people",
        "Click heatmap",
        "Sample trails",
        "Simulated data.",
    ];
    for heading in headings {
        assert_says(&page, &[&format!(">{heading}</")]);
    }
    let top1 = format!("<strong>{:.1}%</strong>", summary["top1"].as_f64().unwrap() * 100.0);
    assert_says(&page, &[&top1, inspection["checksum"].as_str().unwrap()]);
    assert_eq!(page.matches("<svg").count(), 9 + 6, "nine charts and a trail for each person");
    for outside in ["<script", "src=", "href=", "url(", "@import", "other data"] {
        assert!(!page.contains(outside), "{outside}");
    }
}

#[test]
fn it_counts_only_the_people_who_were_tested_and_warns_of_few() {
    let root = folder(&[]);
    let mut sessions = simulate(&Population { people: 4, seconds: vec![30, 20], seed: 0 });
    for (session, task) in sessions.iter_mut().zip(["game", "form"].iter().cycle()) {
        session.name = task.to_string();
    }
    sessions.pop();
    write_sessions(root.path(), &sessions).unwrap();
    let flags = "--set paper --layout {user}/{task} --by task --report report.html --json";
    let summary = command(&root, &format!("eval . {flags}")).json();
    assert_eq!([&summary["users"], &summary["probed"]], [4, 3]);
    let said = [
        "<strong>3 people</strong>",
        "ranked, but had no probe: 1.",
        "from 3 people</small><small>ranked among 4",
        "An interval from 3 people is unreliable",
    ];
    assert_says(&page(&root), &said);
}

#[test]
fn its_own_command_reproduces_it() {
    let root = folder(&[]);
    command(&root, "simulate --people 4 --seconds 20,12,1").args(["-o", "it's; data"]).text();
    let flags = "--protocol paper --seed 9 --sessions *s --skip-flagged --time-unit ms \
                 --event-word drag=move --button-column= --report report.html";
    command(&root, "eval").arg("it's; data").args(flags.split(' ')).text();
    let first = page(&root);
    assert_says(&first, &["The paper (other data)", "0.932"]);
    assert!(!first.contains("against seconds"), "a forest of chunks can't judge shorter probes");

    assert_eq!(reproduce(&root), 18);
}

/// Runs the report's own command, which must write the same report, and counts its words.
fn reproduce(root: &TempDir) -> usize {
    let first = page(root);
    let line = first.split_once("<pre><code>").unwrap().1.split_once("</code>").unwrap().0;
    let words = shlex::split(&line.replace("&quot;", "\"")).unwrap();
    fs::remove_file(root.path().join("report.html")).unwrap();
    command(root, "").args(&words[1..]).text();
    assert!(page(root) == first, "{line}");
    words.len()
}

#[test]
fn its_command_names_a_calibrated_model_and_a_chosen_rate() {
    let root = folder(&[]);
    command(&root, "simulate -o cohort --people 8 --seconds 45,32").text();
    command(&root, "calibrate cohort -o site.cpm").text();
    let flags = "--false-accept 0.05 --report report.html";
    let eval = "eval cohort --protocol claims --model site.cpm --against remote --scores s.csv";
    command(&root, &format!("{eval} {flags}")).text();
    assert_says(&page(&root), &["--model site.cpm", "False non-match rate", "flatter it"]);
    assert!(page(&root).find("Is it them?") < page(&root).find("The seven metrics"));
    reproduce(&root);
    command(&root, &format!("score s.csv {flags}")).text();
    assert_says(&page(&root), &["Equal error rate", "5.00% of impostors"]);
    reproduce(&root);
}

#[test]
fn each_chart_is_saved_as_svg() {
    let root = folder(&[("mine/det.svg", "<svg/>")]);
    command(&root, "simulate -o cohort --people 4 --seconds 40,20").text();
    command(&root, "eval cohort --set paper --charts figures --scores s.csv").text();
    // A second run may replace them.
    command(&root, "score s.csv --charts figures").text();
    for name in cursorprint::report::CHARTS {
        let svg = fs::read_to_string(root.path().join(format!("figures/{name}.svg"))).unwrap();
        assert!(svg.starts_with("<svg ") && svg.trim_end().ends_with("</svg>"), "{name}");
        assert_says(&svg, &["xmlns=", "<title>", "Simulated data"]);
    }
    assert_says(&command(&root, "score s.csv --charts mine").error(), &["not a Cursorprint chart"]);
    let refusal = command(&root, "eval cohort --report fig.svg").output().unwrap();
    assert_says(&String::from_utf8_lossy(&refusal.stderr), &["--charts"]);
    assert!(!refusal.status.success() && !root.path().join("fig.svg").exists());
}

#[test]
fn names_stay_text() {
    let names = ["<img src=x onerror=alert(1)>", "</svg><script>", "\"><b>&amp;"];
    let mut sessions = simulate(&Population { people: 3, seconds: vec![20], seed: 0 });
    for (session, name) in sessions.iter_mut().zip(names) {
        session.user = Some(name.into());
    }
    let root = folder(&[]);
    write_sessions(root.path(), &sessions).unwrap();
    command(&root, "eval . --protocol paper --report report.html").text();
    let page = page(&root);
    assert_says(
        &page,
        &["&lt;img src=x onerror=alert(1)&gt;", "&lt;/svg&gt;&lt;script&gt;", "&lt;b&gt;&amp;amp;"],
    );
    assert!(["<img", "<script", "<b>"].iter().all(|tag| !page.contains(tag)));
}
