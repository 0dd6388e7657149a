//! Decisions on real people whom the model never saw, away from the game it was mostly taught on.

use std::process::Command;
use std::sync::LazyLock;

use cursorprint::dataset::read_path;
use cursorprint::eval::{Claims, Naming, Options, Protocol, Summary, evaluate};
use cursorprint::event::Session;
use cursorprint::gallery::Gallery;
use cursorprint::matcher::{Among, Directory, FalseAccept, Matcher};
use cursorprint::observe::{profile, window};
use cursorprint::progress::SILENT;
use cursorprint::train::{TrainOptions, calibrate, train};
use cursorprint::verdict::Decision;

use crate::people::{SHIPPED, template};
use crate::support::{Run, folder, public};

pub fn game() -> Option<Vec<Session>> {
    Some(read_path(&public("sapimouse")?, &Default::default()).unwrap().sessions)
}

pub fn task(name: &str) -> Option<Vec<Session>> {
    let (archive, root, path) = (public("tasks.tar.xz")?, folder(&[]), format!("tasks/{name}"));
    Command::new("tar").arg("-xf").arg(archive).arg(&path).current_dir(&root).text();
    Some(read_path(&root.path().join(path), &Default::default()).unwrap().sessions)
}

/// Every second person, and the others. Each has two sessions.
fn halves(sessions: &[Session]) -> [Vec<Session>; 2] {
    [0, 1].map(|first| sessions.chunks(2).skip(first).step_by(2).flatten().cloned().collect())
}

struct Unseen {
    matcher: Matcher,
    game: Vec<Session>,
    form: Vec<Session>,
}

/// A model trained as the shipped one is, but on half the people, and the other half.
static UNSEEN: LazyLock<Option<Unseen>> = LazyLock::new(|| {
    let ([mut fitted, game], [background, form]) = (halves(&game()?), halves(&task("form")?));
    fitted.retain(|session| session.name.ends_with("3min"));
    let (search, desktop) = (task("search")?, task("desktop")?);
    let options =
        TrainOptions { background: vec![&background, &search, &desktop], ..Default::default() };
    Some(Unseen {
        matcher: train(&fitted, &options, SILENT).unwrap().into_matcher().unwrap(),
        game,
        form,
    })
});

fn claims(matcher: &Matcher, sessions: &[Session], circumstance: &str, rate: f32) -> Summary {
    let (circumstance, false_accept) =
        (circumstance.parse().unwrap(), FalseAccept::new(rate).unwrap());
    let options = Options {
        protocol: Protocol::Claims,
        model: Some(matcher.clone()),
        circumstance,
        false_accept,
        ..Default::default()
    };
    evaluate(sessions, &options, SILENT).unwrap().summary
}

#[track_caller]
fn assert_within(summary: &Summary, owners: f64, impostors: f64) {
    let claims @ Claims { owners_accepted, impostors_accepted, owners_rejected, .. } =
        summary.claims.as_ref().unwrap();
    assert!(
        *owners_accepted >= owners && *impostors_accepted <= impostors && *owners_rejected <= 0.05,
        "{claims:?}"
    );
    // Among twenty, the docs give more strangers named under some circumstances.
    let is_bounded = |it: &&Naming| it.known.starts_with("1 ") || claims.circumstance == "plain";
    assert!(
        summary.naming.iter().filter(is_bounded).all(|it| it.strangers_named.share() <= 0.03),
        "{:?}",
        summary.naming
    );
}

#[test]
fn new_people_are_told_apart_whatever_they_all_share() {
    let Some(Unseen { matcher, game, form }) = &*UNSEEN else { return };
    // With half the people to learn from, it accepts fewer owners than the folds in the docs do.
    for sessions in [game, form] {
        assert_within(&claims(matcher, sessions, "plain", 0.01), 0.55, 0.01);
        for circumstance in ["taps", "taps+pauses+one-setup"] {
            assert_within(&claims(matcher, sessions, circumstance, 0.01), 0.55, 0.02);
        }
    }
    assert_within(&claims(matcher, game, "no-clicks", 0.01), 0.5, 0.02);
}

#[test]
fn the_shipped_model_decides_on_a_task_that_it_never_saw_and_better_once_calibrated() {
    let Some(pages) = task("pages") else { return };
    assert_within(&claims(&SHIPPED, &pages, "plain", 0.01), 0.3, 0.01);
    let [volunteers, visitors] = halves(&pages);
    let calibrated = calibrate(&SHIPPED, &volunteers, SILENT).unwrap();
    assert!(calibrated.people().is_empty());
    assert_within(&claims(&calibrated, &visitors, "plain", 0.01), 0.55, 0.02);
    let lenient = claims(&calibrated, &visitors, "plain", 0.05).claims.unwrap();
    assert!(lenient.owners_accepted >= 0.75 && lenient.impostors_accepted <= 0.08, "{lenient:?}");
}

#[test]
fn enrolling_the_people_that_the_model_was_fitted_on_lets_no_more_impostors_in() {
    let Some(game) = game() else { return };
    assert_within(&claims(&SHIPPED, &game, "plain", 0.01), 0.7, 0.01);
}

#[test]
fn updating_after_accepts_lets_more_owners_in_and_no_more_impostors() {
    let Some(Unseen { matcher, form, .. }) = &*UNSEEN else { return };
    let names: Vec<&str> = form.iter().step_by(2).filter_map(Session::owner).collect();
    let accepted = |updates: bool| {
        let (mut gallery, mut counts) = (Gallery::default(), [[0.0; 2]; 2]);
        for (name, own) in names.iter().zip(form.chunks(2)) {
            gallery
                .set(name, template(window::cut_or_whole(&own[0].events, 60_000, 60_000)[0]))
                .unwrap();
        }
        for turn in 0..4 {
            let directory = Directory::new(matcher.clone(), gallery.clone());
            for (name, own) in names.iter().zip(form.chunks(2)) {
                let Some(probe) =
                    window::cut(&own[1].events, 30_000, 30_000).get(turn).map(|it| profile(it))
                else {
                    continue;
                };
                for (claimed, answer) in names.iter().zip(directory.verify_each(
                    &probe,
                    name,
                    &names,
                    FalseAccept::default(),
                )) {
                    counts[usize::from(claimed != name)]
                        [usize::from(answer.unwrap().decision == Decision::Accept)] += 1.0;
                }
                if let Some(template) =
                    directory.updated(&probe, name, None).unwrap().filter(|_| updates)
                {
                    gallery.set(name, template).unwrap();
                }
            }
        }
        counts.map(|[refused, accepted]: [f64; 2]| accepted / (accepted + refused))
    };
    let ([fixed, _], [owners, impostors]) = (accepted(false), accepted(true));
    eprintln!(
        "owners accepted: {fixed:.3}, and {owners:.3} with updates; impostors then {impostors:.4}"
    );
    assert!(owners > fixed && impostors <= 0.01);
}

#[test]
fn the_shipped_models_people_are_named_only_on_request() {
    let Some(game) = game() else { return };
    let directory = Directory::new(SHIPPED.clone(), Gallery::default());
    let probes: Vec<_> =
        game.iter().filter(|it| it.name.ends_with("1min")).map(|it| profile(&it.events)).collect();
    let named = |among| {
        probes.iter().filter(|it| directory.identify(it, 1, among).decision.is_some()).count()
    };
    assert!(named(Among::Enrolled) == 0 && named(Among::All) > 70, "{}", named(Among::All));
}
