//! Lets another language drive a call. Whenever that needs the store, it stops and says what for.
//! So Rust never calls JavaScript or Python, and their promises, threads and errors stay their own.

use std::convert::Infallible;
use std::future::poll_fn;
use std::pin::Pin;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::task::{Context, Poll, Waker};

use serde::Serialize;

use super::answer::Answer;
use super::calibration::Adoption;
use super::driver::{Guard, Store};
use super::error::GuardError;
use super::report::GuardReport;
use super::request::Request;

/// What a call is to do.
pub enum Task {
    /// Read the site's model.
    Open,
    /// [`Guard::call`], for this account.
    Request(String, Request),
    /// [`Guard::calibrate`].
    Calibrate,
    /// [`Guard::report`].
    Report,
}

/// What a [`Task`] gave.
#[derive(Serialize)]
#[serde(untagged)]
#[allow(missing_docs)]
pub enum Output {
    Opened,
    Answer(Answer),
    Adoption(Box<Adoption>),
    Report(GuardReport),
}

/// Where a call has stopped: at one of a [`Store`]'s calls, with its arguments, or at its end.
#[allow(missing_docs)]
pub enum Step {
    Get(String),
    Swap(String, Option<Vec<u8>>, Option<Vec<u8>>),
    Keys,
    Done(Output),
}

/// What the store gave. Only the field for the step that asked is read.
#[derive(Default)]
pub struct Reply {
    /// To `Get`.
    pub value: Option<Vec<u8>>,
    /// To `Swap`.
    pub is_won: bool,
    /// To `Keys`.
    pub keys: Vec<String>,
}

type Work = dyn Future<Output = Result<Output, GuardError<Infallible>>> + Send;

/// A call that is under way.
pub struct Call {
    relay: Arc<Relay>,
    work: Pin<Box<Work>>,
}

impl Call {
    /// Does nothing until its first step.
    pub fn new(guard: Arc<Guard>, task: Task) -> Self {
        let relay = Arc::new(Relay::default());
        let store = relay.clone();
        let work = Box::pin(async move {
            Ok(match task {
                Task::Open => guard.rules(&*store).await.map(|_| Output::Opened)?,
                Task::Request(account, it) => {
                    Output::Answer(guard.call(&*store, &account, &it).await?)
                }
                Task::Calibrate => Output::Adoption(guard.calibrate(&*store).await?.into()),
                Task::Report => Output::Report(guard.report(&*store).await?),
            })
        });
        Self { relay, work }
    }

    /// Takes the reply to the last step, and the time. It must not be called after the end.
    pub fn step(&mut self, reply: Reply, now_ms: i64) -> Result<Step, GuardError<Infallible>> {
        *self.relay.post() = Post { step: None, reply: Some(reply), now_ms };
        match self.work.as_mut().poll(&mut Context::from_waker(Waker::noop())) {
            Poll::Ready(output) => output.map(Step::Done),
            Poll::Pending => Ok(self.relay.post().step.take().expect("only the store is awaited")),
        }
    }
}

/// A store whose calls are passed out, and whose replies are passed in.
#[derive(Default)]
struct Relay(Mutex<Post>);

#[derive(Default)]
struct Post {
    step: Option<Step>,
    reply: Option<Reply>,
    now_ms: i64,
}

impl Relay {
    fn post(&self) -> MutexGuard<'_, Post> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    async fn ask(&self, step: Step) -> Reply {
        self.post().step = Some(step);
        self.post().reply = None;
        poll_fn(|_| self.post().reply.take().map_or(Poll::Pending, Poll::Ready)).await
    }
}

impl Store for Relay {
    type Error = Infallible;

    async fn get(&self, key: &str) -> Result<Option<Vec<u8>>, Infallible> {
        Ok(self.ask(Step::Get(key.into())).await.value)
    }

    async fn swap(
        &self,
        key: &str,
        expected: Option<&[u8]>,
        value: Option<&[u8]>,
    ) -> Result<bool, Infallible> {
        Ok(self
            .ask(Step::Swap(key.into(), expected.map(Vec::from), value.map(Vec::from)))
            .await
            .is_won)
    }

    async fn keys(&self) -> Result<Vec<String>, Infallible> {
        Ok(self.ask(Step::Keys).await.keys)
    }

    fn now_ms(&self) -> Result<i64, Infallible> {
        Ok(self.post().now_ms)
    }
}
