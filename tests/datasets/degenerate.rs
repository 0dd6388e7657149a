//! Too little data, or data with nothing in it, gives a result or says what is needed.

use cursorprint::dataset::{Dataset, Population, simulate};
use cursorprint::eval::{Options, Protocol, evaluate};
use cursorprint::event::{Event, Kind, Session};
use cursorprint::features::FeatureSet;
use cursorprint::matcher::Matcher;
use cursorprint::model::Model;
use cursorprint::progress::SILENT;
use cursorprint::report;
use cursorprint::train::{TrainOptions, train};

/// Feature sets and seeds. The full set is slow to fit, so it gets one.
const TRAININGS: [(FeatureSet, u64); 3] =
    [(FeatureSet::Paper, 0), (FeatureSet::Paper, u64::MAX), (FeatureSet::Full, 7)];

/// People with two identical sessions each, in which the pointer moves `step` px every 50 ms.
fn alike(people: usize, events: i64, step: f32) -> Vec<Session> {
    let path: Vec<_> =
        (0..events).map(|i| Event::new(i * 50, Kind::Move, i as f32 * step, 5.0)).collect();
    let session =
        |i| Session::new(Some(format!("p{}", i / 2)), format!("s{}", i % 2), path.clone());
    (0..2 * people).map(session).collect()
}

fn population(people: usize, seconds: &[u32]) -> Vec<Session> {
    simulate(&Population { people, seconds: seconds.into(), seed: 0 })
}

fn datasets() -> [(&'static str, Vec<Session>); 9] {
    let nameless =
        population(2, &[12]).into_iter().map(|session| Session { user: None, ..session });
    [
        ("one person", population(1, &[12, 12])),
        ("nobody named", nameless.collect()),
        ("one session each", population(2, &[12])),
        ("too short for chunks", population(8, &[2, 1])),
        ("one event", alike(8, 1, 0.0)),
        ("one person among empty ones", [alike(8, 1, 0.0), population(1, &[12, 12])].concat()),
        ("a pointer at rest", alike(8, 260, 0.0)),
        ("constant features", alike(8, 260, 3.0)),
        ("two people alike", alike(2, 260, 3.0)),
    ]
}

#[track_caller]
fn assert_says_what_is_needed(message: &str, case: &str) {
    assert!(message.contains("need"), "{case}: {message}");
}

#[test]
fn every_protocol_gives_a_report_or_says_what_it_needs() {
    let (mut reports, shipped) =
        (0, Matcher::from_bytes(include_bytes!("../../models/sapimouse.cpm")).unwrap());
    for (name, sessions) in datasets() {
        let dataset = Dataset::from(sessions);
        for &protocol in <Protocol as clap::ValueEnum>::value_variants() {
            for (set, seed) in TRAININGS {
                let case = format!("{name}, {protocol}, {set}, seed {seed}");
                let model = (protocol == Protocol::Claims).then(|| shipped.clone());
                let options = Options {
                    protocol,
                    model,
                    set: Some(set),
                    seed,
                    charts: true,
                    ..Options::default()
                };
                match evaluate(&dataset.sessions, &options, SILENT) {
                    Ok(evaluation) => {
                        let page =
                            report::Report::new(&evaluation, &dataset, &options).html().unwrap();
                        assert!(!page.contains("NaN") && !page.contains("inf%"), "{case}");
                        reports += 1;
                    }
                    Err(error) => assert_says_what_is_needed(&error.to_string(), &case),
                }
            }
        }
    }
    assert!(reports > 0);
}

#[test]
fn training_gives_a_model_that_loads_or_says_what_it_needs() {
    for (name, sessions) in datasets() {
        for (set, seed) in TRAININGS {
            match train(&sessions, &TrainOptions { set, seed, ..TrainOptions::default() }, SILENT) {
                Ok(model) => assert!(Model::from_bytes(&model.to_bytes()).is_ok(), "{name}, {set}"),
                Err(error) => assert_says_what_is_needed(&error.to_string(), name),
            }
        }
    }
}
