//! Long calls, which run beside the interpreter so that it can show progress and hear Ctrl-C.
//!
//! Nothing in this module calls Python code. At exit, Python ends a daemon thread by unwinding it
//! from within such code, and a Rust frame in the way would abort the process.

use std::panic::resume_unwind;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use cursorprint::progress::Progress;
use pyo3::IntoPyObjectExt;
use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;
use rayon::ThreadPoolBuilder;

const PATIENCE: Duration = Duration::from_millis(100);

/// The stage, and the share of it that is done.
type News = (&'static str, f32);

/// Work on threads of its own. Once this is dropped, the work unwinds when it next reports progress.
struct Running<T> {
    latest: Arc<Mutex<Option<News>>>,
    outcome: Receiver<PyResult<T>>,
}

impl<T: Send + 'static> Running<T> {
    fn start(work: impl FnOnce(Progress) -> PyResult<T> + Send + 'static) -> PyResult<Self> {
        // Rayon's global pool would have no threads in a forked process, such as a web server's worker.
        let pool = ThreadPoolBuilder::new().panic_handler(drop).build();
        let pool = pool.map_err(|error| PyRuntimeError::new_err(error.to_string()))?;
        let latest = Arc::new(Mutex::new(None));
        let (listener, (sender, outcome)) = (Arc::downgrade(&latest), mpsc::channel());
        pool.spawn(move || {
            let report = |stage, done| match listener.upgrade() {
                Some(latest) => _ = latest.lock().map(|mut it| *it = Some((stage, done))),
                // Unlike a panic, this prints nothing.
                None => resume_unwind(Box::new(())),
            };
            _ = sender.send(work(&report));
        });
        Ok(Self { latest, outcome })
    }

    /// Waits a moment for the result.
    fn poll(&mut self, py: Python) -> PyResult<Option<T>> {
        let outcome = &mut self.outcome;
        match py.detach(move || outcome.recv_timeout(PATIENCE)) {
            Ok(result) => result.map(Some),
            Err(RecvTimeoutError::Timeout) => Ok(None),
            Err(RecvTimeoutError::Disconnected) => {
                Err(PyRuntimeError::new_err("Cursorprint failed; this is a bug"))
            }
        }
    }
}

/// Runs `work` to its end, or until Ctrl-C.
pub fn run<T: Send + 'static>(
    py: Python,
    work: impl FnOnce() -> PyResult<T> + Send + 'static,
) -> PyResult<T> {
    let mut running = Running::start(|_| work())?;
    loop {
        let result = running.poll(py)?;
        py.check_signals()?;
        if let Some(result) = result {
            return Ok(result);
        }
    }
}

type ToPython = Box<dyn FnOnce(Python) -> PyResult<Py<PyAny>> + Send>;

/// Work whose progress `_progress.py` follows.
#[pyclass(frozen, module = "cursorprint._native")]
pub struct Job(Mutex<Option<Running<ToPython>>>);

impl Job {
    pub fn start<T: for<'py> IntoPyObject<'py> + Send + 'static>(
        work: impl FnOnce(Progress) -> PyResult<T> + Send + 'static,
    ) -> PyResult<Self> {
        let running = Running::start(|progress| {
            let result = work(progress)?;
            Ok(Box::new(|py: Python| result.into_py_any(py)) as ToPython)
        })?;
        Ok(Self(Mutex::new(Some(running))))
    }

    fn replace(&self, running: Option<Running<ToPython>>) -> Option<Running<ToPython>> {
        self.0.lock().ok().and_then(|mut own| std::mem::replace(&mut *own, running))
    }
}

#[pymethods]
impl Job {
    /// After a moment: any news, and the result if there is one yet.
    fn poll(&self, py: Python) -> PyResult<(Option<News>, Option<Py<PyAny>>)> {
        let mut running = self.replace(None).ok_or(PyRuntimeError::new_err("the job has ended"))?;
        let result = running.poll(py)?.map(|convert| convert(py)).transpose()?;
        let news = running.latest.lock().ok().and_then(|mut it| it.take());
        self.replace(Some(running));
        Ok((news, result))
    }

    fn cancel(&self) {
        self.replace(None);
    }
}
