//! A recording in any unit, on any clock and in any format gives the same features, or an error.

use std::sync::LazyLock;

use cursorprint::dataset::Population;
use cursorprint::event::{Event, Kind};
use cursorprint::features::{FeatureSet, extract};
use parquet::data_type::DoubleType;
use parquet::file::writer::SerializedFileWriter;
use parquet::schema::parser::parse_message_type;
use proptest::prelude::*;
use proptest::sample::select;
use serde_json::json;

use crate::support::{PATH, assert_says, complaint, events, read, rows, seeded};

/// Simulated people's moves, at their different frame rates.
static RECORDINGS: LazyLock<Vec<Vec<Event>>> = LazyLock::new(|| {
    let population = Population { seconds: vec![4], ..Population::default() };
    let moves = |person| population.person(person).remove(0).events.into_iter();
    (0..12).map(|person| moves(person).filter(|it| it.kind == Kind::Move).collect()).collect()
});

#[derive(Clone, Copy, Debug)]
enum Form {
    Csv,
    SapiMouse,
    Json,
    Parquet,
    Evtrack,
    MousetrapLong,
    Mousetrap,
    PsychoPy,
    JsPsych,
    Rrweb,
}

/// A file's name and bytes. Each row holds a time, an x and a y.
fn written(form: Form, samples: &[[f64; 3]]) -> (&'static str, Vec<u8>) {
    let csv = |header: &str, row: fn(&[f64; 3]) -> String| {
        let lines: Vec<_> =
            [header.to_owned()].into_iter().chain(samples.iter().map(row)).collect();
        ("s.csv", lines.join("\n").into_bytes())
    };
    let lists = |header: &str, down: f64| {
        let list = |of: &dyn Fn(&[f64; 3]) -> f64| samples.iter().map(of).collect::<Vec<_>>();
        let (t, x, y) =
            (list(&|s| s[0]), list(&|s| s[1] - 960.0), list(&|s| (s[2] - 540.0) * down));
        ("s.csv", format!("{header}\n\"{t:?}\",\"{x:?}\",\"{y:?}\"").into_bytes())
    };
    let objects: Vec<_> = samples.iter().map(|[t, x, y]| json!({"t": t, "x": x, "y": y})).collect();
    let as_json = |value: serde_json::Value| ("s.json", value.to_string().into_bytes());
    match form {
        Form::Csv => csv("time,x,y", |[t, x, y]| format!("{t},{x},{y}")),
        Form::SapiMouse => {
            csv("client timestamp,state,x,y", |[t, x, y]| format!("{t},Move,{x},{y}"))
        }
        Form::Evtrack => csv("cursor timestamp xpos ypos event xpath attrs extras", |[t, x, y]| {
            format!("0 {t} {x} {y} mousemove / {{}} {{}}")
        }),
        Form::MousetrapLong => csv("mt_id,timestamps,xpos,ypos", |[t, x, y]| {
            format!("a,{t},{},{}", x - 960.0, y - 540.0)
        }),
        Form::Mousetrap => lists("timestamps_a,xpos_a,ypos_a", 1.0),
        Form::PsychoPy => lists("mouse.time,mouse.x,mouse.y", -1.0),
        Form::Json => as_json(json!(objects)),
        Form::JsPsych => as_json(json!([{"mouse_tracking_data": objects}])),
        Form::Rrweb => {
            let batch = |[t, x, y]: &[f64; 3]| {
                let data = json!({"source": 1, "positions": [{"x": x, "y": y, "timeOffset": 0}]});
                json!({"type": 3, "timestamp": t, "data": data})
            };
            as_json(samples.iter().map(batch).collect())
        }
        Form::Parquet => {
            let schema = "message m { required double t; required double x; required double y; }";
            let schema = parse_message_type(schema).unwrap().into();
            let mut file =
                SerializedFileWriter::new(Vec::new(), schema, Default::default()).unwrap();
            let mut group = file.next_row_group().unwrap();
            for column in 0..3 {
                crate::parquet::write::<DoubleType>(
                    &mut group,
                    samples.iter().map(|s| Some(s[column])),
                );
            }
            group.close().unwrap();
            ("s.parquet", file.into_inner().unwrap())
        }
    }
}

fn features(events: &[Event]) -> Vec<u64> {
    let events: Vec<_> = events.iter().map(|&event| Event { width: None, ..event }).collect();
    extract(FeatureSet::Paper, &events).into_iter().map(f64::to_bits).collect()
}

/// From a page's loading, through any uptime, to dates.
fn origins_ms() -> impl Strategy<Value = i64> {
    let uptime = (0.0..10.5).prop_map(|power| 10f64.powf(power) as i64);
    prop_oneof![1 => Just(0), 6 => uptime, 2 => 1_000_000_000_000..2_000_000_000_000i64]
}

