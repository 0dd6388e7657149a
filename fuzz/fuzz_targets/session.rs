#![no_main]

use cursorprint::observe::{Observer, Span, is_scripted};
use cursorprint_fuzz::{MATCHER, MOVEMENT, sealed};

// What the last page left is refused, or can be carried on.
libfuzzer_sys::fuzz_target!(|body: &[u8]| {
    let Ok(mut observer) = Observer::resume(&sealed(body)) else { return };
    MOVEMENT[1].events[..200].iter().for_each(|event| observer.push(event));
    for profile in [Span::Recent, Span::Session].map(|span| observer.profile(span)) {
        is_scripted(&profile);
        assert!(MATCHER.traits(&profile).iter().all(|it| it.value.is_finite()));
    }
    observer.sample(Span::Session).to_bytes();
    observer.suspend();
});
