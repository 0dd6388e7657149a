//! What must hold for any bytes.

use std::sync::LazyLock;

use cursorprint::dataset::{Builder, Population, ReadOptions, write_recording};
use cursorprint::event::{Event, Session};
use cursorprint::model::{Gallery, Model, Recogniser, Span};

/// A file gives an error that is safe to print, or sound sessions that can be written.
pub fn check_reader(file: &str, bytes: &[u8]) {
    let mut builder = Builder::new(ReadOptions::default());
    let dataset = match builder.add_file(file, bytes).and_then(|()| builder.finish(file)) {
        Ok(dataset) => dataset,
        Err(error) => return assert!(!error.to_string().contains(char::is_control)),
    };
    assert_eq!(dataset.inspect().sessions, dataset.sessions.len());
    for session in &dataset.sessions {
        assert!(session.events.iter().all(Event::is_valid));
        assert!(session.events.is_sorted_by_key(|event| event.time_ms));
        write_recording(&session.events, std::io::sink()).unwrap();
    }
}

/// The bytes with their checksum after them, so that the loader has to judge their contents.
pub fn sealed(body: &[u8]) -> Vec<u8> {
    static CHECKSUM: crc::Crc<u32> = crc::Crc::<u32>::new(&crc::CRC_32_ISO_HDLC);
    [body, &CHECKSUM.checksum(body).to_le_bytes()].concat()
}

/// Whatever loads can be asked every question, and gives probabilities.
pub fn check_usable(model: Model, gallery: &Gallery) {
    static MOVEMENT: LazyLock<Vec<Session>> =
        LazyLock::new(|| Population { seconds: vec![6], ..Population::default() }.person(0));
    let mut recogniser = Recogniser::new(model);
    recogniser.set_gallery(gallery);
    recogniser.replay(&MOVEMENT[0].events);
    for candidate in recogniser.identify(Span::Session, 2).candidates {
        assert!((0.0..=1.001).contains(&candidate.probability), "{candidate:?}");
        recogniser.verify(&candidate.user, Span::Recent).unwrap();
    }
    recogniser.traits();
    recogniser.exposure();
}
