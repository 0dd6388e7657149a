//! Files as people save them give the clean file's events, or a message that names the cause.

use cursorprint::dataset::{Decimal, Mapping};

use crate::support::{assert_says, complaint, events, read, read_with, titles};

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
fn layouts_make_no_difference() {
    let rows: Vec<_> = CLEAN.lines().collect();
    let each_row = |change: fn(&str) -> String| rows.iter().map(|row| change(row) + "\n").collect();
    let variants: [String; 15] = [
        CLEAN.replace(',', ";"),
        CLEAN.replace(',', ";").replace('.', ","),
        CLEAN.replace(',', "\t"),
        CLEAN.replace(',', ", "),
        CLEAN.replace('\n', "\r\n"),
        CLEAN.replace('\n', "\r"),
        CLEAN.replace('\n', ",,\n,,,,\n\n"),
        CLEAN.replace("1967.5", "1 967.5").replace('-', "−"),
        CLEAN.to_uppercase(),
        CLEAN.replace("client timestamp", "Client_Timestamp").replace(",x,y", ",X (px),Y (px)"),
        format!("\u{feff}{}", CLEAN.trim_end()),
        format!("sep=,\nStudy 4; \"pilot\n\n{CLEAN}"),
        [rows[0], rows[3], rows[1], rows[2]].join("\n"),
        each_row(|row| row.rsplit(',').collect::<Vec<_>>().join(",")),
        each_row(|row| format!("\"{}\"", row.replace(',', "\",\""))),
    ];
    for variant in variants {
        assert_eq!(events(&variant), events(CLEAN), "{variant}");
    }
    let utf16: Vec<_> =
        format!("\u{feff}{CLEAN}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(events(utf16), events(CLEAN));
}

#[test]
fn times_may_be_seconds_or_dates() {
    let dates = |format: &str| ["15.585", "15.601", "15.617"].map(|s| format.replace('S', s));
    let spellings = [
        "S",
        "1970-01-01T00:00:SZ",
        "1970-01-01 01:00:S+01:00",
        "1970/01/01 00:00:S",
        "01.01.1970 00:00:S",
    ];
    for format in spellings {
        let csv = with_times("client timestamp", dates(format).each_ref().map(String::as_str));
        assert_eq!(events(csv), events(CLEAN), "{format}");
    }
    assert_eq!(
        events(with_times("Time (µs)", ["15585000", "15601000", "15617000"])),
        events(CLEAN)
    );
    let in_ms = CLEAN.replace("button", "record timestamp");
    let in_ms = in_ms.replace("NoButton", "0").replace("Left", "0");
    assert_eq!(events(in_ms), events(CLEAN), "Balabit's columns, in milliseconds");
}

#[test]
fn epoch_times_show_their_unit() {
    for suffixes in
        [[".585", ".601", ".617"], ["585", "601", "617"], ["585000", "601000", "617000"]]
    {
        let times = suffixes.map(|suffix| format!("1740751215{suffix}"));
        let read = events(with_times("time", times.each_ref().map(String::as_str)));
        assert_eq!([read[0].time_ms, read[2].time_ms], [1_740_751_215_585, 1_740_751_215_617]);
    }
}

#[test]
fn unusable_times_are_named() {
    let serial = with_times("time", ["45716.5833333", "45716.5833335", "45716.5833337"]);
    assert_says(&complaint(serial), &["`time`", "--time-unit"]);
    let slashes = with_times("time", ["01/02/2025 14:00:00.1"; 3]);
    assert_says(&complaint(slashes), &["line 2", "01/02/2025", "2025-02-28T"]);
    let mixed = with_times("time", ["5", "2025-02-28T14:00:00.1", "7"]);
    assert_says(&complaint(mixed), &["line 3", "mixes dates"]);
    for second in ["2025-02-28 14:00:0", "174075121"] {
        let rows: String = (0..90).map(|row| format!("{second}{},{row},0\n", row / 30)).collect();
        assert_says(&complaint(format!("time,x,y\n{rows}")), &["whole seconds"]);
    }
}

#[test]
fn a_mark_that_may_group_thousands_is_never_guessed() {
    for (csv, decimal) in
        [("t_ms;x;y\n0;1.234;5", Decimal::Comma), ("t_ms\tx\ty\n0\t1,234\t5", Decimal::Point)]
    {
        assert_says(&complaint(csv), &["line 2", "`x`", "--decimal"]);
        let mapping = Mapping { decimal: Some(decimal), ..Mapping::default() };
        let dataset = read_with(mapping, &[("s.csv", csv.as_bytes())]).unwrap();
        assert_eq!(dataset.sessions[0].events[0].x, 1234.0);
    }
    assert_eq!(events("t_ms;x;y\n0;1,234;0,5")[0].x, 1.234, "the 0,5 settles it");
    assert_says(&complaint(CLEAN.replace('.', ",")), &["line 2", "5 cells", "has 6"]);
}

#[test]
fn errors_give_the_line_that_an_editor_shows() {
    let csv = format!("Title\n\n{}", CLEAN.replace("\n15617", "\n\n\n15617").replace("901", "abc"));
    for csv in [csv.clone(), csv.replace('\n', "\r\n"), csv.trim_end().to_owned()] {
        assert_eq!(complaint(csv), "s.csv, line 8: column `x`: `abc` is not a number");
    }
}

#[test]
fn missing_values_are_counted_and_never_zero() {
    let dataset =
        read("s.csv", format!("{CLEAN}15633,NoButton,Move,NA,5\n,NoButton,Move,5,5\n,,,,\n"))
            .unwrap();
    assert_eq!(dataset.sessions[0].events, events(CLEAN));
    assert_eq!(
        dataset.inspect().dropped.to_string(),
        "1 empty, 1 without a time, 1 without a position"
    );
    assert_says(&complaint(format!("{CLEAN}15633,NoButton,Move,9")), &["line 5", "has 4"]);
    assert_says(&complaint(CLEAN.replace("706", "inf")), &["line 2", "`inf`"]);
    assert_says(&complaint(CLEAN.replace("button", "x")), &["two columns named `x`"]);
}

#[test]
fn a_name_is_one_person_however_it_is_encoded() {
    let rows = "Zoë B,7,0,1,1\n Zoe\u{308}\u{a0}B,7.0,16,2,2\n";
    assert_eq!(titles(&read("s.csv", format!("user,trial,t,x,y\n{rows}")).unwrap()), ["Zoë B/7"]);
    assert_says(&complaint(b"user,t,x,y\nZo\xeb,0,1,1"), &["line 2", "`user`", "UTF-8"]);
}

#[test]
fn a_file_has_one_decimal_mark() {
    assert_eq!(events("t_ms\tx\ty\n0\t1.234\t5\n16\t12,5\t5")[0].x, 1234.0);
    assert_eq!(events("t_ms\tx\ty\n0\t1,234\t5\n16\t12.5\t5")[0].x, 1234.0);
    assert_eq!(events("t_ms,x,y\n0,123.456,5\n16,12.345,5")[1].x, 12.345);
    assert_says(&complaint("t\tx\ty\n0\t12.5\t5\n16\t12,5\t5"), &["line 3", "another decimal"]);
    assert_says(&complaint("t\tx\ty\n996\t1\t5\n1.012\t2\t5"), &["line 3", "--decimal"]);
}
