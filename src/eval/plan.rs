//! The protocols. Each only chooses enrolments, probes and trials.

use rand::SeedableRng;
use rand::seq::SliceRandom;
use rand_chacha::ChaCha8Rng;

use super::copies::Seen;
use super::cut::{CHUNKS, chunks};
use super::error::EvalError;
use super::options::{Options, Protocol};
use super::piece::{Piece, Stretch};
use super::split::{self, Sides};
use super::visits::Cuts;
use crate::event::{Claim, Session};
use crate::observe::window::{self, WINDOW_MS};
use crate::parallel;
use crate::select::evenly;

/// The most accounts that one probe falsely claims, which keeps the work linear in people.
const MOST_FALSE_CLAIMS: usize = 500;

const FEWEST_TO_LEAVE_OUT: usize = 8;
const WINDOW: &str = "10 s window";

/// A person, and the movement that they enrol with.
pub(super) type Enrolment<'a> = (&'a str, Vec<Piece<'a>>);

#[derive(Default)]
pub(super) struct Plan<'a> {
    pub protocol: Protocol,
    /// Under `unseen`: the people whom the model is fitted on.
    pub background: Vec<Sides<'a>>,
    pub accounts: Vec<Enrolment<'a>>,
    pub probes: Vec<Piece<'a>>,
    /// What a probe is.
    pub unit: &'static str,
    /// The recordings that the probes were cut from.
    pub sessions: Vec<Piece<'a>>,
    /// The sessions that were left out because they repeat training data.
    pub copies: Vec<&'a Session>,
    /// How many sessions have a part in it.
    pub used: usize,
}

impl<'a> Plan<'a> {
    pub fn new(sessions: &'a [Session], options: &Options) -> Result<Self, EvalError> {
        match options.protocol {
            Protocol::Paper => Self::paper(sessions, options.seed),
            Protocol::Balabit => Self::balabit(sessions),
            protocol => {
                let is_first = |name: &str| name == "first" || name.ends_with("3min");
                let is_preferred = |name: &str| protocol.needs_model() && is_first(name);
                Self::of(options.selection.split_preferring(sessions, is_preferred)?, options)
            }
        }
    }

    /// One of the protocols that take any split of sessions.
    pub fn of(mut people: Vec<Sides<'a>>, options: &Options) -> Result<Self, EvalError> {
        let (protocol, copies) = (options.protocol, split::copies(&people));
        let plan = match protocol {
            Protocol::Claims => Self::claims(&people, &Cuts::CLAIMS, options),
            Protocol::Visits => Self::claims(&people, &Cuts::VISITS, options),
            Protocol::Unseen => {
                people.retain(|sides| !sides.test.is_empty());
                if people.len() < FEWEST_TO_LEAVE_OUT {
                    return Err(EvalError::TooFewToLeaveOut(people.len()));
                }
                let used = people.iter().map(Sides::sessions).sum();
                let newcomers = people.split_off(people.len() * 3 / 4);
                Self { background: people, used, ..Self::across_sessions(&newcomers) }
            }
            _ => {
                // In the order of a model's own people.
                people.sort_by_key(|sides| sides.name);
                Self::across_sessions(&people)
            }
        };
        Ok(Self { protocol, copies, ..plan })
    }

    /// Each window of the test sessions is a probe, or each session if none fills a window.
    fn across_sessions(people: &[Sides<'a>]) -> Self {
        let testing = split::testing(people);
        let windows = |&session: &&'a Session| {
            let windows = window::cut(&session.events, WINDOW_MS, WINDOW_MS);
            windows.into_iter().map(move |events| Piece::new(session, events))
        };
        let (windows, sessions): (Vec<_>, _) =
            (testing.iter().flat_map(windows).collect(), Piece::whole(&testing));
        let (probes, unit) =
            if windows.is_empty() { (sessions.clone(), "session") } else { (windows, WINDOW) };
        let accounts = people.iter().map(|it| (it.name, Piece::whole(&it.train))).collect();
        let used = people.iter().map(Sides::sessions).sum();
        Self { accounts, probes, unit, sessions, used, ..Self::default() }
    }

