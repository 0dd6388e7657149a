//! Calibrating unasked, which also deletes what has expired.

use std::sync::Arc;
use std::time::Duration;

use tokio::time::{Instant, sleep};

use super::log;
use super::state::Service;

const LOOK_EVERY: Duration = Duration::from_secs(5);

/// A replica that keeps restarting should not read every account each time.
const FIRST_AFTER: Duration = Duration::from_secs(60);
const THEN_EVERY: Duration = Duration::from_secs(3600);

/// A young site's model goes stale sooner: after an enrolment for each account that it was learnt
/// from, though no sooner than after so many.
const FEWEST_ENROLMENTS: u64 = 8;

/// It then rests this many times as long as it took, so that a large site is not always calibrating.
const REST: u32 = 20;

pub(super) async fn run(service: Arc<Service>) {
    let (mut due_at, mut due_enrolments) = (Instant::now() + FIRST_AFTER, FEWEST_ENROLMENTS);
    loop {
        sleep(LOOK_EVERY).await;
        let (start, enrolments) = (Instant::now(), service.metrics.enrolments.get());
        if start < due_at && enrolments < due_enrolments {
            continue;
        }
        // A failure has been logged, and is tried again soon.
        let Ok(adoption) = service.clone().calibrate().await else {
            (due_at, due_enrolments) = (Instant::now() + FIRST_AFTER, u64::MAX);
            continue;
        };
        let accounts = adoption.before.map_or(0, |it| it.accounts as u64);
        if accounts > 0 {
            let model = if adoption.adopted { "the site's own" } else { "still the shipped one" };
            log(format_args!("calibrated on {accounts} accounts; the model is {model}"));
        }
        (due_at, due_enrolments) =
            (start + THEN_EVERY, enrolments + accounts.max(FEWEST_ENROLMENTS));
        sleep((REST * start.elapsed()).min(THEN_EVERY / 2)).await;
    }
}
