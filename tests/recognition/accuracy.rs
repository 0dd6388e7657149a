//! The floors that the figures in `docs/accuracy.md` must stay above, on the public data.

use cursorprint::eval::{Options, Protocol, Selection, Summary, evaluate};
use cursorprint::event::Session;
use cursorprint::features::FeatureSet;
use cursorprint::model::Model;
use cursorprint::observe::Span;
use cursorprint::paper::Windows;
use cursorprint::progress::SILENT;
use cursorprint::train::{TrainOptions, train};

use crate::real::{BALABIT, read};
use crate::support::public;

fn sessions(path: &str) -> Vec<Session> {
    read(&public(path))
}

fn summary(sessions: &[Session], options: Options) -> Summary {
    evaluate(sessions, &options, SILENT).unwrap().summary
}

#[test]
#[ignore = "needs the public datasets"]
fn the_papers_method_scores_as_it_does_in_scikit_learn() {
    let sessions = sessions("sapimouse");
    let found = summary(&sessions, Options { set: Some(FeatureSet::Paper), ..Options::default() });
    assert!((0.28..0.35).contains(&found.headline.metrics.top1), "{found:?}");
    assert!((50..=62).contains(&found.session.unwrap().correct));
}

#[test]
#[ignore = "needs the public datasets"]
fn people_are_identified_in_another_session_and_at_other_rates() {
    let sessions = sessions("sapimouse");
    let Summary { headline, session, variations, .. } = summary(&sessions, Options::default());
    println!("{headline:?}\n{variations:?}");
    assert!(headline.metrics.top1 >= 0.88 && headline.ece <= 0.08, "{headline:?}");
    assert!(session.unwrap().correct >= 91);
    assert!(
        variations.len() > 5
            && variations.iter().all(|it| it.session.count >= 80 && it.window.share() >= 0.6),
        "{variations:?}"
    );
}

#[test]
#[ignore = "needs the public datasets"]
fn people_whom_the_model_never_saw_are_enrolled_and_verified() {
    let sessions = sessions("sapimouse");
    let found = summary(&sessions, Options { protocol: Protocol::Unseen, ..Options::default() });
    assert!(found.session.unwrap().correct >= 21 && found.headline.metrics.auc >= 0.96);
    let naming = &found.naming[0];
    assert!(naming.recognised.count >= 60 && naming.strangers_named.count <= 2, "{naming:?}");
    for (place, trials) in found.verification.iter().enumerate().skip(1) {
        let (owners, impostors) = if place == 1 { (0.75, 0.03) } else { (0.6, 0.05) };
        let passes = trials.owners_accepted.share() >= owners
            && trials.impostors_accepted.share() <= impostors;
        assert!(passes, "{trials:?}");
    }
}

#[test]
#[ignore = "needs the public datasets"]
fn the_hand_alone_tells_something_on_one_set_up() {
    let sessions = sessions("adserp/cursor.csv");
    let selection = Selection { test_last: true, ..Selection::default() };
    let session = summary(&sessions, Options { selection, ..Options::default() }).session.unwrap();
    assert!(session.metrics.top1 >= 0.15, "{session:?}");
}

#[test]
#[ignore = "needs the public datasets"]
fn the_papers_method_ranks_everybody_but_names_few_strangers() {
    let sessions = sessions("sapimouse");
    let number = |session: &Session| session.owner().unwrap()[4..].parse::<usize>().unwrap();
    let (long, short): (Vec<_>, Vec<_>) = sessions.iter().partition(|it| it.name.ends_with("3min"));
    let options = TrainOptions { set: FeatureSet::Paper, ..TrainOptions::default() };
    let named = |known: usize, among: std::ops::Range<usize>| {
        let fitted = long.iter().copied().filter(|it| number(it) <= known);
        let Ok(Model::Paper(model)) = train(fitted, &options, SILENT) else {
            panic!("it must train")
        };
        let counts = |it: &&&Session| {
            let decision = model.identify(&Windows::of(&it.events), Span::Session, 1).decision;
            decision.is_some() && (number(it) > known || decision.as_deref() == it.owner())
        };
        short.iter().filter(|it| among.contains(&number(it))).filter(counts).count()
    };
    let (own, strangers) = (named(96, 1..97), named(72, 73..97));
    eprintln!("the paper's method names {own} of its 96 people, and {strangers} of 24 strangers");
    assert!(own >= 15 && strangers <= 2);
}

#[test]
#[ignore = "needs the public datasets"]
fn balabits_impostors_are_told_from_its_owners() {
    let found = summary(&BALABIT, Options { protocol: Protocol::Balabit, ..Options::default() });
    println!("{:?}", found.verification[0]);
    assert!(found.verification[0].auc >= 0.95);
}