    /// People enrol with one recording, and claim every account with their others.
    fn claims(people: &[Sides<'a>], cuts: &Cuts, options: &Options) -> Self {
        let mut plan = Self { unit: cuts.unit, ..Self::default() };
        let numbered: Vec<(u64, _)> = (0..).zip(people).collect();
        let edited = parallel::map(&numbered, |&(person, sides)| -> Vec<_> {
            let recordings = (0..).zip(sides.train[..1].iter().chain(&sides.test));
            let seed = |recording: u64| options.seed ^ (person << 32) ^ (recording << 16);
            let edit =
                |session: &Session, at| options.circumstance.apply(&session.events, seed(at));
            recordings.map(|(at, &session)| Piece::new(session, edit(session, at))).collect()
        });
        for (sides, mut own) in people.iter().zip(edited) {
            plan.used += own.len();
            let first = own.remove(0);
            let visits = window::in_turn(&first.events, cuts.visits).into_iter();
            let visits = visits.map(|visit| Piece::new(first.session, visit.to_vec()));
            plan.accounts.push((sides.name, visits.collect()));
            for Piece { session, events } in &own {
                let probes = window::cut_or_whole(events, cuts.probe_ms, cuts.probe_ms);
                let probes = probes.into_iter().take(cuts.most_probes);
                plan.probes.extend(probes.map(|probe| Piece::new(session, probe.to_vec())));
            }
            plan.sessions.extend(own);
        }
        plan
    }

    /// Chunks of one session stand on both sides of the split.
    fn paper(sessions: &'a [Session], seed: u64) -> Result<Self, EvalError> {
        let mut plan = Self { protocol: Protocol::Paper, unit: "chunk", ..Self::default() };
        let mut everyone = split::by_person(sessions);
        // Every session trains, so a second copy of one would put each probe among the training data.
        let all: Vec<_> = everyone.iter().flat_map(|person| person.1.iter().copied()).collect();
        let mut repeats = Seen::repeats(&all).into_iter();
        for (_, own) in &mut everyone {
            plan.copies.extend(own.extract_if(.., |_| repeats.next() == Some(true)));
        }
        let chunked = parallel::map(&everyone, |(name, own)| -> Enrolment {
            let pieces = |&session: &&'a Session| {
                chunks(&session.events).into_iter().map(move |chunk| Piece::new(session, chunk))
            };
            (name, own.iter().flat_map(pieces).collect())
        });
        let mut random = ChaCha8Rng::seed_from_u64(seed);
        for (name, mut own) in chunked.into_iter().filter(|(_, own)| !own.is_empty()) {
            own.shuffle(&mut random);
            plan.probes.extend(own.drain(..own.len() / CHUNKS));
            plan.accounts.push((name, own));
        }
        match plan.accounts.len() {
            people @ ..2 => Err(EvalError::TooFewChunks(people)),
            _ => Ok(Self { used: plan.probes.len(), ..plan }),
        }
    }

    /// Is each test session from the owner of the account that it is filed under?
    fn balabit(sessions: &'a [Session]) -> Result<Self, EvalError> {
        let mut people = split::by_person(sessions);
        people.sort_by_key(|person| person.0);
        let training: Vec<_> = people.iter().flat_map(|person| person.1.iter().copied()).collect();
        let seen = Seen::of(&training);
        let mut copies = Vec::new();
        let tests = [Claim::Genuine, Claim::Impostor].map(|claim| {
            let mut tests: Vec<_> = sessions.iter().filter(|it| it.claim == Some(claim)).collect();
            copies.extend(tests.extract_if(.., |it| seen.overlaps(&it.events)));
            tests
        });
        match copies.len() {
            _ if tests.iter().all(|side| !side.is_empty()) => {}
            0 => return Err(EvalError::NoLabels),
            copies => return Err(EvalError::OnlyCopies(copies)),
        }
        let probes = Piece::whole(&tests.concat());
        let mut accounts: Vec<_> = people.iter().map(|it| (it.0, Piece::whole(&it.1))).collect();
        for probe in &probes {
            if accounts.iter().all(|account| account.0 != probe.user()) {
                accounts.push((probe.user(), Vec::new()));
            }
        }
        let (protocol, used) = (Protocol::Balabit, training.len() + probes.len());
        Ok(Self { protocol, accounts, probes, unit: "session", copies, used, ..Self::default() })
    }

    pub fn names(&self) -> Vec<&'a str> {
        self.accounts.iter().map(|account| account.0).collect()
    }

    /// The trials of a probe that is filed under this account: those that it claims, in order.
    pub fn claimed(&self, own: usize) -> Vec<usize> {
        let others = (0..self.accounts.len()).filter(|&account| account != own).collect();
        let mut claimed = match self.protocol {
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

    /// Whatever is fitted on or enrolled.
    pub fn training(&self) -> Vec<Piece<'a>> {
        let own = self.accounts.iter().flat_map(|account| account.1.iter().cloned());
        Piece::whole(&split::training(&self.background)).into_iter().chain(own).collect()
    }

    /// Beside probes that are windows, what trains is listed in windows too.
    pub fn stretches(&self) -> Vec<Stretch> {
        let background = split::training(&self.background).len();
        let mut stretches = Vec::new();
        for (place, Piece { session, events }) in self.training().iter().enumerate() {
            let role =
                if place >= background && self.protocol.enrols() { "enrol" } else { "train" };
            let parts = match self.has_windows() {
                true => window::cut_or_whole(events, WINDOW_MS, WINDOW_MS),
                false => vec![&events[..]],
            };
            stretches.extend(parts.iter().map(|&it| Stretch::new(role, &Piece::new(session, it))));
        }
        stretches.extend(self.probes.iter().map(|probe| Stretch::new("probe", probe)));
        stretches
    }
}
