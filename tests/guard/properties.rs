//! Random requests, watched by a plain model of the rules that knows nothing of scores.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::LazyLock;

use cursorprint::guard::CheckReason::{self, *};
use cursorprint::guard::{Check, Request};
use cursorprint::matcher::Against;
use cursorprint::profile::Sample;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::{Config, RngSeed, TestRunner};

use crate::account::*;
use crate::memory::DAY_MS;

const SIGN_INS: [&str; 8] = ["a", "b", "c", "d", "e", "f", "g", "h"];

/// The first two are no samples.
static BODIES: LazyLock<Vec<Vec<u8>>> = LazyLock::new(|| {
    let odd = [vec![], OWNER[0][..99].to_vec(), STILL.clone(), STILL.clone(), BRIEF.clone()];
    [&odd[..], &OWNER[..10], &THIEF[..]].concat()
});

/// A sign-in and an action.
type Key = (&'static str, &'static str);

#[derive(Clone, Debug)]
enum Step {
    Wait(i64),
    Agree { with_template: bool },
    Withdraw,
    Observe(&'static str, usize),
    Check(Key, usize, Against),
    CheckAgain(usize),
    Proven(Key, usize),
    ProveLastCheck(usize),
    Revoke(u8),
    Sweep,
}

fn step() -> impl Strategy<Value = Step> {
    let key = || (select(&SIGN_INS[..]), select(&["x", "y", "z"][..]));
    let body = || 0..BODIES.len();
    let waits = vec![1000, 30_000, 119_999, 120_000, 30 * MINUTE_MS, 16 * DAY_MS, -30_000, -61_000];
    let against = select(vec![Against::Remote, Against::Remote, Against::Anyone]);
    prop_oneof![
        10 => select(waits).prop_map(Step::Wait),
        3 => any::<bool>().prop_map(|with_template| Step::Agree { with_template }),
        1 => Just(Step::Withdraw),
        6 => (select(&SIGN_INS[..]), body()).prop_map(|it| Step::Observe(it.0, it.1)),
        30 => (key(), body(), against).prop_map(|it| Step::Check(it.0, it.1, it.2)),
        6 => body().prop_map(Step::CheckAgain),
        8 => (key(), body()).prop_map(|it| Step::Proven(it.0, it.1)),
        6 => body().prop_map(Step::ProveLastCheck),
        1 => (1..4_u8).prop_map(Step::Revoke),
        2 => Just(Step::Sweep),
    ]
}

/// What the rules say must be so.
#[derive(Default)]
struct Model {
    clock_ms: i64,
    is_locked: bool,
    failures: BTreeMap<&'static str, i64>,
    /// By key and whether against `remote`: whether it asks, and since when it is repeated.
    answers: BTreeMap<(Key, bool), (bool, i64)>,
    asked: BTreeSet<Key>,
    proven: BTreeSet<Key>,
    /// The bodies that each sign-in has sent and not spent, and when.
    kept: BTreeMap<&'static str, BTreeMap<usize, i64>>,
    heard_ms: BTreeMap<&'static str, i64>,
    absent: BTreeSet<&'static str>,
    /// Bodies that were accepted by themselves.
    spent: BTreeSet<usize>,
}

impl Model {
    fn advance(&mut self, sign_in: &'static str, now_ms: i64) {
        self.expire(now_ms);
        if self.clock_ms - now_ms > MINUTE_MS {
            self.clock_ms = now_ms;
            self.absent.extend(self.heard_ms.keys().chain([&sign_in]));
            self.kept.clear();
            self.answers.values_mut().for_each(|it| it.1 = 0);
        }
        self.clock_ms = self.clock_ms.max(now_ms);
    }

    fn expire(&mut self, now_ms: i64) {
        self.failures.retain(|_, at_ms| now_ms - *at_ms < 30 * DAY_MS);
        self.kept
            .values_mut()
            .for_each(|it| it.retain(|_, at_ms| now_ms - *at_ms < 30 * MINUTE_MS));
    }

