//! Seeded properties of the readers and writers.

use std::fs;
use std::num::NonZeroU16;

use cursorprint::dataset::names;
use cursorprint::event::{Csv, Event, Kind, Session};
use proptest::prelude::*;
use proptest::sample::{Index, select};

use crate::fuzzed::check_reader;
use crate::support::{SESSION, events, input, listing, read, seeded, titles, zip};

fn recordings() -> impl Strategy<Value = Vec<Event>> {
    let coordinate = || -60_000f32..60_000.0;
    let step = (0i64..3000, select(Kind::ALL.to_vec()), coordinate(), coordinate(), 0u16..4000);
    (-1_000_000i64..1_000_000, prop::collection::vec(step, 0..40)).prop_map(|(mut time, steps)| {
        let mut events = vec![Event::new(time, Kind::Move, 0.5, 0.0)];
        for (ms, kind, x, y, width) in steps {
            time += ms;
            let (x, y) = if kind.has_position() { (x, y) } else { (0.0, 0.0) };
            events.push(Event { time_ms: time, x, y, kind, width: NonZeroU16::new(width) });
        }
        Session::new(None, String::new(), events).events
    })
}

fn samples() -> Vec<(String, Vec<u8>)> {
    let with_bytes = |name: String| (name.clone(), fs::read(input(&name)).unwrap());
    let made = [
        ("a.zip".into(), zip(&[("ann/a.csv", SESSION)])),
        ("a.parquet".into(), crate::parquet::unordered(7)),
    ];
    listing(&input("")).into_iter().map(with_bytes).chain(made).collect()
}

proptest! {
    #![proptest_config(seeded(1024))]

    #[test]
    fn a_recording_reads_back_exactly_in_any_locale(
        recording in recordings(),
        separator in select(vec![",", ";", "\t", "|"]),
        decimal in select(vec![",", "."]),
        line_end in select(vec!["\n", "\r\n", "\n\n"]),
        title in "([A-Za-z ]{0,20}\n){0,3}",
    ) {
        let decimal = if separator == "," { "." } else { decimal };
        let csv = Csv::recording(&recording).to_string();
        let csv = csv.replace(',', separator).replace('.', decimal);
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
        check_reader(&name, &bytes);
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
