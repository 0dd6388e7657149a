//! A recording in any unit, on any clock and in any format gives the same features, or an error.

use std::sync::LazyLock;

use cursorprint::dataset::Population;
use cursorprint::event::{Event, Kind};
use cursorprint::features::{FeatureSet, extract};
use proptest::prelude::*;
use proptest::sample::select;
use serde_json::json;

use crate::parquet::written;
use crate::support::{PATH, events, read, rows, seeded, table};

/// Simulated people's moves, at their different frame rates.
static RECORDINGS: LazyLock<Vec<Vec<Event>>> = LazyLock::new(|| {
    let population = Population { seconds: vec![4], ..Population::default() };
    let moves = |person| population.person(person).remove(0).events.into_iter();
    (0..12).map(|person| moves(person).filter(|it| it.kind == Kind::Move).collect()).collect()
});

/// Each format's file, and the ticks in a second that it is published in. A sample holds a time, an
/// x and a y.
fn files(samples: &[[f64; 3]]) -> [(&'static str, f64, Vec<u8>); 10] {
    let csv = |header: &str, row: fn(&[f64; 3]) -> String| {
        samples.iter().map(row).fold(header.to_owned(), |all, row| all + "\n" + &row)
    };
    let lists = |header: &str, down: f64| {
        let list = |of: &dyn Fn(&[f64; 3]) -> f64| samples.iter().map(of).collect::<Vec<_>>();
        let (t, x, y) =
            (list(&|s| s[0]), list(&|s| s[1] - 960.0), list(&|s| (s[2] - 540.0) * down));
        format!("{header}\n\"{t:?}\",\"{x:?}\",\"{y:?}\"")
    };
    let plain = csv("time,x,y", |[t, x, y]| format!("{t},{x},{y}"));
    let sapimouse = csv("client timestamp,state,x,y", |[t, x, y]| format!("{t},Move,{x},{y}"));
    let evtrack = |[t, x, y]: &[f64; 3]| format!("0 {t} {x} {y} mousemove / {{}} {{}}");
    let centred = |[t, x, y]: &[f64; 3]| format!("a,{t},{},{}", x - 960.0, y - 540.0);
    let objects: Vec<_> = samples.iter().map(|[t, x, y]| json!({"t": t, "x": x, "y": y})).collect();
    let rrweb = samples.iter().map(|[t, x, y]| {
        let data = json!({"source": 1, "positions": [{"x": x, "y": y, "timeOffset": 0}]});
        json!({"type": 3, "timestamp": t, "data": data})
    });
    [
        ("rows.parquet", 1e3, written("double t; double x; double y", &plain[9..])),
        ("rows.csv", 1e3, plain.into()),
        ("sapimouse.csv", 1e3, sapimouse.into()),
        (
            "evtrack.csv",
            1e3,
            csv("cursor timestamp xpos ypos event xpath attrs extras", evtrack).into(),
        ),
        ("long.csv", 1e3, csv("mt_id,timestamps,xpos,ypos", centred).into()),
        ("mousetrap.csv", 1e3, lists("timestamps_a,xpos_a,ypos_a", 1.0).into()),
        ("psychopy.csv", 1.0, lists("mouse.time,mouse.x,mouse.y", -1.0).into()),
        ("rows.json", 1e3, json!(objects).to_string().into()),
        ("jspsych.json", 1e3, json!([{"mouse_tracking_data": objects}]).to_string().into()),
        ("rrweb.json", 1e3, json!(Vec::from_iter(rrweb)).to_string().into()),
    ]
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
    #![proptest_config(seeded(128))]

    #[test]
    fn any_unit_origin_and_format_gives_the_same_features_or_an_error(
        person in 0..12usize,
        per_second in select(vec![1.0, 1e3, 1e6, 1e9]),
        origin_ms in origins_ms(),
    ) {
        let recording = &RECORDINGS[person];
        let time = |event: &Event| (origin_ms + event.time_ms) as f64 * per_second / 1e3;
        let samples = recording.iter().map(|it| [time(it), it.x.into(), it.y.into()]);
        for (name, usual, bytes) in files(&Vec::from_iter(samples)) {
            match read(name, bytes) {
                // rrweb states its unit, and has no other.
                _ if name == "rrweb.json" && per_second != usual => {}
                Ok(it) => prop_assert_eq!(features(&it.sessions[0].events), features(recording)),
                Err(error) => {
                    let message = error.to_string();
                    prop_assert!(per_second != usual || name == "rrweb.json", "{message}");
                    let names_the_cause = message.contains("unit") || message.contains("--decimal");
                    prop_assert!(names_the_cause, "{message}");
                }
            }
        }
    }
}

#[test]
fn the_size_and_the_step_of_times_show_their_unit() {
    let clocks = [
        (1_740_751_215_585, 1, "ms"),
        (1_740_751_215_585, 1000, "us"),
        // Since the computer started.
        (30_000, 1000, "us"),
        (7_200_000, 1000, "us"),
        (1_800_000, 1_000_000, "ns"),
        (300_000_000, 1_000_000, "ns"),
        // Since the year 1, and since 1601.
        (63_876_676_500_000, 10_000, "100ns"),
        (13_400_000_000_000, 10_000, "100ns"),
    ];
    for (origin_ms, per_ms, unit) in clocks {
        let csv = table("t,x,y", |t, x| format!("{},{x},5", (origin_ms + t) * per_ms));
        assert_eq!(events(&csv)[11].time_ms, origin_ms + 176);
        assert_eq!(read("s.csv", csv).unwrap().inspect().readings[0].time_unit, unit);
    }
    assert_eq!(
        events("t,x,y\n1740751215.585,1,1\n1740751215.601,2,2")[1].time_ms,
        1_740_751_215_601
    );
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
}
