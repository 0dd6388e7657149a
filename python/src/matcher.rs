//! The calls of `cursorprint/server`, on the same bytes. Each releases the interpreter's lock.

use std::time::UNIX_EPOCH;

use cursorprint::gallery::Template;
use cursorprint::matcher::{self, Enrolment, FalseAccept, Policy};
use cursorprint::profile::Sample;
use cursorprint::train::{self, Calibrated};
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;

use crate::convert::{refusal, to_json, value_error};
use crate::job;

const SHIPPED: &[u8] = include_bytes!("../../models/sapimouse.cpm");

#[pyclass(frozen, module = "cursorprint._native")]
#[derive(Clone)]
pub struct Matcher(pub matcher::Matcher);

#[pymethods]
impl Matcher {
    #[new]
    pub fn new(py: Python, model: Option<&[u8]>) -> PyResult<Self> {
        py.detach(|| {
            matcher::Matcher::from_bytes(model.unwrap_or(SHIPPED)).map(Self).map_err(value_error)
        })
    }

    fn id(&self) -> String {
        self.0.id().to_string()
    }

    fn enrol(
        &self,
        py: Python,
        sample: &[u8],
        template: Option<&[u8]>,
        replace: bool,
        force: bool,
    ) -> PyResult<Vec<u8>> {
        py.detach(|| {
            let (sample, template) =
                (read_sample(sample)?, template.map(read_template).transpose()?);
            let how = Enrolment { now_ms: now_ms(), replace, force };
            Ok(self.0.enrol(template.as_ref(), &sample, 1, how).map_err(refusal)?.to_bytes())
        })
    }

    /// The verification, and the template to store again.
    fn verify(
        &self,
        py: Python,
        sample: &[u8],
        template: &[u8],
        against: &str,
        false_accept: f32,
        learn: bool,
    ) -> PyResult<(String, Vec<u8>)> {
        py.detach(|| {
            let (sample, mut template) = (read_sample(sample)?, read_template(template)?);
            let policy = Policy::new(Some(against), Some(false_accept)).map_err(value_error)?;
            let answer = self.0.verify_and_update(&sample, &mut template, policy, learn, now_ms());
            Ok((to_json(&answer)?, template.to_bytes()))
        })
    }

    fn join(&self, py: Python, arrivals: Vec<(PyBackedBytes, i64)>) -> PyResult<Vec<u8>> {
        py.detach(|| {
            let arrivals = arrivals.iter().map(|(bytes, ms)| Ok((read_sample(bytes)?, *ms)));
            Ok(self.0.join(arrivals.collect::<PyResult<_>>()?).map_err(value_error)?.to_bytes())
        })
    }

    fn inspect(&self, py: Python, template: &[u8]) -> PyResult<String> {
        py.detach(|| to_json(&self.0.inspect(&read_template(template)?)))
    }

    fn measure(
        &self,
        py: Python,
        templates: Vec<PyBackedBytes>,
        false_accept: f32,
    ) -> PyResult<String> {
        let (matcher, rate) =
            (self.0.clone(), FalseAccept::new(false_accept).map_err(value_error)?);
        job::run(py, move || {
            to_json(
                &train::measure(&matcher, &read_templates(&templates)?, rate)
                    .map_err(value_error)?,
            )
        })
    }

    /// A site's model, and its report.
    fn calibrate(
        &self,
        py: Python,
        templates: Vec<PyBackedBytes>,
        same_computer: bool,
    ) -> PyResult<(Vec<u8>, String)> {
        let matcher = self.0.clone();
        job::run(py, move || {
            let Calibrated { model, report } =
                train::calibrate(&matcher, &read_templates(&templates)?, same_computer)
                    .map_err(value_error)?;
            Ok((model.to_bytes(), to_json(&report)?))
        })
    }

    fn embed(&self, py: Python, sample: &[u8]) -> PyResult<Vec<u8>> {
        py.detach(|| Ok(self.embedding(&read_sample(sample)?)))
    }
}

impl Matcher {
    /// A sample's vector, as `float32`.
    pub fn embedding(&self, sample: &Sample) -> Vec<u8> {
        self.0.embedding(&sample.whole()).into_iter().flat_map(f32::to_ne_bytes).collect()
    }
}

fn now_ms() -> Option<i64> {
    UNIX_EPOCH.elapsed().ok()?.as_millis().try_into().ok()
}

fn read_sample(bytes: &[u8]) -> PyResult<Sample> {
    Sample::from_bytes(bytes).map_err(value_error)
}

fn read_template(bytes: &[u8]) -> PyResult<Template> {
    Template::from_bytes(bytes).map_err(value_error)
}

fn read_templates(all: &[PyBackedBytes]) -> PyResult<Vec<Template>> {
    let read = |(place, bytes): (usize, &PyBackedBytes)| {
        Template::from_bytes(bytes)
            .map_err(|cause| value_error(format!("templates[{place}]: {cause}")))
    };
    all.iter().enumerate().map(read).collect()
}
