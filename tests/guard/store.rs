//! The guard on a store: races, failures, calibrating and the report.

use cursorprint::guard::CheckReason::{self, *};
use cursorprint::guard::{Action, Answer, Guard, GuardError, Request, Settings};
use cursorprint::matcher::{Against, Matcher};

use crate::account::*;
use crate::memory::{DAY_MS, Memory, done};

fn guard() -> Guard {
    Guard::new(MODEL.clone(), Settings::default())
}

fn call(store: &Memory, account: &str, request: &Request) -> Answer {
    done(guard().call(store, account, request)).unwrap()
}

fn check(sign_in: &str, sample: &[u8]) -> Request {
    Request::check(Action::new(sign_in, "order").unwrap(), sample, Against::Remote)
}

fn reason(answer: Answer) -> CheckReason {
    if let Answer::Check(check) = answer { check.reason } else { panic!("{answer:?}") }
}

fn enrol(store: &Memory, account: &str, samples: &[Vec<u8>]) {
    call(store, account, &Request::agree(None).unwrap());
    for (place, sample) in samples.iter().enumerate() {
        let sign_in = place.to_string();
        call(store, account, &check(&sign_in, &[]));
        call(store, account, &Request::proven(Action::new(&sign_in, "order").unwrap(), sample));
    }
}

fn knowing_ada() -> Memory {
    let store = Memory::default();
    enrol(&store, "ada", &OWNER[1..3]);
    store
}

fn before_next_swap(store: &Memory, requests: Vec<Request>) {
    store.before_next_swap.set(Some(Box::new(move |store| {
        requests.iter().for_each(|request| _ = call(store, "ada", request));
        Ok(())
    })));
}

#[test]
fn a_check_that_loses_its_swap_is_decided_again() {
    let store = knowing_ada();
    before_next_swap(&store, vec![check("first", &OWNER[0])]);
    assert_eq!(reason(call(&store, "ada", &check("second", &OWNER[0]))), Replayed);
}

#[test]
fn nothing_in_flight_brings_a_withdrawn_record_back() {
    let proven = Request::proven(Action::new("home", "order").unwrap(), &OWNER[0]);
    for request in [check("home", &OWNER[0]), Request::observe("home", &OWNER[0]).unwrap(), proven]
    {
        let store = knowing_ada();
        before_next_swap(&store, vec![Request::WITHDRAW]);
        call(&store, "ada", &request);
        assert!(store.values.borrow().is_empty());
    }
}

#[test]
fn a_failing_store_is_an_error_and_a_damaged_record_can_still_be_withdrawn() {
    let store = knowing_ada();
    let attempt = || done(guard().call(&store, "ada", &check("home", &OWNER[0])));
    store.before_next_swap.set(Some(Box::new(|_| Err("the disk is full"))));
    assert!(matches!(attempt(), Err(GuardError::Store("the disk is full"))));
    store.values.borrow_mut().values_mut().for_each(|record| record[100] ^= 1);
    assert!(matches!(attempt(), Err(GuardError::Record(_))));
    assert_eq!(done(guard().report(&store)).unwrap().unreadable, 1);
    assert_eq!(call(&store, "ada", &Request::WITHDRAW), Answer::Withdrawn { erased: true });
}

#[test]
fn every_account_has_a_key_of_its_own_and_none_is_the_models() {
    let store = Memory::default();
    let accounts = ["model", "account:model", "a\0", "a%00", "a", "A"];
    accounts.iter().for_each(|account| enrol(&store, account, &[]));
    let values = store.values.borrow();
    assert_eq!(values.len(), accounts.len());
    assert!(values.keys().all(|key| key != "model" && !key.contains('\0')));
    for account in [String::new(), "a".repeat(801)] {
        assert!(matches!(
            done(guard().call(&store, &account, &Request::STATUS)),
            Err(GuardError::Call(_))
        ));
    }
}

#[test]
fn calibrating_takes_no_accounts_and_deletes_what_has_expired() {
    let store = knowing_ada();
    let size = || store.values.borrow().values().map(Vec::len).sum::<usize>();
    call(&store, "ada", &Request::observe("home", &OWNER[0]).unwrap());
    let before = size();
    store.now_ms.set(DAY_MS);
    let adoption = done(guard().calibrate(&store)).unwrap();
    assert_eq!((adoption.adopted, adoption.after), (false, None));
    assert!(size() + OWNER[0].len() <= before);
}

#[test]
fn a_calibration_reaches_every_guard_and_goes_with_the_accounts_that_it_learnt_from() {
    let (store, kiosk) =
        (Memory::default(), Settings { same_computer: true, ..Default::default() });
    let accounts: Vec<_> = (0..60).map(|person| person.to_string()).collect();
    for (person, account) in accounts.iter().enumerate() {
        enrol(&store, account, &visits(person, &[20, 30, 16, 20, 16]));
    }
    let model = |guard: &Guard| done(guard.rules(&store)).unwrap().matcher.id();
    let shipped = Matcher::from_bytes(include_bytes!("../../models/sapimouse.cpm")).unwrap();
    let open = || Guard::new(shipped.clone(), kiosk);
    let (running, calibrating) = (open(), open());
    assert_eq!(model(&running), shipped.id());

    let adoption = done(calibrating.calibrate(&store)).unwrap();
    assert!(adoption.adopted, "{adoption:?}");
    let own = adoption.after.unwrap().model;
    store.now_ms.set(MINUTE_MS - 1);
    assert_eq!([&calibrating, &open(), &running].map(model), [own; 3]);
    assert_eq!(
        model(&Guard::new(shipped.clone(), Settings::default())),
        shipped.id(),
        "it is a kiosk's"
    );
    assert_eq!(model(&Guard::new(MODEL.clone(), kiosk)), MODEL.id(), "it is of another model");
    assert_eq!(done(calibrating.calibrate(&store)).unwrap(), adoption, "it learns afresh");

    accounts.iter().for_each(|account| _ = call(&store, account, &Request::WITHDRAW));
    assert!(!done(calibrating.calibrate(&store)).unwrap().adopted);
    assert!(store.values.borrow().is_empty());
    assert_eq!(model(&calibrating), shipped.id());
}

#[test]
fn the_report_counts_each_check_once() {
    let store = knowing_ada();
    for request in [check("home", &OWNER[0]), check("home", &OWNER[0]), check("brief", &BRIEF)] {
        call(&store, "ada", &request);
    }
    let report = done(guard().report(&store)).unwrap();
    assert_eq!((report.accounts, report.checks, report.saved, report.proofs), (1, 4, 1, 2));
    assert_eq!(Vec::from_iter(report.reasons), [(NoSample, 2), (TooLittleMovement, 1)]);
    assert_eq!(Vec::from_iter(report.rates.iter().map(|it| it.false_accept)), [0.001, 0.01, 0.05]);
}
