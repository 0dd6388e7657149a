//! Files as people save them give the clean file's events, or a message that names the cause.

use serde_json::json;

use crate::support::{assert_refused, events, moves, read, read_as, rows, table, titles};

const CLEAN: &str = "\
client timestamp,button,state,x,y
15585,NoButton,Move,1967.5,706
15601,Left,Pressed,-8,700
15617,Left,Released,901,679
";

fn with_times(header: &str, times: [&str; 3]) -> String {
    let text = CLEAN.replace("client timestamp", header);
    text.replace("15585", times[0]).replace("15601", times[1]).replace("15617", times[2])
}

#[test]
fn layouts_and_spellings_make_no_difference() {
    let rows: Vec<_> = CLEAN.lines().collect();
    let each_row = |change: fn(&str) -> String| rows.iter().map(|row| change(row) + "\n").collect();
    let timed = |format: &str| {
        let times = ["15.585", "15.601", "15.617"].map(|seconds| format.replace('$', seconds));
        with_times("client timestamp", times.each_ref().map(String::as_str))
    };
    let variants: [String; _] = [
        CLEAN.replace(',', ", "),
        CLEAN.replace('\n', "\r"),
        CLEAN.replace('\n', ",,\n,,,,\n\n"),
        CLEAN.replace("1967.5", "1 967.5").replace('-', "−"),
        CLEAN.to_uppercase(),
        CLEAN.replace("client timestamp", "Client_Timestamp").replace(",x,y", ",X (px),Y (px)"),
        format!("sep=,\nStudy 4; \"pilot\n\n{}", CLEAN.trim_end()),
        [rows[0], rows[3], rows[1], rows[2]].join("\n"),
        each_row(|row| row.rsplit(',').collect::<Vec<_>>().join(",")),
        each_row(|row| format!("\"{}\"", row.replace(',', "\",\""))),
        timed("$"),
        timed("1970-01-01T00:00:$Z"),
        timed("1970-01-01 01:00:$+01:00"),
        timed("1970/01/01 00:00:$"),
        timed("01.01.1970 00:00:$"),
        timed("0 days 00:00:$"),
        timed("P0DT0H0M$S"),
        with_times("Time (µs)", ["15585000", "15601000", "15617000"]),
        // Balabit's columns, in milliseconds.
        CLEAN.replace("button", "record timestamp").replace("NoButton", "0").replace("Left", "0"),
    ];
    for variant in variants {
        assert_eq!(events(&variant), events(CLEAN), "{variant}");
    }
    assert_eq!(events("t,x,y\n\"1 day, 0:00:00.016\",1,1")[0].time_ms, 86_400_016);
}

#[test]
fn what_cannot_be_read_is_named() {
    let timed = |times| with_times("time", times);
    let stepped = |time: fn(i64) -> i64| table("t,x,y", |t, x| format!("{},{x},5", time(t)));
    let coarse = |start| {
        let rows = (0..90).map(|row| format!("\n{start}{},{row},0", row / 30));
        format!("time,x,y{}", rows.collect::<String>())
    };
    let cases: [(String, &[&str]); _] = [
        (timed(["45716.5833333", "45716.5833335", "45716.5833337"]), &["`time`", "--time-unit"]),
        (timed(["01/02/2025 14:00:00.1"; 3]), &["line 2", "01/02/2025", "2025-02-28T"]),
        (timed(["5", "2025-02-28T14:00:00.1", "7"]), &["line 3", "mixes dates"]),
        (coarse("2025-02-28 14:00:0"), &["whole seconds"]),
        (coarse("174075121"), &["whole seconds"]),
        (coarse("09:15:0"), &["whole seconds"]),
        // Microseconds after 20 days, and ticks of 100 ns after an hour.
        (stepped(|ms| 1_728_000_000_000 + ms * 1000), &["`t`", "--time-unit"]),
        (stepped(|ms| 36_000_000_000 + ms * 10_000), &["`t`", "--time-unit"]),
        (stepped(|ms| ms / 16 * 1000).replace("t,", "client timestamp,"), &["--time-unit"]),
        (table("t,x,y", |_, x| format!("1.77E+12,{x},5")), &["same value", "spreadsheet"]),
        (table("t,x,y", |t, x| format!("{t},{},41.7", x as f64 / 8.0)), &["aren't pixels"]),
        (CLEAN.replace('.', ","), &["line 2", "5 cells", "has 6"]),
        (format!("{CLEAN}15633,NoButton,Move,9"), &["line 5", "has 4"]),
        (CLEAN.replace("706", "inf"), &["line 2", "`inf`"]),
        (CLEAN.replace("button", "x"), &["two columns named `x`"]),
        ("t\tx\ty\n0\t12.5\t5\n16\t12,5\t5".into(), &["line 3", "another decimal"]),
        ("t\tx\ty\n996\t1\t5\n1.012\t2\t5".into(), &["line 3", "--decimal"]),
    ];
    for (csv, saying) in cases {
        assert_refused(read("s.csv", csv), saying);
    }
    assert_refused(read_as(json!({"units": "share", "screen": "800x600"}), CLEAN), &["too large"]);
}

