//! Files of simulated people, as each released format wrote them. They are never regenerated.

use std::path::Path;

use cursorprint::dataset::read_path;
use cursorprint::event::Event;
use cursorprint::gallery::{Gallery, Template};
use cursorprint::matcher::{Against, Among, Directory, Matcher};
use cursorprint::model::Model;
use cursorprint::observe::{Span, profile, sample};
use cursorprint::paper::Windows;
use cursorprint::profile::{Profile, Sample};
use cursorprint::verdict::{Decision, Reason, Verdict};

use crate::people::SHIPPED;

const OWNER: &str = "simulated-02";

fn stored(name: &str) -> Vec<u8> {
    std::fs::read(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/stored").join(name)).unwrap()
}

fn recording() -> Vec<Event> {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/stored/format-1/recording.csv");
    read_path(&path, &Default::default()).unwrap().sessions.remove(0).events
}

fn numbers(verdict: &Verdict) -> String {
    verdict.candidates.iter().filter_map(|candidate| candidate.user.chars().last()).collect()
}

/// Each of the stored groups has today's values, to the precision of a sample.
#[track_caller]
fn assert_is_the_recording(stored: &Profile) {
    let today = profile(&recording());
    assert!(stored.groups.len() > 50 && stored.seconds == today.seconds);
    for group in &stored.groups {
        let own = today.group(&group.name, group.version, group.means.len()).unwrap();
        assert!(
            own.distance(group) < 1e-5 && (own.weight - group.weight).abs() < 1e-5,
            "{}",
            group.name
        );
    }
}

#[test]
fn paper_models_rank_as_they_did() {
    for (format, first) in [(1, "2413"), (2, "2413"), (3, "2")] {
        let model = Model::from_bytes(&stored(&format!("format-{format}/paper.cpm")));
        let Ok(Model::Paper(model)) = model else { panic!("it must open") };
        let verdict = model.identify(&Windows::of(&recording()), Span::Session, first.len());
        assert_eq!(numbers(&verdict), first);
    }
}

#[test]
fn format_1_models_rank_as_they_did_and_accept_nobody() {
    let (matcher, probe) =
        (Matcher::from_bytes(&stored("format-1/full.cpm")).unwrap(), sample(&recording()));
    assert_eq!(Matcher::from_bytes(&matcher.to_bytes()).as_ref(), Ok(&matcher));
    for gallery in
        [Gallery::default(), Gallery::from_bytes(&stored("format-1/gallery.cpg")).unwrap()]
    {
        let directory = Directory::new(matcher.clone(), gallery);
        let verdict = directory.identify(&probe, 9, Among::All);
        assert_eq!((&*numbers(&verdict), verdict.reason), ("2143", Some(Reason::UnsupportedModel)));
        let answer = directory.verify(&probe, OWNER, Default::default(), Among::All).unwrap();
        assert_eq!((answer.decision, answer.reason), (Decision::Undecided, verdict.reason));
        assert!(answer.hand > Some(0.0) && answer.computer.is_some());
    }
}

#[test]
fn a_format_1_person_is_one_undated_part_with_all_their_features() {
    let mut gallery = Gallery::from_bytes(&stored("format-1/gallery.cpg")).unwrap();
    gallery.merge(Gallery::from_bytes(&gallery.to_bytes()).unwrap());
    gallery.merge(Gallery::from_bytes(&stored("format-1/gallery.cpg")).unwrap());
    let template = gallery.get(OWNER).unwrap();
    assert_eq!((template.parts().len(), template.sessions(), template.dates()), (1, 1, None));
    assert_is_the_recording(&template.profile([0]));
}

#[test]
fn format_2_files_decide_as_they_did() {
    let matcher = Matcher::from_bytes(&stored("format-2/full.cpm")).unwrap();
    let probe = Sample::from_bytes(&stored("format-2/sample.cps")).unwrap();
    let template = Template::from_bytes(&stored("format-2/template.cpt")).unwrap();
    let gallery = Gallery::from_bytes(&stored("format-2/gallery.cpg")).unwrap();
    for template in [&template, &gallery.get(OWNER).unwrap()] {
        let answer = matcher.verify(&probe, template, Default::default());
        assert_eq!(answer.decision, Decision::Accept);
        assert!((answer.score - 7.09).abs() < 0.01, "{answer:?}");
        assert_eq!(SHIPPED.verify(&probe, template, Default::default()).decision, Decision::Accept);
    }
    assert_eq!(Matcher::from_bytes(&matcher.to_bytes()).as_ref(), Ok(&matcher));
    let directory = Directory::new(matcher, Gallery::default());
    assert_eq!(directory.identify(&sample(&recording()), 1, Among::All).candidates[0].user, OWNER);
}

#[test]
fn a_calibrated_format_2_model_keeps_its_thresholds_only_against_remote_impostors() {
    let matcher = Matcher::from_bytes(&stored("format-2/calibrated.cpm")).unwrap();
    let probe = Sample::from_bytes(&stored("format-2/sample.cps")).unwrap();
    let template = Template::from_bytes(&stored("format-2/template.cpt")).unwrap();
    let [anyone, remote] = [Against::Anyone, Against::Remote]
        .map(|it| matcher.verify(&probe, &template, it.into()).threshold.unwrap());
    assert!((anyone - 3.064).abs() < 1e-3 && (remote - 0.93).abs() < 1e-3, "{anyone} {remote}");
}

#[test]
fn format_3_files_decide_as_they_did() {
    let probe = Sample::from_bytes(&stored("format-3/sample.cps")).unwrap();
    let template = Template::from_bytes(&stored("format-3/template.cpt")).unwrap();
    let gallery = Gallery::from_bytes(&stored("format-3/gallery.cpg")).unwrap();
    assert_eq!(gallery.get(OWNER).map(|it| it.seconds()), Some(template.seconds()));
    let matcher = Matcher::from_bytes(&stored("format-3/full.cpm")).unwrap();
    let answer = matcher.verify(&probe, &template, Against::Remote.into());
    assert_eq!(answer.decision, Decision::Accept);
    assert!((answer.score - 5.29).abs() < 0.01, "{answer:?}");
    assert_eq!(Matcher::from_bytes(&matcher.to_bytes()).as_ref(), Ok(&matcher));
    let directory = Directory::new(matcher, Gallery::default());
    assert_eq!(directory.identify(&probe, 1, Among::All).candidates[0].user, OWNER);
}

#[test]
fn format_3_models_keep_their_scores_and_thresholds() {
    let probe = Sample::from_bytes(&stored("format-3/sample.cps")).unwrap();
    let template = Template::from_bytes(&stored("format-3/template.cpt")).unwrap();
    let cases = [
        ("full", Against::Anyone, [4.077, 2.123]),
        ("full", Against::Remote, [5.295, 0.5]),
        ("calibrated", Against::Anyone, [4.077, 2.123]),
        ("calibrated", Against::Remote, [6.1, 2.839]),
    ];
    for (name, against, [score, threshold]) in cases {
        let matcher = Matcher::from_bytes(&stored(&format!("format-3/{name}.cpm"))).unwrap();
        let answer = matcher.verify(&probe, &template, against.into());
        let errors = [answer.score - score, answer.threshold.unwrap() - threshold];
        assert!(errors.iter().all(|it| it.abs() < 1e-3), "{name}, {against:?}: {answer:?}");
    }
}
