//! The protocols. Each only chooses enrolments, probes and trials.

use std::collections::{HashMap, HashSet};
use std::mem::take;

use rand::SeedableRng;
use rand::seq::SliceRandom;
use rand_chacha::ChaCha8Rng;

use super::copies;
use super::cut::{CHUNKS, chunks};
use super::error::{EvalError, Result};
use super::options::{Options, Protocol};
use super::piece::{Piece, windows};
use super::split::{self, Person, Sides};
use super::visits::VISITS;
use crate::event::{Claim, Session};
use crate::observe::window::{self, WINDOW_MS};
use crate::parallel;
use crate::select::evenly;
use crate::train::Circumstance;

/// The most accounts that one probe falsely claims, which keeps the work linear in people.
const MOST_FALSE_CLAIMS: usize = 500;

const FEWEST_TO_LEAVE_OUT: usize = 8;
const WINDOW: Unit = "10 s window";

/// What a probe is: a chunk, a session, or a stretch of some length.
pub type Unit = &'static str;

#[derive(Default)]
pub(super) struct Plan<'a> {
    /// Under `unseen`: the sessions that the model is fitted on, and the same people's others.
    pub background: [Vec<Piece<'a>>; 2],
    /// Each person, and the movement that they enrol with.
    pub accounts: Vec<Person<'a>>,
    /// The recordings to test.
    pub sessions: Vec<Piece<'a>>,
    pub probes: Vec<Piece<'a>>,
    pub unit: Unit,
    /// The sessions that were left out because they repeat training data.
    pub copies: Vec<Piece<'a>>,
}

impl<'a> Plan<'a> {
    pub fn new(sessions: &'a [Session], options: &Options) -> Result<Self> {
        let is_first = |name: &str| name == "first" || name.ends_with("3min");
        let is_preferred = |name: &str| options.protocol.needs_model() && is_first(name);
        match options.protocol {
            Protocol::Paper => Self::paper(sessions, options.seed),
            Protocol::Balabit => Self::balabit(sessions),
            _ => Self::of(options.selection.split(sessions, is_preferred)?)?.under(options),
        }
    }

    /// Without the people who have nothing to train on, and the tests that repeat training data.
    pub fn of(people: Vec<Sides<'a>>) -> Result<Self> {
        let trained = people.into_iter().filter(|((_, train), _)| !train.is_empty());
        let (accounts, tests): (_, Vec<_>) = trained.unzip();
        let mut plan = Self { accounts, sessions: tests.concat(), ..Self::default() };
        plan.leave_out_copies(false);
        match plan.copies.len() {
            _ if !plan.sessions.is_empty() => Ok(plan),
            0 => Err(EvalError::NothingToTest),
            copies => Err(EvalError::OnlyCopies(copies)),
        }
    }

    fn leave_out_copies(&mut self, of_tests_too: bool) {
        let mut found = copies::find(&self.training(), &self.sessions, of_tests_too).into_iter();
        self.copies = self.sessions.extract_if(.., |_| found.next() == Some(true)).collect();
    }

    /// With the probes of one of the protocols that take any split of sessions.
    pub fn under(mut self, options: &Options) -> Result<Self> {
        match options.protocol {
            Protocol::Claims | Protocol::Visits => return Ok(self.claims(options)),
            Protocol::Unseen => {
                let tested: HashSet<_> = self.sessions.iter().map(Piece::user).collect();
                self.accounts.retain(|account| tested.contains(account.0));
                if tested.len() < FEWEST_TO_LEAVE_OUT {
                    return Err(EvalError::TooFewToLeaveOut(tested.len()));
                }
                let training = self.accounts.drain(..tested.len() * 3 / 4).flat_map(|it| it.1);
                let (training, newcomers) = (training.collect(), self.places());
                let others = self.sessions.extract_if(.., |it| !newcomers.contains_key(it.user()));
                self.background = [training, others.collect()];
            }
            _ => {
                // In the order of a model's own people.
                self.accounts.sort_by_key(|account| account.0);
                self.sessions.sort_by_key(Piece::user);
            }
        }
        (self.probes, self.unit) = match windows(&self.sessions, WINDOW_MS) {
            windows if windows.is_empty() => (self.sessions.clone(), "session"),
            windows => (windows, WINDOW),
        };
        Ok(self)
    }

