//! Seeded properties of the readers and writers.

use std::fs;
use std::num::NonZeroU16;

use cursorprint::dataset::names;
use cursorprint::event::{Button, Csv, Event, Kind, Session};
use proptest::prelude::*;
use proptest::sample::{Index, select};

use crate::support::{SESSION, events, input, read, seeded, titles, zip};

fn recordings() -> impl Strategy<Value = Vec<Event>> {
    use Button::{Left, Middle, Right};
    use Kind::{Enter, Interrupt, Leave, Move, Press, Release};
    let kinds = [
        Move,
        Move,
        Press(Left),
        Press(Right),
        Release(Left),
        Release(Middle),
        Enter,
        Leave,
        Interrupt,
    ];
    let coordinate = || -60_000f32..60_000.0;
    let step = (0i64..3000, select(kinds.to_vec()), coordinate(), coordinate(), 0u16..4000);
    (-1_000_000i64..1_000_000, prop::collection::vec(step, 0..40)).prop_map(|(mut time, steps)| {
        let mut events = vec![Event::new(time, Move, 0.5, 0.0)];
        for (ms, kind, x, y, width) in steps {
            time += ms;
            let event = if kind.has_position() {
                Event::new(time, kind, x, y)
            } else {
                Event::marker(time, kind)
            };
            events.push(Event { width: NonZeroU16::new(width), ..event });
        }
        Session::new(None, String::new(), events).events
    })
}

fn recording_csv(events: &[Event]) -> String {
    Csv::recording(events).to_string()
}

fn samples() -> Vec<(&'static str, Vec<u8>)> {
    let files = [
        "sentinel.csv",
        "unordered.csv",
        "mousetrap-wide.csv",
        "rrweb.json",
        "psychopy.csv",
        "jspsych.json",
        "evtrack.csv",
        "two-tabs.json",
        "two-players.csv",
        "click-and-pressed.csv",
        "lists-no-suffix.csv",
        "lists.parquet",
        "columns-as-lists.json",
        "time-of-day.csv",
        "packed.csv.gz",
    ];
    let mut samples = Vec::from(files.map(|name| (name, fs::read(input(name)).unwrap())));
    samples.push(("a.zip", zip(&[("ann/a.csv", SESSION)])));
    samples.push(("a.parquet", crate::parquet::unordered(7)));
    samples
}

proptest! {
    #![proptest_config(seeded(512))]

    #[test]
    fn a_recording_reads_back_exactly(recording in recordings()) {
        prop_assert_eq!(events(recording_csv(&recording)), recording);
    }

    #[test]
    fn so_does_one_saved_in_another_locale(
        recording in recordings(),
        separator in select(vec![";", "\t", "|"]),
        decimal in select(vec![",", "."]),
        line_end in select(vec!["\n", "\r\n", "\n\n"]),
        title in "([A-Za-z ]{0,20}\n){0,3}",
    ) {
        let csv = recording_csv(&recording).replace(',', separator).replace('.', decimal);
        prop_assert_eq!(events((title + &csv).replace('\n', line_end)), recording);
    }

    #[test]
    fn every_row_is_an_event_or_is_counted(
        rows in prop::collection::vec(
            "(|NA|[1-9]00),(|65535|-?[0-9]),[0-9],(move|down|up|click|leave|scroll|wheel|keyup)",
            0..30,
        ),
    ) {
        let csv = format!("t_ms,x,y,event\n0,0,0,move\n{}", rows.join("\n"));
        let inspection = read("s.csv", csv).unwrap().inspect();
        prop_assert_eq!(inspection.events + inspection.dropped.total(), 1 + rows.len() as u64);
    }

    #[test]
    fn damage_gives_sound_sessions_or_an_error_that_names_the_file(
        (name, mut bytes) in select(samples()),
        edits in prop::collection::vec((any::<Index>(), any::<u8>()), 1..4),
        cut in prop::option::weighted(0.2, any::<Index>()),
    ) {
        for (place, byte) in edits {
            *place.get_mut(&mut bytes) = byte;
        }
        bytes.truncate(cut.map_or(usize::MAX, |cut| cut.index(bytes.len())));
        match read(name, bytes) {
            Ok(dataset) => for session in dataset.sessions {
                prop_assert!(session.events.iter().all(Event::is_valid));
                prop_assert!(session.events.is_sorted_by_key(|event| event.time_ms));
            },
            Err(error) => prop_assert!(error.file.starts_with(name) || error.file == "data"),
        }
    }

    #[test]
    fn any_name_survives_as_a_path(name in "[ -~é\n\t]{1,12}") {
        let file_name = names::to_file_name(&name);
        prop_assert!(!file_name.contains(['/', '\\']) && !file_name.starts_with('.'));
        let dataset = read(&format!("{file_name}/{file_name}.csv"), SESSION).unwrap();
        prop_assert_eq!(titles(&dataset), [format!("{name}/{name}")]);
    }

    #[test]
    fn any_name_survives_as_a_cell(name in "[-=+@'a-c]{1,6}") {
        let cell = names::to_cell(&name);
        prop_assert!(!cell.starts_with(['=', '+', '-', '@']));
        let dataset = read("s.csv", format!("user,t,x,y\n{cell},0,1,1")).unwrap();
        prop_assert_eq!(titles(&dataset), [format!("{name}/s")]);
    }
}
