//! Calibrating never hurts, and measuring says what a later visit would get.

use cursorprint::eval::visits;
use cursorprint::gallery::Template;
use cursorprint::matcher::Against::{Anyone, Remote};
use cursorprint::matcher::{FalseAccept, LEAST_PROBE_SECONDS, Matcher};
use cursorprint::observe::{sample, window};
use cursorprint::profile::Sample;
use cursorprint::train::{calibrate, measure};

use crate::people::{FITTED, SHIPPED, accepts, enrolment, probe, template};
use crate::real::{accounts, folds, per_cent};

fn site() -> Vec<Template> {
    (0..FITTED).map(|person| visits::enrolled(&SHIPPED, enrolment(person)).unwrap()).collect()
}

#[test]
fn a_site_that_is_no_better_gives_a_model_that_decides_as_the_old_one_did() {
    let first = calibrate(&SHIPPED, &site(), false).unwrap();
    // With one session each, no account can show what a later visit would gain.
    let lone: Vec<_> = (0..FITTED).map(|person| template(enrolment(person))).collect();
    let second = calibrate(&SHIPPED, &lone, false).unwrap();
    assert_eq!([first.report.adopted, second.report.adopted], [true, false]);
    let answers = |matcher: &Matcher| -> Vec<_> {
        let answer = |person| matcher.verify(&sample(probe(person)), &lone[0], Remote.into());
        (0..FITTED).map(answer).map(|it| (it.decision, it.score, it.threshold)).collect()
    };
    assert_eq!(answers(&second.model), answers(&SHIPPED));
    assert_ne!(answers(&first.model), answers(&SHIPPED));
    assert!(second.model.people().is_empty());
}

#[test]
fn a_rate_is_measured_as_asked_and_only_from_claims_enough() {
    let (site, rate) = (site(), |it| FalseAccept::new(it).unwrap());
    let [lax, usual, rare] =
        [0.25, 0.01, 0.0001].map(|it| measure(&SHIPPED, &site, rate(it)).unwrap().anyone);
    assert!(
        lax.owners_accepted.rate > rare.owners_accepted.rate && rare.owners_accepted.rate.is_some()
    );
    assert!(usual.impostors_accepted.rate.is_some() && rare.impostors_accepted.rate.is_none());
    assert_eq!(
        measure(&SHIPPED, &site[..2], rate(0.01)).unwrap().anyone.owners_accepted.rate,
        None
    );
}

#[test]
#[ignore = "needs the public datasets"]
fn measuring_is_no_more_hopeful_than_later_visits_are() {
    let mut hopes = Vec::new();
    for name in ["game", "survey", "pages", "folders", "reading"] {
        let (matcher, sessions) = folds(name).pop().unwrap();
        let (templates, later): (Vec<_>, Vec<_>) = accounts(matcher, &sessions).into_iter().unzip();
        let site = calibrate(matcher, &templates, false).unwrap();
        let visits =
            |events| window::in_turn(events, &[20, 35, 12, 40, 25, 18]).into_iter().map(sample);
        // As in `measure`, a visit that is too short to decide makes no claim.
        let long_enough =
            |it| visits(it).filter(|it| it.seconds() >= LEAST_PROBE_SECONDS).collect();
        let later: Vec<Vec<Sample>> = later.into_iter().map(long_enough).collect();
        for (model, said) in [(matcher, site.report.before), (&site.model, site.report.after)] {
            let claims = templates
                .iter()
                .zip(&later)
                .flat_map(|(own, visits)| visits.iter().map(move |it| (own, it)));
            let found =
                per_cent(claims.map(|(template, visit)| accepts(model, visit, template, Remote)));
            let said = 100.0 * f64::from(said.remote.owners_accepted.rate.unwrap());
            println!("{name}: measured {said:.0}% of owners, and later visits gave {found:.0}%");
            hopes.push(said - found);
        }
    }
    assert!(hopes.iter().sum::<f64>() / hopes.len() as f64 <= 3.0, "{hopes:?}");
}

#[test]
#[ignore = "needs the public datasets"]
fn a_calibrated_site_does_not_accept_its_own_average() {
    let (matcher, sessions) = folds("trackpad").remove(0);
    let templates: Vec<_> = accounts(matcher, &sessions).into_iter().map(|it| it.0).collect();
    let site = calibrate(matcher, &templates, false).unwrap().model;
    for seconds in [10.0, 15.0, 30.0, 60.0, 120.0] {
        let mean = crate::forgery::average(&sessions, seconds).into();
        let [before, anyone, remote] =
            [(matcher, Anyone), (&site, Anyone), (&site, Remote)].map(|(model, against)| {
                per_cent(templates.iter().map(|it| accepts(model, &mean, it, against)))
            });
        println!(
            "trackpad's average as {seconds} s: {before:.0}% as shipped, then {anyone:.0}% and {remote:.0}%"
        );
        assert!(anyone.max(remote) <= 5.0);
    }
}
