//! The records of released formats open whole.

use cursorprint::guard::CheckReason::*;
use cursorprint::guard::{Answer, Request};

use crate::account::*;

#[test]
fn a_record_of_format_3_keeps_its_setups_checks_lock_and_movement() {
    let record = include_bytes!("../stored/format-3/account.record").to_vec();
    let mut account = Account { record: Some(record), ..Account::unknown() };
    let setups = account.setups();
    assert_eq!((setups.len(), &*setups[0].id, setups[0].first_used), (1, "1", START_MS));
    let Answer::Checks(checks) = account.send(&Request::CHECKS) else { panic!() };
    let checks = Vec::from_iter(checks.iter().map(|it| (it.reason, it.proven)));
    assert_eq!(checks, [(Replayed, false), (StillLearning, true)]);
    assert_eq!(account.proven("first", "order", &[]).reason, Some("already-proven"));
    let check = account.check("second", "another", &STILL);
    assert_eq!((check.reason, check.seconds), (AwaitingProof, setups[0].seconds));
}
