//! The guard's service under load, on its default SQLite file, with simulated people.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::{Duration, Instant};
use std::{fs, thread};

use anyhow::{Context, ensure};
use cursorprint::dataset::Population;
use cursorprint::guard::{Action, Request, Rules};
use cursorprint::matcher::{Against, Matcher};
use cursorprint::observe::{sample, window};
use rayon::prelude::*;
use serde_json::Value;

/// A large site's accounts are copies of so many people's. The first of them come back.
const PEOPLE: usize = 5000;
const COPIES: usize = 20;
const ACCOUNTS: usize = COPIES * PEOPLE;
const RETURNING: usize = 1000;
const ENROLLED_VISITS: usize = 5;
const LATER_VISITS: usize = 10;
const VISIT_SECONDS: u64 = 30;
const CONNECTIONS: usize = 16;
const TOKEN: &str = "only for this benchmark";

struct Person {
    record: Vec<u8>,
    later: Vec<Vec<u8>>,
}

fn person(rules: &Rules, number: usize) -> anyhow::Result<Person> {
    let visits = ENROLLED_VISITS + if number < RETURNING { LATER_VISITS } else { 0 };
    let seconds = vec![2 * visits as u32 * VISIT_SECONDS as u32];
    let events = &Population { people: PEOPLE, seconds, seed: 7 }.person(number)[0].events;
    let stretches = window::in_turn(events, &vec![VISIT_SECONDS; visits]);
    let mut samples: Vec<_> = stretches.iter().map(|it| sample(it).to_bytes()).collect();
    let (later, mut requests) = (samples.split_off(ENROLLED_VISITS), vec![Request::agree(None)?]);
    for (place, sample) in samples.iter().enumerate() {
        let action = Action::new(&format!("enrolling {place}"), "order")?;
        requests.push(Request::check(action.clone(), &[], Against::Remote));
        requests.push(Request::proven(action, sample));
    }
    let now_ms = std::time::UNIX_EPOCH.elapsed()?.as_millis() as i64;
    let apply =
        |record: Option<Vec<u8>>, it| rules.apply(record.as_deref(), it, now_ms).map(|it| it.0);
    Ok(Person { record: requests.iter().try_fold(None, apply)?.unwrap_or_default(), later })
}

fn fill(file: &Path, people: &[Person]) -> anyhow::Result<()> {
    let database = rusqlite::Connection::open(file)?;
    database.execute_batch(
        "BEGIN; CREATE TABLE cursorprint (key TEXT PRIMARY KEY, value BYTEA NOT NULL)",
    )?;
    for account in 0..ACCOUNTS {
        let row = (format!("account:{account}"), &people[account % PEOPLE].record);
        database.execute("INSERT INTO cursorprint VALUES (?, ?)", row)?;
    }
    Ok(database.execute_batch("COMMIT")?)
}

struct Service(Child, String);

impl Service {
    fn start(file: &Path) -> anyhow::Result<Self> {
        let mut child = Command::new(env!("CARGO_BIN_EXE_cursorprint"))
            .args(["guard", "--listen", "127.0.0.1:0", "--database"])
            .arg(file)
            .env("CURSORPRINT_TOKEN", TOKEN)
            .stdout(Stdio::piped())
            .spawn()?;
        let mut line = String::new();
        BufReader::new(child.stdout.take().context("no output")?).read_line(&mut line)?;
        Ok(Self(child, line.trim().rsplit('/').next().unwrap_or_default().into()))
    }

    fn connect(&self) -> anyhow::Result<BufReader<TcpStream>> {
        Ok(BufReader::new(TcpStream::connect(&self.1)?))
    }

    /// Only Linux says.
    fn peak_memory(&self) -> Option<String> {
        let status = fs::read_to_string(format!("/proc/{}/status", self.0.id())).ok()?;
        let line = status.lines().find(|it| it.starts_with("VmHWM"))?;
        Some(format!(
            "{} MB",
            line.split_whitespace().nth(1)?.parse::<u64>().ok()? * 1024 / 1_000_000
        ))
    }
}

impl Drop for Service {
    fn drop(&mut self) {
        _ = self.0.kill().and_then(|()| self.0.wait());
    }
}