    fn take(&mut self, sign_in: &'static str, body: usize) {
        let Ok(sample) = Sample::from_bytes(&BODIES[body]) else { return };
        let first_ms = self.clock_ms - sample.input_ages_ms[0] as i64;
        if self.heard_ms.insert(sign_in, self.clock_ms).is_some_and(|it| first_ms - it >= MINUTE_MS)
        {
            self.absent.insert(sign_in);
        }
        self.kept.entry(sign_in).or_default().insert(body, self.clock_ms);
    }

    fn seconds(&self, sign_in: &str) -> f32 {
        let bodies = self.kept.get(sign_in).into_iter().flat_map(BTreeMap::keys);
        bodies.map(|&it| Sample::from_bytes(&BODIES[it]).unwrap().seconds()).sum::<f32>() + 0.1
    }

    fn settle(&mut self, sign_in: &'static str) {
        self.kept.remove(sign_in);
        self.absent.remove(sign_in);
        self.heard_ms.insert(sign_in, self.clock_ms);
    }

    fn check(&mut self, key: Key, body: usize, against: Against, check: &Check, shadow: bool) {
        let (sign_in, slot) = (key.0, (key, against == Against::Remote));
        let earlier = self.answers.get(&slot).filter(|it| self.clock_ms - it.1 < 2 * MINUTE_MS);
        assert_eq!(check.repeated.then_some(check.ask), earlier.map(|it| it.0), "repeats");
        if check.ask || !check.repeated {
            self.take(sign_in, body);
        }
        if check.repeated {
            return;
        }
        assert!(check.ask || !shadow, "in shadow, every check asks");
        assert!(
            check.seconds <= self.seconds(sign_in),
            "only the sign-in's unspent movement counts"
        );
        assert_eq!(check.reason == TooManyFailures, self.failures.len() >= 3, "three failures");
        let is_barred =
            self.is_locked || self.failures.len() >= 3 || self.failures.contains_key(sign_in);
        assert_eq!(matches!(check.reason, TooManyFailures | AwaitingProof | FirstProof), is_barred);
        assert_eq!(matches!(check.reason, NoSample | BadSample), !is_barred && body < 2);
        assert_eq!(check.score.is_some(), check.reason.is_failure() || !check.would_ask);
        if against == Against::Anyone || self.absent.contains(sign_in) {
            assert_eq!(check.against, Against::Anyone, "after an absence");
        }
        if check.reason.is_failure() {
            self.is_locked = true;
            self.failures.insert(sign_in, self.clock_ms);
        }
        if !check.would_ask && self.kept[sign_in].len() == 1 {
            assert!(self.spent.insert(body), "a sample is accepted once");
        }
        if check.ask {
            self.asked.insert(key);
            self.proven.remove(&key);
        } else {
            self.settle(sign_in);
        }
        self.answers.insert(slot, (check.ask, self.clock_ms));
    }