#[test]
fn a_file_has_one_decimal_mark_which_any_number_can_show() {
    assert_eq!(events("t_ms;x;y\n0;1,234;0,5")[0].x, 1.234);
    assert_eq!(events("t_ms\tx\ty\n0\t1.234\t5\n16\t12,5\t5")[0].x, 1234.0);
    assert_eq!(events("t_ms\tx\ty\n0\t1,234\t5\n16\t12.5\t5")[0].x, 1234.0);
    assert_eq!(events("t_ms,x,y\n0,123.456,5\n16,12.345,5")[1].x, 12.345);
}

#[test]
fn errors_give_the_line_that_an_editor_shows() {
    let csv = format!("Title\n\n{}", CLEAN.replace("\n15617", "\n\n\n15617").replace("901", "abc"));
    for csv in [csv.clone(), csv.replace('\n', "\r\n"), csv.trim_end().to_owned()] {
        assert_refused(read("s.csv", csv), &["s.csv, line 8: column `x`: `abc` is not a number"]);
    }
}

#[test]
fn missing_values_are_counted_and_never_zero() {
    let csv = format!("{CLEAN}15633,NoButton,Move,NA,5\n,NoButton,Move,5,5\n,,,,\n");
    assert_eq!(events(&csv), events(CLEAN));
    let dropped = read("s.csv", csv).unwrap().dropped();
    assert_eq!(dropped.to_string(), "1 empty, 1 without a time, 1 without a position");
}

#[test]
fn a_name_is_one_person_however_it_is_encoded() {
    let csv = "user,trial,t,x,y\nZoë B,7,0,1,1\n Zoe\u{308}\u{a0}B,7.0,16,2,2\n";
    assert_eq!(titles(&read("s.csv", csv).unwrap()), ["Zoë B/7"]);
    assert_refused(read("s.csv", b"user,t,x,y\nZo\xeb,0,1,1"), &["line 2", "`user`", "UTF-8"]);
}

#[test]
fn a_restart_that_nothing_explains_is_refused_unless_files_were_joined() {
    let second = rows(|t, x| format!("{t},{},5", 700 + x));
    assert_refused(read("s.csv", moves() + &second), &["line 14", "starts again"]);
    let joined = read("s.csv", moves() + "\u{feff}t,x,y\n" + &second).unwrap();
    assert_eq!(titles(&joined), ["?/s", "?/s (line 15)"]);
}

#[test]
fn rows_that_are_repeated_or_dealt_out_give_the_clean_files_events() {
    // The clean file has a repeat of its own, which stays.
    let clean = rows(|t, x| format!("{t},{x},5")) + "176,48,5\n";
    let each: String = clean.lines().map(|row| format!("{row}\n").repeat(4)).collect();
    let lines = || clean.split_inclusive('\n');
    let resent = lines().take(10).chain(lines().skip(1)).collect();
    let dealt = lines().step_by(2).chain(lines().skip(1).step_by(2)).collect();
    let expected = events(format!("t,x,y\n{clean}"));
    assert_eq!(expected.len(), 13);
    for rows in [each, clean.repeat(4), resent, dealt, format!("{clean}t,x,y\n{clean}")] {
        assert_eq!(events(format!("t,x,y\n{rows}")), expected, "{rows}");
    }
    let dropped = read("s.csv", format!("t,x,y\n{}", clean.repeat(2))).unwrap().dropped();
    assert_eq!(dropped.to_string(), "13 repeating another row");
}
