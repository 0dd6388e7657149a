//! Everything behind a figure: scores, splits, comparisons, ablation, and the matrix over tasks.

use std::collections::BTreeSet;
use std::fmt::Write;
use std::fs;
use std::path::Path;

use cursorprint::cli::files::write_sessions;
use cursorprint::dataset::{Population, read_path, simulate};
use cursorprint::eval::{EvalError, Options, Protocol, evaluate};
use cursorprint::event::{Event, Session};
use cursorprint::features::FeatureSet;
use cursorprint::progress::SILENT;
use serde_json::{Value, json};
use tempfile::TempDir;

use crate::support::{Run, assert_says, command, folder, public};

const METRICS: [&str; 7] = ["top1", "top3", "top5", "precision", "recall", "f1", "auc"];

fn people(people: usize, seconds: &[u32]) -> Vec<Session> {
    simulate(&Population { people, seconds: seconds.into(), seed: 2 })
}

fn workplace(sessions: &[Session]) -> TempDir {
    let root = folder(&[]);
    write_sessions(&root.path().join("data"), sessions).unwrap();
    root
}

fn text(root: &TempDir, file: &str) -> String {
    fs::read_to_string(root.path().join(file)).unwrap()
}

#[test]
fn score_on_our_own_scores_gives_evals_figures() {
    let mut sessions = people(6, &[40, 25]);
    // Somebody whose training is too short, so that their probes get no answer.
    let first = sessions.iter_mut().find(|it| it.name == "session_40s").unwrap();
    first.events.truncate(3);
    let root = workplace(&sessions);
    let split = "--train-sessions *40s";
    for (flags, file) in [(split, "a.csv"), (split, "a.parquet"), ("--protocol paper", "b.csv")] {
        let ours =
            command(&root, &format!("eval data --set paper {flags} --scores {file} --json")).json();
        let scored = command(&root, &format!("score {file} --json")).json();
        for key in METRICS.iter().chain(&["intervals", "probes", "unanswered", "ece", "users"]) {
            assert_eq!(scored[key], ours[key], "{key} of {file}");
        }
    }
    assert!(text(&root, "a.csv").lines().any(|row| row.ends_with(',')));
    command(&root, "score a.csv --report report.html").text();
    assert_says(&text(&root, "report.html"), &["The seven metrics", "Simulated data.", "ROC"]);
}

#[test]
fn where_claims_are_decided_the_scores_are_those_that_decide() {
    let root = workplace(&people(16, &[45, 32]));
    for protocol in ["claims", "visits --calibrate --against remote"] {
        let eval = format!("eval data --protocol {protocol} --scores s.csv --json");
        let ours = command(&root, &eval).json();
        let scored = command(&root, "score s.csv --false-accept 0.05 --json").json();
        assert_eq!(scored["eer"], ours["eer"], "{protocol}");
        assert_eq!(scored["curves"]["roc"], ours["curves"]["roc"], "{protocol}");
        assert!(scored["ece"].is_null(), "they are no probabilities");
        assert!(scored["impostors_accepted"].as_f64().unwrap() <= 0.05);
        let same = command(&root, "compare s.csv s.csv --false-accept 0.05 --json").json();
        for key in ["eer", "owners_accepted"] {
            assert_eq!(
                [&same["a"][key], &same["intervals"][key]],
                [&scored[key], &json!([0.0, 0.0])]
            );
        }
    }
    assert_says(&command(&root, "score s.csv").text(), &["Equal error rate", "1.00% of impostors"]);
}

#[test]
fn the_papers_chunks_join_onto_its_split() {
    let root = workplace(&people(3, &[40]));
    command(&root, "eval data --protocol paper --splits splits.csv").text();
    let keys = |table: String| -> BTreeSet<String> {
        table.lines().map(|row| row.split(',').take(3).collect::<Vec<_>>().join(",")).collect()
    };
    let chunks = keys(command(&root, "features data --set paper --chunks").text());
    assert_eq!((chunks.len(), chunks), (1 + 3 * 5, keys(text(&root, "splits.csv"))));
}

#[test]
fn splits_join_onto_the_windows_features_and_onto_the_scores() {
    let root = workplace(&people(3, &[40, 25]));
    command(&root, "eval data --set paper --splits splits.csv --scores scores.csv").text();
    let column = |text: &str, places: std::ops::Range<usize>| -> BTreeSet<String> {
        let cells = |row: &str| row.split(',').collect::<Vec<_>>()[places.clone()].join(",");
        text.lines().map(cells).filter(|cells| !cells.is_empty()).collect()
    };
    let (splits, scores) = (text(&root, "splits.csv"), text(&root, "scores.csv"));
    let features = command(&root, "features data --set paper --window 10").text();
    assert_eq!(column(&splits, 0..3), column(&features, 0..3));
    assert_eq!(column(&splits, 5..6), column(&scores, 0..1));
    assert!(splits.lines().skip(1).all(|row| row.contains("40s,") == row.contains(",train,")));
    assert_says(&command(&root, "eval data --scores x --splits ./x").error(), &["two outputs"]);
    assert_says(&command(&root, "eval data --scores splits.csv").error(), &["table of scores"]);
}

