//! Each rule, as the requests that show it.

use cursorprint::guard::CheckReason::*;
use cursorprint::guard::{Answer, Request};
use cursorprint::matcher::Against;
use cursorprint::profile::Sample;

use crate::account::*;
use crate::memory::DAY_MS;

#[test]
fn movement_confirms_one_action_of_its_own_sign_in() {
    let mut account = Account::known();
    account.observe("home", &OWNER[0]);
    assert_eq!(account.visit("elsewhere", &STILL), TooLittleMovement);
    assert_eq!(account.check("home", "first", &STILL).reason, Recognised);
    assert_eq!(account.check("home", "second", &STILL).reason, TooLittleMovement);
    assert_eq!(account.check("home", "third", &OWNER[0]).reason, Replayed);
}

#[test]
fn a_sample_that_is_sent_twice_counts_once() {
    let mut account = Account::known();
    (0..20).for_each(|_| account.observe("home", &OWNER[0]));
    let seconds = Sample::from_bytes(&OWNER[0]).unwrap().seconds();
    assert!((account.check("home", "order", &OWNER[0]).seconds - seconds).abs() < 0.01);
}

#[test]
fn the_deciding_request_must_bring_a_sample() {
    let mut account = Account::known();
    account.observe("home", &OWNER[0]);
    assert_eq!(account.check("home", "missing", &[]).reason, NoSample);
    assert_eq!(account.check("home", "cut", &OWNER[0][..200]).reason, BadSample);
    assert_eq!(account.check("home", "still", &STILL).reason, Recognised);
}

#[test]
fn too_little_movement_has_three_reasons_and_is_no_try() {
    assert_eq!(Account::agreed().visit("home", &OWNER[0]), StillLearning);
    let mut account = Account::known();
    for action in ["first", "second"] {
        let check = account.check("home", action, &BRIEF);
        assert_eq!((check.reason, check.score), (TooLittleMovement, None));
    }
    account.now_ms += 2 * MINUTE_MS;
    assert_eq!(account.visit("home", &STILL), TooLittleSinceAbsence);
    assert_eq!(account.visit("later", &OWNER[0]), Recognised);
}

#[test]
fn a_check_is_repeated_for_two_minutes_and_after_a_proof_as_not_asked() {
    let mut account = Account::known();
    let first = account.check("home", "order", &BRIEF);
    account.now_ms += 2 * MINUTE_MS - 1;
    let again = account.check("home", "order", &STILL);
    assert_eq!((again.repeated, again.reason, again.at), (true, first.reason, first.at));
    account.proven("home", "order", &[]);
    account.now_ms += 2 * MINUTE_MS - 1;
    assert!(account.clone().check_against("home", "order", &STILL, Against::Anyone).ask);
    assert!(account.clone().check("elsewhere", "order", &STILL).ask);
    assert_eq!(account.visit("home", &[]), Proven);
    account.now_ms += 1;
    assert_eq!(account.visit("home", &[]), NoSample);
}

#[test]
fn a_failure_makes_every_check_ask_until_a_proof_and_its_own_sign_in_until_its_own() {
    let mut account = Account::known();
    assert!(account.visit("thief", &THIEF[0]).is_failure());
    account.now_ms += 40 * DAY_MS;
    assert_eq!(account.visit("home", &OWNER[0]), AwaitingProof);

    let mut account = Account::known();
    account.visit("thief", &THIEF[0]);
    assert!(account.prove_with("home", &OWNER[0]).enrolled);
    assert_eq!(account.check("thief", "again", &OWNER[1]).reason, AwaitingProof);
    assert_eq!(account.visit("later", &OWNER[2]), Recognised);
}

#[test]
fn three_failed_sign_ins_make_every_check_ask_for_thirty_days() {
    let mut account = Account::known();
    for (day, sample) in THIEF[..3].iter().enumerate() {
        assert!(account.visit(&format!("thief {day}"), sample).is_failure());
        account.prove_with(&format!("owner {day}"), &[]);
        account.now_ms += DAY_MS;
    }
    // No flood of sign-ins makes the account forget them.
    (0..100).for_each(|it| assert_eq!(account.visit(&it.to_string(), &STILL), TooManyFailures));
    account.now_ms = START_MS + 30 * DAY_MS - 1;
    assert_eq!(account.visit("early", &OWNER[0]), TooManyFailures);
    account.now_ms += 1;
    assert_eq!(account.visit("in time", &OWNER[1]), Recognised);
}

#[test]
fn a_proof_enrols_once_and_only_what_was_asked_of_its_sign_in() {
    let mut account = Account::agreed();
    account.visit("thief", &THIEF[0]);
    account.visit("home", &OWNER[0]);
    assert_eq!(account.clone().proven("home", "other", &OWNER[1]).reason, Some("not-asked"));
    assert!(account.proven("home", "order", &[]).enrolled);
    let setups = account.setups();
    assert_eq!(account.proven("home", "order", &THIEF[1]).reason, Some("already-proven"));
    assert_eq!(account.setups(), setups);
    assert!((setups[0].seconds - Sample::from_bytes(&OWNER[0]).unwrap().seconds()).abs() < 0.01);
}