    /// The most seconds that the proof may enrol.
    fn prove(&mut self, key: Key, body: usize) -> f32 {
        if !self.proven.insert(key) {
            return 0.0;
        }
        self.take(key.0, body);
        let seconds = if self.asked.remove(&key) { self.seconds(key.0) } else { 0.0 };
        for (_, answer) in self.answers.iter_mut().filter(|it| it.0.0 == key && it.1.0) {
            *answer = (false, self.clock_ms);
        }
        self.is_locked = false;
        self.failures.remove(key.0);
        self.settle(key.0);
        seconds
    }
}

fn play(mut account: Account, steps: Vec<Step>, seen: &mut BTreeSet<CheckReason>) {
    let template =
        MODEL.enrol(None, &Sample::from_bytes(&OWNER[11]).unwrap(), 1, Default::default());
    let (template, shadow) = (template.unwrap().to_bytes(), account.rules.settings.shadow);
    let mut model = Some(Model { clock_ms: account.now_ms, ..Default::default() });
    let mut last = (("a", "x"), Against::Remote);
    for step in steps {
        let (now_ms, record, setups) = (account.now_ms, account.record.clone(), account.setups());
        let step = match step {
            Step::CheckAgain(body) => Step::Check(last.0, body, last.1),
            Step::ProveLastCheck(body) => Step::Proven(last.0, body),
            step => step,
        };
        // The one set-up that the step may change, and how many seconds it may gain.
        let mut change = None;
        match step {
            // Past this, checks would be forgotten, which the model leaves out.
            Step::Wait(ms) if ms == 16 * DAY_MS && now_ms - START_MS > 10 * DAY_MS => {}
            Step::Wait(ms) => account.now_ms += ms,
            Step::Agree { with_template } => {
                account.send(&Request::agree(with_template.then_some(&template)).unwrap());
                assert!(record.is_none() || record == account.record, "agreeing changes no record");
                model.get_or_insert(Model {
                    clock_ms: now_ms,
                    is_locked: with_template,
                    ..Default::default()
                });
                continue;
            }
            Step::Withdraw => {
                account.send(&Request::WITHDRAW);
                model = None;
            }
            Step::Observe(sign_in, body) => {
                account.observe(sign_in, &BODIES[body]);
                if let Some(model) = model.as_mut().filter(|_| body >= 2) {
                    model.advance(sign_in, now_ms);
                    model.take(sign_in, body);
                }
            }
            Step::Check(key, body, against) => {
                let check = account.check_against(key.0, key.1, &BODIES[body], against);
                assert_eq!(check.reason == NotAgreed, model.is_none());
                assert_eq!(check.ask, !matches!(check.reason, Recognised | Proven));
                if let Some(model) = &mut model {
                    model.advance(key.0, now_ms);
                    model.check(key, body, against, &check, shadow);
                }
                seen.insert(check.reason);
                last = (key, against);
                change = check
                    .setup
                    .filter(|_| !check.would_ask && !check.repeated)
                    .zip(Some(check.seconds + 0.1));
            }
            Step::Proven(key, body) => {
                let proof = account.proven(key.0, key.1, &BODIES[body]);
                let seconds = model.as_mut().map_or(0.0, |model| {
                    model.advance(key.0, now_ms);
                    model.prove(key, body)
                });
                assert!(!proof.enrolled || seconds > 0.0, "only an ask's first proof enrols");
                change = proof.setup.zip(Some(seconds));
            }
            Step::Revoke(id) => {
                account.send(&Request::revoke(&id.to_string()));
                assert!(account.setups().iter().all(|it| it.id != id.to_string()));
                model.iter_mut().for_each(|model| model.spent.clear());
                change = Some((id.to_string(), 0.0));
            }
            Step::Sweep => _ = account.send(&Request::SWEEP),
            Step::CheckAgain(_) | Step::ProveLastCheck(_) => unreachable!(),
        }
        assert_eq!(account.record.is_some(), model.is_some(), "nothing is kept without consent");
        assert!(account.size() < 256 << 10);
        if model.is_some() {
            let (id, most_seconds) = change.unwrap_or_default();
            let [before, after] = [setups, account.setups()].map(|all| {
                let (own, others): (Vec<_>, Vec<_>) = all.into_iter().partition(|it| it.id == id);
                (own.first().map_or(0.0, |it| it.seconds), others)
            });
            assert_eq!(before.1, after.1, "the other set-ups stay as they are");
            assert!(after.0 - before.0 <= most_seconds, "only the sign-in's movement is enrolled");
        }
    }
}

#[test]
fn every_rule_holds_under_random_requests() {
    let config = Config {
        cases: 400,
        rng_seed: RngSeed::Fixed(5),
        failure_persistence: None,
        ..Config::default()
    };
    let (known, seen) = (Account::known(), RefCell::new(BTreeSet::new()));
    let cases = (prop::bool::weighted(0.2), prop::collection::vec(step(), 0..45));
    let outcome = TestRunner::new(config).run(&cases, |(shadow, steps)| {
        let mut account = known.clone();
        account.rules.settings.shadow = shadow;
        play(account, steps, &mut seen.borrow_mut());
        Ok(())
    });
    outcome.unwrap();
    let wanted = [
        Recognised,
        Proven,
        Shadow,
        NotAgreed,
        FirstProof,
        AwaitingProof,
        TooManyFailures,
        NoSample,
        BadSample,
        StillLearning,
        TooLittleMovement,
        TooLittleSinceAbsence,
        Replayed,
    ];
    let missed: Vec<_> = wanted.iter().filter(|it| !seen.borrow().contains(it)).collect();
    assert!(missed.is_empty(), "no request reached {missed:?}");
}
