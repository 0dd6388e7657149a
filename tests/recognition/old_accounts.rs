//! The stated rate holds as accounts grow, on the only public data with hours of each person.

use cursorprint::event::{Claim, Session};
use cursorprint::gallery::Template;
use cursorprint::matcher::Against::{Anyone, Remote};
use cursorprint::matcher::Matcher;
use cursorprint::observe::{sample, window};
use cursorprint::verdict::Decision;

use crate::people::{FORCE, SHIPPED, accepts};
use crate::real::{BALABIT, dataset, folds, opening, per_cent};

const VISITS: [usize; 3] = [3, 30, 300];

/// A person's template after each number of visits. One that is not accepted is enrolled after a proof.
fn templates(matcher: &Matcher, sessions: &[Session]) -> [Template; 3] {
    let mut visits =
        sessions.iter().flat_map(|it| window::cut(&it.events, 30_000, 30_000)).map(sample);
    let (mut template, mut made) = (Template::default(), 0);
    VISITS.map(|count| {
        for visit in visits.by_ref().take(count - std::mem::replace(&mut made, count)) {
            let answer =
                matcher.verify_and_update(&visit, &mut template, Remote.into(), true, None);
            if answer.decision != Decision::Accept {
                template =
                    matcher.enrol(Some(&template), &visit, 1, FORCE).unwrap_or(template.clone());
            }
        }
        template.clone()
    })
}

/// For each number of visits and each impostor: whose claim each was, and whether it was accepted.
fn claims(matcher: &Matcher, training: &[Session]) -> [[Vec<(bool, bool)>; 2]; 3] {
    let people = training.chunk_by(|a, b| a.user == b.user);
    let accounts: Vec<_> = people.map(|own| (&own[0].user, templates(matcher, own))).collect();
    let mut claims: [[Vec<_>; 2]; 3] = Default::default();
    for (claimant, _) in &accounts {
        let tests =
            BALABIT.iter().filter(|it| it.claim == Some(Claim::Genuine) && it.user == **claimant);
        for probe in tests.map(|it| sample(opening(&it.events, 60))) {
            for (owner, templates) in &accounts {
                for (template, claims) in templates.iter().zip(&mut claims) {
                    for (against, claims) in [Anyone, Remote].into_iter().zip(claims) {
                        claims
                            .push((owner == claimant, accepts(matcher, &probe, template, against)));
                    }
                }
            }
        }
    }
    claims
}

#[test]
#[ignore = "needs the public datasets"]
fn an_old_account_lets_no_more_impostors_in() {
    let halves = folds("balabit").into_iter().map(|(matcher, sessions)| claims(matcher, &sessions));
    let models =
        [("shipped", vec![claims(&SHIPPED, dataset("balabit"))]), ("in no fit", halves.collect())];
    let mut most = Vec::new();
    for (model, folds) in models {
        for (age, visits) in VISITS.into_iter().enumerate() {
            let [anyone, remote] = [0, 1].map(|against| {
                [true, false].map(|is_owner| {
                    let all = folds.iter().flat_map(|it| &it[age][against]);
                    per_cent(all.filter(|it| it.0 == is_owner).map(|it| it.1))
                })
            });
            println!("Balabit, {model}, {visits} visits: anyone {anyone:.1?}, remote {remote:.1?}");
            most.extend((model == "shipped").then_some(anyone[1].max(remote[1])));
        }
    }
    assert!(most.iter().all(|it| *it <= 3.0), "{most:?}");
}
