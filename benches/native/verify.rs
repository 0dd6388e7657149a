//! One verification, from bytes to bytes, which `benches/package.py` is set against.

use std::fs;
use std::hint::black_box;
use std::path::Path;

use cursorprint::gallery::Template;
use cursorprint::matcher::{Matcher, Policy};
use cursorprint::profile::Sample;

use crate::measurement::{Measurement, SEEDS, timed};

const CALLS: usize = 301;

pub fn run(folder: &Path) -> anyhow::Result<()> {
    let matcher = Matcher::from_bytes(include_bytes!("../../models/sapimouse.cpm"))?;
    let (sample, template) =
        (fs::read(folder.join("probe.cps"))?, fs::read(folder.join("owner.cpt"))?);
    let verify = || {
        let (sample, mut template) =
            (Sample::from_bytes(&sample)?, Template::from_bytes(&template)?);
        let answer =
            matcher.verify_and_update(&sample, &mut template, Policy::default(), true, Some(0));
        anyhow::Ok(black_box((answer, template.to_bytes())))
    };
    verify()?;
    let mut rust = Measurement::new("python-verify", "the Rust call");
    for _ in SEEDS {
        let mut seconds: Vec<_> = (0..CALLS).map(|_| timed(verify).0).collect();
        rust.add(*seconds.select_nth_unstable_by(CALLS / 2, f64::total_cmp).1, None);
    }
    rust.print("")
}