proptest! {
    #![proptest_config(seeded(1024))]

    #[test]
    fn any_unit_origin_and_format_gives_the_same_features_or_an_error(
        person in 0..12usize,
        per_second in select(vec![1.0, 1e3, 1e6, 1e9]),
        origin_ms in origins_ms(),
        form in select(vec![
            Form::Csv, Form::SapiMouse, Form::Json, Form::Parquet, Form::Evtrack, Form::Rrweb,
            Form::MousetrapLong, Form::Mousetrap, Form::PsychoPy, Form::JsPsych,
        ]),
    ) {
        let recording = &RECORDINGS[person];
        // rrweb states its unit, and has no other.
        let per_second = if matches!(form, Form::Rrweb) { 1e3 } else { per_second };
        let time = |event: &Event| (origin_ms + event.time_ms) as f64 * per_second / 1e3;
        let samples: Vec<_> = recording.iter().map(|it| [time(it), it.x.into(), it.y.into()]).collect();
        let (name, bytes) = written(form, &samples);
        match read(name, bytes) {
            Ok(dataset) => prop_assert_eq!(features(&dataset.sessions[0].events), features(recording)),
            Err(error) => {
                let is_usual = per_second == if matches!(form, Form::PsychoPy) { 1.0 } else { 1e3 };
                let message = error.to_string();
                prop_assert!(!is_usual || matches!(form, Form::Rrweb), "{message}");
                prop_assert!(message.contains("unit") || message.contains("--decimal"), "{message}");
            }
        }
    }
}

#[test]
fn microseconds_and_nanoseconds_since_boot_are_read() {
    for (origin_s, per_ms) in [(30, 1000), (7200, 1000), (1800, 1_000_000), (300_000, 1_000_000)] {
        let csv = rows(|t, x| format!("{},{x},5", (origin_s * 1000 + t) * per_ms));
        assert_eq!(events(format!("t,x,y\n{csv}"))[11].time_ms, origin_s * 1000 + 176);
    }
}

#[test]
fn a_size_and_a_step_that_disagree_are_refused() {
    // Microseconds after 20 days, and ticks of 100 ns after an hour.
    for (origin, per_ms) in [(1_728_000_000_000, 1000), (36_000_000_000, 10_000)] {
        let csv = rows(|t, x| format!("{},{x},5", origin + t * per_ms));
        assert_says(&complaint(format!("t,x,y\n{csv}")), &["`t`", "--time-unit"]);
    }
    let fine = rows(|t, x| format!("{},{x},5", t / 16 * 1000));
    assert_says(&complaint(format!("client timestamp,x,y\n{fine}")), &["--time-unit"]);
    let rounded = rows(|_, x| format!("1.77E+12,{x},5"));
    assert_says(&complaint(format!("t,x,y\n{rounded}")), &["same value", "spreadsheet"]);
}

#[test]
fn ticks_since_the_year_1_and_since_1601_are_read() {
    for origin in [638_766_765_000_000_000, 134_000_000_000_000_000] {
        let csv = rows(|t, x| format!("{},{x},5", origin + t * 10_000));
        let dataset = read("s.csv", format!("t,x,y\n{csv}")).unwrap();
        assert_eq!(dataset.sessions[0].duration_ms(), 176);
        assert_eq!(dataset.inspect().readings[0].time_unit, "100ns");
    }
}

#[test]
fn times_of_day_go_on_past_midnight_in_any_spelling_and_order() {
    let spellings = [
        ["23:59:59.S", "00:00:00.S"],
        ["23:59:59,S", "0:00:00,S"],
        ["11:59:59.S PM", "12:00:00.S AM"],
    ];
    for [before, after] in spellings {
        let time = |ms| if ms < 1000 { (before, ms) } else { (after, ms - 1000) };
        let time = |ms| time(ms).0.replace('S', &format!("{:03}", time(ms).1));
        let csv = rows(|t, x| format!("{};{x};5", time(900 + t)));
        let reversed = csv.lines().rev().collect::<Vec<_>>().join("\n");
        for csv in [csv, reversed] {
            let read = events(format!("time;x;y\n{csv}"));
            let steps = read.iter().map(|it| (it.time_ms - read[0].time_ms, it.x as i64));
            assert!(steps.eq((0..).step_by(16).zip(PATH)), "{csv}");
        }
    }
    let seconds: String = (0..90).map(|row| format!("09:15:0{},{row},0\n", row / 30)).collect();
    assert_says(&complaint(format!("time,x,y\n{seconds}")), &["whole seconds"]);
}
