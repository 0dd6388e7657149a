//! `inspect`, `features`, `simulate` and the help, as a user runs them.

use std::fs::File;
use std::process::Stdio;

use cursorprint::dataset::{Population, ReadOptions, read_path, simulate};
use parquet::file::reader::{FileReader, SerializedFileReader};
use serde_json::json;

use crate::support::{Run, assert_says, command, folder, input};

#[test]
fn a_file_that_cannot_be_read_gets_one_line() {
    for (file, message) in [
        ("header-only.csv", ": holds no events"),
        ("bad-cell.csv", ", line 3: column `x`: `abc` is not a number"),
        ("damaged-page.parquet", ": is not a valid Parquet file: a page is damaged"),
        ("pause.csv --skip-flagged", ": every session is flagged; see `inspect`"),
    ] {
        let error = command(input(""), &format!("features {file}")).error();
        assert_eq!(error, format!("error: {}{message}\n", file.split(' ').next().unwrap()));
    }
}

#[test]
fn a_question_is_given_as_json_too() {
    let output = command(input(""), "inspect person-code.csv --json").output().unwrap();
    let error: serde_json::Value = serde_json::from_slice(&output.stdout).unwrap();
    assert_eq!((output.status.success(), &error["file"]), (false, &json!("person-code.csv")));
    let (question, name) = (&error["questions"][0], "participant_code");
    assert_eq!(question["columns"], json!([{"name": name, "values": ["k3v9", "q7m2"]}]));
    assert_eq!(question["answers"][1]["options"], json!([["session-column", name]]));
}

#[test]
fn inspect_gives_an_account_of_the_reading() {
    let inspect = |words| command(input(""), &format!("inspect {words}"));
    let reading = json!({
        "format": "table",
        "columns": [["time", "time"], ["x", "x"], ["y", "y"]],
        "ignored": ["X"],
        "time_unit": "ms",
        "files": ["r-row-numbers.csv"],
    });
    assert_eq!(inspect("r-row-numbers.csv --json").json()["readings"], json!([reading]));
    let account = ["40 moves, 0 presses, 0 releases", "`time` as time, `x` as x", "Ignored `X`"];
    assert_says(&inspect("r-row-numbers.csv").text(), &account);
    assert_says(&inspect("click-and-pressed.csv").text(), &["38 moves, 1 presses, 1 releases"]);
    assert_says(&inspect("time-of-day.csv").text(), &["Times   clock"]);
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
fn windows_are_the_same_as_csv_as_parquet_and_as_json() {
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
    let objects = command(&root, "features population --set paper --window 10 --json").text();
    assert_eq!([rows.len(), objects.lines().count(), csv.lines().count() - 1], [4; 3]);
    for ((row, line), object) in rows.iter().zip(csv.lines().skip(1)).zip(objects.lines()) {
        for ((name, field), cell) in row.get_column_iter().zip(line.split(',')) {
            let field = field.to_string();
            let same_number = cell.parse::<f64>().is_ok() && field.parse::<f64>() == cell.parse();
            assert!(same_number || field == format!("\"{cell}\""), "{name}: {field} is not {cell}");
            assert_says(&object.replace('"', ""), &[&format!("{name}:{cell}")]);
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
fn every_command_has_an_example_and_a_completion() {
    let help = command(".", "--help").text();
    let list = help.split_once("Commands:\n").unwrap().1.split("\n\n").next().unwrap();
    let names = list.lines().filter_map(|line| line.strip_prefix("  ")?.split(' ').next());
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
