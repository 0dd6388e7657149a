#![no_main]

use std::sync::LazyLock;

use cursorprint::gallery::Template;
use cursorprint::observe::sample;
use cursorprint::profile::Sample;
use cursorprint_fuzz::{MATCHER, MOVEMENT, sealed};

static KNOWN: LazyLock<(Template, Sample)> = LazyLock::new(|| {
    let [first, second] = [0, 1].map(|session| sample(&MOVEMENT[session].events));
    (MATCHER.enrol(None, &first, 1, Default::default()).unwrap(), second)
});

// A sample or a template gets a refusal or a decision, and never spoils what is stored.
libfuzzer_sys::fuzz_target!(|body: &[u8]| {
    let bytes = sealed(body);
    let (mut template, probe) = match (Template::from_bytes(&bytes), Sample::from_bytes(&bytes)) {
        (Ok(template), _) => (template, KNOWN.1.clone()),
        (_, Ok(probe)) => (KNOWN.0.clone(), probe),
        _ => return,
    };
    MATCHER.join(vec![(probe.clone(), 0), (KNOWN.1.clone(), 9)]).unwrap();
    let enrolled = MATCHER.enrol(Some(&template), &probe, 1, Default::default());
    let answer =
        MATCHER.verify_and_update(&probe, &mut template, Default::default(), true, Some(0));
    assert!(answer.score.is_finite());
    for template in enrolled.iter().chain([&template]) {
        assert!(Template::from_bytes(&template.to_bytes()).is_ok());
    }
});