#[test]
fn compare_pairs_the_probes_or_refuses() {
    let table = |right: usize, probes: usize| {
        let row = |n: usize| {
            let own = usize::from(n < right);
            format!("{n},p{},p{},{own}\n{n},p{},other,0.5\n", n % 20, n % 20, n % 20)
        };
        "probe,truth,candidate,score\n".to_owned() + &(0..probes).map(row).collect::<String>()
    };
    let root = folder(&[("a", &table(10, 40)), ("b", &table(30, 40)), ("c", &table(30, 39))]);
    let same = command(&root, "compare a a --json").json();
    for metric in METRICS {
        assert_eq!(same["differences"][metric], 0.0);
        assert_eq!(same["intervals"][metric], json!([0.0, 0.0]));
    }
    // Everybody gains one probe of two, so the paired interval has no width.
    let better = command(&root, "compare a b --json").json();
    let interval = &better["intervals"]["top1"];
    for value in [&better["differences"]["top1"], &interval[0], &interval[1]] {
        assert!((value.as_f64().unwrap() - 0.5).abs() < 1e-12, "{value}");
    }
    assert_says(&command(&root, "compare c a").error(), &["probes differ", "`39`"]);
}

#[test]
fn a_table_of_scores_is_read_as_saved_or_names_its_fault() {
    let error = |rows: &str| {
        let root = folder(&[("s.csv", &format!("probe,truth,candidate,score\n{rows}"))]);
        command(&root, "score s.csv").error()
    };
    assert_says(&error("1,a,a,1\n1,a,a,0"), &["line 3", "already"]);
    assert_says(&error("1,a,a,1\n1,b,b,0"), &["line 3", "`truth`"]);
    assert_says(&error("1,a,a,high"), &["line 2", "`high`"]);
    assert_says(&error("1,ann,0,1"), &["spell people alike"]);
    assert_says(&error(""), &["holds no scores"]);
    // The second probe's own person has no score, which is a miss at any rank.
    let saved = "\u{feff}Score;Probe;Truth;Candidate\r\n-0,5;1;a;a\r\n-inf;1;a;b\r\n-2;2;b;a\r\n";
    let root = folder(&[("s.csv", saved)]);
    let found = command(&root, "score s.csv --json").json();
    assert_eq!(
        [&found["top1"], &found["top5"], &found["ece"]],
        [&json!(0.5), &json!(0.5), &Value::Null]
    );
}

#[test]
fn a_copy_of_training_data_is_never_a_probe() {
    let clean = people(4, &[40, 25]);
    // Part of each long session again, under another name, on another clock and at an offset.
    let copy = |session: &Session| {
        let moved = |it: &Event| Event { time_ms: it.time_ms + 777, x: it.x + 50.0, ..*it };
        let events = session.events[100..600].iter().map(moved).collect();
        Session { name: "z".into(), ..session.with_events(events) }
    };
    let copies: Vec<_> = clean.iter().filter(|it| it.name == "session_40s").map(copy).collect();
    let filed_twice = [clean.clone(), copies].concat();
    let options =
        |protocol| Options { protocol, set: Some(FeatureSet::Paper), ..Options::default() };
    for protocol in [Protocol::CrossSession, Protocol::Paper] {
        let [clean, twice] = [&clean, &filed_twice]
            .map(|sessions| evaluate(sessions, &options(protocol), SILENT).unwrap().summary);
        assert_eq!((clean.copies, twice.copies), (0, 4));
        assert_eq!(twice.headline, clean.headline);
    }
    let root = workplace(&filed_twice);
    assert_says(&command(&root, "eval data --set paper").text(), &["copies of training data: 4"]);
    let only: Vec<_> = filed_twice.into_iter().filter(|it| it.name != "session_25s").collect();
    let refusal = |sessions| evaluate(sessions, &options(Protocol::CrossSession), SILENT).err();
    assert!(matches!(refusal(&only), Some(EvalError::OnlyCopies(4))));
    assert!(matches!(refusal(&only[..1]), Some(EvalError::NothingToTest)));
}

