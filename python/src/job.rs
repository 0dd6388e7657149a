//! Long calls, which run beside the interpreter so that it can show progress and hear Ctrl-C.

use std::panic::resume_unwind;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use cursorprint::progress::Progress;
use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;
use rayon::ThreadPoolBuilder;

const PATIENCE: Duration = Duration::from_millis(100);

/// Told the stage and the share of it that is done, on the caller's thread.
pub type Show<'py> = Option<Bound<'py, PyAny>>;

/// Runs `work` on threads of its own. If Ctrl-C or `show` raises an exception, that is returned at
/// once, and the work unwinds when it next reports progress.
pub fn run<T: Send + 'static>(
    py: Python,
    show: Show,
    work: impl FnOnce(Progress) -> PyResult<T> + Send + 'static,
) -> PyResult<T> {
    // Rayon's global pool would have no threads in a forked process, such as a web server's worker.
    let pool = ThreadPoolBuilder::new().panic_handler(drop).build();
    let pool = pool.map_err(|error| PyRuntimeError::new_err(error.to_string()))?;
    let latest = Arc::new(Mutex::new(None));
    let (listener, (sender, mut receiver)) = (Arc::downgrade(&latest), mpsc::channel());
    pool.spawn(move || {
        let report = |stage, done| match listener.upgrade() {
            Some(latest) => _ = latest.lock().map(|mut it| *it = Some((stage, done))),
            // Unlike a panic, this prints nothing.
            None => resume_unwind(Box::new(())),
        };
        _ = sender.send(work(&report));
    });
    loop {
        let receiver = &mut receiver;
        let outcome = py.detach(move || receiver.recv_timeout(PATIENCE));
        py.check_signals()?;
        let news = latest.lock().ok().and_then(|mut it| it.take());
        if let (Some(show), Some(news)) = (&show, news) {
            show.call1(news)?;
        }
        match outcome {
            Ok(result) => return result,
            Err(RecvTimeoutError::Timeout) => {}
            Err(RecvTimeoutError::Disconnected) => {
                return Err(PyRuntimeError::new_err("Cursorprint failed; this is a bug"));
            }
        }
    }
}
