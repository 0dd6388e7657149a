//! Set-ups, and templates that are brought along.

use cursorprint::guard::CheckReason::*;
use cursorprint::guard::{Answer, Request};
use cursorprint::matcher::Enrolment;
use cursorprint::profile::Sample;

use crate::account::*;

#[test]
fn after_a_phished_code_the_thiefs_setup_shows_and_can_be_revoked() {
    let mut account = Account::known();
    let own = account.setups();
    assert!(account.visit("thief", &THIEF[0]).is_failure());
    let id = account.proven("thief", "order", &[]).setup.unwrap();
    let check = account.check("thief again", "order", &THIEF[1]);
    assert_eq!((check.ask, check.setup.as_ref()), (false, Some(&id)));
    assert_eq!(account.setups().len(), 2);

    assert_eq!(account.send(&Request::revoke(&id)), Answer::Revoked { revoked: true });
    assert_eq!(account.setups(), own);
    assert_eq!(account.visit("home", &OWNER[0]), Recognised);
    assert!(account.visit("thief once more", &THIEF[2]).is_failure());
    assert_ne!(account.proven("thief once more", "order", &[]).setup, Some(id));
}

#[test]
fn revoking_unlocks_nothing() {
    let mut account = Account::known();
    let id = account.prove_with("laptop", &THIEF[0]).setup.unwrap();
    assert!(account.visit("stranger", &visits(3, &[40])[0]).is_failure());
    account.send(&Request::revoke(&id));
    assert_eq!(account.visit("home", &OWNER[0]), AwaitingProof);
}

#[test]
fn movement_that_one_setup_holds_is_a_replay_for_all() {
    let mut account = Account::known();
    account.prove_with("laptop", &THIEF[0]);
    assert_eq!(account.prove_with("again", &THIEF[0]).reason, Some("replayed"));
    assert_eq!(account.visit("home", &OWNER[0]), Recognised);
    assert_eq!(account.visit("copy", &OWNER[0]), Replayed);
}

#[test]
fn an_account_keeps_five_setups() {
    let mut account = Account::known();
    for person in 1..12 {
        account.now_ms += 1;
        account.prove_with(&person.to_string(), &visits(person, &[50])[0]);
    }
    assert_eq!(account.setups().len(), 5);
}

#[test]
fn a_template_that_is_brought_keeps_its_setups_and_its_memory_and_needs_a_proof_first() {
    let how = Enrolment { force: true, now_ms: Some(5), ..Default::default() };
    let template = [&OWNER[0], &OWNER[1], &THIEF[0]].iter().fold(None, |template, sample| {
        MODEL.enrol(template.as_ref(), &Sample::from_bytes(sample).unwrap(), 1, how).ok()
    });
    let mut account = Account::unknown();
    account.send(&Request::agree(Some(&template.unwrap().to_bytes())).unwrap());
    let setups: Vec<_> = account.setups().iter().map(|it| (it.sessions, it.first_used)).collect();
    assert_eq!(setups, [(2, 5), (1, 5)]);
    assert_eq!(account.visit("first", &OWNER[2]), FirstProof);
    account.proven("first", "order", &[]);
    assert_eq!(account.visit("second", &OWNER[3]), Recognised);
    assert_eq!(account.visit("copy", &OWNER[0]), Replayed);
    assert!(Request::agree(Some(&OWNER[0])).is_err());
}