#[test]
fn the_matrix_enrols_on_each_task_and_probes_on_each_other() {
    let root = folder(&[]);
    for (task, seed) in [("form", 2), ("game", 2), ("others", 3)] {
        let seconds = if task == "game" { vec![1, 1, 30, 24] } else { vec![30] };
        let mut sessions = simulate(&Population { people: 4, seconds, seed });
        sessions.retain(|session| session.duration_ms() > 5000);
        write_sessions(&root.path().join("data").join(task), &sessions).unwrap();
    }
    let data = "data --layout {task}/{user}/{session} --set paper";
    let found =
        command(&root, &format!("eval {data} --by task --report report.html --json")).json();
    let cells = found["by"]["cells"].as_array().unwrap();
    let cell =
        |row, column| cells.iter().find(|it| it["enrolled"] == row && it["probed"] == column);
    let sessions = |row, column| cell(row, column).map(|it| it["session"]["probes"].clone());
    assert_eq!(
        [sessions("form", "game"), sessions("game", "game")],
        [Some(json!(8)), Some(json!(4))]
    );
    assert_eq!((sessions("form", "form"), cells.len()), (None, 7));
    // Under `others`, the same names belong to other people.
    let top1 = |row, column| cell(row, column).unwrap()["window"]["top1"].as_f64().unwrap();
    assert!(top1("game", "form") > top1("game", "others"));
    assert_says(&text(&root, "report.html"), &["From one task to another: top-1", "--by task"]);
    assert_says(&command(&root, &format!("eval {data} --by day")).error(), &["`day`", "\"task\""]);
    assert!(command(&root, &format!("features {data}")).text().starts_with("user,session,task,"));
}

#[test]
fn the_ablation_is_what_each_fit_without_a_family_gives() {
    let root = workplace(&people(3, &[22, 12]));
    let few = "eval data --without motion,pulses,bursts,strokes";
    let found = command(&root, &format!("{few} --ablate --report report.html --json")).json();
    let without = command(&root, &format!("{few} --without sampling --json")).json();
    let [clicks, sampling] = &found["ablation"].as_array().unwrap()[..] else { panic!("{found}") };
    assert_eq!([&clicks["without"], &sampling["without"]], ["clicks", "sampling"]);
    assert_eq!(sampling["top1"], without["top1"]);
    assert_ne!(found["ece"], without["ece"]);
    assert_says(&text(&root, "report.html"), &["What each family adds", "--ablate"]);
    assert_says(&command(&root, "eval data --without colour").error(), &["`colour`", "clicks"]);
    assert_says(&command(&root, "eval data --protocol paper --ablate").error(), &["full features"]);
}

#[test]
fn each_persons_errors_add_up_to_the_whole() {
    let root = workplace(&people(3, &[45, 32]));
    let found = command(&root, "eval data --protocol claims --json").json();
    let accounts = found["accounts"].as_array().unwrap();
    assert_eq!(accounts.len(), 3);
    for key in ["owners_accepted", "owners_rejected", "impostors_accepted"] {
        for part in ["count", "of"] {
            let sum: u64 = accounts.iter().map(|it| it[key][part].as_u64().unwrap()).sum();
            assert_eq!(found["verification"][0][key][part], sum, "{key}");
        }
    }
}

/// `UPDATE_DOCS=1 cargo test --test datasets dictionary` writes the page anew.
#[test]
fn the_dictionary_names_each_column_and_its_page_is_current() {
    let mut page = "# Feature dictionary\n\nGenerated from `cursorprint features --describe`. \
                    [The method](method.md) explains the families and channels.\n"
        .to_owned();
    for set in [FeatureSet::Paper, FeatureSet::Full] {
        let lines = command(".", &format!("features --describe --set {set} --json")).text();
        let features: Vec<Value> =
            lines.lines().map(|it| serde_json::from_str(it).unwrap()).collect();
        assert!(features.iter().map(|it| &it["name"]).eq(set.names().iter()));
        writeln!(page, "\n## `--set {set}`").unwrap();
        for family in features.chunk_by(|a, b| a["family"] == b["family"]) {
            writeln!(page, "\n### {}\n", family[0]["family"].as_str().unwrap()).unwrap();
            page += "| Name | Channel | Unit | Meaning |\n|---|---|---|---|\n";
            for feature in family {
                let [name, channel, unit, meaning] = ["name", "channel", "unit", "meaning"]
                    .map(|key| feature[key].as_str().unwrap());
                writeln!(page, "| `{name}` | {channel} | {unit} | {meaning} |").unwrap();
            }
        }
    }
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("docs/features.md");
    if std::env::var_os("UPDATE_DOCS").is_some() {
        fs::write(&path, &page).unwrap();
    }
    assert!(fs::read_to_string(path).unwrap() == page, "run this test with UPDATE_DOCS=1");
    assert!(
        command(".", "features --describe")
            .text()
            .starts_with("name,family,channel,unit,meaning\n")
    );
}

#[test]
#[ignore = "needs the public datasets"]
fn on_sapimouse_our_method_beats_the_papers_beyond_doubt() {
    let mut sessions = read_path(&public("sapimouse"), &Default::default()).unwrap().sessions;
    // Eleven of the people keep the test short.
    sessions.retain(|it| it.owner().unwrap().starts_with("user1"));
    let root = workplace(&sessions);
    for set in ["paper", "full"] {
        command(&root, &format!("eval data --set {set} --scores {set}.csv")).text();
    }
    let gain = command(&root, "compare paper.csv full.csv --json").json();
    assert!(gain["intervals"]["top1"][0].as_f64().unwrap() > 0.0, "{gain}");
}
