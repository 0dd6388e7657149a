#![no_main]

use cursorprint::dataset::ScoreTable;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| match ScoreTable::read("scores", bytes.into()) {
    Ok(table) => {
        let metrics = cursorprint::eval::score(&table, Default::default(), 0)
            .summary
            .headline
            .metrics
            .named();
        assert!(metrics.iter().all(|(_, value)| (0.0..=1.0).contains(value)), "{metrics:?}");
    }
    Err(error) => assert!(!error.to_string().contains(char::is_control)),
});
