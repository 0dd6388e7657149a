//! The files in `tests/inputs`, which come from the field's tools, from loggers, R and pandas.

use std::fs;

use cursorprint::dataset::{Dataset, read_path};
use cursorprint::features::{FeatureSet, extract};
use serde_json::{Value, json};

use crate::support::{input, open, read_all};

/// One of the paper's features, for each session.
fn feature(dataset: &Dataset, name: &str) -> Vec<f64> {
    let place = FeatureSet::Paper.names().iter().position(|it| it == name).unwrap();
    dataset.sessions.iter().map(|it| extract(FeatureSet::Paper, &it.events)[place]).collect()
}

/// The file as Windows saves it, and if it is a table with commas, as spreadsheets do.
fn saved_again(file: &str) -> Vec<Vec<u8>> {
    let Ok(clean) = fs::read_to_string(input(file)) else { return Vec::new() };
    let windows = format!("\u{feff}{}", clean.replace('\n', "\r\n"));
    let utf16 = windows.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let with_separator = |separator| {
        let mut copy = csv::WriterBuilder::new().delimiter(separator).from_writer(Vec::new());
        let mut rows = csv::ReaderBuilder::new().has_headers(false).from_reader(clean.as_bytes());
        rows.records().for_each(|row| copy.write_record(&row.unwrap()).unwrap());
        [&b"My study\n\n"[..], &copy.into_inner().unwrap()].concat()
    };
    let has_commas = file.ends_with(".csv") && file != "evtrack.csv";
    let spreadsheets = (*b";\t").into_iter().filter(|_| has_commas).map(with_separator);
    [windows.into_bytes(), utf16].into_iter().chain(spreadsheets).collect()
}

#[test]
fn each_gives_the_movements_true_speed_and_length_however_it_is_saved() {
    let by_hand = json!({"time": "tPath", "x": "xPath", "y": "yPath"});
    let with_bars = json!({"time": "mt_time", "x": "mt_x", "y": "mt_y"});
    let files: [(&str, Value, &[f64]); _] = [
        ("r-row-numbers.csv", json!({}), &[390.0]),
        ("click-and-pressed.csv", json!({}), &[390.0]),
        ("lists-no-suffix.csv", json!({}), &[390.0; 2]),
        ("lists-named-by-hand.csv", by_hand, &[390.0; 2]),
        ("lists-with-bars.csv", with_bars, &[390.0]),
        ("columns-as-lists.json", json!({}), &[390.0]),
        ("time-of-day.csv", json!({}), &[390.0]),
        ("timedelta.csv", json!({}), &[390.0]),
        ("ticks.csv", json!({}), &[390.0]),
        ("no-header.csv", json!({"header": ["time", "x", "y"]}), &[390.0]),
        ("rrweb-note-in-seconds.json", json!({}), &[390.0]),
        ("packed.csv.gz", json!({}), &[390.0]),
        ("uptime-ns.csv", json!({}), &[176.0]),
        ("height-units.csv", json!({"units": "height", "screen": "1920x1080"}), &[176.0]),
        ("psychopy.csv", json!({}), &[176.0; 2]),
        ("jspsych.json", json!({}), &[176.0; 2]),
        ("evtrack.csv", json!({}), &[176.0]),
        ("two-tabs.json", json!({}), &[176.0; 2]),
        ("mousetrap-long.csv", json!({}), &[176.0; 2]),
        ("repeated-header.csv", json!({}), &[176.0]),
        ("two-players.csv", json!({"user": "player"}), &[176.0; 2]),
        ("mixed-marks.tsv", json!({}), &[176.0]),
        ("nested", json!({"layout": "{user}/{day}/{session}"}), &[128.0, 96.0, 112.0, 80.0]),
    ];
    for (file, options, lengths) in files {
        let clean =
            read_path(&input(file), &serde_json::from_value(options.clone()).unwrap()).unwrap();
        assert_eq!(feature(&clean, "speed_max"), vec![0.5; lengths.len()], "{file}");
        assert_eq!(feature(&clean, "active_ms"), lengths, "{file}");
        for bytes in saved_again(file) {
            let again = read_all(options.clone(), &[(file, bytes)]).unwrap();
            assert_eq!(again.checksum(), clean.checksum(), "{file}");
        }
    }
}

#[test]
fn awkward_inputs_give_their_known_features() {
    let expectations = [
        ("same-timestamp.csv", "speed_mean", 5.0),
        ("same-timestamp.csv", "speed_max", 5.0),
        ("pause.csv", "idle_count", 1.0),
        ("pause.csv", "idle_ratio", 1.0 / 3.0),
        ("pause.csv", "active_ms", 28.0),
        ("leftward.csv", "angle_diff_max", 0.1993),
        ("sentinel.csv", "speed_max", 0.5),
        ("unordered.csv", "speed_mean", 2.0),
        ("unordered.csv", "zone_right", 2.0 / 3.0),
        ("mousetrap-wide.csv", "speed_max", 5.0),
    ];
    for (file, name, expected) in expectations {
        let value = feature(&open(file).unwrap(), name)[0];
        assert!((value - expected).abs() < 1e-4, "{file}: {name} is {value}");
    }
}
