//! The figures of a table of trials, and the methods that fill one.

use std::sync::Arc;

use clap::ValueEnum;
use cursorprint::dataset::{Population, ScoreTable, simulate};
use cursorprint::eval::{
    Count, Evaluation, Method, Options, Protocol, Recording, Summary, compare, evaluate, score,
};
use cursorprint::event::Button::Right;
use cursorprint::event::{Claim, Kind, Session};
use cursorprint::matcher::{Against, Among, Directory, FalseAccept, Matcher};
use cursorprint::observe::{self, window};
use cursorprint::progress::SILENT;
use cursorprint::train::{TrainOptions, train};

use crate::support::assert_says;

fn table(rows: &str) -> ScoreTable {
    ScoreTable::read("s", format!("probe,truth,candidate,score\n{rows}").into()).unwrap()
}

/// Each probe is of `a`, and has its own score and one as `b`.
fn pairs(scores: &[[&str; 2]], rate: f32) -> Summary {
    let row = |(probe, [own, other]): (_, &[&str; 2])| {
        format!("{probe},a,a,{own}\n{probe},a,b,{other}\n")
    };
    let rows: String = scores.iter().enumerate().map(row).collect();
    score(&table(&rows), FalseAccept::new(rate).unwrap(), 0).summary
}

/// Five probes of each of twelve people against everybody. Owners lead the noise by `lead`.
fn crowd(lead: f64, spell: impl Fn(usize, f64) -> String) -> ScoreTable {
    let row = |at: usize| {
        let (probe, candidate, noise) = (at / 12, at % 12, (at * 7919 % 1009) as f64 / 1009.0);
        let score = noise + if probe % 12 == candidate { lead } else { 0.0 };
        format!("{probe},p{},p{candidate},{}\n", probe % 12, spell(at, score))
    };
    table(&(0..720).map(row).filter(|row| !row.ends_with("dropped\n")).collect::<String>())
}

fn plain(_: usize, score: f64) -> String {
    score.to_string()
}

fn figures(table: &ScoreTable) -> Summary {
    score(table, FalseAccept::default(), 0).summary
}

fn people(people: usize) -> Vec<Session> {
    simulate(&Population { people, seconds: vec![45, 32], seed: 2 })
}

fn ours() -> Options {
    let model = Matcher::from_bytes(include_bytes!("../../models/sapimouse.cpm")).ok();
    Options { protocol: Protocol::Claims, model, decisions_only: true, ..Options::default() }
}

fn given(protocol: Protocol, pair: fn(&Recording, &Recording) -> f64) -> Options {
    let method = Method::Given(Arc::new(move |enrolments, probes| {
        Ok(probes.iter().flat_map(|it| enrolments.iter().map(move |own| pair(own, it))).collect())
    }));
    Options {
        protocol,
        method,
        false_accept: FalseAccept::new(0.25).unwrap(),
        ..Options::default()
    }
}

fn oracle(enrolment: &Recording, probe: &Recording) -> f64 {
    if enrolment.session.user == probe.session.user { 5.0 } else { -5.0 }
}

fn exported(evaluation: &Evaluation) -> ScoreTable {
    let mut file = Vec::new();
    evaluation.scores().write_csv(&mut file).unwrap();
    ScoreTable::read("exported", file).unwrap()
}

#[test]
fn the_figures_have_their_textbook_values_at_the_lowest_threshold_that_keeps_to_the_rate() {
    let found = &pairs(&[["9", "5"], ["8", "2"], ["7", "1"], ["3", "0"]], 0.25).verification[0];
    assert_eq!((found.auc, found.eer, found.threshold), (0.9375, 0.25, Some(3.0)));
    assert_eq!((found.false_match.rate, found.false_non_match.rate), (0.25, 0.0));
}

