//! `inspect`, `features`, `simulate` and the help, as a user runs them.

use std::fs::File;
use std::process::Stdio;

use cursorprint::dataset::{Population, ReadOptions, read_path, simulate};
use parquet::file::reader::{FileReader, SerializedFileReader};
use serde_json::json;

use crate::support::{Run, assert_says, command, folder, input};

#[test]
fn awkward_inputs_give_their_known_features() {
    let expectations = [
        ("same-timestamp", "speed_mean", 5.0),
        ("same-timestamp", "speed_max", 5.0),
        ("pause", "idle_count", 1.0),
        ("pause", "idle_ratio", 1.0 / 3.0),
        ("pause", "active_ms", 28.0),
        ("leftward", "angle_diff_max", 0.1993),
        ("sentinel", "speed_max", 0.5),
        ("unordered", "speed_mean", 2.0),
        ("unordered", "zone_right", 2.0 / 3.0),
        ("mousetrap-wide", "speed_max", 5.0),
    ];
    for (file, feature, expected) in expectations {
        let row = command(input(""), &format!("features {file}.csv --set paper --json")).json();
        let value = row[feature].as_f64().unwrap();
        assert!((value - expected).abs() < 1e-4, "{file}: {feature} is {value}");
    }
    let error = |file| command(input(""), &format!("features {file}")).error();
    assert_eq!(error("header-only.csv"), "error: header-only.csv: holds no events\n");
    assert_eq!(
        error("bad-cell.csv"),
        "error: bad-cell.csv, line 3: column `x`: `abc` is not a number\n"
    );
}

#[test]
fn names_stay_text_in_csv_and_on_a_terminal() {
    let root =
        folder(&[("in.csv", "user,session,t,x,y\n=1+1,\"@a,b\",0,1,1\n\u{1b}[2J,s,0,1,1\n")]);
    assert_says(&command(&root, "features in.csv --set paper").text(), &["\n'=1+1,\"'@a,b\","]);
    let listed = command(&root, "inspect in.csv").text();
    assert!(listed.contains("\\u{1b}[2J/s") && !listed.contains('\u{1b}'), "{listed}");
}

#[test]
fn windows_are_the_same_as_csv_and_as_parquet() {
    let root = folder(&[]);
    command(&root, "simulate -o population --people 2 --seconds 25").text();
    let csv = command(&root, "features population --set paper --window 10").text();
    assert!(csv.starts_with("user,session,start_ms,speed_mean,"));
    let written =
        command(&root, "features population --set paper --window 10 -o f.parquet --json").json();
    assert_eq!(written, json!({"rows": 4, "output": "f.parquet"}));

    let reader =
        SerializedFileReader::new(File::open(root.path().join("f.parquet")).unwrap()).unwrap();
    let rows: Vec<_> = reader.get_row_iter(None).unwrap().map(Result::unwrap).collect();
    assert_eq!(rows.len(), csv.lines().count() - 1);
    for (row, line) in rows.iter().zip(csv.lines().skip(1)) {
        for ((name, field), cell) in row.get_column_iter().zip(line.split(',')) {
            let field = field.to_string();
            let same_number = cell.parse::<f64>().is_ok() && field.parse::<f64>() == cell.parse();
            assert!(same_number || field == format!("\"{cell}\""), "{name}: {field} is not {cell}");
        }
    }
}

#[test]
fn a_row_that_lacks_a_value_is_mentioned_outside_inspect_too() {
    let root = folder(&[("s.csv", "t,x,y\n0,1,1\nNaN,2,2\n32,,3\n48,NA,4\n64,5,5\n")]);
    let notes = command(&root, "features s.csv").output().unwrap().stderr;
    assert_eq!(
        String::from_utf8(notes).unwrap(),
        "note: dropped 1 row without a time\nnote: dropped 2 rows without a position\n"
    );
}

#[test]
fn a_reader_that_stops_early_is_no_error() {
    let root = folder(&[]);
    command(&root, "simulate --people 2").text();
    let mut features = command(&root, "features simulated --set paper --window 0.2");
    let mut child = features.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    drop(child.stdout.take());
    let output = child.wait_with_output().unwrap();
    assert!(output.status.success() && output.stderr.is_empty(), "{output:?}");
}

#[test]
fn the_simulated_population_follows_its_seed_and_is_labelled() {
    let root = folder(&[]);
    command(&root, "simulate -o a --people 3 --sessions 3 --seconds 60,5 --seed 9").text();
    let written = read_path(&root.path().join("a"), &ReadOptions::default()).unwrap().sessions;
    let population = Population { people: 3, seconds: vec![60, 5, 5], seed: 9 };
    assert_eq!(written, simulate(&population));
    assert_ne!(written, simulate(&Population { seed: 10, ..population }));

    let inspection = command(&root, "inspect a --sessions *5s* --json").json();
    let summary = ["simulated", "users", "sessions"].map(|key| &inspection[key]);
    assert_eq!(summary, [&json!(true), &json!(3), &json!(6)]);
}

#[test]
fn mapping_and_flagged_sessions_have_flags() {
    let root = folder(&[("log.csv", "a;b;c;d\n1.000;1;2;go\n2.000;3;4;go\n")]);
    let columns = "--time-column a --x-column b --y-column c --event-column d";
    let words =
        format!("inspect log.csv {columns} --event-word go=move --time-unit us --decimal comma");
    assert_eq!(command(&root, &words).arg("--json").json()["seconds"], 0.001);
    assert_says(
        &command(&root, &words).arg("--skip-flagged").error(),
        &["every session is flagged"],
    );
}

#[test]
fn every_command_has_an_example_and_a_completion() {
    let help = command(".", "--help").text();
    let list = help
        .lines()
        .skip_while(|line| *line != "Commands:")
        .skip(1)
        .take_while(|line| !line.is_empty());
    let names = list.filter_map(|line| line.strip_prefix("  ")?.split(' ').next());
    let names: Vec<_> = names.filter(|name| !["", "help"].contains(name)).collect();
    assert!(names.contains(&"inspect"), "{help}");
    let completions = command(".", "completions fish").text();
    for name in names {
        let help = command(".", &format!("{name} --help")).text();
        let examples =
            help.split_once("\nExample").unwrap_or_else(|| panic!("{name} has no example")).1;
        assert_says(examples, &[&format!("cursorprint {name}")]);
        assert_says(&completions, &[&format!("-a \"{name}\"")]);
    }
}
