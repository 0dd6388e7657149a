//! One account behind the pure function, and movement to send it.

use std::sync::LazyLock;

use cursorprint::dataset::Population;
use cursorprint::guard::{
    Action, Answer, Check, CheckReason, Proof, Request, Rules, Settings, Setup,
};
use cursorprint::matcher::{Against, Matcher};
use cursorprint::observe::{sample, window};
use cursorprint::progress::SILENT;
use cursorprint::train::{TrainOptions, train};

pub const MINUTE_MS: i64 = 60_000;
pub const START_MS: i64 = 1_800_000_000_000;

/// It is fitted to simulated people, and so tells these apart by a wide margin.
pub static MODEL: LazyLock<Matcher> = LazyLock::new(|| {
    let population = Population { seconds: vec![150], ..Default::default() };
    let sessions: Vec<_> = (0..24).flat_map(|person| population.person(person)).collect();
    train(&sessions, &TrainOptions::default(), SILENT).unwrap().into_matcher().unwrap()
});

/// A person's session, cut into samples of so many seconds each.
pub fn visits(person: usize, seconds: &[u64]) -> Vec<Vec<u8>> {
    let length = 2 * seconds.iter().sum::<u64>() as u32;
    let session = &Population { seconds: vec![length], ..Default::default() }.person(person)[0];
    window::in_turn(&session.events, seconds).iter().map(|it| sample(it).to_bytes()).collect()
}

pub static OWNER: LazyLock<Vec<Vec<u8>>> = LazyLock::new(|| visits(0, &[40; 12]));
pub static THIEF: LazyLock<Vec<Vec<u8>>> = LazyLock::new(|| visits(1, &[40; 6]));

/// Too little to decide on, or to enrol.
pub static BRIEF: LazyLock<Vec<u8>> = LazyLock::new(|| visits(2, &[3]).remove(0));

/// What a page sends when the mouse has not moved since the last request.
pub static STILL: LazyLock<Vec<u8>> = LazyLock::new(|| sample(&[]).to_bytes());

#[derive(Clone)]
pub struct Account {
    pub rules: Rules,
    pub record: Option<Vec<u8>>,
    pub now_ms: i64,
}

impl Account {
    pub fn unknown() -> Self {
        let rules = Rules { matcher: MODEL.clone(), settings: Settings::default() };
        Self { rules, record: None, now_ms: START_MS }
    }

    pub fn agreed() -> Self {
        let mut account = Self::unknown();
        account.send(&Request::agree(None).unwrap());
        account
    }

    /// It has enrolled the owner's last two visits.
    pub fn known() -> Self {
        let mut account = Self::agreed();
        for (place, sample) in OWNER.iter().rev().take(2).enumerate() {
            assert!(account.prove_with(&format!("enrolling {place}"), sample).enrolled);
        }
        account
    }

    pub fn send(&mut self, request: &Request) -> Answer {
        let answer;
        (self.record, answer) =
            self.rules.apply(self.record.as_deref(), request, self.now_ms).unwrap();
        answer
    }

    pub fn observe(&mut self, sign_in: &str, sample: &[u8]) {
        self.send(&Request::observe(sign_in, sample).unwrap());
    }

    pub fn check_against(
        &mut self,
        sign_in: &str,
        action: &str,
        sample: &[u8],
        against: Against,
    ) -> Check {
        match self.send(&Request::check(Action::new(sign_in, action).unwrap(), sample, against)) {
            Answer::Check(check) => check,
            other => panic!("{other:?}"),
        }
    }

    pub fn check(&mut self, sign_in: &str, action: &str, sample: &[u8]) -> Check {
        self.check_against(sign_in, action, sample, Against::Remote)
    }

    /// The reason that a sign-in's first check is given.
    pub fn visit(&mut self, sign_in: &str, sample: &[u8]) -> CheckReason {
        self.check(sign_in, "order", sample).reason
    }

    pub fn proven(&mut self, sign_in: &str, action: &str, sample: &[u8]) -> Proof {
        match self.send(&Request::proven(Action::new(sign_in, action).unwrap(), sample)) {
            Answer::Proof(proof) => proof,
            other => panic!("{other:?}"),
        }
    }

    /// A sign-in is asked, for lack of a sample, and gives its proof with one.
    pub fn prove_with(&mut self, sign_in: &str, sample: &[u8]) -> Proof {
        assert!(self.check(sign_in, "proof", &[]).ask);
        self.proven(sign_in, "proof", sample)
    }

    pub fn setups(&mut self) -> Vec<Setup> {
        match self.send(&Request::SETUPS) {
            Answer::Setups(setups) => setups,
            other => panic!("{other:?}"),
        }
    }

    pub fn size(&self) -> usize {
        self.record.as_ref().map_or(0, Vec::len)
    }
}