#[test]
fn the_seven_metrics_are_scikit_learns_and_a_probe_without_an_answer_is_a_miss() {
    // Each probe's person, and its scores for a, b and c.
    let found = |probes: &[&str]| {
        let rows = probes.iter().enumerate().flat_map(|(probe, words)| {
            let scores = words[2..].split(',').zip(["a", "b", "c"]);
            scores.map(move |(score, name)| format!("{probe},{},{name},{score}\n", &words[..1]))
        });
        figures(&table(&rows.collect::<String>())).headline
    };
    let tied = found(&["a .6,.3,.1", "a .2,.5,.3", "b .2,.7,.1", "b .4,.4,.2", "c .1,.6,.3"]);
    let never_true = found(&["a .6,.3,.1", "a .2,.3,.5", "b .2,.7,.1"]);
    let expected = [
        (tied, [0.4, 1.0, 1.0, 0.277_778, 0.333_333, 0.3, 0.763_889]),
        (never_true, [2. / 3., 1.0, 1.0, 2. / 3., 0.5, 5. / 9., 0.875]),
    ];
    for (found, expected) in expected {
        for ((name, value), expected) in found.metrics.named().into_iter().zip(expected) {
            assert!((value - expected).abs() < 1e-6, "{name} is {value}");
        }
    }
    let missed = found(&["a .75,.25,0", "b ,,"]);
    assert_eq!((missed.metrics.top5, missed.unanswered, missed.ece), (0.5, 1, 0.25));
}

#[test]
fn a_table_is_ranked_by_its_probabilities_until_its_scores_are_replaced() {
    for (own, top1) in [(1, 1.0), (0, 0.0)] {
        let file = format!(
            "probe,truth,candidate,score,model_score,probability\n1,a,a,{own},1,.7\n1,a,b,2,2,.2"
        );
        assert_eq!(
            figures(&ScoreTable::read("s", file.into()).unwrap()).headline.metrics.top1,
            top1
        );
    }
}

#[test]
fn equal_scores_pass_together_or_not_at_all() {
    let found = pairs(&[["1", "1"]; 4], 0.25).shares.unwrap();
    assert_eq!((found.eer, found.threshold, found.owners_accepted), (0.5, None, 0.0));
}

#[test]
fn a_probe_without_a_score_is_an_error_of_both_kinds_but_no_false_match_or_non_match() {
    let scores = [["9", "0"], ["9", "1"], ["9", "2"], ["9", "3"], ["", ""]];
    let found = &pairs(&scores, 0.25).verification[0];
    let [unanswered, of_four] = [5, 4].map(|of| Count { count: 1, of });
    assert_eq!([found.failure_to_acquire.counts, found.false_match.counts], [unanswered, of_four]);
    assert_eq!((found.false_non_match.rate, found.owners_accepted.share()), (0.0, 0.8));
    assert!((found.eer - 0.2).abs() < 1e-12);
    assert!(pairs(&[["1", ""]], 0.25).shares.unwrap().eer.is_nan(), "there is no impostor");
}

#[test]
fn only_the_order_of_scores_matters() {
    let usual = figures(&crowd(0.5, plain));
    for rescale in [|it: f64| 1.0 + it * 1e-9, |it: f64| (it - 300.0).exp(), |it: f64| it - 9.0] {
        let found = figures(&crowd(0.5, |_, score| rescale(score).to_string()));
        assert_eq!(found.headline.metrics, usual.headline.metrics);
        assert_eq!(found.verification[0].eer, usual.verification[0].eer);
    }
}

#[test]
fn a_rate_that_the_claims_cannot_show_gets_no_figure() {
    let [coarse, fine] = [0.002, 0.001]
        .map(|rate| score(&crowd(0.5, plain), FalseAccept::new(rate).unwrap(), 0).summary);
    assert!(coarse.cautions.is_empty() && coarse.shares.unwrap().owners_accepted > 0.4);
    assert_says(&fine.cautions[0], &["at least 1000", "there are 660"]);
    let shares = fine.shares.unwrap();
    assert!(shares.owners_accepted.is_nan() && shares.owners_accepted_interval[0].is_nan());
    assert!(shares.threshold.is_none() && shares.eer < 0.5);
}