#[test]
fn a_proof_unlocks_though_its_ask_was_crowded_out_but_not_twice() {
    let mut account = Account::known();
    let flood = |account: &mut Account| {
        (0..100).for_each(|it| _ = account.check("thief", &it.to_string(), &[]))
    };
    account.visit("thief", &THIEF[0]);
    account.visit("home", &OWNER[0]);
    flood(&mut account);
    account.proven("home", "order", &[]);
    assert_eq!(account.visit("later", &OWNER[1]), Recognised);

    account.visit("thief again", &THIEF[1]);
    flood(&mut account);
    account.proven("home", "order", &[]);
    assert_eq!(account.visit("last", &OWNER[2]), AwaitingProof);
}

#[test]
fn fetching_a_code_may_take_minutes_but_movement_expires() {
    let after = |minutes: i64| {
        let mut account = Account::agreed();
        account.visit("home", &OWNER[0]);
        account.now_ms += minutes * MINUTE_MS;
        account.proven("home", "order", &BRIEF).enrolled
    };
    assert_eq!([after(5), after(30)], [true, false]);
}

#[test]
fn movement_from_before_an_absence_confirms_nothing_and_is_not_enrolled() {
    let mut account = Account::known();
    account.observe("home", &OWNER[0]);
    account.now_ms += 2 * MINUTE_MS;
    assert_eq!(account.visit("home", &STILL), TooLittleSinceAbsence);
    assert!(!account.proven("home", "order", &STILL).enrolled);
}

#[test]
fn after_an_absence_remote_is_anyone_until_an_accept_or_a_proof() {
    let mut account = Account::known();
    assert_eq!(account.check("home", "first", &OWNER[0]).against, Against::Remote);
    account.now_ms += DAY_MS;
    account.send(&Request::SWEEP);
    assert_eq!(account.check("home", "second", &STILL).against, Against::Anyone);

    let mut proving = account.clone();
    proving.proven("home", "second", &[]);
    assert_eq!(proving.check("home", "third", &STILL).against, Against::Remote);

    let check = account.check("home", "third", &OWNER[1]);
    assert_eq!((check.reason, check.against), (Recognised, Against::Anyone));
    assert_eq!(account.check("home", "fourth", &STILL).against, Against::Remote);
}

#[test]
fn a_clock_that_is_over_a_minute_behind_is_an_absence() {
    let behind = |ms: i64| {
        let mut account = Account::known();
        account.check("home", "first", &OWNER[0]);
        account.observe("home", &OWNER[1]);
        account.now_ms -= ms;
        [account.visit("home", &STILL), account.check("home", "first", &STILL).reason]
    };
    assert_eq!(behind(MINUTE_MS), [Recognised; 2]);
    assert_eq!(behind(MINUTE_MS + 1), [TooLittleSinceAbsence; 2]);
}

#[test]
fn however_often_a_page_sends_a_takeover_is_noticed() {
    let mut account = Account::known();
    let mut send = |samples: Vec<Vec<u8>>| {
        for sample in samples {
            account.now_ms += 5000;
            account.observe("home", &sample);
        }
        account.clone().check("home", "order", &STILL).ask
    };
    assert_eq!([send(visits(0, &[5; 40])), send(visits(1, &[5; 5]))], [false, true]);
}

#[test]
fn in_shadow_every_check_asks_and_records_what_it_would_have_said() {
    let mut account = Account::known();
    account.rules.settings.shadow = true;
    let own = account.check("home", "order", &OWNER[0]);
    assert_eq!((own.ask, own.would_ask, own.reason), (true, false, Shadow));
    assert!(account.proven("home", "order", &[]).enrolled);
    let other = account.check("thief", "order", &THIEF[0]);
    assert!(other.ask && other.would_ask);
    let Answer::Checks(checks) = account.send(&Request::CHECKS) else { panic!() };
    assert_eq!((&checks[0], checks[1].would_ask, checks[1].proven), (&other, false, true));
}

#[test]
fn a_record_stays_small_whatever_is_sent_and_holds_no_sign_in() {
    let mut account = Account::known();
    let secret = "a session's token ".repeat(100);
    for place in 0..300 {
        let (sign_in, action) = (format!("{secret}{}", place / 3), "\u{1f331}".repeat(place + 1));
        account.check(&sign_in, &action, &THIEF[place % THIEF.len()]);
        assert!(account.size() < 256 << 10, "{}", account.size());
    }
    assert!(!account.record.as_ref().unwrap().windows(9).any(|it| it == b"session's"));
    account.now_ms += 30 * DAY_MS;
    account.send(&Request::SWEEP);
    assert!(account.size() < Account::known().size() + 4096, "{}", account.size());
}
