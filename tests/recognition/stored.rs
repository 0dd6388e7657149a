//! Files of simulated people, as each released format wrote them. They are never regenerated.

use std::path::Path;

use cursorprint::dataset::read_path;
use cursorprint::model::{Gallery, Model, Profile, Recogniser, Span};

const OWNER: &str = "simulated-02";

#[test]
fn what_every_release_stored_still_opens_and_means_the_same() {
    let releases = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/stored").read_dir().unwrap();
    let releases: Vec<_> = releases.map(|entry| entry.unwrap().path()).collect();
    assert!(!releases.is_empty());
    for release in releases {
        let read = |name| std::fs::read(release.join(name)).unwrap();
        let recording = read_path(&release.join("recording.csv"), &Default::default()).unwrap();
        let events = &recording.sessions[0].events;
        for name in ["full.cpm", "paper.cpm"] {
            let mut recogniser = Recogniser::new(Model::from_bytes(&read(name)).unwrap());
            assert_eq!(
                recogniser.replay(events).identify(Span::Session, 1).candidates[0].user,
                OWNER
            );
        }
        // This fails if a feature's definition changes under a gallery.
        let mut enrolled_today = Gallery::default();
        enrolled_today.enrol(OWNER, &Profile::of(events)).unwrap();
        assert!(Gallery::from_bytes(&read("gallery.cpg")).unwrap() == enrolled_today);
    }
}