#[test]
fn distances_get_a_hint_about_their_sign() {
    let (right, negated) = (crowd(0.5, plain), crowd(-0.5, plain));
    assert_says(&figures(&negated).cautions[0], &["negate"]);
    let compared = compare(&right, &negated, FalseAccept::default(), 0).unwrap();
    assert_says(&compared.cautions.concat(), &["B: ", "negate"]);
    assert!(compared.intervals.eer[0] > 0.0 && compared.intervals.owners_accepted[1] < 0.0);
}

#[test]
fn scores_that_are_shared_among_the_candidates_give_no_figure_of_verification() {
    let found = figures(&table("1,a,a,.7\n1,a,b,.2\n1,a,c,.1\n2,b,a,.3\n2,b,b,.4\n2,b,c,.3\n"));
    assert_says(&found.cautions[0], &["sum to 1"]);
    let shares = found.shares.unwrap();
    assert!(shares.eer.is_nan() && shares.owners_accepted_interval[0].is_nan());
    assert_eq!(found.headline.metrics.top1, 1.0);
}

#[test]
fn compare_refuses_a_table_that_drops_or_empties_an_impostors_claim() {
    for fate in ["dropped", ""] {
        let fewer = crowd(0.5, |at, score| if at == 1 { fate.into() } else { score.to_string() });
        for [a, b] in [[&crowd(0.5, plain), &fewer], [&fewer, &crowd(0.5, plain)]] {
            let refusal = compare(a, b, FalseAccept::default(), 0).unwrap_err().to_string();
            assert_says(&refusal, &["claims differ", "`0`", "`p1`"]);
        }
    }
}

#[test]
fn across_sessions_the_exported_score_is_that_of_the_pair_alone_and_the_table_gives_our_ranking() {
    let sessions = people(3);
    let (long, short): (Vec<_>, Vec<_>) = sessions.iter().partition(|it| it.name.ends_with("45s"));
    let model = train(long, &TrainOptions::default(), SILENT).unwrap().into_matcher().unwrap();
    let options = Options { model: Some(model.clone()), ..Options::default() };
    let ours = evaluate(&sessions, &options, SILENT).unwrap();
    let table = exported(&ours);
    assert_eq!(figures(&table).headline, ours.summary.headline);
    let probe = observe::profile(window::cut(&short[0].events, 10_000, 10_000)[0]).into();
    let directory = Directory::new(model, Default::default());
    for found in &table.scores[..3] {
        let name = &table.people[found.candidate as usize];
        let alone = directory.verify(&probe, name, Against::Remote.into(), Among::All).unwrap();
        assert_eq!(found.score, f64::from(alone.score));
    }
}

#[test]
fn a_given_model_comes_with_the_data_that_would_flatter_it() {
    for protocol in [Protocol::Claims, Protocol::CrossSession] {
        let found = evaluate(&people(2), &Options { protocol, ..ours() }, SILENT).unwrap().summary;
        assert_says(&found.cautions.concat(), &[ours().model.unwrap().credit(), "flatter"]);
    }
}

#[test]
fn any_method_runs_under_every_protocol_on_one_enrolment_a_person() {
    let one_each = |enrolment: &Recording, probe: &Recording| {
        assert!(enrolment.session.events.is_sorted_by_key(|event| event.time_ms));
        oracle(enrolment, probe)
    };
    for &protocol in Protocol::value_variants().iter().filter(|&&it| it != Protocol::Balabit) {
        let found = evaluate(&people(8), &given(protocol, one_each), SILENT).unwrap().summary;
        assert_eq!(found.headline.metrics.top1, 1.0, "{protocol}");
        assert_eq!(found.users, if protocol == Protocol::Unseen { 2 } else { 8 });
        assert_eq!(found.shares.map(|it| it.eer), protocol.verifies().then_some(0.0));
    }
}

