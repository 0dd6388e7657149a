//! The guard's calls, which `_guard.py` steps through with its store.

use std::sync::{Arc, Mutex};

use cursorprint::guard::relay::{self, Reply, Step, Task};
use cursorprint::guard::{self, Action, BadCall, GuardError, Request, Settings};
use cursorprint::matcher::FalseAccept;
use pyo3::IntoPyObjectExt;
use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;

use crate::convert::{to_json, value_error};
use crate::matcher::Matcher;

#[pyclass(frozen, module = "cursorprint._native")]
pub struct Guard(Arc<guard::Guard>);

#[pyclass(frozen, module = "cursorprint._native")]
pub struct Call(Mutex<relay::Call>);

#[pymethods]
impl Call {
    /// Takes the store's reply to the last step. Gives the next call of the store, with its
    /// arguments, or `("done", answer)`.
    fn step(
        &self,
        py: Python,
        value: Option<&[u8]>,
        is_won: bool,
        keys: Vec<String>,
        now_ms: i64,
    ) -> PyResult<Py<PyAny>> {
        let step = py.detach(|| {
            let reply = Reply { value: value.map(Vec::from), is_won, keys };
            self.0.lock().map_err(value_error)?.step(reply, now_ms).map_err(|error| match error {
                GuardError::Call(error) => value_error(error),
                error => PyRuntimeError::new_err(error.to_string()),
            })
        });
        match step? {
            Step::Get(key) => ("get", key).into_py_any(py),
            Step::Swap(key, expected, value) => ("swap", key, expected, value).into_py_any(py),
            Step::Keys => ("keys",).into_py_any(py),
            Step::Done(output) => ("done", to_json(&output)?).into_py_any(py),
        }
    }
}

impl Guard {
    fn start(&self, task: Task) -> Call {
        Call(relay::Call::new(self.0.clone(), task).into())
    }

    fn call(&self, account: String, request: Result<Request, BadCall>) -> PyResult<Call> {
        Ok(self.start(Task::Request(account, request.map_err(value_error)?)))
    }
}

#[pymethods]
impl Guard {
    #[new]
    fn new(
        matcher: &Matcher,
        shadow: bool,
        false_accept: f32,
        same_computer: bool,
    ) -> PyResult<Self> {
        let false_accept = FalseAccept::new(false_accept).map_err(value_error)?;
        let settings = Settings { shadow, false_accept, same_computer };
        Ok(Self(guard::Guard::new(matcher.0.clone(), settings).into()))
    }

    fn open(&self) -> Call {
        self.start(Task::Open)
    }

    fn agree(&self, account: String, template: Option<&[u8]>) -> PyResult<Call> {
        self.call(account, Request::agree(template))
    }

    fn observe(&self, account: String, sign_in: &str, sample: &[u8]) -> PyResult<Call> {
        self.call(account, Request::observe(sign_in, sample))
    }

    fn check(
        &self,
        account: String,
        sign_in: &str,
        action: &str,
        sample: &[u8],
        against: &str,
    ) -> PyResult<Call> {
        let against = against.parse().map_err(value_error)?;
        let check = |action| Request::check(action, sample, against);
        self.call(account, Action::new(sign_in, action).map(check))
    }

    fn proven(
        &self,
        account: String,
        sign_in: &str,
        action: &str,
        sample: &[u8],
    ) -> PyResult<Call> {
        let proven = |action| Request::proven(action, sample);
        self.call(account, Action::new(sign_in, action).map(proven))
    }

    fn setups(&self, account: String) -> PyResult<Call> {
        self.call(account, Ok(Request::SETUPS))
    }

    fn checks(&self, account: String) -> PyResult<Call> {
        self.call(account, Ok(Request::CHECKS))
    }

    fn status(&self, account: String) -> PyResult<Call> {
        self.call(account, Ok(Request::STATUS))
    }

    fn revoke(&self, account: String, id: &str) -> PyResult<Call> {
        self.call(account, Ok(Request::revoke(id)))
    }

    fn withdraw(&self, account: String) -> PyResult<Call> {
        self.call(account, Ok(Request::WITHDRAW))
    }

    fn calibrate(&self) -> Call {
        self.start(Task::Calibrate)
    }

    fn report(&self) -> Call {
        self.start(Task::Report)
    }
}