/// The load shares the service's cores, so it is made as cheaply as can be.
fn post(connection: &mut BufReader<TcpStream>, path: &str, body: &[u8]) -> anyhow::Result<Value> {
    let head = format!(
        "POST {path} HTTP/1.1\r\nhost: guard\r\nauthorization: Bearer {TOKEN}\r\ncontent-length: {}\r\n\r\n",
        body.len()
    );
    connection.get_mut().write_all(&[head.as_bytes(), body].concat())?;
    let head: Vec<_> =
        connection.lines().map_while(Result::ok).take_while(|it| !it.is_empty()).collect();
    ensure!(head.first().is_some_and(|it| it.contains(" 200 ")), "{head:?}");
    let length =
        head.iter().find_map(|it| it.strip_prefix("content-length: ")).context("no length")?;
    Ok(serde_json::from_reader(connection.take(length.parse()?))?)
}

/// Each check is a new sign-in with movement that its account has not seen.
struct Load<'a> {
    service: &'a Service,
    people: &'a [Person],
    next: AtomicUsize,
}

impl Load<'_> {
    /// Each check's time, and whether its movement was judged.
    fn drive(
        &self,
        goes_on: &(dyn Fn(usize) -> bool + Sync),
    ) -> anyhow::Result<Vec<(Duration, bool)>> {
        let (mut connection, mut checks) = (self.service.connect()?, Vec::new());
        loop {
            let number = self.next.fetch_add(1, Ordering::Relaxed);
            let (person, round) = (number % RETURNING, number / RETURNING);
            let visit = self.people[person].later.get(round / COPIES);
            let Some(visit) = visit.filter(|_| goes_on(number)) else { return Ok(checks) };
            let account = format!("/accounts/{}", person + PEOPLE * (round % COPIES));
            let path = format!("{account}/check?signIn={number}&action=order&against=remote");
            let start = Instant::now();
            let check = post(&mut connection, &path, visit)?;
            checks.push((start.elapsed(), !check["score"].is_null()));
            if check["ask"] == true {
                // This unlocks the account. A proof that enrolled would set off a calibration.
                post(
                    &mut connection,
                    &format!("{account}/proven?signIn={number}&action=other"),
                    &[],
                )?;
            }
        }
    }

    fn measure(&self, title: &str, goes_on: &(dyn Fn(usize) -> bool + Sync)) -> anyhow::Result<()> {
        let start = Instant::now();
        let mut checks = thread::scope(|scope| {
            let drivers: Vec<_> =
                (0..CONNECTIONS).map(|_| scope.spawn(|| self.drive(goes_on))).collect();
            drivers.into_iter().map(|it| it.join().unwrap()).collect::<anyhow::Result<Vec<_>>>()
        })?
        .concat();
        let (seconds, count) = (start.elapsed().as_secs_f64(), checks.len());
        checks.sort();
        let [median, tail, longest] =
            [50, 99, 100].map(|it| checks[(count - 1) * it / 100].0.as_secs_f64() * 1e3);
        let judged = 100.0 * checks.iter().filter(|it| it.1).count() as f64 / count as f64;
        eprintln!(
            "| {title} | {count} in {seconds:.1} s, {judged:.0}% judged | {:.0} | {median:.0} ms | {tail:.0} ms | {longest:.0} ms | {} |",
            count as f64 / seconds,
            self.service.peak_memory().unwrap_or_default()
        );
        Ok(())
    }
}

pub fn run(folder: &Path) -> anyhow::Result<()> {
    let matcher = Matcher::from_bytes(include_bytes!("../../models/sapimouse.cpm"))?;
    let rules = Rules { matcher, settings: Default::default() };
    let people = (0..PEOPLE).into_par_iter().map(|it| person(&rules, it));
    let people = people.collect::<anyhow::Result<Vec<_>>>()?;
    eprintln!(
        "| Accounts | Checks | A second | Median | 99th percentile | Longest | Peak memory |"
    );
    eprintln!("|---|---|---|---|---|---|---|");
    let folder = tempfile::tempdir_in(folder)?;
    let file = folder.path().join("guard.sqlite");
    fill(&file, &people)?;
    let service = &Service::start(&file)?;
    let load = Load { service, people: &people, next: 0.into() };
    load.measure(&ACCOUNTS.to_string(), &|number| number < RETURNING * LATER_VISITS)?;
    thread::scope(|scope| {
        let calibrating = scope.spawn(|| post(&mut service.connect()?, "/calibrate", &[]));
        load.measure("The same, while calibrating", &|_| !calibrating.is_finished())?;
        calibrating.join().unwrap().map(drop)
    })
}
