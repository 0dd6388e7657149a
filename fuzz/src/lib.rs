//! What must hold for any bytes.

use std::sync::LazyLock;

use cursorprint::dataset::{Builder, Population, ReadOptions, preview_file};
use cursorprint::event::{Csv, Event, Session};
use cursorprint::gallery::{Gallery, Template};
use cursorprint::matcher::{Among, Directory, Matcher};
use cursorprint::model::Model;
use cursorprint::observe::{Span, sample};
use cursorprint::paper::Windows;
use cursorprint::profile::Sample;

/// A file gives an error that names it and is safe to print, or sound sessions that can be written.
pub fn check_reader(file: &str, bytes: &[u8]) {
    preview_file(file, bytes, file, &Default::default());
    let mut builder = Builder::new(ReadOptions::default());
    let dataset = match builder.add_file(file, bytes).and_then(|()| builder.finish(file)) {
        Ok(dataset) => dataset,
        Err(it) => {
            return assert!(
                it.file.starts_with(file) && !it.to_string().contains(char::is_control)
            );
        }
    };
    assert_eq!(dataset.inspect().sessions, dataset.sessions.len());
    for session in &dataset.sessions {
        assert!(session.events.iter().all(Event::is_valid));
        assert!(session.events.is_sorted_by_key(|event| event.time_ms));
        let written = Csv::recording(&session.events).to_string();
        assert_eq!(written.lines().count(), session.events.len() + 1);
    }
}

/// The bytes with their checksum after them, so that the loader has to judge their contents.
pub fn sealed(body: &[u8]) -> Vec<u8> {
    static CHECKSUM: crc::Crc<u32> = crc::Crc::<u32>::new(&crc::CRC_32_ISO_HDLC);
    [body, &CHECKSUM.checksum(body).to_le_bytes()].concat()
}

/// The shipped model, without its people.
pub static MATCHER: LazyLock<Matcher> = LazyLock::new(|| {
    Matcher::from_bytes(include_bytes!("../../models/sapimouse.cpm")).unwrap().without_people()
});

/// Two sessions of a simulated person.
pub static MOVEMENT: LazyLock<Vec<Session>> =
    LazyLock::new(|| Population { seconds: vec![30, 18], ..Population::default() }.person(0));

/// Whatever loads can be asked every question, and gives probabilities.
pub fn check_usable(model: Model, gallery: &Gallery) {
    let events = &MOVEMENT[1].events;
    let verdict = match model {
        Model::Paper(model) => model.identify(&Windows::of(events), Span::Session, 2),
        Model::Full(matcher) => {
            let (directory, probe) = (Directory::new(matcher, gallery.clone()), sample(events));
            let verify =
                |name: &str| directory.verify(&probe, name, Default::default(), Among::All);
            directory.people().iter().take(2).for_each(|name| drop(verify(name)));
            assert!(gallery.people().iter().take(2).all(|person| verify(&person.name).is_ok()));
            directory.matcher().traits(&probe.whole());
            directory.exposure(&probe.whole());
            directory.identify(&probe, 2, Among::All)
        }
    };
    for candidate in verdict.candidates {
        assert!((0.0..=1.001).contains(&candidate.probability), "{candidate:?}");
    }
}

/// The simulated person's template, and a sample of theirs.
pub static KNOWN: LazyLock<(Template, Sample)> = LazyLock::new(|| {
    let [first, second] = [0, 1].map(|session| sample(&MOVEMENT[session].events));
    (MATCHER.enrol(None, &first, 1, Default::default()).unwrap(), second)
});

/// A sample or a template gets a refusal or a decision, and never spoils what is stored.
pub fn check_decision(bytes: &[u8]) {
    let (mut template, probe) = match (Template::from_bytes(bytes), Sample::from_bytes(bytes)) {
        (Ok(template), _) => (template, KNOWN.1.clone()),
        (_, Ok(probe)) => (KNOWN.0.clone(), probe),
        _ => return,
    };
    MATCHER.join(vec![(probe.clone(), 0), (KNOWN.1.clone(), 9)]).unwrap();
    let enrolled = MATCHER.enrol(Some(&template), &probe, 1, Default::default());
    let answer =
        MATCHER.verify_and_update(&probe, &mut template, Default::default(), true, Some(0));
    assert!(answer.score.is_finite());
    for template in enrolled.iter().chain([&template]) {
        assert!(Template::from_bytes(&template.to_bytes()).is_ok());
    }
}
