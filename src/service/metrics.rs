//! Counts and times for Prometheus. No label holds anything of a person.

use std::time::Duration;

use prometheus_client::encoding::text::encode;
use prometheus_client::metrics::counter::Counter;
use prometheus_client::metrics::family::Family;
use prometheus_client::metrics::histogram::{Histogram, exponential_buckets};
use prometheus_client::registry::Registry;
use serde_json::json;

use crate::guard::Answer;

type Labels = Vec<(&'static str, String)>;

pub(super) struct Metrics {
    registry: Registry,
    requests: Family<Labels, Histogram, fn() -> Histogram>,
    checks: Family<Labels, Counter>,
    pub enrolments: Counter,
}

impl Metrics {
    pub fn new() -> Self {
        let mut registry = Registry::with_prefix("cursorprint");
        let histogram: fn() -> Histogram = || Histogram::new(exponential_buckets(0.001, 2.0, 14));
        let requests = Family::new_with_constructor(histogram);
        let (checks, enrolments) = (Family::default(), Counter::default());
        registry.register("request_seconds", "How long requests took", requests.clone());
        registry.register("checks", "Checks, without the repeated ones", checks.clone());
        registry.register("enrolments", "Proofs that enrolled movement", enrolments.clone());
        Self { registry, requests, checks, enrolments }
    }

    pub fn note_request(&self, route: String, status: u16, taken: Duration) {
        let labels = vec![("route", route), ("status", status.to_string())];
        self.requests.get_or_create(&labels).observe(taken.as_secs_f64());
    }

    pub fn note_answer(&self, answer: &Answer) {
        match answer {
            Answer::Check(check) if !check.repeated => {
                let reason = json!(check.reason).as_str().unwrap_or_default().to_owned();
                let labels = vec![("ask", check.ask.to_string()), ("reason", reason)];
                self.checks.get_or_create(&labels).inc();
            }
            Answer::Proof(proof) if proof.enrolled => _ = self.enrolments.inc(),
            _ => {}
        }
    }

    pub fn text(&self) -> Result<String, std::fmt::Error> {
        let mut text = String::new();
        encode(&mut text, &self.registry).map(|()| text)
    }
}