#[test]
fn the_baselines_beat_guessing_and_the_scores_give_their_figures_under_balabit_too() {
    let mut sessions = people(6);
    let tests: Vec<_> = sessions.extract_if(.., |it| it.name.ends_with("32s")).collect();
    for (own, next) in tests.iter().zip(tests.iter().cycle().skip(1)) {
        sessions.push(Session { claim: Some(Claim::Genuine), ..own.clone() });
        let (user, name) = (next.user.clone(), "other".into());
        sessions.push(Session { claim: Some(Claim::Impostor), user, name, ..own.clone() });
    }
    for method in [Method::Paper, Method::Manhattan] {
        for (protocol, data) in [(Protocol::Balabit, &sessions), (Protocol::Visits, &people(6))] {
            let options = Options { protocol, method: method.clone(), ..Options::default() };
            let found = evaluate(data, &options, SILENT).unwrap();
            let [own, read] =
                [&found.summary, &figures(&exported(&found))].map(|it| it.verification[0].eer);
            assert!(own < 0.35 && own == read, "{method} under {protocol}: {own}, {read}");
        }
    }
}

#[test]
fn a_method_may_pass_over_a_recording_but_not_a_pair_and_is_still_compared_with_ours() {
    let refusing = |own: &Recording, probe: &Recording| {
        let is = |it: &Recording, end| it.session.user.as_ref().unwrap().ends_with(end);
        if is(own, '1') || is(probe, '2') { f64::NAN } else { oracle(own, probe) }
    };
    let sessions = people(4);
    let theirs = evaluate(&sessions, &given(Protocol::Claims, refusing), SILENT).unwrap();
    let found = &theirs.summary.verification[0];
    let rates = [
        found.false_match,
        found.false_non_match,
        found.failure_to_enrol,
        found.failure_to_acquire,
    ];
    let counts = rates.map(|it| (it.counts.count, it.counts.of));
    assert_eq!(counts, [(0, 7), (0, 2), (1, 4), (1, 4)]);
    let ours = exported(&evaluate(&sessions, &ours(), SILENT).unwrap());
    assert!(compare(&ours, &exported(&theirs), FalseAccept::default(), 0).is_ok());

    let choosy = given(Protocol::Claims, |own, probe| oracle(own, probe).sqrt());
    assert_says(&evaluate(&sessions, &choosy, SILENT).err().unwrap().to_string(), &["whole row"]);
}

#[test]
fn the_matrix_of_verification_has_each_pair_of_tasks_figures() {
    let mut sessions = people(4);
    sessions.iter_mut().for_each(|it| _ = it.labels.insert("task".into(), it.name.clone()));
    let found = evaluate(&sessions, &Options { by: Some("task".into()), ..ours() }, SILENT);
    let Summary { by, verification, .. } = found.unwrap().summary;
    let by = by.unwrap();
    let cell = |enrolled, probed| by.cell(enrolled, probed).unwrap().verification.as_ref();
    assert_eq!((by.cells.len(), cell("session_45s", "session_32s")), (2, verification.first()));
    assert_eq!(cell("session_32s", "session_45s").unwrap().owners_accepted.of, 4);
}

#[test]
fn a_family_that_is_left_out_has_no_part_in_any_claims_score() {
    let sessions = people(3);
    // Which button is pressed shows in the clicks' features alone.
    let mut swapped = sessions.clone();
    for event in swapped.iter_mut().flat_map(|session| &mut session.events) {
        event.kind = match event.kind {
            Kind::Press(_) => Kind::Press(Right),
            Kind::Release(_) => Kind::Release(Right),
            other => other,
        };
    }
    let manhattan = Options { method: Method::Manhattan, model: None, ..ours() };
    for options in [ours(), manhattan] {
        let are_same = |without: &[&str]| {
            let without = without.iter().map(ToString::to_string).collect();
            let options = Options { without, ..options.clone() };
            let [a, b] = [&sessions, &swapped].map(|it| evaluate(it, &options, SILENT).unwrap());
            exported(&a).scores.iter().zip(exported(&b).scores).all(|(a, b)| a.score == b.score)
        };
        assert!(!are_same(&[]) && are_same(&["clicks", "strokes"]), "{}", options.method);
    }
}
