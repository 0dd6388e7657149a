//! `cursorprint._native`, which the Python package wraps. It converts values and holds no rule.
//!
//! Options and results cross as the JSON that the command line prints. Events cross as packed
//! bytes, which numpy views without a copy.

mod convert;
mod dataset;
mod evaluation;
mod guard;
mod job;
mod matcher;
mod method;
mod packed;
mod recordings;
mod scores;
mod table;

#[pyo3::pymodule]
mod _native {
    use pyo3::prelude::*;

    #[pymodule_export]
    use crate::convert::Batch;
    #[pymodule_export]
    use crate::dataset::Dataset;
    #[pymodule_export]
    use crate::evaluation::Evaluation;
    #[pymodule_export]
    use crate::guard::{Call, Guard};
    #[pymodule_export]
    use crate::job::Job;
    #[pymodule_export]
    use crate::matcher::Matcher;
    #[pymodule_export]
    use crate::method::{Answer, Questions};
    #[pymodule_export]
    use crate::recordings::{embeddings, feature_names, features, plot, sample};
    #[pymodule_export]
    use crate::scores::Scores;
    #[pymodule_export]
    use crate::table::wanted_columns;

    #[pymodule_init]
    fn init(module: &Bound<PyModule>) -> PyResult<()> {
        // A damaged Parquet page is an exception, and needs no panic's message beside it.
        let usual = std::panic::take_hook();
        std::panic::set_hook(Box::new(move |panic| {
            if !cursorprint::dataset::panic_becomes_error() {
                usual(panic);
            }
        }));
        module.add("KINDS", cursorprint::event::Kind::ALL.map(crate::packed::words))?;
        module.add("__version__", env!("CARGO_PKG_VERSION"))
    }
}