    /// People enrol with visits of so many seconds from one recording. Each of their others gives
    /// at most so many probes of one length.
    fn claims(self, options: &Options) -> Self {
        let (visits, probe_ms, most, unit) = match options.protocol {
            Protocol::Visits => (VISITS, 60_000, 3, "60 s probe"),
            _ => (&[120][..], 30_000, 4, "30 s probe"),
        };
        let places = self.places();
        let edited = |piece: &Piece<'a>, recording: u64| {
            let seed = options.seed ^ ((places[piece.user()] as u64) << 32) ^ (recording << 16);
            match options.circumstance == Circumstance::default() {
                true => piece.clone(),
                false => piece.with(options.circumstance.apply(&piece.events, seed)),
            }
        };
        let accounts = parallel::map(&self.accounts, |(name, own)| {
            (*name, edited(&own[0], 0).cut(|events| window::in_turn(events, visits)))
        });
        let by_person = self.sessions.chunk_by(|a, b| a.user() == b.user());
        let numbered: Vec<_> = by_person.flat_map(|own| own.iter().zip(1..)).collect();
        let sessions = parallel::map(&numbered, |&(piece, number)| edited(piece, number));
        let cut = |session: &Piece<'a>| session.cut_or_whole(probe_ms).into_iter().take(most);
        let probes = sessions.iter().flat_map(cut).collect();
        Self { accounts, sessions, probes, unit, ..self }
    }

    /// Chunks of one session stand on both sides of the split.
    fn paper(sessions: &'a [Session], seed: u64) -> Result<Self> {
        let sessions = split::by_person(sessions).into_iter().flat_map(|it| it.1).collect();
        let mut plan = Self { sessions, unit: "chunk", ..Self::default() };
        // Every session trains, so a second copy of one would put each probe among the training data.
        plan.leave_out_copies(true);
        let chunks = parallel::map(&take(&mut plan.sessions), |it| it.cut(chunks)).concat();
        let mut random = ChaCha8Rng::seed_from_u64(seed);
        for mut own in chunks.chunk_by(|a, b| a.user() == b.user()).map(<[_]>::to_vec) {
            own.shuffle(&mut random);
            plan.probes.extend(own.drain(..own.len() / CHUNKS));
            plan.accounts.push((own[0].user(), own));
        }
        match plan.accounts.len() {
            people @ ..2 => Err(EvalError::TooFewChunks(people)),
            _ => Ok(plan),
        }
    }

    /// Is each test session from the owner of the account that it is filed under?
    fn balabit(all: &'a [Session]) -> Result<Self> {
        let sides = [Claim::Genuine, Claim::Impostor].map(Some);
        let tests = sides.iter().flat_map(|side| all.iter().filter(move |it| it.claim == *side));
        let (accounts, sessions) = (split::by_person(all), tests.map(Piece::whole).collect());
        let mut plan = Self { accounts, sessions, unit: "session", ..Self::default() };
        plan.accounts.sort_by_key(|account| account.0);
        plan.leave_out_copies(false);
        plan.probes = take(&mut plan.sessions);
        for probe in &plan.probes {
            if plan.accounts.iter().all(|account| account.0 != probe.user()) {
                plan.accounts.push((probe.user(), Vec::new()));
            }
        }
        let has = |side| plan.probes.iter().any(|probe| probe.session.claim == side);
        match plan.copies.len() {
            _ if sides.into_iter().all(has) => Ok(plan),
            0 => Err(EvalError::NoLabels),
            copies => Err(EvalError::OnlyCopies(copies)),
        }
    }

    pub fn names(&self) -> Vec<String> {
        self.accounts.iter().map(|account| account.0.into()).collect()
    }

    pub fn places(&self) -> HashMap<&'a str, usize> {
        self.accounts.iter().map(|account| account.0).zip(0..).collect()
    }

    /// The trials of a probe that is filed under this account: those that it claims, in order.
    pub fn claimed(&self, own: usize, protocol: Protocol) -> Vec<usize> {
        let others = (0..self.accounts.len()).filter(|&account| account != own).collect();
        let mut claimed = match protocol {
            Protocol::Balabit => Vec::new(),
            Protocol::Paper | Protocol::CrossSession => others,
            _ => evenly(others, MOST_FALSE_CLAIMS),
        };
        claimed.insert(claimed.partition_point(|&account| account < own), own);
        claimed
    }

    pub fn has_windows(&self) -> bool {
        self.unit == WINDOW
    }

    /// Whatever is fitted on, and then whatever is enrolled.
    pub fn training(&self) -> Vec<Piece<'a>> {
        let own = self.accounts.iter().flat_map(|account| &account.1);
        self.background[0].iter().chain(own).cloned().collect()
    }

    /// How many sessions have a part in it.
    pub fn used(&self) -> usize {
        let all = [&self.training(), &self.background[1], &self.sessions, &self.probes];
        let sessions = all.into_iter().flatten().map(|it| std::ptr::from_ref(it.session));
        sessions.collect::<HashSet<_>>().len()
    }
}
